package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) conditional(x *syntax.Conditional) tree.Expr {
	arms, values := make([]tree.Choice, len(x.Arms)), make([]tree.Expr, len(x.Arms)+1)
	failed := false
	c.body.branches++
	for i, arm := range x.Arms {
		arms[i].Condition, values[i] = c.condition(arm.Cond), c.value(arm.Then)
		failed = failed || isBad(arms[i].Condition)
	}
	values[len(arms)] = c.value(x.Else)
	c.body.branches--
	if failed || slices.ContainsFunc(values, isBad) {
		return bad
	}
	t := c.typeOfChoice(x, values)
	if t == invalid {
		return bad
	}
	for i := range values {
		values[i] = c.converted(values[i], t)
		if i < len(arms) {
			arms[i].Value = values[i]
		}
	}
	e := &tree.Conditional{Node: tree.Node{Type: t, Precision: c.operationPrecision(values...), Span: x.Span}, Arms: arms, Else: values[len(arms)]}
	return foldConditional(e)
}

// typeOfChoice returns the type that all the values of a ?: chain convert to.
func (c *checker) typeOfChoice(x *syntax.Conditional, values []tree.Expr) *types.Type {
	t := typeOf(values[len(x.Arms)])
	for i, arm := range slices.Backward(x.Arms) {
		switch other := typeOf(values[i]); {
		case c.target.Converts(other, t):
		case c.target.Converts(t, other):
			t = other
		default:
			d := c.errorf(arm.Then.Extent(), "the two sides of ':' have different types, %s and %s", other, t)
			c.hintMixedKinds(d, values[i], values[i+1])
			return invalid
		}
	}
	if !c.checkWholeValue(t, x.Span, "?:") {
		return invalid
	}
	return t
}

// foldConditional chooses among constants. One part that is not constant keeps the whole from being so.
func foldConditional(e *tree.Conditional) tree.Expr {
	chosen := constantOf(e.Else)
	for _, arm := range slices.Backward(e.Arms) {
		condition, value := constantOf(arm.Condition), constantOf(arm.Value)
		if chosen == nil || condition == nil || value == nil {
			return e
		}
		if !condition.IsZero() {
			chosen = value
		}
	}
	return &tree.Const{Node: e.Node, Value: chosen}
}
