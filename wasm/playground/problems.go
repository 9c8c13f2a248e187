//go:build js && wasm

package main

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpProblems) }

func setUpProblems(a *app) {
	p := a.addPane(&pane{id: "problems", title: "Problems", slot: "problems", order: 80})
	list, summary := ui.New("ul", "problems"), ui.New("span", "pane-summary").Attr("aria-live", "polite")
	p.body.Add(list)
	p.tools.Add(summary)
	a.on.reported.do(func() {
		diagnostics, errors := a.diagnostics(), 0
		list.Replace()
		for _, d := range diagnostics {
			list.Add(ui.New("li", "", a.problemButton(d)))
			if d.IsError() {
				errors++
			}
		}
		if len(diagnostics) == 0 {
			list.Add(ui.New("li", "problem muted", ui.Icon("circle-check"), ui.Text("span", "", "No problems")))
		}
		summary.SetTextContent(strings.Trim(plural(errors, "error")+", "+plural(len(diagnostics)-errors, "warning"), ", "))
	})
}

func (a *app) problemButton(d protocol.Diagnostic) ui.Element {
	icon, place := "triangle-alert", ""
	if d.IsError() {
		icon = "circle-alert"
	}
	if d.Tab != "" {
		place = strconv.Itoa(d.Line) + ":" + strconv.Itoa(d.Column)
		if len(a.doc.Tabs)+len(a.doc.IR) > 0 {
			place = d.Tab.Title() + " " + place
		}
	}
	button := ui.New("button", "problem "+d.Severity,
		ui.Icon(icon).Attr("role", "img").Label(d.Severity), ui.Text("span", "place", place+" "), ui.Text("span", "", d.Message+" "))
	for _, note := range d.Notes {
		button.Add(ui.Text("span", "note", note))
	}
	return button.OnClick(func() { a.reveal(d.Range) })
}
