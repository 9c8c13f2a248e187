package llvm

import (
	lir "github.com/llir/llvm/ir"
	ltypes "github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// conversion reads a cast, and returns nil for any other instruction.
func (f *function) conversion(instruction lir.Instruction) *ir.Value {
	switch in := instruction.(type) {
	case *lir.InstFPExt:
		return f.convert(in.From, gla.Floats, in.To, gla.Floats)
	case *lir.InstFPTrunc:
		return f.convert(in.From, gla.Floats, in.To, gla.Floats)
	case *lir.InstFPToSI:
		return f.convert(in.From, gla.Floats, in.To, gla.SignedInts)
	case *lir.InstFPToUI:
		return f.convert(in.From, gla.Floats, in.To, gla.UnsignedInts)
	case *lir.InstSIToFP:
		return f.convert(in.From, gla.SignedInts, in.To, gla.Floats)
	case *lir.InstUIToFP:
		return f.convert(in.From, gla.UnsignedInts, in.To, gla.Floats)
	case *lir.InstSExt:
		return f.convert(in.From, gla.SignedInts, in.To, gla.Integers)
	case *lir.InstZExt:
		return f.convert(in.From, gla.UnsignedInts, in.To, gla.Integers)
	case *lir.InstTrunc:
		if t := f.typeOf(in.To, hint{}); t.Scalar == types.Bool {
			x := f.within(gla.Integers, in.From)[0]
			return f.typed(ir.OpConvert, t, 0, f.op(ir.OpAnd, x, f.Func.Number(x.Type, 1)))
		}
		return f.typed(ir.OpConvert, f.result(in.To, gla.Integers), 0, f.operandIn(gla.Integers, in.From))
	case *lir.InstBitCast:
		return f.bitcast(in.From, f.typeOf(in.To, f.hint()))
	}
	return nil
}

func (f *function) operandIn(domain gla.Domain, v value.Value) *ir.Value {
	operand := f.operand(v)
	f.require(domain.Has(operand.Type.Scalar), "the instruction takes %s, not %s", domain, operand.Type)
	return operand
}

// result returns a conversion's type, with the domain's sign if it has one.
func (f *function) result(written ltypes.Type, domain gla.Domain) *types.Type {
	t := f.typeOf(written, f.hint())
	if domain == gla.SignedInts || domain == gla.UnsignedInts {
		t = gla.WithSign(t, domain == gla.UnsignedInts)
	}
	f.require(domain.Has(t.Scalar), "the instruction gives %s, not %s", domain, t)
	return t
}

// convert takes an i1 for an integer, which is -1 where it is signed.
func (f *function) convert(x value.Value, from gla.Domain, written ltypes.Type, to gla.Domain) *ir.Value {
	t := f.result(written, to)
	if f.ownType(x).Scalar != types.Bool || from == gla.Floats {
		return f.typed(ir.OpConvert, t, 0, f.within(from, x)[0])
	}
	v := f.typed(ir.OpConvert, t, 0, f.operand(x))
	if from == gla.SignedInts {
		return f.op(ir.OpSub, f.Func.Number(t, 0), v)
	}
	return v
}

func (f *function) bitcast(from value.Value, t *types.Type) *ir.Value {
	x := f.operand(from)
	if isLiteral(from) && x.Type == t {
		// The literal was of the other sign, or it would not be cast.
		x = f.withSign(from, true)
	}
	switch {
	case x.Type == t:
		return x
	case gla.WithSign(x.Type, t.Scalar.IsUnsigned()) == t:
		return f.typed(ir.OpConvert, t, 0, x)
	}
	return f.typed(ir.OpBitcast, t, 0, x)
}
