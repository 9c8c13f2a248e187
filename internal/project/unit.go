package project

import (
	"cmp"
	"slices"
	"strings"
)

// Plan is a program taken apart into the shaders that the compiler is given.
type Plan struct {
	// Detected is the convention that the source suggests, and Convention the one in force.
	Detected, Convention Convention
	// Units come in the order that they run: the vertex shader, the buffers, and last the Main tab.
	Units []Unit
}

// Unit is one shader.
type Unit struct {
	// Name is the tab's, or "buffer0" and so on for the buffers that glslCanvas makes of the Main tab.
	Name            string
	Tab             Tab
	Language, Stage string
	// Parts are read one after another, each with lines of its own.
	Parts []Part
	// Define is a macro to define besides the program's, or empty.
	Define string
	// Anchor is the offset in the tab's text to blame for an error that falls in a wrapper.
	Anchor int
	// Channels names the samplers that the wrapper declares.
	Channels []string
	// Undeclared are the host's uniforms that the wrapper would declare if the shader used them.
	Undeclared []HostUniform
	// Replaces is the unit that this one, made of edited IR, stands in for.
	Replaces *Unit
}

// HostUniform is a uniform that a host declares, such as "float iTime".
type HostUniform struct{ Name, Declaration string }

// Part is the text of a tab, at unchanged offsets, or of a wrapper when Tab is empty.
type Part struct {
	Tab  Tab
	Text string
}

// Unit returns the shader that stands for a tab: its own, or for Common the Main tab's.
func (p *Plan) Unit(tab Tab) *Unit {
	if i := slices.IndexFunc(p.Units, func(u Unit) bool { return u.Name == string(tab) }); i >= 0 {
		return &p.Units[i]
	}
	return &p.Units[len(p.Units)-1]
}

// Plan detects the program's convention and wraps each of its shaders as that host would.
func (p *Program) Plan() *Plan {
	plan := p.planSources()
	for i, unit := range plan.Units {
		plan.Units[i] = p.withEditedIR(unit)
	}
	return plan
}

// MainUnit is Plan().Unit(Main), at next to no cost for a lone text that no host would wrap.
func (p *Program) MainUnit() *Unit {
	if p.Convention != "" || len(p.Tabs) > 0 || suggestsWrapper(p.Source) {
		return p.Plan().Unit(Main)
	}
	return new(p.withEditedIR(p.bareUnit(Main, p.MainStage())))
}

func (p *Program) planSources() *Plan {
	plan := &Plan{Detected: Plain, Convention: Plain}
	overridden := slices.Contains(Conventions, p.Convention)
	if overridden {
		plan.Convention = p.Convention
	}
	if p.MainStage() == "frag" && p.Has(Vertex) {
		plan.Units = append(plan.Units, p.bareUnit(Vertex, "vert"))
	}
	if !p.isGLSLFragment() {
		plan.Units = append(plan.Units, p.bareUnit(Main, p.MainStage()))
		return plan
	}
	main, common := outlineOf(p.Source), outlineOf(p.Tabs[Common])
	plan.Detected = detect(main, common)
	if !overridden {
		plan.Convention = plan.Detected
	}
	for _, tab := range Buffers {
		if p.Has(tab) {
			plan.Units = append(plan.Units, p.wrap(tab, plan.Convention, outlineOf(p.Tabs[tab]), common))
		}
	}
	last := p.wrap(Main, plan.Convention, main, common)
	if plan.Convention == GLSLCanvas {
		for _, digit := range canvasBuffers(main) {
			buffer := last
			buffer.Name, buffer.Define = "buffer"+digit, "BUFFER_"+digit
			plan.Units = append(plan.Units, buffer)
		}
	}
	plan.Units = append(plan.Units, last)
	return plan
}

func (p *Program) bareUnit(tab Tab, stage string) Unit {
	language, text := "glsl", p.Text(tab)
	if tab == Main {
		language = cmp.Or(p.Language, language)
	}
	if language == "spirv" && len(p.Binary) > 0 {
		text = string(p.Binary)
	}
	return Unit{Name: string(tab), Tab: tab, Language: language, Stage: stage, Parts: []Part{{tab, text}}}
}

// wrap puts the host's declarations and the Common tab before a fragment shader, and a main after it.
func (p *Program) wrap(tab Tab, convention Convention, own, common *outline) Unit {
	unit := p.bareUnit(tab, "frag")
	w := wrapper{own: own, common: common}
	switch {
	case convention == Shadertoy && own.lacksMain():
		w.shadertoy(p.Channels[tab], tab != Main)
	case convention == Transition && own.lacksMain():
		w.transition()
	case !p.Has(Common):
		return unit
	}
	text, header := w.hoistDirectives(p.Text(tab))
	unit.Parts = []Part{{Text: header + strings.Join(w.before, "")}}
	if p.Has(Common) {
		unit.Parts = append(unit.Parts, Part{Common, p.Tabs[Common]})
	}
	unit.Parts = append(unit.Parts, Part{tab, text}, Part{Text: w.after})
	unit.Anchor, unit.Channels, unit.Undeclared = own.mentions[w.entry], w.channels, w.undeclared
	return unit
}
