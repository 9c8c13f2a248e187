package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// printModes prints the layout statements that belong to the whole stage.
func (p *printer) printModes() {
	m := &p.module.Modes
	var in, out layout
	switch p.module.Stage {
	case types.TessControl:
		out.number("vertices", m.Vertices)
	case types.TessEvaluation:
		in.word(m.InputPrimitive.String())
		in.word(m.Spacing.String())
		in.word(m.Order.String())
		in.when(m.PointMode, "point_mode")
	case types.Geometry:
		in.word(m.InputPrimitive.String())
		if m.Invocations.Or(1) > 1 || m.Invocations.IsSet() && p.isSource {
			p.need(&instancedGeometry)
			in.number("invocations", m.Invocations)
		}
		out.word(m.OutputPrimitive.String())
		out.number("max_vertices", m.Vertices)
	case types.Fragment:
		p.fragmentModes(&in, &out)
	case types.Compute:
		p.computeModes(&in)
	}
	p.layoutStatement(in, "in")
	p.layoutStatement(out, "out")
	for buffer, stride := range m.XfbStrides {
		states := func(g *ir.Global) bool { return g.XfbStride.IsSet() && g.XfbBuffer.Or(0) == buffer }
		if stride.IsSet() && !slices.ContainsFunc(p.module.Globals, states) {
			var l layout
			l.number("xfb_buffer", types.Some(buffer))
			l.number("xfb_stride", stride)
			p.need(&enhancedLayouts)
			p.layoutStatement(l, "out")
		}
	}
}

func (p *printer) layoutStatement(l layout, rest string) {
	if len(l) > 0 {
		p.printLayout(l)
		p.endLine(rest + ";")
	}
}

func (p *printer) fragmentModes(in, out *layout) {
	m := &p.module.Modes
	if m.EarlyFragmentTests {
		p.need(&earlyTests)
		in.word("early_fragment_tests")
	}
	if m.Interlock != ir.NoInterlock {
		p.need(&interlocks)
		in.word(m.Interlock.String())
	}
	for bit, name := range ir.BlendEquationNames {
		if m.BlendEquations&(1<<bit) != 0 {
			p.need(&advancedBlending)
			out.word("blend_support_" + name)
		}
	}
	// Which way up another API's picture goes is the host's concern.
	var origin, depth layout
	origin.when(m.OriginUpperLeft && p.module.Env == types.OpenGL && !p.isVulkan(), "origin_upper_left")
	origin.when(m.PixelCenterInteger, "pixel_center_integer")
	if len(origin) > 0 {
		p.need(&coordinateOrigins)
		p.layoutStatement(origin, "in vec4 gl_FragCoord")
	}
	depth.when(p.isCore(&depthLayouts), m.Depth.String())
	p.layoutStatement(depth, "out float gl_FragDepth")
}

func (p *printer) computeModes(in *layout) {
	m := &p.module.Modes
	for axis, size := range m.LocalSize {
		name := "local_size_" + "xyz"[axis:axis+1]
		if size > 0 || axis == 0 {
			in.number(name, types.Some(max(size, 1)))
		}
		if p.isVulkan() {
			in.number(name+"_id", m.LocalSizeID[axis])
		}
	}
	if m.Derivatives != ir.NoDerivativeGroup {
		p.need(&computeQuads)
		in.word(m.Derivatives.String())
	}
}
