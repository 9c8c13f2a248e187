package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file says what an instruction may do besides yielding its value, and so whether it may move.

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
