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
	span      diag.Span
	refused   []string
	spellings map[signature]builtins.Spelling
}

func newDialect(m *ir.Module, o Options, diags *diag.List) dialect {
	o = o.resolved(m)
	d := dialect{target: builtins.NewTarget(o.Version, m.Stage, o.Env), version: o.Version, diags: diags,
		isSource: m.Language == "GLSL" && o.Version == m.Version && o.Env == m.Env, legacyLoops: o.Version == types.ES100,
		spellings: map[signature]builtins.Spelling{}}
	for _, name := range m.Extensions {
		if e, known := builtins.ExtensionNamed(name); known && o.Version == m.Version && e.OfferedIn(o.Version) {
			if d.target.Enable(e); d.isSource {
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
	spelling, found := d.target.SpellName(word)
	if d.enable(spelling.Extensions...); !found {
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

// feature is a part of the language that package builtins has no row for.
type feature struct {
	name string
	// desktop and es are the first versions that have it, or 0.
	desktop, es int
	// extensions bring it to earlier versions, on the desktop from extensibleFrom.
	extensibleFrom int
	extensions     [3]builtins.Extension
}

type anyOf = [3]builtins.Extension

var (
	arrayValues       = feature{name: "an array as a value", desktop: 120, es: 300}
	arraysOfArrays    = feature{name: "an array of arrays", desktop: 430, es: 310}
	bitOperators      = feature{name: "an operator on bits", desktop: 130, es: 300}
	uniformDefaults   = feature{name: "a uniform's default value", desktop: 120}
	uniformBlocks     = feature{"a uniform block", 140, 300, 130, anyOf{builtins.ARB_uniform_buffer_object}}
	varyingBlocks     = feature{"an input or output block", 150, 320, 150, anyOf{builtins.EXT_shader_io_blocks, builtins.OES_shader_io_blocks}}
	edgeLocations     = feature{"a location", 330, 300, 130, anyOf{builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects}}
	varyingLocations  = feature{"a location", 410, 310, 140, anyOf{builtins.ARB_separate_shader_objects}}
	uniformLocations  = feature{"a location", 430, 310, 330, anyOf{builtins.ARB_explicit_uniform_location}}
	memberLocations   = feature{"a member's location", 440, 310, 140, anyOf{builtins.ARB_enhanced_layouts}}
	blendIndices      = feature{"a second colour source", 330, 0, 130, anyOf{builtins.ARB_explicit_attrib_location, builtins.ARB_separate_shader_objects}}
	bindings          = feature{"a binding", 420, 310, 130, anyOf{builtins.ARB_shading_language_420pack}}
	enhancedLayouts   = feature{"a component or transform feedback layout", 440, 0, 140, anyOf{builtins.ARB_enhanced_layouts}}
	vertexStreams     = feature{"a vertex stream", 400, 0, 150, anyOf{builtins.ARB_gpu_shader5}}
	instancedGeometry = feature{"geometry shader invocations", 400, 310, 150, anyOf{builtins.ARB_gpu_shader5}}
	coordinateOrigins = feature{"another origin for gl_FragCoord", 150, 0, 140, anyOf{builtins.ARB_fragment_coord_conventions}}
	earlyTests        = feature{"early fragment tests", 420, 310, 130, anyOf{builtins.ARB_shader_image_load_store}}
	depthLayouts      = feature{name: "a depth layout", desktop: 420}
	advancedBlending  = feature{"advanced blending", 0, 320, 140, anyOf{builtins.KHR_blend_equation_advanced}}
	preciseVariables  = feature{"precise", 400, 320, 400, anyOf{builtins.ARB_gpu_shader5, builtins.EXT_gpu_shader5, builtins.OES_gpu_shader5}}
	indexedResources  = feature{"a resource chosen at run time", 400, 320, 150, anyOf{builtins.ARB_gpu_shader5, builtins.EXT_gpu_shader5, builtins.OES_gpu_shader5}}
	movingGathers     = feature{"a gather offset that is not constant", 400, 320, 150, indexedResources.extensions}
	geometryPoints    = feature{"gl_PointSize", 150, 0, 150, anyOf{builtins.EXT_geometry_point_size, builtins.OES_geometry_point_size}}
	tessellatedPoints = feature{"gl_PointSize", 150, 0, 150, anyOf{builtins.EXT_tessellation_point_size, builtins.OES_tessellation_point_size}}
	interlocks        = feature{"an interlock", 0, 0, 420, anyOf{builtins.ARB_fragment_shader_interlock, builtins.NV_fragment_shader_interlock}}
	computeQuads      = feature{"derivatives in a compute shader", 0, 0, 430, anyOf{builtins.NV_compute_shader_derivatives}}
	vulkanRules       = feature{name: "any shader", desktop: 140, es: 310}

	stages = [...]feature{
		types.Vertex:         {desktop: 110, es: 100},
		types.TessControl:    {"a tessellation shader", 400, 320, 150, anyOf{builtins.ARB_tessellation_shader, builtins.EXT_tessellation_shader, builtins.OES_tessellation_shader}},
		types.TessEvaluation: {"a tessellation shader", 400, 320, 150, anyOf{builtins.ARB_tessellation_shader, builtins.EXT_tessellation_shader, builtins.OES_tessellation_shader}},
		types.Geometry:       {"a geometry shader", 150, 320, 150, anyOf{builtins.EXT_geometry_shader, builtins.OES_geometry_shader}},
		types.Fragment:       {desktop: 110, es: 100},
		types.Compute:        {"a compute shader", 430, 310, 420, anyOf{builtins.ARB_compute_shader}},
	}
)

func (d *dialect) isCore(f *feature) bool { return d.version.AtLeast(f.desktop, f.es) }

// extensionFor returns an extension that brings a feature, one that is on already if it can, or 0.
func (d *dialect) extensionFor(f *feature) (found builtins.Extension) {
	for _, e := range f.extensions {
		switch {
		case e == 0 || !e.OfferedIn(d.version):
		case d.target.Has(e):
			return e
		case found == 0 && d.version.AtLeast(f.extensibleFrom, 100):
			found = e
		}
	}
	return found
}

// has reports whether a feature is there without a further extension.
func (d *dialect) has(f *feature) bool {
	if d.isCore(f) {
		return true
	}
	e := d.extensionFor(f)
	return e != 0 && d.target.Has(e)
}

// obtain reports whether a feature can be had, and enables the extension that it needs.
func (d *dialect) obtain(f *feature) bool {
	if d.isCore(f) {
		return true
	}
	e := d.extensionFor(f)
	if e != 0 {
		d.enable(e)
	}
	return e != 0
}

// need obtains a feature or refuses it.
func (d *dialect) need(f *feature) {
	if !d.obtain(f) {
		d.refuse(f.name)
	}
}

// signature is a built-in function by its meaning.
type signature struct {
	op       ir.Op
	imm      uint32
	result   *types.Type
	operands [5]*types.Type
}

// spell finds the function for an instruction. Its name is empty if the dialect has none.
func (d *dialect) spell(v *ir.Value) builtins.Spelling {
	key, operands := signature{op: v.Op, imm: v.Imm, result: v.Type}, v.Args
	switch {
	case isPair(v):
		key.result = nil
	case v.Op == ir.OpFixedTransform:
		operands = nil
	case len(operands) > len(key.operands):
		return builtins.Spelling{}
	}
	for i, operand := range operands {
		if key.operands[i] = operand.Type; operand.Type.Kind == types.Pointer {
			key.operands[i] = operand.Type.Elem
		}
	}
	spelling, known := d.spellings[key]
	if !known {
		spelling, _ = d.target.SpellFunction(key.op, key.imm, key.result, slices.Clone(key.operands[:len(operands)]))
		d.spellings[key] = spelling
	}
	return spelling
}

// hasSpelling reports whether an instruction's function is there without a further extension.
func (d *dialect) hasSpelling(v *ir.Value) bool {
	spelling := d.spell(v)
	return spelling.Name != "" && !slices.ContainsFunc(spelling.Extensions, func(e builtins.Extension) bool { return !d.target.Has(e) })
}
