package spv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// How the IR's stages, modes, qualifiers, built-ins and formats are spelled.

// Pair ties a value of the IR to the word that spells it.
type Pair[T comparable] struct {
	Value T
	Word  uint32
}

// Table spells an enumeration. Where a value or a word comes twice, the first counts.
type Table[T comparable] []Pair[T]

// Word returns the spelling of a value.
func (t Table[T]) Word(value T) (uint32, bool) {
	for _, pair := range t {
		if pair.Value == value {
			return pair.Word, true
		}
	}
	return 0, false
}

// Value returns what a word spells.
func (t Table[T]) Value(word uint32) (value T, known bool) {
	for _, pair := range t {
		if pair.Word == word {
			return pair.Value, true
		}
	}
	return value, false
}

// Stages spells execution models.
var Stages = Table[types.Stage]{
	{types.Vertex, ExecutionModelVertex}, {types.TessControl, ExecutionModelTessellationControl},
	{types.TessEvaluation, ExecutionModelTessellationEvaluation}, {types.Geometry, ExecutionModelGeometry},
	{types.Fragment, ExecutionModelFragment}, {types.Compute, ExecutionModelGLCompute},
}

// The tables of execution modes.
var (
	InputPrimitives = Table[ir.Primitive]{
		{ir.Points, ExecutionModeInputPoints}, {ir.Lines, ExecutionModeInputLines}, {ir.LinesAdjacency, ExecutionModeInputLinesAdjacency},
		{ir.Triangles, ExecutionModeTriangles}, {ir.TrianglesAdjacency, ExecutionModeInputTrianglesAdjacency},
		{ir.Quads, ExecutionModeQuads}, {ir.Isolines, ExecutionModeIsolines},
	}
	OutputPrimitives = Table[ir.Primitive]{
		{ir.Points, ExecutionModeOutputPoints}, {ir.LineStrip, ExecutionModeOutputLineStrip}, {ir.TriangleStrip, ExecutionModeOutputTriangleStrip},
	}
	Spacings = Table[ir.Spacing]{
		{ir.EqualSpacing, ExecutionModeSpacingEqual}, {ir.FractionalEvenSpacing, ExecutionModeSpacingFractionalEven},
		{ir.FractionalOddSpacing, ExecutionModeSpacingFractionalOdd},
	}
	Orders       = Table[ir.Order]{{ir.Clockwise, ExecutionModeVertexOrderCw}, {ir.CounterClockwise, ExecutionModeVertexOrderCcw}}
	DepthLayouts = Table[ir.DepthLayout]{
		{ir.DepthGreater, ExecutionModeDepthGreater}, {ir.DepthLess, ExecutionModeDepthLess}, {ir.DepthUnchanged, ExecutionModeDepthUnchanged},
	}
	DerivativeGroups = Table[ir.DerivativeGroup]{
		{ir.DerivativeQuads, ExecutionModeDerivativeGroupQuadsNV}, {ir.DerivativeLinear, ExecutionModeDerivativeGroupLinearNV},
	}
	Interlocks = Table[ir.Interlock]{
		{ir.PixelInterlockOrdered, ExecutionModePixelInterlockOrderedEXT}, {ir.PixelInterlockUnordered, ExecutionModePixelInterlockUnorderedEXT},
		{ir.SampleInterlockOrdered, ExecutionModeSampleInterlockOrderedEXT}, {ir.SampleInterlockUnordered, ExecutionModeSampleInterlockUnorderedEXT},
	}
)

// The tables of decorations.
var (
	Flags = Table[types.Flags]{
		{types.WriteOnly, DecorationNonReadable}, {types.ReadOnly, DecorationNonWritable}, {types.Volatile, DecorationVolatile},
		{types.Restrict, DecorationRestrict}, {types.Coherent, DecorationCoherent}, {types.Centroid, DecorationCentroid},
		{types.PerSample, DecorationSample}, {types.Patch, DecorationPatch}, {types.Invariant, DecorationInvariant},
	}
	Interpolations = Table[types.Interpolation]{{types.Flat, DecorationFlat}, {types.NoPerspective, DecorationNoPerspective}}
)

