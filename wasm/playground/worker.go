//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// serveRequests answers each message {kind, body} with {body} or {fault}.
func serveRequests() {
	var s service.Service
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		request := arguments[0].Get("data")
		reply, err := s.Answer(request.Get("kind").String(), ui.Bytes(request.Get("body")))
		if err != nil {
			js.Global().Call("postMessage", map[string]any{"fault": err.Error()})
			return nil
		}
		body := ui.Uint8Array(reply)
		js.Global().Call("postMessage", map[string]any{"body": body}, []any{body.Get("buffer")})
		return nil
	}))
	js.Global().Call("postMessage", map[string]any{"ready": true})
}
