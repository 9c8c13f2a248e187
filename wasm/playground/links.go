//go:build js && wasm

package main

import (
	"errors"
	"strings"
	"syscall/js"
	"time"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
	"honnef.co/go/js/dom/v2"
)

// longestLink is what every browser's address bar takes, in bytes.
const longestLink = 1_000_000

func init() { feature(setUpLinks) }

func setUpLinks(a *app) {
	a.addCommand(command{id: "link", title: "Copy link", icon: "link", place: toolbarPrimary, keys: "Alt+Shift+L", run: a.copyLink})
	ui.Listen(js.Global(), "hashchange", func(js.Value) { a.openLink() })
	// Once the document is no longer the link's, a reload must bring back the draft instead.
	a.on.changed.do(func() { setAddress(pageAddress()) })
	opened := false
	a.on.opened.do(func() {
		// The first document may only be standing in while a short link is fetched.
		if a.doc != a.linked && (opened || !strings.HasPrefix(currentHash(), shortPrefix)) {
			setAddress(pageAddress())
		}
		opened = true
	})
}

func location() *dom.URLUtils { return &dom.URLUtils{Value: js.Global().Get("location")} }

// pageAddress is the page's address without a fragment.
func pageAddress() string {
	address, _, _ := strings.Cut(location().Href(), "#")
	return address
}

// siteAddress is what links start with: the page's address without a query either.
func siteAddress() string {
	address, _, _ := strings.Cut(pageAddress(), "?")
	return address
}

func currentHash() string { return location().Hash() }

func setAddress(address string) {
	if location().Href() != address {
		js.Global().Get("history").Call("replaceState", nil, "", address)
	}
}

// openLink opens the link in the address bar, and reports whether a document is open from it already.
func (a *app) openLink() bool {
	if strings.HasPrefix(currentHash(), shortPrefix) {
		a.openShortLink(currentHash(), time.Second)
		return false
	}
	return a.openFragment(currentHash())
}

func (a *app) openFragment(fragment string) bool {
	doc, err := project.DecodeLink(fragment)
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

func (a *app) link() (string, error) { return linkTo(a.snapshot()) }

func linkTo(doc *project.Document) (string, error) {
	fragment, err := project.EncodeLink(doc)
	switch tooLong := errors.Is(err, project.ErrLinkTooLarge) || len(fragment) > longestLink; {
	case tooLong && len(doc.Images) > 0:
		return "", errors.New("this shader’s picture is too large for a link")
	case tooLong:
		return "", errors.New("this shader is too large for a link")
	}
	return siteAddress() + "#" + fragment, err
}

// linkOrAlert returns a link to a document, or says why there is none and offers the project file.
func (a *app) linkOrAlert(doc *project.Document) (link string, ok bool) {
	link, err := linkTo(doc)
	if err != nil {
		ui.Alert(sentence(err)+" A project file holds all of it.", ui.Action{Title: "Save project file", Run: a.saveProjectFile})
	}
	return link, err == nil
}

func (a *app) copyLink() {
	if link, ok := a.linkOrAlert(a.snapshot()); ok {
		ui.Copy("Link", link)
	}
}

// sentence makes an error fit to stand alone.
func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
