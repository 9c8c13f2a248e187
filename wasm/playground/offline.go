//go:build js && wasm

package main

import (
	"sync"
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

// An embed does not keep the site: that would download all of it for someone reading lecture notes.
func init() {
	feature(func(a *app) {
		if !isEmbedded() {
			a.on.built.do(sync.OnceFunc(func() {
				// The download must not compete with the first picture.
				ui.Then(a.preview.element.Call("update"), func(js.Value, error) { ui.Try(keepOffline) })
			}))
		}
	})
}

// keepOffline registers web/service-worker.ts. Where the browser forbids that, the site works online only.
func keepOffline() {
	workers := js.Global().Get("navigator").Get("serviceWorker")
	if !workers.Truthy() {
		return
	}
	// Once a new version has taken over, an old page must not go on to load that version's files.
	controlled := workers.Get("controller").Truthy()
	ui.Listen(workers, "controllerchange", func(js.Value) {
		if controlled {
			js.Global().Get("location").Call("reload")
		}
		controlled = true
	})
	ui.Then(workers.Call("register", "service-worker.js"), func(registration js.Value, err error) {
		if err == nil && registration.Truthy() {
			watchForVersions(registration)
		}
	})
}

func watchForVersions(registration js.Value) {
	offer := func(js.Value) {
		if waiting := registration.Get("waiting"); waiting.Truthy() && registration.Get("active").Truthy() {
			ui.Alert("A new version of Selenite is ready.", ui.Action{Title: "Reload", Run: func() { waiting.Call("postMessage", "take over") }}).
				Mark("error", false)
		}
	}
	follow := func(event js.Value) {
		if installing := registration.Get("installing"); installing.Truthy() {
			ui.Listen(installing, "statechange", offer)
		}
		offer(event)
	}
	ui.Listen(registration, "updatefound", follow)
	follow(js.Undefined())
}
