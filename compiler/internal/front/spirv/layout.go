package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// SPIR-V gives every offset and stride; the IR, like GLSL, names a rule and the exceptions to it.

const (
	hasColumnMajor = 1 << types.ColumnMajor
	hasRowMajor    = 1 << types.RowMajor
)

// ordersOf returns the orders of the matrices in one member of a struct.
func (t *declaredType) ordersOf(i int) uint8 {
	switch {
	case t.parts[i].Innermost().Kind != types.Matrix:
		return t.parts[i].orders
	case t.source.member(uint32(i)).has(spv.DecorationRowMajor):
		return hasRowMajor
	}
	return hasColumnMajor
}

// setMajorness marks the row-major fields. A struct whose matrices all agree leaves that to its user,
// so that it is one type in every order.
func (t *declaredType) setMajorness(fields []types.Field, isBlock bool) {
	for i := range fields {
		if t.ordersOf(i) == hasRowMajor && (isBlock || t.orders != hasRowMajor) {
			fields[i].Majorness = types.RowMajor
		}
	}
}

// reproduceLayout finds the packing that needs the fewest explicit offsets, and gives the fields those.
func (r *reader) reproduceLayout(t *declaredType, fields []types.Field, isBlock bool) {
	packings := [...]types.Packing{types.Std430, types.Std140, types.HLSLStructured, types.HLSLConstants}
	if t.source.class == spv.StorageClassUniform && t.source.has(spv.DecorationBlock) {
		packings = [...]types.Packing{types.Std140, types.HLSLConstants, types.Std430, types.HLSLStructured}
	}
	var best []types.Field
	fewest := len(fields) + 1
	for _, packing := range packings {
		placed, exceptions := t.place(fields, packing, isBlock)
		// GLSL can say where a block's members lie, but has no word for HLSL's rules.
		bothGLSL := packing < types.HLSLConstants && t.qualifiers.Packing < types.HLSLConstants
		if placed != nil && exceptions < fewest && (best == nil || !isBlock || bothGLSL) {
			best, fewest, t.qualifiers.Packing = placed, exceptions, packing
		}
	}
	if best == nil && isBlock {
		r.fail("the strides in this block follow neither std140, std430 nor HLSL's rules")
	}
	copy(fields, best)
}

// place returns the fields with the offsets that a packing would not give them, or nil if it cannot serve.
func (t *declaredType) place(fields []types.Field, packing types.Packing, isBlock bool) (placed []types.Field, exceptions int) {
	major := types.ColumnMajor
	if !isBlock && t.orders == hasRowMajor {
		major = types.RowMajor
	}
	placed = slices.Clone(fields)
	for i := range placed {
		placed[i].Offset = t.source.member(uint32(i)).number(spv.DecorationOffset)
	}
	layout := types.LayoutOf(types.NewStruct("", placed), packing, major)
	if !t.membersFit(&layout) {
		return nil, 0
	}
	end := 0
	for i, field := range layout.Fields {
		if packing < types.HLSLConstants && field.Offset%field.Align != 0 {
			return nil, 0
		}
		if followsNaturally(&field, end, packing) {
			placed[i].Offset = 0
		} else {
			exceptions++
		}
		end = field.Offset + field.Size
	}
	return placed, exceptions
}

// followsNaturally reports whether the packing alone puts a field where it is, after one that ends at end.
func followsNaturally(field *types.Layout, end int, packing types.Packing) bool {
	const scalarBytes = 4
	before := types.Field{Type: types.FloatType, Qualifiers: types.Qualifiers{Offset: types.Some(end - scalarBytes)}}
	if end < scalarBytes {
		return field.Offset == 0
	}
	major := types.ColumnMajor
	if field.RowMajor {
		major = types.RowMajor
	}
	return types.LayoutOf(types.NewStruct("", []types.Field{before, {Type: field.Type}}), packing, major).Fields[1].Offset == field.Offset
}

// fits reports whether a layout has the offsets and strides that the decorations state.
func (t *declaredType) fits(layout *types.Layout, matrixStride types.Optional) bool {
	switch t.Kind {
	case types.Matrix:
		return matrixStride.Or(layout.Stride) == layout.Stride
	case types.Array:
		return t.source.number(spv.DecorationArrayStride).Or(layout.Stride) == layout.Stride && t.parts[0].fits(layout.Elem, matrixStride)
	}
	return t.membersFit(layout)
}

func (t *declaredType) membersFit(layout *types.Layout) bool {
	for i := range layout.Fields {
		notes, field := t.source.member(uint32(i)), &layout.Fields[i]
		if notes.number(spv.DecorationOffset).Or(field.Offset) != field.Offset || !t.parts[i].fits(field, notes.number(spv.DecorationMatrixStride)) {
			return false
		}
	}
	return true
}
