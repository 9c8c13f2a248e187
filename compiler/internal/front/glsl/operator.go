package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

type operatorClass uint8

const (
	arithmetic operatorClass = iota
	// integral operators are arithmetic on integers alone.
	integral
	shift
	ordering
	equality
	logical
)

// binaryOperator describes an operator and the assignment made of it.
type binaryOperator struct {
	op    ir.Op
	class operatorClass
	// complaint is a format for the types of operands that do not suit it.
	complaint string
}

const cannotCompare = "cannot compare %s with %s"

var binaryOperators = [pp.KindCount]binaryOperator{
	pp.Plus:         {ir.OpAdd, arithmetic, "cannot add %s and %s"},
	pp.Minus:        {ir.OpSub, arithmetic, "cannot subtract %[2]s from %[1]s"},
	pp.Star:         {ir.OpMul, arithmetic, "cannot multiply %s by %s"},
	pp.Slash:        {ir.OpDiv, arithmetic, "cannot divide %s by %s"},
	pp.Percent:      {ir.OpRem, integral, "cannot take the remainder of %s by %s"},
	pp.Amp:          {ir.OpAnd, integral, "'&' does not apply to %s and %s"},
	pp.Pipe:         {ir.OpOr, integral, "'|' does not apply to %s and %s"},
	pp.Caret:        {ir.OpXor, integral, "'^' does not apply to %s and %s"},
	pp.Shl:          {ir.OpShl, shift, "cannot shift %s by %s"},
	pp.Shr:          {ir.OpShr, shift, "cannot shift %s by %s"},
	pp.Less:         {ir.OpLt, ordering, cannotCompare},
	pp.LessEqual:    {ir.OpLe, ordering, cannotCompare},
	pp.Greater:      {ir.OpGt, ordering, cannotCompare},
	pp.GreaterEqual: {ir.OpGe, ordering, cannotCompare},
	pp.Equal:        {ir.OpEq, equality, cannotCompare},
	pp.NotEqual:     {ir.OpNe, equality, cannotCompare},
	pp.AndAnd:       {ir.OpAnd, logical, "'&&' needs two bools, not %s and %s"},
	pp.OrOr:         {ir.OpOr, logical, "'||' needs two bools, not %s and %s"},
	pp.XorXor:       {ir.OpXor, logical, "'^^' needs two bools, not %s and %s"},
}

var operatorOfAssignment = [pp.KindCount]pp.Kind{
	pp.PlusAssign: pp.Plus, pp.MinusAssign: pp.Minus, pp.StarAssign: pp.Star, pp.SlashAssign: pp.Slash,
	pp.PercentAssign: pp.Percent, pp.ShlAssign: pp.Shl, pp.ShrAssign: pp.Shr,
	pp.AmpAssign: pp.Amp, pp.CaretAssign: pp.Caret, pp.PipeAssign: pp.Pipe,
}

// operands are the two sides of an operator, with their places in the source.
type operands struct {
	x, y         tree.Expr
	xSpan, ySpan diag.Span
	at           syntax.Operator
}

func (c *checker) binaryChain(x *syntax.Binary) tree.Expr {
	if x.Steps[0].Op.Kind == pp.Comma {
		return c.comma(x)
	}
	e, span := c.value(x.X), x.X.Extent()
	for _, step := range x.Steps {
		o := operands{e, c.value(step.Y), span, step.Y.Extent(), step.Op}
		e, span = c.binary(&o), span.To(o.ySpan)
	}
	return e
}

func (c *checker) comma(x *syntax.Binary) tree.Expr {
	last := len(x.Steps) - 1
	dropped := []tree.Expr{c.effects(x.X)}
	for _, step := range x.Steps[:last] {
		dropped = append(dropped, c.effects(step.Y))
	}
	value := c.value(x.Steps[last].Y)
	// Only ES 1.00 counts the comma among the operators of constant expressions.
	if c.version == types.ES100 && allConstant(append(dropped, value)) {
		return value
	}
	before := make([]tree.Stmt, len(dropped))
	for i, e := range dropped {
		before[i] = evaluate(e)
	}
	return sequence(before, value, x.Span)
}

func (c *checker) binary(o *operands) tree.Expr {
	if isBad(o.x) || isBad(o.y) {
		return bad
	}
	operator, span := &binaryOperators[o.at.Kind], o.xSpan.To(o.ySpan)
	switch operator.class {
	case equality:
		return c.equality(o, span)
	case logical:
		return c.logical(o, span)
	}
	op, result := c.typeOperation(o, operator)
	if result == nil {
		return bad
	}
	x, y := o.x, o.y
	if operator.class == shift {
		return c.operation(op, tree.Node{Type: result, Precision: precisionOf(x), Span: span}, x, y)
	}
	x, y = c.converted(x, typeOf(x).WithScalar(result.Scalar)), c.converted(y, typeOf(y).WithScalar(result.Scalar))
	if operator.class == ordering {
		result = types.BoolType
	}
	return c.operation(op, tree.Node{Type: result, Precision: c.operationPrecision(x, y), Span: span}, x, y)
}

