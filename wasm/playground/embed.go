//go:build js && wasm

package main

import (
	"cmp"
	"maps"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// embedQuery, before a link's fragment, shows the panes alone. web/boot.ts reads it.
const embedQuery = "?embed"

func init() {
	feature(func(a *app) {
		if !isEmbedded() {
			a.addCommand(command{id: "embed", title: "Embed…", place: "Share", order: 20, run: a.showEmbedding})
			return
		}
		a.addCommand(command{id: "leave-embed", title: "Open in Selenite", icon: "maximize", place: toolbarPrimary, run: func() {
			if link, ok := a.linkOrAlert(a.snapshot()); ok {
				js.Global().Call("open", link, "_blank", "noopener")
			}
		}})
	})
}

func isEmbedded() bool { return ui.Find("body").Matches(".embedded") }

func (a *app) showEmbedding() {
	doc := a.snapshot()
	if _, ok := a.linkOrAlert(doc); !ok {
		return
	}
	doc.Layout = project.Layout{Open: map[string]bool{}, Front: maps.Clone(doc.Layout.Front)}
	snippet := ui.New("textarea", "to-copy").Label("Snippet").Prop("readOnly", true)
	update := func() {
		if link, ok := a.linkOrAlert(doc); ok {
			snippet.Set("value", iframe(strings.Replace(link, "#", embedQuery+"#", 1), cmp.Or(doc.Title, "Shader")))
		}
	}
	choices := ui.New("div", "embed-panes").Attr("role", "group").Label("Panes")
	for _, p := range a.panes {
		doc.Layout.Open[p.id] = p.id == "source" || p.id == "preview"
		choices.Add(ui.Checkbox(p.title, p.title, doc.Layout.Open[p.id], func(open bool) {
			doc.Layout.Open[p.id] = open
			update()
		}))
	}
	update()
	ui.Dialog("Embed", ui.Text("p", "muted", "Choose the panes. The compiler loads only when the frame scrolls into view."), choices, snippet,
		ui.Button("primary", "Copy snippet", func() { ui.Copy("Snippet", snippet.Get("value").String()) }))
}

// iframe lets the browser write the markup, so that a title stays text.
func iframe(address, title string) string {
	frame := ui.New("iframe", "").Attr("src", address).Attr("title", title+" in Selenite").Attr("loading", "lazy")
	return frame.Attr("width", "100%").Attr("height", "480").Attr("allow", "clipboard-write; fullscreen").Get("outerHTML").String()
}
