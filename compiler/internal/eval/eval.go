// Package eval says what every pure op computes. Constant expressions, folding and the interpreter
// share it, so they cannot disagree.
//
// Each step rounds in the operands' own width, and a built-in that GLSL defines by a formula follows
// that formula from left to right, with nothing fused. No operand makes it panic: where the language
// leaves a result undefined it has a fixed value, and Undefined says so.
package eval

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Foldable reports whether the op's result depends on its operands' values alone.
func Foldable(op ir.Op) bool { return ir.OpConstruct <= op && op <= ir.OpFixedTransform }

// Fold returns the result of a well-typed instruction, or nil if the op is not foldable or an operand is nil.
func Fold(op ir.Op, imm uint32, result *types.Type, args ...*ir.Constant) *ir.Constant {
	if !Foldable(op) {
		return nil
	}
	var few [4]ir.Constant
	operands := few[:0]
	for _, arg := range args {
		if arg == nil {
			return nil
		}
		operands = append(operands, *arg)
	}
	out := ir.Zero(result)
	Apply(op, imm, *out, operands)
	return out
}

// Apply writes the result of a foldable op into out.Bits, which overlaps no operand. It allocates nothing.
func Apply(op ir.Op, imm uint32, out ir.Constant, args []ir.Constant) {
	switch {
	case op.Is(ir.Lanewise):
		lanewise(op, out, args)
	case op <= ir.OpBitcast:
		rearrange(op, imm, out, args)
	case op == ir.OpAny || op == ir.OpAll:
		out.Bits[0] = reduceBools(op, args[0].Bits)
	case op == ir.OpBitfieldExtract || op == ir.OpBitfieldInsert:
		bitfield(op, out, args)
	case op <= ir.OpMulExtended:
		pair(op, out.Bits, args)
	case op <= ir.OpPackHalf2x16:
		out.Bits[0] = pack(op, args[0].Bits)
	case op <= ir.OpUnpackHalf2x16:
		unpack(op, out.Bits, args[0].Bits[0])
	case out.Type.Scalar == types.Float:
		geometry[float32](op, out, args)
	default:
		geometry[float64](op, out, args)
	}
}

func lanewise(op ir.Op, out ir.Constant, args []ir.Constant) {
	// An op with fewer than three operands ignores the repeats.
	a, b, c := args[0].Bits, args[min(1, len(args)-1)].Bits, args[len(args)-1].Bits
	kind, last := args[0].Type.Scalar, args[len(args)-1].Type.Scalar
	for i := range out.Bits {
		switch {
		case op == ir.OpConvert:
			out.Bits[i] = Convert(out.Type.Scalar, kind, a[i])
		case op == ir.OpLdexp || op == ir.OpPowi:
			out.Bits[i] = withExponent(op, kind, a[i], ir.IntValue(last, b[i]))
		default:
			out.Bits[i] = Lane(op, kind, a[i], b[i], c[i])
		}
	}
}

// Lane computes one lane of a lanewise op other than Convert, Ldexp and Powi. The kind is the first
// operand's, and operands that the op lacks are ignored.
func Lane(op ir.Op, kind types.Kind, a, b, c uint64) uint64 {
	switch kind {
	case types.Float:
		return floatLane(op, value[float32](a), value[float32](b), value[float32](c))
	case types.Double:
		return floatLane(op, value[float64](a), value[float64](b), value[float64](c))
	}
	return integerLane(op, kind, a, b, c)
}

func reduceBools(op ir.Op, lanes []uint64) uint64 {
	decisive := truth(op == ir.OpAny)
	for _, lane := range lanes {
		if lane == decisive {
			return decisive
		}
	}
	return decisive ^ 1
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func compare[T real | int64 | uint64](op ir.Op, a, b T) bool {
	switch op {
	case ir.OpEq:
		return a == b
	case ir.OpNe:
		return a != b
	case ir.OpLt:
		return a < b
	case ir.OpLe:
		return a <= b
	case ir.OpGt:
		return a > b
	}
	return a >= b
}
