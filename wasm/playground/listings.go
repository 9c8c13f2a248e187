//go:build js && wasm

package main

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpListings) }

func setUpListings(a *app) {
	a.addListing(&pane{id: "top", title: "Top IR", slot: "upper", order: 20}, "ir", ".top.ll").allowEditing()
	a.addListing(&pane{id: "bottom", title: "Bottom IR", slot: "lower", order: 30}, "ir", ".bottom.ll").allowEditing()
	a.addListing(&pane{id: "glsl", title: "GLSL", slot: "output", order: 40}, "glsl", ".out.glsl")
	spirv := a.addListing(&pane{id: "spirv", title: "SPIR-V", slot: "output", order: 50}, "spirv", ".spv")
	spirv.download = func(name string) {
		ask(a, "assemble", protocol.Assemble, new(a.subject()), func(module *[]byte, _ error) {
			if len(*module) == 0 {
				ui.Alert("There is no SPIR-V to download until the errors are fixed.")
				return
			}
			ui.Download(name, ui.Blob(*module))
		})
	}
}

// listingPane shows the service's view of the same name as the pane, and asks for it only while in view.
type listingPane struct {
	*pane
	app           *app
	code, summary ui.Element
	// listing is what the pane shows. After an error it is that of the last good program.
	listing *protocol.Listing
	// wanted is set while the listing is neither current nor on its way.
	wanted   bool
	download func(name string)
	// ownText returns the user's text that stands in for the listing, if the pane can have one and does.
	ownText func() *string
}

func (a *app) addListing(p *pane, language, extension string) *listingPane {
	l := &listingPane{pane: a.addPane(p), app: a, listing: &protocol.Listing{}, summary: ui.New("span", "pane-summary")}
	l.code = ui.New("code-pane", "listing").Attr("readonly", "").Attr("language", language).Attr("label", p.title+" listing")
	l.download = func(name string) { ui.Download(name, ui.Blob([]byte(l.listing.Text))) }
	l.body.Add(l.code)
	l.tools.Add(
		l.summary,
		ui.IconButton("copy", "Copy "+p.title, func() { ui.Copy(p.title, l.listing.Text) }),
		ui.IconButton("download", "Download "+p.title, func() { l.download(a.fileName(extension)) }),
	)
	a.listings = append(a.listings, l)
	a.on.opened.do(func() { l.show(&protocol.Listing{}) })
	a.on.edited.do(l.invalidate)
	a.on.switched.do(l.invalidate)
	a.on.built.do(l.refresh)
	a.on.arranged.do(l.refresh)
	return l
}

func (l *listingPane) invalidate() {
	l.wanted = true
	l.app.client.withdraw(l.id)
	l.refresh()
}

func (l *listingPane) refresh() {
	a := l.app
	if l.showOwnText() {
		return
	}
	if !a.compiling && !a.compiled() {
		l.markStale()
	}
	if !l.wanted || !a.compiled() || !a.inView(l.pane) {
		return
	}
	l.wanted = false
	ask(a, l.id, protocol.List, &protocol.ListRequest{Subject: a.subject(), View: l.id}, func(listing *protocol.Listing, err error) {
		if err != nil {
			listing.Diagnostics = faultDiagnostics(err)
		}
		if hasErrors(listing.Diagnostics) {
			l.markStale()
		} else {
			l.show(listing)
		}
		a.report(l.id, listing.Diagnostics)
	})
}

func (l *listingPane) markStale() {
	if l.listing.Text != "" {
		l.body.Mark("stale", true)
		l.summary.SetTextContent("from before the error")
	}
}

func (l *listingPane) show(listing *protocol.Listing) {
	l.listing = listing
	l.code.Set("text", listing.Text)
	l.body.Mark("stale", false)
	l.summary.SetTextContent(plural(strings.Count(listing.Text, "\n"), "line"))
	l.app.on.listed.emit()
}

// plural counts things, and says nothing of none.
func plural(n int, thing string) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "1 " + thing
	}
	return strconv.Itoa(n) + " " + thing + "s"
}
