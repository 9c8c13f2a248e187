package lower

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// longChain is the most arms that are lowered as Ifs inside one another. A longer chain is a Block
// of Ifs side by side, so that it is not deep.
const longChain = 8

// within fills one region of a control instruction.
func (l *lowering) within(control *ir.Value, region int, fill func()) {
	if l.depth == ir.MaxDepth {
		l.diags.Errorf(l.module.Location(control.Loc).Span, "control flow is nested more than %d levels deep", ir.MaxDepth)
	}
	outer := l.Region
	l.Region, l.Loc = control.Region(region), control.Loc
	l.depth++
	fill()
	l.depth--
	l.Region = outer
}

// leave ends a region that is still open with an exit, and reports whether it was open.
func (l *lowering) leave(control *ir.Value, results ...*ir.Value) bool {
	if l.Region.IsTerminated() {
		return false
	}
	l.Loc = control.Loc
	l.Branch(ir.OpExit, control, results...)
	return true
}

// after ends the region when nothing comes out of the control instruction just lowered.
func (l *lowering) after(control *ir.Value, exited bool) {
	l.Loc = control.Loc
	if !exited {
		l.End(ir.OpUnreachable)
	}
}

// chain is an else-if or ?: chain. Arm number arms is the last resort, which has no condition.
type chain struct {
	// node is the chain's type, precision and span.
	node      tree.Node
	hints     ir.Flags
	arms      int
	condition func(arm int) tree.Expr
	body      func(arm int) *ir.Value
}

func (l *lowering) ifStatement(s *tree.If) {
	l.choose(&chain{
		node:      tree.Node{Type: types.VoidType, Span: s.Span},
		hints:     s.Hints,
		arms:      len(s.Arms),
		condition: func(arm int) tree.Expr { return s.Arms[arm].Condition },
		body: func(arm int) *ir.Value {
			if arm < len(s.Arms) {
				l.statement(s.Arms[arm].Body)
			} else {
				l.statement(s.Else)
			}
			return nil
		},
	})
}

func (l *lowering) conditional(e *tree.Conditional) *ir.Value {
	return l.choose(&chain{
		node:      e.Node,
		arms:      len(e.Arms),
		condition: func(arm int) tree.Expr { return e.Arms[arm].Condition },
		body: func(arm int) *ir.Value {
			if arm < len(e.Arms) {
				return l.value(e.Arms[arm].Value)
			}
			return l.value(e.Else)
		},
	})
}

func (l *lowering) choose(c *chain) *ir.Value {
	if c.arms == 1 || c.arms <= longChain && l.depth < diag.MaxNesting {
		return l.nestedArms(c, 0)
	}
	l.at(c.node.Span)
	block, exited := l.Control(ir.OpBlock), false
	l.within(block, ir.Body, func() {
		for arm := range c.arms {
			test := l.test(c, arm)
			l.within(test, ir.Then, func() { exited = l.yield(c, block, c.body(arm)) || exited })
			l.within(test, ir.Else, func() { l.leave(test) })
		}
		exited = l.yield(c, block, c.body(c.arms)) || exited
	})
	return l.outcome(c, block, exited)
}

func (l *lowering) nestedArms(c *chain, arm int) *ir.Value {
	if arm == c.arms {
		return c.body(arm)
	}
	test, exited := l.test(c, arm), false
	l.within(test, ir.Then, func() { exited = l.yield(c, test, c.body(arm)) })
	l.within(test, ir.Else, func() { exited = l.yield(c, test, l.nestedArms(c, arm+1)) || exited })
	return l.outcome(c, test, exited)
}

func (l *lowering) test(c *chain, arm int) *ir.Value {
	test := l.ifOn(c.condition(arm))
	test.Flags = c.hints
	return test
}

func (l *lowering) ifOn(condition tree.Expr) *ir.Value {
	value := l.value(condition)
	l.at(condition.Info().Span)
	return l.Control(ir.OpIf, value)
}

func (l *lowering) yield(c *chain, control, value *ir.Value) bool {
	if c.node.Type == types.VoidType {
		return l.leave(control)
	}
	return l.leave(control, value)
}

func (l *lowering) outcome(c *chain, control *ir.Value, exited bool) *ir.Value {
	l.after(control, exited)
	if c.node.Type == types.VoidType {
		return nil
	}
	l.atNode(&c.node)
	result := l.Func.AddPhi(&control.Control().Results, l.irType(c.node.Type), l.Loc)
	result.Precision = c.node.Precision
	return result
}

func (l *lowering) logical(e *tree.Logical, x *ir.Value) *ir.Value {
	l.at(e.Span)
	test, undecided, decided := l.Control(ir.OpIf, x), ir.Then, ir.Else
	if e.Or {
		undecided, decided = decided, undecided
	}
	l.within(test, undecided, func() { l.leave(test, l.value(e.Y)) })
	l.within(test, decided, func() { l.leave(test, l.Func.Const(ir.Boolean(e.Or))) })
	return l.Func.AddPhi(&test.Control().Results, types.BoolType, test.Loc)
}
