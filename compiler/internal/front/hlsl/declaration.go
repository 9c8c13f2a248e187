package hlsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads declarations, and declares local variables.

// declarator is one name of a declaration, with everything that is said about it.
type declarator struct {
	name token
	t    *Type
	modifiers
}

func (c *checker) outerDeclaration() {
	if c.accept(preprocess.Semicolon) {
		return
	}
	m := c.modifiers()
	switch word := c.peek(); word.Text {
	case "namespace":
		c.namespace()
	case "cbuffer", "tbuffer":
		c.constantBuffer(m)
	case "technique", "technique10", "technique11", "fxgroup", "BlendState", "DepthStencilState", "RasterizerState":
		c.effectState(m)
	case "interface", "template", "enum":
		c.fail(word.Span, "'%s' is not supported", word.Text)
	default:
		c.declaration(m, c.outerDeclarator)
	}
}

// effectState passes what an effect file says to its host, unless the word names one of the author's types.
func (c *checker) effectState(m modifiers) {
	if _, isType := c.typeAhead(0); isType {
		c.declaration(m, c.outerDeclarator)
		return
	}
	for !c.at(preprocess.LBrace) && !c.at(preprocess.EOF) {
		c.take()
	}
	c.skipBracketed()
}

func (c *checker) namespace() {
	c.take()
	name := c.name()
	entry, outer := c.scope.entry(name.Text), c.scope
	if entry.namespace == nil {
		entry.namespace = &scope{parent: outer, prefix: c.qualified(name) + "_"}
	}
	c.descend()
	c.scope = entry.namespace
	c.braced(c.outerDeclaration)
	c.scope = outer
	c.ascend()
}

// declaration reads a typedef, or a type and its declarators. Each of those is read by each, which
// reports whether it was a function with a body, after which nothing follows.
func (c *checker) declaration(m modifiers, each func(base *Type, m modifiers) (ended bool)) {
	if c.acceptWord("typedef") {
		m = c.modifiers()
		each = func(base *Type, m modifiers) bool {
			d := c.declarator(base, m)
			c.declareType(d.name, d.t)
			return false
		}
	}
	base := c.declaredType(&m)
	for more := !c.at(preprocess.Semicolon); more; more = c.accept(preprocess.Comma) {
		if each(base, m) {
			return
		}
	}
	c.expect(preprocess.Semicolon)
}

// declaredType reads the type that follows some modifiers, and a const after it.
func (c *checker) declaredType(m *modifiers) *Type {
	t := c.ordered(c.typeOrOpenStruct(), m)
	if c.acceptWord("const") {
		m.storage |= constant
	}
	return t
}

func (c *checker) declarator(base *Type, m modifiers) declarator {
	d := declarator{name: c.name(), modifiers: m}
	d.t = c.dimensions(base)
	if base == voidType {
		c.fail(d.name.Span, "'%s' cannot be void", d.name.Text)
	}
	c.annotations(&d.modifiers)
	return d
}

func (c *checker) outerDeclarator(base *Type, m modifiers) (ended bool) {
	within, size := c.qualifierAhead(0)
	if size > 0 && within == nil {
		c.fail(c.peek().Span, "there is no such namespace or struct")
	}
	if size > 0 {
		defer func(outer *scope) { c.scope = outer }(c.scope)
		c.next, c.scope = c.next+size, within
	}
	if c.ahead(1).Kind == preprocess.LParen {
		return c.functionDeclaration(base, m)
	}
	d := c.declarator(base, m)
	if member := c.scope.names[d.name.Text]; size > 0 && member != nil && member.variable != nil {
		c.defineStaticMember(d, member.variable)
	} else {
		c.global(d)
	}
	return false
}

