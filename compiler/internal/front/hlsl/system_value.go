package hlsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file declares the built-in variables behind system values.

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
			members = append(members, types.Field{Name: described.Name, Type: described.Type, Qualifiers: described.Qualifiers})
			inVertices = append(inVertices, group...)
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
	if described.Type.Kind == types.Array {
		e.shareArray(described, group)
	}
	return described
}

// shareArray gives each varying its elements of a built-in array, and the array its length.
func (e *entry) shareArray(described *builtins.Variable, group []*varying) {
	length := 0
	for _, v := range group {
		if v.builtin == types.BuiltinSampleMask {
			length = 0
		}
		v.offset, length = length, length+v.t.count()
		if length > max(described.MaxLen, described.Type.Len) {
			e.fail(v.span, "this system value has at most %d components", max(described.MaxLen, described.Type.Len))
		}
	}
	if described.Type.Len == 0 {
		described.Type = types.ArrayOf(described.Type.Elem, length)
	}
	if isDistance(group[0].builtin) {
		described.Flags |= types.Redeclared
	}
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
