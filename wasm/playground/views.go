//go:build js && wasm

package main

import (
	"slices"
	"syscall/js"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpViews) }

func setUpViews(a *app) {
	a.addListing(&pane{id: "preprocessed", title: "Preprocessed", slot: "upper", order: 100, optional: true}, "glsl", ".pre.txt")
	a.addListing(&pane{id: "ast", title: "Syntax tree", slot: "upper", order: 110, optional: true}, "", ".ast.txt")
	a.addFlowGraph(&pane{id: "flow", title: "Control flow", slot: "output", order: 120, optional: true})
	a.addTables(&pane{id: "reflection", title: "Reflection", slot: "output", order: 130, optional: true})
	a.addTables(&pane{id: "counts", title: "Counts", slot: "output", order: 140, optional: true})
	ui.Find("#workspace").On("explain", func(event js.Value) {
		detail := event.Get("detail")
		request := &protocol.ExplainRequest{Text: detail.Get("text").String(), Offset: detail.Get("offset").Int()}
		ask(a, "explain", protocol.Explain, request, answer[protocol.Explanation](detail))
	})
}

// watch calls refresh when a pane is in view, the program is compiled, and either is new. Refresh asks in
// the lane of the pane's id. The function that watch returns makes the pane out of date.
func (a *app) watch(p *pane, refresh func()) (invalidate func()) {
	wanted := true
	catchUp := func() {
		p.body.Mark("stale", !a.compiling && !a.compiled())
		if wanted && a.compiled() && a.inView(p) {
			wanted = false
			refresh()
		}
	}
	invalidate = func() {
		wanted = true
		a.client.withdraw(p.id)
		catchUp()
	}
	a.on.edited.do(invalidate)
	a.on.switched.do(invalidate)
	a.on.built.do(catchUp)
	a.on.arranged.do(catchUp)
	return invalidate
}

// askText fetches the text of a view for a pane. An error is left to the view's own pane to report.
func (a *app) askText(p *pane, view string, done func(text string)) {
	ask(a, p.id, protocol.List, &protocol.ListRequest{Subject: a.subject(), View: view}, func(listing *protocol.Listing, err error) {
		failed := err != nil || hasErrors(listing.Diagnostics)
		p.body.Mark("stale", failed)
		if !failed {
			done(listing.Text)
		}
	})
}

// showIn calls an element's show, and keeps the page from being ready until it has loaded its library and drawn.
func (a *app) showIn(element ui.Element, arguments ...any) {
	a.await(element.Call("show", arguments...), func(_ js.Value, err error) {
		if err != nil {
			ui.Alert("The view could not be drawn: " + err.Error())
		}
	})
}

func (a *app) listingOf(id string) *listingPane {
	return a.listings[slices.IndexFunc(a.listings, func(l *listingPane) bool { return l.id == id })]
}

func (a *app) addFlowGraph(p *pane) {
	graph, level := ui.New("flow-graph", ""), "bottom"
	a.addPane(p).body.Add(graph)
	invalidate := a.watch(p, func() { a.askText(p, level, func(text string) { a.showIn(graph, text) }) })
	p.tools.Add(ui.Select("Level of the graph", []ui.Choice{{Value: "top", Title: "Top"}, {Value: "bottom", Title: "Bottom"}}, level, func(chosen string) {
		level = chosen
		invalidate()
	}))
	graph.On("pick", func(event js.Value) {
		listing, block := a.listingOf(level), event.Get("detail")
		a.showPane(listing.pane)
		listing.code.Call("reveal", block.Get("from"), block.Get("to"))
	})
}

// maxTableRows keeps the interface of an enormous shader from stalling the page.
const maxTableRows = 500

func (a *app) addTables(p *pane) {
	tables := ui.New("div", "tables").Attr("tabindex", "0")
	a.addPane(p).body.Add(tables)
	a.watch(p, func() {
		ask(a, p.id, protocol.Tabulate, &protocol.ListRequest{Subject: a.subject(), View: p.id}, func(reply *[]protocol.Table, _ error) {
			tables.Replace()
			if len(*reply) == 0 {
				tables.Add(ui.Text("p", "muted", "There is nothing to list."))
			}
			for _, table := range *reply {
				tables.Add(tableOf(table))
			}
		})
	})
}

func tableOf(table protocol.Table) ui.Element {
	row := func(tag string, cells []string) ui.Element {
		tr := ui.New("tr", "")
		for _, cell := range cells {
			tr.Add(ui.Text(tag, "", cell))
		}
		return tr
	}
	body := ui.New("tbody", "")
	for _, cells := range table.Rows[:min(len(table.Rows), maxTableRows)] {
		body.Add(row("td", cells))
	}
	if more := plural(max(len(table.Rows)-maxTableRows, 0), "more row"); more != "" {
		body.Add(row("td", []string{"and " + more}))
	}
	return ui.New("table", "", ui.Text("caption", "", table.Caption), ui.New("thead", "", row("th", table.Head)), body)
}
