//go:build js && wasm

package ui

import (
	"strconv"
	"syscall/js"
	"time"
)

// Action is a button on a notice.
type Action struct {
	Title string
	Run   func()
}

const noticeTime = 3 * time.Second

// Notify shows a message for a moment; three times as long if it offers something.
func Notify(message string, actions ...Action) {
	notice := showNotice("notice", message, actions)
	After(noticeTime*time.Duration(1+2*len(actions)), notice.Discard)
}

// Alert shows a message until it is dismissed. It returns the notice, for a cause that may pass.
func Alert(message string, actions ...Action) Element {
	return showNotice("notice error", message, actions).Attr("role", "alert")
}

func showNotice(class, message string, actions []Action) Element {
	notices := Find("#notices")
	for _, old := range notices.Children() {
		if old.Get("firstChild").Get("textContent").String() == message {
			old.Discard()
		}
	}
	notice := New("div", class, Text("span", "", message))
	for _, action := range actions {
		notice.Add(Button("outlined", action.Title, func() {
			notice.Discard()
			action.Run()
		}))
	}
	notices.Add(notice.Add(IconButton("x", "Dismiss", notice.Discard)))
	return notice
}

// Dialog shows a modal dialog, and returns the function that closes it.
func Dialog(title string, content ...Element) (closeDialog func()) {
	dialog := New("dialog", "").Label(title).Attr("closedby", "any")
	closeDialog = func() { dialog.Call("close") }
	dialog.Add(
		New("header", "", Text("h2", "", title), IconButton("x", "Close", closeDialog)),
		New("div", "dialog-body", content...).Attr("tabindex", "0"),
	).On("close", func(js.Value) { dialog.Discard() })
	Find("body").Add(dialog)
	dialog.Call("showModal")
	return closeDialog
}

// HasDialog reports whether a dialog is open.
func HasDialog() bool { return len(Find("body").FindAll("dialog[open]")) > 0 }

// MenuItem is a line of a menu.
type MenuItem struct {
	Title, Keys string
	// Checked is nil for an item that is not a switch.
	Checked *bool
	Run     func()
}

// Menu makes a button open a menu, whose items are asked for each time. It returns the two together.
func Menu(button Element, name string, items func() []MenuItem) Element {
	const width = 270
	menu := New("div", "menu").Attr("popover", "").Attr("role", "menu").Label(name)
	button.Attr("aria-haspopup", "menu").Prop("popoverTargetElement", menu.Value)
	menu.On("beforetoggle", func(event js.Value) {
		if event.Get("newState").String() != "open" {
			return
		}
		menu.Replace()
		for i, item := range items() {
			menu.Add(menuButton(menu, item).Prop("autofocus", i == 0))
		}
		box := button.GetBoundingClientRect()
		left := max(min(int(box.Left()), js.Global().Get("innerWidth").Int()-width), 0)
		menu.Style().SetProperty("left", strconv.Itoa(left)+"px", "")
		menu.Style().SetProperty("top", strconv.Itoa(int(box.Bottom())+4)+"px", "")
	})
	return New("div", "", button, menu.ArrowKeys("ArrowUp", "ArrowDown"))
}

func menuButton(menu Element, item MenuItem) Element {
	tick := Icon("")
	button := New("button", "", tick, Text("span", "", item.Title), Text("kbd", "", item.Keys).Flag("aria-hidden", true))
	button.Attr("role", "menuitem")
	if item.Checked != nil {
		button.Attr("role", "menuitemcheckbox").Flag("aria-checked", *item.Checked)
		if *item.Checked {
			tick.Attr("data-icon", "check")
		}
	}
	return button.OnClick(func() {
		menu.Call("hidePopover")
		item.Run()
	})
}

// ArrowKeys lets two keys move the focus round the element's visible children.
func (e Element) ArrowKeys(back, forward string) Element {
	return e.On("keydown", func(event js.Value) {
		switch event.Get("key").String() {
		case back:
			MoveFocus(e.FindAll(":scope > :not([hidden])"), -1)
		case forward:
			MoveFocus(e.FindAll(":scope > :not([hidden])"), 1)
		default:
			return
		}
		event.Call("preventDefault")
	})
}

// MoveFocus moves the focus some steps round a ring of elements.
func MoveFocus(ring []Element, steps int) {
	if len(ring) == 0 {
		return
	}
	next := 0
	for i, e := range ring {
		if e.Matches(":focus-within") {
			next = (i + steps + len(ring)) % len(ring)
		}
	}
	ring[next].Focus()
}
