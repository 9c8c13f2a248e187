//go:build js && wasm

package main

import (
	"cmp"
	"slices"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpSource) }

// sourcePane is the editor and its row of tabs.
type sourcePane struct {
	*app
	tabs, detached ui.Element
}

func setUpSource(a *app) {
	s := &sourcePane{a, ui.New("div", "source-tabs").Attr("role", "group").Label("Shader tabs"),
		banner("The IR has been edited, so changes here do nothing for now.")}
	p := a.addPane(&pane{id: "source", title: "Source", slot: "source", order: 10, body: ui.Find("#pane-source")})
	p.tools.Add(s.tabs, ui.Menu(ui.New("button", "icon-button").Relabel("plus", "Add a tab"), "Add a tab", s.tabsToAdd))
	p.body.Call("prepend", s.detached.Value)
	a.editor.On("edit", func(js.Value) {
		a.doc.SetText(a.doc.CurrentTab(), a.editor.Get("text").String())
		a.edit()
	})
	a.on.switched.do(func() {
		a.editor.Call("open", string(a.doc.CurrentTab()), s.text())
		s.showLanguage()
		s.showTabs()
		s.underline()
	})
	a.on.edited.do(s.showLanguage)
	a.on.built.do(func() {
		if a.doc.Binary != nil {
			a.editor.Set("text", s.text())
			s.underline()
		}
	})
	a.on.reported.do(s.underline)
	a.addCommand(command{id: "next-tab", title: "Next shader tab", keys: "Alt+Shift+N", run: func() {
		tabs := s.present()
		a.switchTab(tabs[(slices.Index(tabs, a.doc.CurrentTab())+1)%len(tabs)])
	}})
}

func (s *sourcePane) present() []project.Tab {
	return slices.DeleteFunc(slices.Clone(project.AllTabs), func(tab project.Tab) bool { return !s.doc.Has(tab) })
}

// isBinary reports whether the editor shows a disassembly, which cannot be edited.
func (s *sourcePane) isBinary() bool {
	return s.doc.Language == "spirv" && s.doc.CurrentTab() == project.Main
}

func (s *sourcePane) text() string {
	if s.isBinary() {
		return s.build.Disassembly
	}
	return s.doc.Text(s.doc.CurrentTab())
}

func (s *sourcePane) showLanguage() {
	s.detached.Show(s.editedIR() != project.EditedIR{})
	s.editor.Call("toggleAttribute", "readonly", s.isBinary())
	language := "glsl"
	if s.doc.CurrentTab() == project.Main {
		language = cmp.Or(s.doc.Language, language)
	}
	if s.editor.GetAttribute("language") != language {
		s.editor.Attr("language", language)
	}
}

func (s *sourcePane) showTabs() {
	hadFocus := s.tabs.Matches(":focus-within")
	s.tabs.Replace()
	if len(s.doc.Tabs) == 0 {
		s.tabs.Add(ui.Text("span", "pane-summary", s.doc.Title))
		return
	}
	for _, tab := range s.present() {
		current := tab == s.doc.CurrentTab()
		button := ui.Button("", tab.Title(), func() { s.switchTab(tab) }).Flag("aria-pressed", current)
		item := ui.New("div", "source-tab", button).Mark("current", current).Attr("data-tab", string(tab))
		if current && tab != project.Main {
			item.Add(ui.IconButton("x", "Remove "+tab.Title(), func() { s.remove(tab) }))
		}
		s.tabs.Add(item)
		if current && hadFocus {
			button.Focus()
		}
	}
}

// underline marks the diagnostics in the editor, and the tabs that have errors.
func (s *sourcePane) underline() {
	s.editor.Set("diagnostics", ui.Object(s.diagnosticsOf(s.doc.CurrentTab())))
	for _, item := range s.tabs.FindAll("[data-tab]") {
		item.Mark("failing", hasErrors(s.diagnosticsOf(project.Tab(item.GetAttribute("data-tab")))))
	}
}

func (s *sourcePane) tabsToAdd() []ui.MenuItem {
	var items []ui.MenuItem
	for _, tab := range project.AllTabs[1:] {
		items = append(items, ui.MenuItem{Title: tab.Title(), Checked: new(s.doc.Has(tab)), Run: func() {
			if s.doc.Has(tab) {
				s.switchTab(tab)
			} else {
				s.add(tab, project.Template(tab, s.build.Convention))
			}
		}})
	}
	return items
}

func (s *sourcePane) add(tab project.Tab, text string) {
	s.doc.SetText(tab, text)
	s.edit()
	s.switchTab(tab)
	s.editor.Focus()
}

func (s *sourcePane) remove(tab project.Tab) {
	doc, text := s.doc, s.doc.Text(tab)
	delete(doc.Tabs, tab)
	s.edit()
	s.switchTab(project.Main)
	ui.Notify(tab.Title()+" was removed.", ui.Action{Title: "Undo", Run: func() {
		if s.doc == doc && !doc.Has(tab) {
			s.add(tab, text)
		}
	}})
}
