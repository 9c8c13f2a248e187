//go:build js && wasm

package main

import (
	"slices"
	"strconv"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpTimeline) }

// timeline steps from Top IR to Bottom IR. Its list of steps is also the chart of their sizes.
type timeline struct {
	*pane
	app                       *app
	steps, off, caption, diff ui.Element
	shown                     *protocol.Timeline
	invalidate                func()
}

func setUpTimeline(a *app) {
	t := &timeline{app: a, shown: &protocol.Timeline{}, pane: a.addPane(&pane{id: "timeline", title: "Pass timeline", slot: "dock", order: 150, optional: true})}
	t.steps, t.off = ui.New("ol", "steps").Label("Steps, with their counts of operations"), ui.New("div", "passes-off")
	t.caption, t.diff = ui.New("p", "step-caption").Attr("role", "status"), ui.New("code-diff", "").Attr("label", "The step's change")
	t.invalidate = a.watch(t.pane, t.refresh)
	bar := ui.New("div", "inspect-bar",
		ui.IconButton("step-back", "Previous step", func() { t.move(-1) }), ui.IconButton("step-on", "Next step", func() { t.move(1) }), t.caption)
	t.body.Add(ui.New("div", "timeline", ui.New("div", "timeline-steps", t.off, t.steps), ui.New("div", "timeline-change", bar, t.diff)))
}

func (t *timeline) refresh() {
	ask(t.app, t.id, protocol.Retrace, &protocol.TimelineRequest{Subject: t.app.subject(), Step: t.app.doc.Pass}, func(reply *protocol.Timeline, _ error) {
		if len(reply.Steps) > 0 {
			t.show(reply)
		}
	})
}

func (t *timeline) choose(index int) {
	t.shown.Selected, t.app.doc.Pass = index, t.shown.Steps[index].ID
	t.invalidate()
}

func (t *timeline) move(by int) {
	if index := t.shown.Selected + by; 0 <= index && index < len(t.shown.Steps) {
		t.choose(index)
	}
}

func (t *timeline) show(reply *protocol.Timeline) {
	focused := t.body.FindAll(".timeline-steps :focus")
	t.shown = reply
	t.showSteps()
	step := reply.Steps[reply.Selected]
	t.caption.Replace(ui.Text("strong", "", step.Title), ui.Text("span", "", step.Description))
	if step.Required {
		t.caption.Add(ui.Text("span", "muted", "A back end needs some of this, even with the pass off."))
	}
	t.app.showIn(t.diff, reply.Before, reply.After, "ir", false)
	current := t.steps.Children()[reply.Selected].FindAll("button")[0]
	current.Call("scrollIntoView", map[string]any{"block": "nearest"})
	if len(focused) > 0 {
		current.Focus()
	}
}

func (t *timeline) showSteps() {
	largest := 1
	for _, step := range t.shown.Steps {
		largest = max(largest, step.Instructions)
	}
	t.steps.Replace()
	for i, step := range t.shown.Steps {
		bar := ui.New("span", "step-bar")
		bar.Style().SetProperty("--share", strconv.Itoa(100*step.Instructions/largest)+"%", "")
		button := ui.New("button", "", ui.Text("span", "", step.Title), bar, ui.Text("span", "step-count", strconv.Itoa(step.Instructions)))
		row := ui.New("li", "", button.Flag("aria-current", i == t.shown.Selected).OnClick(func() { t.choose(i) }))
		if step.Pass != "" {
			row.Add(t.passSwitch(step.Pass, ""))
		}
		t.steps.Add(row)
	}
	disabled := slices.Compact(slices.Sorted(slices.Values(t.app.doc.Options.Disable)))
	t.off.Replace(ui.Text("span", "muted", "Switched off:")).Show(len(disabled) > 0)
	for _, name := range disabled {
		t.off.Add(t.passSwitch(name, name))
	}
}

func (t *timeline) passSwitch(name, caption string) ui.Element {
	return ui.Checkbox("Run "+name, caption, !slices.Contains(t.app.doc.Options.Disable, name), func(on bool) {
		options := &t.app.doc.Options
		if options.Disable = slices.DeleteFunc(slices.Clone(options.Disable), func(off string) bool { return off == name }); !on {
			options.Disable = append(options.Disable, name)
		}
		t.app.edit()
	})
}
