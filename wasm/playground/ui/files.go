//go:build js && wasm

package ui

import (
	"errors"
	"syscall/js"
	"time"
)

// Blob makes a Blob of bytes.
func Blob(data []byte) js.Value { return js.Global().Get("Blob").New([]any{Uint8Array(data)}) }

// Download saves a Blob as a file.
func Download(name string, blob js.Value) {
	urls := js.Global().Get("URL")
	address := urls.Call("createObjectURL", blob)
	New("a", "").Prop("href", address).Prop("download", name).Click()
	After(time.Minute, func() { urls.Call("revokeObjectURL", address) })
}

// PickFile asks the user for a file. Accept is as for an input element, and may be empty.
func PickFile(accept string, picked func(file js.Value)) {
	input := Input("file", "File").Attr("accept", accept).Show(false)
	input.On("cancel", func(js.Value) { input.Discard() }).On("change", func(js.Value) {
		file := input.Get("files").Index(0)
		input.Discard()
		picked(file)
	})
	Find("body").Add(input)
	input.Click()
}

// ReadBytes reads a File, or tells the user why it cannot.
func ReadBytes(file js.Value, read func(data []byte)) {
	Then(file.Call("arrayBuffer"), func(buffer js.Value, err error) {
		if err != nil {
			cannotRead(file, err)
			return
		}
		read(Bytes(js.Global().Get("Uint8Array").New(buffer)))
	})
}

// ReadText reads a File as UTF-8, or as the UTF-16 that its byte order mark says it is, without the mark.
func ReadText(file js.Value, read func(text string)) {
	reader := js.Global().Get("FileReader").New()
	var ended js.Func
	ended = Listen(reader, "loadend", func(js.Value) {
		ended.Release()
		if failure := reader.Get("error"); failure.Truthy() {
			cannotRead(file, errorOf(failure))
			return
		}
		read(reader.Get("result").String())
	})
	reader.Call("readAsText", file)
}

func cannotRead(file js.Value, err error) {
	Alert(file.Get("name").String() + " cannot be read: " + err.Error())
}

// OnDrop takes the first file dropped on the element, unless something inside it has.
func (e Element) OnDrop(dropped func(file js.Value)) Element {
	return e.On("drop", func(event js.Value) {
		files := event.Get("dataTransfer").Get("files")
		if files.Length() == 0 || event.Get("claimed").Truthy() {
			return
		}
		event.Call("preventDefault")
		event.Set("claimed", true)
		dropped(files.Index(0))
	})
}

// Copy puts text on the clipboard and says so. Where the browser forbids that, it shows the text to copy.
func Copy(what, text string) {
	done := func(_ js.Value, err error) {
		if err == nil {
			Notify(what + " copied.")
			return
		}
		area := Text("textarea", "to-copy", text).Label(what).Prop("readOnly", true)
		Dialog(what, Text("p", "muted", "The browser does not let this page use the clipboard. Copy it from here."), area)
		area.Call("select")
	}
	if clipboard := js.Global().Get("navigator").Get("clipboard"); clipboard.Truthy() {
		Then(clipboard.Call("writeText", text), done)
	} else {
		done(js.Undefined(), errors.ErrUnsupported)
	}
}
