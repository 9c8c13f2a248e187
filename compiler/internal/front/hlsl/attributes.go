package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads [attributes], [[vk::attributes]] and layout qualifiers.

// attribute is [name(args)] or [[space::name(args)]]. Its name is in lower case, without the space.
type attribute struct {
	name string
	args []operand
	span diag.Span
}

func (c *checker) attributeList(m *modifiers) {
	c.expect(preprocess.LBracket)
	doubled := c.accept(preprocess.LBracket)
	c.list(preprocess.RBracket, func() {
		name := c.expect(preprocess.Ident)
		start := name.Span
		if c.accept(preprocess.ColonColon) {
			name = c.expect(preprocess.Ident)
		}
		a := attribute{name: strings.ToLower(name.Text)}
		if c.accept(preprocess.LParen) {
			c.list(preprocess.RParen, func() { a.args = append(a.args, c.conditional()) })
		}
		a.span = c.since(start)
		c.applyAttribute(m, a)
	})
	if doubled {
		c.expect(preprocess.RBracket)
	}
}

func (c *checker) applyAttribute(m *modifiers, a attribute) {
	if target := m.numberNamed(a.name); target != nil {
		*target = types.Some(c.numberArgument(a, 0))
		if a.name == "binding" && len(a.args) > 1 {
			m.Set = types.Some(c.numberArgument(a, 1))
		}
		return
	}
	switch a.name {
	case "push_constant":
		m.storage |= pushConstant
	case "std140":
		m.Packing = types.Std140
	case "std430":
		m.Packing = types.Std430
	case "nonwritable":
		m.Flags |= types.ReadOnly
	case "nonreadable":
		m.Flags |= types.WriteOnly
	case "global_cbuffer_binding":
		global := c.looseBlock().global
		global.Binding = types.Some(c.numberArgument(a, 0))
		if len(a.args) > 1 {
			global.Set = types.Some(c.numberArgument(a, 1))
		}
	case "builtin":
		if m.Builtin = builtinNamed(c.textArgument(a)); m.Builtin == types.NotBuiltin {
			c.fail(a.span, "the built-in %q is not supported", c.textArgument(a))
		}
	case "image_format":
		m.Format = c.imageFormat(c.textArgument(a), a.span)
	default:
		if format, ok := strings.CutPrefix(a.name, "format_"); ok {
			m.Format = c.imageFormat(format, a.span)
		} else {
			m.attributes = append(m.attributes, a)
		}
	}
}

func (m *modifiers) numberNamed(name string) *types.Optional {
	switch name {
	case "location":
		return &m.Location
	case "index":
		return &m.Index
	case "binding":
		return &m.Binding
	case "set":
		return &m.Set
	case "offset":
		return &m.Offset
	case "input_attachment_index":
		return &m.InputAttachment
	case "constant_id":
		return &m.constantID
	case "counter_binding":
		return &m.counterBinding
	}
	return nil
}

// imageFormat reads a format's name, which is GLSL's without the underscores.
func (c *checker) imageFormat(name string, span diag.Span) types.Format {
	for format := types.NoFormat + 1; format <= types.LastFormat; format++ {
		if strings.EqualFold(strings.ReplaceAll(format.String(), "_", ""), name) {
			return format
		}
	}
	if name != "unknown" && name != "none" {
		c.fail(span, "there is no image format %q", name)
	}
	return types.NoFormat
}

func (c *checker) numberArgument(a attribute, i int) int {
	if i >= len(a.args) {
		c.fail(a.span, "%s needs more arguments", a.name)
	}
	return c.slotNumber(a.args[i])
}

func (c *checker) textArgument(a attribute) string {
	if len(a.args) != 1 || a.args[0].t != stringType {
		c.fail(a.span, "%s takes one string", a.name)
	}
	return a.args[0].text
}

func (m *modifiers) attribute(name string) (attribute, bool) {
	for _, a := range m.attributes {
		if a.name == name {
			return a, true
		}
	}
	return attribute{}, false
}

// hints returns what a statement's attributes ask of the optimiser.
func (m *modifiers) hints() (flags ir.Flags) {
	for _, a := range m.attributes {
		switch a.name {
		case "unroll", "flatten":
			flags = ir.HintUnroll
		case "loop", "branch":
			flags = ir.HintKeep
		}
	}
	return flags
}

// layout reads GLSL's qualifier, which sources written for Vulkan use in place of attributes.
func (c *checker) layout(m *modifiers) {
	c.take()
	c.expect(preprocess.LParen)
	c.list(preprocess.RParen, func() {
		name := c.expect(preprocess.Ident)
		a := attribute{name: strings.ToLower(name.Text), span: name.Span}
		if c.accept(preprocess.Assign) {
			a.args = []operand{c.conditional()}
		}
		if format := types.FormatNamed(a.name); format != types.NoFormat {
			m.Format = format
		} else if !m.addWord(a.name) {
			c.applyAttribute(m, a)
		}
	})
}
