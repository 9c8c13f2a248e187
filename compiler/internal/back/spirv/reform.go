package spirv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A value that is loaded from a block has the block's form of its type, and one that is stored there
// must have it. SPIR-V 1.0 has no instruction that turns one form into another.

// usable turns the uints that stand for bools back. An aggregate keeps its form until it is needed whole.
func (e *emitter) usable(n *node) *node {
	if n.t.IsNumeric() {
		return e.reform(n, form{})
	}
	return n
}

// reform returns a value in another form, part by part where the types differ. A true that it writes is 1.
func (e *emitter) reform(n *node, to form) *node {
	t := n.t
	switch {
	case n.form == to || t.Kind == types.Opaque:
		return n
	case t.IsAggregate() && n.Type == e.typeID(t, to):
		return n
	case n.constant != nil:
		return e.constantIn(n.constant, to)
	case n.Op == spv.OpConstantNull:
		return e.zero(t, to)
	case t.IsNumeric() && to.hosted:
		uints := t.WithScalar(types.Uint)
		return e.pure(spv.OpSelect, uints, n, e.number(uints, 1), e.number(uints, 0))
	case t.IsNumeric():
		return e.pure(spv.OpINotEqual, t, n, e.number(t.WithScalar(types.Uint), 0))
	case t.SpecLen != nil || t.Kind == types.Array && t.Scalars() > maxUnrolledScalars:
		return e.reformInLoop(n, to)
	}
	parts := make([]uint32, t.Members())
	for i := range parts {
		parts[i] = e.reform(e.usable(e.extract(n, i)), e.memberForm(to, t, i)).Result
	}
	return e.pureIn(spv.OpCompositeConstruct, t, to, parts...)
}

// maxUnrolledScalars is the largest array that is reformed without a loop.
const maxUnrolledScalars = 4096

// reformInLoop copies an array from one variable to another, an element in each turn.
func (e *emitter) reformInLoop(array *node, to form) *node {
	// The index must not take the precision of the instruction that asks for the copy.
	defer func(outer types.Precision) { e.precision = outer }(e.precision)
	e.precision = types.NoPrecision
	t := array.t
	source, copied := e.newLocal(t, array.form), e.newLocal(t, to)
	e.statement(spv.OpStore, source.Result, array.Result)
	e.count(e.lengthOf(t), func(i *node) {
		from, into := e.elementOf(source, i), e.elementOf(copied, i)
		element := e.usable(e.effect(spv.OpLoad, from.t, from.form, e.address(from)))
		e.statement(spv.OpStore, e.address(into), e.reform(element, into.form).Result)
	})
	return e.effect(spv.OpLoad, t, to, copied.Result)
}

func (e *emitter) lengthOf(array *types.Type) *node {
	if spec, sized := array.SpecLen.(*ir.Spec); sized {
		return e.specs[spec]
	}
	return e.number(types.IntType, float64(array.Len))
}

func (e *emitter) elementOf(local, index *node) place {
	p := place{root: local, class: spv.StorageClassFunction, t: local.t, form: local.form}
	e.descend(&p, 0, index)
	return p
}

// count emits a loop whose body runs for each index below a limit.
func (e *emitter) count(limit *node, body func(index *node)) {
	c := &construct{header: e.newID()}
	from, test, turn, next, after := e.block, e.newID(), e.newID(), e.newID(), e.newID()
	e.untested = nil
	e.terminate(spv.OpBranch, c.header)
	e.label(c.header)
	index := e.read(spv.OpPhi, limit.t, e.number(limit.t, 0).Result, from, 0, 0)
	c.phis = []*node{index}
	e.statement(spv.OpLoopMerge, after, next, spv.LoopControlNone)
	e.terminate(spv.OpBranch, test)
	e.label(test)
	e.scoped(func() {
		e.fork(e.compute(ir.OpLt, 0, types.BoolType, []*node{index, limit}), [2]uint32{turn, after})
		e.label(turn)
		body(index)
		e.terminate(spv.OpBranch, next)
		e.label(next)
		e.backEdge(c, []*node{e.apply(ir.OpAdd, index, e.number(limit.t, 1))})
	})
	e.label(after)
}
