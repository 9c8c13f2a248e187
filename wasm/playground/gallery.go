//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/samples"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() {
	feature(func(a *app) {
		a.addCommand(command{id: "samples", title: "Samples", icon: "layout-grid", place: toolbarStart, keys: "Alt+Shift+G", run: a.showGallery})
	})
}

func (a *app) showGallery() {
	a.await(a.host.Call("gallery"), func(folders js.Value, err error) {
		if err != nil {
			ui.Alert("The samples could not be downloaded. Check the connection, and reload the page.")
			return
		}
		// On a slow connection, the user may have asked again meanwhile.
		if !ui.HasDialog() {
			a.listSamples(ui.FromObject[map[string]samples.Folder](folders))
		}
	})
}

func (a *app) listSamples(folders map[string]samples.Folder) {
	grid := ui.New("div", "gallery")
	closeDialog := ui.Dialog("Samples", grid)
	for _, sample := range samples.Read(folders) {
		thumbnail := ui.New("img", "").Attr("alt", "").Prop("src", folders[sample.ID]["thumbnail.webp"])
		card := ui.New("button", "sample", thumbnail, ui.Text("strong", "", sample.Title), ui.Text("span", "muted", sample.Description))
		grid.Add(card.Attr("data-sample", sample.ID).OnClick(func() {
			closeDialog()
			a.openInPlace(&sample.Document)
		}))
	}
}
