package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the intrinsics on whole vectors and matrices.

func algebraIntrinsic(name string) intrinsic {
	switch name {
	case "mul":
		return (*invocation).mul
	case "dot":
		return func(v *invocation) operand {
			v.refuseMatrices()
			v.unify(2, numbers)
			return v.dot(v.args[0], v.args[1])
		}
	case "length":
		return func(v *invocation) operand { return v.measure(ir.OpLength, 1) }
	case "distance":
		return func(v *invocation) operand { return v.measure(ir.OpDistance, 2) }
	case "cross":
		return func(v *invocation) operand {
			t := vectorOf(v.unify(2, reals).scalar, 3)
			return v.op(ir.OpCross, t, v.arg(0, t), v.arg(1, t))
		}
	case "refract":
		return func(v *invocation) operand {
			v.takes(3, 3)
			v.refuseMatrices()
			t := v.unifyFirst(2, reals)
			return v.op(ir.OpRefract, t, v.args[0], v.args[1], v.arg(2, scalarOf(t.scalar)))
		}
	case "transpose":
		return (*invocation).transpose
	case "determinant":
		return (*invocation).determinant
	case "lit":
		return (*invocation).lit
	case "dst":
		return (*invocation).dst
	}
	return nil
}

func (v *invocation) measure(op ir.Op, arity int) operand {
	v.refuseMatrices()
	t := v.unify(arity, reals)
	return v.op(op, scalarOf(t.scalar), v.args...)
}

func (b *builder) dot(x, y operand) operand {
	t := scalarOf(x.t.scalar)
	switch {
	case x.t.count() == 1:
		return b.op(ir.OpMul, t, x, y)
	case t.scalar.IsFloat():
		return b.op(ir.OpDot, t, x, y)
	}
	products := b.once(b.op(ir.OpMul, x.t, x, y))
	return b.sum(x.t.count(), func(i int) operand { return b.lane(products, i) })
}

func (b *builder) sum(count int, term func(i int) operand) operand {
	total := term(0)
	for i := 1; i < count; i++ {
		total = b.op(ir.OpAdd, total.t, total, term(i))
	}
	return total
}

// mul takes a vector on the left as a row, and one on the right as a column. Where the inner sizes
// differ, the larger operand is truncated.
func (v *invocation) mul() operand {
	v.takes(2, 2)
	left, right := v.args[0].t, v.args[1].t
	if !left.isNumeric() || !right.isNumeric() {
		v.mismatch()
	}
	if left.class == scalarClass || right.class == scalarClass {
		t := v.unify(2, numbers)
		return v.op(ir.OpMul, t, v.args...)
	}
	kind, rows, inner, columns := max(left.scalar, right.scalar, types.Int), left.rows, right.rows, right.columns
	if right.class == vectorClass {
		inner, columns = right.columns, 1
	}
	inner = min(inner, left.columns)
	x, y := v.arg(0, matrixOf(kind, rows, inner)), v.arg(1, matrixOf(kind, inner, columns))
	t := matrixOf(kind, rows, columns)
	product := v.product(t, x, y)
	if left.class == vectorClass || right.class == vectorClass {
		product.t = vectorOf(kind, t.count())
	}
	return product
}

func (b *builder) product(t *Type, x, y operand) operand {
	inner := x.t.columns
	switch {
	case t.count() == 1:
		return b.withKindOf(t, b.dot(x, y))
	case !t.scalar.IsFloat() || inner == 1:
		x, y = b.once(x), b.once(y)
		return b.matrix(t, func(row, column int) operand {
			return b.sum(inner, func(i int) operand {
				return b.op(ir.OpMul, scalarOf(t.scalar), b.cell(x, row, i), b.cell(y, i, column))
			})
		})
	case !isRepeatable(y.expr):
		// The operands change places, but must not change their order of evaluation.
		x = b.once(x)
	}
	return b.op(ir.OpMatMul, t, y, x)
}

func (v *invocation) transpose() operand {
	v.takes(1, 1)
	x := v.args[0]
	if !x.t.isNumeric() {
		v.mismatch()
	}
	t := matrixOf(x.t.scalar, x.t.columns, x.t.rows)
	switch {
	case t.ir.Kind != types.Matrix:
		return v.withKindOf(t, x)
	case t.scalar.IsFloat():
		return v.op(ir.OpTranspose, t, x)
	}
	x = v.once(x)
	return v.matrix(t, func(row, column int) operand { return v.cell(x, column, row) })
}

func (v *invocation) determinant() operand {
	t := v.unify(1, reals)
	switch {
	case t.rows != t.columns:
		v.mismatch()
	case t.count() == 1:
		return v.withKindOf(scalarOf(t.scalar), v.args[0])
	}
	return v.op(ir.OpDeterminant, scalarOf(t.scalar), v.args[0])
}

func (v *invocation) lit() operand {
	v.takes(3, 3)
	t := vectorOf(types.Float, 4)
	return v.op(ir.OpLit, t, v.construct(t, v.arg(0, floatType), v.arg(1, floatType), v.number(floatType, 0), v.arg(2, floatType)))
}

func (v *invocation) dst() operand {
	t := vectorOf(v.unify(2, numbers).scalar, 4)
	scalar := scalarOf(t.scalar)
	a, b := v.once(v.arg(0, t)), v.once(v.arg(1, t))
	return v.construct(t, v.number(scalar, 1), v.op(ir.OpMul, scalar, v.lane(a, 1), v.lane(b, 1)), v.lane(a, 2), v.lane(b, 3))
}
