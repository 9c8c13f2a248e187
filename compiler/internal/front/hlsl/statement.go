package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads statements.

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
		if c.ahead(1).Kind == preprocess.LParen {
			c.localPrototype(base, m)
		} else if s := c.local(base, m); s != nil {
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

// declaresAhead reports whether a statement's header declares a variable n tokens on.
func (c *checker) declaresAhead(n int) bool {
	size, isType := c.typeAhead(n)
	return c.modifierAhead(n) || isType && c.ahead(c.pastTemplate(n+size)).Kind == preprocess.Ident
}

// tested reads what a statement's header tests: an expression, or the declaration of one variable.
func (c *checker) tested() operand {
	if !c.declaresAhead(0) {
		return c.expression()
	}
	start, m := c.peek().Span, c.modifiers()
	base := c.typeName()
	name := c.peek()
	declaration := c.local(base, m)
	b := c.builderAt(c.since(start))
	if declaration != nil {
		b.before = []tree.Stmt{declaration}
	}
	return b.finish(c.scope.own(name.Text, variableSymbol).variable(b))
}

func (c *checker) condition() tree.Expr { return c.truth(c.tested()).expr }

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
	outer, depth := c.scope, c.depth
	for c.acceptWord("if") {
		if c.declaresAhead(1) {
			c.descend()
			c.openScope()
		}
		var arm tree.Arm
		c.parenthesised(func() { arm.Condition = c.condition() })
		arm.Body = c.scoped()
		s.Arms = append(s.Arms, arm)
		if !c.acceptWord("else") {
			break
		}
		if n := c.pastAttributes(); c.ahead(n).Text == "if" {
			// The chain is one statement, which takes the hints of its first if.
			c.next += n
		} else {
			s.Else = c.scoped()
			break
		}
	}
	c.scope, c.depth, s.At = outer, depth, c.from(start)
	return s
}

// pastAttributes counts the tokens of any one-word attributes, such as [branch], under the cursor.
func (c *checker) pastAttributes() (n int) {
	for c.ahead(n).Kind == preprocess.LBracket && c.ahead(n+2).Kind == preprocess.RBracket {
		n += 3
	}
	return n
}

func (c *checker) loop(hints ir.Flags) tree.Stmt {
	keyword := c.take()
	s := &tree.Loop{Hints: hints, TestLast: keyword.Text == "do"}
	test := func() { s.Condition = c.condition() }
	outer := c.scope
	c.openScope()
	counters := c.scope
	switch keyword.Text {
	case "for":
		c.parenthesised(func() { c.forHeader(s) })
	case "while":
		c.openScope()
		c.parenthesised(test)
	}
	c.loops++
	s.Body = c.scoped()
	c.loops--
	if s.TestLast {
		if !c.acceptWord("while") {
			c.unexpected("'while'")
		}
		c.openScope()
		c.parenthesised(test)
		c.expect(preprocess.Semicolon)
	}
	c.scope, s.At = outer, c.from(keyword.Span)
	outer.adopt(counters)
	return s
}

func (c *checker) forHeader(s *tree.Loop) {
	s.Init = c.simpleStatement()
	// What the condition declares ends with the loop.
	c.openScope()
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
	at = c.from(keyword.Span)
	if result == voidType {
		return &tree.Block{At: at, Stmts: []tree.Stmt{c.builderAt(x.span).statement(x), &tree.Return{At: at}}}
	}
	return &tree.Return{At: at, Value: x.expr}
}
