package hlsl

import (
	"maps"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads the definitions of structs.

// pendingBody is a method's body, which is read once the whole struct is known.
type pendingBody struct {
	method *function
	start  int
}

// structType reads what follows struct or class: a definition, or the name of an earlier one.
func (c *checker) structType(keyword token) *Type {
	var name token
	if c.at(preprocess.Ident) {
		if next := c.ahead(1).Kind; next != preprocess.LBrace && next != preprocess.Colon {
			c.descend()
			defer c.ascend()
			return c.typeOrOpenStruct()
		}
		name = c.name()
	}
	r := &record{members: &scope{parent: c.scope, prefix: c.qualified(name) + "_"}, open: true}
	t := &Type{typeKey: typeKey{class: structClass, name: name.Text, record: r}, ir: types.NewStruct(name.Text, nil)}
	outer, depth := c.scope, c.depth
	c.descend()
	if c.accept(preprocess.Colon) {
		c.inherit(r)
	}
	if name.Text != "" {
		c.declareType(name, t)
	}
	c.scope = r.members
	bodies := c.structMembers(t)
	c.bounded(t, keyword.Span)
	end := c.next
	for _, body := range bodies {
		c.next = body.start
		if !c.givenUp() {
			c.attempt(func() { c.functionBody(body.method) })
		}
	}
	c.next, c.scope, c.depth = end, outer, depth
	return t
}

// structMembers reads the braces of a definition and completes its type.
func (c *checker) structMembers(t *Type) (bodies []pendingBody) {
	defer func() { *t.ir, t.record.open = *types.NewStruct(t.name, treeFields(t.fields())), false }()
	c.braced(func() { c.structMember(t, &bodies) })
	return bodies
}

// complete refuses a struct inside its own definition, where its size is not known.
func (c *checker) complete(t *Type, span diag.Span) *Type {
	if t.class == structClass && t.record.open {
		c.fail(span, "%s is not complete yet: here it can only be a method's result or parameter", t)
	}
	return t
}

func (c *checker) inherit(r *record) {
	start := c.peek().Span
	base := c.typeName()
	if base.class != structClass {
		c.fail(c.since(start), "a struct can inherit only from a struct, not from %s", base)
	}
	c.spend(len(base.fields())*fieldWords, start)
	r.fieldList, r.members.base = base.record.fieldList, base.record.members
	r.fields, r.numbers = slices.Clone(r.fields), maps.Clone(r.numbers)
	// A name is looked for in each base, as in each scope around, so bases count as nesting.
	r.generations = base.record.generations + 1
	for range r.generations {
		c.descend()
	}
}

// inherits reports whether t is the struct base, or is derived from it.
func inherits(t, base *Type) bool {
	if t.class != structClass || base.class != structClass {
		return false
	}
	for s := t.record.members; s != nil; s = s.base {
		if s == base.record.members {
			return true
		}
	}
	return false
}

func (c *checker) structMember(owner *Type, bodies *[]pendingBody) {
	if c.accept(preprocess.Semicolon) {
		return
	}
	c.declaration(c.modifiers(), func(base *Type, m modifiers) bool {
		switch {
		case c.ahead(1).Kind == preprocess.LParen:
			method := c.signature(base, m, owner)
			if !c.at(preprocess.LBrace) {
				return false
			}
			*bodies = append(*bodies, pendingBody{method, c.next})
			c.skipBracketed()
			return true
		case m.is(static):
			c.global(c.declarator(base, m))
		default:
			d := c.declarator(base, m)
			c.declare(d.name, fieldOfThis(owner, c.addField(&owner.record.fieldList, &d)))
		}
		return false
	})
}

// fieldOfThis is what the name of a field means in a method.
func fieldOfThis(owner *Type, number int) variable {
	return func(b *builder) operand {
		if b.function == nil || b.function.owner == nil || !inherits(b.function.owner, owner) {
			b.fail(b.span, "the member '%s' needs an object", owner.fields()[number].name)
		}
		return b.part(b.this(), number)
	}
}

// this is the object of the method that is being read.
func (b *builder) this() operand { return b.ref(b.function.self, b.function.owner, true) }

// addField reads the rest of a member's declarator, and returns the member's number.
func (c *checker) addField(list *fieldList, d *declarator) int {
	if !c.complete(d.t, d.name.Span).isValue() {
		c.fail(d.name.Span, "a member of type %s is not supported", d.t)
	}
	if _, initialised := c.initialiser(d); initialised {
		c.errors.Warnf(d.name.Span, "the initialiser of '%s' is ignored: its value comes from the host or its variable", d.name.Text)
	}
	inner, nested, size := d.t.innermost(), list.nested+1, list.size+d.t.size()
	if inner.class == structClass {
		nested += inner.record.nested
	}
	switch _, taken := list.numbers[d.name.Text]; {
	case d.t.ir.IsRuntimeArray():
		c.fail(d.name.Span, "the array '%s' needs a size", d.name.Text)
	case taken:
		c.fail(d.name.Span, "there is already a member named '%s'", d.name.Text)
	case len(list.fields) == diag.MaxMembers || nested > diag.MaxNestedMembers:
		c.fail(d.name.Span, "too many members: a struct or block may have %d, and %d with those of its structs", diag.MaxMembers, diag.MaxNestedMembers)
	case size > maxBlockSize:
		c.fail(d.name.Span, "a block may have at most %d components", maxBlockSize)
	case list.numbers == nil:
		list.numbers = map[string]int{}
	}
	d.Majorness = types.InheritedMajor
	if inner.class == matrixClass {
		d.Majorness = inner.major.Or(c.defaultMajor())
	}
	list.numbers[d.name.Text], list.nested, list.size = len(list.fields), nested, size
	list.fields = append(list.fields, field{d.name.Text, d.t, d.name.Span, d.modifiers})
	return len(list.fields) - 1
}

func treeFields(fields []field) []types.Field {
	list := make([]types.Field, len(fields))
	for i := range fields {
		f := &fields[i]
		list[i] = types.Field{Name: f.name, Type: f.t.ir}
		list[i].Offset = f.Offset
		if f.t.ir.Innermost().Kind == types.Matrix && f.t.innermost().scalar.IsFloat() {
			list[i].Majorness = f.Majorness
		}
	}
	return list
}