// Numbered returns the qualifiers that are a decoration with a number. Offset is left out, since it
// stands for two of them.
func Numbered(q *types.Qualifiers) [9]Pair[*types.Optional] {
	return [...]Pair[*types.Optional]{
		{&q.Location, DecorationLocation}, {&q.Component, DecorationComponent}, {&q.Index, DecorationIndex},
		{&q.Set, DecorationDescriptorSet}, {&q.Binding, DecorationBinding}, {&q.InputAttachment, DecorationInputAttachmentIndex},
		{&q.XfbBuffer, DecorationXfbBuffer}, {&q.XfbStride, DecorationXfbStride}, {&q.Stream, DecorationStream},
	}
}

// Builtins spells the built-in variables that SPIR-V has.
var Builtins = Table[types.Builtin]{
	{types.BuiltinNumWorkGroups, BuiltInNumWorkgroups}, {types.BuiltinWorkGroupID, BuiltInWorkgroupId},
	{types.BuiltinLocalInvocationID, BuiltInLocalInvocationId}, {types.BuiltinGlobalInvocationID, BuiltInGlobalInvocationId},
	{types.BuiltinLocalInvocationIndex, BuiltInLocalInvocationIndex},
	{types.BuiltinVertexID, BuiltInVertexId}, {types.BuiltinInstanceID, BuiltInInstanceId},
	{types.BuiltinVertexIndex, BuiltInVertexIndex}, {types.BuiltinInstanceIndex, BuiltInInstanceIndex},
	{types.BuiltinBaseVertex, BuiltInBaseVertex}, {types.BuiltinBaseInstance, BuiltInBaseInstance}, {types.BuiltinDrawID, BuiltInDrawIndex},
	{types.BuiltinPosition, BuiltInPosition}, {types.BuiltinPointSize, BuiltInPointSize},
	{types.BuiltinClipDistance, BuiltInClipDistance}, {types.BuiltinCullDistance, BuiltInCullDistance},
	{types.BuiltinInvocationID, BuiltInInvocationId}, {types.BuiltinPrimitiveID, BuiltInPrimitiveId},
	{types.BuiltinLayer, BuiltInLayer}, {types.BuiltinViewportIndex, BuiltInViewportIndex}, {types.BuiltinViewIndex, BuiltInViewIndex},
	{types.BuiltinPatchVertices, BuiltInPatchVertices}, {types.BuiltinTessCoord, BuiltInTessCoord},
	{types.BuiltinTessLevelOuter, BuiltInTessLevelOuter}, {types.BuiltinTessLevelInner, BuiltInTessLevelInner},
	{types.BuiltinFrontFacing, BuiltInFrontFacing}, {types.BuiltinFragCoord, BuiltInFragCoord}, {types.BuiltinPointCoord, BuiltInPointCoord},
	{types.BuiltinFragDepth, BuiltInFragDepth}, {types.BuiltinFragStencilRef, BuiltInFragStencilRefEXT},
	{types.BuiltinSampleID, BuiltInSampleId}, {types.BuiltinSamplePosition, BuiltInSamplePosition}, {types.BuiltinSampleMask, BuiltInSampleMask},
	{types.BuiltinHelperInvocation, BuiltInHelperInvocation},
	{types.BuiltinSubgroupSize, BuiltInSubgroupSize}, {types.BuiltinSubgroupInvocation, BuiltInSubgroupLocalInvocationId},
	{types.BuiltinSubgroupEqMask, BuiltInSubgroupEqMask}, {types.BuiltinSubgroupGeMask, BuiltInSubgroupGeMask},
	{types.BuiltinSubgroupGtMask, BuiltInSubgroupGtMask}, {types.BuiltinSubgroupLeMask, BuiltInSubgroupLeMask},
	{types.BuiltinSubgroupLtMask, BuiltInSubgroupLtMask},
}

// IsSubgroupMask reports whether a built-in is a uint64_t in GLSL and a uvec4 in SPIR-V.
func IsSubgroupMask(b types.Builtin) bool {
	return types.BuiltinSubgroupEqMask <= b && b <= types.BuiltinSubgroupLtMask
}

