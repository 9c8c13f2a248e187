package tree

import "slices"

// Children appends to list the expressions and statements directly inside node, which is an Expr or
// a Stmt, in source order.
func Children(list []any, node any) []any {
	expr := func(exprs ...Expr) {
		for _, e := range exprs {
			if e != nil {
				list = append(list, e)
			}
		}
	}
	stmt := func(stmts ...Stmt) {
		for _, s := range stmts {
			if s != nil {
				list = append(list, s)
			}
		}
	}
	switch n := node.(type) {
	case *Member, *Swizzle, *Cells:
		expr(Spine(n.(Expr)))
	case *Index:
		expr(n.X, n.Index)
	case *Operation:
		expr(n.Args...)
		expr(n.Outs...)
	case *Construct:
		expr(n.Args...)
	case *Equal:
		expr(n.X, n.Y)
	case *Logical:
		expr(n.X, n.Y)
	case *Conditional:
		for _, arm := range n.Arms {
			expr(arm.Condition, arm.Value)
		}
		expr(n.Else)
	case *Assign:
		expr(n.Target, n.Value)
	case *Update:
		expr(n.Target, n.Operand)
	case *Call:
		expr(n.Args...)
	case *Sequence:
		stmt(n.Before...)
		expr(n.Value)
	case *Block:
		stmt(n.Stmts...)
	case *Declare:
		expr(n.Init)
	case *Evaluate:
		expr(n.X)
	case *If:
		for _, arm := range n.Arms {
			expr(arm.Condition)
			stmt(arm.Body)
		}
		stmt(n.Else)
	case *Switch:
		expr(n.Selector)
		for _, c := range n.Cases {
			stmt(c.Stmts...)
		}
	case *Loop:
		stmt(n.Init)
		expr(n.Condition, n.Step)
		stmt(n.Body)
	case *Return:
		expr(n.Value)
	}
	return list
}

// Inspect visits node and, while visit returns true, all that is inside it, in source order and
// without recursion.
func Inspect(node any, visit func(node any) bool) {
	for stack := append(make([]any, 0, 16), node); len(stack) > 0; {
		rest := len(stack) - 1
		node, stack = stack[rest], stack[:rest]
		if visit(node) {
			stack = Children(stack, node)
			slices.Reverse(stack[rest:])
		}
	}
}

// RootVar returns the variable that e is a part of, or nil when e is not a place.
func RootVar(e Expr) *Var {
	for {
		switch n := e.(type) {
		case *Ref:
			return n.Var
		case *Member, *Index, *Swizzle, *Cells:
			e = Spine(e)
		case *Sequence:
			e = n.Value
		default:
			return nil
		}
	}
}
