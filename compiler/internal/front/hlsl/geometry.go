package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// stream is a geometry shader's output, which its type identifies. Its methods are calls of two
// functions, whose bodies are written once the entry point's outputs are known.
type stream struct {
	t             *Type
	emit, restart *tree.Func
	port          *port
	number        int
}

func (b *builder) streamOf(t *Type) *stream {
	if i := slices.IndexFunc(b.streams, func(s *stream) bool { return s.t.sameAs(t) }); i >= 0 {
		return b.streams[i]
	}
	vertex := &tree.Var{Name: "vertex", Type: t.elem.ir, Span: b.span}
	s := &stream{t: t,
		emit:    &tree.Func{Name: "append", Params: []*tree.Var{vertex}, Result: types.VoidType, Span: b.span},
		restart: &tree.Func{Name: "restartStrip", Result: types.VoidType, Span: b.span}}
	b.streams = append(b.streams, s)
	return s
}

func (v *invocation) streamMethod(x operand) operand {
	v.restrict(v.name, types.Geometry)
	call := &tree.Call{Node: v.node(voidType)}
	switch s := v.streamOf(x.t); v.name {
	case "Append":
		v.takes(1, 1)
		call.Func, call.Args = s.emit, []tree.Expr{v.arg(0, x.t.elem).expr}
	case "RestartStrip":
		v.takes(0, 0)
		call.Func = s.restart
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

func (e *entry) addStream(p *parameter) {
	primitive := ir.Points
	switch p.t.name {
	case "LineStream":
		primitive = ir.LineStrip
	case "TriangleStream":
		primitive = ir.TriangleStrip
	}
	s, modes := e.builderAt(p.name.Span).streamOf(p.t), &e.unit.Module.Modes
	earlier := e.connectedStreams()
	const mostStreams = 4
	switch {
	case e.stage != types.Geometry:
		e.fail(p.name.Span, "only a geometry shader has streams")
	case s.port != nil:
		e.fail(p.name.Span, "two streams of one type are not supported; give each its own struct")
	case earlier > 0 && (primitive != ir.Points || modes.OutputPrimitive != ir.Points) || earlier == mostStreams:
		e.fail(p.name.Span, "there may be several streams only if they are at most %d PointStreams", mostStreams)
	}
	model := modelOf(&p.declarator, types.Output)
	if earlier > 0 {
		model.Stream = types.Some(earlier)
	}
	modes.OutputPrimitive, s.number = primitive, earlier
	s.port = e.addPort(p.t.elem, model)
}

func (e *entry) connectedStreams() (count int) {
	for _, s := range e.streams {
		if s.port != nil {
			count++
		}
	}
	return count
}

func (e *entry) finishStreams() {
	if modes := &e.unit.Module.Modes; e.stage == types.Geometry && (modes.InputPrimitive == ir.NoPrimitive || modes.OutputPrimitive == ir.NoPrimitive) {
		e.fail(e.main.result.name.Span, "a geometry shader needs an array of input vertices and an output stream")
	}
	for _, s := range e.streams {
		if s.port == nil {
			continue
		}
		b := e.builderAt(s.emit.Span)
		var number []operand
		if e.connectedStreams() > 1 {
			number = []operand{b.number(intType, float64(s.number))}
		}
		b.writePort(s.port, operand{}, b.ref(s.emit.Params[0], s.t.elem, false))
		b.run(b.op(ir.OpEmitVertex, voidType, number...))
		s.emit.Body = &tree.Block{Stmts: b.before}
		s.restart.Body = &tree.Block{Stmts: []tree.Stmt{b.statement(b.op(ir.OpEndPrimitive, voidType, number...))}}
		e.unit.Funcs = append(e.unit.Funcs, s.emit, s.restart)
	}
}
