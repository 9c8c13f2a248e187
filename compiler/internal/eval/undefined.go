package eval

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Undefined reports whether the language leaves the result of a foldable op to the implementation, in
// any lane. A GPU may then give another value than Fold does, so an optimiser should leave it alone.
// That includes all float arithmetic that takes or makes an infinity or a NaN.
func Undefined(op ir.Op, result *ir.Constant, args ...*ir.Constant) bool {
	last := len(args) - 1
	switch {
	case op == ir.OpExtractDynamic || op == ir.OpInsertDynamic:
		return args[last].Bits[0] >= uint64(len(args[0].Bits))
	case op == ir.OpBitfieldExtract || op == ir.OpBitfieldInsert:
		return args[last-1].Bits[0]+args[last].Bits[0] > width(result.Type.Scalar)
	case op <= ir.OpBitcast && op != ir.OpConvert:
		return false
	}
	for _, arg := range args {
		if !IsFinite(arg) {
			return true
		}
	}
	if op.Is(ir.Lanewise) {
		a, b, c := args[0], args[min(1, last)], args[last]
		for i := range result.Bits {
			if a.Type.Scalar.IsFloat() && undefinedFloat(op, result.Type.Scalar, a.Float(i), b.Float(i), c.Float(i)) ||
				a.Type.Scalar.IsInteger() && undefinedInteger(op, a.Type.Scalar, a.Bits[i], b.Bits[i], c.Bits[i]) {
				return true
			}
		}
	}
	return !IsFinite(result)
}

// IsFinite reports whether a scalar, vector or matrix is free of infinities and NaNs. Any other value is.
func IsFinite(c *ir.Constant) bool {
	if c.Type.Scalar.IsFloat() {
		for i := range c.Bits {
			if !(math.Abs(c.Float(i)) <= math.MaxFloat64) {
				return false
			}
		}
	}
	return true
}

// undefinedFloat names the cases that give a finite value here.
func undefinedFloat(op ir.Op, result types.Kind, a, b, c float64) bool {
	switch op {
	case ir.OpConvert:
		low, beyond := integerRange(result)
		return result.IsInteger() && (a < low || a >= beyond)
	case ir.OpPow:
		return a < 0 || a == 0 && b <= 0
	case ir.OpAtan2:
		return a == 0 && b == 0
	case ir.OpRound:
		return a-math.Floor(a) == 0.5
	case ir.OpClamp:
		return b > c
	case ir.OpSmoothStep:
		return a >= b
	}
	return false
}

func undefinedInteger(op ir.Op, kind types.Kind, a, b, c uint64) bool {
	x, y := ir.IntValue(kind, a), ir.IntValue(kind, b)
	switch op {
	case ir.OpDiv, ir.OpMod:
		return b == 0 || kind.IsSigned() && y == -1 && a == 1<<(width(kind)-1)
	case ir.OpRem:
		return b == 0 || kind.IsSigned() && (x < 0 || y < 0)
	case ir.OpShl, ir.OpShr:
		return b >= width(kind)
	case ir.OpClamp:
		return integerLane(ir.OpGt, kind, b, c, 0) != 0
	}
	return false
}
