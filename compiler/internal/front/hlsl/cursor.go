package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
)

// This file moves over the tokens, and recovers from errors.

type token = preprocess.Token

func (c *checker) peek() token { return c.tokens[c.next] }

func (c *checker) ahead(n int) token { return c.tokens[min(c.next+n, len(c.tokens)-1)] }

func (c *checker) at(kind preprocess.Kind) bool { return c.tokens[c.next].Kind == kind }

func (c *checker) take() token {
	t := c.peek()
	if t.Kind != preprocess.EOF {
		c.next++
	}
	return t
}

func (c *checker) accept(kind preprocess.Kind) bool {
	found := c.at(kind)
	if found {
		c.take()
	}
	return found
}

func (c *checker) acceptWord(word string) bool {
	return c.peek().Text == word && c.accept(preprocess.Ident)
}

func (c *checker) expect(kind preprocess.Kind) token {
	switch {
	case c.at(kind):
	case kind == preprocess.Semicolon && c.next > 0:
		// The place where it is missing is more use than the next line.
		end := c.tokens[c.next-1].Span.End
		c.fail(diag.Span{Start: end - 1, End: end}, "expected ';' after this, found %s", describe(c.peek()))
	case kind < preprocess.LParen:
		c.unexpected(kind.String())
	default:
		c.unexpected("'" + kind.String() + "'")
	}
	return c.take()
}

// name reads a name that is being declared.
func (c *checker) name() token {
	if isKeyword(c.peek().Text) {
		c.unexpected("a name")
	}
	return c.expect(preprocess.Ident)
}

func isKeyword(word string) bool {
	switch word {
	case "break", "case", "cbuffer", "class", "const", "continue", "default", "discard", "do", "else", "false", "for",
		"groupshared", "if", "in", "inout", "namespace", "out", "packoffset", "register", "return", "static", "struct",
		"switch", "tbuffer", "this", "true", "typedef", "uniform", "void", "while":
		return true
	}
	return false
}

// since returns the span from start to the last token taken.
func (c *checker) since(start diag.Span) diag.Span { return start.To(c.tokens[max(c.next-1, 0)].Span) }

func describe(t token) string {
	if t.Kind == preprocess.EOF {
		return t.Kind.String()
	}
	return "'" + t.Text + "'"
}

// abandoned is the panic that leaves a construct after an error has been reported.
type abandoned struct{}

func (c *checker) fail(span diag.Span, format string, args ...any) {
	c.errors.Errorf(span, format, args...)
	panic(abandoned{})
}

func (c *checker) unexpected(wanted string) {
	c.fail(c.peek().Span, "expected %s, found %s", wanted, describe(c.peek()))
}

// attempt runs read, and reports whether it came to its end. If not, the cursor is back where it was.
func (c *checker) attempt(read func()) (completed bool) {
	next, depth, scope, function, loops, switches := c.next, c.depth, c.scope, c.function, c.loops, c.switches
	defer func() {
		if completed {
			return
		}
		if cause := recover(); cause != (abandoned{}) {
			panic(cause)
		}
		c.next, c.depth, c.scope, c.function, c.loops, c.switches = next, depth, scope, function, loops, switches
	}()
	read()
	return true
}

// recovering reads a statement or a declaration, and skips it if it has an error.
func (c *checker) recovering(read func()) {
	if c.attempt(read) {
		return
	}
	if c.givenUp() {
		c.next = len(c.tokens) - 1
	}
	for start := c.next; !c.at(preprocess.EOF) && (c.next == start || !c.at(preprocess.RBrace)); {
		switch c.peek().Kind {
		case preprocess.LBrace:
			c.skipBracketed()
			if !c.at(preprocess.Comma) && !c.at(preprocess.Semicolon) && c.peek().Text != "else" {
				return
			}
		case preprocess.Semicolon:
			c.take()
			if c.peek().Text != "else" {
				return
			}
		default:
			if c.take().Text == "for" && c.at(preprocess.LParen) {
				c.skipBracketed()
			}
		}
	}
}

// skipBracketed passes the parenthesis or brace under the cursor and everything up to its partner.
func (c *checker) skipBracketed() {
	opening := c.take().Kind
	closing := preprocess.RParen
	if opening == preprocess.LBrace {
		closing = preprocess.RBrace
	}
	for depth := 1; depth > 0 && !c.at(preprocess.EOF); {
		switch c.take().Kind {
		case opening:
			depth++
		case closing:
			depth--
		}
	}
}

// descend enters a level of nesting, which ascend leaves.
func (c *checker) descend() {
	if c.depth++; c.depth > diag.MaxNesting {
		c.fail(c.peek().Span, "this is nested more than %d levels deep", diag.MaxNesting)
	}
}

func (c *checker) ascend() { c.depth-- }

// list reads items with commas between them, and then the closing bracket.
func (c *checker) list(closing preprocess.Kind, item func()) {
	if c.accept(closing) {
		return
	}
	for item(); c.accept(preprocess.Comma); item() {
		if closing == preprocess.RBrace && c.at(closing) {
			break
		}
	}
	c.expect(closing)
}

// braced reads declarations in braces, and goes on after an error in any.
func (c *checker) braced(declaration func()) {
	c.expect(preprocess.LBrace)
	for !c.at(preprocess.RBrace) && !c.at(preprocess.EOF) {
		c.recovering(declaration)
	}
	if !c.givenUp() {
		c.expect(preprocess.RBrace)
	}
}
