//go:build js && wasm

package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpReducer) }

var reduceConditions = []ui.Choice{{Value: protocol.KeepError, Title: "an error says"},
	{Value: protocol.KeepFault, Title: "the compiler fails"}, {Value: protocol.KeepDifference, Title: "the pictures differ"}}

// reducer shrinks a copy of the current tab. The document stays as it is until the user opens the result.
type reducer struct {
	*pane
	*gauge
	condition, message, start, cancel, open, progress, result ui.Element
	request                                                   protocol.ReduceRequest
	// againstSource says that the pictures that differ are the source's and the regenerated shader's.
	againstSource bool
}

func setUpReducer(a *app) {
	r := &reducer{pane: a.addPane(&pane{id: "reduce", title: "Reduce", slot: "dock", order: 220, optional: true})}
	r.gauge = newGauge(a, r.undrawable)
	r.message, r.progress = ui.Input("text", "Text of the error"), ui.New("span", "").Attr("role", "status")
	r.condition = ui.Select("Condition", reduceConditions, protocol.KeepError, func(condition string) { r.message.Show(condition == protocol.KeepError) })
	r.start, r.cancel = ui.Button("primary", "Start", r.begin), ui.Button("outlined", "Cancel", func() { r.end("Cancelled at " + r.size()) }).Show(false)
	r.open = ui.Button("outlined", "Open the result", r.openResult).Show(false)
	r.result = ui.New("code-pane", "").Attr("readonly", "").Attr("language", "glsl").Attr("label", "Reduced shader")
	r.body.Add(
		ui.New("div", "inspect-bar", ui.Text("span", "muted", "Shrink this tab while"), r.condition, r.message, r.start, r.cancel, r.open, r.progress),
		ui.New("div", "inspect-body", r.result),
	)
	a.on.reported.do(func() {
		if all := a.diagnostics(); hasErrors(all) && r.cancel.Get("hidden").Bool() {
			r.message.Prop("value", all[0].Message)
		}
	})
	a.on.opening.do(func() {
		r.end("")
		r.open.Show(false)
		r.result.Set("text", "")
	})
}

func (r *reducer) begin() {
	a := r.app
	r.request = protocol.ReduceRequest{Subject: a.subject(), Condition: r.condition.Get("value").String(), Message: r.message.Get("value").String()}
	r.request.Program.Tabs = maps.Clone(a.doc.Tabs)
	r.start.Show(false)
	r.open.Show(false)
	r.cancel.Show(true).Focus()
	if r.request.Condition != protocol.KeepDifference {
		r.carryOn(nil)
		return
	}
	a.preview.setPlaying(false)
	ask(a, "reduce", protocol.Compare, &r.request.Subject, func(c *protocol.Comparison, _ error) {
		if c.Regenerated == nil {
			r.end(c.Problem)
			return
		}
		r.reference(c, func(pass *protocol.Pass, _ string) { r.beginWithPictures(c, pass) })
	})
}

func (r *reducer) beginWithPictures(c *protocol.Comparison, reference *protocol.Pass) {
	r.againstSource = reference == c.Source
	r.measure(reference, c.Regenerated, false, func(d difference) {
		if d.Count == 0 {
			r.end("The pictures do not differ.")
			return
		}
		r.request.Uniforms = ui.FromObject[map[string][]float64](r.pictures.Call("uniforms", ui.Object(c.Regenerated)))
		r.carryOn(nil)
	})
}

// undrawable rejects a candidate that the driver refuses.
func (r *reducer) undrawable(err error) {
	if r.request.State == nil {
		r.end("The pictures cannot be drawn: " + err.Error())
	} else {
		r.carryOn(new(false))
	}
}

func (r *reducer) carryOn(holds *bool) {
	r.request.Holds = holds
	ask(r.app, "reduce", protocol.Reduce, &r.request, func(reply *protocol.ReduceReply, err error) {
		if err != nil {
			reply.Problem = "The search ended because the compiler failed: " + err.Error()
		}
		if reply.Problem != "" {
			r.end(reply.Problem)
			return
		}
		r.request.State = &reply.State
		r.result.Set("text", reply.State.Best)
		r.progress.SetTextContent("Down to " + r.size())
		switch {
		case reply.State.Done:
			r.end("Reduced to " + r.size())
		case reply.Judge == nil:
			r.carryOn(nil)
		default:
			r.judge(reply.Judge)
		}
	})
}

func (r *reducer) judge(c *protocol.Comparison) {
	reference := c.Unoptimized
	if r.againstSource {
		reference = c.Source
	}
	if reference == nil {
		r.carryOn(new(false))
		return
	}
	r.measure(reference, c.Regenerated, false, func(d difference) { r.carryOn(new(d.Count > 0)) })
}

func (r *reducer) size() string {
	lines := func(text string) int { return len(slices.Collect(strings.Lines(text))) }
	original := r.request.Program.Text(r.request.Tab)
	state := cmp.Or(r.request.State, &protocol.Reduction{Best: original})
	return fmt.Sprintf("%d of %d lines, after %d tries.", lines(state.Best), lines(original), state.Tried)
}

func (r *reducer) end(message string) {
	r.errand++
	r.app.client.withdraw("reduce")
	r.app.showState()
	r.progress.SetTextContent(message)
	r.start.Show(true)
	r.cancel.Show(false)
	r.open.Show(r.request.State != nil)
}

// openResult makes a new document of the result, so that the original stays among the drafts.
func (r *reducer) openResult() {
	a := r.app
	doc := &project.Document{Program: r.request.Program, Title: strings.TrimSpace("Reduced " + a.doc.Title), Tab: r.request.Tab,
		Uniforms: maps.Clone(a.doc.Uniforms), Images: maps.Clone(a.doc.Images), Time: new(a.preview.time())}
	doc.SetText(r.request.Tab, r.request.State.Best)
	a.openInPlace(doc)
	a.on.changed.emit()
}
