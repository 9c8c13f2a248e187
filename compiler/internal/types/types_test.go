package types

import (
	"slices"
	"testing"
)

func TestNamesAndInterning(t *testing.T) {
	shadow := Resource{Dim: DimCube, Texel: Float, Arrayed: true, Shadow: true}
	for want, build := range map[string]func() *Type{
		"u64vec3":                func() *Type { return VectorOf(Uint64, 3) },
		"dmat2x4":                func() *Type { return MatrixOf(Double, 2, 4) },
		"mat3":                   func() *Type { return MatrixOf(Int, 3, 3).WithScalar(Float) },
		"float[][3]":             func() *Type { return ArrayOf(ArrayOf(FloatType, 3), 0) },
		"samplerCubeArrayShadow": func() *Type { return OpaqueOf(shadow) },
		"uimage2DMSArray":        func() *Type { return OpaqueOf(Resource{Image, Dim2D, Uint, true, false, true}) },
		"shared int*":            func() *Type { return PointerTo(IntType, Shared) },
	} {
		if first, second := build(), build(); first != second || first.String() != want {
			t.Errorf("got %s (interned: %v), want %s", first, first == second, want)
		}
	}
}

func TestCountsSaturate(t *testing.T) {
	huge := ArrayOf(ArrayOf(ArrayOf(MatrixOf(Float, 4, 4), 2e9), 2e9), 2e9)
	if huge.Scalars() != 1<<31-1 || huge.Locations(false) != 1<<31-1 || LayoutOf(huge, Std140, ColumnMajor).Size != 1<<31-1 {
		t.Errorf("got %d scalars and %d locations", huge.Scalars(), huge.Locations(false))
	}
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]string{"100": "100", "300es": "300 es", "330 compatibility": "330 compatibility", "450": "450"} {
		if got, ok := ParseVersion(text); !ok || got.String() != want {
			t.Errorf("%s: got %s, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "300", "450es", "120core", "330x"} {
		if got, ok := ParseVersion(text); ok {
			t.Errorf("%q was read as %s", text, got)
		}
	}
}

func TestThereAre39Formats(t *testing.T) {
	counts := map[Kind]int{}
	for format := NoFormat + 1; format <= LastFormat; format++ {
		counts[FormatNamed(format.String()).Texel()]++
	}
	if counts[Float] != 20 || counts[Int] != 9 || counts[Uint] != 10 {
		t.Errorf("got %v", counts)
	}
}

func TestLayoutOffsets(t *testing.T) {
	vec2, vec3 := VectorOf(Float, 2), VectorOf(Float, 3)
	block := NewBlock("B", []Field{
		{Type: FloatType}, {Type: vec2}, {Type: vec3}, {Type: FloatType},
		{Type: ArrayOf(FloatType, 2)}, {Type: MatrixOf(Float, 2, 2)}, {Type: DoubleType},
	})
	for packing, want := range map[Packing][]int{
		Std140:        {0, 8, 16, 28, 32, 64, 96},
		Std430:        {0, 8, 16, 28, 32, 40, 56},
		HLSLConstants: {0, 4, 16, 28, 32, 64, 96},
	} {
		var got []int
		for _, field := range LayoutOf(block, packing, ColumnMajor).Fields {
			got = append(got, field.Offset)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", packing, got, want)
		}
	}
}

func TestOneStructKeepsTwoMajornesses(t *testing.T) {
	rig := NewStruct("Rig", []Field{{Type: ArrayOf(MatrixOf(Float, 2, 3), 2)}})
	block := NewBlock("B", []Field{{Type: rig}, {Type: rig, Qualifiers: Qualifiers{Majorness: ColumnMajor}}})
	fields := LayoutOf(block, Std140, RowMajor).Fields
	byRows, byColumns := fields[0].Fields[0], fields[1].Fields[0]
	if !byRows.Elem.RowMajor || byRows.Stride != 48 || byColumns.Elem.RowMajor || byColumns.Stride != 32 {
		t.Errorf("got %+v and %+v", byRows, byColumns)
	}
}
