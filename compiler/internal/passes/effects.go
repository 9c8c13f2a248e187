package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// effects is Value.Effects, made exact for a call by what its function does.
func (c *context) effects(v *ir.Value) ir.Effects {
	if v.Op != ir.OpCall {
		return v.Effects()
	}
	if c.summaries == nil {
		c.summarise()
	}
	return c.summaries[v.Callee()]
}

// summarise finds the effects that can be seen from outside each function. Passes only take such
// effects away, so a summary stays true.
func (c *context) summarise() {
	c.summaries = make(map[*ir.Func]ir.Effects, len(c.module.Funcs))
	for _, f := range c.module.Funcs[:len(c.module.Funcs)-1] {
		var all ir.Effects
		f.Body.Walk(func(v *ir.Value) {
			if !v.Op.Is(ir.TakesPointer) || rootOf(v.Args[0]).Op != ir.OpVar {
				all |= c.effects(v)
			}
			if isWatching(v) {
				// The function may wait for another invocation, so its calls must stay, and in order.
				all |= ir.Writes
			}
		})
		c.summaries[f] = all & (ir.Reads | ir.Writes | ir.Kills | ir.NeedsQuad | ir.Convergent)
	}
}

// isWatching reports whether v reads memory in which it is sure to see what other invocations write.
func isWatching(v *ir.Value) bool {
	switch {
	case v.Op == ir.OpImageLoad && v.Args[0].Op == ir.OpLoad:
		return isVolatile(v.Args[0].Args[0])
	case v.Op == ir.OpLoad && v.Type.Kind != types.Opaque:
		return v.Args[0].Type.Space == types.Shared || v.Args[0].Type.Space == types.Buffer && isVolatile(v.Args[0])
	}
	return false
}

// rootOf is Value.Root for use in the middle of a pass, when operands may have been replaced.
func rootOf(pointer *ir.Value) *ir.Value {
	for pointer = pointer.Resolve(); isAddress(pointer); {
		pointer = pointer.Args[0].Resolve()
	}
	return pointer
}

// isAddress reports whether v derives one pointer from another.
func isAddress(v *ir.Value) bool { return v.Op == ir.OpMember || v.Op == ir.OpIndex }

// partIndex returns the direct part that an address names, if that is a constant within bounds.
func partIndex(address *ir.Value) (int, bool) {
	if address.Op == ir.OpMember {
		return int(address.Imm), true
	}
	index, t := address.Args[1], address.Args[0].Type.Elem
	if index.Op != ir.OpConst || t.SpecLen != nil {
		return 0, false
	}
	i := index.Constant().Int(0)
	return int(i), i >= 0 && i < int64(t.Len)
}

// hasFixedPath reports whether every step from a pointer's root is a constant within bounds.
func hasFixedPath(pointer *ir.Value) bool {
	for ; isAddress(pointer); pointer = pointer.Args[0] {
		if _, fixed := partIndex(pointer); !fixed {
			return false
		}
	}
	return true
}

// indexesDynamically reports whether v picks an element or a column at run time, which needs memory.
func indexesDynamically(v *ir.Value) bool {
	if v.Op != ir.OpIndex || v.Args[0].Type.Elem.Kind == types.Vector {
		return false
	}
	_, fixed := partIndex(v)
	return !fixed
}

// isConstantLoad reports whether v loads what cannot change while the shader runs.
func isConstantLoad(v *ir.Value) bool { return v.Op == ir.OpLoad && v.Effects()&ir.Reads == 0 }

// maySpeculate reports whether v may run where it did not, with operands that it was guarded from.
func maySpeculate(v *ir.Value) bool {
	switch v.Op {
	case ir.OpVar, ir.OpSample, ir.OpQuerySize, ir.OpQueryLevels, ir.OpQuerySamples, ir.OpInterpolateAtSample:
		return false
	case ir.OpLoad:
		return isConstantLoad(v) && hasFixedPath(v.Args[0])
	case ir.OpIndex, ir.OpMember:
		return hasFixedPath(v)
	case ir.OpExtractDynamic, ir.OpInsertDynamic:
		return false
	case ir.OpDiv, ir.OpRem, ir.OpMod:
		return v.Type.Scalar.IsFloat() || isSafeDivisor(v.Args[1])
	}
	return !v.Op.Is(ir.Pinned)
}

func isSafeDivisor(v *ir.Value) bool {
	c := v.Constant()
	return c != nil && c.IsUniform() && c.Int(0) > 0
}

// retype gives an address the space of the pointer that it now derives from.
func retype(v *ir.Value) {
	if isAddress(v) && v.Type.Space != v.Args[0].Type.Space {
		v.Type = types.PointerTo(v.Type.Elem, v.Args[0].Type.Space)
	}
}

func hasSpecLength(t *types.Type) bool {
	return t.IsAggregate() && t.Contains(func(part *types.Type) bool { return part.SpecLen != nil })
}
