//go:build js && wasm

package main

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/selenite/selenite/wasm/playground/ui"
)

const (
	// shortPrefix starts the fragment of a short link, before its id.
	shortPrefix = "#s."
	// linkService is relative, so it is always on the page's own origin.
	linkService = "api/links"
	// lastRetry ends waits that double from one second. They outlast the minute that a new link may take to arrive.
	lastRetry = 32 * time.Second
)

func init() {
	feature(func(a *app) {
		a.addCommand(command{id: "short-link", title: "Copy short link", place: "Share", order: 10, run: a.copyShortLink})
	})
}

// askLinkService fetches text. The status is 0 when nothing answers, or something other than the service does.
func askLinkService(path string, options map[string]any, done func(status int, text string)) {
	ui.Then(js.Global().Call("fetch", linkService+path, options), func(reply js.Value, err error) {
		if err != nil || !reply.Get("headers").Call("has", "Selenite-Links").Bool() {
			done(0, "")
			return
		}
		ui.Then(reply.Call("text"), func(text js.Value, err error) {
			if err != nil {
				done(0, "")
			} else {
				done(reply.Get("status").Int(), text.String())
			}
		})
	})
}

func (a *app) copyShortLink() {
	link, ok := a.linkOrAlert(a.snapshot())
	if !ok {
		return
	}
	_, fragment, _ := strings.Cut(link, "#")
	askLinkService("", map[string]any{"method": "POST", "body": fragment}, func(status int, text string) {
		switch status {
		case 200, 201:
			ui.Copy("Short link", siteAddress()+shortPrefix+text)
			return
		case 0:
			text = "this site has no short-link service, or it cannot be reached"
		}
		ui.Notify("No short link: " + text + ". The long link works everywhere.")
		ui.Copy("Long link", link)
	})
}

// openShortLink fetches a link, and tries again after wait if it is not there yet. It gives up when the address changes.
func (a *app) openShortLink(hash string, wait time.Duration) {
	release := a.hold()
	id := js.Global().Call("encodeURIComponent", strings.TrimPrefix(hash, shortPrefix)).String()
	askLinkService("/"+id, map[string]any{}, func(status int, text string) {
		defer release()
		switch {
		case currentHash() != hash:
		case status == 200:
			a.openFragment(text)
		case status == 404 && wait <= lastRetry:
			ui.Notify("Looking for this link. A new one can take a minute to arrive.")
			ui.After(wait, func() { a.openShortLink(hash, 2*wait) })
		case status == 0:
			ui.Alert("This short link cannot be opened: the site has no short-link service, or it cannot be reached.")
		default:
			ui.Alert("This short link cannot be opened: " + text + ".")
		}
	})
}
