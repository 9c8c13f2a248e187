//go:build js && wasm

package main

import (
	"cmp"
	"slices"
	"strconv"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// pane is a region of the page. Panes that share a slot are its tabs.
type pane struct {
	// id is stored in documents; title is the region's accessible name.
	id, title string
	// slot is the data-size of a .slot in index.html.
	slot string
	// order sorts the tabs of a slot, and the View menu.
	order int
	// optional panes are closed until they are asked for; empty ones have nothing to show just now.
	optional, empty bool
	// body is the content; tools is the pane's part of the slot's bar.
	body, tools ui.Element

	tab ui.Element
}

// addPane registers a pane and makes its body, unless it has one, and its tools.
func (a *app) addPane(p *pane) *pane {
	if p.body.BasicHTMLElement == nil {
		p.body = ui.New("section", "pane").Attr("id", "pane-"+p.id).Attr("role", "region").Label(p.title)
	}
	p.tools = ui.New("div", "pane-tools")
	a.panes = append(a.panes, p)
	a.addCommand(command{
		id: "pane-" + p.id, title: p.title, place: "View", order: p.order,
		checked: func() bool { return a.isOpen(p) },
		run: func() {
			if a.isOpen(p) {
				a.closePane(p)
			} else {
				a.showPane(p)
			}
		},
	})
	return p
}

func (a *app) pane(id string) *pane {
	return a.panes[slices.IndexFunc(a.panes, func(p *pane) bool { return p.id == id })]
}

func (a *app) isOpen(p *pane) bool {
	if open, ok := a.doc.Layout.Open[p.id]; ok {
		return open
	}
	return !p.optional
}

// front returns the pane that a slot shows, or nil.
func (a *app) front(slot string) *pane {
	var front *pane
	for _, p := range a.panes {
		if p.slot == slot && a.isOpen(p) && !p.empty && (front == nil || a.doc.Layout.Front[slot] == p.id) {
			front = p
		}
	}
	return front
}

func (a *app) inView(p *pane) bool { return a.front(p.slot) == p }

// showPane opens a pane and brings it to the front.
func (a *app) showPane(p *pane) {
	if !a.inView(p) {
		project.Put(&a.doc.Layout.Open, p.id, true)
		project.Put(&a.doc.Layout.Front, p.slot, p.id)
		a.arrange()
	}
}

func (a *app) closePane(p *pane) {
	project.Put(&a.doc.Layout.Open, p.id, false)
	a.arrange()
}

func (a *app) setUpLayout() {
	slices.SortStableFunc(a.panes, func(x, y *pane) int { return cmp.Compare(x.order, y.order) })
	a.addCommand(command{id: "reset-layout", title: "Reset the layout", place: "View", order: 1000, run: func() {
		a.doc.Layout = project.Layout{}
		a.arrange()
	}})
	workspace := ui.Find("#workspace")
	for _, slot := range workspace.FindAll(".slot") {
		a.fillSlot(slot)
	}
	workspace.On("resize", func(event js.Value) {
		for name, size := range ui.FromObject[map[string]float64](event.Get("detail")) {
			project.Put(&a.doc.Layout.Sizes, name, size)
		}
		a.arrange()
	})
}

func (a *app) fillSlot(slot ui.Element) {
	name := slot.GetAttribute("data-size")
	tabs := ui.New("div", "slot-tabs").Attr("role", "tablist").ArrowKeys("ArrowLeft", "ArrowRight")
	tools := ui.New("div", "slot-tools")
	for _, p := range a.panes {
		if p.slot != name {
			continue
		}
		p.tab = ui.Button("", p.title, func() { a.showPane(p) }).Attr("role", "tab").Attr("aria-controls", p.body.ID())
		tabs.Add(p.tab)
		tools.Add(p.tools.Add(ui.IconButton("x", "Close "+p.title, func() { a.closePane(p) })))
		// Moving the editor would take the focus from someone who is already typing.
		if !slot.Call("contains", p.body.Value).Bool() {
			slot.Add(p.body)
		}
	}
	slot.Call("prepend", ui.New("div", "slot-bar", tabs, tools).Value)
}

// arrange makes the page match doc.Layout.
func (a *app) arrange() {
	for _, p := range a.panes {
		inView := a.inView(p)
		p.body.Show(inView)
		p.tools.Show(inView)
		p.tab.Show(a.isOpen(p) && !p.empty).Flag("aria-selected", inView)
	}
	a.arrangeBoxes(ui.Find("#workspace"))
	a.on.arranged.emit()
}

// arrangeBoxes sizes the columns or slots of a container, hides the empty ones and the handles
// that divide nothing, and reports whether anything is left.
func (a *app) arrangeBoxes(container ui.Element) (filled bool) {
	var handles []ui.Element
	for _, box := range container.Children() {
		name := box.GetAttribute("data-size")
		if name == "" {
			handles = append(handles, box)
			continue
		}
		shown := a.front(name) != nil || !box.Matches(".slot") && a.arrangeBoxes(box)
		size := ""
		if weight := a.doc.Layout.Sizes[name]; weight >= 1 {
			size = strconv.FormatFloat(weight, 'f', 2, 64)
		}
		box.Show(shown).Style().SetProperty("flex-grow", size, "")
		if shown {
			for i, handle := range handles {
				handle.Show(filled && i == 0)
			}
			filled, handles = true, nil
		}
	}
	for _, handle := range handles {
		handle.Show(false)
	}
	return filled
}
