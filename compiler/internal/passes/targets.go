package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file names the preset targets, and the switches that take things away from a target.

// Targets returns the presets. The first is the default.
func Targets() []Info {
	return []Info{
		{"vector", "Has vector registers and every built-in function."},
		{"scalar", "Does one operation a component, as most GPUs of today do."},
		{"minimal", "Has arithmetic and a few elementary functions; other built-ins are decomposed into those."},
		{"physical", "Is the vector target with inputs and outputs in numbered slots, for viewing as IR."},
	}
}

// Preset adds what a named preset asks for to a back end's own target. The empty name is the default.
func Preset(name string, base ir.Target) (ir.Target, bool) {
	switch name {
	case "", "vector":
	case "scalar":
		base.Scalar = true
	case "minimal":
		for _, s := range switches {
			base.Lacks.Add(s.ops...)
		}
		base.NoProjection = true
	case "physical":
		base.PhysicalIO = true
	default:
		return base, false
	}
	return base, true
}

// A targetSwitch takes one thing away from the target: some ops, or else whatever set clears.
type targetSwitch struct {
	name, description string
	ops               []ir.Op
	set               func(t *ir.Target)
}

func lacking(name, description string, ops ...ir.Op) targetSwitch {
	return targetSwitch{name: "decompose-" + name, description: description, ops: ops}
}

// These stand in Target.Lacks for forms of Bitcast and Not, which a target may lack while it has the op.
const (
	opPackDouble = ir.NumOps + iota
	opUnpackDouble
	opNotLanes
)

var switches = []targetSwitch{
	lacking("min", "Turns min into a comparison and a select.", ir.OpMin),
	lacking("max", "Turns max into a comparison and a select.", ir.OpMax),
	lacking("clamp", "Turns clamp into min and max.", ir.OpClamp),
	lacking("saturate", "Turns saturate into clamp.", ir.OpSaturate),
	lacking("asin", "Turns asin into atan2.", ir.OpAsin),
	lacking("acos", "Turns acos into atan2.", ir.OpAcos),
	lacking("atan", "Turns atan into a polynomial.", ir.OpAtan),
	lacking("atan2", "Turns the two-operand atan into a polynomial.", ir.OpAtan2),
	lacking("sinh", "Turns sinh into exp.", ir.OpSinh),
	lacking("cosh", "Turns cosh into exp.", ir.OpCosh),
	lacking("tanh", "Turns tanh into exp.", ir.OpTanh),
	lacking("asinh", "Turns asinh into log and sqrt.", ir.OpAsinh),
	lacking("acosh", "Turns acosh into log and sqrt.", ir.OpAcosh),
	lacking("atanh", "Turns atanh into log.", ir.OpAtanh),
	lacking("tan", "Turns tan into sin over cos.", ir.OpTan),
	lacking("angles", "Turns radians and degrees into products.", ir.OpRadians, ir.OpDegrees),
	lacking("powi", "Turns a power with a whole exponent into pow and a sign.", ir.OpPowi),
	lacking("exp10", "Turns exp10 into exp2.", ir.OpExp10),
	lacking("log10", "Turns log10 into log2.", ir.OpLog10),
	lacking("exp", "Turns exp into exp2.", ir.OpExp),
	lacking("log", "Turns log into log2.", ir.OpLog),
	lacking("inversesqrt", "Turns inversesqrt into a division and sqrt.", ir.OpInverseSqrt),
	lacking("fract", "Turns fract into floor.", ir.OpFract),
	lacking("mod", "Turns mod into floor, or for integers a remainder.", ir.OpMod),
	lacking("round", "Turns round, roundEven and trunc into floor and ceil.", ir.OpRound, ir.OpRoundEven, ir.OpTrunc),
	lacking("sign", "Turns sign into selects.", ir.OpSign),
	lacking("modf", "Turns modf into trunc.", ir.OpModf),
	lacking("mix", "Turns mix into products and a sum.", ir.OpMix),
	lacking("step", "Turns step into a select.", ir.OpStep),
	lacking("smoothstep", "Turns smoothstep into its cubic.", ir.OpSmoothStep),
	lacking("isnan", "Turns isnan into a comparison.", ir.OpIsNan),
	lacking("isinf", "Turns isinf into comparisons.", ir.OpIsInf),
	lacking("fma", "Turns fma into a product and a sum.", ir.OpFma),
	lacking("exponents", "Turns frexp and ldexp of floats into log2 and exp2.", ir.OpFrexp, ir.OpLdexp),
	lacking("bits", "Turns bit counts, searches and fields into shifts and masks.", ir.OpBitReverse, ir.OpBitCount, ir.OpFindLSB, ir.OpFindMSB, ir.OpBitfieldExtract, ir.OpBitfieldInsert),
	lacking("extended", "Turns carries, borrows and high products into plain arithmetic.", ir.OpAddCarry, ir.OpSubBorrow, ir.OpMulExtended),
	lacking("pack-unorm2x16", "Turns packUnorm2x16 into arithmetic and shifts.", ir.OpPackUnorm2x16),
	lacking("pack-snorm2x16", "Turns packSnorm2x16 into arithmetic and shifts.", ir.OpPackSnorm2x16),
	lacking("pack-unorm4x8", "Turns packUnorm4x8 into arithmetic and shifts.", ir.OpPackUnorm4x8),
	lacking("pack-snorm4x8", "Turns packSnorm4x8 into arithmetic and shifts.", ir.OpPackSnorm4x8),
	lacking("pack-half2x16", "Turns packHalf2x16 into arithmetic and shifts.", ir.OpPackHalf2x16),
	lacking("pack-double2x32", "Turns packDouble2x32 into arithmetic and shifts.", opPackDouble),
	lacking("unpack-unorm2x16", "Turns unpackUnorm2x16 into arithmetic and shifts.", ir.OpUnpackUnorm2x16),
	lacking("unpack-snorm2x16", "Turns unpackSnorm2x16 into arithmetic and shifts.", ir.OpUnpackSnorm2x16),
	lacking("unpack-unorm4x8", "Turns unpackUnorm4x8 into arithmetic and shifts.", ir.OpUnpackUnorm4x8),
	lacking("unpack-snorm4x8", "Turns unpackSnorm4x8 into arithmetic and shifts.", ir.OpUnpackSnorm4x8),
	lacking("unpack-half2x16", "Turns unpackHalf2x16 into arithmetic and shifts.", ir.OpUnpackHalf2x16),
	lacking("unpack-double2x32", "Turns unpackDouble2x32 into arithmetic and shifts.", opUnpackDouble),
	lacking("length", "Turns length into dot and sqrt.", ir.OpLength),
	lacking("distance", "Turns distance into length.", ir.OpDistance),
	lacking("dot", "Turns dot into products and sums.", ir.OpDot),
	lacking("cross", "Turns cross into swizzled products.", ir.OpCross),
	lacking("normalize", "Turns normalize into a division by the length.", ir.OpNormalize),
	lacking("normalize3d", "Turns normalize3D into a division by the length of xyz.", ir.OpNormalize3D),
	lacking("lit", "Turns lit into max, pow and a select.", ir.OpLit),
	lacking("faceforward", "Turns faceforward into dot and a select.", ir.OpFaceForward),
	lacking("reflect", "Turns reflect into dot and arithmetic.", ir.OpReflect),
	lacking("refract", "Turns refract into dot, sqrt and a select.", ir.OpRefract),
	lacking("fwidth", "Turns fwidth into dFdx and dFdy.", ir.OpFwidth),
	lacking("ftransform", "Turns ftransform into a matrix product.", ir.OpFixedTransform),
	lacking("matrix-products", "Turns matrix products into arithmetic on columns.", ir.OpMatMul, ir.OpOuterProduct),
	lacking("matrix-functions", "Turns transpose, determinant and inverse into scalar arithmetic.", ir.OpTranspose, ir.OpDeterminant, ir.OpInverse),
	lacking("any", "Turns any into a chain of ors.", ir.OpAny),
	lacking("all", "Turns all into a chain of ands.", ir.OpAll),
	lacking("not", "Turns the not of a vector into that of each lane.", opNotLanes),
	{name: "decompose-projection", description: "Divides the coordinate of a projective lookup beforehand.", set: func(t *ir.Target) { t.NoProjection = true }},
	{name: "decompose-swizzle", description: "Turns swizzles and multiInserts into extracts and constructors.", set: func(t *ir.Target) { t.NoSwizzle = true }},
	{name: "decompose-switch", description: "Turns a switch into a chain of ifs.", set: func(t *ir.Target) { t.Lacks.Add(ir.OpSwitch) }},
	{name: "decompose-discard", description: "Keeps a conditional discard as an if.", set: func(t *ir.Target) { t.Lacks.Add(ir.OpDiscardIf) }},
	{name: "physical-io", description: "Moves inputs and outputs through numbered slots.", set: func(t *ir.Target) { t.PhysicalIO = true }},
}

