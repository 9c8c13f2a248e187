package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// An op that computes each lane from the same lane of its operands is as many scalar ops. Phis are
// split likewise, and decomposition has already spelt out what mixes lanes. Vectors remain only where
// they meet memory, textures, calls and packing.
var scalarize = &pass{
	Info:   Info{"scalarize", "Does each operation on a vector or matrix one component at a time."},
	onFunc: scalarizeOps,
}

func isScalarTarget(c *context) bool { return c.Target.Scalar }

func scalarizeOps(c *context, f *ir.Func) (changed bool) {
	// A matrix takes two rounds.
	for c.affordsScalarPhis(f) && c.splitPhis(f, hasLanes) {
		changed = true
	}
	return c.respell(f, func(b *builder, v *ir.Value) *ir.Value {
		switch {
		case v.Op == ir.OpExtract:
			return takeFromPair(v)
		case v.Op.Is(ir.YieldsPair) && !v.Args[0].Type.IsScalar():
			return b.pairByLane(v)
		case hasLanes(v) && keepsLanesApart(v):
			return b.byLane(v)
		}
		return nil
	}) || changed
}

func hasLanes(v *ir.Value) bool { return v.Type.IsNumeric() && !v.Type.IsScalar() }

func (c *context) affordsScalarPhis(f *ir.Func) bool {
	return !holds(f.Body, func(v *ir.Value) bool { return !c.spell(v, phiParts(v, hasLanes)) })
}

func keepsLanesApart(v *ir.Value) bool {
	switch v.Op {
	case ir.OpSelect, ir.OpBitfieldExtract, ir.OpBitfieldInsert, ir.OpReadInvocation, ir.OpReadFirstInvocation:
		return true
	case ir.OpBitcast:
		return v.Args[0].Type.Len == v.Type.Len
	}
	return v.Op.Is(ir.Lanewise)
}

// byLane builds an instruction once for each scalar of its result. A scalar operand serves them all.
func (b *builder) byLane(v *ir.Value) *ir.Value { return b.spread(v, v.Type, v.Args) }

func (b *builder) spread(v *ir.Value, t *types.Type, args []*ir.Value) *ir.Value {
	if t.IsScalar() {
		return b.fold(b.Typed(v.Op, t, v.Imm, args...))
	}
	return b.build(t, func(i int) *ir.Value { return b.spread(v, t.Elem, b.partOfEach(args, i)) })
}

func (b *builder) partOfEach(values []*ir.Value, i int) []*ir.Value {
	parts := make([]*ir.Value, len(values))
	for k, v := range values {
		parts[k] = b.part(v, i)
	}
	return parts
}

func (b *builder) pairByLane(v *ir.Value) *ir.Value {
	pairs := make([]*ir.Value, v.Args[0].Type.Len)
	for i := range pairs {
		pairs[i] = b.Op(v.Op, b.partOfEach(v.Args, i)...)
	}
	return b.pair(v.Type, b.construct(v.Type.Member(0), b.partOfEach(pairs, 0)...), b.construct(v.Type.Member(1), b.partOfEach(pairs, 1)...))
}
