package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads switch statements.

// openSwitch is a switch statement that is being read.
type openSwitch struct {
	*tree.Switch
	selector   *Type
	labels     map[uint64]bool
	hasDefault bool
}

func (c *checker) switchStatement(hints ir.Flags) tree.Stmt {
	start, s := c.take().Span, openSwitch{Switch: &tree.Switch{Hints: hints}, selector: intType, labels: map[uint64]bool{}}
	c.openScope()
	c.parenthesised(func() {
		x := c.tested()
		if !x.t.isNumeric() || x.t.count() != 1 {
			c.fail(x.span, "a switch needs a scalar, not %s", x.t)
		}
		if x.t.scalar == types.Uint {
			s.selector = uintType
		}
		s.Selector = c.convert(x, s.selector).expr
	})
	c.switches++
	c.braced(func() {
		if word := c.peek().Text; word == "case" || word == "default" {
			c.label(&s)
		} else if n := len(s.Cases); n > 0 {
			s.Cases[n-1].Stmts = c.appendStatement(s.Cases[n-1].Stmts)
		} else {
			c.unexpected("'case' or 'default'")
		}
	})
	c.switches--
	c.closeScope()
	s.At = c.from(start)
	return s.Switch
}

func (c *checker) label(s *openSwitch) {
	keyword := c.take()
	if n := len(s.Cases); n == 0 || len(s.Cases[n-1].Stmts) > 0 {
		s.Cases = append(s.Cases, tree.Case{Span: keyword.Span})
	}
	current := &s.Cases[len(s.Cases)-1]
	if keyword.Text == "default" {
		if s.hasDefault {
			c.errors.Errorf(keyword.Span, "this switch already has a default")
		}
		current.Default, s.hasDefault = true, true
	} else {
		x := c.conditional()
		value := ir.IntBits(s.selector.scalar, int64(c.constantInt(x)))
		if s.labels[value] {
			c.errors.Errorf(x.span, "this switch already has this case")
		}
		s.labels[value], current.Values = true, append(current.Values, value)
	}
	c.expect(preprocess.Colon)
}
