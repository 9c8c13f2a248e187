package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// converts reports whether HLSL converts a value implicitly.
func converts(from, to *Type) bool {
	switch {
	case from.sameAs(to):
		return true
	case from.isNumeric() && to.isNumeric():
		return reshapes(from, to)
	case from.class == constantsClass:
		return from.elem == to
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
		x = b.once(x)
		return b.finish(b.builderAt(b.span).cast(b.aggregate(x.t.elem, func(i int) operand { return b.part(x, i) }), t))
	case !x.t.isData() || !t.isData() || t.ir.IsRuntimeArray():
	case x.t.isNumeric() && x.t.count() == 1:
		return b.finish(b.fill(b.once(x), t))
	case x.t.count() >= t.count():
		return b.finish(b.assemble(t, b.newSupply([]operand{x})))
	}
	b.fail(b.span, "cannot convert %s to %s", x.t, t)
	return operand{}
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
	total, flat := 0, t.isNumeric()
	for _, arg := range args {
		total, flat = total+arg.t.count(), flat && arg.t.isNumeric()
	}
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

// initialise builds a value from the components of a list in braces.
func (b *builder) initialise(t *Type, items []operand) operand {
	total := 0
	for _, item := range items {
		if total += item.t.count(); !item.t.isValue() {
			b.fail(item.span, "%s cannot be part of an initialiser", item.t)
		}
	}
	if t.ir.IsRuntimeArray() {
		each := max(t.elem.count(), 1)
		t = b.bounded(b.arrayOf(t.elem, max((total+each-1)/each, 1), nil), b.span)
	}
	switch {
	case !t.isValue() || total > t.count() || total < t.count() && t.ir.HasOpaque():
		b.fail(b.span, "%s has %d components, but is given %d", t, t.count(), total)
	case total < t.count():
		b.errors.Warnf(b.span, "%s has %d components, but is given %d; the rest are zero", t, t.count(), total)
	}
	return b.finish(b.assemble(t, b.newSupply(items))).asValue()
}

// supply hands out values in order, and takes them apart when smaller ones are wanted.
type supply struct {
	// pending has the next value last.
	pending []operand
}

func (b *builder) newSupply(items []operand) *supply {
	s := &supply{make([]operand, len(items))}
	for i, item := range items {
		// Saving them all keeps their order, whichever are taken apart.
		if item.constant() == nil && (item.t.isData() || item.t.isAggregate()) {
			item = b.once(item)
		}
		s.pending[len(items)-1-i] = item
	}
	return s
}

func (s *supply) pop() operand {
	last := len(s.pending) - 1
	next := s.pending[last]
	s.pending = s.pending[:last]
	return next
}

func (b *builder) assemble(t *Type, s *supply) operand {
	for {
		if len(s.pending) == 0 || t.count() == 0 {
			return b.zero(t)
		}
		switch next := s.pending[len(s.pending)-1]; {
		case next.t.sameAs(t), next.t.isNumeric() && t.isNumeric() && next.t.ir.WithScalar(t.scalar) == t.ir:
			return b.withKindOf(t, s.pop())
		case t.isAggregate() && (next.t.count() <= t.count() || !next.t.isAggregate()):
			return b.aggregate(t, func(i int) operand { return b.assemble(t.part(i), s) })
		case next.t.isAggregate() || next.t.isNumeric() && next.t.count() > 1 && t.count() == 1:
			b.split(s)
		case t.isNumeric() && t.count() > 1:
			return b.components(t, func(int) operand { return b.assemble(scalarOf(t.scalar), s) })
		default:
			b.fail(next.span, "cannot convert %s to %s", next.t, t)
		}
	}
}

// withKindOf changes at most the kind of x's components.
func (b *builder) withKindOf(t *Type, x operand) operand {
	if x.t.ir != t.ir {
		return b.construct(t, x)
	}
	x.t = t
	return x
}

// split replaces the next value by its parts.
func (b *builder) split(s *supply) {
	whole := s.pop()
	if whole.t.isAggregate() {
		b.spend(whole.t.parts()*wordsPerPart, b.span)
		for i := whole.t.parts() - 1; i >= 0; i-- {
			s.pending = append(s.pending, b.part(whole, i))
		}
		return
	}
	for i := whole.t.count() - 1; i >= 0; i-- {
		s.pending = append(s.pending, b.component(whole, i))
	}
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
