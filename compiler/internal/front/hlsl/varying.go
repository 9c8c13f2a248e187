package hlsl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file flattens the parameters and results of the entry point into varyings.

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
	if !t.isData() {
		e.fail(model.span, "%s cannot be an input or an output", t)
	}
	if t.size() > maxFlattened {
		e.fail(model.span, "an input or an output may have at most %d components", maxFlattened)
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
		model.semanticIndex++
		if model.Location.IsSet() && leaf.builtin == types.NotBuiltin {
			model.Location = types.Some(model.Location.Value() + e.locations(&leaf))
		}
		return
	}
	e.spend(t.parts()*globalWords, model.span)
	for i := range t.parts() {
		part := *model
		part.path = append(part.path, i)
		var own modifiers
		if t.class == structClass {
			f := &t.fields()[i]
			own, part.span = f.modifiers, f.span
			e.inheritField(&part, f)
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

// inheritField gives a varying what a field on its path says.
func (e *entry) inheritField(v *varying, f *field) {
	if len(v.path) == 1 {
		v.name = f.name
	} else {
		v.name = e.joined(v.name+"_", f.name, f.span)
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

// stored is the type in which a varying travels: a bool goes as a uint.
func (v *varying) stored() *Type {
	if v.t.scalar == types.Bool {
		return v.t.withScalar(types.Uint)
	}
	return v.t
}
