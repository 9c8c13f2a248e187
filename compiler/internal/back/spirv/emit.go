package spirv

import (
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The ways to emit an instruction with a result, by whether it may be shared, moved or dropped.

// currentTraits returns the decorations that the instruction being selected gives to one of its parts.
func (e *emitter) currentTraits(op spv.Op, t *types.Type) (decorations traits) {
	if isRelaxed(e.precision, t) {
		decorations |= relaxed
	}
	if e.precise && t.Scalar.IsFloat() && (spv.OpFNegate <= op && op <= spv.OpDot || op == spv.Extended+spv.GLSLFma) {
		decorations |= exact
	}
	return decorations
}

// encode returns the opcode and the operands of an instruction that may be an extended one.
func (e *emitter) encode(op spv.Op, operands, buffer []uint32) (spv.Op, []uint32) {
	if op < spv.Extended {
		return op, operands
	}
	return spv.OpExtInst, append(append(buffer, e.glslSet, uint32(op-spv.Extended)), operands...)
}

// pureIn emits or reuses an instruction whose result depends on its operands alone.
func (e *emitter) pureIn(op spv.Op, t *types.Type, f form, operands ...uint32) *node {
	if e.specialising && op < spv.Extended {
		if n := e.specialised(op, t, operands); n != nil {
			return n
		}
	}
	decorations := e.currentTraits(op, t)
	op, operands = e.encode(op, operands, make([]uint32, 0, 8))
	n, _ := e.share(&e.code, uint32(decorations), op, e.typeID(t, f), operands...)
	n.t, n.form = t, f
	n.traits |= decorations
	return n
}

func (e *emitter) pure(op spv.Op, t *types.Type, args ...*node) *node {
	return e.pureIn(op, t, form{}, appendIDs(make([]uint32, 0, 8), args...)...)
}

// effect emits an instruction that stays where it is, used or not.
func (e *emitter) effect(op spv.Op, t *types.Type, f form, operands ...uint32) *node {
	decorations := e.currentTraits(op, t)
	op, operands = e.encode(op, operands, make([]uint32, 0, 8))
	n := e.add(&e.code, op, e.typeID(t, f), true, operands...)
	n.t, n.form, n.traits = t, f, decorations
	return n
}

// read emits an instruction that stays where it is if its result is used.
func (e *emitter) read(op spv.Op, t *types.Type, operands ...uint32) *node {
	n := e.effect(op, t, form{}, operands...)
	n.traits |= removable
	return n
}
