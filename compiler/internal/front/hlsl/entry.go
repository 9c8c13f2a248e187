package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file wraps the author's entry point in one without parameters.

// entry builds the wrapper that reads the stage's inputs, calls the author's function and writes the outputs.
type entry struct {
	*checker
	main *function
	// target says which built-ins the stage has.
	target   builtins.Target
	varyings []*varying
	// streams are a geometry shader's outputs, by their numbers.
	streams []stream
	// names counts the uses of each name that a varying was given.
	names map[string]int
	// controlPoints are a hull shader's input and output, which its patch constant function may read too.
	controlPoints struct{ input, output *port }
}

// binding connects a function to the stage's inputs and outputs.
type binding struct {
	function *function
	result   *port
	// inputs and outputs have an entry for each parameter, which may be nil.
	inputs, outputs []*port
	// uniforms has the value of each parameter that is a uniform or a stream.
	uniforms []variable
}

// maxControlPoints is HLSL's limit, and also gl_MaxPatchVertices, the length of every array of control points that a stage takes in.
const maxControlPoints = 32

func (c *checker) entryPoint(name string) {
	module := c.unit.Module
	e := &entry{checker: c, main: c.findFunction(name), names: map[string]int{},
		target: *builtins.NewTarget(types.Version{Number: 460}, c.stage, module.Env)}
	e.readModes()
	b := c.builderAt(e.main.result.name.Span)
	if c.stage == types.TessControl {
		e.hull(b)
	} else {
		call := e.connect(e.main, false)
		e.declareInterface()
		e.invoke(b, call, operand{})
	}
	e.finishStreams()
	if e.main.tree.Name == "main" {
		e.main.tree.Name = stageNames[c.stage] + "Main"
	}
	c.unit.Entry = &tree.Func{Name: "main", Result: types.VoidType, Span: b.span, Body: &tree.Block{At: tree.At{Span: b.span}, Stmts: b.before}}
	c.unit.Funcs = append(c.unit.Funcs, c.unit.Entry)
	if sites := c.reach(&c.initialisers); !c.errors.HasErrors() {
		e.traceInterpolations(sites)
	}
}

func (c *checker) findFunction(name string) *function {
	var defined []*function
	if found := c.scope.own(name, functionSymbol); found != nil {
		defined = slices.DeleteFunc(slices.Clone(found.functions), func(f *function) bool { return f.tree.Body == nil })
	}
	if len(defined) > 1 {
		c.fail(defined[1].result.name.Span, "'%s' is called by the pipeline, so it cannot be overloaded", name)
	}
	if len(defined) == 1 {
		return defined[0]
	}
	d := c.errors.Errorf(c.peek().Span, "there is no function named '%s' to enter", name)
	var names []string
	const maxShown = 6
	for _, f := range c.unit.Funcs[max(len(c.unit.Funcs)-maxShown, 0):] {
		names = append(names, f.Name)
	}
	if names != nil {
		d.Note("the last functions in the source are %s", strings.Join(names, ", "))
	}
	panic(abandoned{})
}

func (e *entry) declareInterface() {
	e.declareVaryings(types.Input)
	e.declareVaryings(types.Output)
}

// connect makes the ports of the entry point, or of a patch constant function.
func (e *entry) connect(f *function, perPatch bool) *binding {
	count := len(f.params)
	call := &binding{function: f, inputs: make([]*port, count), outputs: make([]*port, count), uniforms: make([]variable, count)}
	if f.result.t != voidType {
		result := f.result
		result.name.Text = ""
		call.result = e.addOutput(&result, perPatch)
	}
	for i := range f.params {
		switch p := &f.params[i]; {
		case p.t.class == streamClass:
			call.uniforms[i] = e.addStream(p)
		case p.t.innermost().class == bufferClass:
			call.uniforms[i] = e.bufferVariable(&p.declarator)
		case p.is(uniform) || p.t.ir.HasOpaque():
			d := p.declarator
			call.uniforms[i] = e.resources(&d)
		default:
			if p.passing() != tree.Out {
				call.inputs[i] = e.addInput(p, perPatch)
			}
			if p.is(out) {
				call.outputs[i] = e.addOutput(&p.declarator, perPatch)
			}
		}
	}
	return call
}

func modelOf(d *declarator, space types.Space) varying {
	return varying{modifiers: d.modifiers, name: d.name.Text, span: d.name.Span, space: space}
}

func (e *entry) addOutput(d *declarator, perPatch bool) *port {
	model := modelOf(d, types.Output)
	switch {
	case perPatch:
		model.Flags |= types.Patch
	case e.stage == types.TessControl:
		model.vertices = e.unit.Module.Modes.Vertices.Value()
	}
	return e.addPort(d.t, model)
}

func (e *entry) addInput(p *parameter, perPatch bool) *port {
	model := modelOf(&p.declarator, types.Input)
	model.parameter = p.variable
	isPatch := p.t.class == arrayClass && p.t.name != ""
	switch {
	case e.stage == types.TessControl && isPatch:
		return e.controlPointsFor(p, model, perPatch)
	case e.stage == types.TessEvaluation && isPatch:
		model.vertices = maxControlPoints
	case e.stage == types.Geometry && p.t.class == arrayClass:
		model.vertices = e.geometryInput(p)
	case e.stage == types.TessEvaluation:
		model.Flags |= types.Patch
	}
	if model.vertices > 0 {
		return e.addPort(p.t.elem, model)
	}
	first := len(e.varyings)
	input := e.addPort(p.t, model)
	if e.stage != types.TessControl && e.stage != types.Geometry && e.stage != types.Compute {
		return input
	}
	// These stages take nothing but system values outside their vertices.
	if slices.ContainsFunc(input.leaves, func(v *varying) bool { return v.builtin == types.NotBuiltin }) {
		e.errors.Warnf(p.name.Span, "nothing feeds '%s' in a %s shader, so it is zero", p.name.Text, stageNames[e.stage])
		e.varyings = e.varyings[:first]
		return nil
	}
	return input
}

// invoke calls a function with its inputs, and writes its outputs, for the given vertex if they run over vertices.
func (e *entry) invoke(b *builder, call *binding, vertex operand) {
	f := call.function
	args := make([]operand, len(f.params))
	for i := range f.params {
		p, at := &f.params[i], b.builderAt(f.params[i].name.Span)
		switch input := call.inputs[i]; {
		case call.uniforms[i] != nil:
			args[i] = call.uniforms[i](at)
		case input == nil:
			args[i] = at.zero(p.t)
		case input.t.sameAs(p.t):
			args[i] = e.readPort(at, input, operand{})
		default:
			args[i] = e.readVertices(at, input, p.t)
		}
		if call.outputs[i] != nil {
			args[i] = b.temporary(p.t, args[i].expr)
		}
	}
	result := b.builderAt(b.span).call(f, nil, args)
	if call.result == nil {
		b.run(result)
	} else {
		b.writePort(call.result, vertex, b.temporary(result.t, result.expr))
	}
	for i, output := range call.outputs {
		if output != nil {
			b.writePort(output, vertex, args[i])
		}
	}
}
