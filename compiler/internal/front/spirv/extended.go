package spirv

import (
	"math"
	"strings"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Instructions of imported sets: GLSL.std.450, and those that mean nothing.

func (r *reader) importedSet() string {
	set := r.id(r.in.Operands[0])
	r.require(set.is(spv.OpExtInstImport), "names no imported set")
	name, _ := spv.String(set.definition.Operands)
	return name
}

func (r *reader) isNonSemantic() bool { return strings.HasPrefix(r.importedSet(), "NonSemantic.") }

func (r *reader) extended() *ir.Value {
	if set := r.importedSet(); set != spv.GLSLSet {
		r.fail("the instruction set %q is not supported", set)
	}
	number, ids, t := r.in.Operands[1], r.in.Operands[2:], r.dataType(r.in.Type).Type
	arity := func(count int) { r.require(len(ids) == count, "has the wrong number of operands") }
	meaning, known := spv.MeaningOf(spv.Extended + spv.Op(min(number, math.MaxUint8)))
	switch {
	case number == spv.GLSLModf || number == spv.GLSLFrexp:
		arity(2)
		return r.splitThroughPointer(number, r.value(ids[0]), r.place(ids[1]))
	case number == spv.GLSLPackDouble2x32 || number == spv.GLSLUnpackDouble2x32:
		return r.typed(ir.OpBitcast, t, r.valuesOf(ids)...)
	case number == spv.GLSLNMin:
		arity(2)
		return r.ignoringNaN(ir.OpMin, r.value(ids[0]), r.value(ids[1]))
	case number == spv.GLSLNMax:
		arity(2)
		return r.ignoringNaN(ir.OpMax, r.value(ids[0]), r.value(ids[1]))
	case number == spv.GLSLNClamp:
		arity(3)
		return r.ignoringNaN(ir.OpMin, r.ignoringNaN(ir.OpMax, r.value(ids[0]), r.value(ids[1])), r.value(ids[2]))
	case number == spv.GLSLFma && r.b.Flags&ir.Precise == 0:
		// It may round twice, and optimisers form it in versions of GLSL that have no fma.
		arity(3)
		return r.op(ir.OpAdd, r.op(ir.OpMul, r.value(ids[0]), r.value(ids[1])), r.value(ids[2]))
	case !known:
		r.fail("%s's instruction %s is not supported", spv.GLSLSet, spv.KindGLSL.Name(number))
	case meaning.Op.Is(ir.TakesPointer):
		return r.interpolate(meaning.Op, ids)
	}
	return r.operation(meaning, t, r.valuesOf(ids))
}

func (r *reader) interpolate(op ir.Op, ids []uint32) *ir.Value {
	r.requireStage(types.Fragment)
	r.require(len(ids) > 0, "has no operands")
	args := []*ir.Value{r.address(ids[0])}
	for _, arg := range r.valuesOf(ids[1:]) {
		args = append(args, r.withSign(true, arg))
	}
	return r.op(op, args...)
}

// splitThroughPointer reads the forms of Modf and Frexp that store their second result.
func (r *reader) splitThroughPointer(number uint32, x *ir.Value, second place) *ir.Value {
	op := ir.OpModf
	if number == spv.GLSLFrexp {
		op = ir.OpFrexp
	}
	pair := r.op(op, x)
	r.store(second, r.b.Extract(pair, 1))
	return r.b.Extract(pair, 0)
}

// ignoringNaN is a minimum or maximum that yields the other operand when one is NaN.
func (r *reader) ignoringNaN(op ir.Op, a, b *ir.Value) *ir.Value {
	result := r.op(op, a, b)
	for _, pair := range [...][2]*ir.Value{{a, b}, {b, a}} {
		if c := pair[0].Constant(); c == nil || !eval.IsFinite(c) {
			result = r.op(ir.OpSelect, r.op(ir.OpIsNan, pair[0]), pair[1], result)
		}
	}
	return result
}
