package hlsl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// port is a parameter, a result or a stream of the entry point: a tree whose leaves are varyings.
type port struct {
	t      *Type
	leaves []*varying
}

// varying is a scalar, vector or matrix that enters or leaves the stage.
type varying struct {
	modifiers
	name  string
	t     *Type
	span  diag.Span
	space types.Space
	// vertices is the length of the array that holds it for each vertex, or 0.
	vertices int
	// parameter and path say where it is in the source's terms.
	parameter *tree.Var
	path      []int

	builtin  types.Builtin
	variable *tree.Var
	// field is its member of gl_in or gl_out, and offset its first element in a built-in array.
	field, offset int
}

// addPort flattens a type. The model has what the leaves inherit.
func (e *entry) addPort(t *Type, model varying) *port {
	if !t.isData() || t.count() > mostFlattened {
		e.fail(model.span, "%s cannot be an input or an output", t)
	}
	first := len(e.varyings)
	e.flatten(t, &model)
	return &port{t, slices.Clone(e.varyings[first:])}
}

// flatten adds the leaves of t. An explicit location or a semantic's number counts on in model.
func (e *entry) flatten(t *Type, model *varying) {
	if !e.isSplit(t, model.space) {
		leaf := *model
		leaf.t, leaf.path = t, slices.Clone(model.path)
		e.classify(&leaf)
		e.varyings = append(e.varyings, &leaf)
		if model.semanticIndex++; model.Location.IsSet() && leaf.builtin == types.NotBuiltin {
			model.Location = types.Some(model.Location.Value() + e.locations(&leaf))
		}
		return
	}
	e.spend(t.parts()*wordsPerPart*wordsPerPart, model.span)
	for i := range t.parts() {
		part := *model
		part.path = append(part.path, i)
		var own modifiers
		if t.class == structClass {
			f := &t.fields()[i]
			own, part.span = f.modifiers, f.span
			part.inherit(f)
		} else {
			part.name += strconv.Itoa(i)
		}
		e.flatten(splitPart(t, i), &part)
		if own.semantic == "" {
			model.semanticIndex = part.semanticIndex
		}
		if !own.Location.IsSet() {
			model.Location = part.Location
		}
	}
}

func (v *varying) inherit(f *field) {
	if len(v.path) == 1 {
		v.name = f.name
	} else {
		v.name += "_" + f.name
	}
	if f.semantic != "" {
		v.semantic, v.semanticIndex = f.semantic, f.semanticIndex
	}
	v.Location, v.Index, v.Builtin = cmp.Or(f.Location, v.Location), cmp.Or(f.Index, v.Index), cmp.Or(f.Builtin, v.Builtin)
	v.Interpolation, v.Flags = cmp.Or(f.Interpolation, v.Interpolation), v.Flags|f.Flags
}

// isSplit reports whether a type is taken apart. So is a matrix that cannot be a varying as it is.
func (e *entry) isSplit(t *Type, space types.Space) bool {
	return t.isAggregate() || t.ir.Kind == types.Matrix && (!t.scalar.IsFloat() || e.stage == types.Fragment && space == types.Output)
}

func splitPart(t *Type, i int) *Type {
	if t.class == matrixClass {
		return vectorOf(t.scalar, t.columns)
	}
	return t.part(i)
}

func (e *entry) locations(v *varying) int {
	return v.t.ir.Locations(e.stage == types.Vertex && v.space == types.Input)
}

// stored is the type in which a varying travels: a bool goes as a uint.
func (v *varying) stored() *Type {
	if v.t.scalar == types.Bool {
		return v.t.withScalar(types.Uint)
	}
	return v.t
}

// declareVaryings makes the globals. Locations follow declaration order, with a patch's after its
// control points', and pass over those that the source names.
func (e *entry) declareVaryings(space types.Space) {
	var plain, builtIn []*varying
	for _, v := range e.varyings {
		if v.space == space && v.builtin == types.NotBuiltin {
			plain = append(plain, v)
		} else if v.space == space {
			builtIn = append(builtIn, v)
		}
	}
	e.declareBuiltins(builtIn)
	slices.SortStableFunc(plain, func(a, b *varying) int { return cmp.Compare(a.Flags&types.Patch, b.Flags&types.Patch) })
	taken, next := e.claimLocations(plain)
	for _, v := range plain {
		if e.stage == types.Compute {
			e.fail(v.span, "a compute shader has no outputs")
		}
		for size := e.locations(v); !v.Location.IsSet(); next++ {
			if !slices.ContainsFunc(taken, func(r [2]int) bool { return r[0] < next+size && next < r[1] }) {
				v.Location, next = types.Some(next), next+size-1
			}
		}
		e.declarePlain(v)
	}
}

