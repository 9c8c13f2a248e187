//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpAssist) }

// setUpAssist passes the editor's questions to the compiler.
func setUpAssist(a *app) {
	cursor := func(offset js.Value) *protocol.Cursor {
		return &protocol.Cursor{Subject: a.subject(), Offset: offset.Int()}
	}
	a.editor.On("ask", func(event js.Value) {
		detail := event.Get("detail")
		if detail.Get("question").String() == "complete" {
			ask(a, "complete", protocol.Complete, cursor(detail.Get("offset")), answer[[]protocol.Completion](detail))
		} else {
			ask(a, "describe", protocol.Describe, cursor(detail.Get("offset")), answer[protocol.Description](detail))
		}
	})
	a.editor.On("define", func(event js.Value) {
		ask(a, "define", protocol.Describe, cursor(event.Get("detail")), func(description *protocol.Description, _ error) {
			a.reveal(description.Definition)
		})
	})
}

// answer gives the editor a reply, which after a fault is empty.
func answer[Reply any](question js.Value) func(*Reply, error) {
	return func(reply *Reply, _ error) { question.Call("answer", ui.Object(reply)) }
}
