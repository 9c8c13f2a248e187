package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds an intrinsic by its name, and has those that work on each component.

// invocation is a call of an intrinsic, or of a predefined object's method.
type invocation struct {
	*builder
	name string
	args []operand
}

type intrinsic func(*invocation) operand

// domain maps the common kind of an intrinsic's arguments to the kind that it works in.
type domain func(types.Kind) types.Kind

func floats(types.Kind) types.Kind       { return types.Float }
func reals(kind types.Kind) types.Kind   { return max(kind, types.Float) }
func numbers(kind types.Kind) types.Kind { return max(kind, types.Int) }
func bools(types.Kind) types.Kind        { return types.Bool }
func uints(types.Kind) types.Kind        { return types.Uint }

func words(kind types.Kind) types.Kind {
	if kind == types.Int {
		return kind
	}
	return types.Uint
}

// simpleIntrinsics are one op on arguments of one type, which is also the result's.
var simpleIntrinsics = [...]struct {
	name   string
	op     ir.Op
	arity  int
	domain domain
}{
	{"acos", ir.OpAcos, 1, floats}, {"asin", ir.OpAsin, 1, floats}, {"atan", ir.OpAtan, 1, floats},
	{"atan2", ir.OpAtan2, 2, floats}, {"ceil", ir.OpCeil, 1, reals}, {"clamp", ir.OpClamp, 3, numbers},
	{"cos", ir.OpCos, 1, floats}, {"cosh", ir.OpCosh, 1, floats}, {"degrees", ir.OpDegrees, 1, floats},
	{"exp", ir.OpExp, 1, floats}, {"exp2", ir.OpExp2, 1, floats}, {"faceforward", ir.OpFaceForward, 3, reals},
	{"floor", ir.OpFloor, 1, reals}, {"fma", ir.OpFma, 3, reals}, {"fmod", ir.OpRem, 2, reals},
	{"frac", ir.OpFract, 1, reals}, {"lerp", ir.OpMix, 3, reals}, {"log", ir.OpLog, 1, floats},
	{"log10", ir.OpLog10, 1, floats}, {"log2", ir.OpLog2, 1, floats}, {"max", ir.OpMax, 2, numbers},
	{"min", ir.OpMin, 2, numbers}, {"normalize", ir.OpNormalize, 1, reals}, {"pow", ir.OpPow, 2, floats},
	{"radians", ir.OpRadians, 1, floats}, {"reflect", ir.OpReflect, 2, reals}, {"round", ir.OpRoundEven, 1, reals},
	{"rsqrt", ir.OpInverseSqrt, 1, reals}, {"saturate", ir.OpSaturate, 1, reals}, {"sin", ir.OpSin, 1, floats},
	{"sinh", ir.OpSinh, 1, floats}, {"smoothstep", ir.OpSmoothStep, 3, reals}, {"sqrt", ir.OpSqrt, 1, reals},
	{"step", ir.OpStep, 2, reals}, {"tan", ir.OpTan, 1, floats}, {"tanh", ir.OpTanh, 1, floats},
	{"trunc", ir.OpTrunc, 1, reals}, {"reversebits", ir.OpBitReverse, 1, words},
}

func intrinsicNamed(name string) intrinsic {
	for i := range simpleIntrinsics {
		if row := &simpleIntrinsics[i]; row.name == name {
			return func(v *invocation) operand {
				if !row.op.Is(ir.Lanewise) {
					v.refuseMatrices()
				}
				t := v.unify(row.arity, row.domain)
				return v.op(row.op, t, v.args...)
			}
		}
	}
	for _, family := range [...]func(string) intrinsic{arithmeticIntrinsic, algebraIntrinsic, bitIntrinsic, pixelIntrinsic, memoryIntrinsic} {
		if found := family(name); found != nil {
			return found
		}
	}
	return nil
}

func (v *invocation) mismatch() {
	v.fail(v.span, "%s cannot take (%s)", v.name, typeList(len(v.args), func(i int) *Type { return v.args[i].t }))
}

func (v *invocation) takes(least, most int) {
	switch given := len(v.args); {
	case given >= least && given <= most:
	case least == most:
		v.fail(v.span, "wrong number of arguments to %s: it takes %d, and is given %d", v.name, least, given)
	default:
		v.fail(v.span, "wrong number of arguments to %s: it takes %d to %d, and is given %d", v.name, least, most, given)
	}
}

func (v *invocation) noMethod(x operand) operand {
	v.fail(v.span, "%s has no method '%s'", x.t, v.name)
	return operand{}
}

// unify requires exactly count arguments, and brings them to one type, which it returns.
func (v *invocation) unify(count int, d domain) *Type {
	v.takes(count, count)
	return v.unifyFirst(count, d)
}

func (v *invocation) unifyFirst(count int, d domain) *Type {
	t := commonType(v.args[:count]...)
	if t == nil {
		v.mismatch()
	}
	t = t.withScalar(d(t.scalar))
	for i := range count {
		v.args[i] = v.convert(v.args[i], t)
	}
	return t
}