// claimLocations returns the ranges that the source names, and the first location to give to the rest.
func (e *entry) claimLocations(plain []*varying) (taken [][2]int, next int) {
	for _, v := range plain {
		if v.semantic == "SV_TARGET" && e.stage == types.Fragment && v.space == types.Output {
			v.Location = types.Some(v.Location.Or(v.semanticIndex))
			next = max(next, v.Location.Value()+1)
		}
		if !v.Location.IsSet() {
			continue
		}
		start, end := v.Location.Value(), v.Location.Value()+e.locations(v)
		if v.Index.Or(0) == 0 && slices.ContainsFunc(taken, func(r [2]int) bool { return r[0] < end && start < r[1] }) {
			e.errors.Errorf(v.span, "location %d is used twice", start)
		}
		if v.Index.Or(0) == 0 {
			taken = append(taken, [2]int{start, end})
		}
	}
	return taken, next
}

func (e *entry) declarePlain(v *varying) {
	t := v.stored().ir
	if v.vertices > 0 {
		t = types.ArrayOf(t, v.vertices)
	}
	v.variable = e.addGlobal(e.uniqueName(v), t, v.space, v.span)
	g := v.variable.Global
	g.Location, g.Index, g.Stream, g.Flags = v.Location, v.Index, v.Stream, v.Flags&(types.Patch|types.Precise)
	readByPixels := e.stage == types.Fragment && v.space == types.Input
	if readByPixels || v.space == types.Output && e.stage != types.Fragment && !v.Has(types.Patch) {
		g.Interpolation = v.Interpolation
		if v.Has(types.PerSample) {
			g.Flags |= types.PerSample
		} else {
			g.Flags |= v.Flags & types.Centroid
		}
	}
	if readByPixels && v.t.scalar != types.Float {
		g.Interpolation = types.Flat
	}
}

func (e *entry) uniqueName(v *varying) string {
	base := v.space.String() + "_" + cmp.Or(v.name, strings.ToLower(strings.TrimPrefix(v.semantic, "SV_")), "value")
	name := base
	for e.names[name] > 0 {
		e.names[base]++
		name = base + "_" + strconv.Itoa(e.names[base])
	}
	e.names[name] = 1
	return name
}

// declareBuiltins makes one variable for each built-in, and gl_in or gl_out for those of vertices.
// Distances and tessellation factors share one array, in the order of their semantics' numbers.
func (e *entry) declareBuiltins(all []*varying) {
	slices.SortStableFunc(all, func(a, b *varying) int {
		return cmp.Or(cmp.Compare(a.builtin, b.builtin), cmp.Compare(a.semanticIndex, b.semanticIndex))
	})
	var members []types.Field
	var inVertices []*varying
	for len(all) > 0 {
		count := len(all)
		if other := slices.IndexFunc(all, func(v *varying) bool { return v.builtin != all[0].builtin }); other >= 0 {
			count = other
		}
		group := all[:count]
		all = all[count:]
		described := e.describeBuiltin(group)
		if first := group[0]; first.vertices > 0 && isVertexMember(first.builtin) {
			for _, v := range group {
				v.field = len(members)
			}
			members, inVertices = append(members, types.Field{Name: described.Name, Type: described.Type, Qualifiers: described.Qualifiers}), append(inVertices, group...)
			continue
		}
		variable := e.addGlobal(described.Name, described.Type, group[0].space, group[0].span)
		variable.Global.Qualifiers = described.Qualifiers
		for _, v := range group {
			v.variable, v.vertices = variable, 0
		}
	}
	if members != nil {
		e.declareVertexBlock(members, inVertices)
	}
}

func (e *entry) describeBuiltin(group []*varying) *builtins.Variable {
	first, target := group[0], e.target
	space := first.space
	if first.vertices > 0 && isVertexMember(first.builtin) {
		target.Stage, space = types.Vertex, types.Output
	}
	spelling, _ := target.SpellVariable(first.builtin, space)
	for _, extension := range spelling.Extensions {
		target.Enable(extension)
	}
	described := target.Variable(spelling.Name)
	for _, v := range group {
		if v.t.ir.Kind == types.Matrix || v.vertices != first.vertices && isVertexMember(v.builtin) {
			e.fail(v.span, "%s does not suit this system value", v.t)
		}
	}
	if described.Type.Kind != types.Array {
		return described
	}
	length := 0
	for _, v := range group {
		if v.builtin == types.BuiltinSampleMask {
			length = 0
		}
		if v.offset, length = length, length+v.t.count(); length > max(described.MaxLen, described.Type.Len) {
			e.fail(v.span, "this system value has at most %d components", max(described.MaxLen, described.Type.Len))
		}
	}
	if described.Type.Len == 0 {
		described.Type = types.ArrayOf(described.Type.Elem, length)
	}
	if isDistance(first.builtin) {
		described.Flags |= types.Redeclared
	}
	return described
}

func (e *entry) declareVertexBlock(members []types.Field, users []*varying) {
	first := users[0]
	t := types.ArrayOf(types.NewBlock("gl_PerVertex", members), first.vertices)
	block := e.addGlobal("gl_"+first.space.String(), t, first.space, first.span)
	block.Global.Builtin = types.BuiltinPerVertex
	for i := range members {
		block.Global.Flags |= members[i].Flags & types.Redeclared
	}
	for _, v := range users {
		v.variable = block
	}
}
