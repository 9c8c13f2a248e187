package llvm

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// operator reads arithmetic and logic, and returns nil for any other instruction.
func (f *function) operator(instruction lir.Instruction) *ir.Value {
	switch in := instruction.(type) {
	case *lir.InstFNeg:
		return f.op(ir.OpNeg, f.within(gla.Floats, in.X)...)
	case *lir.InstFAdd:
		return f.op(ir.OpAdd, f.within(gla.Floats, in.X, in.Y)...)
	case *lir.InstFSub:
		return f.op(ir.OpSub, f.within(gla.Floats, in.X, in.Y)...)
	case *lir.InstFMul:
		return f.op(ir.OpMul, f.within(gla.Floats, in.X, in.Y)...)
	case *lir.InstFDiv:
		return f.op(ir.OpDiv, f.within(gla.Floats, in.X, in.Y)...)
	case *lir.InstFRem:
		return f.op(ir.OpRem, f.within(gla.Floats, in.X, in.Y)...)
	case *lir.InstAdd:
		return f.op(ir.OpAdd, f.within(gla.Integers, in.X, in.Y)...)
	case *lir.InstSub:
		return f.subtract(f.within(gla.Integers, in.X, in.Y))
	case *lir.InstMul:
		return f.op(ir.OpMul, f.within(gla.Integers, in.X, in.Y)...)
	case *lir.InstSDiv:
		return f.op(ir.OpDiv, f.within(gla.SignedInts, in.X, in.Y)...)
	case *lir.InstUDiv:
		return f.op(ir.OpDiv, f.within(gla.UnsignedInts, in.X, in.Y)...)
	case *lir.InstSRem:
		return f.op(ir.OpRem, f.within(gla.SignedInts, in.X, in.Y)...)
	case *lir.InstURem:
		return f.op(ir.OpRem, f.within(gla.UnsignedInts, in.X, in.Y)...)
	case *lir.InstAnd:
		return f.op(ir.OpAnd, f.within(gla.AnyKind, in.X, in.Y)...)
	case *lir.InstOr:
		return f.op(ir.OpOr, f.within(gla.AnyKind, in.X, in.Y)...)
	case *lir.InstXor:
		return f.exclusiveOr(f.within(gla.AnyKind, in.X, in.Y))
	case *lir.InstShl:
		return f.shift(ir.OpShl, gla.Integers, in.X, in.Y)
	case *lir.InstAShr:
		return f.shift(ir.OpShr, gla.SignedInts, in.X, in.Y)
	case *lir.InstLShr:
		return f.shift(ir.OpShr, gla.UnsignedInts, in.X, in.Y)
	}
	return nil
}

// within returns operands of one sign: the domain's if it has one, and otherwise their own.
func (f *function) within(domain gla.Domain, operands ...value.Value) []*ir.Value {
	unsigned := domain == gla.UnsignedInts || domain != gla.SignedInts && f.linked(operands...).isUnsigned()
	args := make([]*ir.Value, len(operands))
	for i, operand := range operands {
		own := f.ownType(operand)
		t := gla.WithSign(own, unsigned)
		f.require(t.IsScalarOrVector() && domain.Has(t.Scalar), "the instruction takes %s, not %s", domain, own)
		args[i] = f.as(operand, t)
	}
	return args
}

// subtract reads LLVM's idiom for negation as that, and exclusiveOr its idiom for complement.
func (f *function) subtract(args []*ir.Value) *ir.Value {
	if c := args[0].Constant(); c != nil && c.IsZero() && c.Type == args[1].Type {
		return f.op(ir.OpNeg, args[1])
	}
	return f.op(ir.OpSub, args...)
}

func (f *function) exclusiveOr(args []*ir.Value) *ir.Value {
	if c := args[1].Constant(); c != nil && c.Type == args[0].Type && c.Equal(ir.Number(c.Type, -1)) {
		return f.op(ir.OpNot, args[0])
	}
	return f.op(ir.OpXor, args...)
}

func (f *function) shift(op ir.Op, domain gla.Domain, x, count value.Value) *ir.Value {
	return f.op(op, f.within(domain, x)[0], f.operand(count))
}

var integerPredicates = [...]struct {
	op     ir.Op
	domain gla.Domain
}{
	enum.IPredEQ: {ir.OpEq, gla.AnyKind}, enum.IPredNE: {ir.OpNe, gla.AnyKind},
	enum.IPredSLT: {ir.OpLt, gla.SignedInts}, enum.IPredSLE: {ir.OpLe, gla.SignedInts},
	enum.IPredSGT: {ir.OpGt, gla.SignedInts}, enum.IPredSGE: {ir.OpGe, gla.SignedInts},
	enum.IPredULT: {ir.OpLt, gla.UnsignedInts}, enum.IPredULE: {ir.OpLe, gla.UnsignedInts},
	enum.IPredUGT: {ir.OpGt, gla.UnsignedInts}, enum.IPredUGE: {ir.OpGe, gla.UnsignedInts},
}

func (f *function) compareIntegers(in *lir.InstICmp) *ir.Value {
	predicate := integerPredicates[in.Pred]
	args := f.within(predicate.domain, in.X, in.Y)
	f.require(!args[0].Type.Scalar.IsFloat(), "icmp takes integers, not %s", args[0].Type)
	return f.op(predicate.op, args...)
}

// floatPredicates gives each predicate as a comparison of the IR, or as the complement of another predicate.
var floatPredicates = [...]struct {
	op         ir.Op
	complement enum.FPred
}{
	enum.FPredOEQ: {op: ir.OpEq}, enum.FPredUNE: {op: ir.OpNe}, enum.FPredOLT: {op: ir.OpLt}, enum.FPredOLE: {op: ir.OpLe},
	enum.FPredOGT: {op: ir.OpGt}, enum.FPredOGE: {op: ir.OpGe},
	enum.FPredUEQ: {ir.OpNot, enum.FPredONE}, enum.FPredORD: {ir.OpNot, enum.FPredUNO}, enum.FPredULT: {ir.OpNot, enum.FPredOGE},
	enum.FPredULE: {ir.OpNot, enum.FPredOGT}, enum.FPredUGT: {ir.OpNot, enum.FPredOLE}, enum.FPredUGE: {ir.OpNot, enum.FPredOLT},
	enum.FPredUNO: {},
}

func (f *function) compareFloats(in *lir.InstFCmp) *ir.Value {
	args := f.within(gla.Floats, in.X, in.Y)
	if p := floatPredicates[in.Pred]; p.op == ir.OpNot {
		return f.op(ir.OpNot, f.floatTest(p.complement, args))
	}
	return f.floatTest(in.Pred, args)
}

func (f *function) floatTest(predicate enum.FPred, args []*ir.Value) *ir.Value {
	switch result := args[0].Type.WithScalar(types.Bool); predicate {
	case enum.FPredFalse:
		return f.Func.Number(result, 0)
	case enum.FPredTrue:
		return f.Func.Number(result, 1)
	case enum.FPredONE:
		return f.op(ir.OpOr, f.op(ir.OpLt, args...), f.op(ir.OpGt, args...))
	case enum.FPredUNO:
		return f.op(ir.OpOr, f.op(ir.OpIsNan, args[0]), f.op(ir.OpIsNan, args[1]))
	}
	return f.op(floatPredicates[predicate].op, args...)
}
