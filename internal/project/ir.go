package project

// EditedIR is IR that the user has changed by hand. The last level that has text stands in for
// everything before it, the source included.
type EditedIR struct {
	Top    *string `json:"top,omitempty"`
	Bottom *string `json:"bottom,omitempty"`
}

// The texts of an EditedIR. They are in no program's Tabs, but parts and diagnostics name them.
const (
	TopIR    Tab = "top"
	BottomIR Tab = "bottom"
)

// At returns the text of TopIR or BottomIR, or nil.
func (e EditedIR) At(level Tab) *string {
	if level == TopIR {
		return e.Top
	}
	return e.Bottom
}

// ShaderTab returns the tab whose shader stands for a tab: itself, or for Common the Main tab.
func ShaderTab(tab Tab) Tab {
	if tab == Common {
		return Main
	}
	return tab
}

// SetIR replaces one level of a shader's IR, or with nil goes back to what the compiler makes.
func (p *Program) SetIR(tab, level Tab, text *string) {
	edited := p.IR[tab]
	if level == TopIR {
		edited.Top = text
	} else {
		edited.Bottom = text
	}
	if edited == (EditedIR{}) {
		delete(p.IR, tab)
	} else {
		Put(&p.IR, tab, edited)
	}
}

// withEditedIR puts the IR that the user edited in the place of a shader's source.
func (p *Program) withEditedIR(unit Unit) Unit {
	for _, level := range []Tab{TopIR, BottomIR} {
		if text := p.IR[Tab(unit.Name)].At(level); text != nil {
			unit = Unit{Name: unit.Name, Tab: unit.Tab, Language: "ir", Stage: unit.Stage, Parts: []Part{{level, *text}}, Replaces: new(unit)}
		}
	}
	return unit
}

// Source returns the unit as it is without edited IR.
func (u *Unit) Source() *Unit {
	for u.Replaces != nil {
		u = u.Replaces
	}
	return u
}
