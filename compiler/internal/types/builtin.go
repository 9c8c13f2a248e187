package types

// Builtin identifies a built-in variable or block member. Up to BuiltinInstanceIndex the numbers are
// the dialect's EMdBuiltIn. Whatever language declared it, a built-in has its GLSL name and type.
type Builtin uint8

// The built-ins.
const (
	NotBuiltin Builtin = iota
	BuiltinNumWorkGroups
	BuiltinWorkGroupSize
	BuiltinWorkGroupID
	BuiltinLocalInvocationID
	BuiltinGlobalInvocationID
	BuiltinLocalInvocationIndex
	BuiltinVertexID
	BuiltinInstanceID
	BuiltinPosition
	BuiltinPointSize
	BuiltinClipVertex
	BuiltinClipDistance
	BuiltinCullDistance
	BuiltinNormal
	BuiltinVertex
	BuiltinMultiTexCoord0
	BuiltinMultiTexCoord1
	BuiltinMultiTexCoord2
	BuiltinMultiTexCoord3
	BuiltinMultiTexCoord4
	BuiltinMultiTexCoord5
	BuiltinMultiTexCoord6
	BuiltinMultiTexCoord7
	BuiltinFrontColor
	BuiltinBackColor
	BuiltinFrontSecondaryColor
	BuiltinBackSecondaryColor
	BuiltinTexCoord
	BuiltinFogFragCoord
	BuiltinInvocationID
	BuiltinPrimitiveID
	BuiltinLayer
	BuiltinViewportIndex
	BuiltinPatchVertices
	BuiltinTessLevelOuter
	BuiltinTessLevelInner
	BuiltinTessCoord
	BuiltinColor
	BuiltinSecondaryColor
	BuiltinFrontFacing
	BuiltinFragCoord
	BuiltinPointCoord
	BuiltinFragColor
	BuiltinFragData
	BuiltinFragDepth
	BuiltinSampleID
	BuiltinSamplePosition
	BuiltinSampleMask
	BuiltinHelperInvocation
	BuiltinBoundingBox
	BuiltinVertexIndex
	BuiltinInstanceIndex
	BuiltinFogCoord
	BuiltinBaseVertex
	BuiltinBaseInstance
	BuiltinDrawID
	BuiltinSubgroupSize
	BuiltinSubgroupInvocation
	BuiltinSubgroupEqMask
	BuiltinSubgroupGeMask
	BuiltinSubgroupGtMask
	BuiltinSubgroupLeMask
	BuiltinSubgroupLtMask
	BuiltinViewIndex
	BuiltinFragStencilRef
	// BuiltinState is any built-in uniform, such as gl_DepthRange or gl_ModelViewMatrix. Its name says which.
	BuiltinState
	// BuiltinPerVertex is a variable of the block gl_PerVertex or gl_PerFragment, whose members are built-ins.
	BuiltinPerVertex

	LastBuiltin = BuiltinPerVertex
)

var builtinNames = [LastBuiltin + 1]string{"",
	"gl_NumWorkGroups", "gl_WorkGroupSize", "gl_WorkGroupID", "gl_LocalInvocationID", "gl_GlobalInvocationID",
	"gl_LocalInvocationIndex", "gl_VertexID", "gl_InstanceID", "gl_Position", "gl_PointSize", "gl_ClipVertex",
	"gl_ClipDistance", "gl_CullDistance", "gl_Normal", "gl_Vertex", "gl_MultiTexCoord0", "gl_MultiTexCoord1",
	"gl_MultiTexCoord2", "gl_MultiTexCoord3", "gl_MultiTexCoord4", "gl_MultiTexCoord5", "gl_MultiTexCoord6",
	"gl_MultiTexCoord7", "gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor",
	"gl_TexCoord", "gl_FogFragCoord", "gl_InvocationID", "gl_PrimitiveID", "gl_Layer", "gl_ViewportIndex",
	"gl_PatchVerticesIn", "gl_TessLevelOuter", "gl_TessLevelInner", "gl_TessCoord", "gl_Color", "gl_SecondaryColor",
	"gl_FrontFacing", "gl_FragCoord", "gl_PointCoord", "gl_FragColor", "gl_FragData", "gl_FragDepth", "gl_SampleID",
	"gl_SamplePosition", "gl_SampleMask", "gl_HelperInvocation", "gl_BoundingBox", "gl_VertexIndex",
	"gl_InstanceIndex", "gl_FogCoord", "gl_BaseVertex", "gl_BaseInstance", "gl_DrawID", "gl_SubGroupSizeARB",
	"gl_SubGroupInvocationARB", "gl_SubGroupEqMaskARB", "gl_SubGroupGeMaskARB", "gl_SubGroupGtMaskARB",
	"gl_SubGroupLeMaskARB", "gl_SubGroupLtMaskARB", "gl_ViewIndex", "gl_FragStencilRefARB", "", "gl_PerVertex",
}

// Name returns the built-in's name in the newest GLSL that has it, as an input or an output.
func (b Builtin) Name(space Space, stage Stage) string {
	if space == Input && (b == BuiltinSampleMask || b == BuiltinPrimitiveID && stage == Geometry) {
		return builtinNames[b] + "In"
	}
	return builtinNames[b]
}
