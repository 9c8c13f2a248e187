package spirv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// view is a pointer to built-ins. SPIR-V may hold them in a block or apart, each with its own array
// over the vertices; GLSL has gl_in, gl_out and plain variables. Indexing a view arrives at those.
type view struct {
	space types.Space
	t     *declaredType
	// notes are those of the built-in, or nil while the view is of a whole block.
	notes *annotations
	// perVertex says that t is still the array over the vertices; after that, vertex is the index.
	perVertex bool
	vertex    *ir.Value
}

type builtinKey struct {
	builtin types.Builtin
	space   types.Space
}

func builtinOf(notes *annotations) types.Builtin {
	b, _ := spv.Builtins.Value(uint32(notes.number(spv.DecorationBuiltIn).Value()))
	return b
}

// perVertexMembers are those of gl_in and gl_out, in order.
var perVertexMembers = []types.Builtin{types.BuiltinPosition, types.BuiltinPointSize, types.BuiltinClipDistance, types.BuiltinCullDistance}

// builtinView returns the view of a variable that is or holds built-ins, and nil for any other.
func (r *reader) builtinView(e *entity, t *declaredType, space types.Space) *view {
	v := &view{space: space, t: t}
	if e.has(spv.DecorationBuiltIn) {
		v.notes = &e.annotations
	} else if inner := t.innermost(); len(inner.Fields) == 0 || !inner.source.member(0).has(spv.DecorationBuiltIn) {
		return nil
	}
	r.require(space == types.Input || space == types.Output, "of a built-in must be an input or an output")
	if v.notes == nil || slices.Contains(perVertexMembers, builtinOf(v.notes)) {
		v.perVertex = (&ir.Global{Type: t.Type, Space: space}).IsPerVertex(r.m.Stage)
	}
	return v
}

// declarePerVertexBlocks makes gl_in and gl_out of the built-ins that the entry point has for each vertex.
func (r *reader) declarePerVertexBlocks() {
	_, listed := spv.String(r.entry.Operands[2:])
	for _, space := range []types.Space{types.Input, types.Output} {
		var fields []types.Field
		g := &ir.Global{Name: "gl_" + space.String(), Space: space, Qualifiers: types.Qualifiers{Builtin: types.BuiltinPerVertex}}
		vertices := 0
		for _, id := range listed {
			if v := r.id(id).view; v != nil && v.perVertex && v.space == space {
				r.in = r.id(id).definition
				fields = r.addPerVertexFields(fields, v.notes, v.t.parts[0])
				vertices, g.Span = max(vertices, v.t.Len), r.in.span(r.file)
			} else if v != nil && v.space == space && v.isCaptured() {
				r.declareCapturedBlock(r.id(id))
			}
		}
		if len(fields) > 0 {
			slices.SortFunc(fields, func(a, b types.Field) int { return cmp.Compare(a.Builtin, b.Builtin) })
			g.Type = types.ArrayOf(types.NewBlock("gl_PerVertex", fields), vertices)
			r.builtins[builtinKey{g.Builtin, space}], r.m.Globals = g, append(r.m.Globals, g)
		}
	}
}

// isCaptured reports whether the view is of a block from which transform feedback takes a member.
func (v *view) isCaptured() bool {
	return v.notes == nil && v.space == types.Output && slices.ContainsFunc(v.t.Fields, func(f types.Field) bool { return f.XfbOffset.IsSet() })
}

// declareCapturedBlock keeps the outputs together, since only a redeclared gl_PerVertex can give them offsets.
func (r *reader) declareCapturedBlock(e *entity) {
	r.in = e.definition
	g := &ir.Global{Type: types.NewBlock("gl_PerVertex", r.addPerVertexFields(nil, nil, e.view.t)), Space: types.Output, Span: r.in.span(r.file), StaticUse: true}
	qualify(&g.Qualifiers, &e.annotations)
	g.Builtin, g.Flags = types.BuiltinPerVertex, types.Redeclared
	r.builtins[builtinKey{g.Builtin, g.Space}], r.m.Globals = g, append(r.m.Globals, g)
}

// addPerVertexFields adds one built-in, or without notes, the members of a block.
func (r *reader) addPerVertexFields(fields []types.Field, notes *annotations, elem *declaredType) []types.Field {
	add := func(notes *annotations, t *types.Type) {
		b := builtinOf(notes)
		if slices.Contains(perVertexMembers, b) && !slices.ContainsFunc(fields, func(f types.Field) bool { return f.Builtin == b }) {
			g := r.describeBuiltin(notes, t, types.Vertex, types.Output)
			g.XfbOffset = notes.number(spv.DecorationOffset)
			fields = append(fields, types.Field{Name: g.Name, Type: g.Type, Qualifiers: g.Qualifiers})
		}
	}
	if notes != nil {
		add(notes, elem.Type)
		return fields
	}
	for i := range elem.Fields {
		add(elem.source.member(uint32(i)), elem.Member(i))
	}
	return fields
}

