package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file is the part of decompose that spells the ops on the bits and formats of numbers.

// numberFormat decomposes the ops that take numbers apart or pack them, and returns nil for any other.
func (d *decomposer) numberFormat(v *ir.Value) *ir.Value {
	a, b := v.Args[0], v.Args[len(v.Args)-1]
	if v.Op == ir.OpModf {
		whole := d.do(ir.OpTrunc, a)
		return d.pair(v.Type, d.do(ir.OpSub, a, whole), whole)
	}
	// Every version with 64-bit numbers has these ops for them.
	if a.Type.Scalar.Bytes() != 4 {
		return nil
	}
	switch v.Op {
	case ir.OpFrexp:
		return d.frexp(v.Type, a)
	case ir.OpAddCarry:
		sum := d.do(ir.OpAdd, a, b)
		return d.pair(v.Type, sum, d.Convert(a.Type.Scalar, d.do(ir.OpLt, d.bits(sum), d.bits(a))))
	case ir.OpSubBorrow:
		return d.pair(v.Type, d.do(ir.OpSub, a, b), d.Convert(a.Type.Scalar, d.do(ir.OpLt, d.bits(a), d.bits(b))))
	case ir.OpMulExtended:
		return d.pair(v.Type, d.highProduct(a, b), d.do(ir.OpMul, a, b))
	case ir.OpBitfieldInsert:
		return d.insertField(a, v.Args[1], v.Args[2], v.Args[3])
	case ir.OpPackUnorm2x16, ir.OpPackUnorm4x8:
		return d.packFields(d.quantise(a, 0))
	case ir.OpPackSnorm2x16, ir.OpPackSnorm4x8:
		return d.packFields(d.quantise(a, -1))
	case ir.OpPackHalf2x16:
		return d.packFields(d.toHalf(a))
	case ir.OpUnpackUnorm2x16, ir.OpUnpackUnorm4x8:
		return d.with(ir.OpDiv, d.Convert(types.Float, d.fields(a, v.Type.Len)), fullScale(v.Type.Len, 0))
	case ir.OpUnpackSnorm2x16, ir.OpUnpackSnorm4x8:
		fields := d.Convert(types.Float, d.fields(d.Convert(types.Int, a), v.Type.Len))
		return d.with(ir.OpMax, d.with(ir.OpDiv, fields, fullScale(v.Type.Len, -1)), -1)
	case ir.OpUnpackHalf2x16:
		return d.fromHalf(d.fields(a, 2))
	}
	return nil
}

// pair stands for two results until their extracts take them. It is in no region.
func (b *builder) pair(t *types.Type, first, second *ir.Value) *ir.Value {
	return b.Func.NewValue(ir.OpConstruct, t, 0, first, second)
}

func takeFromPair(extract *ir.Value) *ir.Value {
	if pair := extract.Args[0]; pair.Op == ir.OpConstruct && pair.Loc == 0 {
		return pair.Args[extract.Imm]
	}
	return nil
}

func (d *decomposer) bits(v *ir.Value) *ir.Value { return d.Convert(types.Uint, v) }

// frexp corrects the exponent that log2 gives, which may be one off near a power of two.
func (d *decomposer) frexp(t *types.Type, a *ir.Value) *ir.Value {
	size := d.do(ir.OpSelect, d.with(ir.OpEq, a, 0), d.number(a, 0.5), d.do(ir.OpAbs, a))
	guess := d.Convert(types.Int, d.do(ir.OpFloor, d.do(ir.OpLog2, size)))
	scaled := d.do(ir.OpLdexp, size, d.do(ir.OpNeg, guess))
	exponent := d.do(ir.OpAdd, guess, d.do(ir.OpAdd, d.Convert(types.Int, d.with(ir.OpGe, scaled, 1)), d.Convert(types.Int, d.with(ir.OpGe, scaled, 2))))
	return d.pair(t, d.do(ir.OpLdexp, a, d.do(ir.OpNeg, exponent)), exponent)
}

