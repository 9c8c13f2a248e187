package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file moves values between the entry point and its varyings.

// place returns the variable that holds a varying, for one vertex if it runs over them.
func (b *builder) place(v *varying, vertex operand) tree.Expr {
	node := func(t *types.Type) tree.Node { return tree.Node{Type: t, Span: b.span} }
	t := v.variable.Type
	var e tree.Expr = &tree.Ref{Node: node(t), Var: v.variable}
	if v.vertices > 0 {
		t = t.Elem
		e = &tree.Index{Node: node(t), X: e, Index: vertex.expr}
	}
	if t.Block {
		e = &tree.Member{Node: node(t.Member(v.field)), X: e, Field: v.field}
	}
	return e
}

func (b *builder) builtinElement(array tree.Expr, i int) operand {
	t := numericFrom(array.Info().Type.Elem)
	return b.value(&tree.Index{Node: b.node(t), X: array, Index: b.number(intType, float64(i)).expr}, t)
}

// adapt converts between a system value's declared type and its built-in's, filling missing lanes with zero.
func (b *builder) adapt(x operand, t *Type) operand {
	if !reshapes(x.t, t) {
		return b.assemble(t, b.newSupply([]operand{x}))
	}
	if x.t.count() > t.count() {
		x = b.swizzle(x, ir.FirstLanes(t.count()))
	}
	return b.builderAt(b.span).cast(x, t)
}

func (b *builder) readVarying(v *varying, vertex operand) operand {
	at := b.builderAt(v.span)
	e := at.place(v, vertex)
	if t := e.Info().Type; t.Kind != types.Array {
		if v.builtin == types.NotBuiltin {
			return at.cast(at.value(e, v.stored()), v.t)
		}
		return at.finish(at.adapt(at.value(e, numericFrom(t)), v.t))
	}
	return at.components(v.t, func(i int) operand { return at.builtinElement(e, v.offset+i) })
}

func (b *builder) writeVarying(v *varying, vertex, value operand) {
	e := b.place(v, vertex)
	if t := e.Info().Type; t.Kind != types.Array {
		stored := v.stored()
		if v.builtin != types.NotBuiltin {
			stored = numericFrom(t)
		}
		b.run(b.store(b.value(e, stored), b.adapt(value, stored)))
		return
	}
	for i := range v.t.count() {
		element := b.builtinElement(e, v.offset+i)
		b.run(b.store(element, b.convert(b.lane(value, i), element.t)))
	}
}

// readPort gathers a value from its varyings.
func (e *entry) readPort(b *builder, p *port, vertex operand) operand {
	leaves := p.leaves
	var read func(t *Type) operand
	read = func(t *Type) operand {
		if t.isAggregate() || leaves[0].t != t {
			return b.aggregate(t, func(i int) operand { return read(splitPart(t, i)) })
		}
		leaf := leaves[0]
		leaves = leaves[1:]
		return b.readVarying(leaf, vertex)
	}
	return read(p.t)
}

// readVertices gathers an array of values, one for each vertex.
func (e *entry) readVertices(b *builder, p *port, array *Type) operand {
	return b.aggregate(array, func(i int) operand { return e.readPort(b, p, b.number(intType, float64(i))) })
}

// writePort scatters a value that may be repeated to its varyings.
func (b *builder) writePort(p *port, vertex, value operand) {
	for _, leaf := range p.leaves {
		at := b.builderAt(leaf.span)
		part := value
		for _, i := range leaf.path {
			if part.t.isAggregate() {
				part = at.part(part, i)
			} else {
				part = at.row(part, i)
			}
		}
		at.writeVarying(leaf, vertex, part)
		b.before = append(b.before, at.before...)
	}
}
