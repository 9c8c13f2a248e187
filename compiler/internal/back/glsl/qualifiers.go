package glsl

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// layout is the list inside a layout qualifier.
type layout []string

func (l *layout) word(word string) {
	if word != "" {
		*l = append(*l, word)
	}
}

func (l *layout) when(holds bool, word string) {
	if holds {
		l.word(word)
	}
}

func (l *layout) number(name string, n types.Optional) {
	l.when(n.IsSet(), name+" = "+strconv.Itoa(n.Value()))
}

func (p *printer) printLayout(l layout) {
	if len(l) > 0 {
		p.writeAll("layout(", strings.Join(l, ", "), ") ")
	}
}

// isEdge reports whether a space holds vertex inputs or fragment outputs, which are not interpolated.
func (p *printer) isEdge(space types.Space) bool {
	return space == types.Input && p.module.Stage == types.Vertex || space == types.Output && p.module.Stage == types.Fragment
}

// qualifyGlobal prints all that comes before a variable's precision or a block's name.
func (p *printer) qualifyGlobal(g *global) {
	var l layout
	switch g.Space {
	case types.Input, types.Output:
		p.varyingLayout(&l, g)
	case types.Uniform, types.Buffer, types.PushConstant:
		p.resourceLayout(&l, g)
	}
	p.printLayout(l)
	q := g.Qualifiers
	if g.IsBlock() {
		// The members carry these, since not every version lets a block.
		q.Interpolation, q.Flags = types.DefaultInterpolation, q.Flags&(types.Patch|types.MemoryFlags)
	}
	p.printFlags(&q, g.Space, g.Type)
	p.writeAll(p.storageWord(g.Space), " ")
}

func (p *printer) storageWord(space types.Space) string {
	switch {
	case space == types.PushConstant:
		return "uniform"
	case space == types.Buffer || space == types.Shared:
		p.needWord(space.String())
	case p.isModern() || space == types.Uniform:
	case p.isEdge(space):
		return "attribute"
	default:
		return "varying"
	}
	return space.String()
}

// varyingLayout leaves out a location that the version has no words for: its linker matches by name.
func (p *printer) varyingLayout(l *layout, g *global) {
	locations := &varyingLocations
	if p.isEdge(g.Space) {
		locations = &edgeLocations
	}
	if g.Location.IsSet() && (!g.IsBlock() || p.obtain(&memberLocations)) && p.obtain(locations) {
		l.number("location", g.Location)
	}
	if g.Index.Or(0) > 0 || g.Index.IsSet() && p.has(&blendIndices) {
		p.need(&blendIndices)
		l.number("index", g.Index)
	}
	p.captureLayout(l, &g.Qualifiers, &types.Qualifiers{})
}

// captureLayout adds the component, stream and transform feedback qualifiers that outer does not give.
func (p *printer) captureLayout(l *layout, q, outer *types.Qualifiers) {
	if q.Stream != outer.Stream && q.Stream.Or(0) > 0 {
		if !p.isSource {
			p.need(&vertexStreams)
		}
		l.number("stream", q.Stream)
	}
	before := len(*l)
	l.number("component", q.Component)
	if q.XfbBuffer != outer.XfbBuffer && (q.XfbBuffer.Or(0) > 0 || p.module.Modes.Xfb) {
		l.number("xfb_buffer", q.XfbBuffer)
	}
	l.number("xfb_offset", q.XfbOffset)
	if q.XfbStride != outer.XfbStride {
		l.number("xfb_stride", q.XfbStride)
	}
	if len(*l) > before {
		p.need(&enhancedLayouts)
	}
}

func (p *printer) resourceLayout(l *layout, g *global) {
	t := g.Type.Innermost()
	if t.Block {
		l.when(g.Space == types.PushConstant && p.isVulkan(), "push_constant")
		l.when(!p.isVulkan() || g.packing >= types.Std140, g.packing.String())
		l.when(g.Majorness == types.RowMajor, "row_major")
	} else if g.Location.IsSet() && !p.isVulkan() && t.Resource.Class != types.Counter && p.obtain(&uniformLocations) {
		l.number("location", g.Location)
	}
	if t.Kind == types.Opaque && t.Resource.Class == types.Image {
		p.imageFormat(l, g)
	}
	l.number("input_attachment_index", g.InputAttachment)
	if p.isVulkan() && (g.original.Set.IsSet() || g.Set.Or(0) > 0) {
		l.number("set", g.Set)
	}
	// Bindings of different sets would collide in OpenGL, whose host assigns them by name instead.
	keepsBindings := p.isVulkan() || p.module.Env != types.Vulkan
	isCounter := t.Kind == types.Opaque && t.Resource.Class == types.Counter
	if g.Binding.IsSet() && (t.Block || t.Kind == types.Opaque) && (isCounter || keepsBindings && p.obtain(&bindings)) {
		l.number("binding", g.Binding)
	}
	if isCounter {
		l.number("offset", g.Offset)
	}
}

