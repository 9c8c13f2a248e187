package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Where only the last value of an output counts, the entry point may work on a local copy and store
// that as it returns. This holds outside geometry and tessellation control shaders, for an output that
// no other function names. Each vector or matrix within an output is taken on its own, and only if every
// path stores to it, so what was unwritten stays so; a lane that was missed was undefined, and becomes zero.
var outputs = &pass{
	Info:     Info{"outputs", "Builds each output in a local variable and stores it once, at the end."},
	onModule: promoteOutputs,
}

type outputCopy struct {
	// pointer is one of the addresses of the place.
	pointer  *ir.Value
	variable *ir.Value
	// work counts the instructions that access it, and last is the last store.
	work int
	last *ir.Value
	// bit stands for it in a set of places. Those past the 64th have none, and stay in memory.
	bit uint64
}

type outputPromoter struct {
	copies  map[place]*outputCopy
	ordered []*outputCopy
	// whole holds the globals that are also accessed other than by place.
	whole   map[*ir.Global]bool
	returns int
	// missed holds the places that some path returns without storing to.
	missed uint64
	// missedAt holds those that some path leaves each control instruction without storing to.
	missedAt map[*ir.Value]uint64
}

func promoteOutputs(c *context) bool {
	m := c.module
	if m.Stage != types.Vertex && m.Stage != types.TessEvaluation && m.Stage != types.Fragment {
		return false
	}
	p := outputPromoter{copies: map[place]*outputCopy{}, whole: map[*ir.Global]bool{}, missedAt: map[*ir.Value]uint64{}}
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) { p.note(v, f == m.Entry()) })
	}
	entry := m.Entry()
	p.findMissed(entry.Body, 0)
	prologue := ir.Builder{Func: entry, Region: &ir.Region{}}
	for _, out := range p.ordered {
		if p.isWorthCopying(out) {
			t := out.pointer.Type.Elem
			prologue.Loc = out.last.Loc
			out.variable = prologue.Var("", t, out.pointer.Precision)
			prologue.Store(out.variable, entry.Zero(t))
		}
	}
	p.ordered = slices.DeleteFunc(p.ordered, func(out *outputCopy) bool { return out.variable == nil })
	if len(p.ordered) == 0 {
		return false
	}
	entry.Body.Values = append(prologue.Region.Values, entry.Body.Values...)
	c.rewrite(entry, ir.OpsOf(ir.OpReturn, ir.OpLoad, ir.OpStore), p.redirect)
	c.touch(entry)
	return true
}

func (p *outputPromoter) isWorthCopying(out *outputCopy) bool {
	alwaysStored := out.last != nil && out.bit&^p.missed != 0
	return alwaysStored && !p.whole[out.pointer.Root().Global()] && out.work > max(p.returns, 1)
}

// placeOf returns the place that an output pointer lies in, and the pointer to all of it.
func placeOf(pointer *ir.Value) (at place, start *ir.Value) {
	for isAddress(pointer) && pointer.Args[0].Type.Elem.IsNumeric() {
		pointer = pointer.Args[0]
	}
	if !pointer.Type.Elem.IsNumeric() || !hasFixedPath(pointer) {
		return place{}, nil
	}
	return fixedPlace(pointer), pointer
}

func isOutput(v *ir.Value) bool { return v.Type.Kind == types.Pointer && v.Type.Space == types.Output }

func (p *outputPromoter) note(v *ir.Value, inEntry bool) {
	if v.Op == ir.OpReturn && inEntry {
		p.returns++
	}
	if isAddress(v) || !v.Op.Is(ir.TakesPointer) && v.Op != ir.OpCall {
		return
	}
	for _, arg := range v.Args {
		if !isOutput(arg) {
			continue
		}
		at, start := placeOf(arg)
		if start == nil || !inEntry || v.Op != ir.OpLoad && v.Op != ir.OpStore {
			p.whole[arg.Root().Global()] = true
			continue
		}
		out := p.copies[at]
		if out == nil {
			out = &outputCopy{pointer: start, bit: 1 << len(p.ordered)}
			p.copies[at], p.ordered = out, append(p.ordered, out)
		}
		out.work++
		if v.Op == ir.OpStore {
			out.last = v
		}
	}
}

// findMissed follows a region from the set of places that are sure to have been stored to.
func (p *outputPromoter) findMissed(r *ir.Region, stored uint64) {
	for _, v := range r.Values {
		switch {
		case v.Op == ir.OpStore && isOutput(v.Args[0]):
			if at, _ := placeOf(v.Args[0]); p.copies[at] != nil {
				stored |= p.copies[at].bit
			}
		case v.Op == ir.OpReturn:
			p.missed |= ^stored
		case v.Op == ir.OpExit:
			p.missedAt[v.Target()] |= ^stored
		case v.Op.Is(ir.OwnsRegions):
			for _, inner := range regionsOf(v) {
				p.findMissed(inner, stored)
			}
			stored = ^p.missedAt[v]
		}
	}
}

func (p *outputPromoter) redirect(b *builder, v *ir.Value) *ir.Value {
	if v.Op == ir.OpReturn {
		for _, out := range p.ordered {
			b.Loc = out.last.Loc
			b.Store(b.address(out.pointer, out.pointer.Root(), out.pointer.Root()), b.Load(out.variable))
		}
	}
	if v.Op != ir.OpLoad && v.Op != ir.OpStore || !isOutput(v.Args[0]) {
		return nil
	}
	at, start := placeOf(v.Args[0])
	if out := p.copies[at]; out != nil && out.variable != nil {
		v.Args[0] = b.address(v.Args[0], start, out.variable)
	}
	return nil
}
