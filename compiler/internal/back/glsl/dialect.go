package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// dialect is the GLSL being written: what it has, and the extensions that the output has come to need.
type dialect struct {
	target  *builtins.Target
	version types.Version
	// isSource says that the module was written in this very dialect.
	isSource bool
	// legacyLoops asks for the loops and indices of WebGL 1.
	legacyLoops bool
	extensions  []string

	diags *diag.List
	// span is the source of what is being printed.
	span    diag.Span
	refused []string
}

func newDialect(m *ir.Module, o Options, diags *diag.List) dialect {
	o = o.Resolved(m)
	d := dialect{target: builtins.NewTarget(o.Version, m.Stage, o.Env), version: o.Version, diags: diags,
		isSource: m.Language == "GLSL" && o.Version == m.Version && o.Env == m.Env, legacyLoops: o.Version == types.ES100}
	for _, name := range m.Extensions {
		if e, known := builtins.ExtensionNamed(name); known && o.Version == m.Version && e.OfferedIn(o.Version) {
			d.target.Enable(e)
			if d.isSource {
				d.enableNamed(name)
			}
		}
	}
	return d
}

// isModern reports whether the version has in and out, switch and full integers.
func (d *dialect) isModern() bool { return d.version.AtLeast(130, 300) }

func (d *dialect) isVulkan() bool { return d.target.Env == types.Vulkan }

func (d *dialect) enableNamed(name string) {
	if !slices.Contains(d.extensions, name) {
		d.extensions = append(d.extensions, name)
	}
}

func (d *dialect) enable(extensions ...builtins.Extension) {
	for _, e := range extensions {
		switch {
		case e == builtins.ARB_compatibility && d.version.Number >= 150 && !d.isSource:
			d.version.Profile = types.Compatibility
		case !d.isSource || !d.target.Has(e) || e == builtins.ARB_texture_rectangle:
			d.enableNamed(e.String())
		}
		d.target.Enable(e)
	}
}

// refuse reports, once, something that the dialect cannot express.
func (d *dialect) refuse(what string) {
	if slices.Contains(d.refused, what) {
		return
	}
	d.refused = append(d.refused, what)
	name := "GLSL " + d.version.String()
	if d.isVulkan() {
		name += " for Vulkan"
	}
	refusal := d.diags.Errorf(d.span, "%s cannot express %s", name, what)
	if hint := d.target.WhatEnables(what); hint != "" {
		refusal.Note("%s needs %s", what, hint)
	}
}

// needWord enables whatever a keyword, type or variable needs, or refuses it.
func (d *dialect) needWord(word string) {
	if spelling, _ := d.target.SpellName(word); !d.adopt(spelling) {
		d.refuse(word)
	}
}

// header returns the lines that must come first.
func (d *dialect) header() string {
	var text strings.Builder
	text.WriteString("#version " + d.version.String() + "\n")
	for _, name := range d.extensions {
		text.WriteString("#extension " + name + " : enable\n")
	}
	return text.String()
}

// spell finds the function for an instruction. Its name is empty if the dialect has none.
func (d *dialect) spell(v *ir.Value) builtins.Spelling {
	result, operands := v.Type, make([]*types.Type, 0, 8)
	if isPair(v) {
		result = nil
	}
	if v.Op != ir.OpFixedTransform {
		for _, operand := range v.Args {
			operands = append(operands, valueType(operand))
		}
	}
	spelling, _ := d.target.SpellFunction(v.Op, v.Imm, result, operands)
	return spelling
}

// hasSpelling reports whether an instruction's function is there without a further extension.
func (d *dialect) hasSpelling(v *ir.Value) bool {
	spelling := d.spell(v)
	return spelling.Name != "" && !slices.ContainsFunc(spelling.Extensions, func(e builtins.Extension) bool { return !d.target.Has(e) })
}
