package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file declares functions and reads their bodies.

type function struct {
	// result has the function's name, and the semantic and attributes.
	result declarator
	params []parameter
	// owner is the struct of a method that is not static, and self its this.
	owner *Type
	self  *tree.Var
	scope *scope
	tree  *tree.Func
	// ranked are the parameters as overload resolution sees them.
	ranked []builtins.Param
	usage
	// defined says that a body has been met, though it may not have been read yet.
	defined bool
	// changesSelf says that the body so far may write to this.
	changesSelf bool
}

type parameter struct {
	declarator
	// variable is nil for a string, which the tree does not pass.
	variable *tree.Var
	// counter is the hidden parameter for a buffer's counter.
	counter      *tree.Var
	defaultValue operand
}

// Parameters makes a function a candidate for overload resolution.
func (f *function) Parameters() []builtins.Param { return f.ranked }

func (c *checker) functionDeclaration(result *Type, m modifiers) (defined bool) {
	f := c.signature(result, m, nil)
	if !c.at(preprocess.LBrace) {
		return false
	}
	c.functionBody(f)
	return true
}

// localPrototype declares, from inside a function, one that is defined outside any.
func (c *checker) localPrototype(result *Type, m modifiers) {
	inner := c.scope
	c.scope = inner.outermost()
	c.signature(result, m, nil)
	c.scope = inner
	if c.at(preprocess.LBrace) {
		c.fail(c.peek().Span, "a function cannot be defined inside another; is a '}' missing above?")
	}
}

// signature reads from a function's name up to its body, and declares it.
func (c *checker) signature(result *Type, m modifiers, owner *Type) *function {
	f := &function{result: declarator{c.name(), result, m}, scope: c.scope}
	if !m.is(static) {
		f.owner = owner
	}
	c.expect(preprocess.LParen)
	if c.peek().Text == "void" && c.ahead(1).Kind == preprocess.RParen {
		c.take()
	}
	c.list(preprocess.RParen, func() { f.params = append(f.params, c.parameter(f)) })
	c.annotations(&f.result.modifiers)
	if result != voidType && (!result.isValue() || result.ir.IsRuntimeArray()) {
		c.fail(f.result.name.Span, "a function cannot return %s", result)
	}
	return c.declareFunction(f)
}

func (c *checker) parameter(f *function) parameter {
	m := c.modifiers()
	start := c.peek()
	base := c.declaredType(&m)
	var p parameter
	if c.at(preprocess.Ident) {
		p.declarator = c.declarator(base, m)
	} else {
		p.declarator = declarator{token{Span: start.Span}, c.dimensions(base), m}
		c.annotations(&p.modifiers)
	}
	if p.t.class == constantsClass {
		p.t = p.t.elem
	}
	if p.t == voidType || p.t.innermost().class == constantsClass || p.t.ir.IsRuntimeArray() {
		c.fail(p.name.Span, "a parameter cannot have the type %s", p.t)
	}
	var optional bool
	p.defaultValue, optional = c.initialiser(&p.declarator)
	switch n := len(f.params); {
	case optional && p.is(out):
		c.fail(p.name.Span, "an out parameter cannot have a default value")
	case optional && p.defaultValue.constant() == nil:
		c.fail(p.defaultValue.span, "a default value must be constant")
	case !optional && n > 0 && f.params[n-1].defaultValue.t != nil:
		c.fail(p.name.Span, "a parameter after one with a default value needs one too")
	case n == maxParameters:
		c.fail(p.name.Span, "a function may have at most %d parameters", maxParameters)
	}
	return p
}

// declareFunction adds an overload, or merges f into its earlier declaration, which it returns.
func (c *checker) declareFunction(f *function) *function {
	name := f.result.name
	entry := c.scope.entry(name.Text)
	c.spend(len(entry.functions)*len(f.params), name.Span)
	index := slices.IndexFunc(entry.functions, func(old *function) bool {
		return slices.EqualFunc(old.params, f.params, func(a, b parameter) bool { return a.t.sameAs(b.t) && a.t.name == b.t.name })
	})
	if index < 0 && len(entry.functions) == diag.MaxOverloads {
		c.fail(name.Span, "a function may have at most %d overloads", diag.MaxOverloads)
	}
	if index < 0 {
		f.tree = &tree.Func{Name: c.qualified(name), Result: f.result.t.ir}
		entry.functions, f.defined = append(entry.functions, f), c.at(preprocess.LBrace)
		c.describeFunction(f)
		return f
	}
	return c.redeclare(entry.functions[index], f)
}

