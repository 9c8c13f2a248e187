package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// An instruction in a loop whose operands all come from outside has the same value on every turn, so
// it may run once, before the loop. It then runs even if the loop leaves before reaching it, so only
// what is safe to speculate moves; and nothing moves out of a conditional, which may seldom run.
var licm = &pass{
	Info:   Info{"licm", "Moves what is the same on every turn of a loop to before the loop."},
	onFunc: moveInvariants,
}

type invariantMover struct {
	*builder
	// loops counts, by id, the loops around each definition.
	loops []int32
}

func moveInvariants(c *context, f *ir.Func) bool {
	m := invariantMover{c.newBuilder(f), zeroed(&c.scratch.numbers, f)}
	m.region(f.Body, 0)
	return m.changed
}

func (m *invariantMover) define(values []*ir.Value, loops int32) {
	for _, v := range values {
		m.loops[v.ID] = loops
	}
}

func (m *invariantMover) region(r *ir.Region, loops int32) {
	m.define(r.Params, loops)
	start := len(m.Region.Values)
	for _, v := range r.Values {
		m.loops[v.ID] = loops
		if v.Op.Is(ir.OwnsRegions) {
			m.control(v, loops)
		}
		m.Append(v)
	}
	m.moveInto(r, start)
}

func (m *invariantMover) control(v *ir.Value, loops int32) {
	m.define(v.Control().Results, loops)
	for _, inner := range regionsOf(v) {
		if v.Op == ir.OpLoop {
			m.region(inner, loops+1)
			m.take(inner, loops)
		} else {
			m.region(inner, loops)
		}
	}
}

// take moves the invariant instructions from a loop's region to the builder's stack.
func (m *invariantMover) take(r *ir.Region, outside int32) {
	r.Values = slices.DeleteFunc(r.Values, func(v *ir.Value) bool {
		if slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return m.loops[arg.ID] > outside }) || !maySpeculate(v) {
			return false
		}
		m.Append(v)
		m.loops[v.ID], m.changed = outside, true
		return true
	})
}
