//go:build js && wasm

// Command playground is the page's one wasm binary. On the page it is the controller, which holds
// all of the application's state; in a Worker it hosts the compiler's service.
//
// The controller is a small core (app.go, client.go, commands.go, layout.go, compile.go) and one
// file for each feature, which registers itself with the core.
package main

import (
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/worker"
)

func main() {
	if js.Global().Get("document").IsUndefined() {
		worker.Serve()
	} else {
		newApp().start()
	}
	select {}
}
