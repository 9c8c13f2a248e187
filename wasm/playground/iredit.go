//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// irEditor lets the user edit an IR pane. The pane then shows their text in place of the
// compiler's, and everything after it follows.
type irEditor struct {
	*listingPane
	level  project.Tab
	banner ui.Element
	// generated is the compiler's text that the edit began from. Undoing back to it ends the edit.
	generated *string
}

func (l *listingPane) allowEditing() {
	a := l.app
	e := &irEditor{listingPane: l, level: project.Tab(l.id)}
	e.banner = banner("Edited: this no longer follows the source.", ui.Button("outlined", "Back to the source", e.discard))
	l.body.Call("prepend", e.banner.Value)
	l.ownText = e.text
	l.code.On("edit", func(js.Value) {
		if e.text() == nil {
			e.generated = new(l.listing.Text)
		}
		if text := l.code.Get("text").String(); e.generated == nil || text != *e.generated {
			e.set(&text)
		} else {
			e.set(nil)
		}
	})
	a.on.edited.do(e.showState)
	a.on.switched.do(func() {
		e.generated = nil
		e.showState()
	})
	a.on.reported.do(func() { l.code.Set("diagnostics", ui.Object(a.diagnosticsOf(e.level))) })
}

func (a *app) editedIR() project.EditedIR { return a.doc.IR[project.ShaderTab(a.doc.CurrentTab())] }

func (e *irEditor) text() *string { return e.app.editedIR().At(e.level) }

func (e *irEditor) set(text *string) {
	e.app.doc.SetIR(project.ShaderTab(e.app.doc.CurrentTab()), e.level, text)
	e.app.edit()
}

func (e *irEditor) discard() {
	a := e.app
	doc, tab, text := a.doc, a.doc.CurrentTab(), e.text()
	e.set(nil)
	ui.Notify("Your edit of the "+e.title+" was dropped.", ui.Action{Title: "Undo", Run: func() {
		if a.doc == doc {
			a.switchTab(tab)
			e.set(text)
		}
	}})
}

// showState locks Top IR while edited Bottom IR stands in for it, since changing it would do nothing.
func (e *irEditor) showState() {
	e.banner.Show(e.text() != nil)
	e.code.Call("toggleAttribute", "readonly", e.level == project.TopIR && e.app.editedIR().Bottom != nil)
}

// showOwnText shows the text that stands in for a listing, and reports whether there is any.
func (l *listingPane) showOwnText() bool {
	if l.ownText == nil || l.ownText() == nil {
		return false
	}
	if text := *l.ownText(); text != l.listing.Text {
		l.show(&protocol.Listing{Text: text})
	}
	return true
}

// banner is a line across the top of a pane.
func banner(text string, buttons ...ui.Element) ui.Element {
	return ui.New("div", "banner", ui.Text("span", "", text)).Add(buttons...).Show(false)
}
