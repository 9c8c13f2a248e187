package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the intrinsics that work on the bits of a number.

func bitIntrinsic(name string) intrinsic {
	switch name {
	case "asfloat":
		return func(v *invocation) operand { return v.reinterpret(types.Float) }
	case "asint":
		return func(v *invocation) operand { return v.reinterpret(types.Int) }
	case "asuint":
		return (*invocation).asuint
	case "asdouble":
		return (*invocation).asdouble
	case "countbits":
		return func(v *invocation) operand { return v.scanBits(ir.OpBitCount, uints) }
	case "firstbithigh":
		return func(v *invocation) operand { return v.scanBits(ir.OpFindMSB, words) }
	case "firstbitlow":
		return func(v *invocation) operand { return v.scanBits(ir.OpFindLSB, words) }
	case "f16tof32":
		return (*invocation).f16tof32
	case "f32tof16":
		return (*invocation).f32tof16
	case "D3DCOLORtoUBYTE4":
		return (*invocation).colourToBytes
	case "msad4":
		return (*invocation).msad4
	}
	return nil
}

func (v *invocation) reinterpret(kind types.Kind) operand {
	t := v.unify(1, numbers)
	switch {
	case t.scalar.Bytes() != kind.Bytes():
		v.mismatch()
	case t.scalar.IsFloat() == kind.IsFloat():
		return v.arg(0, t.withScalar(kind))
	}
	return v.byRows(v.args[0], kind, func(row operand, _ int) operand { return v.op(ir.OpBitcast, row.t.withScalar(kind), row) })
}

// asuint with three arguments gives the low and high words of doubles.
func (v *invocation) asuint() operand {
	if len(v.args) != 3 {
		return v.reinterpret(types.Uint)
	}
	t := v.unifyFirst(1, func(types.Kind) types.Kind { return types.Double })
	x := v.temporary(t, v.args[0].expr)
	for word, target := range v.args[1:] {
		v.write(target, v.components(t.withScalar(types.Uint), func(i int) operand {
			return v.lane(v.op(ir.OpBitcast, vectorOf(types.Uint, 2), v.component(x, i)), word)
		}))
	}
	return v.nothing()
}

func (v *invocation) asdouble() operand {
	t := v.unify(2, uints)
	low, high := v.once(v.args[0]), v.once(v.args[1])
	return v.components(t.withScalar(types.Double), func(i int) operand {
		return v.op(ir.OpBitcast, scalarOf(types.Double), v.construct(vectorOf(types.Uint, 2), v.component(low, i), v.component(high, i)))
	})
}

func (v *invocation) scanBits(op ir.Op, d domain) operand {
	t := v.unify(1, d)
	return v.convert(v.op(op, t.withScalar(types.Int), v.args[0]), t)
}

func (v *invocation) f16tof32() operand {
	t := v.unify(1, uints)
	x := v.once(v.args[0])
	return v.components(t.withScalar(types.Float), func(i int) operand {
		return v.lane(v.op(ir.OpUnpackHalf2x16, vectorOf(types.Float, 2), v.component(x, i)), 0)
	})
}

func (v *invocation) f32tof16() operand {
	t := v.unify(1, floats)
	x := v.once(v.args[0])
	return v.components(t.withScalar(types.Uint), func(i int) operand {
		return v.op(ir.OpPackHalf2x16, uintType, v.construct(vectorOf(types.Float, 2), v.component(x, i), v.number(floatType, 0)))
	})
}

func (v *invocation) colourToBytes() operand {
	v.takes(1, 1)
	// The scale is a little over 255, so that truncation cannot lose an exact byte.
	const scale = 255.001953
	t := vectorOf(types.Float, 4)
	return v.convert(v.op(ir.OpMul, t, v.swizzle(v.arg(0, t), ir.LanesOf(2, 1, 0, 3)), v.number(t, scale)), t.withScalar(types.Int))
}

// msad4 adds to lane i the differences between the reference's bytes that are not zero and the
// source's bytes from i on.
func (v *invocation) msad4() operand {
	v.takes(3, 3)
	t := vectorOf(types.Uint, 4)
	reference, source := v.once(v.arg(0, uintType)), v.once(v.arg(1, vectorOf(types.Uint, 2)))
	const bitsPerByte = 8
	byteOf := func(x operand, i int) operand {
		word := v.lane(x, i/4)
		return v.op(ir.OpBitfieldExtract, uintType, word, v.number(intType, float64(i%4*bitsPerByte)), v.number(intType, bitsPerByte))
	}
	total := v.arg(2, t)
	for i := range 4 {
		wanted := v.once(v.construct(t, byteOf(reference, i)))
		found := v.once(v.components(t, func(lane int) operand { return byteOf(source, lane+i) }))
		difference := v.op(ir.OpSub, t, v.op(ir.OpMax, t, wanted, found), v.op(ir.OpMin, t, wanted, found))
		total = v.op(ir.OpAdd, t, total, v.choose(wanted, difference, v.number(t, 0)))
	}
	return total
}

// signedNibbles takes the low four bits of each lane as a number from -8 to 7.
func (b *builder) signedNibbles(x operand) operand {
	const unusedBits = 28
	unused := b.number(x.t, unusedBits)
	return b.op(ir.OpShr, x.t, b.op(ir.OpShl, x.t, x, unused), unused)
}