// highProduct multiplies by halves. A negative factor reads as 2^32 too much, which is taken off after.
func (d *decomposer) highProduct(a, b *ir.Value) *ir.Value {
	low := func(v *ir.Value) *ir.Value { return d.with(ir.OpAnd, v, 0xFFFF) }
	high := func(v *ir.Value) *ir.Value { return d.with(ir.OpShr, v, 16) }
	x, y := d.bits(a), d.bits(b)
	x0, x1, y0, y1 := low(x), high(x), low(y), high(y)
	first := d.do(ir.OpAdd, d.do(ir.OpMul, x1, y0), high(d.do(ir.OpMul, x0, y0)))
	second := d.do(ir.OpAdd, d.do(ir.OpMul, x0, y1), low(first))
	product := d.Convert(a.Type.Scalar, d.do(ir.OpAdd, d.do(ir.OpAdd, d.do(ir.OpMul, x1, y1), high(first)), high(second)))
	if a.Type.Scalar.IsUnsigned() {
		return product
	}
	excess := d.do(ir.OpAdd, d.do(ir.OpAnd, d.with(ir.OpShr, a, 31), b), d.do(ir.OpAnd, d.with(ir.OpShr, b, 31), a))
	return d.do(ir.OpSub, product, excess)
}

func (d *decomposer) insertField(base, insert, offset, count *ir.Value) *ir.Value {
	offset = d.with(ir.OpAnd, offset, 31)
	all := d.Func.Number(types.UintType, 0xFFFFFFFF)
	ones := d.do(ir.OpShr, all, d.with(ir.OpAnd, d.do(ir.OpNeg, count), 31))
	ones = d.do(ir.OpSelect, d.with(ir.OpEq, count, 0), d.number(ones, 0), ones)
	mask := d.Convert(base.Type.Scalar, d.do(ir.OpShl, ones, offset))
	return d.do(ir.OpOr, d.do(ir.OpAnd, base, d.do(ir.OpNot, mask)), d.do(ir.OpAnd, d.do(ir.OpShl, insert, offset), mask))
}

// fullScale is what 1.0 is stored as in one of some fields of a word, whose least value is 0 or -1.
func fullScale(fields, least int) float64 { return float64(int(1)<<(32/fields+least) - 1) }

func (d *decomposer) quantise(a *ir.Value, least int) *ir.Value {
	clamped := d.do(ir.OpClamp, a, d.number(a, float64(least)), d.number(a, 1))
	rounded := d.Convert(types.Int, d.do(ir.OpRoundEven, d.with(ir.OpMul, clamped, fullScale(a.Type.Len, least))))
	return d.bits(d.with(ir.OpAnd, rounded, fullScale(a.Type.Len, 0)))
}

// fieldShifts returns a constant with a count for each field of a word.
func (d *decomposer) fieldShifts(t *types.Type, shift func(field, size int) int) *ir.Value {
	return d.build(t, func(i int) *ir.Value { return d.Func.Number(t.Elem, float64(shift(i, 32/t.Len))) })
}

func (d *decomposer) packFields(fields *ir.Value) *ir.Value {
	return d.reduce(ir.OpOr, d.do(ir.OpShl, fields, d.fieldShifts(fields.Type, func(field, size int) int { return field * size })))
}

// fields takes a word apart, and extends the sign of each field if the word is signed.
func (d *decomposer) fields(word *ir.Value, count int) *ir.Value {
	toTop := d.fieldShifts(types.VectorOf(word.Type.Scalar, count), func(field, size int) int { return 32 - (field+1)*size })
	return d.with(ir.OpShr, d.do(ir.OpShl, word, toTop), float64(32-32/count))
}

// A floatFormat is the shape of an IEEE number.
type floatFormat struct{ fractionBits, bias float64 }

var (
	halfFormat   = floatFormat{10, 15}
	doubleFormat = floatFormat{52, 1023}
)

// encode returns a finite magnitude's exponent field less one, and its significand as a whole number.
// The significand's leading one, if it has one, makes up for the one.
func (d *decomposer) encode(size *ir.Value, format floatFormat) (field, significand *ir.Value) {
	parts := d.do(ir.OpFrexp, size)
	fraction, exponent := d.finish(d.WithImm(ir.OpExtract, 0, parts)), d.finish(d.WithImm(ir.OpExtract, 1, parts))
	field = d.with(ir.OpAdd, exponent, format.bias-2)
	lost := d.with(ir.OpMin, field, 0)
	significand = d.do(ir.OpLdexp, fraction, d.with(ir.OpAdd, lost, format.fractionBits+1))
	return d.bits(d.do(ir.OpSelect, d.with(ir.OpEq, size, 0), d.number(field, 0), d.do(ir.OpSub, field, lost))), significand
}

// withSign adds the bit of a's sign, which for a zero shows in its reciprocal.
func (d *decomposer) withSign(bits, a *ir.Value, signBit float64) *ir.Value {
	negative := d.with(ir.OpLt, d.do(ir.OpAdd, a, d.do(ir.OpDiv, d.number(a, 1), a)), 0)
	return d.do(ir.OpSelect, negative, d.with(ir.OpOr, bits, signBit), bits)
}