func (p *printer) imageFormat(l *layout, g *global) {
	format := g.Format.String()
	l.word(format)
	switch {
	case !p.version.IsES():
		if format == "" && !g.Has(types.WriteOnly) && !p.isSource {
			p.enableNamed("GL_EXT_shader_image_load_formatted")
		}
	case p.isSource, format == "" && g.Has(types.WriteOnly) && p.version == p.module.Version:
	case format == "":
		p.refuse("an image without a format")
	case !g.Format.IsInES():
		p.refuse("the image format " + format)
	case !g.Has(types.ReadOnly|types.WriteOnly) && !g.Format.IsOneWord():
		p.refuse("an image of " + format + " that is neither readonly nor writeonly")
	}
}

func (p *printer) qualifyMember(g *global, member *types.Field) {
	var l layout
	q := member.Qualifiers
	if g.Space == types.Input || g.Space == types.Output {
		if q.Location.IsSet() && p.obtain(&memberLocations) {
			l.number("location", q.Location)
		}
		p.captureLayout(&l, &q, &g.Qualifiers)
		if q.Interpolation == types.DefaultInterpolation {
			q.Interpolation = g.Interpolation
		}
		q.Flags |= g.Flags
	} else {
		order := g.Majorness.Or(types.ColumnMajor)
		l.when(q.Majorness.Or(order) != order, q.Majorness.String())
		l.number("offset", q.Offset)
	}
	p.printLayout(l)
	q.Flags &^= g.Flags & (types.Patch | types.MemoryFlags)
	p.printFlags(&q, g.Space, member.Type)
}

// allowsInvariant reports whether the version lets the space be invariant. On an input it never had an effect.
func (p *printer) allowsInvariant(space types.Space) bool {
	if space == types.Output {
		return p.version.AtLeast(120, 100)
	}
	return space == types.Input && !p.isEdge(space) && p.version.AtLeast(120, 100) && !p.version.AtLeast(420, 300)
}

// printFlags prints the qualifiers between layout and storage, in the order that old versions demand.
func (p *printer) printFlags(q *types.Qualifiers, space types.Space, t *types.Type) {
	if q.Has(types.Precise) && p.obtainPrecise() {
		p.write("precise ")
	}
	if q.Has(types.Invariant) && p.allowsInvariant(space) {
		p.write("invariant ")
	}
	allowed := types.Flags(0)
	switch inner := t.Innermost(); {
	case space == types.Buffer, inner.Kind == types.Opaque && inner.Resource.Class == types.Image:
		allowed = types.MemoryFlags
	case (space == types.Input || space == types.Output) && !p.isEdge(space):
		allowed = types.Centroid | types.PerSample | types.Patch
		p.printInterpolation(q, space, t)
		if q.Has(types.PerSample) {
			p.need(&sampleInputs)
		}
	}
	for _, word := range (q.Flags & allowed).Words() {
		p.needWord(word)
		p.writeAll(word, " ")
	}
}

func (p *printer) printInterpolation(q *types.Qualifiers, space types.Space, t *types.Type) {
	interpolation := q.Interpolation
	// Only floats can be interpolated, which HLSL leaves unsaid.
	mustBeFlat := space == types.Input && p.module.Stage == types.Fragment || p.version.IsES() && p.module.Stage == types.Vertex
	if mustBeFlat && !p.isSource && !t.Innermost().Block && t.Contains(func(part *types.Type) bool { return part.IsNumeric() && part.Scalar != types.Float }) {
		interpolation = types.Flat
	}
	if interpolation != types.DefaultInterpolation && (interpolation != types.Smooth || p.isModern()) {
		p.needWord(interpolation.String())
		p.writeAll(interpolation.String(), " ")
	}
}