// Switches returns the names in Options.Enable that tailor the target rather than name a pass.
func Switches() []Info {
	list := make([]Info, len(switches))
	for i, s := range switches {
		list[i] = Info{s.name, s.description}
	}
	return list
}

// applySwitches never gives a target back what it lacks, since a back end may have no way to spell it.
func applySwitches(t ir.Target, enable, disable []string) ir.Target {
	for _, s := range switches {
		if slices.Contains(enable, s.name) && !slices.Contains(disable, s.name) {
			t.Lacks.Add(s.ops...)
			if s.set != nil {
				s.set(&t)
			}
		}
	}
	return t
}

// lacks reports whether an op must be decomposed when its first operand has type t.
func (c *context) lacks(op ir.Op, t *types.Type) bool {
	lacks := &c.Target.Lacks
	switch op {
	case ir.OpAbs, ir.OpSign, ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpMod:
		// A target without shifts has no full integers, and so no integer forms of these either.
		return lacks.Has(op) || t.Scalar.IsInteger() && lacks.Has(ir.OpShl)
	case ir.OpNot:
		return t.Kind == types.Vector && t.Scalar == types.Bool && lacks.Has(opNotLanes)
	case ir.OpSelect:
		return t.Kind == types.Vector && t.Scalar == types.Bool && c.Target.NoSelectLanes
	case ir.OpSwizzle, ir.OpMultiInsert:
		return c.Target.NoSwizzle || c.Target.Scalar
	}
	return lacks.Has(op) || c.Target.Scalar && mixesLanes(op)
}
