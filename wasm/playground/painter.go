//go:build js && wasm

package main

import (
	"fmt"
	"syscall/js"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// painter covers the picture with the values of an expression, or with how much work each pixel takes.
type painter struct {
	app                      *app
	pane                     *pane
	lens, heat, legend, stop ui.Element
	controls                 []ui.Element
	// probe is what is painted, and nil for nothing.
	probe                     *protocol.Probed
	isHeat, drawing, outdated bool
}

func newPainter(a *app, debugger *pane, lens ui.Element) *painter {
	p := &painter{app: a, pane: debugger, lens: lens, legend: ui.New("span", "muted").Attr("role", "status")}
	p.stop = ui.IconButton("x", "Stop painting", p.clear).Show(false)
	p.heat = ui.Button("outlined", "Heat map", func() {
		if p.isHeat {
			p.clear()
		} else {
			p.paint(protocol.ProbeHeat, protocol.Range{})
		}
	}).Flag("aria-pressed", false)
	p.controls = []ui.Element{p.legend, p.stop, ui.Button("outlined", "Paint selection", p.paintSelection), p.heat}
	a.preview.element.On("tick", func(js.Value) { p.draw() })
	a.on.switched.do(p.clear)
	// An edit moves the expression, but a heat map can follow it.
	a.on.built.do(func() {
		if p.isHeat && a.compiled() {
			p.paint(protocol.ProbeHeat, protocol.Range{})
		} else if !p.isHeat {
			p.clear()
		}
	})
	return p
}

func (p *painter) paintSelection() {
	selection := p.app.editor.Get("view").Get("state").Get("selection").Get("main")
	p.paint(protocol.ProbeValue, protocol.Range{Tab: p.app.doc.CurrentTab(), From: selection.Get("from").Int(), To: selection.Get("to").Int()})
}

func (p *painter) paint(what string, expression protocol.Range) {
	request := &protocol.ProbeRequest{Subject: p.app.subject(), Draws: what, Expression: expression}
	ask(p.app, "paint", protocol.Probe, request, func(probe *protocol.Probed, _ error) {
		if probe.Pass == nil {
			p.clear()
			p.legend.SetTextContent(probe.Problem)
			return
		}
		p.probe, p.isHeat = probe, what == protocol.ProbeHeat
		p.heat.Flag("aria-pressed", p.isHeat)
		p.draw()
	})
}

func (p *painter) clear() {
	p.app.client.withdraw("paint")
	p.probe, p.isHeat = nil, false
	p.lens.Set("painted", false)
	p.heat.Flag("aria-pressed", false)
	p.stop.Show(false)
	p.legend.SetTextContent("")
}

// draw paints the current frame. Frames that come meanwhile are gathered into one more.
func (p *painter) draw() {
	p.outdated = p.drawing
	if p.probe == nil || p.drawing || !p.app.inView(p.pane) {
		return
	}
	probe := p.probe
	p.drawing = true
	p.app.await(p.lens.Call("paint", ui.Object(probe), p.isHeat), func(bounds js.Value, err error) {
		p.drawing = false
		if probe == p.probe {
			p.lens.Set("painted", err == nil)
			p.stop.Show(true)
			p.legend.SetTextContent(p.describe(bounds, err))
		}
		if p.outdated {
			p.draw()
		}
	})
}

func (p *painter) describe(bounds js.Value, err error) string {
	switch {
	case err != nil:
		return "The picture cannot be painted: " + err.Error()
	case bounds.IsNull():
		return "No pixel has a finite value."
	case p.isHeat:
		return fmt.Sprintf("From %d operations (black) to %d (white)", bounds.Index(0).Int(), bounds.Index(1).Int())
	}
	return fmt.Sprintf("%s: from %.4g (dark) to %.4g (bright); magenta is NaN or infinite", p.probe.Text, bounds.Index(0).Float(), bounds.Index(1).Float())
}
