package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file connects a geometry shader to its primitive and its streams.

// A stream's value is its number among the entry point's streams, so functions pass it as an int. Its
// methods are calls of two functions, whose bodies are written once the outputs are known.

// stream is an output of a geometry shader.
type stream struct {
	t    *Type
	port *port
}

// streamKey is the same for the types of streams that may stand for one another.
type streamKey struct {
	name   string
	vertex *types.Type
}

// streamMethods serve all the streams of one type.
type streamMethods struct{ emit, restart *tree.Func }

func (b *builder) methodsOf(t *Type) *streamMethods {
	key := streamKey{t.name, t.elem.ir}
	if b.streamMethods[key] == nil {
		method := func(name string, params ...*tree.Var) *tree.Func {
			number := &tree.Var{Name: "stream", Type: t.ir, Span: b.span}
			return &tree.Func{Name: name, Params: append([]*tree.Var{number}, params...), Result: types.VoidType, Span: b.span}
		}
		b.streamMethods[key] = &streamMethods{method("append", &tree.Var{Name: "vertex", Type: t.elem.ir, Span: b.span}), method("restartStrip")}
	}
	return b.streamMethods[key]
}

func (v *invocation) streamMethod(x operand) operand {
	v.restrict(v.name, types.Geometry)
	call := &tree.Call{Node: v.node(voidType), Args: []tree.Expr{x.expr}}
	switch methods := v.methodsOf(x.t); v.name {
	case "Append":
		v.takes(1, 1)
		call.Func, call.Args = methods.emit, append(call.Args, v.arg(0, x.t.elem).expr)
	case "RestartStrip":
		v.takes(0, 0)
		call.Func = methods.restart
	default:
		return v.noMethod(x)
	}
	return v.value(call, voidType)
}

// geometryInput notes the primitive that a parameter names, and returns its count of vertices.
func (e *entry) geometryInput(p *parameter) int {
	modes := &e.unit.Module.Modes
	if modes.InputPrimitive == ir.NoPrimitive {
		modes.InputPrimitive = p.primitive
	}
	switch primitive := modes.InputPrimitive; {
	case primitive == ir.NoPrimitive:
		e.fail(p.name.Span, "'%s' needs point, line, triangle, lineadj or triangleadj before its type", p.name.Text)
	case p.primitive != ir.NoPrimitive && p.primitive != primitive || p.t.length != primitive.Vertices():
		e.fail(p.name.Span, "the input is %s, so '%s' must have %d elements", primitive, p.name.Text, primitive.Vertices())
	}
	return p.t.length
}

func (e *entry) addStream(p *parameter) variable {
	primitive := ir.Points
	switch p.t.name {
	case "LineStream":
		primitive = ir.LineStrip
	case "TriangleStream":
		primitive = ir.TriangleStrip
	}
	modes, number := &e.unit.Module.Modes, len(e.streams)
	const maxStreams = 4
	switch {
	case e.stage != types.Geometry:
		e.fail(p.name.Span, "only a geometry shader has streams")
	case number > 0 && (primitive != ir.Points || modes.OutputPrimitive != ir.Points) || number == maxStreams:
		e.fail(p.name.Span, "there may be several streams only if they are at most %d PointStreams", maxStreams)
	}
	model := modelOf(&p.declarator, types.Output)
	if number > 0 {
		model.Stream = types.Some(number)
	}
	modes.OutputPrimitive, e.streams = primitive, append(e.streams, stream{p.t, e.addPort(p.t.elem, model)})
	return func(b *builder) operand { return b.number(p.t, float64(number)) }
}

func (e *entry) finishStreams() {
	if modes := &e.unit.Module.Modes; e.stage == types.Geometry && (modes.InputPrimitive == ir.NoPrimitive || modes.OutputPrimitive == ir.NoPrimitive) {
		e.fail(e.main.result.name.Span, "a geometry shader needs an array of input vertices and an output stream")
	}
	for number, s := range e.streams {
		methods := e.builderAt(e.main.result.name.Span).methodsOf(s.t)
		b := e.builderAt(methods.emit.Span)
		var named []operand
		if len(e.streams) > 1 {
			named = []operand{b.number(intType, float64(number))}
		}
		b.writePort(s.port, operand{}, b.ref(methods.emit.Params[1], s.t.elem, false))
		b.run(b.op(ir.OpEmitVertex, voidType, named...))
		e.addStreamCase(methods.emit, number, b.before)
		e.addStreamCase(methods.restart, number, []tree.Stmt{b.statement(b.op(ir.OpEndPrimitive, voidType, named...))})
	}
}

// addStreamCase makes a method run some statements for one stream. The first of its type needs no test.
func (e *entry) addStreamCase(method *tree.Func, number int, statements []tree.Stmt) {
	body := &tree.Block{Stmts: statements}
	if method.Body == nil {
		method.Body, e.unit.Funcs = body, append(e.unit.Funcs, method)
		return
	}
	b := e.builderAt(method.Span)
	chosen := b.op(ir.OpEq, boolType, b.ref(method.Params[0], intType, false), b.number(intType, float64(number)))
	method.Body = &tree.Block{Stmts: []tree.Stmt{&tree.If{At: tree.At{Span: b.span}, Arms: []tree.Arm{{Condition: chosen.expr, Body: body}}, Else: method.Body}}}
}
