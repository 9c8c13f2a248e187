package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// An instruction that depends on its operands alone equals any visible one with the same operands.
// That holds for a derivative too: the earlier one ran in at least as much of the quad. The one that
// stays takes the higher precision and the stricter flags of the two.
//
// The same walk remembers what memory holds (memory.go), so that a load of a known place is the known
// value, and a store of what is there already goes.
var gvn = &pass{
	Info:   Info{"gvn", "Reuses a value that was computed, loaded or stored before, instead of getting it again."},
	onFunc: numberValues,
}

type numberer struct {
	*context
	table   *valueTable
	memory  memory
	changed bool
}

func numberValues(c *context, f *ir.Func) bool {
	n := numberer{context: c, table: c.newValueTable(f)}
	n.region(f.Body)
	return n.changed
}

func (n *numberer) region(r *ir.Region) {
	entries, facts := len(n.table.entries), len(n.memory.facts)
	kept := 0
	for i, v := range r.Values {
		if n.changed {
			v.ResolveArgs()
		}
		if n.isRedundant(v) {
			n.changed = true
			continue
		}
		if kept < i {
			r.Values[kept] = v
		}
		kept++
	}
	r.Values = r.Values[:kept]
	n.table.truncate(entries)
	n.memory.truncate(facts)
}

func (n *numberer) isRedundant(v *ir.Value) bool {
	effects := v.Op.Effects()
	if effects&ir.Pinned != 0 {
		effects = n.effects(v)
	}
	switch {
	case effects&(ir.Pinned&^ir.NeedsQuad) == 0 && v.Op != ir.OpVar:
		if equal := n.table.intern(v); equal != nil {
			merge(v, equal)
			return true
		}
	case v.Op == ir.OpLoad:
		if known := n.memory.content(v.Args[0]); known != nil {
			replace(v, known)
			return true
		}
		n.memory.learn(v.Args[0], v)
	case v.Op == ir.OpStore:
		if n.memory.content(v.Args[0]) == v.Args[1] {
			return true
		}
		n.memory.clobber(v)
		n.memory.learn(v.Args[0], v.Args[1])
	case effects&ir.Writes != 0:
		n.memory.clobber(v)
	case effects&ir.OwnsRegions != 0:
		if v.Op == ir.OpLoop {
			n.memory.enterLoop(n.context, v)
		}
		for _, inner := range regionsOf(v) {
			n.region(inner)
		}
	}
	return false
}
