package ir

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Constant is a value of any type without opaque parts, laid flat: members in order, matrices by
// column. Each word holds one scalar's bits, zero-extended; true is 1. It is never changed once made.
type Constant struct {
	Type *types.Type
	Bits []uint64
}

// Zero returns the constant of a type whose every scalar is zero or false.
func Zero(t *types.Type) *Constant {
	// Most constants are scalars and vectors, which take one allocation with their words.
	type small struct {
		Constant
		words [4]uint64
	}
	if t.Scalars() > len(small{}.words) {
		return &Constant{t, make([]uint64, t.Scalars())}
	}
	c := new(small)
	c.Type, c.Bits = t, c.words[:t.Scalars():t.Scalars()]
	return &c.Constant
}

// Fill returns the scalar, vector or matrix with the same bits in every component.
func Fill(t *types.Type, bits uint64) *Constant {
	c := Zero(t)
	for i := range c.Bits {
		c.Bits[i] = bits
	}
	return c
}

// Number returns the scalar, vector or matrix whose every component is x, converted to its kind.
func Number(t *types.Type, x float64) *Constant { return Fill(t, numberBits(t.Scalar, x)) }

func numberBits(kind types.Kind, x float64) uint64 {
	if kind.IsFloat() {
		return FloatBits(kind, x)
	}
	return IntBits(kind, int64(x))
}

// Boolean returns true or false.
func Boolean(b bool) *Constant {
	if b {
		return Fill(types.BoolType, 1)
	}
	return Zero(types.BoolType)
}

// FloatBits rounds x to Float or Double and returns its word.
func FloatBits(kind types.Kind, x float64) uint64 {
	if kind == types.Float {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// FloatValue reads the word of a Float or Double.
func FloatValue(kind types.Kind, bits uint64) float64 {
	if kind == types.Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// IntBits wraps n to an integer kind, or tests it for Bool, and returns its word.
func IntBits(kind types.Kind, n int64) uint64 {
	switch {
	case kind == types.Bool && n != 0:
		return 1
	case kind.Bytes() == 4:
		return uint64(uint32(n))
	}
	return uint64(n)
}

// IntValue reads the word of an integer or bool, extending the sign of an Int.
func IntValue(kind types.Kind, bits uint64) int64 {
	if kind == types.Int {
		return int64(int32(bits))
	}
	return int64(bits)
}

// Float returns a component of a floating-point scalar, vector or matrix.
func (c *Constant) Float(i int) float64 { return FloatValue(c.Type.Scalar, c.Bits[i]) }

// Int returns a component of an integer scalar or vector.
func (c *Constant) Int(i int) int64 { return IntValue(c.Type.Scalar, c.Bits[i]) }

// Member returns a direct part, which shares c's words.
func (c *Constant) Member(i int) *Constant {
	t, start := c.Type.Member(i), c.Type.MemberStart(i)
	return &Constant{t, c.Bits[start : start+t.Scalars()]}
}

// IsUniform reports whether every word is the same.
func (c *Constant) IsUniform() bool {
	return !slices.ContainsFunc(c.Bits, func(bits uint64) bool { return bits != c.Bits[0] })
}

// IsZero reports whether every word is zero, which a negative zero is not.
func (c *Constant) IsZero() bool { return len(c.Bits) == 0 || c.Bits[0] == 0 && c.IsUniform() }

// Equal reports whether two constants have the same type and bits.
func (c *Constant) Equal(other *Constant) bool {
	return c.Type == other.Type && (len(c.Bits) == 0 || &c.Bits[0] == &other.Bits[0] || slices.Equal(c.Bits, other.Bits))
}

// Hash is the same for equal constants. It reads only some words of a huge one.
func (c *Constant) Hash() uint64 {
	const prime, mostWords = 0x9E3779B97F4A7C15, 256
	h := uint64(c.Type.Scalar) + uint64(len(c.Bits))<<8
	for i, step := 0, 1+(len(c.Bits)-1)/mostWords; i < len(c.Bits); i += step {
		h = (h ^ c.Bits[i]) * prime
		h ^= h >> 32
	}
	return h * prime >> 32
}