// Dims spells the shapes of images. An external texture is sampled as a plain one.
var Dims = Table[types.Dim]{
	{types.Dim1D, Dim1D}, {types.Dim2D, Dim2D}, {types.Dim3D, Dim3D}, {types.DimCube, DimCube},
	{types.DimRect, DimRect}, {types.DimBuffer, DimBuffer}, {types.DimExternal, Dim2D},
}

// Formats holds the spelling of each types.Format.
var Formats = [types.LastFormat + 1]uint32{ImageFormatUnknown,
	ImageFormatRgba32f, ImageFormatRgba16f, ImageFormatR32f, ImageFormatRgba8, ImageFormatRgba8Snorm, ImageFormatRg32f, ImageFormatRg16f,
	ImageFormatR11fG11fB10f, ImageFormatR16f, ImageFormatRgba16, ImageFormatRgb10A2, ImageFormatRg16, ImageFormatRg8, ImageFormatR16,
	ImageFormatR8, ImageFormatRgba16Snorm, ImageFormatRg16Snorm, ImageFormatRg8Snorm, ImageFormatR16Snorm, ImageFormatR8Snorm,
	ImageFormatRgba32i, ImageFormatRgba16i, ImageFormatRgba8i, ImageFormatR32i, ImageFormatRg32i, ImageFormatRg16i, ImageFormatRg8i,
	ImageFormatR16i, ImageFormatR8i,
	ImageFormatRgba32ui, ImageFormatRgba16ui, ImageFormatRgba8ui, ImageFormatR32ui, ImageFormatRg32ui, ImageFormatRg16ui, ImageFormatRg8ui,
	ImageFormatR16ui, ImageFormatR8ui, ImageFormatRgb10a2ui,
}

// OrderedMemory spells, as memory semantics, what a barrier orders.
var OrderedMemory = Table[ir.Barrier]{
	{ir.OrdersBuffers, MemorySemanticsUniformMemory}, {ir.OrdersImages, MemorySemanticsImageMemory},
	{ir.OrdersShared, MemorySemanticsWorkgroupMemory}, {ir.OrdersCounters, MemorySemanticsAtomicCounterMemory},
}

// Extensions names the extension that brings a capability to SPIR-V 1.0.
var Extensions = Table[string]{
	{"SPV_KHR_shader_ballot", CapabilitySubgroupBallotKHR},
	{"SPV_KHR_subgroup_vote", CapabilitySubgroupVoteKHR},
	{"SPV_KHR_shader_draw_parameters", CapabilityDrawParameters},
	{"SPV_KHR_multiview", CapabilityMultiView},
	{"SPV_KHR_shader_atomic_counter_ops", CapabilityAtomicStorageOps},
	{"SPV_KHR_shader_clock", CapabilityShaderClockKHR},
	{"SPV_EXT_shader_stencil_export", CapabilityStencilExportEXT},
	{"SPV_EXT_shader_viewport_index_layer", CapabilityShaderViewportIndexLayerEXT},
	{"SPV_EXT_descriptor_indexing", CapabilityRuntimeDescriptorArray},
	{"SPV_EXT_fragment_shader_interlock", CapabilityFragmentShaderPixelInterlockEXT},
	{"SPV_EXT_fragment_shader_interlock", CapabilityFragmentShaderSampleInterlockEXT},
	{"SPV_EXT_shader_atomic_float_add", CapabilityAtomicFloat32AddEXT},
	{"SPV_EXT_shader_atomic_float_add", CapabilityAtomicFloat64AddEXT},
	{"SPV_EXT_shader_atomic_float_min_max", CapabilityAtomicFloat32MinMaxEXT},
	{"SPV_EXT_shader_atomic_float_min_max", CapabilityAtomicFloat64MinMaxEXT},
	{"SPV_NV_compute_shader_derivatives", CapabilityComputeDerivativeGroupQuadsNV},
	{"SPV_NV_compute_shader_derivatives", CapabilityComputeDerivativeGroupLinearNV},
}
