package eval

import (
	"math"
	"unsafe"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file computes one lane of a floating-point op.

// real is a float or a double. Every product in this package is converted to its own type, which is
// how Go is told not to fuse it with a sum.
type real interface{ float32 | float64 }

// Processors differ in the NaN that they make, so every NaN that is computed becomes one of these.
const (
	floatNaN  = 0x7FC00000
	doubleNaN = 0x7FF8000000000000
)

func value[T real](bits uint64) T {
	if unsafe.Sizeof(T(0)) == 4 {
		return T(math.Float32frombits(uint32(bits)))
	}
	return T(math.Float64frombits(bits))
}

func word[T real](x T) uint64 {
	if unsafe.Sizeof(x) == 4 {
		return FloatWord(float32(x))
	}
	if x != x {
		return doubleNaN
	}
	return math.Float64bits(float64(x))
}

// FloatWord returns the word of a computed float.
func FloatWord(x float32) uint64 {
	if x != x {
		return floatNaN
	}
	return uint64(math.Float32bits(x))
}

func rounded(kind types.Kind, x float64) uint64 {
	if kind == types.Float {
		return word(float32(x))
	}
	return word(x)
}

func floatLane[T real](op ir.Op, a, b, c T) uint64 {
	var result T
	switch op {
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return truth(compare(op, a, b))
	case ir.OpIsNan:
		return truth(a != a)
	case ir.OpIsInf:
		return truth(math.IsInf(float64(a), 0))
	case ir.OpNeg:
		result = -a
	case ir.OpAdd:
		result = a + b
	case ir.OpSub:
		result = a - b
	case ir.OpMul:
		result = a * b
	case ir.OpDiv:
		result = a / b
	case ir.OpRem:
		result = a - T(b*T(math.Trunc(float64(a/b))))
	case ir.OpMod:
		result = a - T(b*floor(a/b))
	case ir.OpSign:
		result = T(truth(a > 0)) - T(truth(a < 0))
	case ir.OpSaturate:
		result = clamp(a, 0, 1)
	case ir.OpRadians:
		result = a * (math.Pi / 180)
	case ir.OpDegrees:
		result = a * (180 / math.Pi)
	case ir.OpInverseSqrt:
		result = 1 / sqrt(a)
	case ir.OpFract:
		result = a - floor(a)
	case ir.OpMin:
		result = lesser(a, b)
	case ir.OpMax:
		result = greater(a, b)
	case ir.OpStep:
		result = T(truth(!(b < a)))
	case ir.OpClamp:
		result = clamp(a, b, c)
	case ir.OpMix:
		result = T(a*(1-c)) + T(b*c)
	case ir.OpSmoothStep:
		t := clamp((c-a)/(b-a), 0, 1)
		result = T(t*t) * (3 - T(2*t))
	case ir.OpFma:
		result = T(a*b) + c
	case ir.OpPow:
		result = T(pow(float64(a), float64(b)))
	case ir.OpAtan2:
		result = T(math.Atan2(float64(a), float64(b)))
	default:
		result = T(elementary(op, float64(a)))
	}
	return word(result)
}

// elementary computes a function of one operand in double precision. It avoids math.Exp and all that
// is built on it, whose last bit depends on the processor.
func elementary(op ir.Op, x float64) float64 {
	switch op {
	case ir.OpAbs:
		return math.Abs(x)
	case ir.OpSin:
		return math.Sin(x)
	case ir.OpCos:
		return math.Cos(x)
	case ir.OpTan:
		return math.Tan(x)
	case ir.OpAsin:
		return math.Asin(x)
	case ir.OpAcos:
		return math.Acos(x)
	case ir.OpAtan:
		return math.Atan(x)
	case ir.OpSinh:
		return (math.Expm1(x) - math.Expm1(-x)) / 2
	case ir.OpCosh:
		return (math.Expm1(x)+math.Expm1(-x))/2 + 1
	case ir.OpTanh:
		// From 20 on the result rounds to one, and much further on the quotient would overflow.
		grown := math.Expm1(2 * min(x, 20))
		return grown / (grown + 2)
	case ir.OpAsinh:
		return math.Asinh(x)
	case ir.OpAcosh:
		return math.Acosh(x)
	case ir.OpAtanh:
		return math.Atanh(x)
	case ir.OpExp:
		return math.Exp2(x * math.Log2E)
	case ir.OpExp2:
		return math.Exp2(x)
	case ir.OpExp10:
		return pow(10, x)
	case ir.OpLog:
		return math.Log(x)
	case ir.OpLog2:
		return math.Log2(x)
	case ir.OpLog10:
		return math.Log10(x)
	case ir.OpSqrt:
		return math.Sqrt(x)
	case ir.OpFloor:
		return math.Floor(x)
	case ir.OpCeil:
		return math.Ceil(x)
	case ir.OpTrunc:
		return math.Trunc(x)
	}
	return math.RoundToEven(x)
}

// pow is NaN for a negative base, as on most GPUs.
func pow(x, y float64) float64 {
	if y == 0 {
		return 1
	}
	return math.Exp2(y * math.Log2(x))
}

func withExponent(op ir.Op, kind types.Kind, bits uint64, exponent int64) uint64 {
	x := ir.FloatValue(kind, bits)
	if op == ir.OpLdexp {
		const beyondRange = 1 << 12
		return rounded(kind, math.Ldexp(x, int(min(max(exponent, -beyondRange), beyondRange))))
	}
	// With a whole exponent, math.Pow only multiplies.
	return rounded(kind, math.Pow(x, float64(exponent)))
}

func floor[T real](x T) T { return T(math.Floor(float64(x))) }

func sqrt[T real](x T) T { return T(math.Sqrt(float64(x))) }

// lesser and greater pass over a NaN, as GPUs do.
func lesser[T real](a, b T) T {
	if b < a || a != a {
		return b
	}
	return a
}

func greater[T real](a, b T) T {
	if a < b || a != a {
		return b
	}
	return a
}

func clamp[T real](x, low, high T) T { return lesser(greater(x, low), high) }
