package hlsl

import (
	"cmp"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file declares the uniforms that are textures and samplers, and binds resources of every kind.

// resources declares a uniform that may hold textures or samplers. Vulkan has none inside structs, so
// each member of one becomes a uniform of its own, and they take one binding after another.
func (c *checker) resources(d *declarator) variable {
	switch {
	case d.t.isData():
		return c.addMember(c.looseBlock(), *d)
	case d.t.innermost().class != structClass:
		return c.handleVariable(d)
	case d.t.ir.IsRuntimeArray() || d.t.size() > maxFlattened:
		c.fail(d.name.Span, "'%s' holds resources, so it needs a fixed size of at most %d components", d.name.Text, maxFlattened)
	}
	t, parts := d.t, make([]variable, d.t.parts())
	c.spend(len(parts)*globalWords, d.name.Span)
	for i := range parts {
		part := declarator{name: d.name, t: t.part(i)}
		part.name.Text = c.joined(d.name.Text+"_", partName(t, i), d.name.Span)
		part.Set, part.Binding = d.Set, d.Binding
		parts[i] = c.resources(&part)
		d.Binding = part.Binding
	}
	return func(b *builder) operand {
		return b.aggregate(t, func(i int) operand { return parts[i](b) })
	}
}

// handleVariable declares a texture, a sampler or an array of them, and moves d on to the next binding.
func (c *checker) handleVariable(d *declarator) variable {
	t := d.t
	v := c.addGlobal(c.qualified(d.name), t.ir, types.Uniform, d.name.Span)
	c.bind(v.Global, &d.modifiers)
	c.describeTexture(v.Global, d)
	if d.Binding.IsSet() {
		d.Binding = types.Some(d.Binding.Value() + 1)
	}
	return func(b *builder) operand {
		if t.ir.Innermost().Resource.Class == types.Subpass {
			b.restrict("a subpass input", types.Fragment)
		}
		return b.ref(v, t, false)
	}
}

func partName(t *Type, i int) string {
	if t.class == arrayClass {
		return strconv.Itoa(i)
	}
	return t.fields()[i].name
}

// bind gives a resource its set and binding, each of which is 0 unless the source says otherwise.
func (c *checker) bind(g *ir.Global, m *modifiers) {
	if max(m.Binding.Or(0), m.Set.Or(0), m.counterBinding.Or(0), m.InputAttachment.Or(0)) > lastBinding {
		c.errors.Errorf(g.Span, "a register, space, binding or attachment must be from 0 to %d", lastBinding)
	}
	g.Binding = types.Some(m.Binding.Or(0))
	if c.unit.Module.Env == types.Vulkan {
		g.Set = types.Some(m.Set.Or(0))
	}
}

func (c *checker) describeTexture(g *ir.Global, d *declarator) {
	switch t := d.t.innermost(); t.ir.Resource.Class {
	case types.Subpass:
		// No other stage may declare one, or reach its use.
		g.InputAttachment = types.Some(d.InputAttachment.Or(0))
		if c.stage != types.Fragment {
			c.removeGlobal(g)
		}
	case types.Image:
		g.Flags = d.Flags & types.MemoryFlags
		channels := [...]string{1: "r", 2: "rg", 3: "rgba", 4: "rgba"}[t.elem.count()]
		suffix := [...]string{types.Int: "32i", types.Uint: "32ui", types.Float: "32f"}[t.ir.Resource.Texel]
		widest := types.FormatNamed(channels + suffix)
		if g.Format = cmp.Or(d.Format, widest); g.Format.Texel() != widest.Texel() {
			c.errors.Warnf(d.name.Span, "the format %s does not suit %s, so it is %s", g.Format, t, widest)
			g.Format = widest
		}
	}
}
