package glsl

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/types"
)

// A block from HLSL or SPIR-V may put members where std140 and std430 cannot: a vec3 four bytes in,
// a gap inside a struct, two orders of matrix in one member. Such a block gets a new type with the
// same bytes. Gaps become padding, and what has no place whole is scattered into its parts.

// part says where a part of the module's block lies in the printed one.
type part struct {
	// field is its index in the printed struct around it, or -1 if it is scattered over that struct.
	field int
	// members are those of a struct that changed or of anything scattered, and elem is that of an array that changed.
	members []part
	elem    *part
}

func (p *part) isScattered() bool { return p != nil && p.field < 0 }

func (p *part) isChanged() bool { return p != nil && (p.members != nil || p.elem != nil) }

// maxScattered bounds the members that one struct may be scattered into.
const maxScattered = 1024

// packer builds the printed form of one struct.
type packer struct {
	*printer
	packing  types.Packing
	rowMajor bool
	// isBlock allows each member an order of its own.
	isBlock bool
	placed  []placedField
	failed  bool
}

type placedField struct {
	types.Field
	origin              *types.Field
	offset, size, align int
	part                *part
}

// layOut decides how a block in memory is declared.
func (p *printer) layOut(g *global) {
	block := g.Type.Innermost()
	g.members, g.packing = block.Fields, g.Packing
	natural := types.BlockPacking(g.Packing, g.Space)
	printed := types.Std140
	if (natural == types.Std430 || natural == types.HLSLStructured) && (g.Space == types.Buffer || g.Space == types.PushConstant && p.isVulkan()) {
		printed = types.Std430
	}
	hasOffsets := slices.ContainsFunc(block.Fields, func(f types.Field) bool { return f.Offset.IsSet() || f.Align.IsSet() })
	if p.module.Language == "GLSL" && printed == natural && !hasOffsets {
		return
	}
	g.packing = printed
	wanted := g.Layout()
	b := packer{printer: p, packing: printed, rowMajor: g.Majorness == types.RowMajor, isBlock: true}
	root := part{members: b.placeMembers(&wanted, 0, math.MaxInt32, "")}
	fields, isSame := b.finish(block, &root, 0)
	if b.failed {
		p.refuse("the memory layout of " + cmp.Or(block.Name, "this block"))
		return
	}
	g.members = fields
	if !isSame {
		moved := *g.Global
		moved.Type = g.Type.WithInnermost(types.NewBlock(block.Name, fields))
		g.Global, g.parts = &moved, &root
		for t := g.Type; t.Kind == types.Array; t = t.Elem {
			g.parts = &part{elem: g.parts}
		}
		p.globals[&moved] = g
	}
}

// placeMembers places the fields of a struct that starts at offset and must end by limit.
func (b *packer) placeMembers(l *types.Layout, offset, limit int, prefix string) []part {
	starts := make([]int, len(l.Fields))
	for i := range l.Fields {
		starts[i] = offset + l.Fields[i].Offset
	}
	sorted := append(slices.Sorted(slices.Values(starts)), limit)
	parts := make([]part, len(l.Fields))
	for i := range l.Fields {
		field := placedField{Field: l.Type.Fields[i], origin: &l.Type.Fields[i], offset: starts[i], part: &parts[i]}
		if b.isBlock && prefix == "" {
			b.chooseOrder(&l.Fields[i])
		} else if prefix != "" {
			field.Name, field.origin = prefix+field.Name, nil
		}
		next, _ := slices.BinarySearch(sorted[:len(starts)], starts[i]+1)
		b.place(field, &l.Fields[i], sorted[next])
	}
	return parts
}

// chooseOrder adopts the order of the first matrix in a member of the block.
func (b *packer) chooseOrder(l *types.Layout) bool {
	switch {
	case l.Type.Kind == types.Matrix:
		b.rowMajor = l.RowMajor
		return true
	case l.Elem != nil:
		return b.chooseOrder(l.Elem)
	}
	for i := range l.Fields {
		if b.chooseOrder(&l.Fields[i]) {
			return true
		}
	}
	return false
}

func (b *packer) order() types.Majorness {
	if b.rowMajor {
		return types.RowMajor
	}
	return types.ColumnMajor
}

// whole returns a type whose inside GLSL lays out as l is, with its size and alignment, or else nil.
func (b *packer) whole(l *types.Layout, into *part) (t *types.Type, size, align int) {
	t = l.Type
	switch t.Kind {
	case types.Struct:
		inner := packer{printer: b.printer, packing: b.packing, rowMajor: b.rowMajor}
		into.members = inner.placeMembers(l, 0, l.Size, "")
		fields, isSame := inner.finish(t, into, l.Size)
		if inner.failed {
			return nil, 0, 0
		}
		if !isSame {
			t = types.NewStruct(t.Name, fields)
		}
		size, align = inner.extent()
		return t, max(size, types.RoundUp(l.Size, align)), align
	case types.Array:
		var elem part
		inner, size, align := b.whole(l.Elem, &elem)
		if align = b.aggregateAlign(align); inner == nil || types.RoundUp(size, align) != l.Stride {
			return nil, 0, 0
		}
		if elem.isChanged() {
			into.elem, t = &elem, t.WithElem(inner)
		}
		return t, l.Size, align
	}
	natural := types.LayoutOf(t, b.packing, b.order())
	if t.Kind == types.Matrix && (natural.Stride != l.Stride || natural.RowMajor != l.RowMajor) {
		return nil, 0, 0
	}
	return t, natural.Size, natural.Align
}

