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
	// loops counts, by id, the loops around each definition.
	loops   []int16
	changed bool
}

func moveInvariants(_ *context, f *ir.Func) bool {
	m := invariantMover{loops: make([]int16, f.NumValues())}
	m.region(f.Body, 0)
	return m.changed
}

func (m *invariantMover) define(values []*ir.Value, loops int16) {
	for _, v := range values {
		m.loops[v.ID] = loops
	}
}

func (m *invariantMover) region(r *ir.Region, loops int16) {
	m.define(r.Params, loops)
	for i := 0; i < len(r.Values); i++ {
		v := r.Values[i]
		if m.loops[v.ID] = loops; !v.Op.Is(ir.OwnsRegions) {
			continue
		}
		m.define(v.Control().Results, loops)
		for _, inner := range regionsOf(v) {
			if v.Op != ir.OpLoop {
				m.region(inner, loops)
				continue
			}
			m.region(inner, loops+1)
			moved := m.take(inner, loops)
			r.Values = slices.Insert(r.Values, i, moved...)
			i += len(moved)
		}
	}
}

// take removes the invariant instructions from a loop's region, and returns them.
func (m *invariantMover) take(r *ir.Region, outside int16) (moved []*ir.Value) {
	r.Values = slices.DeleteFunc(r.Values, func(v *ir.Value) bool {
		if slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return m.loops[arg.ID] > outside }) || !maySpeculate(v) {
			return false
		}
		moved, m.loops[v.ID], m.changed = append(moved, v), outside, true
		return true
	})
	return moved
}
