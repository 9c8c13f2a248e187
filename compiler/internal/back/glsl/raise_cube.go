package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// levelZeroOfCubeArray serves the one shadow sampler that has neither textureLod nor textureGrad. Without
// mipmaps, texture is right whatever the filter. With them, a gather is all that reads level 0, so its four
// comparisons are blended here. The instruction that it returns is in no region yet.
func (r *raiser) levelZeroOfCubeArray(v *ir.Value) *ir.Value {
	form, handle := ir.Texturing(v.Imm)&^ir.TexLod, v.Args[0]
	v.Imm, v.Args = uint32(form), v.Args[:3]
	if r.module.Stage != types.Fragment {
		return v
	}
	levels := r.Func.NewValue(ir.OpQueryLevels, types.IntType, v.Loc, handle)
	if !r.version.AtLeast(430, 0) || r.spell(levels).Name == "" {
		r.diags.Warnf(r.span, "this GLSL cannot compare at level 0 of a cube array; the output picks the level, which differs if the texture has mipmaps")
		return v
	}
	r.diags.Warnf(r.span, "GLSL cannot compare at level 0 of a cube array; if the texture has mipmaps, the output filters that level linearly whatever the sampler says")
	corners := r.Typed(ir.OpSample, types.VectorOf(types.Float, 4), uint32(form|ir.TexGather), v.Args...)
	weights := r.bilinearWeights(handle, r.onCubeFace(v.Args[1]))
	row := func(left, right int) *ir.Value {
		return r.Op(ir.OpMix, r.Extract(corners, left), r.Extract(corners, right), r.Extract(weights, 0))
	}
	blended := r.Op(ir.OpMix, row(3, 2), row(0, 1), r.Extract(weights, 1))
	hasMipmaps := r.Op(ir.OpGt, r.Append(levels), r.Func.Number(types.IntType, 1))
	return r.Func.NewValue(ir.OpSelect, v.Type, v.Loc, hasMipmaps, blended, r.Append(v))
}

// onCubeFace returns where a direction meets its face, from -1 to 1 along the face's s and t.
func (r *raiser) onCubeFace(direction *ir.Value) *ir.Value {
	var lane, size [3]*ir.Value
	for axis := range lane {
		lane[axis] = r.Extract(direction, axis)
		size[axis] = r.Op(ir.OpAbs, lane[axis])
	}
	point := func(s, sDivisor, t, tDivisor *ir.Value) *ir.Value {
		return r.Construct(types.VectorOf(types.Float, 2), r.Op(ir.OpDiv, s, sDivisor), r.Op(ir.OpDiv, t, tDivisor))
	}
	const x, y, z = 0, 1, 2
	onX := point(r.Op(ir.OpNeg, lane[z]), lane[x], r.Op(ir.OpNeg, lane[y]), size[x])
	onY := point(lane[x], size[y], lane[z], lane[y])
	onZ := point(lane[x], lane[z], r.Op(ir.OpNeg, lane[y]), size[z])
	onXOrY := r.Op(ir.OpSelect, r.Op(ir.OpGe, size[y], size[x]), onY, onX)
	return r.Op(ir.OpSelect, r.Op(ir.OpGe, size[z], r.Op(ir.OpMax, size[x], size[y])), onZ, onXOrY)
}

// bilinearWeights returns how far a point on a face of level 0 is from one texel's centre to the next.
func (r *raiser) bilinearWeights(handle, point *ir.Value) *ir.Value {
	half := r.Func.Number(point.Type, 0.5)
	size := r.Typed(ir.OpQuerySize, types.VectorOf(types.Int, 3), 0, handle, r.Func.Number(types.IntType, 0))
	texels := r.Op(ir.OpMul, r.Op(ir.OpAdd, r.Op(ir.OpMul, point, half), half), r.Convert(types.Float, r.Swizzle(size, ir.FirstLanes(2))))
	return r.Op(ir.OpFract, r.Op(ir.OpSub, texels, half))
}
