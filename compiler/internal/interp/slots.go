package interp

import (
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds the variables behind physical inputs and outputs.

// Physical I/O names inputs and outputs by slot: the location, or for a variable without one, a number
// counted on from firstUnassignedSlot. A variable of more than maxSlots is never moved through slots.
const (
	firstUnassignedSlot = 1024
	maxSlots            = 1024
)

type slot struct {
	space             types.Space
	number, component int
}

// slotAddress returns where the variable behind a slot is.
func (m *Machine) slotAddress(space types.Space, args []ir.Constant) (pointer, bool) {
	if m.slots == nil {
		m.assignSlots()
	}
	p, found := m.slots[slot{space, int(args[0].Int(0)), bits.TrailingZeros64(args[1].Bits[0])}]
	return p, found
}

func (m *Machine) assignSlots() {
	m.slots = map[slot]pointer{}
	next := firstUnassignedSlot
	for _, v := range m.variables {
		if v.Space != types.Input && v.Space != types.Output || m.slotsIn(v.Space, v.Type) > maxSlots {
			continue
		}
		m.assignSlot(slot{v.Space, v.Location.Or(next), v.Component.Or(0)}, v.address, v.Type)
		if !v.Location.IsSet() {
			next += m.slotsIn(v.Space, v.Type)
		}
	}
}

func (m *Machine) slotsIn(space types.Space, t *types.Type) int {
	return t.Locations(space == types.Input && m.stage == types.Vertex)
}

func (m *Machine) assignSlot(s slot, p pointer, t *types.Type) {
	if t.IsScalarOrVector() {
		m.slots[s] = p
		return
	}
	for i := range t.Members() {
		if t.Kind == types.Struct {
			s.number, s.component = t.Fields[i].Location.Or(s.number), t.Fields[i].Component.Or(0)
		}
		m.assignSlot(s, m.part(p, t, uint64(i)), t.Member(i))
		s.number += m.slotsIn(s.space, t.Member(i))
	}
}

func (in *Invocation) readSlot(out ir.Constant, args []ir.Constant) {
	p, found := in.machine.slotAddress(types.Input, args)
	switch last := args[len(args)-1]; {
	case !found:
		clear(out.Bits)
	case last.Type.Kind == types.Vector:
		in.interpolate(out, p, last.Float(0), last.Float(1))
	default:
		in.interpolate(out, p, 0, 0)
	}
}
