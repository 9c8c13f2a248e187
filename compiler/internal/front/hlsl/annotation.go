package hlsl

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads what may follow the name in a declarator.

// annotations reads what may follow a name: a semantic, register, packoffset and <annotations>.
func (c *checker) annotations(m *modifiers) {
	for {
		switch {
		case c.accept(preprocess.Less):
			c.skipAnnotation()
		case !c.accept(preprocess.Colon):
			return
		case c.acceptWord("register"):
			c.register(m)
		case c.acceptWord("packoffset"):
			c.packOffset(m)
		case c.peek().Text == "layout" && c.ahead(1).Kind == preprocess.LParen:
			c.layout(m)
		default:
			name, index, _ := splitNumber(c.expect(preprocess.Ident).Text)
			m.semantic, m.semanticIndex = strings.ToUpper(name), index
		}
	}
}

func (c *checker) skipAnnotation() {
	for depth := 1; depth > 0; {
		switch c.take().Kind {
		case preprocess.Less:
			depth++
		case preprocess.Greater:
			depth--
		case preprocess.Shr:
			depth -= 2
		case preprocess.EOF:
			c.unexpected("'>'")
		}
	}
}

// splitNumber takes the digits off the end of a word such as t3 or TEXCOORD0.
func splitNumber(word string) (name string, number int, hasNumber bool) {
	name = strings.TrimRight(word, "0123456789")
	number, _ = strconv.Atoi(word[len(name):])
	return name, min(number, lastOffset), name != word
}

const registerBytes = 16

func (c *checker) register(m *modifiers) {
	c.expect(preprocess.LParen)
	// An attribute's binding overrides the register's, together with its space.
	bound := m.Binding.IsSet()
	c.list(preprocess.RParen, func() {
		word := c.expect(preprocess.Ident)
		kind, number, hasNumber := splitNumber(strings.ToLower(word.Text))
		if c.accept(preprocess.LBracket) {
			number += c.slotNumber(c.expression())
			hasNumber = true
			c.expect(preprocess.RBracket)
		}
		switch {
		case strings.Contains(kind, "_") || len(kind) == 2 && kind[1] == 's':
			// A profile, such as ps_5_0.
		case !hasNumber || kind != "space" && len(kind) != 1:
			c.fail(word.Span, "'%s' is not a register or a space", word.Text)
		case kind == "c":
			m.packOffset = types.Some(number * registerBytes)
			m.Binding = types.Some(m.Binding.Or(number))
		case bound:
		case kind == "space":
			m.Set = types.Some(number)
		default:
			m.Binding = types.Some(number)
		}
	})
}

func (c *checker) packOffset(m *modifiers) {
	c.expect(preprocess.LParen)
	word := c.expect(preprocess.Ident)
	kind, number, _ := splitNumber(word.Text)
	lane := 0
	if c.accept(preprocess.Dot) {
		lanes, ok := parseSwizzle(c.expect(preprocess.Ident).Text, 4)
		lane = lanes.At(0)
		if !ok {
			kind = ""
		}
	}
	if kind != "c" {
		c.fail(c.since(word.Span), "packoffset takes a place such as c2 or c2.y")
	}
	c.expect(preprocess.RParen)
	m.packOffset = types.Some(number*registerBytes + lane*types.Float.Bytes())
}

func (c *checker) slotNumber(x operand) int {
	n := c.constantInt(x)
	if n < 0 || n > lastOffset {
		c.fail(x.span, "this number must be from 0 to %d", lastOffset)
	}
	return n
}
