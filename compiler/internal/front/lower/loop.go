package lower

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// jumpTarget is a loop or switch that break may leave.
type jumpTarget struct {
	control *ir.Value
	// turn is the Block around the body of a do-while, which continue leaves to reach the test.
	turn              *ir.Value
	broken, continued bool
}

func (l *lowering) enter(control *ir.Value, hints ir.Flags) *jumpTarget {
	control.Flags = hints
	target := &jumpTarget{control: control}
	l.jumps = append(l.jumps, target)
	return target
}

func (l *lowering) finish(target *jumpTarget) {
	l.jumps = l.jumps[:len(l.jumps)-1]
	l.after(target.control, target.broken)
}

func (l *lowering) breakOut() {
	target := l.jumps[len(l.jumps)-1]
	target.broken = true
	l.Branch(ir.OpExit, target.control)
}

func (l *lowering) continueLoop() {
	for _, target := range slices.Backward(l.jumps) {
		if target.control.Op != ir.OpLoop {
			continue
		}
		target.continued = true
		if target.turn != nil {
			l.Branch(ir.OpExit, target.turn)
		} else {
			l.Branch(ir.OpContinue, target.control)
		}
		return
	}
}

func (l *lowering) loop(s *tree.Loop) {
	l.statement(s.Init)
	l.at(loopHeader(s))
	loop := l.Control(ir.OpLoop)
	target := l.enter(loop, s.Hints)
	l.within(loop, ir.Body, func() {
		if s.TestLast {
			l.turnBeforeTest(s.Body, target)
			l.loopTest(s.Condition)
		} else {
			l.loopTest(s.Condition)
			l.statement(s.Body)
		}
		l.Loc = loop.Loc
		if !l.Region.IsTerminated() {
			l.Branch(ir.OpContinue, loop)
		}
	})
	l.within(loop, ir.Continuing, func() {
		if s.Step != nil {
			l.evaluate(s.Step)
		}
		l.Branch(ir.OpNext, loop)
	})
	l.finish(target)
}

// loopHeader is the span that a loop's own branches have: pointing at them should not light the whole body.
func loopHeader(s *tree.Loop) diag.Span {
	if s.Condition != nil {
		return s.Condition.Info().Span
	}
	return diag.Span{Start: s.Span.Start, End: min(s.Span.Start+1, s.Span.End)}
}

func (l *lowering) loopTest(condition tree.Expr) {
	if c, isConstant := condition.(*tree.Const); condition == nil || isConstant && !c.Value.IsZero() || l.Region.IsTerminated() {
		return
	}
	test := l.ifOn(condition)
	l.within(test, ir.Then, func() { l.leave(test) })
	l.within(test, ir.Else, l.breakOut)
}

func (l *lowering) turnBeforeTest(body tree.Stmt, target *jumpTarget) {
	if !hasOwnContinue(body) {
		l.statement(body)
		return
	}
	target.turn = l.Control(ir.OpBlock)
	open := false
	l.within(target.turn, ir.Body, func() {
		l.statement(body)
		open = l.leave(target.turn)
	})
	l.after(target.turn, open || target.continued)
}

func hasOwnContinue(body tree.Stmt) (found bool) {
	tree.Inspect(body, func(node any) bool {
		switch node.(type) {
		case *tree.Continue:
			found = true
		case *tree.Loop, tree.Expr:
			return false
		}
		return !found
	})
	return found
}