func (c *checker) redeclare(old, f *function) *function {
	name := f.result.name
	samePassing := slices.EqualFunc(old.params, f.params, func(a, b parameter) bool { return a.passing() == b.passing() })
	switch {
	case !old.result.t.sameAs(f.result.t) || !samePassing:
		c.fail(name.Span, "'%s' was declared with the same parameter types, but another result or direction", name.Text)
	case old.defined && c.at(preprocess.LBrace):
		c.fail(name.Span, "'%s' is already defined with these parameters", name.Text)
	case old.defined:
		return old
	}
	old.defined = c.at(preprocess.LBrace)
	if f.result.attributes == nil {
		f.result.attributes = old.result.attributes
	}
	for i := range f.params {
		if f.params[i].defaultValue.t == nil {
			f.params[i].defaultValue = old.params[i].defaultValue
		}
	}
	old.result, old.params = f.result, f.params
	c.describeFunction(old)
	return old
}

func (p *parameter) passing() tree.Passing {
	switch {
	case p.t.innermost().class == bufferClass:
		return tree.Alias
	case !p.is(out) || !p.t.isValue():
		return tree.In
	case p.is(in):
		return tree.InOut
	}
	return tree.Out
}

// describeFunction derives the tree's parameters from the source's.
func (c *checker) describeFunction(f *function) {
	f.tree.Span, f.tree.Precise = f.result.name.Span, f.result.Has(types.Precise)
	f.tree.Params, f.ranked = nil, nil
	if f.owner != nil {
		f.self = &tree.Var{Name: "self", Type: f.owner.ir, Passing: tree.InOut, Span: f.tree.Span}
		f.tree.Params = append(f.tree.Params, f.self)
	}
	for i := range f.params {
		p := &f.params[i]
		f.ranked = append(f.ranked, p.rank())
		if p.t.ir == types.VoidType {
			continue
		}
		p.variable = &tree.Var{Name: p.name.Text, Type: p.t.ir, Passing: p.passing(), Precise: p.Has(types.Precise), Span: p.name.Span}
		f.tree.Params = append(f.tree.Params, p.variable)
		if p.t.innermost().class == bufferClass {
			p.variable.Space = types.Buffer
		}
		if c.usesCounters && p.t.innermost().hasCounter() {
			p.counter = &tree.Var{Name: p.name.Text + "_count", Type: c.countersFor(p.t), Passing: tree.Alias, Space: types.Buffer, Span: p.name.Span}
			f.tree.Params = append(f.tree.Params, p.counter)
		}
	}
}

func (p *parameter) rank() builtins.Param {
	ranked := builtins.Param{Name: p.name.Text, Type: p.t.ir}
	if p.defaultValue.t != nil {
		ranked.Marks = builtins.Optional
	}
	return ranked
}

func (c *checker) functionBody(f *function) {
	outerScope, outerFunction, loops, switches := c.scope, c.function, c.loops, c.switches
	c.scope, c.function, c.loops, c.switches = f.scope, f, 0, 0
	c.openScope()
	for i := range f.params {
		if p := &f.params[i]; p.name.Text != "" {
			c.declare(p.name, p.use)
		}
	}
	f.tree.Body = c.block()
	if f.self != nil && !f.changesSelf {
		f.self.Passing = tree.In
	}
	c.unit.Funcs = append(c.unit.Funcs, f.tree)
	c.scope, c.function, c.loops, c.switches = outerScope, outerFunction, loops, switches
}

func (p *parameter) use(b *builder) operand {
	if p.variable == nil {
		return operand{t: p.t, span: b.span}
	}
	x := b.ref(p.variable, p.t, !p.is(constant) && p.t.isValue())
	if p.counter != nil {
		x.counter = func() tree.Expr {
			return &tree.Ref{Node: tree.Node{Type: p.counter.Type, Span: b.span}, Var: p.counter}
		}
	}
	return x
}
