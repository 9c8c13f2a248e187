package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the methods of textures that load and sample.

func (v *invocation) textureMethod(texture operand) operand {
	switch r := texture.t.ir.Resource; {
	case r.Class == types.Subpass:
		if v.name == "SubpassLoad" {
			return v.subpassLoad(texture)
		}
	case v.name == "Load":
		return v.load(texture)
	case v.name == "GetDimensions":
		return v.textureDimensions(v.once(texture))
	case v.name == "GetSamplePosition" && r.Multisample:
		return v.samplePosition(texture)
	case !hasLevels(r):
	case v.name == "CalculateLevelOfDetail" || v.name == "CalculateLevelOfDetailUnclamped":
		return v.levelOfDetail(texture)
	case r.Texel != types.Float && strings.HasPrefix(v.name, "SampleCmp"):
		return v.compareIntegers(floatType)
	case r.Texel != types.Float && strings.HasPrefix(v.name, "GatherCmp"):
		return v.compareIntegers(lanesOf(texture.t))
	case strings.HasPrefix(v.name, "Sample"):
		return v.sample(texture)
	case strings.HasPrefix(v.name, "Gather") && (r.Dim == types.Dim2D || r.Dim == types.DimCube):
		return v.gatherTexels(texture)
	}
	return v.noMethod(texture)
}

// compareIntegers stands for a depth comparison on a texture that cannot hold depths, which no API defines.
func (v *invocation) compareIntegers(result *Type) operand {
	v.errors.Warnf(v.span, "%s is undefined on a texture of integers, and gives 0", v.name)
	v.runArguments()
	return v.number(result, 0)
}

func (v *invocation) subpassLoad(input operand) operand {
	args := []operand{input}
	if input.t.ir.Resource.Multisample {
		v.takes(1, 1)
		args = append(args, v.arg(0, intType))
	} else {
		v.takes(0, 0)
	}
	return v.fromLanes(v.op(ir.OpImageLoad, lanesOf(input.t), args...), input.t)
}

// load takes the level in the coordinate's last lane, or the sample in an argument of its own.
func (v *invocation) load(texture operand) operand {
	r := texture.t.ir.Resource
	var coordinate, level operand
	used := 1
	switch {
	case r.Multisample:
		v.takes(2, 3)
		coordinate, level, used = v.integerCoordinate(texture, v.args[0]), v.arg(1, intType), 2
	case hasLevels(r) && r.Dim != types.DimCube:
		v.takes(1, 2)
		both := v.once(v.arg(0, vectorOf(types.Int, r.Coordinates()+1)))
		coordinate, level = v.swizzle(both, ir.FirstLanes(r.Coordinates())), v.lane(both, r.Coordinates())
	default:
		v.takes(1, 1)
		coordinate = v.integerCoordinate(texture, v.args[0])
	}
	if len(v.args) > used {
		offset := v.assemble(coordinate.t, v.newSupply([]operand{v.arg(used, vectorOf(types.Int, r.Axes()))}))
		coordinate = v.op(ir.OpAdd, coordinate.t, coordinate, offset)
	}
	return v.fetch(texture, coordinate, level)
}

// combine joins the texture with the sampler in the first argument.
func (v *invocation) combine(texture operand, compares bool) operand {
	sampler, r := v.args[0], texture.t.ir.Resource
	switch {
	case sampler.t.class != samplerClass:
		v.fail(sampler.span, "%s needs a sampler here, not %s", v.name, sampler.t)
	case compares && !sampler.t.ir.Resource.Shadow:
		v.fail(sampler.span, "%s needs a SamplerComparisonState", v.name)
	case compares && r.Dim == types.Dim3D:
		v.noMethod(texture)
	}
	r.Class, r.Shadow = types.Combined, compares
	return v.op(ir.OpCombine, &Type{typeKey: typeKey{class: textureClass}, ir: types.OpaqueOf(r)}, texture, sampler)
}

// lookup collects the operands of an OpSample, which must be added in the order of their flags.
type lookup struct {
	form ir.Texturing
	args []operand
}

func (l *lookup) add(form ir.Texturing, args ...operand) {
	l.form, l.args = l.form|form, append(l.args, args...)
}

// sampleArguments counts the arguments that a method needs, before any offset.
func sampleArguments(method string) int {
	switch method {
	case "Sample":
		return 2
	case "SampleBias", "SampleLevel", "SampleCmp", "SampleCmpLevelZero":
		return 3
	case "SampleGrad":
		return 4
	}
	return 0
}

func (v *invocation) sample(texture operand) operand {
	r, needed := texture.t.ir.Resource, sampleArguments(v.name)
	if needed == 0 {
		return v.noMethod(texture)
	}
	if r.Dim == types.DimCube {
		v.takes(needed, needed)
	} else {
		v.takes(needed, needed+1)
	}
	compares := strings.HasPrefix(v.name, "SampleCmp")
	l := lookup{args: []operand{v.combine(texture, compares), v.arg(1, vectorOf(types.Float, r.Coordinates()))}}
	if compares {
		v.addReference(&l, v.arg(2, floatType))
	}
	v.addLevel(&l, r)
	if len(v.args) > needed {
		l.add(ir.TexOffset, v.texelOffset(needed, r))
	}
	if v.name == "SampleBias" && l.form.HasImplicitLod() {
		l.add(ir.TexBias, v.arg(2, floatType))
	}
	if compares {
		return v.opWith(ir.OpSample, uint32(l.form), floatType, l.args...)
	}
	return v.fromLanes(v.opWith(ir.OpSample, uint32(l.form), lanesOf(texture.t), l.args...), texture.t)
}

// texelOffset keeps the low four bits of each lane, as Direct3D's instructions do.
func (v *invocation) texelOffset(i int, r types.Resource) operand {
	given := v.arg(i, vectorOf(types.Int, r.Axes()))
	kept := v.signedNibbles(given)
	if value := given.constant(); value != nil && !value.Equal(kept.constant()) {
		v.errors.Warnf(given.span, "a texel offset runs from -8 to 7, so this is %s", kept.constant())
	}
	return kept
}

// addReference puts the depth to compare with where GLSL has it: in the coordinate's third lane or
// later, if there is room.
func (b *builder) addReference(l *lookup, reference operand) {
	switch place := l.args[1]; place.t.count() {
	case 1:
		l.args[1] = b.construct(vectorOf(types.Float, 3), place, b.number(floatType, 0), reference)
	case 4:
		l.add(ir.TexReference, reference)
	default:
		l.args[1] = b.construct(vectorOf(types.Float, place.t.count()+1), place, reference)
	}
}

func (v *invocation) addLevel(l *lookup, r types.Resource) {
	switch {
	case v.name == "SampleLevel":
		l.add(ir.TexLod, v.arg(2, floatType))
	case v.name == "SampleGrad":
		axes := vectorOf(types.Float, r.Axes())
		l.add(ir.TexGradient, v.arg(2, axes), v.arg(3, axes))
	case v.name == "SampleBias":
		v.restrict(v.name, types.Fragment)
	case v.name == "SampleCmpLevelZero" || v.stage != types.Fragment:
		// Without derivatives, a lookup reads the first level.
		l.add(ir.TexLod, v.number(floatType, 0))
	}
}
