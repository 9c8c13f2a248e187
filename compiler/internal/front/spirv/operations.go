package spirv

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The choice of a reader for each instruction, and those that only compute.

// instruction reads anything but control flow, and returns its result if that is a value or an address.
func (r *reader) instruction() *ir.Value {
	switch op := r.in.Op; {
	case op == spv.OpUndef:
		return nil
	case op == spv.OpFunctionCall:
		return r.call()
	case spv.OpVariable <= op && op <= spv.OpArrayLength:
		return r.memory()
	case op == spv.OpCopyObject && r.typeOf(r.in.Type).Kind == types.Pointer:
		r.places[r.in.Result] = r.place(r.in.Operands[0])
		return nil
	case spv.OpSampledImage <= op && op <= spv.OpImageQuerySamples:
		return r.image()
	case op == spv.OpExtInst:
		return r.extended()
	}
	if result, handled := r.cooperative(); handled {
		return result
	}
	return r.compute()
}

func (r *reader) unsupported() { r.fail("%s is not supported", r.in.Op) }

// compute reads a core instruction whose result follows from its operands' values.
func (r *reader) compute() *ir.Value {
	op := r.in.Op
	if r.in.Type == 0 || op >= spv.Extended {
		r.unsupported()
	}
	t := r.dataType(r.in.Type).Type
	if spv.OpVectorExtractDynamic <= op && op <= spv.OpCompositeInsert {
		return r.composite(t)
	}
	if meaning, known := spv.MeaningOf(op); known && meaning.Op != ir.OpAtomic {
		return r.operation(meaning, t, r.valuesOf(r.in.Operands))
	}
	switch op {
	case spv.OpCopyObject, spv.OpCopyLogical:
		return r.operand(0)
	case spv.OpConvertFToU, spv.OpConvertFToS:
		return r.convert(kindWithSign(op == spv.OpConvertFToS, t.Scalar), r.operand(0))
	case spv.OpConvertSToF, spv.OpSConvert, spv.OpConvertUToF, spv.OpUConvert, spv.OpFConvert:
		return r.convert(t.Scalar, r.withSign(op == spv.OpConvertSToF || op == spv.OpSConvert, r.operand(0)))
	case spv.OpBitcast:
		if v := r.operand(0); v.Type == t || v.Type.Scalar.IsInteger() && t.Scalar.IsInteger() && v.Type.Len == t.Len {
			return v
		}
		return r.typed(ir.OpBitcast, t, r.operand(0))
	case spv.OpQuantizeToF16:
		return r.quantize(r.operand(0))
	case spv.OpVectorTimesScalar, spv.OpMatrixTimesScalar:
		return r.op(ir.OpMul, r.operand(0), r.typed(ir.OpSplat, t, r.operand(1)))
	case spv.OpVectorTimesMatrix, spv.OpMatrixTimesVector, spv.OpMatrixTimesMatrix:
		return r.op(ir.OpMatMul, r.operand(0), r.operand(1))
	case spv.OpSelect:
		condition := r.operand(0)
		if condition.Op == ir.OpSplat {
			condition = condition.Args[0]
		}
		return r.op(ir.OpSelect, condition, r.operand(1), r.operand(2))
	}
	return r.comparison()
}

// comparison reads the comparisons that treat NaN otherwise than the IR's.
func (r *reader) comparison() *ir.Value {
	holds := func(op ir.Op) *ir.Value { return r.op(op, r.operand(0), r.operand(1)) }
	switch r.in.Op {
	case spv.OpFOrdNotEqual:
		return r.op(ir.OpOr, holds(ir.OpLt), holds(ir.OpGt))
	case spv.OpFUnordEqual:
		return r.op(ir.OpNot, r.op(ir.OpOr, holds(ir.OpLt), holds(ir.OpGt)))
	case spv.OpFUnordLessThan:
		return r.op(ir.OpNot, holds(ir.OpGe))
	case spv.OpFUnordGreaterThan:
		return r.op(ir.OpNot, holds(ir.OpLe))
	case spv.OpFUnordLessThanEqual:
		return r.op(ir.OpNot, holds(ir.OpGt))
	case spv.OpFUnordGreaterThanEqual:
		return r.op(ir.OpNot, holds(ir.OpLt))
	}
	r.unsupported()
	return nil
}

// operation reads an instruction that is one op of the IR. There the types say how integers are read,
// and in SPIR-V the opcode does.
func (r *reader) operation(meaning spv.Meaning, t *types.Type, args []*ir.Value) *ir.Value {
	r.require(len(args) > 0, "has no operands")
	op := meaning.Op
	if op == ir.OpMod && r.fromGLSL && t.Scalar.IsInteger() {
		// It was written as %, which is undefined wherever the two differ.
		op = ir.OpRem
	}
	signed := cmp.Or(meaning.Sign, args[0].Type.Scalar).IsSigned()
	if meaning.Sign == types.Void && t.Scalar.IsInteger() && op != ir.OpBitCount && op != ir.OpFindLSB {
		signed = t.Scalar.IsSigned()
	}
	for i, arg := range args {
		switch {
		case i == 1 && (op == ir.OpShl || op == ir.OpShr), !arg.Type.Scalar.IsInteger():
		case i == 1 && op == ir.OpReadInvocation:
			args[i] = r.withSign(false, arg)
		case i == 1 && op == ir.OpLdexp, i >= len(args)-2 && (op == ir.OpBitfieldExtract || op == ir.OpBitfieldInsert):
			args[i] = r.convert(types.Int, arg)
		case args[0].Type.Scalar.IsInteger():
			args[i] = r.withSign(signed, arg)
		}
	}
	if op.Is(ir.NeedsQuad) && r.m.Modes.Derivatives == ir.NoDerivativeGroup {
		r.requireStage(types.Fragment)
	}
	result := r.emit(op, meaning.Imm, t, args...)
	if op == ir.OpMulExtended {
		r.require(t.Kind == types.Struct && len(t.Fields) == 2, "must yield two halves")
		return r.byParts(t, func(i int) *ir.Value { return r.b.Extract(result, 1-i) })
	}
	return result
}

func (r *reader) quantize(v *ir.Value) *ir.Value {
	r.require(v.Type.IsScalarOrVector(), "needs floats")
	lanes := make([]*ir.Value, v.Type.Scalars())
	for i := range lanes {
		lanes[i] = r.b.Extract(r.op(ir.OpUnpackHalf2x16, r.op(ir.OpPackHalf2x16, r.resize(r.b.Extract(v, i), 2))), 0)
	}
	return r.join(lanes...)
}
