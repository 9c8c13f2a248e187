package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has HLSL's conversions: implicit ones, casts and constructors.

// converts reports whether HLSL converts a value implicitly.
func converts(from, to *Type) bool {
	switch {
	case from.sameAs(to):
		return true
	case from.isNumeric() && to.isNumeric():
		return reshapes(from, to)
	case from.class == constantsClass:
		return inherits(from.elem, to)
	case from.class == structClass:
		return inherits(from, to)
	}
	return from.class == arrayClass && to.class == arrayClass && from.length == to.length && from.length > 0 &&
		from.count() == to.count() && from.isData() && converts(from.elem, to.elem)
}

// reshapes reports whether one numeric shape becomes another, by a splat or a truncation if need be.
func reshapes(from, to *Type) bool {
	switch {
	case from.count() == 1 || to.count() == 1:
		return true
	case from.class == to.class:
		return from.rows >= to.rows && from.columns >= to.columns
	}
	return from.count() == to.count() || from.ir.Kind == types.Vector && to.ir.Kind == types.Vector && from.count() > to.count()
}

// convert does an implicit conversion.
func (c *checker) convert(x operand, t *Type) operand {
	if x.t == t {
		return x
	}
	if !converts(x.t, t) {
		c.fail(x.span, "cannot convert %s to %s", x.t, t)
	}
	if t.isNumeric() && x.t.count() > t.count() {
		c.errors.Warnf(x.span, "%s is truncated to %s", x.t, t)
	}
	return c.builderAt(x.span).cast(x, t)
}

// cast does an explicit conversion. It needs a builder of its own.
func (b *builder) cast(x operand, t *Type) operand {
	switch {
	case x.t.sameAs(t) || x.t.isNumeric() && x.t.ir == t.ir && reshapes(x.t, t):
		x.t, x.span = t, b.span
		return x
	case t == voidType:
		b.run(x)
		return b.nothing()
	case x.t.isNumeric() && t.isNumeric():
		if reshapes(x.t, t) {
			return b.finish(b.reshape(x, t))
		}
	case x.t.class == constantsClass:
		return b.finish(b.builderAt(b.span).cast(b.firstFields(b.once(x), x.t.elem), t))
	case inherits(x.t, t):
		return b.finish(b.firstFields(b.once(x), t))
	case !x.t.isData() || !t.isData() || t.ir.IsRuntimeArray():
	case x.t.isNumeric() && x.t.count() == 1:
		return b.finish(b.fill(b.once(x), t))
	case x.t.count() >= t.count():
		return b.finish(b.assemble(t, b.newSupply([]operand{x})))
	}
	b.fail(b.span, "cannot convert %s to %s", x.t, t)
	return operand{}
}

// firstFields makes a struct of as many fields as it has from x, which may be repeated.
func (b *builder) firstFields(x operand, t *Type) operand {
	return b.aggregate(t, func(i int) operand { return b.part(x, i) })
}

func (b *builder) reshape(x operand, t *Type) operand {
	from := x.t
	switch {
	case from.count() == 1 && t.ir.Kind == types.Matrix:
		x = b.builderAt(b.span).cast(x, scalarOf(t.scalar))
		if t.scalar.IsFloat() && x.constant() == nil {
			return b.op(ir.OpSplat, t, x)
		}
		x = b.once(x)
		return b.components(t, func(int) operand { return x })
	case x.writable && from.class == vectorClass && from.scalar == t.scalar && from.count() > t.count():
		// A cast that only drops lanes may be assigned to.
		return b.withKindOf(t, b.swizzle(x, ir.FirstLanes(t.count())))
	case from.ir.Kind != types.Matrix || t.class != matrixClass || from.count() == t.count():
		return b.construct(t, x)
	case t.ir.Kind == types.Matrix && x.constant() == nil:
		return b.value(&tree.Construct{Node: b.node(t), Args: []tree.Expr{x.expr}}, t)
	}
	x = b.once(x)
	return b.matrix(t, func(row, column int) operand { return b.cell(x, row, column) })
}

// fill gives every component of t the value of a scalar that may be repeated.
func (b *builder) fill(x operand, t *Type) operand {
	switch value := x.constant(); {
	case value != nil && value.IsZero():
		return b.zero(t)
	case t.isNumeric():
		return b.builderAt(b.span).cast(x, t)
	case t.class == arrayClass:
		element := b.once(b.fill(x, t.elem))
		return b.aggregate(t, func(int) operand { return element })
	}
	return b.aggregate(t, func(i int) operand { return b.fill(x, t.part(i)) })
}

// constructor is a type's name called like a function.
func (b *builder) constructor(t *Type, args []operand) operand {
	if len(args) == 1 && (t.class != structClass || args[0].t == t || args[0].t.count() == 1) {
		return b.cast(args[0], t).asValue()
	}
	if t.ir.IsRuntimeArray() {
		b.fail(b.span, "an array without a size cannot be constructed")
	}
	total := countOf(args)
	flat := t.isNumeric() && !slices.ContainsFunc(args, func(arg operand) bool { return !arg.t.isNumeric() })
	if flat && total > t.count() && total-args[len(args)-1].t.count() < t.count() {
		b.errors.Warnf(b.span, "%s has %d components, so its last argument is truncated", t, t.count())
	} else if total != t.count() || !t.isValue() {
		b.fail(b.span, "%s has %d components, but is given %d", t, t.count(), total)
	}
	if flat {
		return b.construct(t, args...)
	}
	return b.initialise(t, args)
}

// withKindOf changes at most the kind of x's components.
func (b *builder) withKindOf(t *Type, x operand) operand {
	if x.t.ir != t.ir {
		return b.construct(t, x)
	}
	x.t = t
	return x
}

// commonShape returns a type with the shape that two numeric operands are brought to, or nil.
func commonShape(a, b *Type) *Type {
	switch {
	case b.count() == 1 && (a.count() > 1 || b.class == scalarClass):
		return a
	case a.count() == 1:
		return b
	case a.class == matrixClass && b.class == matrixClass:
		return matrixOf(a.scalar, min(a.rows, b.rows), min(a.columns, b.columns))
	case reshapes(b, a):
		return a
	case reshapes(a, b):
		return b
	}
	return nil
}

// commonType returns the type that numeric operands are brought to, or nil. Kinds are declared in order of rank.
func commonType(args ...operand) *Type {
	shape, kind := args[0].t, types.Bool
	for _, arg := range args {
		if !arg.t.isNumeric() || shape == nil {
			return nil
		}
		shape, kind = commonShape(shape, arg.t), max(kind, arg.t.scalar)
	}
	if shape == nil {
		return nil
	}
	return shape.withScalar(kind)
}
