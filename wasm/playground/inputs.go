//go:build js && wasm

package main

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpInputs) }

// controlsPerPage keeps a uniform array of thousands from making as many sliders unasked.
const controlsPerPage = 48

var meshes = []ui.Choice{{Value: "quad", Title: "Quad"}, {Value: "cube", Title: "Cube"}, {Value: "sphere", Title: "Sphere"}}

// inputsPane has a row for the mesh, for each sampler of the current tab, and for each uniform
// that the host does not feed.
type inputsPane struct {
	*app
	pane *pane
	grid ui.Element
	// shown is what the rows were made from. They are left alone while it holds, so a drag survives an edit.
	shown inputRows
}

type inputRows struct {
	doc      *project.Document
	hasMesh  bool
	samplers []protocol.Sampler
	// images holds the picture of each sampler, which a drop outside the pane can change.
	images   []string
	controls []protocol.Control
}

func setUpInputs(a *app) {
	p := &inputsPane{app: a, grid: ui.New("div", "inputs")}
	p.pane = a.addPane(&pane{id: "inputs", title: "Inputs", slot: "inputs", order: 70, empty: true})
	p.pane.body.Add(p.grid)
	p.pane.tools.Add(ui.IconButton("undo-2", "Reset the uniforms", func() {
		a.doc.Uniforms = nil
		a.changeUniforms()
		p.showRows()
	}))
	a.on.built.do(p.refresh)
	a.on.switched.do(p.refresh)
}

func (p *inputsPane) refresh() {
	rows := inputRows{doc: p.doc, samplers: p.tabSamplers(), controls: p.lastGood.Controls}
	rows.hasMesh = slices.ContainsFunc(p.lastGood.Passes, func(pass protocol.Pass) bool { return pass.Mesh != "" })
	for _, sampler := range rows.samplers {
		rows.images = append(rows.images, p.channel(sampler).Image)
	}
	if rows.doc == p.shown.doc && reflect.DeepEqual(rows, p.shown) {
		return
	}
	p.shown = rows
	p.showRows()
}

func (p *inputsPane) showRows() {
	p.grid.Replace()
	if p.shown.hasMesh {
		p.grid.Add(inputRow("mesh", ui.Select("Mesh", meshes, cmp.Or(p.doc.Mesh, project.DefaultMesh), func(mesh string) {
			p.doc.Mesh = mesh
			p.edit()
		}))...)
	}
	for _, sampler := range p.shown.samplers {
		p.grid.Add(p.channelRow(sampler)...)
	}
	p.showControls(p.shown.controls)
	p.pane.empty = len(p.grid.Children()) == 0
	p.arrange()
}

func (p *inputsPane) showControls(controls []protocol.Control) {
	page := min(len(controls), controlsPerPage)
	for _, control := range controls[:page] {
		p.grid.Add(inputRow(control.Name, p.uniformWidgets(control)...)...)
	}
	if rest := controls[page:]; len(rest) > 0 {
		more := ui.New("p", "")
		p.grid.Add(more.Add(ui.Button("outlined", "Show more of "+plural(len(rest), "other uniform"), func() {
			more.Discard()
			p.showControls(rest)
		})))
	}
}

func inputRow(name string, widgets ...ui.Element) []ui.Element {
	return []ui.Element{ui.Text("code", "", name).Attr("title", name), ui.New("div", "input-widgets", widgets...)}
}
