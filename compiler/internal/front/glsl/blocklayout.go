package glsl

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// placeVaryingBlock claims the locations of a block of inputs or outputs.
func (c *checker) placeVaryingBlock(d *declared, block *types.Type, spans []diag.Span) {
	t := d.typ
	if isArray(t) && c.isPerVertex(d.space, &d.Qualifiers) {
		t = t.Elem
	}
	if !slices.ContainsFunc(block.Fields, func(f types.Field) bool { return cmp.Or(f.Location, f.Component).IsSet() }) {
		c.claimLocations(d.name.Text, d.name.Span, d.space, t, &d.Qualifiers)
		return
	}
	next := d.Location
	for i, member := range block.Fields {
		switch {
		case !member.Location.IsSet() && !d.Location.IsSet() && !member.Component.IsSet():
			c.errorf(d.name.Span, "either this block or each of its members needs a location")
			return
		case member.Location.IsSet() && isArray(t):
			c.errorf(spans[i], "a member of an array of blocks cannot have a location")
		}
		member.Location = cmp.Or(member.Location, next)
		c.claimLocations(member.Name, spans[i], d.space, member.Type, &member.Qualifiers)
		next = types.Some(member.Location.Value() + member.Type.Locations(false))
	}
}

// checkStoredBlock settles the layout of a uniform, buffer or push-constant block.
func (c *checker) checkStoredBlock(d *declared, block *types.Type, spans []diag.Span) {
	span, defaults := d.name.Span, c.blockDefaults[d.space-types.Uniform]
	if d.pushConstant {
		d.space, defaults.Packing = types.PushConstant, types.DefaultPacking
		if d.Set.IsSet() || d.Binding.IsSet() || isArray(d.typ) {
			c.errorf(span, "a push-constant block has no set or binding, and cannot be an array")
		} else if slices.ContainsFunc(c.module.Globals, func(g *ir.Global) bool { return g.Space == types.PushConstant }) {
			c.errorf(span, "a shader can have only one push-constant block")
		}
	}
	d.Packing, d.Majorness, d.Align = cmp.Or(d.Packing, defaults.Packing), d.Majorness.Or(defaults.Majorness), 0
	c.checkPacking(&d.qualifiers, d.space, span)
	if block.Scalars() > diag.MaxBlockScalars {
		c.errorf(span, "this block is too large: it may have at most %d components", diag.MaxBlockScalars)
	} else if slices.ContainsFunc(block.Fields, func(f types.Field) bool { return cmp.Or(f.Offset, f.Align).IsSet() }) {
		c.checkOffsets(d, block, spans)
	}
}

func (c *checker) checkPacking(q *qualifiers, space types.Space, span diag.Span) {
	switch {
	case q.Packing == types.Std430 && space == types.Uniform:
		c.errorf(span, "std430 is for buffer blocks and push constants")
	case (q.Packing == types.SharedPacking || q.Packing == types.Packed) && c.module.Env == types.Vulkan:
		c.errorf(span, "Vulkan has no %s layout", q.Packing)
	}
}

func (c *checker) checkOffsets(d *declared, block *types.Type, spans []diag.Span) {
	isVulkan := c.module.Env == types.Vulkan
	layout, taken, end := types.LayoutOf(block, types.BlockPacking(d.Packing, d.space), d.Majorness), byteRanges(nil), 0
	for i, placed := range layout.Fields {
		member, alignment := &block.Fields[i], placed.Align
		if isVulkan && member.Type.Kind == types.Vector {
			// Vulkan 1.1 relaxed this.
			alignment = member.Type.Scalar.Bytes()
		}
		switch {
		case cmp.Or(member.Offset, member.Align).IsSet() && d.Packing < types.Std140 && !isVulkan:
			c.errorf(spans[i], "an offset or alignment needs a block that is std140 or std430")
		case bits.OnesCount(uint(member.Align.Or(1))) != 1:
			c.errorf(spans[i], "an alignment must be a power of two")
		case member.Offset.Or(0)%alignment != 0:
			c.errorf(spans[i], "the offset of '%s' must be a multiple of %d", member.Name, alignment)
		case member.Offset.Or(end) < end && !isVulkan, !taken.claim(placed.Offset, placed.Size):
			c.errorf(spans[i], "the offset of '%s' lies within or before an earlier member", member.Name)
		}
		end = placed.Offset + placed.Size
	}
}
