package glsl

import (
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// nameAsBuiltin names an interface variable that is a built-in in the module or in the output.
func (p *printer) nameAsBuiltin(g *global) bool {
	switch g.Builtin {
	case types.NotBuiltin:
		if g.Space != types.Output || p.module.Stage != types.Fragment || p.isModern() {
			return false
		}
		g.name = p.legacyColourName(g)
	case types.BuiltinState:
		g.name = g.Name
		p.needWord(g.name)
	case types.BuiltinPerVertex:
		if g.Type.Kind == types.Array {
			g.name = "gl_" + g.Space.String()
		}
	case types.BuiltinFragColor, types.BuiltinFragData:
		g.name = g.Builtin.Name(g.Space, p.module.Stage)
		if p.isModern() && !p.isSource {
			g.name, g.replacesBuiltin = "f"+g.name[len("gl_F"):], true
			return true
		}
		p.needDrawBuffers(g.extent)
	default:
		g.name = p.nameOfBuiltin(g.Builtin, g.Space)
	}
	g.isPredeclared = true
	if g.name != "" {
		recordChange(p.renamed.Globals, g.original, g.Name, g.name)
	}
	return true
}

// legacyColourName returns the part of gl_FragColor or gl_FragData that stands for a fragment output.
func (p *printer) legacyColourName(g *global) string {
	t, location := g.Type.Innermost(), g.Location.Or(0)
	isAlone := !slices.ContainsFunc(p.module.Globals, func(other *ir.Global) bool {
		return other != g.original && other.Space == types.Output && other.Builtin == types.NotBuiltin
	})
	switch {
	case t.Scalar != types.Float || g.Index.Or(0) > 0 || g.Type != t && (location > 0 || t.Len < 4) || !isAlone && !g.Location.IsSet():
		p.refuse("a fragment output such as " + g.Name)
	case g.Type != t:
		p.needDrawBuffers(g.extent)
		return "gl_FragData"
	}
	name := "gl_FragColor"
	if !isAlone || location > 0 {
		p.needDrawBuffers(location + 1)
		name = "gl_FragData[" + strconv.Itoa(location) + "]"
	}
	if t.Scalars() < 4 {
		name += "." + "xyzw"[:t.Scalars()]
	}
	return name
}

func (p *printer) needDrawBuffers(count int) {
	if count > 1 && p.version.IsES() {
		p.enable(builtins.EXT_draw_buffers)
	}
}

// counterparts pairs the built-ins that OpenGL and Vulkan name differently.
var counterparts = [types.LastBuiltin + 1]types.Builtin{
	types.BuiltinVertexIndex: types.BuiltinVertexID, types.BuiltinVertexID: types.BuiltinVertexIndex,
	types.BuiltinInstanceIndex: types.BuiltinInstanceID, types.BuiltinInstanceID: types.BuiltinInstanceIndex,
}

func (p *printer) nameOfBuiltin(builtin types.Builtin, space types.Space) string {
	spelling, found := p.target.SpellVariable(builtin, space)
	if other := counterparts[builtin]; !found && other != types.NotBuiltin {
		spelling, _ = p.target.SpellVariable(other, space)
	}
	switch {
	// The front end takes gl_PointCoord in 1.10, as Mesa does, but it came with 1.20.
	case !p.adopt(spelling), builtin == types.BuiltinPointCoord && !p.isSource && !p.version.AtLeast(120, 100):
		p.refuse(builtin.Name(space, p.module.Stage))
	case builtin == types.BuiltinFragDepth && p.module.Modes.EarlyFragmentTests && p.version.IsES():
		p.refuse("gl_FragDepth beside early fragment tests")
	}
	p.needPointSize(builtin)
	return spelling.Name
}

// nameOfBuiltinMember names a member of gl_PerVertex, which has in any stage what a vertex shader writes.
func (p *printer) nameOfBuiltinMember(builtin types.Builtin, space types.Space) string {
	if p.module.Stage == types.Fragment {
		return p.nameOfBuiltin(builtin, space)
	}
	spelling, _ := p.spellVertexOutput(builtin)
	if !p.adopt(spelling) {
		return p.nameOfBuiltin(builtin, space)
	}
	p.needPointSize(builtin)
	return spelling.Name
}

func (p *printer) spellVertexOutput(builtin types.Builtin) (builtins.Spelling, bool) {
	asVertex := *p.target
	asVertex.Stage = types.Vertex
	return asVertex.SpellVariable(builtin, types.Output)
}

func (p *printer) needPointSize(builtin types.Builtin) {
	switch stage := p.module.Stage; {
	case builtin != types.BuiltinPointSize || stage == types.Vertex:
	case stage == types.Geometry:
		p.need(&geometryPoints)
	default:
		p.need(&tessellatedPoints)
	}
}

// redeclare prints what the module says of a built-in beyond its predeclared form.
func (p *printer) redeclare(g *global) {
	switch {
	case g.Builtin == types.NotBuiltin:
	case g.Builtin == types.BuiltinPerVertex:
		p.redeclareBlock(g)
	case hasOpenLength(g.Builtin) && g.Type.Len > 0 && (g.needsLength || g.Has(types.Redeclared)),
		g.Interpolation != types.DefaultInterpolation && g.Has(types.Redeclared) && p.isSource:
		p.printVariable(g)
	default:
		p.requalify(g.name, &g.Qualifiers, g.Space)
	}
}

// requalify prints the statements that make a built-in invariant or precise.
func (p *printer) requalify(name string, q *types.Qualifiers, space types.Space) {
	if q.Has(types.Invariant) && p.allowsInvariant(space) {
		p.endLine("invariant " + name + ";")
	}
	if q.Has(types.Precise) && p.obtainPrecise() {
		p.endLine("precise " + name + ";")
	}
}

func (p *printer) redeclareBlock(g *global) {
	block := g.Type.Innermost()
	if !g.needsLength && !g.Has(types.Redeclared) || !p.isSource && !p.obtain(&builtinBlocks) {
		for i := range block.Fields {
			if field := &block.Fields[i]; g.name == "" {
				member := &ir.Global{Type: field.Type, Space: g.Space, Qualifiers: field.Qualifiers, Span: g.Span}
				member.Flags &^= types.Redeclared
				p.redeclare(&global{Global: member, name: field.Builtin.Name(g.Space, p.module.Stage), needsLength: g.needsLength && p.hasMember(g, field)})
			}
		}
		return
	}
	g.blockName = "gl_PerVertex"
	if p.module.Stage == types.Fragment {
		g.blockName = "gl_PerFragment"
	}
	g.members = slices.DeleteFunc(slices.Clone(block.Fields), func(field types.Field) bool { return !p.hasMember(g, &field) })
	for i := range g.members {
		g.members[i].Name = g.members[i].Builtin.Name(g.Space, p.module.Stage)
	}
	p.printBlockDeclaration(g, types.NewBlock(g.blockName, g.members))
}

// hasMember reports whether the output can have a member of a built-in block, and enables what that needs.
func (p *printer) hasMember(g *global, member *types.Field) bool {
	spelling, _ := p.spellVertexOutput(member.Builtin)
	if p.module.Stage == types.Fragment {
		spelling, _ = p.target.SpellVariable(member.Builtin, g.Space)
	}
	return p.isSource || p.adopt(spelling)
}
