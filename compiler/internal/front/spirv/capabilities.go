package spirv

import (
	"github.com/selenite/selenite/compiler/internal/spv"
)

// supportedCapabilities are those that the GLSL of the front end and the printer can express.
var supportedCapabilities = []uint32{
	spv.CapabilityMatrix, spv.CapabilityShader, spv.CapabilityGeometry, spv.CapabilityTessellation, spv.CapabilityFloat64,
	spv.CapabilityInt64, spv.CapabilityInt64Atomics, spv.CapabilityAtomicStorage, spv.CapabilityAtomicStorageOps,
	spv.CapabilityTessellationPointSize, spv.CapabilityGeometryPointSize, spv.CapabilityImageGatherExtended,
	spv.CapabilityStorageImageMultisample, spv.CapabilityUniformBufferArrayDynamicIndexing,
	spv.CapabilitySampledImageArrayDynamicIndexing, spv.CapabilityStorageBufferArrayDynamicIndexing,
	spv.CapabilityStorageImageArrayDynamicIndexing, spv.CapabilityClipDistance, spv.CapabilityCullDistance,
	spv.CapabilityImageCubeArray, spv.CapabilitySampleRateShading, spv.CapabilityImageRect, spv.CapabilitySampledRect,
	spv.CapabilityInputAttachment, spv.CapabilitySampled1D, spv.CapabilityImage1D, spv.CapabilitySampledCubeArray,
	spv.CapabilitySampledBuffer, spv.CapabilityImageBuffer, spv.CapabilityImageMSArray, spv.CapabilityStorageImageExtendedFormats,
	spv.CapabilityImageQuery, spv.CapabilityDerivativeControl, spv.CapabilityInterpolationFunction, spv.CapabilityTransformFeedback,
	spv.CapabilityGeometryStreams, spv.CapabilityStorageImageReadWithoutFormat, spv.CapabilityStorageImageWriteWithoutFormat,
	spv.CapabilityMultiViewport, spv.CapabilityShaderLayer, spv.CapabilityShaderViewportIndex, spv.CapabilityShaderViewportIndexLayerEXT,
	spv.CapabilitySubgroupBallotKHR, spv.CapabilitySubgroupVoteKHR, spv.CapabilityDrawParameters, spv.CapabilityMultiView,
	spv.CapabilityStencilExportEXT, spv.CapabilityShaderClockKHR, spv.CapabilityDemoteToHelperInvocation, spv.CapabilityRuntimeDescriptorArray,
	spv.CapabilityComputeDerivativeGroupQuadsNV, spv.CapabilityComputeDerivativeGroupLinearNV,
	spv.CapabilityFragmentShaderSampleInterlockEXT, spv.CapabilityFragmentShaderPixelInterlockEXT,
	spv.CapabilityAtomicFloat32AddEXT, spv.CapabilityAtomicFloat64AddEXT, spv.CapabilityAtomicFloat32MinMaxEXT, spv.CapabilityAtomicFloat64MinMaxEXT,
}
