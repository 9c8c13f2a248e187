//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/samples"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// app is the state of the page. Everything runs on the page's one thread, in callbacks that never block.
type app struct {
	doc *project.Document
	// linked is the document that the address bar's link opened.
	linked *project.Document
	// build is the latest compilation of doc, and lastGood the latest without errors. Neither is nil.
	build, lastGood *protocol.Build
	// problems holds the diagnostics being shown, by what reported them.
	problems map[string][]protocol.Diagnostic
	on       signals

	// host is the object that web/boot.ts provides.
	host     js.Value
	client   client
	commands []*command
	panes    []*pane
	listings []*listingPane
	editor   ui.Element
	preview  *preview
	drafts   *drafts

	compiling, outdated bool
	// holds counts the work besides requests that stands between the page and "ready".
	holds int
}

// signals are how features follow one another.
type signals struct {
	opening  signal // doc is about to be replaced
	opened   signal // doc was replaced
	changed  signal // the user changed something in doc that is worth saving
	edited   signal // doc.Program changed, or doc was replaced, so what was compiled is out of date
	switched signal // another tab is being edited, or doc was replaced
	built    signal // build is that of the current program
	reported signal // problems changed
	arranged signal // panes came into view or left it
	listed   signal // a listing pane shows a new listing
}

type signal []func()

func (s *signal) do(listener func()) { *s = append(*s, listener) }

func (s signal) emit() {
	for _, listener := range s {
		listener()
	}
}

// features run once, in no particular order, before the first document is opened.
var features []func(*app)

// feature registers a feature. Call it from init.
func feature(setUp func(*app)) { features = append(features, setUp) }

func newApp() *app {
	a := &app{
		doc: &project.Document{}, build: &protocol.Build{}, lastGood: &protocol.Build{},
		host: js.Global().Get("seleniteHost"), editor: ui.Find("#pane-source code-pane"),
	}
	a.startWorker()
	a.preview, a.drafts = newPreview(a), newDrafts(a)
	for _, setUp := range features {
		setUp(a)
	}
	a.setUpLayout()
	a.setUpCommands()
	return a
}

// start opens the first document: what was pasted while the page loaded, a link, a draft or a sample.
func (a *app) start() {
	a.editor.RemoveAttribute("placeholder")
	if early := a.editor.Get("text").String(); early != "" {
		a.open(&project.Document{Program: project.Program{Source: early}})
		a.on.changed.emit()
	} else if !a.openLink() && !a.drafts.restore() {
		a.open(samples.Welcome())
	}
}

// open replaces the document. The old one stays among the drafts if it was changed.
func (a *app) open(doc *project.Document) {
	a.on.opening.emit()
	a.doc, a.build, a.lastGood, a.problems = doc, &protocol.Build{}, &protocol.Build{}, nil
	a.on.opened.emit()
	a.on.switched.emit()
	a.on.reported.emit()
	a.compile()
	a.arrange()
}

// openInPlace opens a document that has no layout of its own, leaving the panes as they are.
func (a *app) openInPlace(doc *project.Document) {
	doc.Layout = a.doc.Layout
	a.open(doc)
}

// edit follows a change that the user made to doc.Program.
func (a *app) edit() {
	a.compile()
	a.on.changed.emit()
}

// switchTab shows another tab in the editor, and its shader in the output panes.
func (a *app) switchTab(tab project.Tab) {
	a.doc.Tab = tab
	a.on.switched.emit()
}

// subject is the shader of the tab being edited.
func (a *app) subject() protocol.Subject {
	return protocol.Subject{Program: a.doc.Program, Tab: a.doc.CurrentTab()}
}

// reveal selects a range in the editor.
func (a *app) reveal(place protocol.Range) {
	for _, l := range a.listings {
		if l.id == string(place.Tab) {
			a.showPane(l.pane)
			l.code.Call("reveal", place.From, place.To)
		}
	}
	if !a.doc.Has(place.Tab) {
		return
	}
	if place.Tab != a.doc.CurrentTab() {
		a.switchTab(place.Tab)
	}
	a.showPane(a.pane("source"))
	a.editor.Call("reveal", place.From, place.To)
}

// hold keeps the page from being "ready" until the function that it returns is called.
func (a *app) hold() (release func()) {
	a.holds++
	a.showState()
	return func() {
		a.holds--
		a.showState()
	}
}

// await calls done when a promise settles, and holds the page until then.
func (a *app) await(promise js.Value, done func(value js.Value, err error)) {
	release := a.hold()
	ui.Then(promise, func(value js.Value, err error) {
		defer release()
		done(value, err)
	})
}

func (a *app) showState() {
	state := "ready"
	if a.holds > 0 || a.client.busy() {
		state = "compiling"
	} else if hasErrors(a.diagnostics()) {
		state = "error"
	}
	ui.Find("body").Attr("data-state", state)
}
