//go:build js && wasm

package main

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
	"honnef.co/go/js/dom/v2"
)

func init() { feature(setUpLinks) }

func setUpLinks(a *app) {
	a.addCommand(command{id: "link", title: "Copy link", icon: "link", place: toolbarPrimary, keys: "Alt+Shift+L", run: a.copyLink})
	ui.Listen(js.Global(), "hashchange", func(js.Value) { a.openLink() })
	// Once the document is no longer the link's, a reload must bring back the draft instead.
	a.on.changed.do(func() { setAddress(pageAddress()) })
	a.on.opened.do(func() {
		if a.doc != a.linked {
			setAddress(pageAddress())
		}
	})
}

// pageAddress is the page's address without a fragment.
func pageAddress() string {
	address, _, _ := strings.Cut(dom.GetWindow().Location().Href(), "#")
	return address
}

func setAddress(address string) {
	if dom.GetWindow().Location().Href() != address {
		js.Global().Get("history").Call("replaceState", nil, "", address)
	}
}

// openLink opens the link in the address bar, and reports whether there was a good one.
func (a *app) openLink() bool {
	doc, err := project.DecodeLink(dom.GetWindow().Location().Hash())
	if err != nil {
		if !errors.Is(err, project.ErrNotLink) {
			ui.Alert(sentence(err))
		}
		return false
	}
	a.linked = doc
	a.open(doc)
	return true
}

// snapshot is the document with the preview's clock, if that is paused.
func (a *app) snapshot() *project.Document {
	doc := *a.doc
	doc.Time, doc.Compiler = nil, service.Version
	if !a.preview.playing {
		doc.Time = new(a.preview.time())
	}
	return &doc
}

func (a *app) link() (string, error) {
	fragment, err := project.EncodeLink(a.snapshot())
	return pageAddress() + "#" + fragment, err
}

func (a *app) copyLink() {
	link, err := a.link()
	if err != nil {
		ui.Alert(sentence(err))
		return
	}
	ui.Copy("Link", link)
}

// sentence makes an error fit to stand alone.
func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
