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
	Info
	ops []ir.Op
	set func(t *ir.Target)
}

// These stand in Target.Lacks for forms of Bitcast and Not, which a target may lack while it has the op.
const (
	opPackDouble = ir.NumOps + iota
	opUnpackDouble
	opNotLanes
)

var switches = []targetSwitch{
	{Info{"decompose-min", "Turns min into a comparison and a select."}, []ir.Op{ir.OpMin}, nil},
	{Info{"decompose-max", "Turns max into a comparison and a select."}, []ir.Op{ir.OpMax}, nil},
	{Info{"decompose-clamp", "Turns clamp into min and max."}, []ir.Op{ir.OpClamp}, nil},
	{Info{"decompose-saturate", "Turns saturate into clamp."}, []ir.Op{ir.OpSaturate}, nil},
	{Info{"decompose-asin", "Turns asin into atan2."}, []ir.Op{ir.OpAsin}, nil},
	{Info{"decompose-acos", "Turns acos into atan2."}, []ir.Op{ir.OpAcos}, nil},
	{Info{"decompose-atan", "Turns atan into a polynomial."}, []ir.Op{ir.OpAtan}, nil},
	{Info{"decompose-atan2", "Turns the two-operand atan into a polynomial."}, []ir.Op{ir.OpAtan2}, nil},
	{Info{"decompose-sinh", "Turns sinh into exp."}, []ir.Op{ir.OpSinh}, nil},
	{Info{"decompose-cosh", "Turns cosh into exp."}, []ir.Op{ir.OpCosh}, nil},
	{Info{"decompose-tanh", "Turns tanh into exp."}, []ir.Op{ir.OpTanh}, nil},
	{Info{"decompose-asinh", "Turns asinh into log and sqrt."}, []ir.Op{ir.OpAsinh}, nil},
	{Info{"decompose-acosh", "Turns acosh into log and sqrt."}, []ir.Op{ir.OpAcosh}, nil},
	{Info{"decompose-atanh", "Turns atanh into log."}, []ir.Op{ir.OpAtanh}, nil},
	{Info{"decompose-tan", "Turns tan into sin over cos."}, []ir.Op{ir.OpTan}, nil},
	{Info{"decompose-angles", "Turns radians and degrees into products."}, []ir.Op{ir.OpRadians, ir.OpDegrees}, nil},
	{Info{"decompose-powi", "Turns a power with a whole exponent into pow and a sign."}, []ir.Op{ir.OpPowi}, nil},
	{Info{"decompose-exp10", "Turns exp10 into exp2."}, []ir.Op{ir.OpExp10}, nil},
	{Info{"decompose-log10", "Turns log10 into log2."}, []ir.Op{ir.OpLog10}, nil},
	{Info{"decompose-exp", "Turns exp into exp2."}, []ir.Op{ir.OpExp}, nil},
	{Info{"decompose-log", "Turns log into log2."}, []ir.Op{ir.OpLog}, nil},
	{Info{"decompose-inversesqrt", "Turns inversesqrt into a division and sqrt."}, []ir.Op{ir.OpInverseSqrt}, nil},
	{Info{"decompose-fract", "Turns fract into floor."}, []ir.Op{ir.OpFract}, nil},
	{Info{"decompose-mod", "Turns mod into floor, or for integers a remainder."}, []ir.Op{ir.OpMod}, nil},
	{Info{"decompose-round", "Turns round, roundEven and trunc into floor and ceil."}, []ir.Op{ir.OpRound, ir.OpRoundEven, ir.OpTrunc}, nil},
	{Info{"decompose-sign", "Turns sign into selects."}, []ir.Op{ir.OpSign}, nil},
	{Info{"decompose-modf", "Turns modf into trunc."}, []ir.Op{ir.OpModf}, nil},
	{Info{"decompose-mix", "Turns mix into products and a sum."}, []ir.Op{ir.OpMix}, nil},
	{Info{"decompose-step", "Turns step into a select."}, []ir.Op{ir.OpStep}, nil},
	{Info{"decompose-smoothstep", "Turns smoothstep into its cubic."}, []ir.Op{ir.OpSmoothStep}, nil},
	{Info{"decompose-isnan", "Turns isnan into a comparison."}, []ir.Op{ir.OpIsNan}, nil},
	{Info{"decompose-isinf", "Turns isinf into comparisons."}, []ir.Op{ir.OpIsInf}, nil},
	{Info{"decompose-fma", "Turns fma into a product and a sum."}, []ir.Op{ir.OpFma}, nil},
	{Info{"decompose-exponents", "Turns frexp and ldexp of floats into log2 and exp2."}, []ir.Op{ir.OpFrexp, ir.OpLdexp}, nil},
	{Info{"decompose-bits", "Turns bit counts, searches and fields into shifts and masks."}, []ir.Op{ir.OpBitReverse, ir.OpBitCount, ir.OpFindLSB, ir.OpFindMSB, ir.OpBitfieldExtract, ir.OpBitfieldInsert}, nil},
	{Info{"decompose-extended", "Turns carries, borrows and high products into plain arithmetic."}, []ir.Op{ir.OpAddCarry, ir.OpSubBorrow, ir.OpMulExtended}, nil},
	{Info{"decompose-pack-unorm2x16", "Turns packUnorm2x16 into arithmetic and shifts."}, []ir.Op{ir.OpPackUnorm2x16}, nil},
	{Info{"decompose-pack-snorm2x16", "Turns packSnorm2x16 into arithmetic and shifts."}, []ir.Op{ir.OpPackSnorm2x16}, nil},
	{Info{"decompose-pack-unorm4x8", "Turns packUnorm4x8 into arithmetic and shifts."}, []ir.Op{ir.OpPackUnorm4x8}, nil},
	{Info{"decompose-pack-snorm4x8", "Turns packSnorm4x8 into arithmetic and shifts."}, []ir.Op{ir.OpPackSnorm4x8}, nil},
	{Info{"decompose-pack-half2x16", "Turns packHalf2x16 into arithmetic and shifts."}, []ir.Op{ir.OpPackHalf2x16}, nil},
	{Info{"decompose-pack-double2x32", "Turns packDouble2x32 into arithmetic and shifts."}, []ir.Op{opPackDouble}, nil},
	{Info{"decompose-unpack-unorm2x16", "Turns unpackUnorm2x16 into arithmetic and shifts."}, []ir.Op{ir.OpUnpackUnorm2x16}, nil},
	{Info{"decompose-unpack-snorm2x16", "Turns unpackSnorm2x16 into arithmetic and shifts."}, []ir.Op{ir.OpUnpackSnorm2x16}, nil},
	{Info{"decompose-unpack-unorm4x8", "Turns unpackUnorm4x8 into arithmetic and shifts."}, []ir.Op{ir.OpUnpackUnorm4x8}, nil},
	{Info{"decompose-unpack-snorm4x8", "Turns unpackSnorm4x8 into arithmetic and shifts."}, []ir.Op{ir.OpUnpackSnorm4x8}, nil},
	{Info{"decompose-unpack-half2x16", "Turns unpackHalf2x16 into arithmetic and shifts."}, []ir.Op{ir.OpUnpackHalf2x16}, nil},
	{Info{"decompose-unpack-double2x32", "Turns unpackDouble2x32 into arithmetic and shifts."}, []ir.Op{opUnpackDouble}, nil},
	{Info{"decompose-length", "Turns length into dot and sqrt."}, []ir.Op{ir.OpLength}, nil},
	{Info{"decompose-distance", "Turns distance into length."}, []ir.Op{ir.OpDistance}, nil},
	{Info{"decompose-dot", "Turns dot into products and sums."}, []ir.Op{ir.OpDot}, nil},
	{Info{"decompose-cross", "Turns cross into swizzled products."}, []ir.Op{ir.OpCross}, nil},
	{Info{"decompose-normalize", "Turns normalize into a division by the length."}, []ir.Op{ir.OpNormalize}, nil},
	{Info{"decompose-normalize3d", "Turns normalize3D into a division by the length of xyz."}, []ir.Op{ir.OpNormalize3D}, nil},
	{Info{"decompose-lit", "Turns lit into max, pow and a select."}, []ir.Op{ir.OpLit}, nil},
	{Info{"decompose-faceforward", "Turns faceforward into dot and a select."}, []ir.Op{ir.OpFaceForward}, nil},
	{Info{"decompose-reflect", "Turns reflect into dot and arithmetic."}, []ir.Op{ir.OpReflect}, nil},
	{Info{"decompose-refract", "Turns refract into dot, sqrt and a select."}, []ir.Op{ir.OpRefract}, nil},
	{Info{"decompose-fwidth", "Turns fwidth into dFdx and dFdy."}, []ir.Op{ir.OpFwidth}, nil},
	{Info{"decompose-ftransform", "Turns ftransform into a matrix product."}, []ir.Op{ir.OpFixedTransform}, nil},
	{Info{"decompose-matrix-products", "Turns matrix products into arithmetic on columns."}, []ir.Op{ir.OpMatMul, ir.OpOuterProduct}, nil},
	{Info{"decompose-matrix-functions", "Turns transpose, determinant and inverse into scalar arithmetic."}, []ir.Op{ir.OpTranspose, ir.OpDeterminant, ir.OpInverse}, nil},
	{Info{"decompose-any", "Turns any into a chain of ors."}, []ir.Op{ir.OpAny}, nil},
	{Info{"decompose-all", "Turns all into a chain of ands."}, []ir.Op{ir.OpAll}, nil},
	{Info{"decompose-not", "Turns the not of a vector into that of each lane."}, []ir.Op{opNotLanes}, nil},
	{Info{"decompose-projection", "Divides the coordinate of a projective lookup beforehand."}, nil, func(t *ir.Target) { t.NoProjection = true }},
	{Info{"decompose-swizzle", "Turns swizzles and multiInserts into extracts and constructors."}, nil, func(t *ir.Target) { t.NoSwizzle = true }},
	{Info{"decompose-switch", "Turns a switch into a chain of ifs."}, nil, func(t *ir.Target) { t.Lacks.Add(ir.OpSwitch) }},
	{Info{"decompose-discard", "Keeps a conditional discard as an if."}, nil, func(t *ir.Target) { t.Lacks.Add(ir.OpDiscardIf) }},
	{Info{"physical-io", "Moves inputs and outputs through numbered slots."}, nil, func(t *ir.Target) { t.PhysicalIO = true }},
}

// Switches returns the names in Options.Enable that tailor the target rather than name a pass.
func Switches() []Info {
	list := make([]Info, len(switches))
	for i, s := range switches {
		list[i] = s.Info
	}
	return list
}

// applySwitches never gives a target back what it lacks, since a back end may have no way to spell it.
func applySwitches(t ir.Target, enable, disable []string) ir.Target {
	for _, s := range switches {
		if slices.Contains(enable, s.Name) && !slices.Contains(disable, s.Name) {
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
