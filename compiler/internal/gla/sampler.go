package gla

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Sampler is a sampler node without its type proxy.
type Sampler struct {
	// Code is the class of the opaque type; an image's is one more than its format.
	Code, Dimension int
	Arrayed, Shadow bool
	Base            int
}

const (
	multisampleDimension = 6
	lastDimension        = 7
)

var (
	samplerCodes = [...]int{types.Combined: 0, types.Image: 1, types.Texture: 41, types.Sampler: 42, types.Subpass: 43}
	baseTypes    = [...]types.Kind{types.Float, types.Int, types.Uint}
	dimensions   = [...]types.Dim{types.Dim1D, types.Dim2D, types.Dim3D, types.DimCube, types.DimRect, types.DimBuffer, types.Dim2D, types.DimExternal}
	samplerTypes = [...]int{types.DimBuffer: 0, types.Dim1D: 1, types.Dim2D: 2, types.Dim3D: 3, types.DimCube: 4, types.DimRect: 5, types.DimExternal: 2}
)

// samplerOf describes any opaque type but a counter.
func samplerOf(r types.Resource, format types.Format) Sampler {
	s := Sampler{samplerCodes[r.Class], slices.Index(dimensions[:], r.Dim), r.Arrayed, r.Shadow, max(slices.Index(baseTypes[:], r.Texel), 0)}
	if r.Class == types.Image {
		s.Code += int(format)
	}
	if r.Multisample {
		s.Dimension = multisampleDimension
	}
	return s
}

// Decode is the inverse of samplerOf.
func (s Sampler) Decode() (r types.Resource, format types.Format, ok bool) {
	class := slices.Index(samplerCodes[:], s.Code)
	if image := samplerCodes[types.Image]; image < s.Code && s.Code <= image+int(types.LastFormat) {
		class, format = int(types.Image), types.Format(s.Code-image)
	}
	if class < 0 || uint(s.Dimension) > lastDimension || uint(s.Base) >= uint(len(baseTypes)) {
		return r, format, false
	}
	r = types.Resource{Class: types.Class(class), Dim: dimensions[s.Dimension], Texel: baseTypes[s.Base],
		Arrayed: s.Arrayed, Shadow: s.Shadow, Multisample: s.Dimension == multisampleDimension}
	switch r.Class {
	case types.Sampler:
		r = types.Resource{Class: types.Sampler, Shadow: s.Shadow}
	case types.Subpass:
		r.Dim = types.Dim2D
	}
	return r, format, true
}

// TakesSamplerType reports whether an op's intrinsics have SamplerType as their first operand.
func TakesSamplerType(op ir.Op) bool {
	return ir.OpSample <= op && op <= ir.OpImageStore || op == ir.OpImageAtomic
}

// SamplerType returns the operand that gives a texture's shape, numbered otherwise than in a sampler node.
func SamplerType(r types.Resource) int {
	if r.Multisample {
		return multisampleDimension
	}
	return samplerTypes[r.Dim]
}

// TextureFlags is the third operand of a texture lookup.
type TextureFlags uint32

// The texture flags.
const (
	Projected TextureFlags = 1 << iota
	Bias
	Lod
	Shadow
	Arrayed
	Fetch
	Gather
	BiasLodArg
	OffsetArg
	SampleArg
	ComponentArg
	RefZArg
	ProjectedArg
	Offsets
)

// textureForms pairs each form with the flag that marks it, and the flags that come along.
var textureForms = [...]struct {
	form       ir.Texturing
	flag, with TextureFlags
}{
	{ir.TexProjective, Projected, 0}, {ir.TexFetch, Fetch, 0}, {ir.TexGather, Gather, 0}, {ir.TexReference, RefZArg, 0},
	{ir.TexLod, Lod, BiasLodArg}, {ir.TexBias, Bias, BiasLodArg}, {ir.TexSample, SampleArg, BiasLodArg},
	{ir.TexOffset, OffsetArg, 0}, {ir.TexOffsets, Offsets, OffsetArg}, {ir.TexComponent, ComponentArg, 0},
}

// TextureFlagsOf returns the flags of a lookup.
func TextureFlagsOf(form ir.Texturing, r types.Resource) (flags TextureFlags) {
	for _, f := range textureForms {
		if form&f.form != 0 {
			flags |= f.flag | f.with
		}
	}
	if r.Shadow {
		flags |= Shadow
	}
	if r.Arrayed {
		flags |= Arrayed
	}
	return flags
}

// Form is the inverse of TextureFlagsOf, but for gradients, which only the intrinsic's name tells.
func (flags TextureFlags) Form() (form ir.Texturing) {
	for _, f := range textureForms {
		if flags&f.flag != 0 {
			form |= f.form
		}
	}
	if form&ir.TexOffsets != 0 {
		form &^= ir.TexOffset
	}
	return form
}

// Where a lookup's operands stand. It has as many as its intrinsic's Shape, with undef for the unused.
const (
	HandleAt = iota + 1
	FlagsAt
	CoordinateAt
	LevelAt // the bias, level, sample or component
	ReferenceAt
	OffsetAt // the first of four, under Offsets
	GradientAt
)
