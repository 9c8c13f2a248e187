package glsl

import (
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// global is a variable of the module as the output declares it.
type global struct {
	// Global is original, or a copy with the slots that Vulkan demands. If a block had to be laid out
	// again it has another type, and parts leads from one to the other.
	*ir.Global
	original *ir.Global
	parts    *part
	// members are a block's, with the qualifiers to print.
	members []types.Field
	packing types.Packing

	// name is empty for a block without an instance name.
	name, blockName string
	// isPredeclared marks what the dialect has as a built-in, and replacesBuiltin a built-in that it lacks.
	isPredeclared, replacesBuiltin bool
	// extent is one more than the highest constant index, and needsLength says that an array
	// of open length, in it or itself, is indexed at run time.
	extent      int
	needsLength bool
}

func (p *printer) surveyGlobals() {
	declared := p.module.Globals
	if p.isVulkan() {
		declared = p.module.GlobalsWithSlots()
	}
	for i, original := range p.module.Globals {
		g := &global{Global: declared[i], original: original, members: original.Type.Innermost().Fields}
		p.globals[original], p.span = g, g.Span
		if g.IsBlock() && g.Space != types.Input && g.Space != types.Output {
			p.layOut(g)
		}
		if !g.IsBlock() && g.Space.IsInterface() {
			p.listStructs(g.Type, true)
		}
		for i := range g.members {
			if g.IsBlock() {
				p.listStructs(g.members[i].Type, true)
			}
		}
	}
	for _, g := range p.module.Globals {
		if !g.Space.IsInterface() {
			p.listStructs(g.Type, false)
		}
	}
	for _, s := range p.module.Specs {
		p.listStructs(s.Default.Type, false)
	}
}

func hasOpenLength(b types.Builtin) bool {
	return b == types.BuiltinClipDistance || b == types.BuiltinCullDistance || b == types.BuiltinTexCoord
}

func (p *printer) surveyIndex(v *ir.Value) {
	array := v.Args[0]
	if array.Op == ir.OpGlobal && array.Type.Elem.IsRuntimeArray() && v.Args[1].Op != ir.OpConst && v.Type.Space >= types.Uniform {
		p.enableNamed("GL_EXT_nonuniform_qualifier")
	}
	if space := v.Type.Space; space != types.Input && space != types.Output || array.Type.Elem.Kind != types.Array {
		return
	}
	g := p.globals[array.Root().Global()]
	if c := v.Args[1].Constant(); c == nil {
		g.needsLength = g.needsLength || hasOpenLength(array.Qualifiers().Builtin)
		g.extent = max(g.extent, min(array.Type.Elem.Len, maxDrawBuffers))
	} else if array.Op == ir.OpGlobal {
		g.extent = max(g.extent, min(int(c.Int(0))+1, array.Type.Elem.Len))
	}
}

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
		if g.name = g.Builtin.Name(g.Space, p.module.Stage); p.isModern() && !p.isSource {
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
