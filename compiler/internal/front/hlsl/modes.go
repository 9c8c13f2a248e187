package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// readModes takes the stage's settings from the entry point's attributes.
func (e *entry) readModes() {
	modes, m := &e.unit.Module.Modes, &e.main.result.modifiers
	switch e.stage {
	case types.TessControl:
		modes.Vertices = types.Some(e.count(e.required("outputcontrolpoints"), 0, mostPatchVertices))
		e.readTessellation(modes)
	case types.TessEvaluation:
		e.required("domain")
		e.readTessellation(modes)
	case types.Geometry:
		const mostVertices, mostInstances = 1024, 32
		modes.Vertices = types.Some(e.count(e.required("maxvertexcount"), 0, mostVertices))
		if a, ok := m.attribute("instance"); ok {
			modes.Invocations = types.Some(e.count(a, 0, mostInstances))
		}
	case types.Fragment:
		_, modes.EarlyFragmentTests = m.attribute("earlydepthstencil")
	case types.Compute:
		if a, ok := m.attribute("numthreads"); ok {
			modes.LocalSize = [3]int{e.count(a, 0, 1024), e.count(a, 1, 1024), e.count(a, 2, 64)}
		} else {
			modes.LocalSize = [3]int{1, 1, 1}
			e.errors.Warnf(e.main.result.name.Span, "without [numthreads], a group has one thread")
		}
	}
}

func (e *entry) required(name string) attribute {
	a, ok := e.main.result.attribute(name)
	if !ok {
		e.fail(e.main.result.name.Span, "a %s shader needs the attribute [%s]", stageNames[e.stage], name)
	}
	return a
}

func (e *entry) count(a attribute, i, most int) int {
	n := e.numberArgument(a, i)
	if n < 1 || n > most {
		e.fail(a.args[i].span, "this count must be from 1 to %d", most)
	}
	return n
}

// choice returns 0 when an attribute is absent, or else the place of its string among the choices, from 1.
func (e *entry) choice(name string, choices ...string) int {
	a, ok := e.main.result.attribute(name)
	if !ok {
		return 0
	}
	index := slices.Index(choices, strings.ToLower(e.textArgument(a)))
	if index < 0 {
		e.fail(a.span, "%s is one of %s", name, strings.Join(choices, ", "))
	}
	return index + 1
}

func (e *entry) readTessellation(modes *ir.Modes) {
	modes.InputPrimitive = []ir.Primitive{ir.NoPrimitive, ir.Triangles, ir.Quads, ir.Isolines}[e.choice("domain", "tri", "quad", "isoline")]
	// Neither target rounds factors to powers of two, so pow2 divides as integer does.
	modes.Spacing = []ir.Spacing{ir.NoSpacing, ir.EqualSpacing, ir.EqualSpacing, ir.FractionalEvenSpacing, ir.FractionalOddSpacing}[e.choice(
		"partitioning", "integer", "pow2", "fractional_even", "fractional_odd")]
	topology := e.choice("outputtopology", "point", "line", "triangle_cw", "triangle_ccw")
	modes.PointMode = topology == 1
	modes.Order = []ir.Order{3: ir.Clockwise, 4: ir.CounterClockwise}[topology]
}
