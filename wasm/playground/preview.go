//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// lostContextKey holds the fingerprint of the shaders that were running when the context was last lost.
const lostContextKey = "selenite.lost-context.1"

// preview gives the <shader-preview> element the last good build, and says why when there is no picture.
type preview struct {
	*pane
	app            *app
	element, stage ui.Element
	message        ui.Element
	playing        bool
	// blocked is the fingerprint of shaders that must not run until the user asks.
	blocked string
	// insisted is set once the user has chosen to run this document despite a hazard.
	insisted bool
	// lost is set while the context is lost.
	lost bool
	// images holds the key of each picture that the element has.
	images map[string]js.Value
}

func newPreview(a *app) *preview {
	p := &preview{
		pane: a.addPane(&pane{id: "preview", title: "Preview", slot: "picture", order: 60}),
		app:  a, element: ui.New("shader-preview", ""), message: ui.New("div", "stage-message").Show(false),
		blocked: ui.Local.Get(lostContextKey),
	}
	p.stage = ui.New("div", "stage", p.element, p.message)
	p.body.Add(p.stage)
	p.element.On("contextlost", func(js.Value) { p.contextLost() })
	p.element.On("contextrestored", func(js.Value) {
		p.lost = false
		p.load()
	})
	a.on.opened.do(p.open)
	wasInView := true
	a.on.arranged.do(func() {
		if inView := a.inView(p.pane); inView != wasInView {
			wasInView = inView
			p.update()
		}
	})
	return p
}

func (p *preview) open() {
	p.insisted = false
	start := p.app.doc.Time
	p.setPlaying(start == nil)
	if start == nil {
		start = new(0.0)
	}
	p.load()
	p.element.Call("restart", *start)
}

func (p *preview) setPlaying(playing bool) {
	p.playing = playing
	p.element.Set("playing", playing)
}

// time is the preview's clock, in seconds.
func (p *preview) time() float64 { return p.element.Get("frame").Get("time").Float() }

func (p *preview) fingerprint() string {
	var text []byte
	for _, pass := range p.app.lastGood.Passes {
		text = append(append(text, pass.Vertex...), pass.Fragment...)
	}
	return project.Fingerprint(text)
}

// contextLost lets the shaders try again once. If they lose the context twice, or the page is
// reloaded, they wait to be asked.
func (p *preview) contextLost() {
	p.lost = true
	if fingerprint := p.fingerprint(); ui.Local.Get(lostContextKey) == fingerprint {
		p.blocked = fingerprint
	} else {
		// Where storage is blocked there is no draft to come back either.
		ui.Local.Set(lostContextKey, fingerprint)
	}
	p.load()
}

// load shows the last good build.
func (p *preview) load() {
	passes := []protocol.Pass{}
	switch build := p.app.lastGood; {
	case p.lost:
		p.say("The GPU dropped this page’s context. The picture returns when the browser restores it.")
	case p.element.Get("renderer").IsNull():
		p.say("This browser does not offer WebGL2, so there is no picture. The compiler and every other pane still work.")
	case build.Unavailable != "":
		p.say(build.Unavailable)
	case p.blocked != "" && p.blocked == p.fingerprint():
		p.offerToRun("The GPU context was lost while this shader ran, so it has not been started again.", func() {
			p.blocked = ""
			ui.Local.Remove(lostContextKey)
		})
	case build.Hazard != "" && !p.insisted:
		p.offerToRun(build.Hazard, func() { p.insisted = true })
	default:
		p.message.Show(false)
		passes = append(passes, build.Passes...)
	}
	p.element.Set("passes", ui.Object(passes))
	p.update()
}

func (p *preview) offerToRun(objection string, overrule func()) {
	p.say(objection, ui.Button("primary", "Run it anyway", func() {
		overrule()
		p.load()
	}))
}

func (p *preview) say(text string, buttons ...ui.Element) {
	p.message.Replace(ui.Text("p", "", text)).Add(buttons...).Show(true)
}

// update redraws with the document's uniforms and channels.
func (p *preview) update() {
	a := p.app
	p.sendImages()
	p.element.Set("inputs", ui.Object(map[string]any{"values": a.uniformValues(), "channels": a.channelsByPass()}))
	build := a.lastGood
	a.await(p.element.Call("update"), func(refusal js.Value, err error) {
		var diagnostics []protocol.Diagnostic
		if err != nil {
			diagnostics = []protocol.Diagnostic{{Severity: "error", Message: "the preview failed: " + err.Error()}}
		} else if refusal.Truthy() {
			diagnostics = []protocol.Diagnostic{{Severity: "error", Message: "WebGL refuses the regenerated GLSL", Notes: []string{refusal.String()}}}
		}
		if build == a.build {
			a.report("preview", diagnostics)
		}
	})
}

// sendImages copies each picture that a sampler reads to JavaScript once.
func (p *preview) sendImages() {
	images, object := map[string]js.Value{}, map[string]any{}
	for _, sampler := range p.app.lastGood.Samplers {
		key := p.app.channel(sampler).Image
		image, has := p.app.doc.Images[key]
		if !has {
			continue
		}
		blob, ok := p.images[key]
		if !ok {
			blob = ui.Blob(image.Data)
		}
		images[key], object[key] = blob, blob
	}
	p.images = images
	p.element.Set("images", object)
}
