package hlsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file calls the two functions of a hull shader.

// hull calls the entry point for each control point. When all are written, the first invocation
// calls the patch constant function.
func (e *entry) hull(b *builder) {
	invocation := e.addPort(intType, varying{modifiers: modifiers{semantic: "SV_OUTPUTCONTROLPOINTID"}, span: b.span, space: types.Input})
	points := e.connect(e.main, false)
	e.controlPoints.output = cmp.Or(points.result, cmp.Or(points.outputs...))
	var constants *binding
	if a, ok := e.main.result.attribute("patchconstantfunc"); ok {
		if e.scope.own(e.textArgument(a), functionSymbol) == nil {
			e.fail(a.span, "there is no function named '%s'", e.textArgument(a))
		}
		constants = e.connect(e.findFunction(e.textArgument(a)), true)
	}
	e.declareInterface()
	vertex := e.readPort(b, invocation, operand{})
	e.invoke(b, points, vertex)
	if constants == nil {
		return
	}
	b.run(b.opWith(ir.OpBarrier, uint32(ir.Synchronise), voidType))
	once := b.builderAt(constants.function.result.name.Span)
	e.invoke(once, constants, operand{})
	b.before = append(b.before, b.when(b.op(ir.OpEq, boolType, vertex, b.number(intType, 0)), once.before))
}

// controlPointsFor returns the port behind an InputPatch, or behind a patch constant function's OutputPatch.
func (e *entry) controlPointsFor(p *parameter, model varying, perPatch bool) *port {
	points := &e.controlPoints
	if p.t.name == "OutputPatch" {
		if !perPatch || points.output == nil || !points.output.t.sameAs(p.t.elem) || p.t.length > e.unit.Module.Modes.Vertices.Value() {
			e.fail(p.name.Span, "an OutputPatch here belongs to the patch constant function, and holds what the entry point gives")
		}
		return points.output
	}
	if points.input == nil {
		model.vertices = maxControlPoints
		points.input = e.addPort(p.t.elem, model)
	}
	if !points.input.t.sameAs(p.t.elem) {
		e.fail(p.name.Span, "every InputPatch must hold %s", points.input.t)
	}
	return points.input
}
