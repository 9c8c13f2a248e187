package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// memberList collects the fields of a struct or block.
type memberList struct {
	fields []types.Field
	spans  []diag.Span
	names  map[string]bool
	// nested counts the members with theirs, to any depth.
	nested int
}

func (c *checker) addMember(list *memberList, d *syntax.Declarator, t *types.Type, q types.Qualifiers) {
	if d.Init != nil {
		c.errorf(d.Init.Extent(), "a member cannot have an initialiser")
	}
	if t == types.VoidType {
		t = c.checkValueType(t, d.Name)
	}
	if list.names[d.Name.Text] {
		c.errorf(d.Name.Span, "there is already a member '%s'", d.Name.Text)
		return
	}
	nested := list.nested + 1 + c.nestedMembers[t.Innermost()]
	if len(list.fields) == diag.MaxMembers || nested > diag.MaxNestedMembers {
		c.errorf(d.Name.Span, "too many members: a struct or block may have %d, and %d with those of its structs", diag.MaxMembers, diag.MaxNestedMembers)
		return
	}
	list.nested = nested
	if list.names == nil {
		list.names = map[string]bool{}
	}
	list.names[d.Name.Text] = true
	list.fields, list.spans = append(list.fields, types.Field{Name: d.Name.Text, Type: t, Qualifiers: q}), append(list.spans, d.Name.Span)
}

// memberType resolves the type that the members of one declaration share.
func (c *checker) memberType(decl *syntax.VarDecl) *types.Type {
	if decl.Type.Struct != nil && c.version.Number != 110 {
		c.errorf(decl.Type.Struct.Span, "a struct cannot be defined inside a struct or block").Note("define it before, and use its name here")
	}
	return c.typeOf(&decl.Type)
}

func (c *checker) structType(spec *syntax.Type) *types.Type {
	var members memberList
	for _, decl := range spec.Struct.Members {
		q := c.qualifiersOf(decl.Qualifiers)
		c.allowOnly(&q, precisionWords|wordOf(syntax.Precise), "a struct's member")
		base := c.memberType(decl)
		q.Precision = c.declaredPrecision(q.Precision, base, decl.Type.Name.Span)
		for i := range decl.Declarators {
			d := &decl.Declarators[i]
			c.checkName(d.Name.Text, d.Name.Span)
			c.addMember(&members, d, c.requireSized(c.arrayOf(base, d.Sizes), d.Name.Span), q.Qualifiers)
		}
	}
	t := types.NewStruct(spec.Name.Text, members.fields)
	c.nestedMembers[t] = members.nested
	if t.Depth() > diag.MaxNesting {
		c.errorf(spec.Struct.Span, "this type is nested more than %d levels deep", diag.MaxNesting)
		t = invalid
	}
	c.outline.declareMembers(t, members.spans)
	if spec.Name.Text != "" {
		c.declare(&symbol{kind: structSymbol, Var: tree.Var{Name: spec.Name.Text, Type: t, Span: spec.Name.Span}})
	}
	return t
}