// typeOperation returns the op that an operator is for its operands, and the type in which it is done.
// The type is nil after an error.
func (c *checker) typeOperation(o *operands, operator *binaryOperator) (ir.Op, *types.Type) {
	op, x, y := operator.op, typeOf(o.x), typeOf(o.y)
	if (operator.class == integral || operator.class == shift) && !c.requireIntegerOperator(o.at) {
		return op, nil
	}
	var result *types.Type
	switch {
	case x.Scalar <= types.Bool || y.Scalar <= types.Bool:
	case operator.class == shift:
		if x.Scalar.IsInteger() && y.Scalar.IsInteger() && (y.IsScalar() || x.Len == y.Len) {
			result = x
		}
	case operator.class == ordering && !(x.IsScalar() && y.IsScalar()):
	default:
		kind := c.commonKind(x.Scalar, y.Scalar)
		if kind != types.Void && (operator.class != integral || kind.IsInteger()) {
			op, result = shapeOperation(op, x.WithScalar(kind), y.WithScalar(kind))
		}
	}
	if result == nil {
		c.mismatch(o, operator)
	}
	return op, result
}

// shapeOperation fits two operands of one kind together, where * on a matrix is the linear product.
func shapeOperation(op ir.Op, x, y *types.Type) (ir.Op, *types.Type) {
	switch {
	case y.IsScalar():
		return op, x
	case x.IsScalar():
		return op, y
	case op != ir.OpMul || x.Kind != types.Matrix && y.Kind != types.Matrix:
		if x == y {
			return op, x
		}
	case x.Len != y.Rows():
	case x.Kind == types.Vector:
		return ir.OpMatMul, types.VectorOf(x.Scalar, y.Len)
	case y.Kind == types.Vector:
		return ir.OpMatMul, x.Elem
	default:
		return ir.OpMatMul, types.MatrixOf(x.Scalar, y.Len, x.Rows())
	}
	return op, nil
}

func (c *checker) requireIntegerOperator(op syntax.Operator) bool {
	return c.has(integerBits) || c.require(op.Span, "the operator '"+op.Kind.String()+"'", integerBits)
}

func (c *checker) mismatch(o *operands, operator *binaryOperator) tree.Expr {
	x, y := typeOf(o.x), typeOf(o.y)
	d := c.errorf(o.at.Span, operator.complaint, x, y).Underline(o.xSpan, o.ySpan)
	switch hasFloats := x.Scalar.IsFloat() || y.Scalar.IsFloat(); {
	case operator.op == ir.OpRem && hasFloats:
		d.Note("'%%' is for integers; write mod(x, y)")
	case operator.op == ir.OpXor && hasFloats:
		d.Note("for a power, write pow(x, y)")
	case operator.class == ordering && (x.Kind == types.Vector || y.Kind == types.Vector):
		d.Note("vectors are compared with lessThan() and its like")
	case operator.class != logical && operator.class != shift:
		c.hintMixedKinds(d, o.x, o.y)
	}
	return bad
}

func (c *checker) equality(o *operands, span diag.Span) tree.Expr {
	x, y, t := o.x, o.y, typeOf(o.x)
	if other := typeOf(y); t.IsNumeric() && other.IsNumeric() {
		if kind := c.commonKind(t.Scalar, other.Scalar); kind != types.Void {
			t = t.WithScalar(kind)
			x, y = c.converted(x, t), c.converted(y, other.WithScalar(kind))
		}
	}
	if typeOf(y) != t || t == types.VoidType {
		return c.mismatch(o, &binaryOperators[o.at.Kind])
	}
	if !c.checkWholeValue(t, o.at.Span, o.at.Kind.String()) {
		return bad
	}
	negated := o.at.Kind == pp.NotEqual
	if a, b := constantOf(x), constantOf(y); a != nil && b != nil {
		if !c.affordFolding(t, span) {
			return bad
		}
		return c.boolean(equalValues(t, a.Bits, b.Bits) != negated, span)
	}
	return &tree.Equal{Node: tree.Node{Type: types.BoolType, Precision: c.operationPrecision(x, y), Span: span}, X: x, Y: y, Negated: negated}
}

func (c *checker) logical(o *operands, span diag.Span) tree.Expr {
	operator, node := &binaryOperators[o.at.Kind], tree.Node{Type: types.BoolType, Span: span}
	switch {
	case typeOf(o.x) != types.BoolType || typeOf(o.y) != types.BoolType:
		return c.mismatch(o, operator)
	case operator.op == ir.OpXor || constantOf(o.x) != nil && constantOf(o.y) != nil:
		return c.operation(operator.op, node, o.x, o.y)
	}
	return &tree.Logical{Node: node, X: o.x, Y: o.y, Or: operator.op == ir.OpOr}
}

func (c *checker) unary(x *syntax.Unary) tree.Expr {
	e := c.value(x.X)
	t, kind := typeOf(e), x.Op.Kind
	if t == invalid || kind == pp.Tilde && !c.requireIntegerOperator(x.Op) {
		return bad
	}
	node := tree.Node{Type: t, Precision: precisionOf(e), Span: x.Span}
	switch isNumber := t.Scalar > types.Bool; {
	case kind == pp.Bang && t == types.BoolType, kind == pp.Tilde && t.Scalar.IsInteger():
		return c.operation(ir.OpNot, node, e)
	case kind == pp.Minus && isNumber:
		return c.operation(ir.OpNeg, node, e)
	case kind == pp.Plus && isNumber:
		return c.build(t, []tree.Expr{e}, x.Span)
	case (kind == pp.Inc || kind == pp.Dec) && isNumber:
		return c.increment(x, e, node)
	}
	d := c.errorf(x.Op.Span, "'%s' does not apply to %s", kind, t).Underline(x.X.Extent())
	if kind == pp.Bang && t.Scalar == types.Bool {
		d.Note("write not(x)")
	}
	return bad
}
