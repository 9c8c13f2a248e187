package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// constructedType returns the type that a callee names, such as vec3 or float[2], or nil if it names none.
func (c *checker) constructedType(callee syntax.Expr) *types.Type {
	var sizes []syntax.Size
	for {
		index, isIndex := callee.(*syntax.Index)
		if !isIndex {
			break
		}
		sizes, callee = append(sizes, syntax.Size{Span: index.Span, X: index.Index}), index.X
	}
	name, isName := callee.(*syntax.Ident)
	if !isName {
		return nil
	}
	t := c.typeNamed(syntax.Name{Text: name.Text, Span: name.Span})
	if t == nil {
		return nil
	}
	if len(sizes) > 0 && !c.require(name.Span, "an array's constructor", arrayValues) {
		return invalid
	}
	slices.Reverse(sizes)
	return c.arrayOf(t, sizes)
}

func (c *checker) constructor(t *types.Type, x *syntax.Call) tree.Expr {
	args := c.exprs.List(len(x.Args))
	for i, arg := range x.Args {
		args[i] = c.value(arg)
	}
	switch {
	case t == invalid || slices.ContainsFunc(args, isBad):
		return bad
	case len(args) == 0:
		return c.fail(x.Span, "the constructor of %s needs arguments", t)
	case t.IsNumeric():
		return c.numericConstructor(t, args, x)
	case t.Kind == types.Opaque && t.Resource.Class == types.Combined && c.module.Env == types.Vulkan:
		return c.combineSampler(t, args, x.Span)
	case t.IsAggregate() && !t.HasOpaque():
		return c.aggregateConstructor(t, args, x)
	}
	return c.fail(x.Span, "%s has no constructor", t)
}

// build makes a value from arguments that are known to suit its type.
func (c *checker) build(t *types.Type, args []tree.Expr, span diag.Span) tree.Expr {
	node := tree.Node{Type: t, Span: span}
	if t.Kind != types.Struct {
		node.Precision = c.operationPrecision(args...)
	}
	if allConstant(args) {
		return c.foldConstruct(node, args)
	}
	if t.Scalars() > diag.MaxScalars {
		return c.fail(span, "this is too large: a value may have at most %d components", diag.MaxScalars)
	}
	return &tree.Construct{Node: node, Args: args}
}

func (c *checker) numericConstructor(t *types.Type, args []tree.Expr, x *syntax.Call) tree.Expr {
	given := 0
	for i, arg := range args {
		switch from, span := typeOf(arg), x.Args[i].Extent(); {
		case !from.IsNumeric():
			return c.fail(span, "%s cannot be made from %s", t, from)
		case given >= t.Scalars():
			return c.fail(span, "too many arguments: %s already has all its components", t)
		case t.Kind == types.Matrix && from.Kind == types.Matrix:
			if len(args) > 1 {
				return c.fail(span, "a matrix in a matrix's constructor must be the only argument")
			}
			c.require(span, "making a matrix from a matrix", matrixOfMatrix)
			given = t.Scalars()
		default:
			given += from.Scalars()
		}
	}
	if given > 1 && given < t.Scalars() {
		return c.fail(x.Span, "%s needs %d components, and is given %d", t, t.Scalars(), given)
	}
	return c.build(t, args, x.Span)
}

func (c *checker) aggregateConstructor(t *types.Type, args []tree.Expr, x *syntax.Call) tree.Expr {
	if isArray(t) {
		t = sizedLike(t, types.ArrayOf(typeOf(args[0]), len(args)))
	}
	if len(args) != t.Members() {
		return c.fail(x.Span, "the constructor of %s needs %d arguments, and is given %d", t, t.Members(), len(args))
	}
	for i := range args {
		args[i] = c.coerce(args[i], t.Member(i), x.Args[i].Extent(), "this argument is %s, and must be %s")
	}
	if slices.ContainsFunc(args, isBad) {
		return bad
	}
	return c.build(t, args, x.Span)
}

// combineSampler is Vulkan's sampler2D(texture, sampler).
func (c *checker) combineSampler(t *types.Type, args []tree.Expr, span diag.Span) tree.Expr {
	texture := t.Resource
	texture.Class, texture.Shadow = types.Texture, false
	if len(args) != 2 || typeOf(args[0]) != types.OpaqueOf(texture) || isArray(typeOf(args[1])) || !isOpaque(typeOf(args[1]), types.Sampler) {
		return c.fail(span, "%s is made from a %s and a sampler", t, texture)
	}
	return &tree.Operation{Node: tree.Node{Type: t, Precision: precisionOf(args[0]), Span: span}, Op: ir.OpCombine, Args: args}
}
