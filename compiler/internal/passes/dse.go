package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// A store is dead when the same place is stored to again before anything could read it or control
// could leave. For the same reason, a store of a whole local array and a later one of an element may
// be done together, at the later one, which turns a run of assignments into one constructor.
var dse = &pass{
	Info:   Info{"dse", "Removes a store that is overwritten before it is read, and joins the stores that fill an array."},
	onFunc: removeDeadStores,
}

type storeRemover struct {
	*context
	// unread are the latest stores of the current region that nothing has had a chance to read.
	unread  []*ir.Value
	removed bool
}

func removeDeadStores(c *context, f *ir.Func) bool {
	s := storeRemover{context: c}
	c.rewrite(f, pinnedOps, s.visit)
	if s.removed {
		f.Sweep()
	}
	return s.removed
}

func (s *storeRemover) visit(b *builder, v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.OpStore:
		s.store(b, v)
	case len(s.unread) == 0:
	case s.effects(v)&(ir.OwnsRegions|ir.Terminates|ir.Kills) != 0:
		s.unread = s.unread[:0]
	case s.effects(v)&(ir.Reads|ir.Writes) != 0:
		s.unread = slices.DeleteFunc(s.unread, func(store *ir.Value) bool { return mayTouch(v, store.Args[0]) })
	}
	return nil
}

func (s *storeRemover) store(b *builder, v *ir.Value) {
	if isVolatile(v.Args[0]) {
		return
	}
	s.unread = slices.DeleteFunc(s.unread, func(earlier *ir.Value) bool {
		pointer, place := v.Args[0], earlier.Args[0]
		if i, joins := s.elementOf(pointer, place); joins {
			b.Precision = place.Precision
			v.Args[0], v.Args[1] = place, b.fold(b.Insert(earlier.Args[1], v.Args[1], i))
		} else if !isWithin(place, pointer) {
			// A store that others partly cover can no longer move past them.
			return mayAlias(place, pointer)
		}
		remove(earlier)
		s.removed = true
		return true
	})
	s.unread = append(s.unread, v)
	if len(s.unread) > maxFacts {
		s.unread = slices.Delete(s.unread, 0, 1)
	}
}

// elementOf reports which fixed element of a small local array a pointer names.
func (s *storeRemover) elementOf(pointer, array *ir.Value) (int, bool) {
	if pointer.Op != ir.OpIndex || pointer.Args[0] != array || array.Op != ir.OpVar || !isSmall(array.Type.Elem) || !s.hasArrayValues() {
		return 0, false
	}
	return partIndex(pointer)
}

// hasArrayValues reports whether the target can spell an array as a whole.
func (c *context) hasArrayValues() bool { return !c.Target.CountedLoops }
