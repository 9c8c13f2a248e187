package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// declarator is one name of a declaration, with everything that is said about it.
type declarator struct {
	name token
	t    *Type
	modifiers
}

// declarations reads those of a file or a namespace.
func (c *checker) declarations(closing preprocess.Kind) {
	for !c.at(closing) && !c.at(preprocess.EOF) {
		c.recovering(c.outerDeclaration)
	}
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
	case "technique", "technique10", "technique11":
		for !c.at(preprocess.LBrace) && !c.at(preprocess.EOF) {
			c.take()
		}
		c.skipBracketed()
	case "interface", "template", "enum":
		c.fail(word.Span, "'%s' is not supported", word.Text)
	default:
		c.declaration(m, c.outerDeclarator)
	}
}

func (c *checker) namespace() {
	c.take()
	name := c.name()
	entry, outer := c.scope.entry(name.Text), c.scope
	if entry.namespace == nil {
		entry.namespace = &scope{parent: outer, prefix: outer.prefix + name.Text + "_"}
	}
	c.expect(preprocess.LBrace)
	c.descend()
	c.scope = entry.namespace
	c.declarations(preprocess.RBrace)
	c.scope = outer
	c.ascend()
	c.expect(preprocess.RBrace)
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
	base := c.ordered(c.typeName(), &m)
	if c.acceptWord("const") {
		m.storage |= constant
	}
	for more := !c.at(preprocess.Semicolon); more; more = c.accept(preprocess.Comma) {
		if each(base, m) {
			return
		}
	}
	c.expect(preprocess.Semicolon)
}

func (c *checker) declarator(base *Type, m modifiers) declarator {
	d := declarator{name: c.name(), modifiers: m}
	if d.t = c.dimensions(base); base == voidType {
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

func (c *checker) defineStaticMember(d declarator, member *variable) {
	value, initialised := c.initialiser(&d)
	if !initialised {
		return
	}
	b := c.builderAt(d.name.Span)
	if ref, ok := member.use(b).expr.(*tree.Ref); !ok || ref.Var.Global.Space != types.Private || ref.Type != d.t.ir {
		c.fail(d.name.Span, "'%s' was declared differently", d.name.Text)
	}
	c.unit.Init = append(c.unit.Init, b.statement(b.store(member.use(b), value)))
}

// initialiser reads "= value" if it is there, and gives an unsized array its length.
func (c *checker) initialiser(d *declarator) (value operand, present bool) {
	if !c.accept(preprocess.Assign) {
		return operand{}, false
	}
	start := c.peek().Span
	if c.at(preprocess.LBrace) {
		items := c.initialiserItems(nil)
		value = c.builderAt(c.since(start)).initialise(d.t, items)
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

// initialiserItems appends the expressions in braces. Inner braces mean nothing in HLSL.
func (c *checker) initialiserItems(items []operand) []operand {
	c.descend()
	c.expect(preprocess.LBrace)
	c.list(preprocess.RBrace, func() {
		if c.at(preprocess.LBrace) {
			items = c.initialiserItems(items)
		} else {
			items = append(items, c.assignment())
		}
	})
	c.ascend()
	return items
}

// guardedInitialiser is initialiser, but the name is declared even after an error, which would
// otherwise be reported again at each use.
func (c *checker) guardedInitialiser(d *declarator) (value operand, present bool) {
	if !c.at(preprocess.Assign) {
		return operand{}, false
	}
	if !c.attempt(func() { value, present = c.initialiser(d) }) {
		c.declareVariable(d, &tree.Var{Name: d.name.Text, Type: d.t.ir})
		panic(abandoned{})
	}
	return value, present
}

func (c *checker) declareVariable(d *declarator, v *tree.Var) {
	t, writable := d.t, !d.is(constant)
	c.declare(d.name, func(b *builder) operand { return b.ref(v, t, writable) })
}

// declareConstant makes a name stand for a constant or an object, if it does, and reports whether.
func (c *checker) declareConstant(d *declarator, value operand) bool {
	switch known := value.constant(); {
	case d.t.class == stringClass:
		c.declare(d.name, func(b *builder) operand { return operand{t: stringType, span: b.span} })
	case d.t.class == bufferClass && value.t != nil && isRepeatable(value.expr):
		c.declare(d.name, func(*builder) operand { return value })
	case known != nil && d.is(constant):
		t, name := d.t, d.name.Text
		c.declare(d.name, func(b *builder) operand {
			return b.value(&tree.Const{Node: b.node(t), Value: known, Name: name}, t)
		})
	default:
		return false
	}
	return true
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
