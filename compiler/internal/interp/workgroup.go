package interp

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file runs compute shaders.

func (m *Machine) localSize() (size [3]int) {
	for axis, n := range m.modes.LocalSize {
		size[axis] = min(max(n, 1), maxNumbered)
	}
	return size
}

func (m *Machine) groupSize() int {
	size := m.localSize()
	return min(size[0]*size[1]*size[2], maxWords)
}

// Dispatch runs workgroups one after another, and returns the first invocation of the last.
func (m *Machine) Dispatch(x, y, z int) (*Invocation, error) {
	quads := m.idle((m.groupSize() + quadLanes - 1) / quadLanes)
	for n := range x * y * z {
		for _, v := range m.variables {
			if v.Space == types.Shared {
				clear(m.buffers[v.address.buffer()])
			}
		}
		m.startGroup(quads, [3]int{x, y, z}, [3]int{n % x, n / x % y, n / x / y})
		if err := finish(quads); err != nil {
			return &quads[0][0], err
		}
	}
	return &quads[0][0], nil
}

func (m *Machine) startGroup(quads []quad, groups, group [3]int) {
	size := m.localSize()
	squares := m.modes.Derivatives == ir.DerivativeQuads && size[0]%2 == 0 && size[1]%2 == 0
	for index := range m.groupSize() {
		local, seat := [3]int{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}, index
		if squares {
			seat = quadLanes*(local[0]/2+index/size[0]/2*(size[0]/2)) + local[0]&1 + 2*(local[1]&1)
		}
		in := quads[seat/quadLanes].start(m, seat%quadLanes, false)
		set := func(b types.Builtin, v [3]int) { in.setBuiltin(b, float64(v[0]), float64(v[1]), float64(v[2])) }
		set(types.BuiltinNumWorkGroups, groups)
		set(types.BuiltinWorkGroupSize, size)
		set(types.BuiltinWorkGroupID, group)
		set(types.BuiltinLocalInvocationID, local)
		set(types.BuiltinGlobalInvocationID, [3]int{group[0]*size[0] + local[0], group[1]*size[1] + local[1], group[2]*size[2] + local[2]})
		in.setBuiltin(types.BuiltinLocalInvocationIndex, float64(index))
	}
}
