package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file follows a part of a value back to where it was made, for coalesce, lanes and vectorize.

// whole stands in place of a part's number, for a value itself.
const whole = -1

// maxTrace bounds the instructions that the search for one part looks through, which keeps it linear.
const maxTrace = 300

// isShuffle reports whether v only gathers parts of its operands.
func isShuffle(v *ir.Value) bool {
	switch v.Op {
	case ir.OpConstruct, ir.OpSplat, ir.OpInsert, ir.OpSwizzle, ir.OpMultiInsert:
		return true
	}
	return false
}

// stepBack returns the operand, and the part of it, that a shuffle takes its direct part i from.
func stepBack(v *ir.Value, i int) (operand, part int) {
	switch v.Op {
	case ir.OpSplat:
		return 0, whole
	case ir.OpSwizzle:
		return 0, ir.Lanes(v.Imm).At(i)
	case ir.OpInsert:
		if int(v.Imm) == i {
			return 1, whole
		}
		return 0, i
	case ir.OpMultiInsert:
		for k := range ir.Lanes(v.Imm).Len() {
			if ir.Lanes(v.Imm).At(k) == i {
				return 1, k
			}
		}
		return 0, i
	}
	if v.Type.Kind != types.Vector {
		return i, whole
	}
	for ; i >= v.Args[operand].Type.Scalars(); operand++ {
		i -= v.Args[operand].Type.Scalars()
	}
	if v.Args[operand].Type.IsScalar() {
		return operand, whole
	}
	return operand, i
}

// tracePart follows a direct part of v back through shuffles, to a value that is it or holds it.
func tracePart(v *ir.Value, i int) (*ir.Value, int) {
	if v.Type.IsScalar() {
		return v, whole
	}
	for steps := 0; i != whole && isShuffle(v) && steps < maxTrace && (v.Op != ir.OpSplat || v.Type.Kind == types.Vector); steps++ {
		operand, part := stepBack(v, i)
		v, i = v.Args[operand].Resolve(), part
	}
	return v, i
}

// A lane is one scalar of a vector: a lane of another vector, or a whole scalar.
type lane struct {
	source *ir.Value
	index  int
}

func (l lane) isUndefined() bool { return l.source.Op == ir.OpUndef }

func (l lane) isConstant() bool { return l.source.Op == ir.OpConst }

func (l lane) bits() uint64 { return l.source.Constant().Bits[max(l.index, 0)] }

// traceLane follows a lane back through extracts, and through the shuffles that open accepts.
func traceLane(v *ir.Value, i int, open func(*ir.Value) bool) lane {
	for range maxTrace {
		switch {
		case i == whole && v.Op == ir.OpExtract && v.Args[0].Type.Kind == types.Vector:
			v, i = v.Args[0].Resolve(), int(v.Imm)
		case i != whole && isShuffle(v) && open(v):
			operand, part := stepBack(v, i)
			v, i = v.Args[operand].Resolve(), part
		default:
			return lane{v, i}
		}
	}
	return lane{v, i}
}

func anyShuffle(*ir.Value) bool { return true }

// A run is lanes that one operand can supply: constants, a scalar, or a swizzle of one vector.
type run []lane

// joins reports whether a run can supply one more lane. A lane that does not matter joins any but a scalar.
func (r run) joins(l lane) bool {
	switch first := r.first(); {
	case first.isUndefined():
		return l.index != whole || l.isConstant() || l.isUndefined()
	case first.isConstant():
		return l.isConstant() || l.isUndefined()
	default:
		return first.index != whole && (l.source == first.source || l.isUndefined())
	}
}

// gainsBy is joins, except that a whole vector is not worth a swizzle for a lane that does not matter.
func (r run) gainsBy(l lane) bool {
	return r.joins(l) && (!l.isUndefined() || !r.isFree() || r.first().isConstant())
}

// first returns the first lane that matters, if any does.
func (r run) first() lane {
	for _, l := range r {
		if !l.isUndefined() {
			return l
		}
	}
	return r[0]
}

// swizzle returns the lanes that a run takes from its vector, as near to the identity as may be.
func (r run) swizzle() (lanes ir.Lanes) {
	for i, l := range r {
		if l.isUndefined() {
			l.index = min(i, r.first().source.Type.Len-1)
		}
		lanes = lanes.Append(l.index)
	}
	return lanes
}

// isFree reports whether a run's value exists without an instruction.
func (r run) isFree() bool {
	first := r.first()
	return first.isUndefined() || first.isConstant() || first.index == whole || r.swizzle() == ir.FirstLanes(first.source.Type.Len)
}

// gather returns the value of a run, whose lanes may also all be one scalar.
func (b *builder) gather(r run) *ir.Value {
	first := r.first()
	t := types.VectorOf(first.source.Type.Scalar, len(r))
	switch {
	case first.isUndefined():
		return b.Func.Undef(t)
	case first.isConstant():
		constant := ir.Fill(t, first.bits())
		for i, l := range r {
			if !l.isUndefined() {
				constant.Bits[i] = l.bits()
			}
		}
		return b.Func.Const(constant)
	case first.index == whole:
		return b.Splat(t, first.source)
	}
	return b.Swizzle(first.source, r.swizzle())
}

// isUniform reports whether all lanes that matter are the same scalar.
func (r run) isUniform() bool {
	first := r.first()
	for _, l := range r {
		if l != first && !l.isUndefined() {
			return false
		}
	}
	return true
}

// isOneRun reports whether one instruction, or none, can supply all the lanes.
func (r run) isOneRun() bool {
	for i := 1; i < len(r); i++ {
		if !r[:i].joins(r[i]) {
			return r.isUniform()
		}
	}
	return true
}
