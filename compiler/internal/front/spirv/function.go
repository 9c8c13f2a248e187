package spirv

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/front/structure"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Functions, read block by block.

// frame is the state of the function being read.
type frame struct {
	b      ir.Builder
	values map[uint32]*ir.Value
	// places holds the pointers that are not yet addresses in the IR.
	places map[uint32]place
	locals []*ir.Value

	blocks  []*structure.Block
	labels  map[uint32]*structure.Block
	current *structure.Block
	// phis wait for their operands, which may come later.
	phis []pendingPhi
}

type pendingPhi struct {
	in    *instruction
	block *structure.Block
	index int
}

func newFrame(f *ir.Func) frame {
	return frame{b: ir.Builder{Func: f}, values: map[uint32]*ir.Value{}, places: map[uint32]place{}, labels: map[uint32]*structure.Block{}}
}

// readFunctions reads what the entry point calls, callees first, without recursing on a long chain of calls.
func (r *reader) readFunctions() {
	type visit struct {
		function *entity
		rest     []instruction
	}
	var path []visit
	started := map[*entity]bool{}
	enter := func(id uint32) {
		if e := r.id(id); e.function == nil {
			r.require(e.is(spv.OpFunction), "names a function that the module does not have; it may be truncated")
			r.require(!started[e], "is recursive")
			started[e], path = true, append(path, visit{e, e.body})
		}
	}
	r.in = r.entry
	enter(r.entry.Operands[1])
	for len(path) > 0 {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			path = path[:len(path)-1]
			r.readFunction(top.function, len(path) == 0)
			continue
		}
		r.in, top.rest = &top.rest[0], top.rest[1:]
		if r.in.Op == spv.OpFunctionCall {
			enter(r.in.Operands[0])
		}
	}
}

func (r *reader) readFunction(e *entity, isEntry bool) {
	r.in = e.definition
	f := ir.NewFunc(identifier(e.name, "function", r.in.Result), r.typeOf(r.in.Type).Type)
	r.require(f.Result.Kind != types.Pointer, "cannot return a pointer")
	r.requireValueType(f.Result)
	if isEntry {
		name, _ := spv.String(r.entry.Operands[2:])
		f.Name = cmp.Or(identifier(name, "", 0), "main")
	}
	r.frame = newFrame(f)
	f.Precision, f.Loc = r.precisionOf(&e.annotations, f.Result), r.m.NewLoc(r.in.span(r.file), 0)
	for i := range e.body {
		if in := &e.body[i]; in.Op == spv.OpLabel {
			r.labels[in.Result] = &structure.Block{}
		}
	}
	for i := range e.body {
		r.at(&e.body[i])
		if r.in.Op == spv.OpLabel {
			r.openBlock(isEntry)
		} else {
			r.statement()
		}
	}
	r.require(len(r.blocks) > 0 && r.current == nil, "is the last of a function, and ends no block")
	r.completePhis()
	r.blocks[0].Code.Values = append(r.locals, r.blocks[0].Code.Values...)
	r.check(structure.Build(r.m, f, r.blocks))
	e.function, r.m.Funcs = f, append(r.m.Funcs, f)
}

// at makes an instruction the one being read.
func (r *reader) at(in *instruction) {
	r.in, r.b.Loc = in, r.m.NewLoc(in.span(r.file), 0)
	r.b.Precision, r.b.Flags = types.NoPrecision, 0
	if t := r.id(in.Type).t; t != nil {
		result, held := r.id(in.Result), t.Type
		if held.Kind == types.Pointer {
			held = held.Elem
		}
		r.b.Precision = r.precisionOf(&result.annotations, held)
		if result.has(spv.DecorationNoContraction) {
			r.b.Flags = ir.Precise
		}
	}
}

func (r *reader) openBlock(isEntry bool) {
	r.require(r.current == nil, "comes before the last block has ended")
	r.current = r.labels[r.in.Result]
	r.blocks, r.b.Region = append(r.blocks, r.current), &r.current.Code
	if !isEntry || len(r.blocks) > 1 {
		return
	}
	for _, variable := range r.initialised {
		r.at(variable)
		r.store(r.place(variable.Result), r.value(variable.Operands[1]))
	}
}

func (r *reader) statement() {
	switch op := r.in.Op; {
	case op == spv.OpNop || op == spv.OpLine || op == spv.OpNoLine || op == spv.OpExtInst && r.isNonSemantic():
	case op == spv.OpFunctionParameter:
		r.parameter()
	case r.current == nil:
		r.fail("%s is outside any block", op)
	case spv.OpPhi <= op && op <= spv.OpUnreachable || op == spv.OpTerminateInvocation:
		r.controlFlow()
	default:
		if result := r.instruction(); result != nil && r.in.Result != 0 {
			r.define(result)
		}
	}
}

func (r *reader) parameter() {
	t := r.typeOf(r.in.Type).Type
	r.require(len(r.blocks) == 0 && t != types.VoidType, "must come first, and cannot be void")
	param := r.b.Func.AddParam(identifier(r.id(r.in.Result).name, "parameter", uint32(len(r.b.Func.Params))), t, r.b.Loc)
	param.Precision = r.b.Precision
	if t.Kind == types.Pointer {
		param.Flags = ir.ParamIn
		if !t.Space.IsReadOnly() {
			param.Flags |= ir.ParamOut
		}
	} else {
		r.requireValueType(t)
	}
	r.values[r.in.Result] = param
}
