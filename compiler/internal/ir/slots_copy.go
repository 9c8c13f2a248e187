package ir

// GlobalsWithSlots returns copies of the globals, in their order, on which AssignSlots has run.
func (m *Module) GlobalsWithSlots() []*Global {
	copies := make([]*Global, len(m.Globals))
	for i, g := range m.Globals {
		copies[i] = new(*g)
	}
	AssignSlots(copies, m)
	return copies
}
