package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/tree"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the barriers and the Interlocked family.

func memoryIntrinsic(name string) intrinsic {
	if atomic, ok := atomicNamed(name); ok {
		return func(v *invocation) operand {
			v.takes(2, 4)
			return v.interlocked(atomic, v.args[0])
		}
	}
	base, synchronises := strings.CutSuffix(name, "WithGroupSync")
	var barrier ir.Barrier
	switch base {
	case "AllMemoryBarrier":
		barrier = ir.OrdersAll
	case "DeviceMemoryBarrier":
		barrier = ir.OrdersBuffers | ir.OrdersImages
	case "GroupMemoryBarrier":
		barrier = ir.OrdersShared | ir.WorkgroupScope
	default:
		return nil
	}
	if synchronises {
		barrier |= ir.Synchronise
	}
	return func(v *invocation) operand {
		v.takes(0, 0)
		if name == "DeviceMemoryBarrier" {
			v.restrict(name, types.Fragment, types.Compute)
		} else {
			v.restrict(name, types.Compute)
		}
		return v.opWith(ir.OpBarrier, uint32(barrier), voidType)
	}
}

func atomicNamed(name string) (ir.Atomic, bool) {
	switch name {
	case "InterlockedAdd":
		return ir.AtomicAdd, true
	case "InterlockedMin":
		return ir.AtomicMin, true
	case "InterlockedMax":
		return ir.AtomicMax, true
	case "InterlockedAnd":
		return ir.AtomicAnd, true
	case "InterlockedOr":
		return ir.AtomicOr, true
	case "InterlockedXor":
		return ir.AtomicXor, true
	case "InterlockedExchange":
		return ir.AtomicExchange, true
	case "InterlockedCompareExchange", "InterlockedCompareStore":
		return ir.AtomicCompSwap, true
	}
	return 0, false
}

// interlocked does an atomic operation on place. The data are the arguments after the first, and
// one more receives the original value.
func (v *invocation) interlocked(atomic ir.Atomic, place operand) operand {
	end := 1 + atomic.DataOperands()
	v.takes(end, end+1)
	t := place.t
	exchangesFloat := t.scalar == types.Float && atomic == ir.AtomicExchange && place.texel != nil
	if t.count() != 1 || t.scalar != types.Int && t.scalar != types.Uint && !exchangesFloat {
		v.fail(place.span, "%s needs an int or a uint, not %s", v.name, t)
	}
	op, operands := v.atomicPlace(place)
	for i := 1; i < end; i++ {
		operands = append(operands, v.arg(i, t))
	}
	if original := v.opWith(op, uint32(atomic), t, operands...); len(v.args) > end {
		v.write(v.args[end], original)
	} else {
		v.run(original)
	}
	return v.nothing()
}

func (v *invocation) atomicPlace(place operand) (ir.Op, []operand) {
	if texel := place.texel; texel != nil {
		if texel.image.t.elem.count() != 1 {
			v.fail(place.span, "%s needs a texture with one component", v.name)
		}
		return ir.OpImageAtomic, []operand{texel.image, texel.coordinate}
	}
	root := tree.RootVar(place.expr)
	if root == nil || root.Space != types.Buffer && root.Space != types.Shared || !place.writable {
		v.fail(place.span, "%s needs a place in groupshared memory, or in a writable buffer or texture", v.name)
	}
	return ir.OpAtomic, []operand{place}
}
