package ir

// Op is what a value is. Integer or float, signed or unsigned, and width all come from the operands'
// types. Unless noted, an op means what its GLSL namesake does, with operands in GLSL's order.
//
// Component-wise ops take operands of one shape: a scalar beside a vector is first made a Splat.
// Of them, only Neg, Add, Sub, Mul, Div and Convert take matrices.
type Op uint8

// The ops.
const (
	// OpRemoved is an instruction that Func.Sweep will drop, and OpForward one that was replaced.
	OpRemoved Op = iota
	OpForward

	// Operands, which stand in no region.

	OpConst
	OpUndef
	OpGlobal // the address of a global
	OpSpec
	OpParam
	OpPhi

	// Control instructions. Nothing follows one that is never exited, except Unreachable.

	OpIf     // (condition); regions Then and Else, without parameters
	OpSwitch // (selector, then the first value of each case's parameters, case by case)
	OpLoop   // (first values of Body's parameters); regions Body and Continuing, which sees those too
	OpBlock  // one region, without parameters, that an Exit may leave

	// Terminators. A branch's operands set the phis that it goes to.

	OpExit        // leaves Target, any enclosing control instruction, setting its results
	OpContinue    // from anywhere in Target's Body to its Continuing, which no branch, Return or Discard leaves
	OpNext        // ends Continuing, and starts Body again
	OpFallthrough // ends case Imm-1 of Target, and enters case Imm
	OpReturn      // (value, unless void)
	OpDiscard
	OpUnreachable

	// Memory and calls.

	OpVar         // the address of a new function variable, whose content is undefined each time this runs
	OpMember      // (pointer to struct): the address of field Imm
	OpIndex       // (pointer to array, matrix or vector; int or uint index)
	OpLoad        // (pointer); an opaque value is loaded as a handle
	OpStore       // (pointer, value)
	OpArrayLength // (pointer to a run-time array) int
	OpCall        // (arguments)

	// Parts of values.

	OpConstruct      // an array, struct or matrix from its direct parts, or a vector from scalars and vectors
	OpSplat          // (scalar): the vector or matrix with it in every component
	OpExtract        // (composite): its direct part Imm
	OpInsert         // (composite, part): a copy with direct part Imm replaced
	OpExtractDynamic // (vector, index)
	OpInsertDynamic  // (vector, scalar, index)
	OpSwizzle        // (vector): the vector of Lanes(Imm)
	OpMultiInsert    // (vector, narrower vector): a copy with Lanes(Imm) set from the second; not in Top IR
	OpSelect         // (condition, if true, if false): a bool chooses any type, a bool vector chooses lanes
	OpConvert        // to another scalar kind, by value
	OpBitcast        // to another scalar or vector type of as many bits, the first lane lowest

	// Operators.

	OpNeg
	OpAdd
	OpSub
	OpMul // component-wise, on matrices too
	OpDiv
	OpRem // integers and floats; the result has the dividend's sign: GLSL's % and HLSL's fmod
	OpMod // integers and floats; the result has the divisor's sign: GLSL's mod
	OpNot // bools and bits alike, as are And, Or and Xor
	OpAnd
	OpOr
	OpXor
	OpShl // the count has the value's shape and any integer kind
	OpShr
	OpEq // comparisons give a bool for each lane; only Ne is true of NaN
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpAny
	OpAll

	// Component-wise functions.

	OpAbs
	OpSign
	OpSaturate
	OpRadians
	OpDegrees
	OpSin
	OpCos
	OpTan
	OpAsin
	OpAcos
	OpAtan
	OpSinh
	OpCosh
	OpTanh
	OpAsinh
	OpAcosh
	OpAtanh
	OpExp
	OpLog
	OpExp2
	OpLog2
	OpExp10
	OpLog10
	OpSqrt
	OpInverseSqrt
	OpFloor
	OpCeil
	OpRoundEven
	OpTrunc
	OpRound
	OpFract
	OpIsNan
	OpIsInf
	OpMin
	OpMax
	OpPow
	OpPowi // (float base, int exponent), defined for a negative base
	OpAtan2
	OpStep
	OpLdexp
	OpClamp
	OpMix // the blend; mix with a bool selector is Select
	OpSmoothStep
	OpFma
	OpBitReverse
	OpBitCount // int lanes, as for FindLSB and FindMSB
	OpFindLSB
	OpFindMSB
	OpBitfieldExtract // offset and count are int scalars
	OpBitfieldInsert

	// Functions with two results.

	OpModf        // {fraction, whole}
	OpFrexp       // {significand, int exponent}
	OpAddCarry    // {sum, carry}
	OpSubBorrow   // {difference, borrow}
	OpMulExtended // {high, low}

	// Packing. packDouble2x32, packInt2x32 and their inverses are Bitcast.

	OpPackUnorm2x16
	OpPackSnorm2x16
	OpPackUnorm4x8
	OpPackSnorm4x8
	OpPackHalf2x16
	OpUnpackUnorm2x16
	OpUnpackSnorm2x16
	OpUnpackUnorm4x8
	OpUnpackSnorm4x8
	OpUnpackHalf2x16

	// Geometry, on scalars too except Cross, and matrices.

	OpLength
	OpDistance
	OpDot
	OpCross
	OpNormalize
	OpNormalize3D // (vec4): every lane over the length of xyz
	OpLit         // (vec4 of n.l, n.h, anything, exponent): HLSL's lit
	OpFaceForward
	OpReflect
	OpRefract // eta is a scalar of the vectors' kind
	OpMatMul  // the linear product of a matrix with a matrix or vector, in either order
	OpOuterProduct
	OpTranspose
	OpDeterminant
	OpInverse
	OpFixedTransform // (gl_Vertex, gl_ModelViewProjectionMatrix): ftransform

	// Fragment quads. Imm is a Fineness for the derivatives.

	OpDFdx
	OpDFdy
	OpFwidth
	OpInterpolateAtCentroid // (pointer into an input)
	OpInterpolateAtSample   // (pointer into an input, int)
	OpInterpolateAtOffset   // (pointer into an input, vec2)
	OpDiscardIf             // (condition)

	// Textures and images. The first operand is a handle.

	OpCombine      // (texture, sampler): the combined handle
	OpSample       // every lookup, fetch and gather; Texturing, in Imm, gives the operands
	OpQuerySize    // (texture or image, lod if it has levels) int lanes
	OpQueryLod     // (handle, coordinate) vec2
	OpQueryLevels  // int
	OpQuerySamples // (texture or image) int
	OpImageLoad    // (image, coordinate, sample if multisample), or (subpass, sample if multisample)
	OpImageStore   // (image, coordinate, sample if multisample, four lanes)

	// Atomics yield the value from before. Imm is an Atomic, which says what data there is.

	OpAtomic      // (pointer, data)
	OpImageAtomic // (image, coordinate, sample if multisample, data)
	OpCounter     // (counter, data); AtomicDecrement yields the value from after, as in GLSL

	// Other invocations.

	OpBarrier      // Imm is a Barrier
	OpEmitVertex   // (constant stream, if one is named)
	OpEndPrimitive // (constant stream, if one is named)
	OpVoteAny
	OpVoteAll
	OpVoteEqual
	OpBallot // (bool) uint64
	OpReadInvocation
	OpReadFirstInvocation
	OpClock // uint64 or uvec2
	OpBeginInterlock
	OpEndInterlock

	// Physical I/O, for viewing as IR only. Imm is the dialect's interpolation mode, or NotInterpolated.

	OpReadSlot  // (int slot, int mask, then an int sample or a vec2 offset if any): a scalar or vector
	OpWriteSlot // (int slot, int mask, scalar or vector)

	// NumOps bounds the ops, for sizing tables.
	NumOps
)

