package spirv

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The entry point and its execution modes.

func (e *emitter) entryPoint() {
	entry := e.m.Entry()
	defer e.declaring(e.m.Location(entry.Loc).Span)()
	model, _ := spv.Stages.Word(e.m.Stage)
	operands := spv.AppendString([]uint32{model, e.functions[entry].Result}, cmp.Or(entry.Name, "main"))
	e.add(&e.modes, spv.OpEntryPoint, 0, false, append(operands, e.stageVariables...)...)
	switch e.m.Stage {
	case types.TessControl, types.TessEvaluation:
		e.tessellationModes()
	case types.Geometry:
		e.geometryModes()
	case types.Fragment:
		e.fragmentModes()
	case types.Compute:
		e.computeModes()
	}
	if e.m.Modes.Xfb {
		e.require(spv.CapabilityTransformFeedback)
		e.mode(spv.ExecutionModeXfb)
	}
}

func (e *emitter) mode(operands ...uint32) {
	e.add(&e.modes, spv.OpExecutionMode, 0, false, append([]uint32{e.functions[e.m.Entry()].Result}, operands...)...)
}

func (e *emitter) modeIf(word uint32, wanted bool) {
	if wanted {
		e.mode(word)
	}
}

func (e *emitter) tessellationModes() {
	e.require(spv.CapabilityTessellation)
	modes := e.m.Modes
	if e.m.Stage == types.TessEvaluation && e.m.Language == "GLSL" {
		modes.Spacing, modes.Order = cmp.Or(modes.Spacing, ir.EqualSpacing), cmp.Or(modes.Order, ir.CounterClockwise)
	}
	if modes.Vertices.IsSet() {
		e.mode(spv.ExecutionModeOutputVertices, uint32(modes.Vertices.Value()))
	}
	e.modeIf(spv.InputPrimitives.Word(modes.InputPrimitive))
	e.modeIf(spv.Spacings.Word(modes.Spacing))
	e.modeIf(spv.Orders.Word(modes.Order))
	e.modeIf(spv.ExecutionModePointMode, modes.PointMode)
}

func (e *emitter) geometryModes() {
	e.require(spv.CapabilityGeometry)
	modes := &e.m.Modes
	if modes.InputPrimitive == ir.NoPrimitive || modes.OutputPrimitive == ir.NoPrimitive || !modes.Vertices.IsSet() {
		e.refuse("in SPIR-V, a geometry shader must declare its input primitive, its output primitive and max_vertices")
	}
	e.modeIf(spv.InputPrimitives.Word(modes.InputPrimitive))
	e.mode(spv.ExecutionModeInvocations, uint32(modes.Invocations.Or(1)))
	e.modeIf(spv.OutputPrimitives.Word(modes.OutputPrimitive))
	e.mode(spv.ExecutionModeOutputVertices, uint32(modes.Vertices.Or(0)))
}

func (e *emitter) fragmentModes() {
	modes := &e.m.Modes
	if modes.OriginUpperLeft || e.forVulkan() {
		e.mode(spv.ExecutionModeOriginUpperLeft)
	} else {
		e.mode(spv.ExecutionModeOriginLowerLeft)
	}
	if modes.PixelCenterInteger && e.forVulkan() {
		e.refuse("Vulkan has no pixel_center_integer")
	}
	e.modeIf(spv.ExecutionModePixelCenterInteger, modes.PixelCenterInteger)
	e.modeIf(spv.ExecutionModeEarlyFragmentTests, modes.EarlyFragmentTests)
	e.modeIf(spv.ExecutionModeDepthReplacing, e.usesBuiltin(types.BuiltinFragDepth))
	e.modeIf(spv.ExecutionModeStencilRefReplacingEXT, e.usesBuiltin(types.BuiltinFragStencilRef))
	e.modeIf(spv.DepthLayouts.Word(modes.Depth))
	interlock := modes.Interlock
	if slices.Contains(e.capabilities, spv.CapabilityFragmentShaderPixelInterlockEXT) {
		interlock = cmp.Or(interlock, ir.PixelInterlockOrdered)
	}
	if word, wanted := spv.Interlocks.Word(interlock); wanted {
		e.requireInterlock()
		e.mode(word)
	}
	if modes.BlendEquations != 0 {
		e.diags.Warnf(e.origin.Span, "SPIR-V cannot declare advanced blend equations; the blend_support qualifiers are left out")
	}
}

func (e *emitter) usesBuiltin(b types.Builtin) bool {
	return slices.ContainsFunc(e.m.Globals, func(g *ir.Global) bool { return g.Builtin == b && g.StaticUse })
}

func (e *emitter) requireInterlock() {
	if e.m.Modes.Interlock >= ir.SampleInterlockOrdered {
		e.require(spv.CapabilityFragmentShaderSampleInterlockEXT)
	} else {
		e.require(spv.CapabilityFragmentShaderPixelInterlockEXT)
	}
}

func (e *emitter) computeModes() {
	modes := &e.m.Modes
	size := modes.LocalSize
	e.mode(spv.ExecutionModeLocalSize, uint32(max(size[0], 1)), uint32(max(size[1], 1)), uint32(max(size[2], 1)))
	if modes.LocalSizeID != [3]types.Optional{} {
		e.declareWorkgroupSize()
	}
	e.modeIf(spv.DerivativeGroups.Word(modes.Derivatives))
	switch modes.Derivatives {
	case ir.DerivativeQuads:
		e.require(spv.CapabilityComputeDerivativeGroupQuadsNV)
	case ir.DerivativeLinear:
		e.require(spv.CapabilityComputeDerivativeGroupLinearNV)
	}
}

// declareWorkgroupSize returns the constant that sets the size, where specialisation may change it.
func (e *emitter) declareWorkgroupSize() *node {
	if e.workgroupSize != nil {
		return e.workgroupSize
	}
	var axes []uint32
	for axis, id := range e.m.Modes.LocalSizeID {
		size := e.unsigned(uint32(max(e.m.Modes.LocalSize[axis], 1)))
		declared := slices.IndexFunc(e.m.Specs, func(s *ir.Spec) bool { return s.ID == id && s.Default.Equal(size.constant) })
		if id.IsSet() && declared >= 0 {
			size = e.specs[e.m.Specs[declared]]
		} else if id.IsSet() {
			size = e.specConstant(size.constant, id)
		}
		axes = append(axes, size.Result)
	}
	e.workgroupSize = e.staticValue(spv.OpSpecConstantComposite, types.VectorOf(types.Uint, 3), form{}, axes...)
	e.workgroupSize.traits &^= removable
	e.decorate(target{id: e.workgroupSize.Result}, spv.DecorationBuiltIn, spv.BuiltInWorkgroupSize)
	return e.workgroupSize
}

// source records the language and extensions, from which a reader picks the GLSL to regenerate.
func (e *emitter) source() {
	for _, name := range e.m.Extensions {
		e.add(&e.sources, spv.OpSourceExtension, 0, false, spv.AppendString(nil, name)...)
	}
	switch version := uint32(e.m.Version.Number); {
	case e.m.Language == "HLSL":
		const shaderModel = 500
		e.add(&e.sources, spv.OpSource, 0, false, spv.SourceLanguageHLSL, shaderModel)
	case e.m.Version.IsES():
		e.add(&e.sources, spv.OpSource, 0, false, spv.SourceLanguageESSL, version)
	default:
		e.add(&e.sources, spv.OpSource, 0, false, spv.SourceLanguageGLSL, version)
	}
}
