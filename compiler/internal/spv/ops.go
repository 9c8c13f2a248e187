package spv

import (
	"sync"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Extended is added to the number of a GLSL.std.450 instruction, so that an Op can name that too.
const Extended Op = 1 << 15

// spelling is one op's instruction for each kind of operand, or 0.
type spelling struct{ float, signed, unsigned, boolean Op }

// spellings holds the ops that are one instruction with the same operands in the same order.
var spellings = [ir.NumOps]spelling{
	ir.OpNeg: {OpFNegate, OpSNegate, OpSNegate, 0},
	ir.OpAdd: {OpFAdd, OpIAdd, OpIAdd, 0},
	ir.OpSub: {OpFSub, OpISub, OpISub, 0},
	ir.OpMul: {OpFMul, OpIMul, OpIMul, 0},
	ir.OpDiv: {OpFDiv, OpSDiv, OpUDiv, 0},
	ir.OpRem: {OpFRem, OpSRem, OpUMod, 0},
	ir.OpMod: {OpFMod, OpSMod, OpUMod, 0},
	ir.OpNot: {0, OpNot, OpNot, OpLogicalNot},
	ir.OpAnd: {0, OpBitwiseAnd, OpBitwiseAnd, OpLogicalAnd},
	ir.OpOr:  {0, OpBitwiseOr, OpBitwiseOr, OpLogicalOr},
	ir.OpXor: {0, OpBitwiseXor, OpBitwiseXor, OpLogicalNotEqual},
	ir.OpShl: {0, OpShiftLeftLogical, OpShiftLeftLogical, 0},
	ir.OpShr: {0, OpShiftRightArithmetic, OpShiftRightLogical, 0},
	ir.OpEq:  {OpFOrdEqual, OpIEqual, OpIEqual, OpLogicalEqual},
	ir.OpNe:  {OpFUnordNotEqual, OpINotEqual, OpINotEqual, OpLogicalNotEqual},
	ir.OpLt:  {OpFOrdLessThan, OpSLessThan, OpULessThan, 0},
	ir.OpLe:  {OpFOrdLessThanEqual, OpSLessThanEqual, OpULessThanEqual, 0},
	ir.OpGt:  {OpFOrdGreaterThan, OpSGreaterThan, OpUGreaterThan, 0},
	ir.OpGe:  {OpFOrdGreaterThanEqual, OpSGreaterThanEqual, OpUGreaterThanEqual, 0},
	ir.OpAny: {boolean: OpAny},
	ir.OpAll: {boolean: OpAll},

	ir.OpAbs:         {Extended + GLSLFAbs, Extended + GLSLSAbs, 0, 0},
	ir.OpSign:        {Extended + GLSLFSign, Extended + GLSLSSign, 0, 0},
	ir.OpMin:         {Extended + GLSLFMin, Extended + GLSLSMin, Extended + GLSLUMin, 0},
	ir.OpMax:         {Extended + GLSLFMax, Extended + GLSLSMax, Extended + GLSLUMax, 0},
	ir.OpClamp:       {Extended + GLSLFClamp, Extended + GLSLSClamp, Extended + GLSLUClamp, 0},
	ir.OpRadians:     {float: Extended + GLSLRadians},
	ir.OpDegrees:     {float: Extended + GLSLDegrees},
	ir.OpSin:         {float: Extended + GLSLSin},
	ir.OpCos:         {float: Extended + GLSLCos},
	ir.OpTan:         {float: Extended + GLSLTan},
	ir.OpAsin:        {float: Extended + GLSLAsin},
	ir.OpAcos:        {float: Extended + GLSLAcos},
	ir.OpAtan:        {float: Extended + GLSLAtan},
	ir.OpSinh:        {float: Extended + GLSLSinh},
	ir.OpCosh:        {float: Extended + GLSLCosh},
	ir.OpTanh:        {float: Extended + GLSLTanh},
	ir.OpAsinh:       {float: Extended + GLSLAsinh},
	ir.OpAcosh:       {float: Extended + GLSLAcosh},
	ir.OpAtanh:       {float: Extended + GLSLAtanh},
	ir.OpExp:         {float: Extended + GLSLExp},
	ir.OpLog:         {float: Extended + GLSLLog},
	ir.OpExp2:        {float: Extended + GLSLExp2},
	ir.OpLog2:        {float: Extended + GLSLLog2},
	ir.OpSqrt:        {float: Extended + GLSLSqrt},
	ir.OpInverseSqrt: {float: Extended + GLSLInverseSqrt},
	ir.OpFloor:       {float: Extended + GLSLFloor},
	ir.OpCeil:        {float: Extended + GLSLCeil},
	ir.OpRoundEven:   {float: Extended + GLSLRoundEven},
	ir.OpTrunc:       {float: Extended + GLSLTrunc},
	ir.OpRound:       {float: Extended + GLSLRound},
	ir.OpFract:       {float: Extended + GLSLFract},
	ir.OpIsNan:       {float: OpIsNan},
	ir.OpIsInf:       {float: OpIsInf},
	ir.OpPow:         {float: Extended + GLSLPow},
	ir.OpAtan2:       {float: Extended + GLSLAtan2},
	ir.OpStep:        {float: Extended + GLSLStep},
	ir.OpLdexp:       {float: Extended + GLSLLdexp},
	ir.OpMix:         {float: Extended + GLSLFMix},
	ir.OpSmoothStep:  {float: Extended + GLSLSmoothStep},
	ir.OpFma:         {float: Extended + GLSLFma},
	ir.OpModf:        {float: Extended + GLSLModfStruct},
	ir.OpFrexp:       {float: Extended + GLSLFrexpStruct},

	ir.OpBitReverse:      {0, OpBitReverse, OpBitReverse, 0},
	ir.OpBitCount:        {0, OpBitCount, OpBitCount, 0},
	ir.OpFindLSB:         {0, Extended + GLSLFindILsb, Extended + GLSLFindILsb, 0},
	ir.OpFindMSB:         {0, Extended + GLSLFindSMsb, Extended + GLSLFindUMsb, 0},
	ir.OpBitfieldExtract: {0, OpBitFieldSExtract, OpBitFieldUExtract, 0},
	ir.OpBitfieldInsert:  {0, OpBitFieldInsert, OpBitFieldInsert, 0},
	ir.OpAddCarry:        {unsigned: OpIAddCarry},
	ir.OpSubBorrow:       {unsigned: OpISubBorrow},
	// The halves of its result are in the opposite order.
	ir.OpMulExtended: {0, OpSMulExtended, OpUMulExtended, 0},

	ir.OpPackUnorm2x16:   {float: Extended + GLSLPackUnorm2x16},
	ir.OpPackSnorm2x16:   {float: Extended + GLSLPackSnorm2x16},
	ir.OpPackUnorm4x8:    {float: Extended + GLSLPackUnorm4x8},
	ir.OpPackSnorm4x8:    {float: Extended + GLSLPackSnorm4x8},
	ir.OpPackHalf2x16:    {float: Extended + GLSLPackHalf2x16},
	ir.OpUnpackUnorm2x16: {unsigned: Extended + GLSLUnpackUnorm2x16},
	ir.OpUnpackSnorm2x16: {unsigned: Extended + GLSLUnpackSnorm2x16},
	ir.OpUnpackUnorm4x8:  {unsigned: Extended + GLSLUnpackUnorm4x8},
	ir.OpUnpackSnorm4x8:  {unsigned: Extended + GLSLUnpackSnorm4x8},
	ir.OpUnpackHalf2x16:  {unsigned: Extended + GLSLUnpackHalf2x16},

	ir.OpLength:       {float: Extended + GLSLLength},
	ir.OpDistance:     {float: Extended + GLSLDistance},
	ir.OpDot:          {float: OpDot},
	ir.OpCross:        {float: Extended + GLSLCross},
	ir.OpNormalize:    {float: Extended + GLSLNormalize},
	ir.OpFaceForward:  {float: Extended + GLSLFaceForward},
	ir.OpReflect:      {float: Extended + GLSLReflect},
	ir.OpRefract:      {float: Extended + GLSLRefract},
	ir.OpOuterProduct: {float: OpOuterProduct},
	ir.OpTranspose:    {float: OpTranspose},
	ir.OpDeterminant:  {float: Extended + GLSLDeterminant},
	ir.OpInverse:      {float: Extended + GLSLMatrixInverse},

	ir.OpInterpolateAtCentroid: {float: Extended + GLSLInterpolateAtCentroid},
	ir.OpInterpolateAtSample:   {float: Extended + GLSLInterpolateAtSample},
	ir.OpInterpolateAtOffset:   {float: Extended + GLSLInterpolateAtOffset},

	ir.OpVoteAny:             {boolean: OpSubgroupAnyKHR},
	ir.OpVoteAll:             {boolean: OpSubgroupAllKHR},
	ir.OpVoteEqual:           {boolean: OpSubgroupAllEqualKHR},
	ir.OpReadInvocation:      {OpSubgroupReadInvocationKHR, OpSubgroupReadInvocationKHR, OpSubgroupReadInvocationKHR, 0},
	ir.OpReadFirstInvocation: {OpSubgroupFirstInvocationKHR, OpSubgroupFirstInvocationKHR, OpSubgroupFirstInvocationKHR, 0},
}

var atomicSpellings = [...]spelling{
	ir.AtomicAdd:       {OpAtomicFAddEXT, OpAtomicIAdd, OpAtomicIAdd, 0},
	ir.AtomicMin:       {OpAtomicFMinEXT, OpAtomicSMin, OpAtomicUMin, 0},
	ir.AtomicMax:       {OpAtomicFMaxEXT, OpAtomicSMax, OpAtomicUMax, 0},
	ir.AtomicAnd:       {0, OpAtomicAnd, OpAtomicAnd, 0},
	ir.AtomicOr:        {0, OpAtomicOr, OpAtomicOr, 0},
	ir.AtomicXor:       {0, OpAtomicXor, OpAtomicXor, 0},
	ir.AtomicExchange:  {OpAtomicExchange, OpAtomicExchange, OpAtomicExchange, 0},
	ir.AtomicCompSwap:  {0, OpAtomicCompareExchange, OpAtomicCompareExchange, 0},
	ir.AtomicSubtract:  {0, OpAtomicISub, OpAtomicISub, 0},
	ir.AtomicLoad:      {OpAtomicLoad, OpAtomicLoad, OpAtomicLoad, 0},
	ir.AtomicIncrement: {0, OpAtomicIIncrement, OpAtomicIIncrement, 0},
	ir.AtomicDecrement: {0, OpAtomicIDecrement, OpAtomicIDecrement, 0},
}

// Derivatives holds the opcodes of DFdx, DFdy and Fwidth, in that order, for each ir.Fineness.
var Derivatives = [...][3]Op{
	ir.AnyFineness: {OpDPdx, OpDPdy, OpFwidth},
	ir.Fine:        {OpDPdxFine, OpDPdyFine, OpFwidthFine},
	ir.Coarse:      {OpDPdxCoarse, OpDPdyCoarse, OpFwidthCoarse},
}

func (s spelling) of(kind types.Kind) Op {
	switch {
	case kind.IsFloat():
		return s.float
	case kind.IsSigned():
		return s.signed
	case kind.IsUnsigned():
		return s.unsigned
	}
	return s.boolean
}

// Spell returns the one instruction that is op on a first operand of a kind, or 0.
func Spell(op ir.Op, kind types.Kind) Op { return spellings[op].of(kind) }

// SpellAtomic returns the instruction for an atomic operation on a kind, or 0.
func SpellAtomic(a ir.Atomic, kind types.Kind) Op { return atomicSpellings[a].of(kind) }

// Meaning is an instruction in the IR's terms.
type Meaning struct {
	// Op is OpAtomic for every atomic, on an image or a counter too.
	Op  ir.Op
	Imm uint32
	// Sign is Int or Uint where the instruction reads integers so, whatever their types say.
	Sign types.Kind
}

// meanings is made on first use. With a plain Once, a program that reads no SPIR-V can link without it.
var meanings struct {
	sync.Once
	byOpcode map[Op]Meaning
}

func invertSpellings() map[Op]Meaning {
	all := map[Op]Meaning{}
	add := func(s spelling, op ir.Op, imm int) {
		for _, code := range [...]Op{s.float, s.boolean, s.signed} {
			all[code] = Meaning{Op: op, Imm: uint32(imm)}
		}
		if s.signed != s.unsigned {
			all[s.signed], all[s.unsigned] = Meaning{op, uint32(imm), types.Int}, Meaning{op, uint32(imm), types.Uint}
		}
	}
	for op, s := range spellings {
		add(s, ir.Op(op), 0)
	}
	for a, s := range atomicSpellings {
		add(s, ir.OpAtomic, a)
	}
	for fineness, codes := range Derivatives {
		for i, code := range codes {
			add(spelling{float: code}, ir.OpDFdx+ir.Op(i), fineness)
		}
	}
	delete(all, 0)
	return all
}

// MeaningOf is the inverse of Spell, SpellAtomic and Derivatives.
func MeaningOf(op Op) (Meaning, bool) {
	meanings.Do(func() { meanings.byOpcode = invertSpellings() })
	meaning, known := meanings.byOpcode[op]
	return meaning, known
}
