package ir

import "github.com/selenite/selenite/compiler/internal/arena"

// slabs is the memory that values are carved from. The functions of a module share it, since most are
// too small to fill a chunk of their own.
type slabs struct {
	values   arena.Of[Value]
	lists    arena.Of[*Value]
	controls arena.Of[Control]
	regions  arena.Of[Region]
	// spare is a list, linked through aux, of the values that were recycled.
	spare *Value
	// zeros backs every large constant that Func.Zero makes.
	zeros []uint64
}

func (s *slabs) value() *Value {
	if v := s.spare; v != nil {
		s.spare, v.aux = v.aux.(*Value), nil
		return v
	}
	return &s.values.List(1)[0]
}

// control returns a Control with empty regions.
func (s *slabs) control(regions int) *Control {
	control := s.controls.New(Control{Regions: make([]*Region, regions)})
	for i := range control.Regions {
		control.Regions[i] = s.regions.New(Region{})
	}
	return control
}

// Recycle lets later values take the memory of one that nothing refers to any more.
func (f *Func) Recycle(v *Value) {
	*v = Value{Args: v.Args[:0], aux: f.slabs.spare}
	f.slabs.spare = v
}
