package glsl

import (
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
)

// switchState is what the labels of one switch have said so far.
type switchState struct {
	*tree.Switch
	seen       map[uint64]bool
	hasDefault bool
}

func (c *checker) switchStatement(s *syntax.Switch) tree.Stmt {
	selector := c.value(s.X)
	if !isBad(selector) && !isIndexType(typeOf(selector)) {
		selector = c.fail(s.X.Extent(), "a switch needs an int or a uint, not %s", typeOf(selector))
	}
	state := switchState{Switch: &tree.Switch{At: tree.At{Span: s.Span}, Selector: selector}, seen: map[uint64]bool{}}
	scope := c.openScope()
	c.body.switches++
	c.body.branches++
	var open *syntax.Label
	for i, statement := range s.Body.Stmts {
		if label, isLabel := statement.(*syntax.Label); isLabel {
			if open == nil {
				state.Cases = append(state.Cases, tree.Case{Span: label.Span})
			}
			c.label(&state, label)
			open = label
		} else if last := len(state.Cases) - 1; last >= 0 {
			state.Cases[last].Stmts, open = c.statement(state.Cases[last].Stmts, statement), nil
		} else if c.statement(nil, statement); i == 0 && !c.file.Broken {
			c.errorf(statement.Extent(), "a statement in a switch must come after a label")
		}
	}
	// The versions between these were unclear about it.
	if open != nil && (!c.version.AtLeast(440, 310) || c.version.AtLeast(460, 320)) {
		c.errorf(s.X.Extent(), "the last label of this switch needs a statement").Note("add 'break;'")
	}
	c.body.switches--
	c.body.branches--
	c.closeScope(scope, s.Span)
	return state.Switch
}

func (c *checker) label(state *switchState, label *syntax.Label) {
	current := &state.Cases[len(state.Cases)-1]
	if label.Value == nil {
		if state.hasDefault {
			c.errorf(label.Span, "this switch already has a default")
		}
		state.hasDefault, current.Default = true, true
		return
	}
	e, span := c.value(label.Value), label.Value.Extent()
	switch value := constantOf(e); {
	case isBad(e):
	case value == nil || !isIndexType(value.Type):
		c.errorf(span, "a case must be a constant integer")
	case c.version.IsES() && !isBad(state.Selector) && value.Type != typeOf(state.Selector):
		c.coerce(e, typeOf(state.Selector), span, "this case is %s, but the switch is on %s")
	case state.seen[value.Bits[0]]:
		c.errorf(span, "this switch already has a case %d", value.Int(0))
	default:
		state.seen[value.Bits[0]], current.Values = true, append(current.Values, value.Bits[0])
	}
}
