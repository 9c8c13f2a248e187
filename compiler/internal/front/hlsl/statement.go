package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) from(start diag.Span) tree.At { return tree.At{Span: c.since(start)} }

// block reads braces in the current scope.
func (c *checker) block() *tree.Block {
	start := c.expect(preprocess.LBrace).Span
	var list []tree.Stmt
	for !c.at(preprocess.RBrace) && !c.at(preprocess.EOF) {
		list = c.appendStatement(list)
	}
	if !c.accept(preprocess.RBrace) && !c.givenUp() {
		c.errors.Errorf(start, "this brace is never closed")
	}
	return &tree.Block{At: c.from(start), Stmts: list}
}

func (c *checker) appendStatement(list []tree.Stmt) []tree.Stmt {
	c.recovering(func() {
		if s := c.statement(); s != nil {
			list = append(list, s)
		}
	})
	return list
}

// scoped reads the body of a branch or a loop.
func (c *checker) scoped() tree.Stmt {
	c.openScope()
	s := c.statement()
	c.closeScope()
	return s
}

func (c *checker) statement() tree.Stmt {
	c.descend()
	defer c.ascend()
	var m modifiers
	for c.at(preprocess.LBracket) {
		c.attributeList(&m)
	}
	switch start := c.peek(); start.Text {
	case "{":
		c.openScope()
		body := c.block()
		c.closeScope()
		return body
	case "if":
		return c.ifStatement(m.hints())
	case "switch":
		return c.switchStatement(m.hints())
	case "for", "while", "do":
		return c.loop(m.hints())
	case "break", "continue", "discard", "return":
		s := c.jump(c.take())
		c.expect(preprocess.Semicolon)
		return s
	case "case", "default":
		c.fail(start.Span, "'%s' must stand directly inside a switch", start.Text)
	}
	return c.simpleStatement()
}

// simpleStatement reads a declaration, an expression or nothing, and the semicolon.
func (c *checker) simpleStatement() tree.Stmt {
	start := c.peek().Span
	if c.accept(preprocess.Semicolon) {
		return nil
	}
	if !c.declarationAhead() {
		x := c.expression()
		c.expect(preprocess.Semicolon)
		return c.builderAt(c.since(start)).statement(x)
	}
	var list []tree.Stmt
	c.declaration(c.modifiers(), func(base *Type, m modifiers) bool {
		if s := c.local(base, m); s != nil {
			list = append(list, s)
		}
		return false
	})
	if len(list) == 1 {
		return list[0]
	}
	return &tree.Block{At: c.from(start), Stmts: list}
}

func (c *checker) declarationAhead() bool {
	if word := c.peek().Text; word == "typedef" || word == "struct" || word == "class" || c.modifierAhead(0) {
		return true
	}
	size, isType := c.typeAhead(0)
	if !isType {
		// Two names in a row can only be a declaration, whose type is then reported as unknown.
		return c.at(preprocess.Ident) && c.ahead(1).Kind == preprocess.Ident
	}
	return c.ahead(size).Kind != preprocess.LParen
}

// condition reads an expression or the declaration of one variable, as a bool.
func (c *checker) condition() tree.Expr {
	start := c.peek().Span
	if size, isType := c.typeAhead(0); !isType || c.ahead(size).Kind != preprocess.Ident {
		return c.truth(c.expression()).expr
	}
	base := c.typeName()
	name := c.peek()
	declaration := c.local(base, modifiers{})
	b := c.builderAt(c.since(start))
	b.before = []tree.Stmt{declaration}
	return b.finish(c.truth(c.scope.own(name.Text, variableSymbol).variable.use(b))).expr
}

func (c *checker) truth(x operand) operand {
	if !x.t.isNumeric() || x.t.count() != 1 {
		c.errors.Errorf(x.span, "a condition must be a scalar, not %s", x.t).Note("any() or all() makes one of a vector")
		panic(abandoned{})
	}
	return c.convert(x, boolType)
}

// parenthesised reads a statement's header. After an error in it, the body is still checked.
func (c *checker) parenthesised(read func()) {
	if !c.at(preprocess.LParen) {
		c.unexpected("'('")
	}
	if !c.attempt(func() { c.take(); read(); c.expect(preprocess.RParen) }) {
		c.skipBracketed()
	}
}

