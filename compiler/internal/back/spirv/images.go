package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Lookups, queries and texel accesses.

// handle returns an opaque value. A combination is restated in each block that uses it, as SPIR-V demands.
func (e *emitter) handle(v *ir.Value) *node {
	if v.Op != ir.OpCombine {
		return e.held(v)
	}
	n, _ := e.share(&e.code, e.block, spv.OpSampledImage, e.plainType(v.Type), e.held(v.Args[0]).Result, e.held(v.Args[1]).Result)
	n.t = v.Type
	return n
}

// texture returns a handle without its sampler.
func (e *emitter) texture(v *ir.Value) *node {
	r := v.Type.Resource
	switch {
	case v.Op == ir.OpCombine:
		return e.held(v.Args[0])
	case r.Class == types.Combined:
		r.Class = types.Texture
		return e.pure(spv.OpImage, types.OpaqueOf(r), e.held(v))
	}
	return e.held(v)
}

func (e *emitter) image(v *ir.Value) *node {
	switch v.Op {
	case ir.OpCombine:
		return nil
	case ir.OpSample:
		return e.sample(v)
	case ir.OpImageLoad, ir.OpImageStore:
		return e.accessTexel(v)
	}
	e.require(spv.CapabilityImageQuery)
	r := v.Args[0].Type.Resource
	switch {
	case v.Op == ir.OpQueryLod && !e.hasQuads():
		return e.number(v.Type, 0)
	case v.Op == ir.OpQueryLod:
		return e.read(spv.OpImageQueryLod, v.Type, e.handle(v.Args[0]).Result, e.value(v.Args[1]).Result)
	case v.Op == ir.OpQueryLevels:
		return e.pure(spv.OpImageQueryLevels, v.Type, e.texture(v.Args[0]))
	case v.Op == ir.OpQuerySamples:
		return e.pure(spv.OpImageQuerySamples, v.Type, e.texture(v.Args[0]))
	case !hasLevels(r):
		return e.pure(spv.OpImageQuerySize, v.Type, e.texture(v.Args[0]))
	case len(v.Args) == 1:
		return e.pure(spv.OpImageQuerySizeLod, v.Type, e.texture(v.Args[0]), e.number(types.IntType, 0))
	}
	return e.pure(spv.OpImageQuerySizeLod, v.Type, e.texture(v.Args[0]), e.value(v.Args[1]))
}

func hasLevels(r types.Resource) bool {
	return r.Class != types.Image && !r.Multisample && r.Dim != types.DimRect && r.Dim != types.DimBuffer
}

func (e *emitter) accessTexel(v *ir.Value) *node {
	image, rest := e.held(v.Args[0]), e.values(v.Args[1:])
	r := image.t.Resource
	if r.Class == types.Subpass {
		rest = slices.Insert(rest, 0, e.number(types.VectorOf(types.Int, 2), 0))
	}
	operands := []uint32{image.Result, rest[0].Result}
	if v.Op == ir.OpImageStore {
		operands = append(operands, rest[len(rest)-1].Result)
	}
	if r.Multisample {
		operands = append(operands, spv.ImageOperandsSample, rest[1].Result)
	}
	formatless := r.Class == types.Image && image.form.format == types.NoFormat
	if v.Op == ir.OpImageLoad {
		if formatless {
			e.require(spv.CapabilityStorageImageReadWithoutFormat)
		}
		return e.read(spv.OpImageRead, v.Type, operands...)
	}
	if formatless {
		e.require(spv.CapabilityStorageImageWriteWithoutFormat)
	}
	e.statement(spv.OpImageWrite, operands...)
	return nil
}

