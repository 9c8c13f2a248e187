package lower

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// value evaluates an expression and reads it. It is nil for a void one.
func (l *lowering) value(e tree.Expr) *ir.Value { return l.read(l.evaluate(e)) }

// evaluate goes down the expression's spine with a loop and back up it, so that a chain costs no stack.
func (l *lowering) evaluate(e tree.Expr) operand {
	base := len(l.spine)
	for inner := tree.Spine(e); inner != nil; inner = tree.Spine(e) {
		l.spine, e = append(l.spine, e), inner
	}
	result := l.leaf(e)
	for len(l.spine) > base {
		last := len(l.spine) - 1
		e, l.spine = l.spine[last], l.spine[:last]
		result = l.link(e, result)
	}
	return result
}

// leaf evaluates an expression that has no spine.
func (l *lowering) leaf(e tree.Expr) operand {
	result := operand{node: e.Info()}
	switch e := e.(type) {
	case *tree.Ref:
		return l.variable(e)
	case *tree.Sequence:
		return l.sequence(e)
	case *tree.Const:
		result.value = l.Func.Const(l.irConstant(e.Value))
	case *tree.SpecConst:
		result.value = l.Func.Spec(e.Spec)
	case *tree.Operation:
		held := len(l.held)
		result.value = l.leafOperation(e)
		l.held = l.held[:held]
	case *tree.Construct:
		l.atNode(&e.Node)
		result.value = l.construct(e.Type, nil)
	case *tree.Conditional:
		result.value = l.conditional(e)
	case *tree.Assign:
		result.value = l.assign(e)
	case *tree.Update:
		result.value = l.update(e)
	case *tree.Call:
		result.value = l.call(e)
	}
	return result
}

// link evaluates an expression whose spine has given first.
func (l *lowering) link(e tree.Expr, first operand) operand {
	node, held := e.Info(), len(l.held)
	result := operand{node: node}
	switch e := e.(type) {
	case *tree.Member:
		l.atNode(node)
		return l.part(node, first, e.Field)
	case *tree.Index:
		return l.index(e, first)
	case *tree.Swizzle:
		l.atNode(node)
		return l.swizzle(node, first, e.Lanes)
	case *tree.Cells:
		l.atNode(node)
		return l.cells(e, first)
	case *tree.Operation:
		result.value = l.operation(e, l.arguments(first, e.Args[1:]))
	case *tree.Construct:
		args := l.arguments(first, e.Args[1:])
		l.atNode(node)
		result.value = l.construct(e.Type, args)
	case *tree.Equal:
		result.value = l.comparison(e, l.read(first), l.value(e.Y))
	case *tree.Logical:
		result.value = l.logical(e, l.read(first))
	}
	l.held = l.held[:held]
	return result
}

// arguments reads first, then evaluates and reads each of the rest. The list is the top of l.held.
func (l *lowering) arguments(first operand, rest []tree.Expr) []typed {
	start := len(l.held)
	l.held = append(l.held, typed{l.read(first), first.node.Type})
	for _, e := range rest {
		arg := typed{l.value(e), e.Info().Type}
		l.held = append(l.held, arg)
	}
	return l.held[start:]
}

func (l *lowering) sequence(e *tree.Sequence) operand {
	l.statements(e.Before)
	if l.Region.IsTerminated() {
		// What follows a discard never runs, so it goes to a region that nothing holds.
		l.Region = &ir.Region{}
	}
	if e.Value == nil {
		return operand{node: &e.Node}
	}
	return l.evaluate(e.Value)
}

func (l *lowering) assign(e *tree.Assign) *ir.Value {
	target := l.evaluate(e.Target)
	value := l.value(e.Value)
	l.atNode(&e.Node)
	l.write(target, value)
	return value
}

func (l *lowering) update(e *tree.Update) *ir.Value {
	target := l.evaluate(e.Target)
	right := typed{l.value(e.Operand), e.Operand.Info().Type}
	old := typed{l.read(target), target.node.Type}
	l.atNode(&e.Node)
	l.Precision = max(l.Precision, target.node.Precision)
	if e.Op != ir.OpShl && e.Op != ir.OpShr {
		l.Precision = max(l.Precision, e.Operand.Info().Precision)
	}
	left := old
	if e.Via != nil {
		left = typed{l.convert(e.Via, old), e.Via}
	}
	updated := l.convert(old.t, typed{l.apply(e.Op, 0, left.t, []typed{left, right}), left.t})
	l.write(target, updated)
	if e.Postfix {
		return old.value
	}
	return updated
}
