package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// This file is the part of coalesce that deals with loads, matrices, arrays and structs.

// widenLoad reads a read-only vector or matrix whole, so that all its parts share one load.
func widenLoad(b *builder, v *ir.Value) *ir.Value {
	if pointer := v.Args[0]; pointer.Op != ir.OpIndex || !isConstantLoad(v) {
		return nil
	}
	if with := b.loadWhole(v.Args[0], true); with != nil {
		with.Precision = v.Precision
		return with
	}
	return nil
}

func (b *builder) loadWhole(pointer *ir.Value, first bool) *ir.Value {
	if pointer.Op == ir.OpIndex && pointer.Args[0].Type.Elem.IsNumeric() {
		if i, fixed := partIndex(pointer); fixed {
			return b.Extract(b.loadWhole(pointer.Args[0], false), i)
		}
	}
	if first {
		return nil
	}
	return b.Load(pointer)
}

// extractPart takes a part from where it was put in, and from a read-only aggregate loads only that part.
func extractPart(b *builder, v *ir.Value) *ir.Value {
	source, i := tracePart(v.Args[0], int(v.Imm))
	switch {
	case i == whole:
		return source
	case source.Type.IsAggregate() && isConstantLoad(source):
		return b.Load(b.Member(source.Args[0], i))
	case source.Op == ir.OpSplat:
		return b.Splat(v.Type, source.Args[0])
	case source != v.Args[0] || source.Op == ir.OpConst || source.Op == ir.OpUndef:
		return b.part(source, i)
	}
	return nil
}

// fixLane makes a plain extract or insert of one whose index has become a constant. An index out of
// range has no defined result, and GLSL refuses a constant one.
func fixLane(b *builder, v *ir.Value) *ir.Value {
	index := v.Args[len(v.Args)-1].Constant()
	if index == nil {
		return nil
	}
	i := int(min(index.Bits[0], uint64(v.Args[0].Type.Len-1)))
	if v.Op == ir.OpExtractDynamic {
		return b.part(v.Args[0], i)
	}
	return b.Insert(v.Args[0], v.Args[1], i)
}

// gatherParts simplifies the making of a matrix, array or struct.
func (k *coalescer) gatherParts(b *builder, v *ir.Value) *ir.Value {
	if v.Op == ir.OpSplat || !isSmall(v.Type) {
		return nil
	}
	if v.Op == ir.OpConstruct {
		if original := takenApart(v); original != nil {
			return original
		}
		return b.folded(v)
	}
	inserts := 0
	for link := v; link.Op == ir.OpInsert && (link == v || k.uses.once(link)); link = link.Args[0] {
		inserts++
	}
	// A constructor is shorter only if fewer parts must be extracted for it than were inserted.
	for i := range v.Type.Members() {
		source, part := tracePart(v, i)
		inserts -= truth(part != whole && source.Op != ir.OpConst && source.Op != ir.OpUndef)
		if inserts == 0 {
			return nil
		}
	}
	return b.build(v.Type, func(i int) *ir.Value { return b.part(v, i) })
}

// takenApart returns the value whose parts a constructor puts together again, or nil.
func takenApart(v *ir.Value) *ir.Value {
	first := v.Args[0]
	if first.Op != ir.OpExtract || first.Args[0].Type != v.Type {
		return nil
	}
	for i, arg := range v.Args {
		if arg.Op != ir.OpExtract || int(arg.Imm) != i || arg.Args[0] != first.Args[0] {
			return nil
		}
	}
	return first.Args[0]
}
