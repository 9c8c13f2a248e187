//go:build js && wasm

package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/selenite/selenite/wasm/playground/ui"
)

const (
	saveDelay = 200 * time.Millisecond
	// tabDraftKey holds, for this browser tab, the draft that a reload brings back.
	tabDraftKey = "selenite.tab-draft"
)

// drafts saves the document as it changes. A browser tab writes only to a draft whose Web Lock it
// holds or is first to ask for; otherwise its first change starts a new one. So no two tabs
// overwrite each other, and a document that was only looked at leaves no draft.
type drafts struct {
	app *app
	// id is the draft that this tab may write, or empty.
	id     string
	unlock func()
	// cancelSave is set while changes wait to be saved.
	cancelSave func()
	// unsaved holds the drafts that storage refused, for as long as the page lives.
	unsaved map[string]draft
	warning *ui.Element
}

func newDrafts(a *app) *drafts {
	d := &drafts{app: a, unlock: func() {}, unsaved: map[string]draft{}}
	a.on.changed.do(d.saveSoon)
	for _, s := range []*signal{&a.on.arranged, &a.on.switched} {
		s.do(func() {
			if d.id != "" {
				d.saveSoon()
			}
		})
	}
	a.on.opening.do(func() {
		d.flush()
		d.unlock()
		d.id, d.unlock = "", func() {}
	})
	ui.Listen(js.Global().Get("document"), "visibilitychange", func(js.Value) { d.flush() })
	ui.Listen(js.Global(), "beforeunload", func(event js.Value) {
		d.flush()
		if len(d.unsaved) > 0 {
			event.Call("preventDefault")
		}
	})
	a.addCommand(command{id: "drafts", title: "Drafts…", place: "File", order: 30, keys: "Alt+Shift+D", run: d.showList})
	return d
}

func (d *drafts) saveSoon() {
	if d.cancelSave == nil {
		d.cancelSave = ui.After(saveDelay, d.flush)
	}
}

func (d *drafts) flush() {
	if d.cancelSave == nil {
		return
	}
	d.cancelSave()
	d.cancelSave = nil
	if d.id == "" {
		d.id = strconv.FormatUint(rand.Uint64(), 36)
		d.claim(d.id)
		ui.Session.Set(tabDraftKey, d.id)
	}
	d.save(draft{id: d.id, Saved: float64(time.Now().UnixMilli()), Document: *d.app.snapshot()})
}

func (d *drafts) save(saved draft) {
	err := writeDraft(saved)
	if err == nil {
		delete(d.unsaved, saved.id)
		if d.warning != nil && len(d.unsaved) == 0 {
			d.warning.Discard()
			d.warning = nil
		}
		return
	}
	d.unsaved[saved.id] = saved
	if d.warning != nil {
		return
	}
	cause := "blocked"
	if strings.Contains(err.Error(), "Quota") {
		cause = "full"
	}
	d.warning = new(ui.Alert("The browser’s storage is "+cause+", so your work is not being saved. Copy a link or save the source before you leave.",
		ui.Action{Title: "Drafts", Run: d.showList}))
}

// claim takes over a draft if no other browser tab has it. Insecure origins have no locks, and take none over.
func (d *drafts) claim(id string) {
	locks := js.Global().Get("navigator").Get("locks")
	if !locks.Truthy() {
		return
	}
	doc := d.app.doc
	var granted js.Func
	granted = js.FuncOf(func(_ js.Value, lock []js.Value) any {
		granted.Release()
		if lock[0].IsNull() || doc != d.app.doc || cmp.Or(d.id, id) != id {
			return nil
		}
		held := js.Global().Get("Promise").Call("withResolvers")
		d.id, d.unlock = id, func() { held.Call("resolve") }
		return held.Get("promise")
	})
	// The request is refused where storage is blocked, which saving reports.
	ui.Then(locks.Call("request", draftPrefix+id, map[string]any{"ifAvailable": true}, granted), func(js.Value, error) {})
}

func (d *drafts) open(stored draft) {
	d.app.open(stored.withImages())
	ui.Session.Set(tabDraftKey, stored.id)
	d.claim(stored.id)
}

// newestFirst returns every draft.
func (d *drafts) newestFirst() []draft {
	all := readDrafts()
	maps.Copy(all, d.unsaved)
	return slices.SortedFunc(maps.Values(all), func(x, y draft) int { return cmp.Compare(y.Saved, x.Saved) })
}

// restore opens this tab's draft, or else the newest, and reports whether there was one.
func (d *drafts) restore() bool {
	stored, ok := readDraft(ui.Session.Get(tabDraftKey))
	if !ok {
		all := d.newestFirst()
		if len(all) == 0 {
			return false
		}
		stored = all[0]
	}
	d.open(stored)
	return true
}
