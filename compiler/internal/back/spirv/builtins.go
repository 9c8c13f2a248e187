package spirv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Built-in variables: their decorations and capabilities, and stand-ins for those that SPIR-V lacks.

// legacyLocation returns the location of the ordinary variable that stands for a built-in which SPIR-V
// lacks. Attributes alias as they always have on NVIDIA's drivers, and varyings lie above those that
// most shaders use, so that stages compiled apart still meet.
func legacyLocation(b types.Builtin, attribute bool) types.Optional {
	switch {
	case b == types.BuiltinFragColor || b == types.BuiltinFragData || b == types.BuiltinVertex:
		return types.Some(0)
	case b == types.BuiltinNormal:
		return types.Some(2)
	case b == types.BuiltinColor && attribute:
		return types.Some(3)
	case b == types.BuiltinSecondaryColor && attribute:
		return types.Some(4)
	case b == types.BuiltinFogCoord:
		return types.Some(5)
	case types.BuiltinMultiTexCoord0 <= b && b <= types.BuiltinMultiTexCoord7:
		return types.Some(8 + int(b-types.BuiltinMultiTexCoord0))
	case b == types.BuiltinTexCoord:
		return types.Some(16)
	case b == types.BuiltinColor || b == types.BuiltinFrontColor:
		return types.Some(24)
	case b == types.BuiltinSecondaryColor || b == types.BuiltinFrontSecondaryColor:
		return types.Some(25)
	case b == types.BuiltinBackColor:
		return types.Some(26)
	case b == types.BuiltinBackSecondaryColor:
		return types.Some(27)
	case b == types.BuiltinFogFragCoord:
		return types.Some(28)
	case b == types.BuiltinClipVertex:
		return types.Some(29)
	case b == types.BuiltinBoundingBox:
		return types.Some(30)
	}
	return 0
}

// movedMember is a member of a built-in block: field index of what is left, or a variable of its own.
type movedMember struct {
	index int
	own   *variable
}

// adaptBuiltin turns a built-in into what SPIR-V has for it.
func (e *emitter) adaptBuiltin(v *variable) {
	switch g := v.global; {
	case g.Builtin == types.BuiltinWorkGroupSize:
		g.Space = types.Private
	case spv.IsSubgroupMask(g.Builtin):
		g.Type = types.VectorOf(types.Uint, 4)
	case g.Builtin == types.BuiltinPerVertex:
		e.separateLegacyMembers(v)
	case g.Builtin != types.NotBuiltin && isStageVariable(g):
		g.Location = legacyLocation(g.Builtin, e.m.Stage == types.Vertex && g.Space == types.Input)
	}
}

// drawBuffersInUse returns how long gl_FragData must be. As an ordinary output, all of it needs
// attachments, and gl_MaxDrawBuffers is more than devices have.
func (e *emitter) drawBuffersInUse(g *ir.Global) int {
	const deviceDrawBuffers = 8
	count := 1
	for _, f := range e.m.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			switch {
			case len(v.Args) == 0 || v.Args[0].Global() != g:
			case v.Op != ir.OpIndex:
				count = g.Type.Len
			case v.Args[1].Op == ir.OpConst:
				count = max(count, int(v.Args[1].Constant().Int(0))+1)
			default:
				count = max(count, deviceDrawBuffers)
			}
		})
	}
	return min(count, g.Type.Len)
}

// separateLegacyMembers moves out of a built-in block the members that are ordinary variables in
// SPIR-V, where a block cannot mix the two. Each is declared when it is first used.
func (e *emitter) separateLegacyMembers(v *variable) {
	g, block := v.global, v.global.Type.Innermost()
	shaped := func(t *types.Type) *types.Type {
		if g.Type.Kind == types.Array {
			return types.ArrayOf(t, g.Type.Len)
		}
		return t
	}
	var kept []types.Field
	moved := make([]movedMember, len(block.Fields))
	for i, field := range block.Fields {
		if _, isBuiltin := spv.Builtins.Word(field.Builtin); isBuiltin {
			moved[i].index, kept = len(kept), append(kept, field)
			continue
		}
		moved[i].own = &variable{global: &ir.Global{Name: field.Name, Type: shaped(field.Type), Space: g.Space, Qualifiers: field.Qualifiers}}
		e.adaptBuiltin(moved[i].own)
	}
	if len(kept) < len(block.Fields) {
		v.members, g.Type = moved, shaped(types.NewBlock(block.Name, kept))
	}
}

func (e *emitter) decorateBuiltin(on target, b types.Builtin) {
	switch {
	case e.forVulkan() && b == types.BuiltinVertexID:
		b = types.BuiltinVertexIndex
	case e.forVulkan() && b == types.BuiltinInstanceID:
		b = types.BuiltinInstanceIndex
	case !e.forVulkan() && b == types.BuiltinVertexIndex:
		b = types.BuiltinVertexID
	case !e.forVulkan() && b == types.BuiltinInstanceIndex:
		b = types.BuiltinInstanceID
	}
	word, isBuiltin := spv.Builtins.Word(b)
	if !isBuiltin {
		return
	}
	e.decorate(on, spv.DecorationBuiltIn, word)
	// These are in gl_PerVertex whether or not the device has them, so only a use requires them.
	if b != types.BuiltinPointSize && b != types.BuiltinClipDistance && b != types.BuiltinCullDistance {
		e.requireBuiltin(b)
	}
}

func (e *emitter) requireBuiltin(b types.Builtin) {
	stage := e.m.Stage
	switch b {
	case types.BuiltinClipDistance:
		e.require(spv.CapabilityClipDistance)
	case types.BuiltinCullDistance:
		e.require(spv.CapabilityCullDistance)
	case types.BuiltinPointSize:
		if stage == types.Geometry {
			e.require(spv.CapabilityGeometryPointSize)
		} else if stage != types.Vertex {
			e.require(spv.CapabilityTessellationPointSize)
		}
	case types.BuiltinPrimitiveID:
		if stage == types.Fragment {
			e.require(spv.CapabilityGeometry)
		}
	case types.BuiltinLayer, types.BuiltinViewportIndex:
		if b == types.BuiltinViewportIndex {
			e.require(spv.CapabilityMultiViewport)
		}
		if stage == types.Fragment {
			e.require(spv.CapabilityGeometry)
		} else if stage != types.Geometry {
			e.require(spv.CapabilityShaderViewportIndexLayerEXT)
		}
	case types.BuiltinSampleID, types.BuiltinSamplePosition:
		e.require(spv.CapabilitySampleRateShading)
	case types.BuiltinBaseVertex, types.BuiltinBaseInstance, types.BuiltinDrawID:
		e.require(spv.CapabilityDrawParameters)
	case types.BuiltinViewIndex:
		e.require(spv.CapabilityMultiView)
	case types.BuiltinFragStencilRef:
		e.require(spv.CapabilityStencilExportEXT)
	}
	if types.BuiltinSubgroupSize <= b && b <= types.BuiltinSubgroupLtMask {
		e.require(spv.CapabilitySubgroupBallotKHR)
	}
}
