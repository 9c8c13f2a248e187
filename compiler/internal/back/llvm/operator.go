package llvm

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	ltypes "github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// LLVM's own instructions for arithmetic, comparison and conversion.

// predicates spells the comparisons, from ir.OpEq on. Only une is true of a NaN, as != is.
var predicates = [...]struct {
	float            enum.FPred
	signed, unsigned enum.IPred
}{
	{enum.FPredOEQ, enum.IPredEQ, enum.IPredEQ}, {enum.FPredUNE, enum.IPredNE, enum.IPredNE},
	{enum.FPredOLT, enum.IPredSLT, enum.IPredULT}, {enum.FPredOLE, enum.IPredSLE, enum.IPredULE},
	{enum.FPredOGT, enum.IPredSGT, enum.IPredUGT}, {enum.FPredOGE, enum.IPredSGE, enum.IPredUGE},
}

func operator(op ir.Op, kind types.Kind, x, y value.Value) lir.Instruction {
	switch {
	case kind.IsFloat():
		return floatOperator(op, x, y)
	case op >= ir.OpEq && kind.IsUnsigned():
		return lir.NewICmp(predicates[op-ir.OpEq].unsigned, x, y)
	case op >= ir.OpEq:
		return lir.NewICmp(predicates[op-ir.OpEq].signed, x, y)
	case op == ir.OpDiv && kind.IsUnsigned():
		return lir.NewUDiv(x, y)
	case op == ir.OpRem && kind.IsUnsigned():
		return lir.NewURem(x, y)
	case op == ir.OpShr && kind.IsUnsigned():
		return lir.NewLShr(x, y)
	}
	return integerOperator(op, x, y)
}

func floatOperator(op ir.Op, x, y value.Value) lir.Instruction {
	switch op {
	case ir.OpAdd:
		return lir.NewFAdd(x, y)
	case ir.OpSub:
		return lir.NewFSub(x, y)
	case ir.OpMul:
		return lir.NewFMul(x, y)
	case ir.OpDiv:
		return lir.NewFDiv(x, y)
	case ir.OpRem:
		return lir.NewFRem(x, y)
	}
	return lir.NewFCmp(predicates[op-ir.OpEq].float, x, y)
}

func integerOperator(op ir.Op, x, y value.Value) lir.Instruction {
	switch op {
	case ir.OpAdd:
		return lir.NewAdd(x, y)
	case ir.OpSub:
		return lir.NewSub(x, y)
	case ir.OpMul:
		return lir.NewMul(x, y)
	case ir.OpDiv:
		return lir.NewSDiv(x, y)
	case ir.OpRem:
		return lir.NewSRem(x, y)
	case ir.OpAnd:
		return lir.NewAnd(x, y)
	case ir.OpOr:
		return lir.NewOr(x, y)
	case ir.OpXor:
		return lir.NewXor(x, y)
	case ir.OpShl:
		return lir.NewShl(x, y)
	case ir.OpShr:
		return lir.NewAShr(x, y)
	}
	panic("llvm: no spelling for " + op.String())
}

// conversion is for any result but a bool. Between int and uint it is a bitcast that LLVM sees no change in.
func conversion(from, to types.Kind, x value.Value, t ltypes.Type) lir.Instruction {
	switch {
	case from == types.Float && to == types.Double:
		return lir.NewFPExt(x, t)
	case from.IsFloat() && to.IsFloat():
		return lir.NewFPTrunc(x, t)
	case from.IsFloat() && to.IsSigned():
		return lir.NewFPToSI(x, t)
	case from.IsFloat():
		return lir.NewFPToUI(x, t)
	case to.IsFloat() && from.IsSigned():
		return lir.NewSIToFP(x, t)
	case to.IsFloat():
		return lir.NewUIToFP(x, t)
	case from == types.Int && to.Bytes() > from.Bytes():
		return lir.NewSExt(x, t)
	case from == types.Bool || to.Bytes() > from.Bytes():
		return lir.NewZExt(x, t)
	case to.Bytes() < from.Bytes():
		return lir.NewTrunc(x, t)
	}
	return lir.NewBitCast(x, t)
}
