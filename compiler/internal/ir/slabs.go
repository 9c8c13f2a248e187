package ir

import "slices"

// slabs is the memory that values are carved from. The functions of a module share one, since most are
// too small to fill a slab, and a few large allocations cost far less than many small ones.
type slabs struct {
	values   []Value
	lists    []*Value
	controls []Control
	regions  []Region
	// made counts the values, so that slabs can grow with the module.
	made int
	// spare is a list, linked through aux, of the values that were recycled.
	spare *Value
	// zeros backs every constant that Func.Zero makes.
	zeros []uint64
}

// carve takes count elements from a slab, which it replaces with one of about size when it runs out.
func carve[T any](slab *[]T, count, size int) []T {
	if len(*slab) < count {
		// Growing rounds up to what the allocator would set aside anyway.
		fresh := slices.Grow([]T(nil), max(count, size))
		*slab = fresh[:cap(fresh)]
	}
	taken := (*slab)[:count:count]
	*slab = (*slab)[count:]
	return taken
}

// size is the number of values in a new slab.
func (s *slabs) size() int { return min(max(s.made/8, 12), 400) }

func (s *slabs) value() *Value {
	if v := s.spare; v != nil {
		s.spare, v.aux = v.aux.(*Value), nil
		return v
	}
	s.made++
	return &carve(&s.values, 1, s.size())[0]
}

func (s *slabs) list(count int) []*Value { return carve(&s.lists, count, 2*s.size()) }

// control returns a Control with empty regions.
func (s *slabs) control(regions int) *Control {
	control := &carve(&s.controls, 1, s.size()/16)[0]
	control.Regions = make([]*Region, regions)
	for i := range control.Regions {
		control.Regions[i] = &carve(&s.regions, 1, s.size()/8)[0]
	}
	return control
}

// Recycle lets later values take the memory of one that nothing refers to any more.
func (f *Func) Recycle(v *Value) {
	*v = Value{Args: v.Args[:0], aux: f.slabs.spare}
	f.slabs.spare = v
}
