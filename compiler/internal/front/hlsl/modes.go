package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads the attributes of the entry point.

// readModes takes the stage's settings from the entry point's attributes.
func (e *entry) readModes() {
	modes, m := &e.unit.Module.Modes, &e.main.result.modifiers
	switch e.stage {
	case types.TessControl:
		// A patch may have constants alone, but neither target can do without a control point.
		modes.Vertices = types.Some(max(e.count(e.required("outputcontrolpoints"), 0, 0, maxControlPoints), 1))
		e.readTessellation(modes)
	case types.TessEvaluation:
		e.required("domain")
		e.readTessellation(modes)
	case types.Geometry:
		const maxVertices, maxInstances = 1024, 32
		modes.Vertices = types.Some(e.count(e.required("maxvertexcount"), 0, 1, maxVertices))
		if a, ok := m.attribute("instance"); ok {
			modes.Invocations = types.Some(e.count(a, 0, 1, maxInstances))
		}
	case types.Fragment:
		_, modes.EarlyFragmentTests = m.attribute("earlydepthstencil")
	case types.Compute:
		modes.LocalSize = e.groupSize()
	}
}

func (e *entry) groupSize() [3]int {
	size, most := [3]int{1, 1, 1}, [3]int{1024, 1024, 64}
	a, ok := e.main.result.attribute("numthreads")
	if !ok {
		e.errors.Warnf(e.main.result.name.Span, "without [numthreads], a group has one thread")
	} else if len(a.args) != len(size) {
		e.errors.Warnf(a.span, "numthreads takes three counts; any that is missing is 1")
	}
	for axis := range min(len(a.args), len(size)) {
		size[axis] = e.count(a, axis, 1, most[axis])
	}
	return size
}

func (e *entry) required(name string) attribute {
	a, ok := e.main.result.attribute(name)
	if !ok {
		e.fail(e.main.result.name.Span, "a %s shader needs the attribute [%s]", stageNames[e.stage], name)
	}
	return a
}

func (e *entry) count(a attribute, i, least, most int) int {
	n := e.numberArgument(a, i)
	if n < least || n > most {
		e.fail(a.args[i].span, "this count must be from %d to %d", least, most)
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
	domain := e.choice("domain", "tri", "quad", "isoline")
	modes.InputPrimitive = []ir.Primitive{1: ir.Triangles, ir.Quads, ir.Isolines}[domain]
	// Neither target rounds factors to powers of two, so pow2 divides as integer does.
	partitioning := e.choice("partitioning", "integer", "pow2", "fractional_even", "fractional_odd")
	modes.Spacing = []ir.Spacing{1: ir.EqualSpacing, ir.EqualSpacing, ir.FractionalEvenSpacing, ir.FractionalOddSpacing}[partitioning]
	topology := e.choice("outputtopology", "point", "line", "triangle_cw", "triangle_ccw")
	modes.PointMode = topology == 1
	modes.Order = []ir.Order{3: ir.Clockwise, 4: ir.CounterClockwise}[topology]
}
