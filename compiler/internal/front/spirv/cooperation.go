package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Barriers, atomics, votes and the other instructions that involve more than one invocation.

// cooperative reads the instructions that involve other invocations, and reports whether this is one.
func (r *reader) cooperative() (result *ir.Value, handled bool) {
	switch op := r.in.Op; op {
	case spv.OpControlBarrier:
		r.require(r.word(0) == spv.ScopeWorkgroup, "must wait for a workgroup")
		r.barrier(ir.Synchronise, r.word(1), r.word(2))
	case spv.OpMemoryBarrier:
		r.barrier(0, r.word(0), r.word(1))
	case spv.OpEmitVertex, spv.OpEmitStreamVertex:
		r.requireStage(types.Geometry)
		r.op(ir.OpEmitVertex, r.valuesOf(r.in.Operands)...)
	case spv.OpEndPrimitive, spv.OpEndStreamPrimitive:
		r.requireStage(types.Geometry)
		r.op(ir.OpEndPrimitive, r.valuesOf(r.in.Operands)...)
	case spv.OpBeginInvocationInterlockEXT:
		r.op(ir.OpBeginInterlock)
	case spv.OpEndInvocationInterlockEXT:
		r.op(ir.OpEndInterlock)
	case spv.OpDemoteToHelperInvocation:
		r.requireStage(types.Fragment)
		r.op(ir.OpDiscardIf, r.b.Func.Const(ir.Boolean(true)))
	case spv.OpSubgroupBallotKHR:
		result = r.maskAsLanes(r.op(ir.OpBallot, r.operand(0)))
	case spv.OpReadClockKHR:
		result = r.typed(ir.OpClock, r.dataType(r.in.Type).Type)
	case spv.OpAtomicStore:
		r.atomic(spv.Meaning{Imm: uint32(ir.AtomicExchange)})
	default:
		meaning, _ := spv.MeaningOf(op)
		if meaning.Op != ir.OpAtomic {
			return nil, false
		}
		result = r.atomic(meaning)
	}
	return result, true
}

// word returns an operand that must be an integer constant, such as a scope.
func (r *reader) word(i int) uint32 {
	c := r.operand(i).Constant()
	r.require(c != nil && c.Type.Kind.IsInteger(), "needs constants for its scopes and semantics")
	return uint32(c.Bits[0])
}

func (r *reader) barrier(b ir.Barrier, scope, semantics uint32) {
	for _, memory := range spv.OrderedMemory {
		if semantics&memory.Word != 0 {
			b |= memory.Value
		}
	}
	if b&ir.OrdersAll != 0 && (scope == spv.ScopeWorkgroup || scope == spv.ScopeSubgroup) {
		b |= ir.WorkgroupScope
	}
	if b != 0 {
		r.emit(ir.OpBarrier, uint32(b), types.VoidType)
	}
}

func (r *reader) atomic(meaning spv.Meaning) *ir.Value {
	a, p := ir.Atomic(meaning.Imm), r.place(r.in.Operands[0])
	data := r.valuesOf(r.in.Operands[len(r.in.Operands)-a.DataOperands():])
	slices.Reverse(data)
	op, target, t := r.atomicTarget(p)
	r.require(t.IsScalar(), "needs a number")
	r.require(meaning.Sign == types.Void || meaning.Sign.IsSigned() == t.Kind.IsSigned(), "reads its integer with another sign than it is declared with")
	for i := range data {
		data[i] = r.adapt(data[i], t)
	}
	// Only counters have the operations after CompSwap. For the rest, they are all additions.
	if op != ir.OpCounter && a > ir.AtomicCompSwap {
		a, data = ir.AtomicAdd, []*ir.Value{r.addend(a, t, data)}
	}
	// The IR's atomics order nothing, so any order that this one asks for becomes a barrier on each side.
	r.barrier(0, r.word(1), r.word(2))
	result := r.emit(op, uint32(a), t, append(target, data...)...)
	if a == ir.AtomicDecrement {
		result = r.op(ir.OpAdd, result, r.b.Func.Number(t, 1))
	}
	r.barrier(0, r.word(1), r.word(2))
	return result
}

// atomicTarget returns the op for an atomic on a place, its first operands, and the type of its data.
func (r *reader) atomicTarget(p place) (ir.Op, []*ir.Value, *types.Type) {
	if p.texel != nil {
		return ir.OpImageAtomic, slices.Clip(p.texel), types.ScalarOf(p.texel[0].Type.Resource.Texel)
	}
	r.require(p.address != nil, "needs a number")
	if p.address.Type.Elem.Kind == types.Opaque {
		return ir.OpCounter, []*ir.Value{r.b.Load(p.address)}, types.UintType
	}
	return ir.OpAtomic, []*ir.Value{p.address}, p.address.Type.Elem
}

func (r *reader) addend(a ir.Atomic, t *types.Type, data []*ir.Value) *ir.Value {
	switch a {
	case ir.AtomicSubtract:
		return r.op(ir.OpNeg, data[0])
	case ir.AtomicIncrement:
		return r.b.Func.Number(t, 1)
	case ir.AtomicDecrement:
		return r.b.Func.Number(t, -1)
	}
	return r.b.Func.Number(t, 0)
}
