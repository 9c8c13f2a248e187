package passes

import (
	"math/bits"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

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

// valueTable is a hash table of instructions, from which the latest entries can be taken back.
type valueTable struct {
	// buckets hold the latest entry of each, counted from 1.
	buckets []int32
	entries []tableEntry
}

type tableEntry struct {
	value        *ir.Value
	bucket, next int32
}

func (c *context) newValueTable(f *ir.Func) *valueTable {
	t := &c.scratch.table
	t.buckets, t.entries = resized(&t.buckets, 1<<bits.Len(uint(f.NumValues()/2))), t.entries[:0]
	return t
}

// intern returns the entry that equals v, or else adds v and returns nil.
func (t *valueTable) intern(v *ir.Value) *ir.Value {
	const prime = 0x9E3779B1
	hash := uint32(v.Op) + v.Imm<<8
	for i, arg := range v.Args {
		if i != 1 || !v.Op.Is(ir.Commutes) {
			hash *= prime
		}
		hash += uint32(arg.ID)
	}
	bucket := int32(hash * prime >> 8 & uint32(len(t.buckets)-1))
	for at := t.buckets[bucket]; at != 0; at = t.entries[at-1].next {
		if other := t.entries[at-1].value; isEqual(other, v) {
			return other
		}
	}
	t.entries = append(t.entries, tableEntry{v, bucket, t.buckets[bucket]})
	t.buckets[bucket] = int32(len(t.entries))
	return nil
}

// truncate takes back all but the first count entries.
func (t *valueTable) truncate(count int) {
	for _, e := range slices.Backward(t.entries[count:]) {
		t.buckets[e.bucket] = e.next
	}
	t.entries = t.entries[:count]
}

func isEqual(a, b *ir.Value) bool {
	if a.Op != b.Op || a.Imm != b.Imm || a.Type != b.Type || a.Op == ir.OpCall && a.Callee() != b.Callee() {
		return false
	}
	return slices.Equal(a.Args, b.Args) || a.Op.Is(ir.Commutes) && a.Args[0] == b.Args[1] && a.Args[1] == b.Args[0]
}

// merge replaces v with an equal instruction.
func merge(v, into *ir.Value) {
	into.Precision, into.Flags = max(into.Precision, v.Precision), into.Flags|v.Flags
	replace(v, into)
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
