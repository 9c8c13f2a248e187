//go:build js && wasm

package ui

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall/js"
	"time"
)

// callback makes a Go function callable from JavaScript. A panic in it is reported and does not
// end the controller, which would take unsaved work with it.
func callback(f func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		defer func() {
			if fault := recover(); fault != nil {
				js.Global().Get("console").Call("error", fmt.Sprint(fault, "\n", string(debug.Stack())))
				Alert(fmt.Sprint("The page made a mistake: ", fault))
			}
		}()
		f(append(arguments, js.Undefined())[0])
		return nil
	})
}

// Listen listens to an event of anything: the window, a Worker.
func Listen(target js.Value, event string, listener func(event js.Value)) js.Func {
	f := callback(listener)
	target.Call("addEventListener", event, f)
	return f
}

// After runs an action later, unless the function that it returns is called first.
func After(delay time.Duration, action func()) (cancel func()) {
	var f js.Func
	f = callback(func(js.Value) {
		f.Release()
		action()
	})
	timer := js.Global().Call("setTimeout", f, delay.Milliseconds())
	return func() {
		js.Global().Call("clearTimeout", timer)
		f.Release()
	}
}

// Then calls done when a promise settles.
func Then(promise js.Value, done func(value js.Value, err error)) {
	var resolved, rejected js.Func
	settle := func(value js.Value, err error) {
		resolved.Release()
		rejected.Release()
		done(value, err)
	}
	resolved = callback(func(value js.Value) { settle(value, nil) })
	rejected = callback(func(reason js.Value) { settle(js.Undefined(), errorOf(reason)) })
	promise.Call("then", resolved, rejected)
}

func errorOf(thrown js.Value) error { return errors.New(js.Global().Call("String", thrown).String()) }

// Try returns what JavaScript throws during an action.
func Try(action func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	action()
	return nil
}

// Object copies a Go value to JavaScript, by way of its JSON.
func Object(value any) js.Value {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return js.Global().Get("JSON").Call("parse", string(data))
}

// FromObject copies a JavaScript value to Go, by way of its JSON.
func FromObject[T any](object js.Value) (value T) {
	if err := json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", object).String()), &value); err != nil {
		panic(err)
	}
	return value
}

// Uint8Array copies bytes to JavaScript.
func Uint8Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Bytes copies a Uint8Array to Go.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
