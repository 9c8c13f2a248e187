//go:build js && wasm

// Package ui is the controller's small toolkit over dom/v2: elements, overlays, files and storage.
// Nothing here parses markup, so text given to it stays text.
package ui

import (
	"strconv"
	"syscall/js"

	"honnef.co/go/js/dom/v2"
)

// Element is a DOM element with methods that chain.
type Element struct{ *dom.BasicHTMLElement }

// Wrap makes an Element of a JavaScript one. Unlike dom.WrapHTMLElement it does not look up the
// element's class, which takes dozens of calls into JavaScript.
func Wrap(value js.Value) Element {
	return Element{&dom.BasicHTMLElement{BasicElement: &dom.BasicElement{BasicNode: &dom.BasicNode{Value: value}}}}
}

func document() js.Value { return js.Global().Get("document") }

// Find returns the first element that matches a selector, which must exist.
func Find(selector string) Element { return Wrap(document().Call("querySelector", selector)) }

// New makes an element of a class, which may be empty.
func New(tag, class string, children ...Element) Element {
	e := Wrap(document().Call("createElement", tag))
	if class != "" {
		e.SetClass(class)
	}
	return e.Add(children...)
}

// Text makes an element that holds only text.
func Text(tag, class, text string) Element {
	e := New(tag, class)
	e.SetTextContent(text)
	return e
}

// Attr sets an attribute.
func (e Element) Attr(name, value string) Element {
	e.SetAttribute(name, value)
	return e
}

// Flag sets an ARIA attribute to "true" or "false".
func (e Element) Flag(name string, on bool) Element { return e.Attr(name, strconv.FormatBool(on)) }

// Label gives the element its accessible name.
func (e Element) Label(name string) Element { return e.Attr("aria-label", name) }

// Prop sets a property.
func (e Element) Prop(name string, value any) Element {
	e.Set(name, value)
	return e
}

// Show shows or hides the element.
func (e Element) Show(shown bool) Element { return e.Prop("hidden", !shown) }

// Mark adds or removes a class.
func (e Element) Mark(class string, on bool) Element {
	e.Get("classList").Call("toggle", class, on)
	return e
}

// Add appends children. It does not use AppendChild: an Element that became a dom.Node would keep
// every method of that interface in the binary, and with them the parsing and printing of times.
func (e Element) Add(children ...Element) Element {
	for _, child := range children {
		e.Call("append", child.Value)
	}
	return e
}

// Children returns the child elements.
func (e Element) Children() []Element { return elements(e.Get("children")) }

// FindAll returns the descendants that match a selector.
func (e Element) FindAll(selector string) []Element {
	return elements(e.Call("querySelectorAll", selector))
}

func elements(list js.Value) []Element {
	found := make([]Element, list.Length())
	for i := range found {
		found[i] = Wrap(list.Index(i))
	}
	return found
}

// A Go function that JavaScript can call lives until it is released, so elements remember theirs.
var (
	listeners    = map[string][]js.Func{}
	lastListener int
)

const listenerAttribute = "data-listens"

// On listens to an event until Replace or Discard removes the element.
func (e Element) On(event string, listener func(event js.Value)) Element {
	id := e.GetAttribute(listenerAttribute)
	if id == "" {
		lastListener++
		id = strconv.Itoa(lastListener)
		e.SetAttribute(listenerAttribute, id)
	}
	listeners[id] = append(listeners[id], Listen(e.Value, event, listener))
	return e
}

// OnClick listens to clicks.
func (e Element) OnClick(action func()) Element { return e.On("click", func(js.Value) { action() }) }

// Replace discards the children and adds new ones.
func (e Element) Replace(children ...Element) Element {
	for _, old := range e.FindAll("[" + listenerAttribute + "]") {
		old.release()
	}
	e.Call("replaceChildren")
	return e.Add(children...)
}

// Discard removes the element for good.
func (e Element) Discard() {
	e.Remove()
	e.Replace().release()
}

// release waits for the current task to end, as a removed element may still be sent change or blur.
func (e Element) release() {
	id := e.GetAttribute(listenerAttribute)
	if released := listeners[id]; released != nil {
		delete(listeners, id)
		After(0, func() {
			for _, listener := range released {
				listener.Release()
			}
		})
	}
}
