package hlsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file lays out blocks whose members have offsets from packoffset, a c register or [[vk::offset]].

// blockType orders the members by their offsets, when any is given, and returns the place of each.
func (c *checker) blockType(name string, fields []field, g *ir.Global) (t *types.Type, places []int) {
	members, explicit := treeFields(fields), false
	places = make([]int, len(members))
	for i := range members {
		c.checkInnerOffsets(fields[i].t, g)
		members[i].Offset, places[i] = cmp.Or(members[i].Offset, fields[i].packOffset), i
		explicit = explicit || members[i].Offset.IsSet()
	}
	if !explicit {
		return types.NewBlock(name, members), places
	}
	layout := types.LayoutOf(types.NewBlock(name, members), g.Packing, g.Majorness)
	order := slices.Clone(places)
	slices.SortStableFunc(order, func(a, b int) int { return layout.Fields[a].Offset - layout.Fields[b].Offset })
	sorted, end := make([]types.Field, len(members)), 0
	for place, i := range order {
		end = c.checkOffset(&fields[i], &layout.Fields[i], end, g.Packing)
		sorted[place], places[i] = members[i], place
		sorted[place].Offset = types.Some(layout.Fields[i].Offset)
	}
	return types.NewBlock(name, sorted), places
}

// checkInnerOffsets checks the [[vk::offset]]s in the structs of a block, whose members keep their order.
func (c *checker) checkInnerOffsets(t *Type, g *ir.Global) {
	if t = t.innermost(); t.class != structClass {
		return
	}
	// The back ends lay out each block anew, with all that is in it.
	c.spend(t.record.nested*partWords, g.Span)
	var check func(t *Type, layout *types.Layout)
	check = func(t *Type, layout *types.Layout) {
		for ; t.class == arrayClass; t = t.elem {
			layout = layout.Elem
		}
		for i, end := 0, 0; i < len(layout.Fields); i++ {
			end = c.checkOffset(&t.fields()[i], &layout.Fields[i], end, g.Packing)
			check(t.part(i), &layout.Fields[i])
		}
	}
	layout := types.LayoutOf(t.ir, g.Packing, g.Majorness)
	check(t, &layout)
}

// checkOffset returns the first byte after the member.
func (c *checker) checkOffset(f *field, placed *types.Layout, firstFree int, packing types.Packing) int {
	aligned := placed.Offset%placed.Align == 0
	if t := placed.Type; t.Kind == types.Vector && packing >= types.HLSLConstants {
		aligned = aligned || placed.Offset%t.Scalar.Bytes() == 0 &&
			(placed.Offset%registerBytes == 0 || placed.Offset%registerBytes+placed.Size <= registerBytes)
	}
	switch {
	case placed.Offset < firstFree:
		c.errors.Errorf(f.span, "'%s', at byte %d, overlaps another member", f.name, placed.Offset)
	case !aligned:
		c.errors.Errorf(f.span, "a member of type %s cannot start at byte %d", f.t, placed.Offset)
	}
	return placed.Offset + placed.Size
}
