package gla

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// The words that Explain uses.

var spaceWords = [...]string{"variables, inputs and outputs", "samplers and images", "uniforms", "buffer blocks",
	"variables that a workgroup shares", "specialisation constants"}

var samplerTypeWords = [...]string{"A buffer texture", "A 1D texture", "A 2D texture", "A 3D texture", "A cube map", "A rectangle texture", "A multisample 2D texture"}

var textureFlagWords = [...]string{
	"Projected: the coordinate is divided by its last component", "Bias: a bias is added to the level of detail",
	"Lod: the level of detail is given", "Shadow: texels are compared with a depth reference", "Arrayed: the coordinate includes a layer",
	"Fetch: one texel is read, at integer coordinates", "Gather: one component is read from each of four texels",
	"BiasLodArg: the bias, level or sample operand is in use", "OffsetArg: the offset operand is in use", "SampleArg: a sample number is given",
	"ComponentArg: the component to gather is given", "RefZArg: the depth reference is an operand of its own",
	"ProjectedArg: the divisor is an operand of its own", "Offsets: each of the four texels has its own offset",
}

var barrierWords = [...]string{"Orders buffers", "Orders images", "Orders shared variables", "Orders atomic counters",
	"For the workgroup only, not the whole device", "Waits for the whole workgroup"}

var roleWords = [...]string{"a variable that only this shader sees", "an input", "the vertex's id", "the instance's id", "the vertex's index",
	"the instance's index", "whether the fragment faces the front", "the fragment's window position", "the position within a point", "an output",
	"the vertex's clip position", "the size of a point", "the vertex for user clipping", "the fragment's depth", "a uniform", "a uniform block",
	"a buffer block", "the entry point", "an output block", "an input block", "a buffer block that ends in an array without a length", "a push-constant block"}

var typeLayoutWords = [...]string{"", "unsigned", "row-major matrix", "column-major matrix", "struct or block", "", "shared layout", "std140",
	"std430", "packed layout", "atomic_uint", "HLSL's cbuffer layout", "HLSL's structured-buffer layout"}

var qualifierWords = [...]string{"writeonly", "readonly", "volatile", "restrict", "coherent", "centroid", "sample", "patch", "invariant", "precise", "redeclared"}

var nameWords = map[string]string{
	PrecisionTag:    "The precision of this value. Without this, it is the highest among the operands.",
	TypeTag:         "The source type, where LLVM's own type does not tell: unsigned, a sampler, or an array that is no matrix.",
	FlagsTag:        "precise and invariant forbid inexact optimisation; unroll and keep are hints on control flow.",
	UniformTag:      "The uniform or buffer that is accessed.",
	MergeTag:        "The block where the ways out of this branch meet again.",
	LoopTag:         "This branch enters a loop. A break goes to the first block, and a continue to the second.",
	SignatureTag:    "The precision, source type and direction of the result and each parameter.",
	EntryList:       "The function where the shader starts.",
	ShaderList:      "The IR level, stage, environment, language, version and default precision.",
	ExtensionsList:  "The extensions that the source enables.",
	InputsList:      "The variables that come from the stage before.",
	OutputsList:     "The variables that go to the stage after.",
	UniformsList:    "The uniforms, buffers, samplers and images that the host provides.",
	PrivatesList:    "The globals that each invocation has to itself.",
	SharedList:      "The variables that a workgroup shares.",
	InvariantList:   "The variables that are declared invariant.",
	NoStaticUseList: "The variables that the source declares and never refers to.",
	StructsList:     "The names and qualifiers of structs that no global holds.",
	SpecsList:       "The constants that the host can set when it makes a pipeline, and those computed from them.",
}

