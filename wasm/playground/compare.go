//go:build js && wasm

package main

import (
	"fmt"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpCompare) }

// difference is the JSON of Difference in web/inspect/picture-compare.ts.
type difference struct {
	Largest float64
	Pixel   [2]int
	Count   int
}

// gauge measures how the pictures of passes differ. It calls back only while its errand is the one that was asked for.
type gauge struct {
	app      *app
	pictures ui.Element
	// failed is told what the GPU could not do.
	failed func(error)
	errand int
}

func newGauge(a *app, failed func(error)) *gauge {
	return &gauge{app: a, pictures: ui.New("picture-compare", "").Prop("preview", a.preview.element.Value), failed: failed}
}

func (g *gauge) await(promise js.Value, done func(js.Value)) {
	errand := g.errand
	g.app.await(promise, func(value js.Value, err error) {
		switch {
		case errand != g.errand:
		case err != nil:
			g.failed(err)
		default:
			done(value)
		}
	})
}

// reference chooses what the regenerated shader is held against, and says why if that is not the source.
func (g *gauge) reference(c *protocol.Comparison, done func(pass *protocol.Pass, whyNotSource string)) {
	if c.Source == nil {
		done(c.Unoptimized, "the browser compiles only GLSL ES 1.00 and 3.00")
		return
	}
	g.await(g.pictures.Call("refusal", ui.Object(c.Source)), func(log js.Value) {
		if first, _, _ := strings.Cut(log.String(), "\n"); first != "" {
			done(c.Unoptimized, "the browser refuses the source ("+first+")")
		} else {
			done(c.Source, "")
		}
	})
}

func (g *gauge) measure(reference, other *protocol.Pass, shown bool, done func(difference)) {
	g.await(g.pictures.Call("compare", ui.Object(reference), ui.Object(other), shown), func(result js.Value) {
		done(ui.FromObject[difference](result))
	})
}

// comparer holds the regenerated shader's picture against the source's, and finds the pass to blame.
type comparer struct {
	*pane
	*gauge
	verdict, culprit, bisect ui.Element
	against                  *protocol.Pass
	steps                    int
	wasInView                bool
}

func setUpCompare(a *app) {
	c := &comparer{pane: a.addPane(&pane{id: "compare", title: "Compare", slot: "dock", order: 210, optional: true})}
	c.gauge = newGauge(a, func(err error) { c.say("The pictures cannot be drawn: " + err.Error()) })
	c.verdict, c.culprit = ui.New("span", "").Attr("role", "status"), ui.New("span", "").Attr("role", "status")
	c.bisect = ui.Button("primary", "Find the pass", func() {
		c.culprit.SetTextContent("Bisecting…")
		c.search(-1, c.steps, nil)
	}).Show(false)
	c.body.Add(ui.New("div", "inspect-bar", c.verdict, c.bisect, c.culprit), ui.New("div", "inspect-body", c.pictures))
	a.preview.element.On("tick", func(js.Value) {
		if !a.preview.playing {
			c.refresh()
		}
	})
	a.on.built.do(c.refresh)
	a.on.switched.do(c.refresh)
	a.on.arranged.do(func() {
		// One frame is compared, so the preview stops at it.
		opened := a.inView(c.pane) && !c.wasInView
		c.wasInView = a.inView(c.pane)
		if opened {
			a.preview.setPlaying(false)
		}
	})
}

func (c *comparer) say(verdict string) {
	c.verdict.SetTextContent(verdict)
	c.culprit.SetTextContent("")
	c.bisect.Show(false)
}

func (c *comparer) refresh() {
	a := c.app
	c.errand++
	a.client.withdraw("compare")
	if !a.inView(c.pane) || a.compiling {
		return
	}
	ask(a, "compare", protocol.Compare, new(a.subject()), func(comparison *protocol.Comparison, _ error) {
		c.pictures.Show(comparison.Regenerated != nil)
		if comparison.Regenerated == nil {
			c.say(comparison.Problem)
			return
		}
		c.reference(comparison, func(pass *protocol.Pass, whyNotSource string) {
			c.against, c.steps = pass, comparison.Steps
			c.measure(pass, comparison.Regenerated, true, func(d difference) { c.report(d, whyNotSource) })
		})
	})
}

func (c *comparer) report(d difference, whyNotSource string) {
	caption := "The source, as the browser compiles it"
	if whyNotSource != "" {
		caption = "The -O0 output, since " + whyNotSource
	}
	c.pictures.Set("captions", []any{caption, "The regenerated shader", "Their difference"})
	if d.Count == 0 {
		c.say(fmt.Sprintf("The pictures match. The largest error is %.2g of 255.", d.Largest))
		return
	}
	c.say(fmt.Sprintf("The pictures differ in %s. The largest error is %.3g of 255, at %d, %d.", plural(d.Count, "pixel"), d.Largest, d.Pixel[0], d.Pixel[1]))
	c.bisect.Show(true)
}

// search narrows the number of optimising steps between one that draws the same picture, or -1, and one
// that does not, whose reply is guilty once it has been tried.
func (c *comparer) search(good, bad int, guilty *protocol.Bisected) {
	if good+1 == bad && guilty != nil {
		c.accuse(guilty, bad)
		return
	}
	middle := max((good+bad)/2, good+1)
	ask(c.app, "compare", protocol.Bisect, &protocol.BisectRequest{Subject: c.app.subject(), Steps: middle}, func(tried *protocol.Bisected, _ error) {
		if tried.Pass == nil {
			c.culprit.SetTextContent("The search failed.")
			return
		}
		c.measure(c.against, tried.Pass, false, func(d difference) {
			if d.Count > 0 || middle == bad {
				c.search(good, middle, tried)
			} else {
				c.search(middle, bad, guilty)
			}
		})
	})
}

func (c *comparer) accuse(guilty *protocol.Bisected, step int) {
	if step == 0 {
		c.culprit.SetTextContent("They differ before any optimisation: in the front end, in tailoring or printing, or where the language leaves a result open.")
		return
	}
	c.culprit.SetTextContent(fmt.Sprintf("The first pass that changes the picture is “%s”, step %d of %d. %s", guilty.Last, step, c.steps, guilty.Description))
}
