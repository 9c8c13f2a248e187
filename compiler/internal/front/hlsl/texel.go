package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file addresses single texels, to read or to write.

// texel is a place in a writable texture, which can only be loaded and stored whole.
type texel struct {
	image, coordinate operand
	// path selects the part that is meant from a copy of the texel. It is nil for the whole.
	path func(whole operand) operand
}

// selecting applies a selection, and remembers it if x is a texel that may yet be written.
func (b *builder) selecting(x operand, selection func(operand) operand) operand {
	result := selection(x)
	if x.texel == nil {
		return result
	}
	part := *x.texel
	part.path = selection
	if x.texel.path != nil {
		part.path = func(whole operand) operand { return selection(x.texel.path(whole)) }
	}
	result.texel = &part
	return result
}

// fromLanes turns the four lanes that a texture gives into its declared texel.
func (b *builder) fromLanes(lanes operand, texture *Type) operand {
	own := b.builderAt(b.span)
	if texture.elem.class == structClass {
		return own.cast(lanes, texture.elem)
	}
	return own.cast(b.swizzle(lanes, ir.FirstLanes(texture.elem.count())), texture.elem)
}

// toLanes turns a texel into the four lanes that a store takes, by repeating its last component.
func (b *builder) toLanes(texel operand) operand {
	last := texel.t.count() - 1
	flat := b.builderAt(b.span).cast(texel, vectorOf(texelKind(texel.t), last+1))
	return b.swizzle(flat, ir.LanesOf(0, min(1, last), min(2, last), last))
}

func lanesOf(texture *Type) *Type { return vectorOf(texture.ir.Resource.Texel, 4) }

func (b *builder) integerCoordinate(texture, place operand) operand {
	r := texture.t.ir.Resource
	if r.Dim == types.DimCube || r.Class == types.Subpass {
		b.fail(b.span, "the texels of %s cannot be addressed", texture.t)
	}
	return b.convert(place, vectorOf(types.Int, r.Coordinates()))
}

// texelAt is texture[place].
func (b *builder) texelAt(texture, place operand) operand {
	coordinate := b.integerCoordinate(texture, place)
	x := b.fetch(texture, coordinate, b.number(intType, 0))
	if r := texture.t.ir.Resource; r.Class == types.Image && !r.Multisample {
		x.texel = &texel{image: texture, coordinate: coordinate}
	}
	return x
}

// texelAtLevel is texture.mips[level][place] or texture.sample[level][place].
func (b *builder) texelAtLevel(texture operand, name token, level, place operand) operand {
	if r := texture.t.ir.Resource; name.Text == "sample" && !r.Multisample || name.Text == "mips" && !hasLevels(r) {
		b.fail(name.Span, "%s has no member '%s'", texture.t, name.Text)
	}
	level = b.once(b.convert(level, intType))
	return b.finish(b.fetch(texture, b.integerCoordinate(texture, place), level))
}

func hasLevels(r types.Resource) bool {
	return r.Class == types.Texture && r.Dim != types.DimBuffer && !r.Multisample
}

// fetch reads one texel. The level is the sample of a multisample texture, and unused where there is neither.
func (b *builder) fetch(texture, coordinate, level operand) operand {
	r, args := texture.t.ir.Resource, []operand{texture, coordinate}
	op, form := ir.OpSample, ir.TexFetch
	if r.Multisample {
		form, args = form|ir.TexSample, append(args, level)
	} else if hasLevels(r) {
		form, args = form|ir.TexLod, append(args, level)
	}
	if r.Class == types.Image {
		op, form = ir.OpImageLoad, 0
	}
	return b.fromLanes(b.opWith(op, uint32(form), lanesOf(texture.t), args...), texture.t).asValue()
}

// pinnedTarget evaluates a place's indices once, so that it can be read and later written.
func (b *builder) pinnedTarget(x operand) operand {
	if x.texel == nil {
		return b.pinned(x)
	}
	whole := b.texelAt(b.once(x.texel.image), b.once(x.texel.coordinate))
	if x.texel.path == nil {
		return whole
	}
	return b.selecting(whole, x.texel.path)
}

func (b *builder) modifyTexel(target operand, readsOld bool, change func(place operand) operand) operand {
	image, coordinate, path := b.once(target.texel.image), b.once(target.texel.coordinate), target.texel.path
	t := image.t.elem
	var old operand
	if readsOld || target.t.count() < t.count() {
		old = b.fetch(image, coordinate, operand{})
	}
	whole := b.temporary(t, old.expr)
	place := whole
	if path != nil {
		place = path(whole)
	}
	b.requireWritable(place)
	result := b.temporary(place.t, change(place).expr)
	b.run(b.op(ir.OpImageStore, voidType, image, coordinate, b.toLanes(whole)))
	return b.finish(result).asValue()
}