// opWords gives each op's operands, then a colon, then what it does.
var opWords = [ir.NumOps]string{
	ir.OpAbs: "x: The absolute value.", ir.OpSign: "x: -1, 0 or 1, by the sign.", ir.OpSaturate: "x: The value clamped between 0 and 1.",
	ir.OpRadians: "degrees: The angle in radians.", ir.OpDegrees: "radians: The angle in degrees.",
	ir.OpSin: "angle: The sine.", ir.OpCos: "angle: The cosine.", ir.OpTan: "angle: The tangent.",
	ir.OpAsin: "x: The arc sine.", ir.OpAcos: "x: The arc cosine.", ir.OpAtan: "x: The arc tangent.",
	ir.OpSinh: "x: The hyperbolic sine.", ir.OpCosh: "x: The hyperbolic cosine.", ir.OpTanh: "x: The hyperbolic tangent.",
	ir.OpAsinh: "x: The inverse of sinh.", ir.OpAcosh: "x: The inverse of cosh.", ir.OpAtanh: "x: The inverse of tanh.",
	ir.OpExp: "x: e to the power x.", ir.OpLog: "x: The natural logarithm.", ir.OpExp2: "x: 2 to the power x.", ir.OpLog2: "x: The logarithm to base 2.",
	ir.OpExp10: "x: 10 to the power x.", ir.OpLog10: "x: The logarithm to base 10.",
	ir.OpSqrt: "x: The square root.", ir.OpInverseSqrt: "x: One over the square root.",
	ir.OpFloor: "x: Rounds down.", ir.OpCeil: "x: Rounds up.", ir.OpTrunc: "x: Rounds towards zero: GLSL's trunc.",
	ir.OpRoundEven: "x: Rounds to the nearest whole number, and a half to the even one.",
	ir.OpRound:     "x: Rounds to the nearest whole number, and a half either way: GLSL's round.",
	ir.OpFract:     "x: x - floor(x): GLSL's fract.", ir.OpIsNan: "x: Whether the value is not a number.", ir.OpIsInf: "x: Whether the value is infinite.",
	ir.OpMod: "x, y: x - y * floor(x / y). Unlike frem and srem, it has the sign of y.",
	ir.OpMin: "x, y: The lesser.", ir.OpMax: "x, y: The greater.", ir.OpClamp: "x, low, high: min(max(x, low), high).",
	ir.OpPow: "base, exponent: The power.", ir.OpPowi: "base, exponent: The power with an integer exponent.",
	ir.OpAtan2: "y, x: The angle of the point (x, y): GLSL's atan with two arguments.",
	ir.OpStep:  "edge, x: 0 where x is below the edge, and otherwise 1.", ir.OpLdexp: "x, exponent: x times 2 to the exponent.",
	ir.OpMix: "x, y, a: The blend x * (1 - a) + y * a.", ir.OpFma: "a, b, c: a * b + c, as one operation.",
	ir.OpSmoothStep: "edge0, edge1, x: Rises smoothly from 0 to 1 as x goes from one edge to the other.",
	ir.OpModf:       "x: The pair {fraction, whole part}.", ir.OpFrexp: "x: The pair {significand, exponent}.",

	ir.OpBitReverse: "x: The bits in reverse order.", ir.OpBitCount: "x: How many bits are set.",
	ir.OpFindLSB: "x: The number of the lowest bit that is set, or -1.", ir.OpFindMSB: "x: The number of the highest bit that differs from the sign, or -1.",
	ir.OpBitfieldExtract: "x, offset, count: A run of bits, moved down and extended.",
	ir.OpBitfieldInsert:  "base, insert, offset, count: The base with a run of bits replaced.",
	ir.OpAddCarry:        "x, y: The pair {sum, carry}.", ir.OpSubBorrow: "x, y: The pair {difference, borrow}.",
	ir.OpMulExtended:   "x, y: The 64-bit product, as the pair {high, low}.",
	ir.OpBitcast:       "x: The same bits as another type.",
	ir.OpPackUnorm2x16: "x: Packs two numbers from 0 to 1 into 16 bits each.", ir.OpPackSnorm2x16: "x: Packs two numbers from -1 to 1 into 16 bits each.",
	ir.OpPackUnorm4x8: "x: Packs four numbers from 0 to 1 into 8 bits each.", ir.OpPackSnorm4x8: "x: Packs four numbers from -1 to 1 into 8 bits each.",
	ir.OpUnpackUnorm2x16: "bits: Unpacks two numbers from 0 to 1.", ir.OpUnpackSnorm2x16: "bits: Unpacks two numbers from -1 to 1.",
	ir.OpUnpackUnorm4x8: "bits: Unpacks four numbers from 0 to 1.", ir.OpUnpackSnorm4x8: "bits: Unpacks four numbers from -1 to 1.",
	ir.OpPackHalf2x16: "x: Packs two numbers as 16-bit floats.", ir.OpUnpackHalf2x16: "bits: Unpacks two 16-bit floats.",
	ir.OpNot: "x: Negates each lane.", ir.OpAny: "x: Whether any lane is true.", ir.OpAll: "x: Whether every lane is true.",

	ir.OpLength: "x: The vector's length.", ir.OpDistance: "x, y: The length of x - y.", ir.OpDot: "x, y: The dot product.", ir.OpCross: "x, y: The cross product.",
	ir.OpNormalize: "x: The vector scaled to length 1.", ir.OpNormalize3D: "x: All four lanes over the length of the first three.",
	ir.OpLit: "x: HLSL's lit, of (n.l, n.h, anything, exponent).", ir.OpFaceForward: "N, I, Nref: N if dot(Nref, I) is negative, and otherwise -N.",
	ir.OpReflect: "I, N: The direction I mirrored in a surface with the normal N.", ir.OpRefract: "I, N, eta: The direction I bent through a surface with the normal N.",
	ir.OpFixedTransform: "vertex, matrix: GLSL's ftransform: the position as the fixed pipeline has it.",
	ir.OpMatMul:         "left, right: The product of linear algebra. A matrix is an array of its columns.",
	ir.OpOuterProduct:   "column, row: The matrix that is a column times a row.", ir.OpTranspose: "m: The matrix with rows and columns exchanged.",
	ir.OpDeterminant: "m: The determinant.", ir.OpInverse: "m: The inverse matrix.",
	ir.OpNeg: "m: Negates each component of a matrix.", ir.OpAdd: "m, n: Adds matrices.", ir.OpSub: "m, n: Subtracts matrices.",
	ir.OpMul: "m, n: Multiplies matrices component by component.", ir.OpDiv: "m, n: Divides matrices component by component.",
	ir.OpConvert: "m: Converts a matrix between float and double.",
	ir.OpSwizzle: "source, lanes: A vector of chosen components of the source. A scalar source fills every lane.",
	ir.OpMultiInsert: "vector, mask, source of x, its component, source of y, its component, source of z, its component, source of w, its component: " +
		"A copy of the vector, with each lane in the mask taken from a component of its source.",

	ir.OpDFdx: "x: How the value changes from this pixel to the next across.", ir.OpDFdy: "x: How the value changes from this row of pixels to the next.",
	ir.OpFwidth:                "x: abs(dFdx(x)) + abs(dFdy(x)): GLSL's fwidth.",
	ir.OpInterpolateAtCentroid: "input: The input at a point that is inside both pixel and primitive.",
	ir.OpInterpolateAtSample:   "input, sample: The input at one sample's position.",
	ir.OpInterpolateAtOffset:   "input, offset: The input at an offset from the pixel's centre.",
	ir.OpDiscard:               ": Throws the fragment away.", ir.OpDiscardIf: "condition: Throws the fragment away if the condition holds.",

	ir.OpCombine:   "texture, sampler: Joins a texture and a sampler into one handle.",
	ir.OpSample:    "sampler type, sampler, flags, coordinate, level, depth reference, offset, dPdx, dPdy: Reads a texture, in the way that the flags say.",
	ir.OpQuerySize: "sampler type, handle, level: The size in texels.", ir.OpQueryLod: "sampler type, sampler, coordinate: The level of detail that a lookup would use.",
	ir.OpQueryLevels: "sampler type, sampler: How many mipmap levels there are.", ir.OpQuerySamples: "sampler type, handle: How many samples each texel has.",
	ir.OpImageLoad:   "sampler type, image, coordinate: Reads a texel. A multisample image takes a sample after the coordinate, and a subpass input no coordinate.",
	ir.OpImageStore:  "sampler type, image, coordinate, value: Writes a texel. A multisample image takes a sample after the coordinate.",
	ir.OpAtomic:      "pointer, value, new value: Changes memory in one indivisible step, and gives what was there.",
	ir.OpImageAtomic: "sampler type, image, coordinate, value, new value: Changes a texel in one indivisible step, and gives what was there.",
	ir.OpCounter:     "counter, value, new value: Works on an atomic counter. It gives the value from before, but for a decrement.",
	ir.OpArrayLength: "pointer: How many elements the buffer has room for.",

	ir.OpBarrier:    "barrier: Keeps memory accesses on their own side of this point.",
	ir.OpEmitVertex: "stream: Sends the outputs on as a vertex.", ir.OpEndPrimitive: "stream: Ends the strip that is being emitted.",
	ir.OpVoteAny: "x: Whether it holds for any invocation that runs with this one.", ir.OpVoteAll: "x: Whether it holds for all invocations that run with this one.",
	ir.OpVoteEqual: "x: Whether it is the same for all invocations that run with this one.", ir.OpBallot: "x: A bit for each invocation of the subgroup in which it holds.",
	ir.OpReadInvocation: "x, invocation: The value in another invocation of the subgroup.", ir.OpReadFirstInvocation: "x: The value in the subgroup's first active invocation.",
	ir.OpClock:          ": A count that grows with time.",
	ir.OpBeginInterlock: ": Starts code that one fragment of a pixel runs at a time.", ir.OpEndInterlock: ": Ends code that one fragment of a pixel runs at a time.",
	ir.OpReadSlot: "slot, mask, mode, sample or offset: Reads an input by its slot.", ir.OpWriteSlot: "slot, mask, mode, value: Writes an output by its slot.",
}

