//go:build js && wasm

package main

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpTransport) }

// scrubSpan is how many seconds the scrub bar grows by when the clock reaches its end.
const scrubSpan = 30

var resolutionScales = []ui.Choice{{Value: "0.25", Title: "¼×"}, {Value: "0.5", Title: "½×"}, {Value: "1", Title: "1×"}, {Value: "2", Title: "2×"}}

// transport is the bar under the picture: the clock and what moves it.
type transport struct {
	*preview
	play, scrub, clock, status ui.Element
	showsPlaying               bool
	span                       float64
}

func setUpTransport(a *app) {
	t := &transport{preview: a.preview, span: scrubSpan, clock: ui.New("span", "time"), status: ui.New("span", "pane-summary")}
	t.play = a.addCommand(command{id: "play", title: "Play", icon: "play", keys: "Alt+Shift+P", run: func() { t.setPlaying(!t.playing) }}).iconButton()
	step := a.addCommand(command{id: "step", title: "Step one frame", icon: "step-forward", keys: "Alt+Shift+S", run: func() {
		t.setPlaying(false)
		t.element.Call("step")
	}})
	reset := a.addCommand(command{id: "reset", title: "Reset time", icon: "rotate-ccw", keys: "Alt+Shift+R", run: func() { t.element.Call("restart", 0) }})
	t.scrub = ui.Input("range", "Time").Attr("step", "0.01").Attr("max", strconv.Itoa(scrubSpan)).Prop("value", 0).On("input", func(js.Value) {
		time := t.scrub.Get("valueAsNumber")
		t.setPlaying(false)
		t.element.Call("seek", time)
	})
	scale := ui.Select("Resolution scale", resolutionScales, "1", func(value string) {
		t.element.Set("scale", js.Global().Call("Number", value))
	})
	t.body.Add(ui.New("div", "transport", t.play, step.iconButton(), reset.iconButton(), t.scrub, t.clock, scale))
	t.tools.Call("prepend", t.status.Value)
	t.element.On("tick", func(event js.Value) { t.tick(event.Get("detail")) })
}

func (t *transport) tick(frame js.Value) {
	time := frame.Get("time").Float()
	t.clock.SetTextContent(strconv.FormatFloat(time, 'f', 2, 64) + " s")
	// The bar never shrinks under a hand that is dragging it.
	if t.playing || time > t.span {
		t.span = max(math.Ceil(time/scrubSpan), 1) * scrubSpan
	}
	t.scrub.Prop("max", t.span).Prop("value", time)
	number := func(name string) string { return strconv.FormatFloat(frame.Get(name).Float(), 'f', 0, 64) }
	status := "frame " + number("index")
	if t.playing {
		status = number("rate") + " fps"
	}
	t.status.SetTextContent(number("width") + " × " + number("height") + " · " + status)
	if t.showsPlaying == t.playing {
		return
	}
	t.showsPlaying = t.playing
	if t.playing {
		t.play.Relabel("pause", "Pause")
	} else {
		t.play.Relabel("play", "Play")
	}
}
