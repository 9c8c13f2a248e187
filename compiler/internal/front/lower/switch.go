package lower

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

func (l *lowering) switchStatement(s *tree.Switch) {
	selector := l.value(s.Selector)
	l.hoistSharedVariables(s)
	l.at(s.Selector.Info().Span)
	control := l.Control(ir.OpSwitch, selector)
	target, hasDefault := l.enter(control, s.Hints), false
	for i, c := range s.Cases {
		hasDefault = hasDefault || c.Default
		control.AddCase(c.Case)
		l.within(control, i, func() {
			l.statements(c.Stmts)
			if l.Region.IsTerminated() {
				return
			}
			l.at(c.Span)
			if i == len(s.Cases)-1 {
				l.breakOut()
			} else {
				l.Branch(ir.OpFallthrough, control).Imm = uint32(i + 1)
			}
		})
	}
	if !hasDefault {
		control.AddCase(ir.Case{Default: true})
		l.within(control, len(s.Cases), l.breakOut)
	}
	l.finish(target)
}

// hoistSharedVariables makes, before the switch, each variable that one case declares and a later one uses.
func (l *lowering) hoistSharedVariables(s *tree.Switch) {
	declaredIn := map[*tree.Var]int{}
	for i, c := range s.Cases {
		tree.Inspect(&tree.Block{Stmts: c.Stmts}, func(node any) bool {
			switch n := node.(type) {
			case *tree.Declare:
				declaredIn[n.Var] = i
			case *tree.Ref:
				if at, declared := declaredIn[n.Var]; declared && at != i && n.Var.Address == nil {
					l.clear(l.newVariable(n.Var))
				}
			}
			return true
		})
	}
}