// operandNames returns as many of the op's as this intrinsic has.
func (in *Intrinsic) operandNames() []string {
	list, _, _ := strings.Cut(opWords[in.Op], ": ")
	names := strings.Split(list, ", ")
	switch {
	case list == "", in.Shape == "" && (in.Op == ir.OpBarrier || in.Op == ir.OpEmitVertex || in.Op == ir.OpEndPrimitive):
		return nil
	case in.Op == ir.OpWriteSlot && !in.ImmAt.IsSet():
		return append(names[:2], names[3])
	case in.Op == ir.OpSample && strings.Contains(in.Name, "Gather"):
		names = append(names[:LevelAt], "component", "depth reference", "offset", "second offset", "third offset", "fourth offset")
	case in.Op == ir.OpSample && strings.Contains(in.Name, "Fetch"):
		names[LevelAt] = "level or sample"
	case in.Op == ir.OpSample:
		names[LevelAt] = "bias or level"
	}
	if in.Op >= ir.OpSample && in.Op != ir.OpImageLoad && len(in.Shape) > 1 {
		return names[:len(in.Shape)-1]
	}
	return names
}

func (in *Intrinsic) meaning() string {
	_, meaning, _ := strings.Cut(opWords[in.Op], ": ")
	if in.Op == ir.OpBarrier && !in.ImmAt.IsSet() {
		meaning += " " + strings.Join(BitNames(int(in.Imm), barrierWords[:]), ". ") + "."
	}
	return meaning
}