func (b *packer) aggregateAlign(align int) int {
	if b.packing == types.Std140 {
		return max(align, 16)
	}
	return max(align, 4)
}

// extent returns the size and alignment of the struct that was placed.
func (b *packer) extent() (size, align int) {
	for _, field := range b.placed {
		size, align = max(size, field.offset+field.size), max(align, field.align)
	}
	align = b.aggregateAlign(align)
	return types.RoundUp(size, align), align
}

func (b *packer) place(field placedField, l *types.Layout, limit int) {
	field.Type, field.size, field.align = b.whole(l, field.part)
	if field.Type != nil && field.offset%field.align == 0 && field.offset+field.size <= limit {
		field.Majorness = types.InheritedMajor
		if b.isBlock && field.Type.Contains(isMatrix) {
			field.Majorness = b.order()
		}
		b.placed = append(b.placed, field)
		return
	}
	t := l.Type
	*field.part = (part{field: -1})
	if t.Members() == 0 || t.SpecLen != nil || len(b.placed)+t.Members() > maxScattered {
		b.failed = true
		return
	}
	if t.Kind == types.Struct {
		field.part.members = b.placeMembers(l, field.offset, limit, field.Name+"_")
		return
	}
	b.scatter(field, l, limit)
}

func isMatrix(t *types.Type) bool { return t.Kind == types.Matrix }

// scatter places the elements, columns or lanes of a field one by one.
func (b *packer) scatter(field placedField, l *types.Layout, limit int) {
	t := l.Type
	field.part.members = make([]part, t.Len)
	inner, stride := types.Layout{Type: t.Elem}, cmp.Or(l.Stride, t.Scalar.Bytes())
	if l.Elem != nil {
		inner = *l.Elem
	} else if t.Kind == types.Matrix && l.RowMajor {
		// The lanes of such a column are a row apart.
		inner.Stride, stride = l.Stride, t.Scalar.Bytes()
	}
	for i := range t.Len {
		piece := placedField{Field: field.Field, offset: field.offset + i*stride, part: &field.part.members[i]}
		piece.Name += "_" + strconv.Itoa(i)
		if t.Kind == types.Vector {
			piece.Name = field.Name + "_" + "xyzw"[i:i+1]
		}
		if inner.Type.Kind == types.Vector && inner.Stride != 0 {
			piece.part.field = -1
			b.scatter(piece, &inner, limit)
		} else if i < t.Len-1 {
			b.place(piece, &inner, piece.offset+stride)
		} else {
			b.place(piece, &inner, limit)
		}
	}
}

// finish lists the placed fields in order, padded to a size. If they are just those of the original,
// it reports so and marks the part as unchanged.
func (b *packer) finish(original *types.Type, whole *part, size int) (fields []types.Field, isSame bool) {
	slices.SortStableFunc(b.placed, func(x, y placedField) int { return x.offset - y.offset })
	end := 0
	for _, field := range b.placed {
		isNatural := types.RoundUp(end, field.align) == field.offset
		wasWritten := b.module.Language == "GLSL" && field.origin != nil && (field.Offset.IsSet() || field.Align.IsSet())
		b.failed = b.failed || field.offset < end
		field.Offset, field.Align = 0, 0
		if b.isBlock && (!isNatural || wasWritten) && (b.isVulkan() || b.obtain(&enhancedLayouts)) {
			field.Offset = types.Some(field.offset)
		} else if !isNatural {
			fields = b.pad(fields, end, field.offset)
		}
		field.part.field, end = len(fields), field.offset+field.size
		fields = append(fields, field.Field)
	}
	if reached, _ := b.extent(); reached < size {
		fields = b.pad(fields, end, size)
	}
	isSame = len(fields) == len(original.Fields)
	for _, field := range b.placed {
		b.fieldOrigins[&fields[field.part.field]] = field.origin
		isSame = isSame && field.origin == &original.Fields[field.part.field] && !field.part.isChanged()
	}
	if isSame {
		whole.members = nil
	}
	return fields, isSame
}

func (b *packer) pad(fields []types.Field, from, to int) []types.Field {
	for from < to {
		t, size := types.FloatType, 4
		if gap := to - from; b.packing == types.Std430 && gap > 16 {
			t, size = types.ArrayOf(t, gap/4), gap
		} else if b.packing == types.Std140 && gap >= 16 && from%16 == 0 {
			t, size = types.ArrayOf(types.VectorOf(types.Float, 4), gap/16), gap/16*16
		}
		fields, from = append(fields, types.Field{Name: "padding" + strconv.Itoa(from), Type: t}), from+size
	}
	return fields
}
