//go:build js && wasm

package main

import (
	"fmt"
	"slices"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpDebugger) }

var (
	strides = []ui.Choice{{Value: "into", Title: "Line, into calls"}, {Value: "over", Title: "Line, over calls"},
		{Value: "again", Title: "Run of this line"}, {Value: "instruction", Title: "IR instruction"}}
	debuggedLevels = []ui.Choice{{Value: "top", Title: "Top IR"}, {Value: "bottom", Title: "Bottom IR"}}
)

// debugger runs the pixel in doc.Pixel on the interpreter, with the inputs of the frame that the preview is paused at.
type debugger struct {
	*pane
	app                                *app
	lens, slider, summary, expressions ui.Element
	stride, level                      string
	painter                            *painter
	// frame is nil until the pixel's inputs have been captured; frames counts the captures that were begun.
	frame  *protocol.Frame
	frames int
	view   *protocol.DebugView
	// atEnd keeps the view at the pixel's last line when the run changes.
	atEnd bool
}

func setUpDebugger(a *app) {
	d := &debugger{
		pane: a.addPane(&pane{id: "debugger", title: "Pixel debugger", slot: "dock", order: 200, optional: true}),
		app:  a, stride: "into", level: "top", view: &protocol.DebugView{},
		lens:    ui.New("pixel-lens", "").Prop("preview", a.preview.element.Value).Show(false),
		summary: ui.New("div", "pixel-summary"), expressions: ui.New("ul", "expressions").Label("Values on this line").Attr("tabindex", "0"),
	}
	a.preview.stage.Call("insertBefore", d.lens.Value, a.preview.message.Value)
	open := a.addCommand(command{id: "debug", title: "Debug a pixel", icon: "bug", keys: "Alt+Shift+B", run: func() { a.showPane(d.pane) }})
	a.preview.tools.Add(open.iconButton())
	d.painter = newPainter(a, d.pane, d.lens)
	d.body.Add(d.controls().Add(d.painter.controls...), ui.New("div", "inspect-body", d.summary, d.expressions))
	d.lens.On("pick", func(event js.Value) {
		a.doc.Pixel, d.atEnd = new(ui.FromObject[[2]int](event.Get("detail"))), true
		a.preview.setPlaying(false)
	})
	a.on.opened.do(func() { d.atEnd = true })
	// A paused preview ticks whenever it draws, so this follows edits, uniforms, time and size.
	a.preview.element.On("tick", func(js.Value) { d.refresh() })
	for _, s := range []*signal{&a.on.arranged, &a.on.built, &a.on.switched} {
		s.do(d.refresh)
	}
	a.on.listed.do(func() {
		if d.frame != nil {
			d.annotate()
		}
	})
}

func (d *debugger) controls() ui.Element {
	a := d.app
	button := func(id, title, keys string, move func()) ui.Element {
		return a.addCommand(command{id: id, title: title, icon: id, keys: keys, run: move}).iconButton()
	}
	d.slider = ui.Input("range", "Step").On("input", func(js.Value) { d.move(d.slider.Get("valueAsNumber").Int(), "", 0) })
	return ui.New("div", "inspect-bar",
		button("debug-first", "Go to the first line", "", func() { d.move(0, protocol.GoToFirst, 0) }),
		button("debug-back", "Step back", "Shift+F8", func() { d.move(d.view.Position, d.stride, -1) }),
		button("debug-forward", "Step forward", "F8", func() { d.move(d.view.Position, d.stride, 1) }),
		button("debug-out", "Step out of the function", "", func() { d.move(d.view.Position, "out", 1) }),
		button("debug-last", "Go to the last line", "", func() { d.move(0, protocol.GoToLast, 0) }),
		ui.Select("Step by", strides, d.stride, func(stride string) { d.stride = stride }),
		ui.Select("IR to run", debuggedLevels, d.level, func(level string) {
			d.level = level
			d.move(0, protocol.GoToLast, 0)
		}),
		d.slider,
	)
}

// refresh captures the frame again, or says why there is nothing to debug.
func (d *debugger) refresh() {
	a, inView := d.app, d.app.inView(d.pane)
	d.lens.Show(inView)
	if !inView && d.frame == nil {
		return
	}
	d.frames++
	a.client.withdraw("debug")
	size, pixel := a.preview.element.Get("frame"), a.doc.Pixel
	d.lens.Set("pixel", ui.Object(pixel))
	switch {
	case !inView, pixel == nil, a.preview.playing:
		d.say("Click the picture to pause it and run that pixel.")
	case pixel[0] < 0 || pixel[1] < 0 || pixel[0] >= size.Get("width").Int() || pixel[1] >= size.Get("height").Int():
		d.say("The pixel lies outside the picture. Click another.")
	case !a.compiling:
		ask(a, "debug", protocol.Probe, &protocol.ProbeRequest{Subject: a.subject(), Draws: protocol.ProbeInputs}, d.capture)
	}
}

