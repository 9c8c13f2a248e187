package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file says which semantics are built-in variables.

var systemValues = [...]struct {
	semantic string
	builtin  types.Builtin
	depth    ir.DepthLayout
}{
	{semantic: "SV_POSITION", builtin: types.BuiltinPosition},
	{semantic: "SV_CLIPDISTANCE", builtin: types.BuiltinClipDistance},
	{semantic: "SV_CULLDISTANCE", builtin: types.BuiltinCullDistance},
	{semantic: "SV_VERTEXID", builtin: types.BuiltinVertexIndex},
	{semantic: "SV_INSTANCEID", builtin: types.BuiltinInstanceIndex},
	{semantic: "SV_VIEWID", builtin: types.BuiltinViewIndex},
	{semantic: "SV_PRIMITIVEID", builtin: types.BuiltinPrimitiveID},
	{semantic: "SV_OUTPUTCONTROLPOINTID", builtin: types.BuiltinInvocationID},
	{semantic: "SV_GSINSTANCEID", builtin: types.BuiltinInvocationID},
	{semantic: "SV_TESSFACTOR", builtin: types.BuiltinTessLevelOuter},
	{semantic: "SV_INSIDETESSFACTOR", builtin: types.BuiltinTessLevelInner},
	{semantic: "SV_DOMAINLOCATION", builtin: types.BuiltinTessCoord},
	{semantic: "SV_RENDERTARGETARRAYINDEX", builtin: types.BuiltinLayer},
	{semantic: "SV_VIEWPORTARRAYINDEX", builtin: types.BuiltinViewportIndex},
	{semantic: "SV_ISFRONTFACE", builtin: types.BuiltinFrontFacing},
	{semantic: "SV_SAMPLEINDEX", builtin: types.BuiltinSampleID},
	{semantic: "SV_COVERAGE", builtin: types.BuiltinSampleMask},
	{semantic: "SV_STENCILREF", builtin: types.BuiltinFragStencilRef},
	{semantic: "SV_DEPTH", builtin: types.BuiltinFragDepth},
	{semantic: "SV_DEPTHGREATEREQUAL", builtin: types.BuiltinFragDepth, depth: ir.DepthGreater},
	{semantic: "SV_DEPTHLESSEQUAL", builtin: types.BuiltinFragDepth, depth: ir.DepthLess},
	{semantic: "SV_DISPATCHTHREADID", builtin: types.BuiltinGlobalInvocationID},
	{semantic: "SV_GROUPID", builtin: types.BuiltinWorkGroupID},
	{semantic: "SV_GROUPTHREADID", builtin: types.BuiltinLocalInvocationID},
	{semantic: "SV_GROUPINDEX", builtin: types.BuiltinLocalInvocationIndex},
}

// builtinNamed knows the names that [[vk::builtin]] takes.
func builtinNamed(name string) types.Builtin {
	switch name {
	case "PointSize":
		return types.BuiltinPointSize
	case "HelperInvocation":
		return types.BuiltinHelperInvocation
	case "BaseVertex":
		return types.BuiltinBaseVertex
	case "BaseInstance":
		return types.BuiltinBaseInstance
	case "DrawIndex":
		return types.BuiltinDrawID
	}
	return types.NotBuiltin
}

func isVertexMember(builtin types.Builtin) bool {
	return builtin == types.BuiltinPosition || builtin == types.BuiltinPointSize || isDistance(builtin)
}

func isDistance(builtin types.Builtin) bool {
	return builtin == types.BuiltinClipDistance || builtin == types.BuiltinCullDistance
}

// classify finds the built-in that a varying stands for. A system value that means nothing to this
// stage in this direction passes through as an ordinary varying.
func (e *entry) classify(v *varying) {
	builtin, depth := v.Builtin, ir.NoDepthLayout
	for _, row := range systemValues {
		if row.semantic == v.semantic && builtin == types.NotBuiltin {
			builtin, depth = row.builtin, row.depth
		}
	}
	if builtin == types.NotBuiltin && strings.HasPrefix(v.semantic, "SV_") && v.semantic != "SV_TARGET" {
		e.errors.Warnf(v.span, "the system value %s is not supported, so this is an ordinary varying", v.semantic)
	}
	switch openGL := e.unit.Module.Env == types.OpenGL; {
	case builtin == types.BuiltinPosition && e.stage == types.Fragment:
		builtin = types.BuiltinFragCoord
	case builtin == types.BuiltinVertexIndex && openGL:
		builtin = types.BuiltinVertexID
	case builtin == types.BuiltinInstanceIndex && openGL:
		builtin = types.BuiltinInstanceID
	}
	if v.vertices > 0 && isVertexMember(builtin) {
		v.builtin = builtin
		return
	}
	// Of the others, only the primitive's number is read through a struct that runs over vertices.
	if _, exists := e.target.SpellVariable(builtin, v.space); exists && (v.vertices == 0 || builtin == types.BuiltinPrimitiveID) {
		v.builtin = builtin
		if depth != ir.NoDepthLayout {
			e.unit.Module.Modes.Depth = depth
		}
	}
}
