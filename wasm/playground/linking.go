//go:build js && wasm

package main

import (
	"slices"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpLinking) }

// linkingID is the key in Layout.Open that says whether the panes are linked.
const linkingID = "links"

// linking keeps web/inspect/pane-links.ts supplied with the links of the listings in view.
type linking struct {
	*app
	element, button ui.Element
	// views are those that the element has links for, or is about to. They are nil when it has none.
	views []string
}

func setUpLinking(a *app) {
	l := &linking{app: a, element: ui.New("pane-links", "").Show(false)}
	const title = "Link the panes"
	a.addCommand(command{id: "link-panes", title: title, place: "View", order: 90, keys: "Alt+Shift+K", run: l.toggle, checked: l.isOn})
	l.button = ui.IconButton("link-panes", title, l.toggle)
	ui.Find("#actions").Add(l.button, l.element)
	a.on.edited.do(l.invalidate)
	a.on.switched.do(l.invalidate)
	a.on.built.do(l.refresh)
	a.on.arranged.do(l.refresh)
}

func (l *linking) isOn() bool { return l.doc.Layout.Open[linkingID] }

func (l *linking) toggle() {
	project.Put(&l.doc.Layout.Open, linkingID, !l.isOn())
	l.arrange()
}

func (l *linking) clear() {
	if l.views != nil {
		l.views = nil
		l.client.withdraw(linkingID)
		l.element.Call("unlink", l.isOn())
	}
}

func (l *linking) invalidate() {
	l.clear()
	l.refresh()
}

// source returns the pane and the text that the compiler starts from: the editor's, unless IR has been edited.
func (l *linking) source() (ui.Element, project.Tab) {
	tab := l.doc.CurrentTab()
	for _, level := range []project.Tab{project.BottomIR, project.TopIR} {
		if l.doc.IR[project.ShaderTab(tab)].At(level) != nil {
			return l.listingOf(string(level)).code, level
		}
	}
	return l.editor, tab
}

func (l *linking) refresh() {
	l.button.Flag("aria-pressed", l.isOn())
	if !l.isOn() {
		l.clear()
		l.element.Call("unlink", false)
		return
	}
	source, tab := l.source()
	views, panes := []string{}, map[string]any{}
	for _, listing := range l.listings {
		if l.inView(listing.pane) && listing.id != string(tab) {
			views, panes[listing.id] = append(views, listing.id), listing.code.Value
		}
	}
	if !l.compiled() || l.views != nil && slices.Equal(views, l.views) {
		return
	}
	l.views = views
	ask(l.app, linkingID, protocol.Link, &protocol.LinkRequest{Subject: l.subject(), Views: views}, func(links *protocol.Text, err error) {
		if err == nil {
			l.element.Call("link", string(*links), source.Value, string(tab), panes)
		}
	})
}
