//go:build js && wasm

package main

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpOptions) }

// option is a drop-down list on the toolbar. Its first choice is the default.
type option struct {
	name    string
	choices func() []ui.Choice
	get     func() string
	set     func(string)
}

func fixedChoices(valuesAndTitles ...string) func() []ui.Choice {
	var choices []ui.Choice
	for pair := range slices.Chunk(valuesAndTitles, 2) {
		choices = append(choices, ui.Choice{Value: pair[0], Title: pair[1]})
	}
	return func() []ui.Choice { return choices }
}

func namedChoices(names []string, first ...ui.Choice) func() []ui.Choice {
	for _, name := range names {
		first = append(first, ui.Choice{Value: name, Title: name})
	}
	return func() []ui.Choice { return first }
}

// field is an option that is one string of the document.
func field(name string, value func() *string, choices func() []ui.Choice) option {
	return option{name, choices, func() string { return *value() }, func(v string) { *value() = v }}
}

func setUpOptions(a *app) {
	for _, o := range []option{
		field("Language", func() *string { return &a.doc.Language }, a.languageChoices),
		field("Stage", func() *string { return &a.doc.Stage }, fixedChoices(
			"frag", "Fragment", "vert", "Vertex", "tesc", "Tess. control", "tese", "Tess. evaluation", "geom", "Geometry", "comp", "Compute")),
		field("Host", func() *string { return (*string)(&a.doc.Convention) }, a.conventionChoices),
		field("Output", func() *string { return &a.doc.Options.GLSLVersion }, namedChoices(service.GLSLVersions(), ui.Choice{Title: "As source"})),
		field("Target", func() *string { return &a.doc.Options.Target }, namedChoices(service.Targets())),
		{"Optimise", fixedChoices("exact", "On", "fast", "Fast math", "off", "Off"), a.optimisation, a.setOptimisation},
	} {
		a.addOption(o)
	}
	a.addEntryOption()
}

func (a *app) languageChoices() []ui.Choice {
	choices := []ui.Choice{{Value: "glsl", Title: "GLSL"}, {Value: "hlsl", Title: "HLSL"}, {Value: "ir", Title: "IR"}}
	if a.doc.Binary != nil {
		choices = append(choices, ui.Choice{Value: "spirv", Title: "SPIR-V"})
	}
	return choices
}

// addEntryOption asks for the entry point's name, in the languages where it need not be main.
func (a *app) addEntryOption() {
	name := ui.New("input", "").Attr("type", "text").Attr("id", "option-Entry").Attr("placeholder", "main").Attr("spellcheck", "false")
	name.On("input", func(js.Value) {
		a.doc.Entry = strings.TrimSpace(name.Get("value").String())
		a.edit()
	})
	entry := ui.New("span", "field", ui.Text("label", "", "Entry").Attr("for", name.ID()), name)
	ui.Find("#option-Stage").Get("parentElement").Call("after", entry.Value)
	a.on.opened.do(func() { name.Prop("value", a.doc.Entry) })
	a.on.edited.do(func() { entry.Show(a.doc.Language == "hlsl" || a.doc.Language == "spirv" || a.doc.Entry != "") })
}

func (a *app) addOption(o option) {
	list := ui.New("select", "").Attr("id", "option-"+o.name)
	list.On("change", func(js.Value) {
		o.set(list.Get("value").String())
		a.edit()
	})
	ui.Find("#options").Add(ui.New("span", "field", ui.Text("label", "", o.name).Attr("for", list.ID()), list))
	var shown []ui.Choice
	refresh := func() {
		choices := o.choices()
		value := cmp.Or(o.get(), choices[0].Value)
		if !slices.Equal(choices, shown) || value != list.Get("value").String() {
			shown = choices
			list.SetChoices(choices, value)
		}
	}
	a.on.opened.do(refresh)
	a.on.built.do(refresh)
}

func (a *app) conventionChoices() []ui.Choice {
	choices := []ui.Choice{{Title: "Auto"}}
	if a.build.Detected != "" {
		choices[0].Title = a.build.Detected.Title() + " (auto)"
	}
	for _, convention := range project.Conventions {
		choices = append(choices, ui.Choice{Value: string(convention), Title: convention.Title()})
	}
	return choices
}

func (a *app) optimisation() string {
	switch {
	case a.doc.Options.O0:
		return "off"
	case a.doc.Options.FastMath:
		return "fast"
	}
	return "exact"
}

func (a *app) setOptimisation(level string) {
	a.doc.Options.O0, a.doc.Options.FastMath = level == "off", level == "fast"
}
