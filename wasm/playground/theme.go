//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

// themeKey holds "light" or "dark". web/boot.ts applies it too, so that the page never flashes the other.
const themeKey = "selenite.theme"

func init() {
	feature(func(a *app) {
		a.addCommand(command{id: "theme", title: "Switch between light and dark", icon: "sun-moon", place: toolbarEnd, order: 10, keys: "Alt+Shift+T", run: switchTheme})
	})
}

func switchTheme() {
	root := ui.Find("html")
	theme := root.GetAttribute("data-theme")
	if theme == "dark" || theme == "" && js.Global().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool() {
		theme = "light"
	} else {
		theme = "dark"
	}
	root.Attr("data-theme", theme)
	// Without storage the choice lasts until the page is closed.
	ui.Local.Set(themeKey, theme)
}
