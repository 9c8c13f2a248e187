package lower

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

func (l *lowering) statements(list []tree.Stmt) {
	for _, s := range list {
		l.statement(s)
	}
}

func (l *lowering) statement(s tree.Stmt) {
	if s == nil || l.Region.IsTerminated() {
		return
	}
	l.expectInstructions(0, s.Where())
	switch s := s.(type) {
	case *tree.Block:
		l.statements(s.Stmts)
	case *tree.Declare:
		l.declare(s)
	case *tree.Evaluate:
		l.evaluate(s.X)
	case *tree.If:
		l.ifStatement(s)
	case *tree.Switch:
		l.switchStatement(s)
	case *tree.Loop:
		l.loop(s)
	case *tree.Break:
		l.at(s.Span)
		l.breakOut()
	case *tree.Continue:
		l.at(s.Span)
		l.continueLoop()
	case *tree.Discard:
		l.at(s.Span)
		l.End(ir.OpDiscard)
	case *tree.Return:
		l.returnStatement(s)
	}
}

func (l *lowering) declare(s *tree.Declare) {
	pointer := s.Var.Address
	if pointer == nil {
		pointer = l.newVariable(s.Var)
	}
	if s.Init == nil {
		l.at(s.Span)
		l.clear(pointer)
		return
	}
	value := l.value(s.Init)
	l.at(s.Var.Span.To(s.Init.Info().Span))
	l.write(operand{pointer: pointer}, value)
}

func (l *lowering) newVariable(v *tree.Var) *ir.Value {
	l.at(v.Span)
	return l.declared(v, l.Var(v.Name, l.irType(v.Type), v.Precision))
}

// declared records where a variable or parameter lives.
func (l *lowering) declared(v *tree.Var, pointer *ir.Value) *ir.Value {
	pointer.Precision = v.Precision
	if v.Precise {
		pointer.Flags |= ir.Precise
		l.hasPreciseVariables = true
	}
	l.chargeStorage(v.Type, v.Span)
	v.Address = pointer
	return pointer
}

// clear makes a variable read as zero.
func (l *lowering) clear(pointer *ir.Value) {
	if t := pointer.Type.Elem; !t.HasOpaque() {
		l.Store(pointer, l.zero(t))
	}
}

func (l *lowering) returnStatement(s *tree.Return) {
	var value *ir.Value
	if s.Value != nil {
		value = l.value(s.Value)
	}
	l.at(s.Span)
	if value == nil || value.Type != l.Func.Result || value.Type.Scalars() == 0 {
		l.returnZero()
	} else {
		l.End(ir.OpReturn, value)
	}
}
