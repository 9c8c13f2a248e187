package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Local variables, access chains, loads, stores and calls.

// place is a variable, and the indices that lead to a part of it.
type place struct {
	root    *node
	class   uint32
	indices []uint32
	t       *types.Type
	form    form
}

func (e *emitter) memory(v *ir.Value) *node {
	switch v.Op {
	case ir.OpVar:
		return e.local(v)
	case ir.OpMember, ir.OpIndex:
		// Each use finds the chain that it needs. One made here is shared by all that this dominates.
		if e.uses[v.ID].count > 1 && !v.Type.Elem.Innermost().Block {
			e.address(e.placeOf(v))
		}
		return nil
	case ir.OpLoad:
		return e.load(v)
	case ir.OpStore:
		// SPIRV-Cross cannot spell the zero of an array that specialisation sizes.
		if c := v.Args[1].Constant(); c == nil || v.Args[0].Op != ir.OpVar || !e.contentsOf(c.Type).specLengths || !c.IsZero() {
			e.store(v.Args[0], e.held(v.Args[1]))
		}
		return nil
	case ir.OpArrayLength:
		return e.arrayLength(v.Args[0])
	case ir.OpCall:
		return e.call(v)
	}
	e.require(spv.CapabilityInterpolationFunction)
	operands := appendIDs([]uint32{e.address(e.placeOf(v.Args[0]))}, e.values(v.Args[1:])...)
	return e.read(spv.Spell(v.Op, types.Float), v.Type, operands...)
}

func (e *emitter) local(v *ir.Value) *node {
	n := e.newLocal(v.Type.Elem, form{})
	if e.loopDepth == 0 {
		n.traits |= untouched
	}
	e.bindNamed(v, n)
	return n
}

func (e *emitter) newLocal(t *types.Type, f form) *node {
	n := e.add(&e.locals, spv.OpVariable, e.pointerType(spv.StorageClassFunction, t, f), true, spv.StorageClassFunction)
	n.t, n.form, n.traits = t, f, removable
	return n
}

// placeOf follows a pointer back to its variable, so that its steps make one access chain.
func (e *emitter) placeOf(pointer *ir.Value) place {
	steps := make([]*ir.Value, 0, 4)
	for ; pointer.Op == ir.OpMember || pointer.Op == ir.OpIndex; pointer = pointer.Args[0] {
		steps = append(steps, pointer)
	}
	slices.Reverse(steps)
	root, renumbered := e.results[pointer.ID], -1
	if g := pointer.Global(); g != nil {
		root, steps, renumbered = e.rootOf(e.variables[g], steps)
	}
	root.traits &^= untouched
	p := place{root: root, class: e.definitions[root.Type].Operands[0], t: root.t, form: root.form}
	if len(steps) > 0 && steps[0].Op == ir.OpIndex && !e.held(steps[0].Args[1]).is(static) {
		e.requireDynamicIndexing(&p)
	}
	for _, step := range steps {
		switch {
		case step.Op == ir.OpIndex:
			e.descend(&p, 0, e.ignoringSign(e.value(step.Args[1])))
		case renumbered >= 0:
			e.descendTo(&p, renumbered)
		default:
			e.descendTo(&p, int(step.Imm))
		}
	}
	return p
}

// requireDynamicIndexing declares that a variable, if it is an array of resources, takes a computed index.
func (e *emitter) requireDynamicIndexing(p *place) {
	switch inner := p.t.Innermost(); {
	case p.class == spv.StorageClassUniform && p.form.owner != nil && p.form.owner.Space == types.Buffer:
		e.require(spv.CapabilityStorageBufferArrayDynamicIndexing)
	case p.class == spv.StorageClassUniform:
		e.require(spv.CapabilityUniformBufferArrayDynamicIndexing)
	case p.class != spv.StorageClassUniformConstant || inner.Kind != types.Opaque:
	case inner.Resource.Class == types.Image:
		e.require(spv.CapabilityStorageImageArrayDynamicIndexing)
	default:
		e.require(spv.CapabilitySampledImageArrayDynamicIndexing)
	}
}

// rootOf returns the variable that a path into a global starts from. In a built-in block that was taken
// apart, the path loses its step to the member, or that member has a new index, which is otherwise -1.
func (e *emitter) rootOf(v *variable, steps []*ir.Value) (root *node, rest []*ir.Value, member int) {
	if v.members == nil {
		return e.declare(v), steps, -1
	}
	at := slices.IndexFunc(steps, func(step *ir.Value) bool { return step.Op == ir.OpMember })
	if at < 0 {
		e.refuse("SPIR-V cannot copy a whole built-in block that has compatibility members")
		return e.declare(v), steps, -1
	}
	moved := v.members[steps[at].Imm]
	if moved.own != nil {
		return e.declare(moved.own), slices.Delete(steps, at, at+1), -1
	}
	return e.declare(v), steps, moved.index
}

