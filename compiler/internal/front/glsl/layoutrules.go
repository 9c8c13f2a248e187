package glsl

import (
	"slices"
	"strings"
	"sync"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// layoutRule describes one layout qualifier.
type layoutRule struct {
	name  string
	sites site
	// stages has a bit for each stage that has the qualifier, or none if all do.
	stages uint8
	needs  feature
	vulkan bool
	// least and most bound the value. A qualifier without one has most 0.
	least, most int
	set         func(l *layout, value int)
}

const (
	inControl    = 1 << types.TessControl
	inEvaluation = 1 << types.TessEvaluation
	inGeometry   = 1 << types.Geometry
	inFragment   = 1 << types.Fragment
	inCompute    = 1 << types.Compute
	inFeedback   = 1<<types.Vertex | inControl | inEvaluation | inGeometry

	// The bounds are far above any device's, except where the language fixes them.
	lastLocation   = 4094
	lastBinding    = 1<<16 - 2
	lastOffset     = 1<<30 - 1
	lastConstantID = 1<<31 - 2
	lastXfbBuffer  = len(ir.Modes{}.XfbStrides) - 1
	lastStream     = 254
)

func number(name string, sites site, needs feature, most int, field func(*layout) *types.Optional) layoutRule {
	return layoutRule{name: name, sites: sites, needs: needs, most: most, set: func(l *layout, n int) { *field(l) = types.Some(n) }}
}

func word(name string, sites site, needs feature, set func(*layout)) layoutRule {
	return layoutRule{name: name, sites: sites, needs: needs, set: func(l *layout, _ int) { set(l) }}
}

func (r layoutRule) in(stages uint8) layoutRule { r.stages = stages; return r }
func (r layoutRule) fromOne() layoutRule        { r.least = 1; return r }
func (r layoutRule) forVulkan() layoutRule      { r.vulkan = true; return r }

var layoutRules = sync.OnceValue(func() []layoutRule {
	return slices.Concat(interfaceLayouts(), memoryLayouts(), primitiveLayouts(), fragmentLayouts(), computeLayouts())
})

func interfaceLayouts() []layoutRule {
	return []layoutRule{
		number("location", onVaryings|onUniform, varyingLocations, lastLocation, func(l *layout) *types.Optional { return &l.Location }),
		number("binding", onResources, bindings, lastBinding, func(l *layout) *types.Optional { return &l.Binding }),
		number("set", onResources, always, lastBinding, func(l *layout) *types.Optional { return &l.Set }).forVulkan(),
		number("component", onVaryings&^(onInputBlock|onOutputBlock), enhancedLayouts, 3, func(l *layout) *types.Optional { return &l.Component }),
		number("index", onOutput, dualSourceBlending, 1, func(l *layout) *types.Optional { return &l.Index }).in(inFragment),
		number("stream", onAnyOutput, streams, lastStream, func(l *layout) *types.Optional { return &l.Stream }).in(inGeometry),
		number("xfb_buffer", onAnyOutput, enhancedLayouts, lastXfbBuffer, func(l *layout) *types.Optional { return &l.XfbBuffer }).in(inFeedback),
		number("xfb_stride", onAnyOutput, enhancedLayouts, lastOffset, func(l *layout) *types.Optional { return &l.XfbStride }).in(inFeedback),
		number("xfb_offset", onAnyOutput&^onOutputs, enhancedLayouts, lastOffset, func(l *layout) *types.Optional { return &l.XfbOffset }).in(inFeedback),
		number("constant_id", onConstant, always, lastConstantID, func(l *layout) *types.Optional { return &l.constantID }).forVulkan(),
		number("input_attachment_index", onUniform, always, lastBinding, func(l *layout) *types.Optional { return &l.InputAttachment }).in(inFragment).forVulkan(),
		word("push_constant", onUniformBlock, always, func(l *layout) { l.pushConstant = true }).forVulkan(),
	}
}

func memoryLayouts() []layoutRule {
	rules := []layoutRule{
		number("offset", onUniform|onStoredMember, enhancedLayouts, lastOffset, func(l *layout) *types.Optional { return &l.Offset }),
		number("align", onUniformBlock|onBufferBlock|onStoredMember, enhancedLayouts, lastOffset, func(l *layout) *types.Optional { return &l.Align }).fromOne(),
		word("std430", onStoredBlocks, bufferBlocks, func(l *layout) { l.Packing = types.Std430 }),
	}
	for packing := types.SharedPacking; packing <= types.Std140; packing++ {
		rules = append(rules, word(packing.String(), onStoredBlocks, always, func(l *layout) { l.Packing = packing }))
	}
	for major := types.ColumnMajor; major <= types.RowMajor; major++ {
		rules = append(rules, word(major.String(), onStoredBlocks|onStoredMember, always, func(l *layout) { l.Majorness = major }))
	}
	for format := types.NoFormat + 1; format <= types.LastFormat; format++ {
		needs := images
		if !format.IsInES() {
			needs.es = 0
		}
		rules = append(rules, word(format.String(), onUniform, needs, func(l *layout) { l.Format = format }))
	}
	return rules
}

func primitiveLayouts() []layoutRule {
	primitive := func(p ir.Primitive, sites site, stages uint8) layoutRule {
		return word(p.String(), sites, always, func(l *layout) { l.modes.InputPrimitive = p }).in(stages)
	}
	vertices := func(l *layout) *types.Optional { return &l.modes.Vertices }
	rules := []layoutRule{
		primitive(ir.Points, onInputs|onOutputs, inGeometry),
		primitive(ir.Lines, onInputs, inGeometry),
		primitive(ir.LinesAdjacency, onInputs, inGeometry),
		primitive(ir.Triangles, onInputs, inGeometry|inEvaluation),
		primitive(ir.TrianglesAdjacency, onInputs, inGeometry),
		primitive(ir.LineStrip, onOutputs, inGeometry),
		primitive(ir.TriangleStrip, onOutputs, inGeometry),
		primitive(ir.Quads, onInputs, inEvaluation),
		primitive(ir.Isolines, onInputs, inEvaluation),
		word("point_mode", onInputs, always, func(l *layout) { l.modes.PointMode = true }).in(inEvaluation),
		number("vertices", onOutputs, always, builtins.Limit("gl_MaxPatchVertices"), vertices).fromOne().in(inControl),
		number("max_vertices", onOutputs, always, builtins.Limit("gl_MaxGeometryOutputVertices"), vertices).in(inGeometry),
		number("invocations", onInputs, instancedGeometry, 127, func(l *layout) *types.Optional { return &l.modes.Invocations }).fromOne().in(inGeometry),
	}
	for spacing := ir.EqualSpacing; spacing <= ir.FractionalOddSpacing; spacing++ {
		rules = append(rules, word(spacing.String(), onInputs, always, func(l *layout) { l.modes.Spacing = spacing }).in(inEvaluation))
	}
	for order := ir.Clockwise; order <= ir.CounterClockwise; order++ {
		rules = append(rules, word(order.String(), onInputs, always, func(l *layout) { l.modes.Order = order }).in(inEvaluation))
	}
	return rules
}

func fragmentLayouts() []layoutRule {
	rules := []layoutRule{
		word("early_fragment_tests", onInputs, images, func(l *layout) { l.modes.EarlyFragmentTests = true }),
		word("origin_upper_left", onFragCoord, coordConventions, func(l *layout) { l.modes.OriginUpperLeft = true }),
		word("pixel_center_integer", onFragCoord, coordConventions, func(l *layout) { l.modes.PixelCenterInteger = true }),
	}
	for depth := ir.DepthAny; depth <= ir.DepthUnchanged; depth++ {
		rules = append(rules, word(depth.String(), onFragDepth, conservativeDepth, func(l *layout) { l.modes.Depth = depth }))
	}
	for interlock := ir.PixelInterlockOrdered; interlock <= ir.SampleInterlockUnordered; interlock++ {
		rules = append(rules, word(interlock.String(), onInputs, interlocks, func(l *layout) { l.modes.Interlock = interlock }))
	}
	for bit, name := range ir.BlendEquationNames {
		rules = append(rules, word("blend_support_"+name, onOutputs, advancedBlending, func(l *layout) { l.modes.BlendEquations |= 1 << bit }))
	}
	for i := range rules {
		rules[i].stages = inFragment
	}
	return rules
}

func computeLayouts() (rules []layoutRule) {
	for axis, most := range [...]int{1024, 1024, 64} {
		name := "local_size_" + "xyz"[axis:axis+1]
		rules = append(rules,
			layoutRule{name: name, sites: onInputs, stages: inCompute, needs: computeStage, least: 1, most: most,
				set: func(l *layout, n int) { l.modes.LocalSize[axis] = n }},
			number(name+"_id", onInputs, always, lastConstantID, func(l *layout) *types.Optional { return &l.modes.LocalSizeID[axis] }).in(inCompute).forVulkan())
	}
	for group := ir.DerivativeQuads; group <= ir.DerivativeLinear; group++ {
		rules = append(rules, word(group.String(), onInputs, computeDerivatives, func(l *layout) { l.modes.Derivatives = group }).in(inCompute))
	}
	return rules
}

// layoutRuleNamed ignores case, as the reference compiler does in every version.
func layoutRuleNamed(name string) *layoutRule {
	rules := layoutRules()
	for i := range rules {
		if len(rules[i].name) == len(name) && strings.EqualFold(rules[i].name, name) {
			return &rules[i]
		}
	}
	return nil
}

// LayoutNames yields the layout qualifiers of every stage and version.
func LayoutNames(yield func(string) bool) {
	for _, rule := range layoutRules() {
		if !yield(rule.name) {
			return
		}
	}
}