func (d *debugger) capture(probe *protocol.Probed, _ error) {
	if probe.Pass == nil {
		d.say(probe.Problem)
		return
	}
	id := d.frames
	d.app.await(d.lens.Call("capture", ui.Object(probe), ui.Object(d.app.doc.Pixel)), func(captured js.Value, err error) {
		if id != d.frames {
			return
		}
		if err != nil {
			d.say("The frame’s inputs cannot be read: " + err.Error())
			return
		}
		d.frame = new(ui.FromObject[protocol.Frame](captured.Get("frame")))
		d.frame.ID, d.frame.Texels = id, ui.Bytes(captured.Get("texels"))
		if d.atEnd {
			d.move(0, protocol.GoToLast, 0)
		} else {
			d.move(d.view.Position, "", 0)
		}
	})
}

func (d *debugger) move(position int, move string, direction int) {
	a := d.app
	if d.frame == nil || d.frame.ID != d.frames {
		return
	}
	d.atEnd = move == protocol.GoToLast
	request := &protocol.DebugRequest{Subject: a.subject(), Level: d.level, Frame: *d.frame, Position: position, Move: move, Direction: direction}
	ask(a, "debug", protocol.Debug, request, func(view *protocol.DebugView, err error) {
		if err != nil || view.Problem != "" {
			d.say(view.Problem)
			return
		}
		d.view = view
		d.show(request.Frame.Fragment)
	})
}

func (d *debugger) say(text string) {
	d.frame, d.view = nil, &protocol.DebugView{Position: d.view.Position}
	d.summary.Replace(ui.Text("p", "muted", text))
	d.expressions.Replace()
	d.annotate()
}

func (d *debugger) show(pixel [2]int) {
	view, of := d.view, ""
	if tab := d.app.doc.CurrentTab(); slices.Contains(project.Buffers, tab) {
		of = " of " + tab.Title()
	}
	swatch := ui.New("span", "pixel-swatch").Show(view.Swatch != "")
	swatch.Style().SetProperty("background", view.Swatch, "")
	d.summary.Replace(
		ui.New("p", "", swatch, ui.Text("span", "pixel-outcome", view.Outcome)),
		ui.Text("p", "muted", fmt.Sprintf("Pixel %d, %d%s · %s", pixel[0], pixel[1], of, plural(view.Operations, "operation"))),
		ui.Text("p", "pixel-calls", fmt.Sprintf("Step %d of %d, in %s", view.Position+1, view.Length, strings.Join(view.Calls, " › "))),
	)
	if view.NonFinite != "" {
		d.summary.Add(ui.Button("", view.NonFinite, func() { d.move(0, protocol.GoToNonFinite, 0) }))
	}
	d.slider.Prop("max", view.Length-1).Prop("value", view.Position)
	d.expressions.Replace()
	for _, e := range view.Expressions {
		paint := ui.IconButton("paintbrush", "Paint "+e.Text, func() { d.painter.paint(protocol.ProbeValue, e.Range) }).Prop("disabled", !e.Paintable)
		d.expressions.Add(ui.New("li", "", paint, ui.Text("code", "", e.Text), ui.Text("code", "", e.Value)))
	}
	d.annotate()
}

// annotate puts the values beside the source and the listing of the IR that runs, and takes them from the other.
func (d *debugger) annotate() {
	send := func(code ui.Element, values map[string]any) {
		code.Call("dispatchEvent", js.Global().Get("CustomEvent").New("values", map[string]any{"detail": ui.Object(values)}))
	}
	source := map[string]any{"notes": d.view.Source}
	if d.view.Here.Tab == d.app.doc.CurrentTab() {
		source["range"] = d.view.Here
	}
	send(d.app.editor, source)
	for _, l := range d.app.listings {
		if l.id == d.level {
			send(l.code, map[string]any{"notes": d.view.Listing, "line": d.view.HereInListing})
		} else if l.id == "top" || l.id == "bottom" {
			send(l.code, map[string]any{})
		}
	}
}