func (e *emitter) descendTo(p *place, i int) {
	if p.t.Kind == types.Struct {
		e.requireBuiltin(p.t.Fields[i].Builtin)
	}
	e.descend(p, i, e.number(types.IntType, float64(i)))
}

func (e *emitter) descend(p *place, i int, index *node) {
	p.indices = append(p.indices, index.Result)
	p.t, p.form = p.t.Member(i), e.memberForm(p.form, p.t, i)
}

func (e *emitter) address(p place) uint32 {
	if len(p.indices) == 0 {
		return p.root.Result
	}
	n, _ := e.share(&e.code, 0, spv.OpAccessChain, e.pointerType(p.class, p.t, p.form), append([]uint32{p.root.Result}, p.indices...)...)
	return n.Result
}

func (e *emitter) load(v *ir.Value) *node {
	pointer := v.Args[0]
	if v.Type.Kind == types.Opaque && v.Type.Resource.Class == types.Counter {
		return nil // atomics take its address
	}
	p, loaded := e.placeOf(pointer), v
	if g := pointer.Global(); g != nil && spv.IsSubgroupMask(g.Builtin) {
		return e.lowLanesAsMask(e.pureIn(spv.OpLoad, p.t, p.form, e.address(p)))
	}
	// Where only one part is wanted, a longer chain does the work of the extract.
	for user := e.soleUser(v); user != nil && user.Op == ir.OpExtract && (len(p.indices) > 0 || p.t.IsAggregate()); user = e.soleUser(user) {
		e.descendTo(&p, int(user.Imm))
		loaded = user
	}
	e.at(loaded)
	var n *node
	if v.Effects()&ir.Reads == 0 {
		n = e.loadUnchanging(p)
	} else {
		n = e.effect(spv.OpLoad, p.t, p.form, e.address(p))
		if pointer.Qualifiers().Flags&types.Volatile == 0 {
			n.traits |= removable
		}
	}
	n = e.usable(n)
	for ; loaded != v; loaded = loaded.Args[0] {
		e.results[loaded.ID] = n
	}
	return n
}

// loadUnchanging loads from memory that nothing writes. Where a block has a row-major matrix, an array
// with matrices is loaded element by element, since SPIRV-Cross makes invalid GLSL of the whole.
func (e *emitter) loadUnchanging(p place) *node {
	block := p.root.form.owner
	if p.t.Kind != types.Array || p.t.SpecLen != nil || block == nil || block.Space != types.Uniform || !e.contentsOf(p.t).matrices ||
		block.Majorness != types.RowMajor && !e.contentsOf(block.Type).rowMajorFields {
		return e.pureIn(spv.OpLoad, p.t, p.form, e.address(p))
	}
	return e.byParts(p.t, func(i int) *node {
		element := p
		element.indices = slices.Clip(p.indices)
		e.descendTo(&element, i)
		return e.reform(e.loadUnchanging(element), form{})
	})
}

func (e *emitter) lowLanesAsMask(lanes *node) *node {
	return e.pure(spv.OpBitcast, types.ScalarOf(types.Uint64), e.swizzle(lanes, ir.FirstLanes(2)))
}

func (e *emitter) store(pointer *ir.Value, value *node) {
	if n := e.results[pointer.ID]; pointer.Op == ir.OpVar && n.is(untouched) && value.is(static) && e.loopDepth == 0 {
		n.Operands = append(n.Operands, value.Result)
		n.traits &^= untouched
		return
	}
	p := e.placeOf(pointer)
	value = e.reform(value, p.form)
	e.statement(spv.OpStore, e.address(p), value.Result)
}

func (e *emitter) arrayLength(array *ir.Value) *node {
	if array.Op != ir.OpMember {
		e.refuse("SPIR-V gives the length only of a buffer's last member")
		return e.undefined(types.IntType)
	}
	length := e.pureIn(spv.OpArrayLength, types.UintType, form{}, e.address(e.placeOf(array.Args[0])), array.Imm)
	return e.pure(spv.OpBitcast, types.IntType, length)
}

func (e *emitter) call(v *ir.Value) *node {
	operands := []uint32{e.functions[v.Callee()].Result}
	for _, arg := range v.Args {
		if arg.Type.Kind == types.Pointer {
			operands = append(operands, e.address(e.placeOf(arg)))
		} else {
			operands = append(operands, e.value(arg).Result)
		}
	}
	return e.effect(spv.OpFunctionCall, v.Type, form{}, operands...)
}
