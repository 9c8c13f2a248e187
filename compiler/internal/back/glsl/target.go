package glsl

import (
	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Target returns what the passes must leave for Print with the same options.
func Target(m *ir.Module, o Options) ir.Target {
	d := newDialect(m, o, nil)
	t := ir.Target{CountedLoops: d.legacyLoops, CombinedSamplers: d.target.Env == types.OpenGL, NoSelectLanes: !d.isModern()}
	t.Lacks.Add(ir.OpExp10, ir.OpLog10, ir.OpPowi, ir.OpNormalize3D, ir.OpLit)
	if !d.isModern() {
		// Lacking Shl tells the passes that there are no full integers.
		t.Lacks.Add(ir.OpSwitch, ir.OpRem, ir.OpShl)
	}
	for _, op := range laterFunctions {
		if !d.hasFunctionFor(op) {
			t.Lacks.Add(op)
		}
	}
	return t
}

// laterFunctions are the ops whose functions some versions lack, and that others can stand in for.
var laterFunctions = [...]ir.Op{
	ir.OpSinh, ir.OpCosh, ir.OpTanh, ir.OpAsinh, ir.OpAcosh, ir.OpAtanh, ir.OpTrunc, ir.OpRound, ir.OpRoundEven,
	ir.OpIsNan, ir.OpIsInf, ir.OpModf, ir.OpFrexp, ir.OpLdexp, ir.OpFma,
	ir.OpOuterProduct, ir.OpTranspose, ir.OpDeterminant, ir.OpInverse,
	ir.OpBitReverse, ir.OpBitCount, ir.OpFindLSB, ir.OpFindMSB, ir.OpBitfieldExtract, ir.OpBitfieldInsert,
	ir.OpAddCarry, ir.OpSubBorrow, ir.OpMulExtended,
	ir.OpPackUnorm2x16, ir.OpPackSnorm2x16, ir.OpPackUnorm4x8, ir.OpPackSnorm4x8, ir.OpPackHalf2x16,
	ir.OpUnpackUnorm2x16, ir.OpUnpackSnorm2x16, ir.OpUnpackUnorm4x8, ir.OpUnpackSnorm4x8, ir.OpUnpackHalf2x16,
}

// hasFunctionFor reports whether the version, with the source's extensions alone, has an op's function.
func (d *dialect) hasFunctionFor(op ir.Op) bool {
	name := op.String()
	switch op {
	case ir.OpInverse:
		// Khronos's compiler has it only from 1.50.
		return d.version.AtLeast(150, 300)
	case ir.OpAddCarry:
		name = "uaddCarry"
	case ir.OpSubBorrow:
		name = "usubBorrow"
	case ir.OpMulExtended:
		name = "umulExtended"
	case ir.OpFma, ir.OpFrexp, ir.OpLdexp:
		// The forms for doubles may be there without those for floats, which come first.
		for _, overload := range builtins.Overloads(name) {
			if overload.Result == types.FloatType {
				return overload.Availability.Holds(d.target)
			}
		}
	}
	return d.target.HasFunction(name)
}
