package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// initialiser checks a variable's initialiser, from which the variable takes any sizes that it lacks.
func (c *checker) initialiser(d *declared, x syntax.Expr) tree.Expr {
	switch {
	case d.space == types.Uniform && !d.typ.HasOpaque():
		c.require(x.Extent(), "a uniform's initialiser", uniformDefaults)
	case d.space > types.Private:
		c.errorf(x.Extent(), "a variable of this kind (%s) cannot have an initialiser", d.space)
		return bad
	}
	if !c.has(arrayValues) && d.typ.Contains(isArray) {
		c.require(x.Extent(), "an array's initialiser", arrayValues)
		d.typ = invalid
	}
	e := c.initialValue(d.typ, x, d.name.Span)
	if d.says(syntax.Const) {
		e = withoutLengthEffects(x, e)
	}
	if isUnsized(d.typ) {
		d.typ = typeOf(e)
	}
	inherit(e, d.Precision)
	return e
}

// initialValue returns a value of type t, or of t with the sizes that it lacks. A misfit is blamed on a span.
func (c *checker) initialValue(t *types.Type, x syntax.Expr, blame diag.Span) tree.Expr {
	list, isList := x.(*syntax.List)
	if !isList {
		e := c.value(x)
		return c.coerce(e, sizedLike(t, typeOf(e)), blame, "cannot initialise %[2]s with %[1]s")
	}
	if !c.require(list.Span, "an initialiser list", pack420) || t == invalid {
		return bad
	}
	if t.IsRuntimeArray() {
		t = types.ArrayOf(t.Elem, len(list.Items))
	}
	if t.Members() == 0 {
		return c.fail(blame, "%s cannot be initialised with a list", t)
	}
	if len(list.Items) != t.Members() {
		return c.fail(blame, "%s needs %d values, and the list has %d", t, t.Members(), len(list.Items))
	}
	items := make([]tree.Expr, len(list.Items))
	for i, item := range list.Items {
		items[i] = c.initialValue(t.Member(i), item, item.Extent())
		if i == 0 && isUnsized(t) && !isBad(items[0]) {
			t = t.WithElem(typeOf(items[0]))
		}
	}
	if slices.ContainsFunc(items, isBad) {
		return bad
	}
	return c.build(t, items, list.Span)
}
