//go:build js && wasm

package main

import (
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpPin) }

// pinboard holds one output as it was, against what it is now.
type pinboard struct {
	*pane
	app          *app
	diff, remark ui.Element
	view         string
	// pinned holds the text that each view had when it was pinned.
	pinned map[string]string
}

func setUpPin(a *app) {
	b := &pinboard{app: a, view: "glsl", pinned: map[string]string{}, diff: ui.New("code-diff", "").Attr("label", "Difference from the pinned output")}
	b.pane, b.remark = a.addPane(&pane{id: "pinned", title: "Pin and diff", slot: "dock", order: 160, optional: true}), ui.New("span", "muted")
	invalidate := a.watch(b.pane, b.refresh)
	choices := []ui.Choice{{Value: "top", Title: "Top IR"}, {Value: "bottom", Title: "Bottom IR"}, {Value: "glsl", Title: "GLSL"}, {Value: "spirv", Title: "SPIR-V"}}
	choose := ui.Select("Output to pin", choices, b.view, func(view string) {
		b.view = view
		invalidate()
	})
	pin := ui.Button("outlined", "Pin as it is now", func() {
		clear(b.pinned)
		invalidate()
	})
	b.body.Add(ui.New("div", "inspect-bar", choose, pin, b.remark), b.diff)
}

// refresh pins a view when it is first shown.
func (b *pinboard) refresh() {
	b.app.askText(b.pane, b.view, func(text string) {
		if _, isPinned := b.pinned[b.view]; !isPinned {
			b.pinned[b.view] = text
		}
		remark := "Edit the shader or change an option, and see what it does to this output."
		if b.view != "glsl" {
			remark += " Values that are only renumbered count as the same."
		}
		b.remark.SetTextContent(remark)
		b.app.showIn(b.diff, b.pinned[b.view], text, b.app.listingOf(b.view).code.GetAttribute("language"), b.view != "glsl")
	})
}
