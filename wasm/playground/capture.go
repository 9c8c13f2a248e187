//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpCapture) }

// capture takes the picture out of its pane: to a PNG, a WebM or the whole screen.
type capture struct {
	*preview
	recordButton ui.Element
	// stop ends the recording under way, and is undefined without one.
	stop js.Value
}

func setUpCapture(a *app) {
	c := &capture{preview: a.preview}
	png := a.addCommand(command{id: "png", title: "Save a PNG", icon: "camera", place: "File", order: 50, run: func() {
		c.save(".png", c.element.Call("snapshot"))
	}})
	c.recordButton = a.addCommand(command{id: "record", title: "Record a WebM", icon: "video", run: c.toggleRecording}).iconButton()
	fullScreen := a.addCommand(command{id: "full-screen", title: "Full screen", icon: "maximize", keys: "Alt+Shift+F", run: c.fullScreen})
	c.tools.Add(png.iconButton(), c.recordButton, fullScreen.iconButton())
}

func (c *capture) save(extension string, file js.Value) {
	ui.Then(file, func(blob js.Value, err error) {
		if err != nil || blob.IsNull() || c.message.Matches(":not([hidden])") {
			ui.Alert("There is no picture to save.")
			return
		}
		ui.Download(c.app.fileName(extension), blob)
	})
}

func (c *capture) toggleRecording() {
	if c.stop.Truthy() {
		c.save(".webm", c.stop.Invoke())
		c.stop = js.Undefined()
		c.recordButton.Relabel("video", "Record a WebM").Mark("recording", false)
		return
	}
	if err := ui.Try(func() { c.stop = c.element.Call("record") }); err != nil {
		ui.Alert("This browser cannot record WebM: " + err.Error())
		return
	}
	c.setPlaying(true)
	c.recordButton.Relabel("square", "Stop recording").Mark("recording", true)
}

func (c *capture) fullScreen() {
	document := js.Global().Get("document")
	switch {
	case document.Get("fullscreenElement").Truthy():
		document.Call("exitFullscreen")
	case document.Get("fullscreenEnabled").Truthy():
		c.app.showPane(c.pane)
		c.stage.Call("requestFullscreen")
	default:
		ui.Notify("The browser does not allow full screen here.")
	}
}