func (e *emitter) sample(v *ir.Value) *node {
	texturing, o := ir.Texturing(v.Imm), v.TextureOperands()
	r, coordinate := o.Handle.Type.Resource, e.value(o.Coordinate)
	extras, explicit := e.imageOperands(o, texturing)
	// The lookup's precision is that of its texels, and must not reach the parts of its coordinate.
	e.precision = o.Coordinate.Precision
	emit := func(op spv.Op, t *types.Type, handle *node, args ...*node) *node {
		e.precision = v.Precision
		return e.read(op, t, append(appendIDs([]uint32{handle.Result}, args...), extras...)...)
	}
	switch {
	case texturing&ir.TexFetch != 0:
		return emit(spv.OpImageFetch, v.Type, e.texture(o.Handle), coordinate)
	case texturing&ir.TexGather != 0 && o.Reference != nil:
		return emit(spv.OpImageDrefGather, v.Type, e.handle(o.Handle), coordinate, e.value(o.Reference))
	case texturing&ir.TexGather != 0 && o.Component != nil:
		return emit(spv.OpImageGather, v.Type, e.handle(o.Handle), coordinate, e.value(o.Component))
	case texturing&ir.TexGather != 0:
		return emit(spv.OpImageGather, v.Type, e.handle(o.Handle), coordinate, e.number(types.IntType, 0))
	}
	// The eight sampling opcodes count in binary: projective, with a reference, with an explicit level.
	op, args := spv.OpImageSampleImplicitLod+spv.Op(wordOf(explicit)), []*node{coordinate}
	if texturing&ir.TexProjective != 0 {
		op, args[0] = op+4, e.swizzle(coordinate, ir.FirstLanes(r.Axes()).Append(coordinate.t.Len-1))
	}
	if !r.Shadow {
		return emit(op, v.Type, e.handle(o.Handle), args...)
	}
	if o.Reference != nil {
		args = append(args, e.value(o.Reference))
	} else {
		args = append(args, e.extract(coordinate, min(max(r.Coordinates(), 2), coordinate.t.Len-1)))
	}
	lit := emit(op+2, types.FloatType, e.handle(o.Handle), args...)
	if v.Type.IsScalar() {
		return lit
	}
	// The shadow2D family yields a luminance.
	return e.construct(v.Type, lit, lit, lit, e.number(types.FloatType, 1))
}

// imageOperands returns a lookup's optional operands after their mask, and whether they set the level.
func (e *emitter) imageOperands(o ir.TextureOperands, texturing ir.Texturing) (words []uint32, explicit bool) {
	words = []uint32{0}
	add := func(bit uint32, args ...*node) {
		words[0] |= bit
		words = appendIDs(words, args...)
	}
	r := o.Handle.Type.Resource
	baseLevel := texturing.HasImplicitLod() && !e.hasQuads()
	switch {
	case o.DPdx != nil:
		add(spv.ImageOperandsGrad, e.value(o.DPdx), e.value(o.DPdy))
	case !hasLevels(r) && texturing&ir.TexFetch == 0 && (baseLevel || o.Lod != nil):
		flat := e.number(types.VectorOf(types.Float, r.Axes()), 0)
		add(spv.ImageOperandsGrad, flat, flat)
	case !hasLevels(r):
	case o.Lod != nil:
		add(spv.ImageOperandsLod, e.value(o.Lod))
	case baseLevel:
		add(spv.ImageOperandsLod, e.number(types.FloatType, 0))
	case o.Bias != nil:
		add(spv.ImageOperandsBias, e.value(o.Bias))
	}
	explicit = words[0]&^spv.ImageOperandsBias != 0
	if o.Offset != nil {
		offset := e.value(o.Offset)
		add(e.offsetKind(offset), offset)
	}
	if o.Sample != nil {
		add(spv.ImageOperandsSample, e.value(o.Sample))
	}
	if words[0] == 0 {
		return nil, false
	}
	return words, explicit
}

func (e *emitter) offsetKind(offset *node) uint32 {
	if offset.t.Kind != types.Array && offset.is(static) {
		return spv.ImageOperandsConstOffset
	}
	e.require(spv.CapabilityImageGatherExtended)
	if offset.t.Kind != types.Array {
		return spv.ImageOperandsOffset
	}
	if !offset.is(static) {
		e.refuse("the four offsets of a gather must be constant")
	}
	return spv.ImageOperandsConstOffsets
}
