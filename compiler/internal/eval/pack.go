package eval

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file packs normalised and half floats into a word, and unpacks them.

// normalised returns the least value of a field of some bits, and what 1.0 is stored as.
func normalised(signed bool, size uint64) (low, scale float32) {
	if signed {
		return -1, float32(lowBits(size - 1))
	}
	return 0, float32(lowBits(size))
}

func pack(op ir.Op, lanes []uint64) (packed uint64) {
	size := uint64(32 / len(lanes))
	low, scale := normalised(op == ir.OpPackSnorm2x16 || op == ir.OpPackSnorm4x8, size)
	for i, lane := range lanes {
		var field uint64
		if x := value[float32](lane); op == ir.OpPackHalf2x16 {
			field = toHalf(float64(x))
		} else {
			field = uint64(int64(math.RoundToEven(float64(clamp(x, low, 1) * scale))))
		}
		packed |= field & lowBits(size) << (size * uint64(i))
	}
	return packed
}

func unpack(op ir.Op, out []uint64, packed uint64) {
	size, signed := uint64(32/len(out)), op == ir.OpUnpackSnorm2x16 || op == ir.OpUnpackSnorm4x8
	low, scale := normalised(signed, size)
	for i := range out {
		field := int64(packed >> (size * uint64(i)) & lowBits(size))
		if op == ir.OpUnpackHalf2x16 {
			out[i] = word(float32(fromHalf(int(field))))
			continue
		}
		if signed {
			field = field << (64 - size) >> (64 - size)
		}
		out[i] = word(max(float32(field)/scale, low))
	}
}

// The parts of a half.
const (
	halfSign         = 0x8000
	halfInfinity     = 0x7C00
	halfNaN          = 0x7E00
	halfFractionBits = 10
	halfMinExponent  = -14
)

// toHalf rounds to nearest, and a tie to even.
func toHalf(x float64) uint64 {
	if x != x {
		return halfNaN
	}
	sign := truth(math.Signbit(x)) * halfSign
	x = min(math.Abs(x), 1<<16)
	exponent := max(math.Ilogb(x), halfMinExponent)
	// The significand's leading one, or a carry out of rounding, adds to the exponent field.
	significand := uint64(math.RoundToEven(math.Ldexp(x, halfFractionBits-exponent)))
	return sign | (uint64(exponent-halfMinExponent)<<halfFractionBits + significand)
}

func fromHalf(half int) float64 {
	sign, magnitude := float64(1-2*(half/halfSign)), half&^halfSign
	switch {
	case magnitude > halfInfinity:
		return math.NaN()
	case magnitude == halfInfinity:
		return math.Inf(int(sign))
	}
	binade := max(magnitude>>halfFractionBits-1, 0)
	return sign * math.Ldexp(float64(magnitude-binade<<halfFractionBits), binade+halfMinExponent-halfFractionBits)
}
