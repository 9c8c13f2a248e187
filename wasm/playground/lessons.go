//go:build js && wasm

package main

import (
	"slices"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpLessons) }

// lessons opens the documents that web/lessons/guide.ts asks for.
type lessons struct {
	*app
	pane        *pane
	guide, back ui.Element
	// shown is the document that the guide was last told of.
	shown *project.Document
	// own is what the user had open before the first lesson. It has no id unless it is among the drafts.
	own *draft
}

// lessonSetup is a document, and the panes to open beside its source and picture. The first of a slot is in front.
type lessonSetup struct {
	project.Document
	Panes []string
}

func setUpLessons(a *app) {
	l := &lessons{app: a, guide: ui.New("lesson-guide", "")}
	l.pane = a.addPane(&pane{id: "guide", title: "Guide", slot: "guide", order: 160, optional: true})
	l.back = ui.Button("muted", "Back to my shader", l.leave)
	presentation := a.addCommand(command{
		id: "presentation", title: "Presentation mode", icon: "presentation", place: "View", order: 900, keys: "Alt+Shift+M",
		checked: isPresenting, run: func() { ui.Find("body").Mark("presenting", !isPresenting()) },
	})
	a.addCommand(command{id: "lessons", title: "Lessons", icon: "graduation-cap", place: toolbarStart, order: 10, run: l.list})
	l.pane.body.Add(l.guide)
	l.pane.tools.Add(l.back, presentation.iconButton())
	l.guide.On("start", func(event js.Value) { l.start(ui.FromObject[lessonSetup](event.Get("detail"))) })
	l.guide.On("vary", func(event js.Value) { l.vary(ui.FromObject[lessonSetup](event.Get("detail"))) })
	l.guide.On("pane", func(event js.Value) { a.showPane(a.pane(event.Get("detail").String())) })
	a.on.arranged.do(l.refresh)
}

func isPresenting() bool { return ui.Find("body").Matches(".presenting") }

func (l *lessons) refresh() {
	if l.doc.Lesson == "" {
		l.own = nil
	}
	l.back.Show(l.own != nil)
	if l.inView(l.pane) && l.shown != l.doc {
		l.shown = l.doc
		l.showIn(l.guide, l.doc.Lesson)
	}
}

func (l *lessons) list() {
	l.shown = l.doc
	l.showPane(l.pane)
	l.showIn(l.guide, "")
}

func (l *lessons) start(setup lessonSetup) {
	layout := &setup.Layout
	layout.Open = map[string]bool{l.pane.id: true}
	for _, listing := range l.listings {
		layout.Open[listing.id] = false
	}
	for _, id := range slices.Backward(setup.Panes) {
		layout.Open[id] = true
		if id != linkingID {
			project.Put(&layout.Front, l.app.pane(id).slot, id)
		}
	}
	l.putAway()
	l.open(&setup.Document)
}

// vary opens another form of the lesson's shader, and leaves the reader's place, panes and pause as they are.
func (l *lessons) vary(setup lessonSetup) {
	l.putAway()
	l.shown, setup.Time = &setup.Document, l.snapshot().Time
	l.openInPlace(l.shown)
}

// putAway saves the document that is about to be replaced, and leaves a way back to it.
func (l *lessons) putAway() {
	l.drafts.flush()
	if l.doc.Lesson == "" {
		l.own = &draft{id: l.drafts.id, Document: *l.snapshot()}
	} else if l.drafts.id != "" {
		ui.Notify("Your changes to the lesson are kept among the drafts.", ui.Action{Title: "Drafts", Run: l.drafts.showList})
	}
}

// leave reads the user's draft afresh, since another browser tab may have written it during the lessons.
func (l *lessons) leave() {
	own := l.own
	l.putAway()
	all := l.drafts.newestFirst()
	if i := slices.IndexFunc(all, func(d draft) bool { return d.id == own.id }); i >= 0 {
		l.drafts.open(all[i])
	} else {
		l.open(&own.Document)
	}
	l.closePane(l.pane)
}
