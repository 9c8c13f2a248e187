//go:build js && wasm

package main

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/wasm/playground/ui"
)

// command is something that the user can do from a menu, a button or the keyboard.
type command struct {
	id, title, icon string
	// place is a menu's name or one of the places below; empty for a command with only keys or its own button.
	place string
	// order sorts the commands of a place.
	order int
	// keys is like "Alt+Shift+P" or "F6". Mod is Ctrl, or Command on a Mac.
	keys string
	run  func()
	// checked makes a menu item a switch.
	checked func() bool
}

// Places on the toolbar: before the menus, among the icons at its end, and as its main button.
const (
	toolbarStart   = "start"
	toolbarEnd     = "end"
	toolbarPrimary = "primary"
)

// menuNames are the toolbar's menus, in order. One without commands is not shown.
var menuNames = []string{"File", "View", "Share"}

func (a *app) addCommand(c command) *command {
	a.commands = append(a.commands, &c)
	return &c
}

func (a *app) commandsAt(place string) []*command {
	return slices.DeleteFunc(slices.Clone(a.commands), func(c *command) bool { return c.place != place })
}

func (c *command) iconButton() ui.Element {
	return ui.IconButton(c.icon, c.title, c.run).Attr("data-command", c.id)
}

func (c *command) captionButton(class string) ui.Element {
	return ui.New("button", class, ui.Icon(c.icon), ui.Text("span", "", c.title)).Attr("data-command", c.id).OnClick(c.run)
}

func (a *app) setUpCommands() {
	slices.SortStableFunc(a.commands, func(x, y *command) int { return cmp.Compare(x.order, y.order) })
	menus, actions := ui.Find("#menus"), ui.Find("#actions")
	for _, c := range a.commandsAt(toolbarStart) {
		menus.Add(c.captionButton(""))
	}
	for _, name := range menuNames {
		if commands := a.commandsAt(name); len(commands) > 0 {
			button := ui.New("button", "", ui.Text("span", "", name), ui.Icon("chevron-down"))
			menus.Add(ui.Menu(button, name, func() []ui.MenuItem { return menuItems(commands) }))
		}
	}
	for _, c := range a.commandsAt(toolbarEnd) {
		actions.Add(c.iconButton())
	}
	for _, c := range a.commandsAt(toolbarPrimary) {
		actions.Add(c.captionButton("primary"))
	}
	ui.Listen(js.Global(), "keydown", a.runShortcut)
}

func menuItems(commands []*command) []ui.MenuItem {
	items := make([]ui.MenuItem, len(commands))
	for i, c := range commands {
		items[i] = ui.MenuItem{Title: c.title, Keys: keyCaption(c.keys), Run: c.run}
		if c.checked != nil {
			items[i].Checked = new(c.checked())
		}
	}
	return items
}

func (a *app) runShortcut(event js.Value) {
	if !event.Get("code").Truthy() || event.Get("defaultPrevented").Bool() {
		return
	}
	keys := strings.TrimPrefix(strings.TrimPrefix(event.Get("code").String(), "Key"), "Digit")
	if event.Get("shiftKey").Bool() {
		keys = "Shift+" + keys
	}
	if event.Get("altKey").Bool() {
		keys = "Alt+" + keys
	}
	if event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool() {
		keys = "Mod+" + keys
	}
	i := slices.IndexFunc(a.commands, func(c *command) bool { return c.keys == keys })
	if i >= 0 && !ui.HasDialog() {
		event.Call("preventDefault")
		a.commands[i].run()
	}
}

// keyCaption spells keys as this machine's keyboard does.
func keyCaption(keys string) string {
	if strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Mac OS") {
		return strings.NewReplacer("Mod", "Cmd", "Alt", "Option").Replace(keys)
	}
	return strings.ReplaceAll(keys, "Mod", "Ctrl")
}