// Effects are the traits of an op that limit what a pass may do with it.
type Effects uint16

// The effects.
const (
	// Reads memory that may change.
	Reads Effects = 1 << iota
	// Writes memory, or does something else that can be seen from outside.
	Writes
	// Kills may end the invocation.
	Kills
	// NeedsQuad never sinks into a branch or past a discard.
	NeedsQuad
	// Convergent depends on which invocations run it together, so that set must not change.
	Convergent
	// Terminates ends a region.
	Terminates
	// Branches names a control instruction.
	Branches
	// OwnsRegions marks the control instructions.
	OwnsRegions
	// Floats marks what stands in no region.
	Floats
	// Lanewise computes each lane of the result from the same lane of each operand.
	Lanewise
	// Commutes gives the same result with its first two operands exchanged.
	Commutes
	// TakesPointer marks an op whose first operand is an address.
	TakesPointer
	// YieldsPair marks an op with two results, as a types.PairOf that only Extract uses.
	YieldsPair

	// Observable instructions stay even when their result is unused.
	Observable = Writes | Kills | Terminates
	// Pinned instructions depend on, or change, more than their operands.
	Pinned = Reads | Writes | Kills | NeedsQuad | Convergent | Terminates | OwnsRegions
)

// Effects returns the op's traits. Value.Effects is more exact.
func (op Op) Effects() Effects { return opTable[op].effects }

// Is reports whether the op has any of the traits.
func (op Op) Is(effects Effects) bool { return opTable[op].effects&effects != 0 }

// String returns the op's name, which for a built-in function is GLSL's.
func (op Op) String() string { return opTable[op].name }

// OpNamed returns the op with a name.
func OpNamed(name string) (Op, bool) {
	for op := range NumOps {
		if opTable[op].name == name {
			return op, true
		}
	}
	return OpRemoved, false
}
