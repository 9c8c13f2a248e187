package passes

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Passes fold constants through this file, which holds back where folding would do harm.

// compute returns the constant that v makes of constants, unless a GPU might make another. Arrays and
// structs are paid for in words.
func compute(v *ir.Value, args []*ir.Constant, words *budget) *ir.Constant {
	if v.Type.IsAggregate() && !words.spend(int64(v.Type.Scalars())) {
		return nil
	}
	result := eval.Fold(v.Op, v.Imm, v.Type, args...)
	if result == nil || eval.Undefined(v.Op, result, args...) || isWideAngle(v.Op, args) {
		return nil
	}
	return result
}

// isWideAngle reports whether an op takes an angle of more than two turns. GPUs lose accuracy there, each
// in its own way, and such an angle is the mark of a hash, which must not be half folded and half run.
func isWideAngle(op ir.Op, args []*ir.Constant) bool {
	if op != ir.OpSin && op != ir.OpCos && op != ir.OpTan {
		return false
	}
	return slices.ContainsFunc(args[0].Bits, func(bits uint64) bool { return math.Abs(ir.FloatValue(types.Float, bits)) > 4*math.Pi })
}

// folded returns the constant that v comes to if its operands are constants, or nil.
func (b *builder) folded(v *ir.Value) *ir.Value {
	if !eval.Foldable(v.Op) || slices.ContainsFunc(v.Args, isVariable) {
		return nil
	}
	args := make([]*ir.Constant, 0, 4)
	for _, arg := range v.Args {
		args = append(args, arg.Constant())
	}
	if result := compute(v, args, b.words); result != nil {
		return b.Func.Const(result)
	}
	return nil
}

func isVariable(v *ir.Value) bool { return v.Op != ir.OpConst }

// fold takes back the instruction that was built last, if it comes to a constant.
func (b *builder) fold(last *ir.Value) *ir.Value {
	if constant := b.folded(last); constant != nil {
		b.Region.Values = b.Region.Values[:len(b.Region.Values)-1]
		return constant
	}
	return last
}