// describeBuiltin returns a built-in as GLSL declares it.
func (r *reader) describeBuiltin(notes *annotations, declared *types.Type, stage types.Stage, space types.Space) *ir.Global {
	b := builtinOf(notes)
	variable := findBuiltin(b, stage, space)
	if variable == nil {
		r.fail("the built-in %s is not supported as an %sput of a %s shader",
			spv.KindBuiltIn.Name(uint32(notes.number(spv.DecorationBuiltIn).Value())), space, stage)
	}
	g := &ir.Global{Name: b.Name(space, stage), Type: variable.Type, Space: space, Qualifiers: variable.Qualifiers, Span: r.in.span(r.file)}
	if g.Type.IsRuntimeArray() {
		r.require(declared.Kind == types.Array && 0 < declared.Len && declared.Len <= variable.MaxLen, "names "+g.Name+", which has too many elements or none")
		g.Type = types.ArrayOf(g.Type.Elem, declared.Len)
	}
	g.Precision = r.precisionOf(notes, g.Type)
	if notes.has(spv.DecorationInvariant) {
		g.Flags |= types.Invariant
	}
	return g
}

func findBuiltin(b types.Builtin, stage types.Stage, space types.Space) *builtins.Variable {
	if (b == types.BuiltinLayer || b == types.BuiltinViewportIndex) && space == types.Output && stage < types.Geometry {
		stage = types.Geometry
	}
	for _, env := range []types.Env{types.Vulkan, types.OpenGL} {
		target := builtins.NewTarget(types.Version{Number: 460}, stage, env)
		if spelling, found := target.SpellVariable(b, space); found && b != types.NotBuiltin {
			for _, extension := range spelling.Extensions {
				target.Enable(extension)
			}
			return target.Variable(spelling.Name)
		}
	}
	return nil
}

// restoreLegacyBuiltin recognises the ordinary variable that the writer makes of a built-in which SPIR-V lacks.
func (r *reader) restoreLegacyBuiltin(g *ir.Global) {
	if !strings.HasPrefix(g.Name, "gl_") {
		return
	}
	version := r.m.Version
	variable := builtins.NewTarget(version, r.m.Stage, r.m.Env).Variable(g.Name)
	if variable == nil && version.AtLeast(150, 0) {
		version.Profile = types.Compatibility
		variable = builtins.NewTarget(version, r.m.Stage, r.m.Env).Variable(g.Name)
	}
	if variable == nil || variable.Space != g.Space || variable.Builtin == types.BuiltinPerVertex {
		return
	}
	_, inSPIRV := spv.Builtins.Word(variable.Builtin)
	if !inSPIRV && variable.Type.Depth() == g.Type.Depth() && variable.Type.Innermost().String() == g.Type.Innermost().String() {
		g.Builtin, g.Location, r.m.Version = variable.Builtin, 0, version
	}
}

// stepInto indexes a view.
func (r *reader) stepInto(v view, index *ir.Value) place {
	if v.perVertex {
		v.perVertex, v.vertex, v.t = false, r.asIndex(index), v.t.parts[0]
		return r.resolve(&v)
	}
	r.require(v.t.Kind == types.Struct, "indexes an array of built-in blocks in a stage that has none")
	i := r.memberIndex(v.t.Type, index)
	v.notes, v.t = v.t.source.member(uint32(i)), v.t.parts[i]
	return r.resolve(&v)
}

// resolve returns a view as an address, once it names one built-in of one vertex.
func (r *reader) resolve(v *view) place {
	if v.perVertex || v.notes == nil {
		return place{view: v}
	}
	key := builtinKey{builtinOf(v.notes), v.space}
	block, field := r.builtins[builtinKey{types.BuiltinPerVertex, v.space}], -1
	if block != nil {
		field = slices.IndexFunc(block.Type.Innermost().Fields, func(f types.Field) bool { return f.Builtin == key.builtin })
	}
	if v.vertex != nil {
		r.require(field >= 0 && !block.Type.Block, "names a built-in that the entry point does not have for each vertex")
		return place{address: r.b.Member(r.b.Index(r.addressOf(block), v.vertex), field)}
	}
	if field >= 0 && block.Type.Block {
		return place{address: r.b.Member(r.addressOf(block), field)}
	}
	if r.builtins[key] == nil {
		r.builtins[key] = r.describeBuiltin(v.notes, v.t.Type, r.m.Stage, v.space)
		r.m.Globals = append(r.m.Globals, r.builtins[key])
	}
	address := r.addressOf(r.builtins[key])
	if !spv.IsSubgroupMask(key.builtin) {
		return place{address: address}
	}
	lanes := r.newLocal("mask", types.VectorOf(types.Uint, 4))
	r.b.Store(lanes, r.maskAsLanes(r.b.Load(address)))
	return place{address: lanes}
}

func (r *reader) maskAsLanes(mask *ir.Value) *ir.Value {
	return r.resize(r.typed(ir.OpBitcast, types.VectorOf(types.Uint, 2), mask), 4)
}
