package eval

import (
	"math"
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file computes one lane of an op on integers or bools, of one with two results, and of a conversion.

// width counts the bits of an integer kind or of a bool.
func width(kind types.Kind) uint64 {
	if kind == types.Bool {
		return 1
	}
	return uint64(8 * kind.Bytes())
}

func lowBits(count uint64) uint64 { return 1<<count - 1 }

func integerLane(op ir.Op, kind types.Kind, a, b, c uint64) uint64 {
	size := width(kind)
	negative := kind.IsSigned() && ir.IntValue(kind, a) < 0
	switch op {
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		if kind.IsSigned() {
			return truth(compare(op, ir.IntValue(kind, a), ir.IntValue(kind, b)))
		}
		return truth(compare(op, a, b))
	case ir.OpNeg:
		a = -a
	case ir.OpAdd:
		a += b
	case ir.OpSub:
		a -= b
	case ir.OpMul:
		a *= b
	case ir.OpDiv, ir.OpRem, ir.OpMod:
		a = divide(op, kind, a, b)
	case ir.OpNot:
		a = ^a
	case ir.OpAnd:
		a &= b
	case ir.OpOr:
		a |= b
	case ir.OpXor:
		a ^= b
	case ir.OpShl:
		a <<= b & (size - 1)
	case ir.OpShr:
		if negative {
			a = uint64(ir.IntValue(kind, a) >> (b & (size - 1)))
		} else {
			a >>= b & (size - 1)
		}
	case ir.OpAbs:
		if negative {
			a = -a
		}
	case ir.OpSign:
		a = truth(a != 0) - 2*truth(negative)
	case ir.OpMin, ir.OpMax:
		if integerLane(ir.OpLt, kind, b, a, 0) == truth(op == ir.OpMin) {
			a = b
		}
	case ir.OpClamp:
		a = integerLane(ir.OpMin, kind, integerLane(ir.OpMax, kind, a, b, 0), c, 0)
	case ir.OpBitReverse:
		a = bits.Reverse64(a) >> (64 - size)
	case ir.OpBitCount:
		return uint64(bits.OnesCount64(a))
	case ir.OpFindLSB:
		return uint64(uint32(bits.Len64(a&-a) - 1))
	case ir.OpFindMSB:
		if negative {
			a ^= lowBits(size)
		}
		return uint64(uint32(bits.Len64(a) - 1))
	}
	return a & lowBits(size)
}

// divide gives zero for a divisor of zero.
func divide(op ir.Op, kind types.Kind, a, b uint64) uint64 {
	x, y := ir.IntValue(kind, a), ir.IntValue(kind, b)
	switch {
	case b == 0:
		return 0
	case kind.IsUnsigned() && op == ir.OpDiv:
		return a / b
	case kind.IsUnsigned():
		return a % b
	case op == ir.OpDiv:
		return uint64(x / y)
	}
	rest := x % y
	if op == ir.OpMod && rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return uint64(rest)
}

// bitfield cuts a field that does not fit down to the bits that there are.
func bitfield(op ir.Op, out ir.Constant, args []ir.Constant) {
	kind := out.Type.Scalar
	offset := min(args[len(args)-2].Bits[0], width(kind))
	count := min(args[len(args)-1].Bits[0], width(kind)-offset)
	mask := lowBits(count)
	for i, base := range args[0].Bits {
		if op == ir.OpBitfieldInsert {
			out.Bits[i] = base&^(mask<<offset) | args[1].Bits[i]&mask<<offset
			continue
		}
		field := base >> offset & mask
		if kind.IsSigned() && field>>(count-1) != 0 {
			field |= lowBits(width(kind)) &^ mask
		}
		out.Bits[i] = field
	}
}

func pair(op ir.Op, out []uint64, args []ir.Constant) {
	kind, lanes := args[0].Type.Scalar, len(args[0].Bits)
	for i, a := range args[0].Bits {
		out[i], out[lanes+i] = pairLane(op, kind, a, args[len(args)-1].Bits[i])
	}
}

func pairLane(op ir.Op, kind types.Kind, a, b uint64) (first, second uint64) {
	mask := lowBits(width(kind))
	switch op {
	case ir.OpModf:
		x := ir.FloatValue(kind, a)
		whole, fraction := math.Modf(x)
		if math.IsInf(x, 0) {
			fraction = math.Copysign(0, x)
		}
		return rounded(kind, fraction), rounded(kind, whole)
	case ir.OpFrexp:
		significand, exponent := math.Frexp(ir.FloatValue(kind, a))
		return rounded(kind, significand), ir.IntBits(types.Int, int64(exponent))
	case ir.OpAddCarry:
		return (a + b) & mask, truth((a+b)&mask < a)
	case ir.OpSubBorrow:
		return (a - b) & mask, truth(a < b)
	}
	if kind.Bytes() == 4 {
		product := uint64(ir.IntValue(kind, a) * ir.IntValue(kind, b))
		return product >> 32, product & mask
	}
	high, low := bits.Mul64(a, b)
	if kind.IsSigned() {
		high -= a>>63*b + b>>63*a
	}
	return high, low
}

// Convert returns a scalar as another kind. A float beyond an integer's range gives the nearest end
// of that range, and NaN gives zero.
func Convert(to, from types.Kind, a uint64) uint64 {
	switch {
	case from.IsFloat():
		return convertFloat(to, ir.FloatValue(from, a))
	case to == types.Float:
		return word(integerAs[float32](from, a))
	case to == types.Double:
		return word(integerAs[float64](from, a))
	}
	return ir.IntBits(to, ir.IntValue(from, a))
}

func integerAs[T real](kind types.Kind, a uint64) T {
	if kind == types.Uint64 {
		return T(a)
	}
	return T(ir.IntValue(kind, a))
}

func convertFloat(to types.Kind, x float64) uint64 {
	switch {
	case to.IsFloat():
		return rounded(to, x)
	case to == types.Bool:
		return truth(x != 0)
	case x != x:
		return 0
	}
	low, beyond := integerRange(to)
	switch {
	case x >= beyond:
		return lowBits(width(to) - truth(to.IsSigned()))
	case x > 0:
		return uint64(x)
	}
	return ir.IntBits(to, int64(max(x, low)))
}

// integerRange returns the least value of a kind, and the first that is too large for it.
func integerRange(kind types.Kind) (low, beyond float64) {
	half := float64(uint64(1) << (width(kind) - 1))
	if kind.IsSigned() {
		return -half, half
	}
	return 0, 2 * half
}
