//go:build js && wasm

package main

import (
	"github.com/selenite/selenite/samples"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() {
	feature(func(a *app) {
		a.addCommand(command{id: "samples", title: "Samples", icon: "layout-grid", place: toolbarStart, keys: "Alt+Shift+G", run: a.showGallery})
	})
}

func (a *app) showGallery() {
	grid := ui.New("div", "gallery")
	closeDialog := ui.Dialog("Samples", grid)
	for _, sample := range samples.Gallery() {
		thumbnail := ui.New("img", "").Attr("alt", "").Prop("src", a.host.Call("thumbnail", sample.ID))
		card := ui.New("button", "sample", thumbnail, ui.Text("strong", "", sample.Title), ui.Text("span", "muted", sample.Description))
		grid.Add(card.Attr("data-sample", sample.ID).OnClick(func() {
			closeDialog()
			a.openInPlace(&sample.Document)
		}))
	}
}
