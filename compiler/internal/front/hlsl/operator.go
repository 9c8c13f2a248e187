package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file types and builds the operators and assignments.

// promoted is the type that arithmetic on t is done in: bools count as ints.
func promoted(t *Type) *Type { return t.withScalar(max(t.scalar, types.Int)) }

func (b *builder) unary(operator token, x operand) operand {
	if !x.t.isNumeric() || operator.Kind == preprocess.Tilde && x.t.scalar.IsFloat() {
		b.fail(operator.Span, "'%s' cannot be applied to %s", operator.Text, x.t)
	}
	if operator.Kind == preprocess.Bang {
		return b.not(b.convert(x, x.t.withScalar(types.Bool)))
	}
	x = b.convert(x, promoted(x.t))
	switch operator.Kind {
	case preprocess.Minus:
		return b.op(ir.OpNeg, x.t, x)
	case preprocess.Tilde:
		return b.not(x)
	}
	return x.asValue()
}

// binary applies an operator to each component. As in Shader Model 5, && and || evaluate both sides.
func (b *builder) binary(operator token, x, y operand) operand {
	o := binaryOperators[operator.Kind]
	if o.precedence == equality && x.t.isAggregate() && x.t.isData() && x.t.sameAs(y.t) {
		b.spend(x.t.count()*partWords, b.span)
		return b.value(&tree.Equal{Node: b.node(boolType), X: x.expr, Y: y.expr, Negated: o.op == ir.OpNe}, boolType)
	}
	t := b.operandType(operator, o, x, y)
	result := t
	if o.precedence == equality || o.precedence == relational {
		result = t.withScalar(types.Bool)
	}
	return b.op(o.op, result, b.convert(x, t), b.rightOperand(o, y, t))
}

func (b *builder) operandType(operator token, o binaryOperator, x, y operand) *Type {
	t := commonType(x, y)
	isBitwise := o.precedence == shift || o.precedence >= bitwiseOr && o.precedence <= bitwiseAnd
	switch {
	case t == nil || isBitwise && t.scalar.IsFloat():
		b.errors.Errorf(operator.Span, "'%s' cannot be applied to %s and %s", operator.Text, x.t, y.t).Underline(x.span, y.span)
		panic(abandoned{})
	case o.precedence <= logicalAnd:
		return t.withScalar(types.Bool)
	case o.precedence == shift:
		return promoted(t.withScalar(x.t.scalar))
	case o.precedence == equality:
		return t
	}
	return promoted(t)
}

// rightOperand converts y. HLSL takes only the low bits of a shift's count, where GLSL leaves the rest undefined.
func (b *builder) rightOperand(o binaryOperator, y operand, t *Type) operand {
	y = b.convert(y, t)
	if o.precedence != shift {
		return y
	}
	const bitsPerByte = 8
	return b.op(ir.OpAnd, t, y, b.number(t, float64(t.scalar.Bytes()*bitsPerByte-1)))
}

// choice is one "condition ? value :" of a chain.
type choice struct{ condition, value operand }

// selectChain is c1 ? v1 : c2 ? v2 : ... : last. As in Shader Model 5, every operand is evaluated.
func (b *builder) selectChain(arms []choice, last operand) operand {
	if last.t == voidType && !slices.ContainsFunc(arms, func(arm choice) bool { return arm.value.t != voidType }) {
		for _, arm := range arms {
			b.run(b.truth(arm.condition))
			b.run(arm.value)
		}
		b.run(last)
		return b.nothing()
	}
	if len(arms) > 1 {
		for i, arm := range arms {
			arms[i] = choice{b.once(arm.condition), b.once(arm.value)}
		}
	}
	for _, arm := range slices.Backward(arms[1:]) {
		last = b.once(b.choose(arm.condition, arm.value, last))
	}
	return b.finish(b.choose(arms[0].condition, arms[0].value, last)).asValue()
}

func (b *builder) choose(condition, yes, no operand) operand {
	t := commonType(yes, no)
	if t == nil && yes.t.isValue() && converts(no.t, yes.t) {
		t = yes.t
	}
	if t == nil {
		b.errors.Errorf(b.span, "there is no common type for %s and %s", yes.t, no.t).Underline(yes.span, no.span)
		panic(abandoned{})
	}
	if !condition.t.isNumeric() || condition.t.count() == 1 || !t.isNumeric() {
		condition = b.truth(condition)
	} else if shape := commonShape(t, condition.t); shape != nil {
		t = shape.withScalar(t.scalar)
		condition = b.convert(condition, t.withScalar(types.Bool))
	} else {
		b.fail(condition.span, "a condition of type %s cannot choose between values of type %s", condition.t, t)
	}
	return b.op(ir.OpSelect, t, condition, b.convert(yes, t), b.convert(no, t))
}

func (b *builder) assign(target, value operand) operand {
	value = b.convert(value, target.t)
	return b.modify(target, false, func(place operand) operand { return b.store(place, value) })
}

// update is a compound assignment, ++ or --.
func (b *builder) update(operator token, target, y operand, postfix bool) operand {
	o := binaryOperators[compounded[operator.Kind]]
	t := target.t.withScalar(b.operandType(operator, o, target, y).scalar)
	y = b.rightOperand(o, y, t)
	return b.modify(target, true, func(place operand) operand {
		e := &tree.Update{Node: b.node(place.t), Op: o.op, Target: place.expr, Operand: y.expr, Postfix: postfix}
		if t.ir != place.t.ir {
			e.Via = t.ir
		}
		return b.value(e, place.t)
	})
}

// modify has change write to the target, or to a copy that is then stored if the target is a texel.
func (b *builder) modify(target operand, readsOld bool, change func(place operand) operand) operand {
	if target.texel != nil {
		return b.modifyTexel(target, readsOld, change)
	}
	b.requireWritable(target)
	return change(target)
}

// write is an assignment that is one step of a larger expression.
func (b *builder) write(target, value operand) { b.run(b.builderAt(b.span).assign(target, value)) }

func (b *builder) requireWritable(x operand) {
	v := tree.RootVar(x.expr)
	switch {
	case x.writable:
		if f := b.function; f != nil && v == f.self {
			f.changesSelf = true
		}
	case v != nil && v.Global != nil && v.Global.Space.IsReadOnly():
		b.errors.Errorf(x.span, "a uniform cannot be changed").Note("a global variable is a uniform unless it is declared static")
		panic(abandoned{})
	default:
		b.fail(x.span, "this cannot be assigned to")
	}
}