func (d *decomposer) toHalf(a *ir.Value) *ir.Value {
	const beyondRange, notANumber, signBit = 1 << 16, 0x7E00, 0x8000
	field, significand := d.encode(d.with(ir.OpMin, d.do(ir.OpAbs, a), beyondRange), halfFormat)
	bits := d.do(ir.OpAdd, d.with(ir.OpShl, field, halfFormat.fractionBits), d.bits(d.do(ir.OpRoundEven, significand)))
	return d.do(ir.OpSelect, d.do(ir.OpIsNan, a), d.number(bits, notANumber), d.withSign(bits, a, signBit))
}

func (d *decomposer) fromHalf(half *ir.Value) *ir.Value {
	const infinity, signBit = 0x7C00, 0x8000
	magnitude := d.with(ir.OpAnd, half, signBit-1)
	binade := d.with(ir.OpSub, d.with(ir.OpMax, d.with(ir.OpShr, magnitude, halfFormat.fractionBits), 1), 1)
	significand := d.Convert(types.Float, d.do(ir.OpSub, magnitude, d.with(ir.OpShl, binade, halfFormat.fractionBits)))
	size := d.do(ir.OpLdexp, significand, d.with(ir.OpSub, d.Convert(types.Int, binade), halfFormat.bias-1+halfFormat.fractionBits))
	// Dividing by zero makes the infinity, and zero by zero the NaN.
	beyond := d.with(ir.OpDiv, d.Convert(types.Float, d.with(ir.OpEq, magnitude, infinity)), 0)
	size = d.do(ir.OpSelect, d.with(ir.OpGe, magnitude, infinity), beyond, size)
	return d.do(ir.OpSelect, d.with(ir.OpGe, half, signBit), d.do(ir.OpNeg, size), size)
}

// The high word of a double.
const (
	highFractionBits = 20
	highInfinity     = 0x7FF00000
	highNaN          = 0x7FF80000
	highSign         = 1 << 31
	wordRange        = 1 << 32
)

func (d *decomposer) bitcast(v *ir.Value) *ir.Value {
	switch a, words := v.Args[0], types.VectorOf(types.Uint, 2); {
	case a.Type == words && v.Type == types.DoubleType && d.Target.Lacks.Has(opPackDouble):
		return d.packDouble(d.part(a, 0), d.part(a, 1))
	case a.Type == types.DoubleType && v.Type == words && d.Target.Lacks.Has(opUnpackDouble):
		return d.unpackDouble(v.Type, a)
	}
	return nil
}

// packDouble need not make infinities or NaNs, whose packing GLSL leaves unspecified.
func (d *decomposer) packDouble(low, high *ir.Value) *ir.Value {
	magnitude := d.with(ir.OpAnd, high, highSign-1)
	binade := d.with(ir.OpSub, d.with(ir.OpMax, d.with(ir.OpShr, magnitude, highFractionBits), 1), 1)
	upper := d.Convert(types.Double, d.do(ir.OpSub, magnitude, d.with(ir.OpShl, binade, highFractionBits)))
	significand := d.with(ir.OpMul, d.do(ir.OpAdd, d.with(ir.OpMul, upper, wordRange), d.Convert(types.Double, low)), 0x1p-52)
	size := d.do(ir.OpLdexp, significand, d.with(ir.OpSub, d.Convert(types.Int, binade), doubleFormat.bias-1))
	return d.do(ir.OpSelect, d.with(ir.OpGe, high, highSign), d.do(ir.OpNeg, size), size)
}

func (d *decomposer) unpackDouble(t *types.Type, a *ir.Value) *ir.Value {
	isNaN, isInf := d.do(ir.OpIsNan, a), d.do(ir.OpIsInf, a)
	field, significand := d.encode(d.do(ir.OpSelect, d.do(ir.OpOr, isNaN, isInf), d.number(a, 0), d.do(ir.OpAbs, a)), doubleFormat)
	upper := d.do(ir.OpFloor, d.with(ir.OpMul, significand, 1.0/wordRange))
	low := d.bits(d.do(ir.OpSub, significand, d.with(ir.OpMul, upper, wordRange)))
	high := d.do(ir.OpAdd, d.with(ir.OpShl, field, highFractionBits), d.bits(upper))
	high = d.do(ir.OpSelect, isNaN, d.number(high, highNaN), d.do(ir.OpSelect, isInf, d.number(high, highInfinity), high))
	return d.construct(t, low, d.withSign(high, a, highSign))
}
