package spirv

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// frame is the state of the function being written.
type frame struct {
	// results holds, by value id, the node of each value that has been emitted.
	results []*node
	uses    []use
	locals  section
	// block is the label of the open block, or 0 after a terminator.
	block      uint32
	constructs map[*ir.Value]*construct
	loopDepth  int
	// untested is the loop whose body has had no control flow yet, if a test may branch straight to its merge.
	untested *ir.Value

	// precision and precise are those of the instruction being selected.
	precision types.Precision
	precise   bool
	// specialising asks for specialisation constants instead of instructions.
	specialising bool
}

// use counts the uses of a value and holds the last, or counts the exits of a control instruction.
type use struct {
	count int32
	by    *ir.Value
}

func (e *emitter) soleUser(v *ir.Value) *ir.Value {
	if u := e.uses[v.ID]; u.count == 1 {
		return u.by
	}
	return nil
}

func (e *emitter) function(f *ir.Func) {
	e.frame = frame{results: make([]*node, f.NumValues()), uses: make([]use, f.NumValues()), constructs: map[*ir.Value]*construct{}}
	f.Body.Walk(func(v *ir.Value) {
		for _, arg := range v.Args {
			e.uses[arg.ID] = use{e.uses[arg.ID].count + 1, v}
		}
		if v.Op == ir.OpExit {
			e.uses[v.Target().ID].count++
		}
	})
	defer e.declaring(e.m.Location(f.Loc).Span)()
	start := e.origin
	e.signature(f)
	e.label(e.newID())
	first := len(e.code)
	e.scoped(func() {
		e.computeRemainingSpecs()
		e.region(f.Body)
	})
	e.code, e.origin = slices.Insert(e.code, first, e.locals...), start
	e.statement(spv.OpFunctionEnd)
}

func (e *emitter) signature(f *ir.Func) {
	result := e.plainType(f.Result)
	header := e.add(&e.code, spv.OpFunction, result, true, spv.FunctionControlNone, 0)
	e.functions[f] = header
	e.name(target{id: header.Result}, cmp.Or(f.Name, "main"))
	if isRelaxed(f.Precision, f.Result) {
		header.traits |= relaxed
	}
	signature := []uint32{result}
	for _, param := range f.Params {
		n := e.add(&e.code, spv.OpFunctionParameter, 0, true)
		if n.t = param.Type; n.t.Kind == types.Pointer {
			n.t, n.form = n.t.Elem, e.narrow(form{hosted: param.Type.Space == types.Uniform}, n.t.Elem)
			n.Type = e.pointerType(e.storageClass(param.Type.Space, n.t), n.t, n.form)
		} else {
			n.Type = e.plainType(n.t)
		}
		e.bindNamed(param, n)
		signature = append(signature, n.Type)
	}
	header.Operands[1] = e.sharedType(spv.OpTypeFunction, signature...)
}

// bindNamed makes a parameter or variable stand for v, with its name and precision.
func (e *emitter) bindNamed(v *ir.Value, n *node) {
	e.results[v.ID] = n
	if v.Name != "" {
		e.name(target{id: n.Result}, v.Name)
	}
	if isRelaxed(v.Precision, n.t) {
		n.traits |= relaxed
	}
}

// held returns a value in whatever form it was loaded.
func (e *emitter) held(v *ir.Value) *node {
	if e.results[v.ID] == nil {
		switch v.Op {
		case ir.OpConst:
			e.results[v.ID] = e.constant(v.Constant())
		case ir.OpSpec:
			e.results[v.ID] = e.spec(v.Spec())
		case ir.OpUndef:
			e.results[v.ID] = e.undefined(v.Type)
		}
	}
	return e.results[v.ID]
}

// value returns a value in the form that is computed with.
func (e *emitter) value(v *ir.Value) *node { return e.reform(e.held(v), form{}) }

func (e *emitter) values(list []*ir.Value) []*node {
	nodes := make([]*node, len(list))
	for i, v := range list {
		nodes[i] = e.value(v)
	}
	return nodes
}

// at makes v the instruction being selected.
func (e *emitter) at(v *ir.Value) {
	e.origin = origin{e.m.Location(v.Loc), v}
	e.precision, e.precise = v.Precision, v.Flags&ir.Precise != 0
}

// instruction selects anything but control flow, and returns its result if it has one.
func (e *emitter) instruction(v *ir.Value) *node {
	switch v.Op {
	case ir.OpVar, ir.OpMember, ir.OpIndex, ir.OpLoad, ir.OpStore, ir.OpArrayLength, ir.OpCall,
		ir.OpInterpolateAtCentroid, ir.OpInterpolateAtSample, ir.OpInterpolateAtOffset:
		return e.memory(v)
	case ir.OpCombine, ir.OpSample, ir.OpQuerySize, ir.OpQueryLod, ir.OpQueryLevels, ir.OpQuerySamples, ir.OpImageLoad, ir.OpImageStore:
		return e.image(v)
	case ir.OpAtomic, ir.OpImageAtomic, ir.OpCounter:
		return e.atomic(v)
	case ir.OpExtract:
		return e.usable(e.extract(e.held(v.Args[0]), int(v.Imm)))
	case ir.OpDiscardIf:
		e.discardIf(e.value(v.Args[0]))
		return nil
	case ir.OpReadSlot, ir.OpWriteSlot:
		e.refuse("physical I/O is for viewing as IR, and cannot be written as SPIR-V")
		return &node{t: v.Type}
	}
	if v.Op.Is(ir.Pinned) {
		return e.cooperative(v)
	}
	if fused := e.fuse(v); fused != nil {
		return fused
	}
	return e.compute(v.Op, v.Imm, v.Type, e.values(v.Args))
}
