package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads what follows the = of a declarator, and builds values from flattened lists.

// initialiser reads "= value" if it is there, and gives an unsized array its length.
func (c *checker) initialiser(d *declarator) (value operand, present bool) {
	if !c.accept(preprocess.Assign) {
		return operand{}, false
	}
	start := c.peek().Span
	c.complete(d.t, start)
	if c.at(preprocess.LBrace) {
		items := c.initialiserItems()
		value = c.builderAt(c.since(start)).initialiseFrom(d.t, items)
	} else if value = c.assignment(); !d.t.ir.IsRuntimeArray() || value.t.class != arrayClass {
		value = c.convert(value, d.t)
	} else {
		value = c.convert(value, c.arrayOf(d.t.elem, value.t.length, nil))
	}
	if d.t.ir.IsRuntimeArray() {
		d.t = value.t
	}
	return value, true
}

// item is one entry of an initialiser: a value, or else a list in braces of its own.
type item struct {
	value operand
	inner []item
}

func (c *checker) initialiserItems() (items []item) {
	c.descend()
	c.expect(preprocess.LBrace)
	c.list(preprocess.RBrace, func() {
		if c.at(preprocess.LBrace) {
			items = append(items, item{inner: c.initialiserItems()})
		} else {
			items = append(items, item{value: c.assignment()})
		}
	})
	c.ascend()
	return items
}

// initialiseFrom ignores inner braces, as HLSL does. A list that is too short is not HLSL at all, and is
// read as C and glslang read it: each pair of braces is one part, whose missing components are zero.
func (b *builder) initialiseFrom(t *Type, items []item) operand {
	values := b.flattened(nil, items, voidType)
	given := countOf(values)
	if t.ir.IsRuntimeArray() {
		each := max(t.elem.count(), 1)
		t = b.bounded(b.arrayOf(t.elem, max((given+each-1)/each, 1), nil), b.span)
	}
	switch {
	case !t.isValue() || given > t.count() || given < t.count() && t.ir.HasOpaque():
		b.fail(b.span, "%s has %d components, but is given %d", t, t.count(), given)
	case given < t.count():
		b.errors.Warnf(b.span, "%s has %d components, but is given %d; the rest are zero", t, t.count(), given)
		if padded := b.flattened(nil, items, t); countOf(padded) <= t.count() {
			values = padded
		}
	}
	return b.initialise(t, values)
}

// flattened appends the values of some items, and zeros after each inner list that does not fill its part of t.
func (b *builder) flattened(values []operand, items []item, t *Type) []operand {
	for i, entry := range items {
		if entry.value.t != nil {
			values = append(values, entry.value)
			continue
		}
		part, first := voidType, len(values)
		if (t.isAggregate() || t.ir.Kind == types.Matrix) && i < t.parts() {
			part = splitPart(t, i)
		}
		values = b.flattened(values, entry.inner, part)
		if part == voidType {
			continue
		}
		if missing := part.count() - countOf(values[first:]); missing > 0 {
			values = append(values, b.zero(b.arrayOf(boolType, missing, nil)))
		}
	}
	return values
}

// countOf counts the components of some values.
func countOf(values []operand) (total int) {
	for _, value := range values {
		total += value.t.count()
	}
	return total
}

// guardedInitialiser is initialiser, but the name is declared even after an error, which would
// otherwise be reported again at each use.
func (c *checker) guardedInitialiser(d *declarator) (value operand, present bool) {
	if !c.at(preprocess.Assign) {
		return operand{}, false
	}
	if !c.attempt(func() { value, present = c.initialiser(d) }) {
		if d.t.isValue() {
			c.declareVariable(d, &tree.Var{Name: d.name.Text, Type: d.t.ir})
		} else {
			c.declare(d.name, func(*builder) operand { panic(abandoned{}) })
		}
		panic(abandoned{})
	}
	return value, present
}

// initialise builds a value from the components of others, and then zeros.
func (b *builder) initialise(t *Type, values []operand) operand {
	for _, value := range values {
		if !value.t.isValue() {
			b.fail(value.span, "%s cannot be part of an initialiser", value.t)
		}
	}
	return b.finish(b.assemble(t, b.newSupply(values))).asValue()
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

// split replaces the next value by its parts.
func (b *builder) split(s *supply) {
	whole := s.pop()
	if whole.t.isAggregate() {
		b.spend(whole.t.parts()*partWords, b.span)
		for i := whole.t.parts() - 1; i >= 0; i-- {
			s.pending = append(s.pending, b.part(whole, i))
		}
		return
	}
	for i := whole.t.count() - 1; i >= 0; i-- {
		s.pending = append(s.pending, b.component(whole, i))
	}
}
