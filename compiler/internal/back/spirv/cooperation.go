package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Derivatives, barriers, atomics, votes and the other instructions that involve more than one invocation.

// hasQuads is false in a compute shader without a derivative group, where derivatives are zero.
func (e *emitter) hasQuads() bool {
	return e.m.Stage == types.Fragment || e.m.Modes.Derivatives != ir.NoDerivativeGroup
}

// cooperative selects the instructions that involve other invocations.
func (e *emitter) cooperative(v *ir.Value) *node {
	operands := appendIDs(nil, e.values(v.Args)...)
	switch v.Op {
	case ir.OpDFdx, ir.OpDFdy, ir.OpFwidth:
		if !e.hasQuads() {
			return e.number(v.Type, 0)
		}
		if ir.Fineness(v.Imm) != ir.AnyFineness {
			e.require(spv.CapabilityDerivativeControl)
		}
		return e.read(spv.Derivatives[v.Imm][v.Op-ir.OpDFdx], v.Type, operands...)
	case ir.OpVoteAny, ir.OpVoteAll, ir.OpVoteEqual:
		e.require(spv.CapabilitySubgroupVoteKHR)
		return e.read(spv.Spell(v.Op, types.Bool), v.Type, operands...)
	case ir.OpReadInvocation, ir.OpReadFirstInvocation:
		e.require(spv.CapabilitySubgroupBallotKHR)
		return e.read(spv.Spell(v.Op, v.Type.Scalar), v.Type, operands...)
	case ir.OpBallot:
		e.require(spv.CapabilitySubgroupBallotKHR)
		return e.lowLanesAsMask(e.read(spv.OpSubgroupBallotKHR, types.VectorOf(types.Uint, 4), operands...))
	case ir.OpClock:
		e.require(spv.CapabilityShaderClockKHR)
		return e.effect(spv.OpReadClockKHR, v.Type, form{}, e.unsigned(spv.ScopeSubgroup).Result)
	case ir.OpBarrier:
		e.barrier(ir.Barrier(v.Imm))
	case ir.OpEmitVertex, ir.OpEndPrimitive:
		op := spv.OpEmitVertex + spv.Op(v.Op-ir.OpEmitVertex)
		if len(operands) > 0 {
			e.require(spv.CapabilityGeometryStreams)
			op += spv.OpEmitStreamVertex - spv.OpEmitVertex
		}
		e.statement(op, operands...)
	case ir.OpBeginInterlock, ir.OpEndInterlock:
		e.requireInterlock()
		e.statement(spv.OpBeginInvocationInterlockEXT + spv.Op(v.Op-ir.OpBeginInterlock))
	}
	return nil
}

func (e *emitter) barrier(b ir.Barrier) {
	if e.forVulkan() && b&ir.OrdersCounters != 0 {
		// Counters live in buffers there.
		b = b&^ir.OrdersCounters | ir.OrdersBuffers
	}
	scope, semantics := uint32(spv.ScopeDevice), uint32(spv.MemorySemanticsRelaxed)
	for _, memory := range spv.OrderedMemory {
		if b&memory.Value != 0 {
			semantics |= memory.Word | spv.MemorySemanticsAcquireRelease
		}
	}
	if b&ir.WorkgroupScope != 0 {
		scope = spv.ScopeWorkgroup
	} else if semantics == spv.MemorySemanticsRelaxed {
		scope = spv.ScopeInvocation
	}
	if b&ir.Synchronise != 0 {
		e.statement(spv.OpControlBarrier, e.unsigned(spv.ScopeWorkgroup).Result, e.unsigned(scope).Result, e.unsigned(semantics).Result)
	} else if semantics != spv.MemorySemanticsRelaxed {
		e.statement(spv.OpMemoryBarrier, e.unsigned(scope).Result, e.unsigned(semantics).Result)
	}
}

// atomic selects an atomic, which as in GLSL orders no other memory.
func (e *emitter) atomic(v *ir.Value) *node {
	a := ir.Atomic(v.Imm)
	op := spv.SpellAtomic(a, v.Type.Kind)
	if op == 0 {
		e.refuse("SPIR-V has no such atomic operation on " + v.Type.String())
		return e.undefined(v.Type)
	}
	e.requireAtomic(v, a)
	unordered := e.unsigned(spv.MemorySemanticsRelaxed).Result
	operands := []uint32{e.atomicAddress(v), e.unsigned(spv.ScopeDevice).Result, unordered}
	data := e.values(v.Args[len(v.Args)-a.DataOperands():])
	if a == ir.AtomicCompSwap {
		operands = append(operands, unordered)
		slices.Reverse(data)
	}
	before := e.effect(op, v.Type, form{}, appendIDs(operands, data...)...)
	if a == ir.AtomicDecrement {
		return e.apply(ir.OpSub, before, e.unsigned(1))
	}
	return before
}

func (e *emitter) atomicAddress(v *ir.Value) uint32 {
	if v.Op == ir.OpAtomic {
		return e.address(e.placeOf(v.Args[0]))
	}
	// A handle is a load, and the atomic wants what it was loaded from.
	handle := v.Args[0]
	address := e.address(e.placeOf(handle.Args[0]))
	if v.Op == ir.OpCounter {
		return address
	}
	sample := e.unsigned(0)
	if handle.Type.Resource.Multisample {
		sample = e.value(v.Args[2])
	}
	texel := e.pointerType(spv.StorageClassImage, v.Type, form{})
	n, _ := e.share(&e.code, 0, spv.OpImageTexelPointer, texel, address, e.value(v.Args[1]).Result, sample.Result)
	return n.Result
}

func (e *emitter) requireAtomic(v *ir.Value, a ir.Atomic) {
	kind := v.Type.Kind
	switch {
	case v.Op == ir.OpCounter && a < ir.AtomicLoad:
		e.require(spv.CapabilityAtomicStorageOps)
	case kind.IsInteger() && kind.Bytes() == 8:
		e.require(spv.CapabilityInt64Atomics)
	case !kind.IsFloat() || a == ir.AtomicExchange:
	case a == ir.AtomicAdd:
		e.require(spv.CapabilityAtomicFloat32AddEXT + wordOf(kind == types.Double))
	default:
		e.require(spv.CapabilityAtomicFloat32MinMaxEXT + wordOf(kind == types.Double))
	}
}
