package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file tracks what memory holds, for gvn, and says which places may overlap, for dse too.

// These keep the work linear.
const (
	// maxFacts bounds the places that are remembered at once.
	maxFacts = 32
	// maxLoopWrites bounds the writes of a loop that are looked at. One with more may change anything.
	maxLoopWrites = 256
)

// memory is what a forward walk knows of the content of places. A fact that is disproved in a region
// stays so after it, and one that is learnt there is forgotten.
type memory struct {
	facts []fact
	// first is the oldest fact that is still kept up to date.
	first int
}

// A fact says that a pointer's place holds a value. The pointer is nil once that may be untrue.
type fact struct{ pointer, value *ir.Value }

func (m *memory) content(pointer *ir.Value) *ir.Value {
	for _, f := range m.facts[m.first:] {
		if f.pointer == pointer {
			return f.value
		}
	}
	return nil
}

func (m *memory) learn(pointer, value *ir.Value) {
	if !isVolatile(pointer) {
		m.facts = append(m.facts, fact{pointer, value})
		m.first = max(m.first, len(m.facts)-maxFacts)
	}
}

func (m *memory) truncate(count int) { m.facts, m.first = m.facts[:count], min(m.first, count) }

func (m *memory) forget(stale func(pointer *ir.Value) bool) {
	for i := m.first; i < len(m.facts); i++ {
		if f := &m.facts[i]; f.pointer != nil && stale(f.pointer) {
			f.pointer = nil
		}
	}
}

// clobber forgets what an instruction that writes may change.
func (m *memory) clobber(v *ir.Value) {
	m.forget(func(pointer *ir.Value) bool { return mayTouch(v, pointer) })
}

// enterLoop forgets what any turn may change, and what the loop may be waiting for others to change.
func (m *memory) enterLoop(c *context, loop *ir.Value) {
	m.forget(func(pointer *ir.Value) bool { return pointer.Type.Space > types.Private })
	if !slices.ContainsFunc(m.facts[m.first:], func(f fact) bool { return f.pointer != nil }) {
		return
	}
	writes := 0
	tooMany := contains(loop, func(v *ir.Value) bool {
		if v.Op.Is(ir.Writes) && c.effects(v)&ir.Writes != 0 {
			m.clobber(v)
			writes++
		}
		return writes > maxLoopWrites
	})
	if tooMany {
		m.first = len(m.facts)
	}
}

// isVolatile reports whether others may watch or change a place between two accesses.
func isVolatile(pointer *ir.Value) bool {
	if pointer.Type.Space <= types.Private {
		return false
	}
	q := pointer.Qualifiers()
	return q.Has(types.Volatile|types.Coherent) || pointer.Root().Op == ir.OpParam
}

// mayTouch reports whether an instruction that reads or writes memory may reach a place.
func mayTouch(v, pointer *ir.Value) bool {
	switch {
	case v.Op == ir.OpLoad || v.Op == ir.OpStore:
		return mayAlias(v.Args[0], pointer)
	case pointer.Type.Space == types.Function:
		return slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return rootOf(arg) == pointer.Root() })
	}
	return v.Op == ir.OpCall || pointer.Type.Space != types.Private
}

// mayAlias reports whether two places may overlap. Buffers may be bound to the same memory.
func mayAlias(a, b *ir.Value) bool {
	space := a.Type.Space
	if space != b.Type.Space {
		return false
	}
	if rootA, rootB := rootOf(a), rootOf(b); rootA != rootB {
		return space == types.Buffer || space != types.Function && (rootA.Op == ir.OpParam || rootB.Op == ir.OpParam)
	}
	var fewA, fewB [8]*ir.Value
	pathA, pathB := appendPath(fewA[:0], a), appendPath(fewB[:0], b)
	// Each element of an array of buffers has a binding of its own.
	arrayed := space == types.Buffer && pathA[0].Type.Elem.Kind == types.Array
	if arrayed && min(len(pathA), len(pathB)) > 1 && pathA[1] != pathB[1] {
		return true
	}
	for i := 1; i < min(len(pathA), len(pathB)); i++ {
		x, fixedX := partIndex(pathA[i])
		y, fixedY := partIndex(pathB[i])
		if fixedX && fixedY && x != y {
			return false
		}
	}
	return true
}
