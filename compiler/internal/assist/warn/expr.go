package warn

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file walks expressions.

// value walks an expression that is read, whose result flows into sink.
func (w *walker) value(e tree.Expr, sink node) {
	base := len(w.spine)
	for ; e != nil; e = tree.Spine(e) {
		w.spine = append(w.spine, e)
	}
	for last := len(w.spine) - 1; last >= base; last-- {
		e, w.spine = w.spine[last], w.spine[:last]
		w.beyondSpine(e, sink)
	}
}

func (w *walker) values(list []tree.Expr, sink node) {
	for _, e := range list {
		w.value(e, sink)
	}
}

// beyondSpine walks the operands of e other than the one that tree.Spine gives.
func (w *walker) beyondSpine(e tree.Expr, sink node) {
	switch e := e.(type) {
	case *tree.Ref:
		w.read(e, sink)
	case *tree.Index:
		w.value(e.Index, sink)
	case *tree.Construct:
		w.values(e.Args[min(1, len(e.Args)):], sink)
	case *tree.Equal:
		w.value(e.Y, sink)
	case *tree.Logical:
		leave := w.branch()
		w.value(e.Y, sink)
		leave()
	case *tree.Conditional:
		w.conditional(e, sink)
	case *tree.Operation:
		w.operation(e, sink)
	case *tree.Assign:
		w.assign(e.Target, sink, e.Value)
	case *tree.Update:
		w.assign(e.Target, sink, e.Target, e.Operand)
	case *tree.Call:
		w.call(e, sink)
	case *tree.Sequence:
		w.statements(e.Before)
		w.value(e.Value, sink)
	}
}

func (w *walker) read(ref *tree.Ref, sink node) {
	v := w.variableOf(ref.Var)
	w.connect(v.node, sink)
	if ref.Var.Global != nil {
		w.connect(v.node, w.function.reads)
	}
	// Under a branch in a loop, an earlier turn may have set it.
	if v.unset && w.guards == 0 {
		w.diags.Warnf(ref.Span, "'%s' is read before it is set", ref.Var.Name).
			Note("it starts as zero here, but other compilers leave it undefined")
		v.unset = false
	}
}

func (w *walker) assign(target tree.Expr, sink node, sources ...tree.Expr) {
	value := w.newNode()
	w.values(sources, value)
	w.write(target, value)
	w.connect(value, sink)
}

// write stores a value in a place. Setting a part counts as setting the whole.
func (w *walker) write(place tree.Expr, value node) {
	for ; place != nil; place = tree.Spine(place) {
		switch part := place.(type) {
		case *tree.Index:
			w.value(part.Index, value)
		case *tree.Ref:
			v := w.variableOf(part.Var)
			w.connect(value, v.node)
			w.connect(w.control, v.node)
			v.unset = false
			if part.Var.Global != nil {
				w.written[part.Var.Global] = true
			}
		}
	}
}

func (w *walker) conditional(e *tree.Conditional, sink node) {
	leave := w.branch()
	for _, arm := range e.Arms {
		w.test(arm.Condition)
		w.value(arm.Value, sink)
	}
	w.value(e.Else, sink)
	w.connect(w.control, sink)
	leave()
}

func (w *walker) operation(e *tree.Operation, sink node) {
	rest := e.Args
	if tree.Spine(e) != nil {
		rest = rest[1:]
	}
	w.values(rest, sink)
	for _, out := range e.Outs {
		w.write(out, w.join(sink, nowhere))
	}
	if e.Op.Is(ir.Writes) {
		w.hasEffects = true
	}
	w.noteDerivative(e)
}

// call takes the results to depend on this call's arguments and on the globals that the callee reads.
func (w *walker) call(e *tree.Call, sink node) {
	callee := w.functionOf(e.Func)
	result := w.join(callee.reads, nowhere)
	for i, arg := range e.Args {
		param := e.Func.Params[i]
		if param.Passing != tree.In {
			w.write(arg, result)
		}
		if param.Passing != tree.Out {
			passed := w.newNode()
			w.value(arg, passed)
			w.connect(passed, w.variableOf(param).node)
			w.connect(passed, result)
		}
	}
	w.connect(result, sink)
	w.connect(callee.reads, w.function.reads)
	w.connect(w.control, callee.called)
	w.connect(w.function.called, callee.called)
}
