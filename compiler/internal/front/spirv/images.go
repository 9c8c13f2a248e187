package spirv

import (
	"cmp"
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Lookups and queries. SPIR-V gives each operand apart; the IR, like GLSL, packs some into the coordinate.

// image reads an instruction on a texture or image. Its precision is that of its result, and must not
// reach the code that arranges its operands.
func (r *reader) image() *ir.Value {
	precision, first := r.b.Precision, len(r.b.Region.Values)
	r.b.Precision = r.m.FloatPrecision
	result := r.imageAccess()
	if len(r.b.Region.Values) > first {
		result.Precision = precision
	}
	r.b.Precision = precision
	return result
}

func (r *reader) imageAccess() *ir.Value {
	handle := r.operand(0)
	r.require(handle.Type.Kind == types.Opaque, "needs an image")
	resource := handle.Type.Resource
	switch r.in.Op {
	case spv.OpSampledImage:
		return r.typed(ir.OpCombine, r.dataType(r.in.Type).Type, handle, r.operand(1))
	case spv.OpImage:
		// The IR's fetches and queries take a texture with its sampler too.
		return r.withShadow(handle, false)
	case spv.OpImageRead:
		texel := r.op(ir.OpImageLoad, r.texel(handle, r.operand(1), r.imageOperands(2).Sample)...)
		return r.resize(texel, r.dataType(r.in.Type).Scalars())
	case spv.OpImageWrite:
		data := r.adapt(r.resize(r.operand(2), 4), types.VectorOf(cmp.Or(resource.Texel, types.Float), 4))
		return r.op(ir.OpImageStore, append(r.texel(handle, r.operand(1), r.imageOperands(3).Sample), data)...)
	case spv.OpImageQuerySizeLod:
		return r.op(ir.OpQuerySize, handle, r.withSign(true, r.operand(1)))
	case spv.OpImageQuerySize:
		return r.op(ir.OpQuerySize, handle)
	case spv.OpImageQueryLod:
		return r.op(ir.OpQueryLod, handle, r.resize(r.operand(1), resource.Axes()))
	case spv.OpImageQueryLevels:
		return r.op(ir.OpQueryLevels, handle)
	case spv.OpImageQuerySamples:
		return r.op(ir.OpQuerySamples, handle)
	}
	if r.in.Op > spv.OpImageDrefGather {
		r.unsupported()
	}
	return r.lookup(handle)
}

// withShadow returns a combination for lookups with or without a reference. Other handles cannot change.
func (r *reader) withShadow(handle *ir.Value, shadow bool) *ir.Value {
	if handle.Op != ir.OpCombine {
		return handle
	}
	resource := handle.Type.Resource
	resource.Shadow = shadow
	return r.adapt(handle, types.OpaqueOf(resource))
}

// texel returns the operands that name a texel of an image or a subpass input. The sample may be nil.
func (r *reader) texel(image, coordinate, sample *ir.Value) []*ir.Value {
	resource, operands := image.Type.Resource, []*ir.Value{image}
	if resource.Class != types.Subpass {
		operands = append(operands, r.withSign(true, r.resize(coordinate, min(resource.Coordinates(), 3))))
	}
	if resource.Multisample && sample != nil {
		operands = append(operands, r.withSign(true, sample))
	}
	return operands
}

// imageOperands reads the optional operands, whose mask is operand at.
func (r *reader) imageOperands(at int) (o ir.TextureOperands) {
	if at >= len(r.in.Operands) {
		return o
	}
	const offsets = spv.ImageOperandsConstOffset | spv.ImageOperandsOffset | spv.ImageOperandsConstOffsets
	const levels = spv.ImageOperandsBias | spv.ImageOperandsLod | spv.ImageOperandsGrad | spv.ImageOperandsSample
	const known = levels | offsets | spv.ImageOperandsSignExtend | spv.ImageOperandsZeroExtend | spv.ImageOperandsNontemporal
	mask := r.in.Operands[at]
	if unknown := mask &^ known; unknown != 0 {
		r.fail("the image operand %s is not supported", spv.KindImageOperands.Name(unknown&-unknown))
	}
	r.require(bits.OnesCount32(mask&offsets) <= 1, "has more than one sort of offset")
	r.require(bits.OnesCount32(mask&levels) <= 1 && mask&levels&^levelsOf(r.in.Op) == 0, "cannot choose its level or sample in this way")
	take := func(bit uint32) *ir.Value {
		if mask&bit == 0 {
			return nil
		}
		at++
		return r.withSign(true, r.operand(at))
	}
	o.Bias, o.Lod, o.DPdx, o.DPdy = take(spv.ImageOperandsBias), take(spv.ImageOperandsLod), take(spv.ImageOperandsGrad), take(spv.ImageOperandsGrad)
	o.Offset, o.Sample = take(offsets), take(spv.ImageOperandsSample)
	return o
}

// levelsOf returns the operands by which an instruction may choose a level or a sample.
func levelsOf(op spv.Op) uint32 {
	switch op {
	case spv.OpImageGather, spv.OpImageDrefGather:
		return 0
	case spv.OpImageFetch, spv.OpImageRead, spv.OpImageWrite:
		return spv.ImageOperandsLod | spv.ImageOperandsSample
	}
	return spv.ImageOperandsBias | spv.ImageOperandsLod | spv.ImageOperandsGrad
}

func (r *reader) lookup(handle *ir.Value) *ir.Value {
	// The eight sampling opcodes count in binary: projective, with a reference, with an explicit level.
	op, variant := r.in.Op, r.in.Op-spv.OpImageSampleImplicitLod
	samples, gathers := op < spv.OpImageFetch, op > spv.OpImageFetch
	compares := samples && variant&2 != 0 || op == spv.OpImageDrefGather
	var o ir.TextureOperands
	switch {
	case compares:
		o = r.imageOperands(3)
		o.Reference = r.operand(2)
	case gathers:
		o = r.imageOperands(3)
		o.Component = r.withSign(true, r.operand(2))
	default:
		o = r.imageOperands(2)
	}
	o.Handle = r.withShadow(handle, compares)
	resource := o.Handle.Type.Resource
	r.require(resource.Shadow == compares, "uses a shadow sampler without a reference")
	var texturing ir.Texturing
	switch {
	case gathers:
		texturing = ir.TexGather
	case !samples:
		texturing = ir.TexFetch
	case variant&4 != 0:
		texturing = ir.TexProjective
	}
	r.spellCoordinate(&o, texturing)
	r.spellLevel(&o, texturing)
	return r.sample(o, texturing)
}

// spellCoordinate builds GLSL's coordinate, which holds the reference where there is room.
func (r *reader) spellCoordinate(o *ir.TextureOperands, texturing ir.Texturing) {
	given, lanes := r.withSign(true, r.operand(1)), o.Handle.Type.Resource.Coordinates()
	projective := texturing == ir.TexProjective
	if o.Reference == nil || texturing == ir.TexGather || lanes == 4 {
		if projective {
			lanes++
		}
		o.Coordinate = r.resize(given, lanes)
		return
	}
	parts := []*ir.Value{r.resize(r.resize(given, lanes), max(lanes, 2)), o.Reference}
	if projective {
		parts = append(parts, r.walk(given, []uint32{uint32(lanes)})[1])
	}
	o.Coordinate, o.Reference = r.join(parts...), nil
}

// spellLevel makes the level of a lookup explicit or implicit, where GLSL has only the one form.
func (r *reader) spellLevel(o *ir.TextureOperands, texturing ir.Texturing) {
	resource := o.Handle.Type.Resource
	hasLevels := !resource.Multisample && resource.Dim != types.DimRect && resource.Dim != types.DimBuffer
	takesLod := hasLevels && !(resource.Shadow && (resource.Dim == types.DimCube || resource.Dim == types.Dim2D && resource.Arrayed))
	switch baseLevel := o.Lod != nil && o.Lod.Op == ir.OpConst && o.Lod.Constant().IsZero(); {
	case texturing == ir.TexFetch && hasLevels && o.Lod == nil:
		o.Lod = r.integer(0)
	case takesLod || !baseLevel:
	case !hasLevels || r.m.Stage != types.Fragment:
		o.Lod = nil
	case resource.Coordinates() < 4:
		o.DPdx = r.b.Func.Number(types.VectorOf(types.Float, resource.Axes()), 0)
		o.Lod, o.DPdy = nil, o.DPdx
	}
}

func (r *reader) sample(o ir.TextureOperands, texturing ir.Texturing) *ir.Value {
	args := []*ir.Value{o.Handle, o.Coordinate}
	add := func(flag ir.Texturing, operand *ir.Value) {
		if operand != nil {
			texturing, args = texturing|flag, append(args, operand)
		}
	}
	add(ir.TexReference, o.Reference)
	add(ir.TexLod, o.Lod)
	add(ir.TexSample, o.Sample)
	add(ir.TexGradient, o.DPdx)
	add(ir.TexGradient, o.DPdy)
	if o.Offset != nil && o.Offset.Type.Kind == types.Array {
		add(ir.TexOffsets, o.Offset)
	} else {
		add(ir.TexOffset, o.Offset)
	}
	add(ir.TexBias, o.Bias)
	if c := o.Component; c != nil && (c.Op != ir.OpConst || !c.Constant().IsZero()) {
		add(ir.TexComponent, c)
	}
	return r.emit(ir.OpSample, uint32(texturing), types.VoidType, args...)
}
