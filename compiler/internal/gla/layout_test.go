package gla

import (
	"math/rand/v2"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func TestLayoutsKeepEveryQualifier(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	declared := []*types.Type{types.UintType, types.MatrixOf(types.Float, 3, 2), types.NewStruct("S", nil), CounterType(),
		types.OpaqueOf(types.Resource{Class: types.Image, Dim: types.Dim2D, Texel: types.Int, Multisample: true})}
	optional := func() types.Optional { return types.Some([]int{-1, -1, 0, 5, 2000}[random.IntN(5)]) }
	for range 5000 {
		q := types.Qualifiers{Precision: types.Precision(random.IntN(4)), Interpolation: types.Interpolation(random.IntN(4)),
			Packing: types.Packing(random.IntN(7)), Majorness: types.Majorness(random.IntN(3)), Format: types.Format(random.IntN(int(types.LastFormat) + 1)),
			Builtin: types.Builtin(random.IntN(int(types.LastBuiltin) + 1)), Flags: types.Flags(random.IntN(2 * int(types.Redeclared))),
			Location: optional(), Component: optional(), Index: optional(), Set: optional(), Binding: optional(), Offset: optional(), Align: optional(),
			XfbBuffer: optional(), XfbOffset: optional(), XfbStride: optional(), Stream: optional(), InputAttachment: optional()}
		outer := types.Majorness(random.IntN(3))
		layout := LayoutOf(declared[random.IntN(len(declared))], q, outer, FirstAssignedLocation)
		if got, ok := layout.Qualifiers(outer); !ok || got != q {
			t.Fatalf("%+v came back as %+v through %+v", q, got, layout)
		}
	}
}

func TestTextureFlagsAreTheDialects(t *testing.T) {
	for form, want := range map[ir.Texturing]TextureFlags{ir.TexBias: 130, ir.TexLod: 132, ir.TexFetch | ir.TexLod: 164,
		ir.TexFetch | ir.TexSample: 672, ir.TexGather | ir.TexOffset: 320, ir.TexGather | ir.TexOffsets: 0x2140} {
		if got := TextureFlagsOf(form, types.Resource{}); got != want || got.Form() != form {
			t.Errorf("form %b has the flags %d, which read as %b; want %d", form, got, got.Form(), want)
		}
	}
}