// arg converts one argument.
func (v *invocation) arg(i int, t *Type) operand { return v.convert(v.args[i], t) }

func (v *invocation) refuseMatrices() {
	for _, arg := range v.args {
		if arg.t.ir.Kind == types.Matrix {
			v.mismatch()
		}
	}
}

// byRows applies to each row of a matrix what the tree can do only to vectors.
func (b *builder) byRows(x operand, kind types.Kind, apply func(row operand, index int) operand) operand {
	t := x.t.withScalar(kind)
	if x.t.ir.Kind != types.Matrix {
		return b.withKindOf(t, apply(x, -1))
	}
	x = b.once(x)
	return b.gather(t, t.rows, func(i int) operand { return apply(b.row(x, i), i) })
}

func arithmeticIntrinsic(name string) intrinsic {
	switch name {
	case "abs":
		return (*invocation).abs
	case "sign":
		return (*invocation).sign
	case "rcp":
		return func(v *invocation) operand {
			t := v.unify(1, reals)
			return v.op(ir.OpDiv, t, v.number(t, 1), v.args[0])
		}
	case "mad":
		return func(v *invocation) operand {
			t := v.unify(3, numbers)
			return v.op(ir.OpAdd, t, v.op(ir.OpMul, t, v.args[0], v.args[1]), v.args[2])
		}
	case "ldexp":
		return func(v *invocation) operand {
			t := v.unify(2, floats)
			return v.op(ir.OpMul, t, v.args[0], v.op(ir.OpExp2, t, v.args[1]))
		}
	case "isnan", "isinf", "isfinite":
		return (*invocation).classify
	case "any", "all":
		return func(v *invocation) operand {
			v.unify(1, bools)
			return v.reduce(v.args[0], name == "all")
		}
	case "select":
		return func(v *invocation) operand {
			v.takes(3, 3)
			return v.choose(v.args[0], v.args[1], v.args[2])
		}
	case "sincos", "modf", "frexp":
		return (*invocation).split
	case "printf", "errorf":
		return (*invocation).print
	}
	return nil
}

func (v *invocation) abs() operand {
	if t := v.unify(1, numbers); !t.scalar.IsUnsigned() {
		return v.op(ir.OpAbs, t, v.args[0])
	}
	return v.args[0]
}

func (v *invocation) sign() operand {
	t := v.unify(1, numbers)
	if t.scalar.IsUnsigned() {
		return v.convert(v.convert(v.args[0], t.withScalar(types.Bool)), t.withScalar(types.Int))
	}
	return v.convert(v.op(ir.OpSign, t, v.args[0]), t.withScalar(types.Int))
}

func (v *invocation) classify() operand {
	t := v.unify(1, reals).withScalar(types.Bool)
	switch v.name {
	case "isnan":
		return v.op(ir.OpIsNan, t, v.args[0])
	case "isinf":
		return v.op(ir.OpIsInf, t, v.args[0])
	}
	x := v.once(v.args[0])
	return v.not(v.op(ir.OpOr, t, v.op(ir.OpIsNan, t, x), v.op(ir.OpIsInf, t, x)))
}

// reduce is any or all of some bools.
func (b *builder) reduce(x operand, all bool) operand {
	join, op := ir.OpOr, ir.OpAny
	if all {
		join, op = ir.OpAnd, ir.OpAll
	}
	if x.t.ir.Kind == types.Matrix {
		whole := b.once(x)
		x = b.row(whole, 0)
		for i := 1; i < whole.t.rows; i++ {
			x = b.op(join, x.t, x, b.row(whole, i))
		}
	}
	if x.t.count() == 1 {
		return b.withKindOf(boolType, x)
	}
	return b.op(op, boolType, x)
}

// split is an intrinsic that gives results through its later arguments.
func (v *invocation) split() operand {
	count := 2
	if v.name == "sincos" {
		count = 3
	}
	v.takes(count, count)
	t := v.unifyFirst(1, floats)
	// The argument is saved, since it may also be a destination.
	x := v.temporary(t, v.args[0].expr)
	switch v.name {
	case "sincos":
		v.write(v.args[1], v.op(ir.OpSin, t, x))
		v.write(v.args[2], v.op(ir.OpCos, t, x))
		return v.nothing()
	case "modf":
		return v.pair(ir.OpModf, x, types.Float)
	}
	return v.pair(ir.OpFrexp, x, types.Int)
}

// pair yields an op's first result, and stores its second in the last argument.
func (v *invocation) pair(op ir.Op, x operand, secondKind types.Kind) operand {
	second := v.temporary(x.t.withScalar(secondKind), nil)
	first := v.temporary(x.t, v.byRows(x, types.Float, func(row operand, i int) operand {
		if i < 0 {
			return v.withOutput(op, row, second)
		}
		return v.withOutput(op, row, v.row(second, i))
	}).expr)
	v.write(v.args[1], second)
	return first
}

// print keeps only the effects of its arguments, since neither target has anywhere to print.
func (v *invocation) print() operand {
	v.runArguments()
	return v.nothing()
}

func (v *invocation) runArguments() {
	for _, arg := range v.args {
		v.runEffects(arg)
	}
}
