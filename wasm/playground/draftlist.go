//go:build js && wasm

package main

import (
	"cmp"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

func (d *drafts) showList() {
	d.flush()
	list := ui.New("ul", "rows")
	closeDialog := ui.Dialog("Drafts", ui.Text("p", "muted", "Whatever you change is kept here, in this browser, until you delete it."), list)
	for _, stored := range d.newestFirst() {
		list.Add(d.row(stored, closeDialog))
	}
}

func (d *drafts) row(stored draft, closeDialog func()) ui.Element {
	title := draftTitle(stored)
	when := js.Global().Get("Date").New(stored.Saved).Call("toLocaleString", js.Undefined(), map[string]any{"dateStyle": "medium", "timeStyle": "short"}).String()
	row := ui.New("li", "")
	if stored.id == d.id {
		return row.Add(ui.New("button", "draft", ui.Text("span", "", title), ui.Text("span", "muted", "open now")).OnClick(closeDialog))
	}
	var show func()
	remove := func() {
		stored.Document = *stored.withImages()
		delete(d.unsaved, stored.id)
		deleteDraft(stored.id)
		undo := ui.Button("outlined", "Undo", func() {
			d.save(stored)
			show()
		})
		row.Replace(ui.Text("span", "muted", title+" was deleted."), undo)
		undo.Focus()
	}
	show = func() {
		open := ui.New("button", "draft", ui.Text("span", "", title), ui.Text("span", "muted", when)).OnClick(func() {
			closeDialog()
			d.open(stored)
		})
		row.Replace(open, ui.IconButton("trash", "Delete "+title, remove))
	}
	show()
	return row
}

// draftTitle falls back on the first line that is the author's own.
func draftTitle(d draft) string {
	for line := range strings.Lines(d.Document.Source) {
		line = strings.Trim(line, "/* \t\r\n")
		if line != "" && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "precision") {
			return cmp.Or(d.Document.Title, line)
		}
	}
	return cmp.Or(d.Document.Title, "Empty")
}
