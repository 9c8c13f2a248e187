//go:build js && wasm

package main

import "github.com/selenite/selenite/wasm/playground/ui"

func init() { feature(setUpShortcuts) }

// editorKeys are bound in web/editor, and only listed here.
var editorKeys = []*command{
	{title: "Complete", keys: "Ctrl+Space"},
	{title: "Go to definition", keys: "F12 or Mod+click"},
	{title: "Next problem", keys: "F8"},
	{title: "Find and replace", keys: "Mod+F"},
	{title: "Select the next match too", keys: "Mod+D"},
	{title: "Comment or uncomment", keys: "Mod+/"},
	{title: "Change a number", keys: "Alt+drag"},
	{title: "Leave the editor", keys: "Esc, then Tab"},
}

func setUpShortcuts(a *app) {
	a.addCommand(command{id: "shortcuts", title: "Keyboard shortcuts", icon: "keyboard", place: toolbarEnd, order: 20, keys: "F1", run: func() {
		ui.Dialog("Keyboard shortcuts", ui.Text("h3", "", "Anywhere"), keyList(a.commands), ui.Text("h3", "", "In the editor"), keyList(editorKeys))
	}})
	moveFocus := func(steps int) {
		ui.MoveFocus(ui.Find("#workspace").FindAll(".pane:not([hidden]) :is(.cm-content, canvas), .fitted:not([hidden]) [role=tab]"), steps)
	}
	a.addCommand(command{id: "next-pane", title: "Next pane", keys: "F6", run: func() { moveFocus(1) }})
	a.addCommand(command{id: "previous-pane", title: "Previous pane", keys: "Shift+F6", run: func() { moveFocus(-1) }})
}

func keyList(commands []*command) ui.Element {
	list := ui.New("ul", "rows")
	for _, c := range commands {
		if c.keys != "" {
			list.Add(ui.New("li", "", ui.Text("span", "", c.title), ui.Text("kbd", "", keyCaption(c.keys))))
		}
	}
	return list
}