func (c *checker) defineStaticMember(d declarator, member variable) {
	value, initialised := c.initialiser(&d)
	if !initialised {
		return
	}
	b := c.builderAt(d.name.Span)
	if ref, ok := member(b).expr.(*tree.Ref); !ok || ref.Var.Global.Space != types.Private || ref.Type != d.t.ir {
		c.fail(d.name.Span, "'%s' was declared differently", d.name.Text)
	}
	c.unit.Init = append(c.unit.Init, b.statement(b.store(member(b), value)))
}

func (c *checker) declareVariable(d *declarator, v *tree.Var) {
	t, writable := d.t, !d.is(constant)
	c.declare(d.name, func(b *builder) operand { return b.ref(v, t, writable) })
}

// declareConstant makes a name stand for a value that is known at compile time, if it is, and reports whether.
func (c *checker) declareConstant(d *declarator, value operand) bool {
	t, name, known := d.t, d.name.Text, value.constant()
	switch {
	case t.class == stringClass:
		c.declare(d.name, func(b *builder) operand { return operand{t: stringType, span: b.span, text: value.text} })
	case !d.is(constant) || value.expr == nil:
		return false
	case known != nil:
		c.declare(d.name, func(b *builder) operand {
			return b.value(&tree.Const{Node: b.node(t), Value: known, Name: name}, t)
		})
	default:
		spec := c.specialised(value)
		if spec == nil {
			return false
		}
		spec.Name = cmp.Or(spec.Name, name)
		c.declareSpec(d, spec)
	}
	return true
}

// declareAlias makes a name stand for a buffer, which no variable can hold. It returns what saves any index.
func (c *checker) declareAlias(d *declarator, buffer operand) *tree.Block {
	b := c.builderAt(c.since(d.name.Span))
	buffer = b.pinned(buffer)
	c.declare(d.name, func(b *builder) operand {
		alias := buffer
		alias.span = b.span
		return alias
	})
	return &tree.Block{At: tree.At{Span: b.span}, Stmts: b.before}
}

func (c *checker) requireVariableType(d *declarator) {
	switch {
	case !d.t.isValue():
		c.fail(d.name.Span, "there can be no such variable of type %s", d.t)
	case d.t.ir.IsRuntimeArray():
		c.fail(d.name.Span, "the array '%s' needs a size or an initialiser", d.name.Text)
	}
}

// local reads a declarator in a function, and returns what it runs.
func (c *checker) local(base *Type, m modifiers) tree.Stmt {
	d := c.declarator(base, m)
	if d.is(groupShared | uniform | in | out) {
		c.errors.Errorf(d.name.Span, "a local variable can be only static, const or precise")
	}
	value, initialised := c.guardedInitialiser(&d)
	if c.declareConstant(&d, value) {
		return nil
	}
	if initialised && d.t.innermost().class == bufferClass {
		return c.declareAlias(&d, value)
	}
	c.requireVariableType(&d)
	if d.is(static) {
		return c.staticLocal(&d, value, initialised)
	}
	v := &tree.Var{Name: d.name.Text, Type: d.t.ir, Precise: d.Has(types.Precise), Span: d.name.Span}
	c.declareVariable(&d, v)
	return &tree.Declare{At: tree.At{Span: c.since(d.name.Span)}, Var: v, Init: value.expr}
}

// staticLocal is a global that is initialised when its declaration is first reached.
func (c *checker) staticLocal(d *declarator, value operand, initialised bool) tree.Stmt {
	v := c.addGlobal(d.name.Text, d.t.ir, types.Private, d.name.Span)
	c.declareVariable(d, v)
	if v.Global.Init = value.constant(); !initialised || v.Global.Init != nil {
		return nil
	}
	b := c.builderAt(c.since(d.name.Span))
	done := b.ref(c.addGlobal(d.name.Text+"_isSet", types.BoolType, types.Private, d.name.Span), boolType, true)
	b.run(b.store(b.ref(v, d.t, true), value))
	b.run(b.store(done, b.number(boolType, 1)))
	return b.when(b.not(done), b.before)
}
