package glsl

import (
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) assignment(x *syntax.Assign) tree.Expr {
	target := c.expr(x.Target)
	o := operands{target, c.value(x.Value), x.Target.Extent(), x.Value.Extent(), x.Op}
	if isBad(target) || !c.checkWritable(target, o.xSpan) || isBad(o.y) {
		return bad
	}
	node := tree.Node{Type: typeOf(target), Precision: precisionOf(target), Span: x.Span}
	if x.Op.Kind != pp.Assign {
		return c.update(&o, node)
	}
	value := c.coerce(o.y, node.Type, x.Op.Span, "cannot assign %s to %s")
	if isBad(value) || !c.checkWholeValue(node.Type, x.Op.Span, "=") {
		return bad
	}
	if node.Type == types.VoidType {
		return c.fail(x.Op.Span, "void cannot be assigned")
	}
	inherit(value, node.Precision)
	return &tree.Assign{Node: node, Target: target, Value: value}
}

// update is a compound assignment, whose result must have the type of its target.
func (c *checker) update(o *operands, node tree.Node) tree.Expr {
	if c.hasWriteOnlyBuffers && c.memoryOf(o.x)&types.WriteOnly != 0 {
		c.errors.Warnf(o.xSpan, "this is writeonly, but '%s' reads it", o.at.Kind)
	}
	operator := &binaryOperators[operatorOfAssignment[o.at.Kind]]
	op, result := c.typeOperation(o, operator)
	if result == nil {
		return bad
	}
	if result != node.Type {
		c.errorf(o.at.Span, "'%s' gives %s here, which cannot be assigned to %s", o.at.Kind, result, node.Type).Underline(o.xSpan, o.ySpan)
		return bad
	}
	operand := o.y
	if operator.class != shift {
		operand = c.converted(operand, typeOf(operand).WithScalar(result.Scalar))
		node.Precision = c.operationPrecision(o.x, operand)
	}
	return &tree.Update{Node: node, Op: op, Target: o.x, Operand: operand}
}

func (c *checker) increment(x *syntax.Unary, target tree.Expr, node tree.Node) tree.Expr {
	if !c.checkWritable(target, x.X.Extent()) {
		return bad
	}
	op, kind := ir.OpAdd, node.Type.Scalar
	if x.Op.Kind == pp.Dec {
		op = ir.OpSub
	}
	one := c.scalar(kind, eval.Convert(kind, types.Int, 1), x.Op.Span)
	return &tree.Update{Node: node, Op: op, Target: target, Operand: one, Postfix: x.Postfix}
}
