package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
)

// This file lets an operand be used several times, though the source evaluates it once.

// temporary declares a variable, whose first value may be nil.
func (b *builder) temporary(t *Type, first tree.Expr) operand {
	v := &tree.Var{Type: t.ir, Span: b.span}
	b.before = append(b.before, &tree.Declare{At: tree.At{Span: b.span}, Var: v, Init: first})
	return b.ref(v, t, true)
}

// once returns an operand that may be used many times, and has x evaluated only once.
func (b *builder) once(x operand) operand {
	if x.t == voidType || x.expr == nil || isRepeatable(x.expr) {
		return x
	}
	if x.t.isData() {
		return b.temporary(x.t, x.expr)
	}
	return b.pinned(x)
}

// saved is once for a number that must not follow later changes of its variable.
func (b *builder) saved(x operand) operand {
	if x.constant() != nil {
		return x
	}
	return b.temporary(x.t, x.expr)
}

// pinned is once for a place that must stay one: only its indices are saved.
func (b *builder) pinned(x operand) operand {
	var selections []tree.Expr
	for selecting := true; selecting; {
		switch e := x.expr.(type) {
		case *tree.Index, *tree.Member, *tree.Swizzle, *tree.Cells:
			selections, x.expr = append(selections, e), tree.Spine(e)
		case *tree.Sequence:
			b.before, x.expr = append(b.before, e.Before...), e.Value
		case *tree.Ref:
			selecting = false
		default:
			x.expr = b.temporary(&Type{ir: e.Info().Type}, e).expr
		}
	}
	for _, selection := range slices.Backward(selections) {
		x.expr = b.selectedAgain(selection, x.expr)
	}
	return x
}

func (b *builder) selectedAgain(selection, from tree.Expr) tree.Expr {
	switch e := selection.(type) {
	case *tree.Member:
		return &tree.Member{Node: e.Node, X: from, Field: e.Field}
	case *tree.Swizzle:
		return &tree.Swizzle{Node: e.Node, X: from, Lanes: e.Lanes}
	case *tree.Cells:
		return &tree.Cells{Node: e.Node, X: from, Columns: e.Columns, Lanes: e.Lanes}
	}
	e := selection.(*tree.Index)
	return &tree.Index{Node: e.Node, X: from, Index: b.saved(b.value(e.Index, numericFrom(e.Index.Info().Type))).expr}
}

// isRepeatable reports whether e is a constant or a short path into a variable, so that evaluating
// it again costs little and changes nothing.
func isRepeatable(e tree.Expr) bool {
	const longestPath = 8
	for range longestPath {
		switch n := e.(type) {
		case *tree.Const, *tree.SpecConst, *tree.Ref:
			return true
		case *tree.Member, *tree.Swizzle, *tree.Cells:
		case *tree.Index:
			switch n.Index.(type) {
			case *tree.Const, *tree.Ref:
			default:
				return false
			}
		default:
			return false
		}
		e = tree.Spine(e)
	}
	return false
}