func (c *checker) ifStatement(hints ir.Flags) tree.Stmt {
	start, s := c.peek().Span, &tree.If{Hints: hints}
	outer := c.scope
	for more := true; more; {
		c.take()
		var arm tree.Arm
		if _, declares := c.typeAhead(1); declares && c.ahead(2).Kind == preprocess.Ident {
			c.openScope()
		}
		c.parenthesised(func() { arm.Condition = c.condition() })
		arm.Body = c.scoped()
		s.Arms = append(s.Arms, arm)
		if !c.acceptWord("else") {
			break
		}
		if more = c.peek().Text == "if"; !more {
			s.Else = c.scoped()
		}
	}
	c.scope, s.At = outer, c.from(start)
	return s
}

func (c *checker) loop(hints ir.Flags) tree.Stmt {
	keyword := c.take()
	s := &tree.Loop{Hints: hints, TestLast: keyword.Text == "do"}
	test := func() { s.Condition = c.condition() }
	c.openScope()
	switch keyword.Text {
	case "for":
		c.parenthesised(func() { c.forHeader(s) })
	case "while":
		c.parenthesised(test)
	}
	c.loops++
	s.Body = c.scoped()
	c.loops--
	if s.TestLast {
		if !c.acceptWord("while") {
			c.unexpected("'while'")
		}
		c.parenthesised(test)
		c.expect(preprocess.Semicolon)
	}
	c.closeScope()
	s.At = c.from(keyword.Span)
	return s
}

func (c *checker) forHeader(s *tree.Loop) {
	s.Init = c.simpleStatement()
	if !c.at(preprocess.Semicolon) {
		s.Condition = c.condition()
	}
	c.expect(preprocess.Semicolon)
	if !c.at(preprocess.RParen) {
		s.Step = c.expression().expr
	}
}

func (c *checker) jump(keyword token) tree.Stmt {
	at := tree.At{Span: keyword.Span}
	switch keyword.Text {
	case "break":
		if c.loops+c.switches == 0 {
			c.fail(keyword.Span, "break is outside any loop or switch")
		}
		return &tree.Break{At: at}
	case "continue":
		if c.loops == 0 {
			c.fail(keyword.Span, "continue is outside any loop")
		}
		return &tree.Continue{At: at}
	case "discard":
		c.builderAt(keyword.Span).restrict("discard", types.Fragment)
		return &tree.Discard{At: at}
	}
	result := c.function.result.t
	if c.at(preprocess.Semicolon) {
		if result != voidType {
			c.fail(keyword.Span, "this function must return %s", result)
		}
		return &tree.Return{At: at}
	}
	x := c.convert(c.expression(), result)
	if at = c.from(keyword.Span); result == voidType {
		return &tree.Block{At: at, Stmts: []tree.Stmt{c.builderAt(x.span).statement(x), &tree.Return{At: at}}}
	}
	return &tree.Return{At: at, Value: x.expr}
}

func (c *checker) switchStatement(hints ir.Flags) tree.Stmt {
	start, s := c.take().Span, &tree.Switch{Hints: hints}
	selector := intType
	c.parenthesised(func() {
		x := c.expression()
		if !x.t.isNumeric() || x.t.count() != 1 {
			c.fail(x.span, "a switch needs a scalar, not %s", x.t)
		}
		if x.t.scalar == types.Uint {
			selector = uintType
		}
		s.Selector = c.convert(x, selector).expr
	})
	c.expect(preprocess.LBrace)
	c.openScope()
	c.switches++
	seen := map[uint64]bool{}
	for !c.at(preprocess.RBrace) && !c.at(preprocess.EOF) {
		if word := c.peek().Text; word == "case" || word == "default" {
			c.label(s, selector, seen)
		} else if n := len(s.Cases); n > 0 {
			s.Cases[n-1].Stmts = c.appendStatement(s.Cases[n-1].Stmts)
		} else {
			c.unexpected("'case' or 'default'")
		}
	}
	c.switches--
	c.closeScope()
	c.expect(preprocess.RBrace)
	s.At = c.from(start)
	return s
}

func (c *checker) label(s *tree.Switch, selector *Type, seen map[uint64]bool) {
	keyword := c.take()
	if n := len(s.Cases); n == 0 || len(s.Cases[n-1].Stmts) > 0 {
		s.Cases = append(s.Cases, tree.Case{Span: keyword.Span})
	}
	current := &s.Cases[len(s.Cases)-1]
	if keyword.Text == "default" {
		if slices.ContainsFunc(s.Cases, func(other tree.Case) bool { return other.Default }) {
			c.errors.Errorf(keyword.Span, "this switch already has a default")
		}
		current.Default = true
	} else {
		x := c.conditional()
		value := ir.IntBits(selector.scalar, int64(c.constantInt(x)))
		if seen[value] {
			c.errors.Errorf(x.span, "this switch already has this case")
		}
		seen[value], current.Values = true, append(current.Values, value)
	}
	c.expect(preprocess.Colon)
}
