package ir

import (
	"math/bits"
	"slices"

	"github.com/selenite/selenite/compiler/internal/types"
)

// These are the typing rules of textures, images and atomics.

// handle describes the first operand, if it is opaque and of one of the classes.
func handle(v *Value, classes ...types.Class) (types.Resource, bool) {
	if len(v.Args) == 0 || v.Args[0].Type.Kind != types.Opaque {
		return types.Resource{}, false
	}
	r := v.Args[0].Type.Resource
	return r, slices.Contains(classes, r.Class)
}

// typeCombine leaves shadow to the result, since a sampler of either sort may make either.
func typeCombine(v *Value) *types.Type {
	r, ok := handle(v, types.Texture)
	if !ok || len(v.Args) != 2 || v.Args[1].Type.Kind != types.Opaque || v.Args[1].Type.Resource.Class != types.Sampler {
		return nil
	}
	r.Class, r.Shadow = types.Combined, v.Type.Resource.Shadow
	return types.OpaqueOf(r)
}

func typeSample(v *Value) *types.Type {
	form := Texturing(v.Imm)
	r, ok := handle(v, types.Combined, types.Texture)
	operands := 2 + bits.OnesCount32(uint32(form&^(TexProjective|TexFetch|TexGather))) + bits.OnesCount32(uint32(form&TexGradient))
	if !ok || len(v.Args) != operands || r.Class == types.Texture && form&TexFetch == 0 || !suitsTexture(v.TextureOperands(), form, r) {
		return nil
	}
	if r.Shadow && form&(TexGather|TexFetch) == 0 && v.Type != vec4 {
		return types.FloatType
	}
	return types.VectorOf(r.Texel, 4)
}

func suitsTexture(o TextureOperands, form Texturing, r types.Resource) bool {
	kind, offset, lanes := types.Float, types.VectorOf(types.Int, r.Axes()), r.Coordinates()
	if form&TexFetch != 0 {
		kind = types.Int
	} else if r.Shadow && o.Reference == nil {
		lanes++
	}
	if form&TexOffsets != 0 {
		offset = types.ArrayOf(offset, 4)
	}
	is := func(operand *Value, t *types.Type) bool { return operand == nil || operand.Type == t }
	coordinate, gradient := o.Coordinate.Type, types.VectorOf(types.Float, r.Axes())
	return coordinate.IsScalarOrVector() && coordinate.Scalar == kind && coordinate.Scalars() >= lanes &&
		is(o.Reference, types.FloatType) && is(o.Lod, types.ScalarOf(kind)) && is(o.Sample, types.IntType) &&
		is(o.DPdx, gradient) && is(o.DPdy, gradient) && is(o.Offset, offset) &&
		is(o.Bias, types.FloatType) && is(o.Component, types.IntType)
}

func typeQuerySize(v *Value) *types.Type {
	r, ok := handle(v, types.Combined, types.Texture, types.Image)
	return when(ok && (len(v.Args) == 1 || haveTypes(v.Args[1:], types.IntType)), types.VectorOf(types.Int, r.SizeComponents()))
}

func typeQueryLod(v *Value) *types.Type {
	r, ok := handle(v, types.Combined)
	return when(ok && haveTypes(v.Args[1:], types.VectorOf(types.Float, r.Axes())), vec2)
}

func typeQueryCount(v *Value) *types.Type {
	_, ok := handle(v, types.Combined, types.Texture, types.Image)
	return when(ok && len(v.Args) == 1, types.IntType)
}

// texel checks the operands that name a texel of an image, and returns those that follow.
func texel(v *Value, classes ...types.Class) (kind types.Kind, rest []*Value, ok bool) {
	r, ok := handle(v, classes...)
	var address []*types.Type
	if r.Class == types.Image {
		// A cube array's layer and face share a coordinate.
		address = append(address, types.VectorOf(types.Int, min(r.Coordinates(), 3)))
	}
	if r.Multisample {
		address = append(address, types.IntType)
	}
	end := 1 + len(address)
	if !ok || len(v.Args) < end || !haveTypes(v.Args[1:end], address...) {
		return types.Float, nil, false
	}
	return r.Texel, v.Args[end:], true
}

func typeImageLoad(v *Value) *types.Type {
	kind, rest, ok := texel(v, types.Image, types.Subpass)
	return when(ok && len(rest) == 0, types.VectorOf(kind, 4))
}

func typeImageStore(v *Value) *types.Type {
	kind, rest, ok := texel(v, types.Image)
	return when(ok && haveTypes(rest, types.VectorOf(kind, 4)), types.VoidType)
}

// atomicResult checks an atomic's data against the type of its place.
func atomicResult(v *Value, data []*Value, t *types.Type, last Atomic) *types.Type {
	count := Atomic(v.Imm).DataOperands()
	return when(Atomic(v.Imm) <= last && haveTypes(data, []*types.Type{t, t}[:count]...), t)
}

func typeAtomic(v *Value) *types.Type {
	t := pointee(v, 1+Atomic(v.Imm).DataOperands())
	if t == nil || !t.IsScalar() || t == types.BoolType {
		return nil
	}
	return atomicResult(v, v.Args[1:], t, AtomicCompSwap)
}

func typeImageAtomic(v *Value) *types.Type {
	kind, rest, ok := texel(v, types.Image)
	if !ok {
		return nil
	}
	return atomicResult(v, rest, types.ScalarOf(kind), AtomicCompSwap)
}

func typeCounter(v *Value) *types.Type {
	if _, ok := handle(v, types.Counter); !ok {
		return nil
	}
	return atomicResult(v, v.Args[1:], types.UintType, AtomicDecrement)
}
