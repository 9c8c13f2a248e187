//go:build js && wasm

package ui

import (
	"slices"
	"syscall/js"
)

// Icon is one of the icons in web/styles/icons.css.
func Icon(name string) Element { return New("span", "icon").Attr("data-icon", name) }

// Button is a button with a caption.
func Button(class, caption string, action func()) Element {
	return New("button", class, Text("span", "", caption)).OnClick(action)
}

// IconButton is a button that shows only an icon.
func IconButton(icon, name string, action func()) Element {
	return New("button", "icon-button").Relabel(icon, name).OnClick(action)
}

// Relabel changes the icon and name of an IconButton.
func (e Element) Relabel(icon, name string) Element {
	return e.Replace(Icon(icon)).Label(name).Attr("title", name)
}

// Choice is an entry of a Select.
type Choice struct{ Value, Title string }

// Select is a drop-down list.
func Select(name string, choices []Choice, value string, chosen func(value string)) Element {
	e := New("select", "").Label(name).SetChoices(choices, value)
	return e.On("change", func(js.Value) { chosen(e.Get("value").String()) })
}

// SetChoices fills a Select. A value that is not among the choices, as a link may hold, joins them.
func (e Element) SetChoices(choices []Choice, value string) Element {
	if !slices.ContainsFunc(choices, func(c Choice) bool { return c.Value == value }) {
		choices = append(slices.Clip(choices), Choice{value, value})
	}
	e.Replace()
	for _, choice := range choices {
		e.Add(Text("option", "", choice.Title).Attr("value", choice.Value))
	}
	return e.Prop("value", value)
}

// Input is an input element of a type.
func Input(kind, name string) Element { return New("input", "").Attr("type", kind).Label(name) }

// Checkbox is a tick box with an accessible name and a visible caption, which may be empty.
func Checkbox(name, caption string, checked bool, toggled func(bool)) Element {
	box := Input("checkbox", name).Prop("checked", checked)
	box.On("change", func(js.Value) { toggled(box.Get("checked").Bool()) })
	return New("label", "", box, Text("span", "", caption))
}
