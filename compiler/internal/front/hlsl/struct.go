package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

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
			return c.typeName()
		}
		name = c.name()
	}
	outer := c.scope
	r := &record{members: &scope{parent: outer, prefix: outer.prefix + name.Text + "_"}}
	// The tree's type is complete only at the end. Until then the struct can appear in signatures alone.
	t := &Type{typeKey{class: structClass, name: name.Text, record: r}, types.NewStruct(name.Text, nil)}
	if c.accept(preprocess.Colon) {
		c.inherit(r)
	}
	if name.Text != "" {
		c.declareType(name, t)
	}
	c.expect(preprocess.LBrace)
	c.descend()
	c.scope = r.members
	var bodies []pendingBody
	for !c.at(preprocess.RBrace) && !c.at(preprocess.EOF) {
		c.recovering(func() { c.structMember(t, &bodies) })
	}
	c.expect(preprocess.RBrace)
	*t.ir = *types.NewStruct(name.Text, treeFields(r.fields))
	c.bounded(t, keyword.Span)
	end := c.next
	for _, body := range bodies {
		c.next = body.start
		c.attempt(func() { c.functionBody(body.method) })
	}
	c.next, c.scope = end, outer
	c.ascend()
	return t
}

func (c *checker) inherit(r *record) {
	start := c.peek().Span
	base := c.typeName()
	if base.class != structClass {
		c.fail(c.since(start), "a struct can inherit only from a struct, not from %s", base)
	}
	r.fields, r.members.base = slices.Clone(base.fields()), base.record.members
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
		case base == owner:
			c.fail(c.peek().Span, "a struct cannot hold itself")
		case m.is(static):
			c.global(c.declarator(base, m))
		default:
			d := c.declarator(base, m)
			owner.record.fields = c.addField(owner.record.fields, &d)
		}
		return false
	})
}

func (c *checker) addField(fields []field, d *declarator) []field {
	if !d.t.isValue() {
		c.fail(d.name.Span, "a member of type %s is not supported", d.t)
	}
	if inner := d.t.innermost(); inner.class == structClass && c.isOpen(inner.record) {
		c.fail(d.name.Span, "a struct cannot hold itself")
	}
	if _, initialised := c.initialiser(d); initialised {
		c.errors.Warnf(d.name.Span, "the initialiser of '%s' is ignored: its value comes from the host or its variable", d.name.Text)
	}
	if d.t.ir.IsRuntimeArray() {
		c.fail(d.name.Span, "the array '%s' needs a size", d.name.Text)
	}
	if len(fields) == mostMembers {
		c.fail(d.name.Span, "a struct or block may have at most %d members", mostMembers)
	}
	if fieldIndex(fields, d.name.Text) >= 0 {
		c.fail(d.name.Span, "there is already a member named '%s'", d.name.Text)
	}
	if inner := d.t.innermost(); inner.class == matrixClass {
		d.Majorness = inner.major.Or(c.defaultMajor())
	} else {
		d.Majorness = types.InheritedMajor
	}
	return append(fields, field{d.name.Text, d.t, d.name.Span, d.modifiers})
}

// isOpen reports whether the struct's members are still being read.
func (c *checker) isOpen(r *record) bool {
	for s := c.scope; s != nil && c.function == nil; s = s.parent {
		if s == r.members {
			return true
		}
	}
	return false
}

func fieldIndex(fields []field, name string) int {
	for i := range fields {
		if fields[i].name == name {
			return i
		}
	}
	return -1
}

func treeFields(fields []field) []types.Field {
	list := make([]types.Field, len(fields))
	for i := range fields {
		f := &fields[i]
		list[i] = types.Field{Name: f.name, Type: f.t.ir}
		if list[i].Offset = f.Offset; f.t.ir.Innermost().Kind == types.Matrix && f.t.innermost().scalar.IsFloat() {
			list[i].Majorness = f.Majorness
		}
	}
	return list
}
