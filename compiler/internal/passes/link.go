package passes

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Link checks the interfaces of a vertex and a fragment shader against each other. If they agree, it
// drops the inputs that the fragment shader does not read, and makes the outputs that nothing reads
// private, so that Run removes whatever computes them. The vertex shader must not have been through Run;
// if the fragment shader has, inputs that only dead code read go too.
func Link(vertex, fragment *ir.Module, diags *diag.List) {
	reads := globalUses(fragment)
	declared, needed := indexInterface(vertex), map[*ir.Global]bool{}
	for _, g := range fragment.Globals {
		_, read := reads[g]
		switch {
		case isVarying(g, types.Input):
			out := declared.outputFor(g)
			checkInput(fragment, g, out, diags)
			needed[out] = needed[out] || read
		case g.Space >= types.Uniform && g.Space <= types.PushConstant && g.Builtin == types.NotBuiltin && fragment.Env != types.Vulkan:
			checkUniform(vertex, g, declared.byName[keyOf(g, g.Space)], diags)
		}
	}
	if diags.HasErrors() {
		return
	}
	fragment.Globals = slices.DeleteFunc(fragment.Globals, func(g *ir.Global) bool {
		_, read := reads[g]
		return isVarying(g, types.Input) && !read
	})
	hideOutputs(vertex, fragment, needed)
}

// hideOutputs makes private the outputs that are not needed, where nothing else depends on them.
func hideOutputs(vertex, fragment *ir.Module, needed map[*ir.Global]bool) {
	uses, privates := globalUses(vertex), map[*ir.Global]*ir.Global{}
	taken := inputLocations(fragment)
	for i, g := range vertex.Globals {
		if isVarying(g, types.Output) && !needed[g] && !isCaptured(vertex, g) && !uses[g].passed && !taken.overlaps(g) {
			privates[g] = privateLike(g)
			vertex.Globals[i] = privates[g]
		}
	}
	moveGlobals(vertex, privates)
}

// checkInput compares an input with the output that feeds it, if there is one.
func checkInput(fragment *ir.Module, in, out *ir.Global, diags *diag.List) {
	name, version := linkName(in), fragment.Version
	if out == nil {
		if in.StaticUse {
			diags.Errorf(in.Span, "the fragment shader reads '%s', but the vertex shader has no such output", name)
		}
		return
	}
	// Vulkan lets an input take the first lanes of a wider output.
	narrows := fragment.Env == types.Vulkan && out.Type.Kind == types.Vector && in.Type.IsScalarOrVector() &&
		in.Type.Scalar == out.Type.Scalar && in.Type.Len <= out.Type.Len
	here, there := cmp.Or(in.Interpolation, types.Smooth), cmp.Or(out.Interpolation, types.Smooth)
	switch {
	case !narrows && !sameType(out.Type, in.Type, fragment.Env != types.Vulkan):
		reportTypes(diags, in, out)
	case fragment.Env != types.Vulkan && !version.AtLeast(430, 310) && here != there:
		diags.Errorf(in.Span, "'%s' is %s here, but %s in the vertex shader", name, here, there)
	case version == types.ES100 && in.Has(types.Invariant) != out.Has(types.Invariant):
		diags.Errorf(in.Span, "'%s' must be invariant in both shaders or in neither", name)
	}
}

// checkUniform compares a uniform with its namesake in the vertex shader, if there is one.
func checkUniform(vertex *ir.Module, g, other *ir.Global, diags *diag.List) {
	switch {
	case other == nil:
	case !sameType(other.Type, g.Type, true):
		reportTypes(diags, g, other)
	case vertex.Version.IsES() && g.StaticUse && other.StaticUse && g.Precision != other.Precision:
		diags.Errorf(g.Span, "the uniform '%s' is %s here, but %s in the vertex shader", linkName(g), g.Precision, other.Precision)
	case g.Binding.IsSet() && other.Binding.IsSet() && g.Binding != other.Binding:
		diags.Errorf(g.Span, "'%s' has binding %d here, but %d in the vertex shader", linkName(g), g.Binding.Value(), other.Binding.Value())
	}
}

func reportTypes(diags *diag.List, here, there *ir.Global) {
	if here.Type.String() == there.Type.String() {
		diags.Errorf(here.Span, "'%s' has other members here than in the vertex shader", linkName(here))
	} else {
		diags.Errorf(here.Span, "'%s' is %s here, but %s in the vertex shader", linkName(here), here.Type, there.Type)
	}
}

// sameType compares the types of two shaders, whose structs are never identical.
func sameType(a, b *types.Type, byName bool) bool {
	// Structs may repeat one member type level after level, so each is compared once.
	agreed := map[*types.Type]*types.Type{}
	var same func(a, b *types.Type) bool
	same = func(a, b *types.Type) bool {
		switch {
		case a == b || agreed[a] == b:
			return true
		case a.Kind != b.Kind || !a.IsAggregate():
			return false
		case a.Kind == types.Array:
			return a.Len == b.Len && same(a.Elem, b.Elem)
		}
		agreed[a] = b
		return (!byName || a.Name == b.Name) && slices.EqualFunc(a.Fields, b.Fields, func(x, y types.Field) bool {
			return (!byName || x.Name == y.Name) && same(x.Type, y.Type)
		})
	}
	return same(a, b)
}
