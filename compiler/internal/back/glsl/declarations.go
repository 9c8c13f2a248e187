package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// printDeclarations prints all that comes before the functions.
func (p *printer) printDeclarations() {
	p.span = p.module.Location(p.module.Entry().Loc).Span
	p.need(&stages[p.module.Stage])
	if p.isVulkan() {
		p.need(&vulkanRules)
	}
	p.printDefaultPrecisions()
	p.paragraph()
	p.printModes()
	p.paragraph()
	for _, s := range p.module.Specs {
		p.declareSpec(s)
	}
	for _, t := range p.structs {
		p.declareStructs(t)
	}
	p.paragraph()
	for _, g := range p.module.Globals {
		p.declareGlobal(p.globals[g])
	}
	for _, t := range p.tables {
		name := p.claim("", "table", globalName)
		p.write("const ")
		p.declarator(t.value.Type, types.High, name)
		p.initialiser(t.value)
		t.name = name
	}
}

func (p *printer) printDefaultPrecisions() {
	if !p.version.IsES() {
		return
	}
	isFragment, fromES := p.module.Stage == types.Fragment, p.module.Version.IsES()
	p.defaults.float, p.defaults.integer = cmp.Or(p.module.FloatPrecision, types.High), types.High
	if isFragment || p.defaults.float != types.High {
		p.endLine("precision " + p.defaults.float.String() + " float;")
	}
	counts := &p.integerPrecisions
	if isFragment && fromES && counts[types.High] <= counts[types.Medium] {
		p.defaults.integer = types.Medium
	} else if isFragment {
		p.endLine("precision highp int;")
	}
}

func (p *printer) initialiser(c *ir.Constant) {
	p.write(" = ")
	p.literal(c, anywhere)
	p.endLine(";")
}

func (p *printer) declareGlobal(g *global) {
	p.span = g.Span
	if !p.isSource && g.Builtin == types.NotBuiltin {
		p.needShape(g)
	}
	switch {
	case g.isPredeclared:
		p.redeclare(g)
	case g.replacesBuiltin:
		p.declareColour(g)
	case g.IsBlock():
		p.printBlockDeclaration(g, g.Type.Innermost())
	case g.Space == types.Private:
		p.declarePrivate(g)
	default:
		p.printVariable(g)
	}
}

// needShape checks the limits that versions put on aggregates in the interface.
func (p *printer) needShape(g *global) {
	t, stage := g.Type, p.module.Stage
	if g.IsPerVertex(stage) {
		t = t.Elem
	}
	switch {
	case g.IsBlock():
		if t.Kind == types.Array && t.Elem.Kind == types.Array {
			p.need(&blockGrids)
		}
	case g.Space != types.Input && g.Space != types.Output:
	case t.Kind == types.Array && g.Space == types.Input && stage == types.Vertex:
		p.need(&attributeArrays)
	case t.Scalar == types.Double && g.Space == types.Input && stage == types.Vertex:
		p.need(&doubleAttributes)
	case g.Space == types.Output && stage == types.Fragment:
	case t.Depth() > 1:
		p.need(&nestedVaryings)
	case t.Kind == types.Struct:
		p.need(&varyingStructs)
	}
}

func (p *printer) markDeclaration(g *global) { p.mark(ir.Location{Span: g.Span}, nil) }

// declareColour declares the output that stands for gl_FragColor or gl_FragData.
func (p *printer) declareColour(g *global) {
	colour := *g.Global
	colour.Builtin = types.NotBuiltin
	if colour.Type.Kind == types.Array {
		colour.Type, colour.Location = types.ArrayOf(colour.Type.Elem, max(g.extent, 1)), types.Some(0)
	} else if p.isVulkan() {
		colour.Location = types.Some(0)
	}
	// The built-in's mediump would round what a highp shader writes to a float target.
	colour.Precision = max(colour.Precision, p.defaults.float)
	p.printVariable(&global{Global: &colour, name: g.name})
}

func (p *printer) declarePrivate(g *global) {
	first := g.Init
	if first == nil {
		first = ir.Zero(g.Type)
	}
	p.markDeclaration(g)
	isLate := p.needsParts(g.Type, first)
	if g.Has(types.ReadOnly) && !isLate {
		p.write("const ")
	} else if g.Has(types.Precise) && p.obtainPrecise() {
		p.write("precise ")
	}
	p.declarator(g.Type, g.Precision, g.name)
	if isLate {
		p.startup = append(p.startup, g.original)
		p.endLine(";")
	} else {
		p.initialiser(first)
	}
}

func (p *printer) printStartup() {
	for _, g := range p.startup {
		if g.Init != nil {
			p.assignConstant(p.globals[g].name, g.Init)
		} else {
			p.assignConstant(p.globals[g].name, ir.Zero(g.Type))
		}
	}
}

func (p *printer) printVariable(g *global) {
	if g.Space == types.Uniform && p.isVulkan() && !g.Type.HasOpaque() {
		p.refuse("a uniform outside a block")
	}
	p.markDeclaration(g)
	p.qualifyGlobal(g)
	p.printPrecision(g.Type, g.Precision)
	p.writeAll(p.typeName(g.Type.Innermost()), " ", g.name)
	p.globalDimensions(g)
	switch {
	case g.Init == nil || g.Space != types.Uniform:
	case p.isCore(&uniformDefaults):
		p.initialiser(g.Init)
		return
	default:
		p.diags.Warnf(g.Span, "GLSL %s has no default values for uniforms; the host must set %s", p.version, g.name)
	}
	p.endLine(";")
}

// globalDimensions leaves the length of an array of vertices to the stage's layout.
func (p *printer) globalDimensions(g *global) {
	t := g.Type
	if g.IsPerVertex(p.module.Stage) && (p.module.Stage != types.Geometry || p.module.Modes.InputPrimitive != ir.NoPrimitive) {
		if t = t.Elem; t.Kind == types.Array {
			p.need(&arraysOfArrays)
		}
		p.write("[]")
	}
	p.dimensions(t)
}

func (p *printer) printBlockDeclaration(g *global, block *types.Type) {
	switch g.Space {
	case types.Input, types.Output:
		p.need(&varyingBlocks)
	case types.Uniform, types.PushConstant:
		p.need(&uniformBlocks)
	}
	p.paragraph()
	p.markDeclaration(g)
	p.qualifyGlobal(g)
	p.write(g.blockName)
	p.printMembers(block, func(i int) { p.qualifyMember(g, &g.members[i]) })
	if g.name != "" {
		p.writeAll(" ", g.name)
		p.globalDimensions(g)
	}
	p.endLine(";")
	p.paragraph()
}
