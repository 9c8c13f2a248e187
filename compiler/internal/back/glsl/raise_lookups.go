package glsl

import (
	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// lookup finds another form for a lookup that the version has no function for.
func (r *raiser) lookup(v *ir.Value) *ir.Value {
	form, resource, operands := ir.Texturing(v.Imm), v.Args[0].Type.Resource, v.TextureOperands()
	if operands.Offset != nil && operands.Offset.Op != ir.OpConst && form&ir.TexGather != 0 {
		r.need(&movingGathers)
	}
	if form&ir.TexLod != 0 && !r.isModern() && !r.version.IsES() && !r.isSource {
		// Khronos's compiler asks for this even in a vertex shader.
		r.enable(builtins.ARB_shader_texture_lod)
	}
	if form&ir.TexGather != 0 && !r.version.AtLeast(400, 100) && !r.isSource {
		// And for this, though ARB_gpu_shader5 has every gather.
		r.enable(builtins.ARB_texture_gather)
	}
	isComparing := resource.Shadow && form&ir.TexGather == 0
	if r.spell(v).Name != "" && (v.Type == types.FloatType || !isComparing || r.isSource || !r.isModern()) {
		return v
	}
	if lanes := coordinateLanes(form, resource); lanes < operands.Coordinate.Type.Scalars() {
		v.Args[1] = r.Swizzle(operands.Coordinate, ir.FirstLanes(lanes))
	}
	if !isComparing {
		return v
	}
	// The old shadow functions yield four lanes and the new ones a float.
	other := r.duplicate(v)
	other.Name, other.Type = "", types.FloatType
	if !r.isModern() && !r.version.IsES() {
		other.Type = types.VectorOf(types.Float, 4)
	}
	if lod := operands.Lod; r.spell(other).Name == "" && lod != nil && lod.Op == ir.OpConst && lod.Constant().IsZero() {
		if operands.Reference != nil {
			other = r.levelZeroOfCubeArray(other)
		} else {
			r.levelZeroByGradients(other)
		}
	}
	r.Append(other)
	if v.Type == types.FloatType {
		return r.Extract(other, 0)
	}
	return r.Splat(v.Type, other)
}

// coordinateLanes counts the lanes of a coordinate that a lookup reads. SPIR-V lets there be more.
func coordinateLanes(form ir.Texturing, resource types.Resource) int {
	switch {
	case form&ir.TexProjective != 0:
		return 4
	case resource.Shadow && form&(ir.TexReference|ir.TexFetch) == 0:
		return max(resource.Coordinates()+1, 3)
	}
	return resource.Coordinates()
}

// levelZeroByGradients serves the shadow samplers that have textureGrad but no textureLod.
func (r *raiser) levelZeroByGradients(v *ir.Value) {
	form, operands := ir.Texturing(v.Imm), v.TextureOperands()
	flat := r.Func.Number(types.VectorOf(types.Float, v.Args[0].Type.Resource.Axes()), 0)
	v.Imm, v.Args = uint32(form&^ir.TexLod|ir.TexGradient), []*ir.Value{operands.Handle, operands.Coordinate, flat, flat}
	if operands.Offset != nil {
		v.Args = append(v.Args, operands.Offset)
	}
}
