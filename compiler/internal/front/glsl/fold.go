package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// constantOf returns the value of a constant expression, or nil for any other.
func constantOf(e tree.Expr) *ir.Constant {
	if constant, isConst := e.(*tree.Const); isConst && constant.Type != invalid {
		return constant.Value
	}
	return nil
}

func allConstant(list []tree.Expr) bool {
	return !slices.ContainsFunc(list, func(e tree.Expr) bool { return constantOf(e) == nil })
}

func foldOperation(e *tree.Operation) tree.Expr {
	if !allConstant(e.Args) || !eval.Foldable(e.Op) {
		return e
	}
	values := make([]*ir.Constant, len(e.Args))
	for i, arg := range e.Args {
		if values[i] = constantOf(arg); e.Op.Is(ir.Lanewise) && values[i].Type.IsScalar() && !e.Type.IsScalar() {
			values[i] = ir.Fill(e.Type.WithScalar(values[i].Type.Scalar), values[i].Bits[0])
		}
	}
	return &tree.Const{Node: e.Node, Value: eval.Fold(e.Op, e.Imm, e.Type, values...)}
}

// equalValues compares the words of two constants as == does, for which zeros are equal and NaNs are not.
func equalValues(t *types.Type, a, b []uint64) bool {
	if !t.IsAggregate() {
		return slices.EqualFunc(a[:t.Scalars()], b[:t.Scalars()], func(x, y uint64) bool { return eval.Lane(ir.OpEq, t.Scalar, x, y, 0) != 0 })
	}
	for i := range t.Members() {
		member := t.Member(i)
		if !equalValues(member, a, b) {
			return false
		}
		a, b = a[member.Scalars():], b[member.Scalars():]
	}
	return true
}

// affordFolding reports whether the limits allow one more constant of a type.
func (c *checker) affordFolding(t *types.Type, span diag.Span) bool {
	if c.foldedWords += t.Scalars(); c.foldedWords > diag.MaxTotalScalars || t.Scalars() > diag.MaxScalars {
		c.errorf(span, "this shader's constants are too large: one may have %d components, and all together %d", diag.MaxScalars, diag.MaxTotalScalars)
		c.foldedWords = diag.MaxTotalScalars
		return false
	}
	return true
}

// foldConstruct evaluates a constructor of constants.
func (c *checker) foldConstruct(node tree.Node, args []tree.Expr) tree.Expr {
	t := node.Type
	if !c.affordFolding(t, node.Span) {
		return bad
	}
	if t.IsAggregate() {
		words := make([]uint64, 0, t.Scalars())
		for _, arg := range args {
			words = append(words, constantOf(arg).Bits...)
		}
		return &tree.Const{Node: node, Value: &ir.Constant{Type: t, Bits: words}}
	}
	value := ir.Zero(t)
	for i := range value.Bits {
		if arg, component, filler := sourceOfComponent(t, args, i); arg < 0 {
			value.Bits[i] = eval.Convert(t.Scalar, types.Int, filler)
		} else {
			source := constantOf(args[arg])
			value.Bits[i] = eval.Convert(t.Scalar, source.Type.Scalar, source.Bits[component])
		}
	}
	return &tree.Const{Node: node, Value: value}
}

// sourceOfComponent finds where a numeric constructor takes its component i from: a component of an
// argument, or when arg is negative, the filler 0 or 1.
func sourceOfComponent(t *types.Type, args []tree.Expr, i int) (arg, component int, filler uint64) {
	first, column, row := typeOf(args[0]), i/t.Rows(), i%t.Rows()
	switch {
	case len(args) == 1 && first.IsScalar():
		if t.Kind == types.Matrix && row != column {
			return -1, 0, 0
		}
		return 0, 0, 0
	case t.Kind == types.Matrix && first.Kind == types.Matrix:
		if column < first.Len && row < first.Rows() {
			return 0, column*first.Rows() + row, 0
		}
		if row == column {
			filler = 1
		}
		return -1, 0, filler
	}
	for i >= typeOf(args[arg]).Scalars() {
		i, arg = i-typeOf(args[arg]).Scalars(), arg+1
	}
	return arg, i, 0
}
