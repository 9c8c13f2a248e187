package passes

import (
	"math/bits"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file finds equal instructions, for gvn and hoist.

// maxProbes bounds one search of the table, where instructions that differ only in type share a bucket.
const maxProbes = 32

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
	if v.Op == ir.OpCall {
		hash += uint32(v.Callee().Loc) << 8
	}
	for i, arg := range v.Args {
		if i != 1 || !v.Op.Is(ir.Commutes) {
			hash *= prime
		}
		hash += uint32(arg.ID)
	}
	bucket := int32(hash * prime >> 8 & uint32(len(t.buckets)-1))
	for at, probes := t.buckets[bucket], 0; at != 0 && probes < maxProbes; at, probes = t.entries[at-1].next, probes+1 {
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
