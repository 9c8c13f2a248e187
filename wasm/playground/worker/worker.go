//go:build js && wasm

// Package worker hosts the compiler's service in a Web Worker.
package worker

import (
	"errors"
	"syscall/js"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/collector"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// Serve answers each message {kind, body} with {body} or {fault, leftOut}.
func Serve() {
	collector.Tune()
	var s service.Service
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		request := arguments[0].Get("data")
		reply, err := s.Answer(request.Get("kind").String(), ui.Bytes(request.Get("body")))
		if err != nil {
			js.Global().Call("postMessage", map[string]any{"fault": err.Error(), "leftOut": errors.Is(err, service.ErrLeftOut)})
			return nil
		}
		body := ui.Uint8Array(reply)
		js.Global().Call("postMessage", map[string]any{"body": body}, []any{body.Get("buffer")})
		return nil
	}))
	js.Global().Call("postMessage", map[string]any{"ready": true})
}
