package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// HLSL lets variables and structs hold textures and samplers, but no target does. Where a shader has
// such, the passes that take variables away run even when optimisation is off. This one then refuses
// whatever they could not trace to one uniform, and any other operand that must be known but is not.
var handles = &pass{
	Info:   Info{"handles", "Checks that each use of a texture, sampler or image has been traced to one uniform, and that texel offsets are constant."},
	onFunc: checkHandles,
}

func resolvesHandles(c *context) bool { return c.looseHandles }

func hasLooseHandles(m *ir.Module) bool {
	return slices.ContainsFunc(m.Globals, func(g *ir.Global) bool { return isPrivate(g) && g.Type.HasOpaque() }) ||
		slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool { return holds(f.Body, needsResolving) })
}

func needsResolving(v *ir.Value) bool {
	// Most of any shader is arithmetic, or loads and stores of numbers.
	plain := v.Op.Is(ir.Lanewise) || (v.Op == ir.OpLoad || v.Op == ir.OpStore) && !v.Args[0].Type.Elem.HasOpaque()
	return !plain && (isLoose(v) || misplacedOperand(v) != "")
}

// isLoose reports whether v makes or keeps a handle other than by loading it from a uniform.
func isLoose(v *ir.Value) bool {
	switch {
	case v.Op.Is(ir.OwnsRegions):
		return hasPhi(v, holdsHandle)
	case v.Op == ir.OpVar:
		return v.Type.Elem.HasOpaque()
	case v.Op == ir.OpStore:
		return holdsHandle(v.Args[1])
	case v.Op == ir.OpLoad && v.Type.Kind == types.Opaque:
		return v.Args[0].Type.Space != types.Uniform
	}
	return holdsHandle(v) && v.Op != ir.OpCombine || usesUnassigned(v)
}

func usesUnassigned(v *ir.Value) bool {
	return !v.Op.Is(ir.Branches|ir.OwnsRegions) &&
		slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return arg.Op == ir.OpUndef && holdsHandle(arg) })
}

func holdsHandle(v *ir.Value) bool { return v.Type.HasOpaque() }

func misplacedOperand(v *ir.Value) string {
	switch v.Op {
	case ir.OpInterpolateAtCentroid, ir.OpInterpolateAtSample, ir.OpInterpolateAtOffset:
		if v.Args[0].Type.Space != types.Input {
			return "only an input of the shader can be interpolated, not a copy of one"
		}
	case ir.OpSample:
		if hasVariableOffset(v) {
			return "a texel offset must be constant"
		}
	case ir.OpAtomic:
		if space := v.Args[0].Type.Space; space != types.Buffer && space != types.Shared {
			return "an atomic operation needs a buffer or a shared variable, not a copy of one"
		}
	}
	return ""
}

// hasVariableOffset is true of HLSL whose offset is constant only after inlining or unrolling, if then.
func hasVariableOffset(v *ir.Value) bool {
	if v.Op != ir.OpSample || ir.Texturing(v.Imm)&(ir.TexOffset|ir.TexGather) != ir.TexOffset {
		return false
	}
	offset := v.TextureOperands().Offset
	return offset.Op != ir.OpConst && offset.Op != ir.OpSpec
}

func checkHandles(c *context, f *ir.Func) bool {
	f.Body.Walk(func(v *ir.Value) {
		switch problem := misplacedOperand(v); {
		case c.refused:
		case problem != "":
			c.refuse(v, "%s", problem)
		case usesUnassigned(v):
			c.refuse(v, "a texture or sampler is used before it is assigned")
		case isLoose(v):
			c.refuse(v, "cannot tell at compile time which texture or sampler this is").
				Note("choose between the results of two lookups instead, or index an array of uniforms")
		}
	})
	return false
}
