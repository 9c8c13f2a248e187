package warn

import "github.com/selenite/selenite/compiler/internal/front/tree"

// This file walks statements, keeping track of what decides whether they run.

func (w *walker) statements(list []tree.Stmt) {
	for _, s := range list {
		w.statement(s)
	}
}

func (w *walker) statement(s tree.Stmt) {
	switch s := s.(type) {
	case *tree.Block:
		w.statements(s.Stmts)
	case *tree.Declare:
		v := w.variableOf(s.Var)
		w.value(s.Init, v.node)
		v.unset = s.Init == nil && s.Var.Name != ""
	case *tree.Evaluate:
		w.value(s.X, nowhere)
	case *tree.If:
		w.ifStatement(s)
	case *tree.Switch:
		w.switchStatement(s)
	case *tree.Loop:
		w.loopStatement(s)
	case *tree.Break:
		w.connect(w.control, w.exits)
	case *tree.Continue:
		w.connect(w.control, w.loop)
	case *tree.Discard:
		w.hasEffects = true
	case *tree.Return:
		w.value(s.Value, nowhere)
		w.connect(w.control, w.loop)
		w.returns = w.join(w.returns, w.control)
	}
}

// branch enters code that may not run. Leaving restores the control, but for any returns that were met.
func (w *walker) branch() (leave func()) {
	outer, returns, guards := w.control, w.returns, w.guards
	if w.loop != nowhere {
		w.guards++
	}
	return func() {
		w.control, w.guards = outer, guards
		if w.returns != returns {
			w.control = w.join(outer, w.returns)
		}
	}
}

// test makes what follows depend on a condition.
func (w *walker) test(condition tree.Expr) {
	control := w.join(w.control, nowhere)
	w.value(condition, control)
	w.control = control
}

func (w *walker) ifStatement(s *tree.If) {
	leave := w.branch()
	for _, arm := range s.Arms {
		w.test(arm.Condition)
		w.statement(arm.Body)
	}
	w.statement(s.Else)
	leave()
}

func (w *walker) switchStatement(s *tree.Switch) {
	leave, exits := w.branch(), w.exits
	w.test(s.Selector)
	w.exits = w.control
	for _, c := range s.Cases {
		w.statements(c.Stmts)
	}
	w.exits = exits
	leave()
}

func (w *walker) loopStatement(s *tree.Loop) {
	w.statement(s.Init)
	guards, exits, loop := w.guards, w.exits, w.loop
	leave := w.branch()
	w.test(nil)
	w.guards, w.exits, w.loop = guards, w.control, w.control
	if !s.TestLast {
		w.value(s.Condition, w.loop)
	}
	w.statement(s.Body)
	w.value(s.Step, nowhere)
	if s.TestLast {
		w.value(s.Condition, w.loop)
	}
	w.exits, w.loop = exits, loop
	leave()
}
