package llvm

import (
	"math/bits"
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Calls of the llvm.gla intrinsics.

func (f *function) intrinsic(intrinsic *gla.Intrinsic, call *lir.InstCall) *ir.Value {
	written := arguments(call)
	op := intrinsic.Op
	if op == ir.OpDiscard {
		f.require(len(written) == 0, "discard takes no operands")
		return f.End(op)
	}
	if op == ir.OpSample || op == ir.OpSwizzle || op == ir.OpMultiInsert || intrinsic.ImmAt.IsSet() {
		f.require(len(written) == len(intrinsic.Shape)-1, "%s takes %d operands, not %d", intrinsic.Name, len(intrinsic.Shape)-1, len(written))
	}
	t := f.typeOf(call.Typ, f.hint())
	if slot, _ := intrinsic.Slot(-1); slot == gla.UnsignedSlot {
		t = gla.WithSign(t, true)
	}
	switch intrinsic.Op {
	case ir.OpSample:
		return f.lookup(written, len(written) == gla.GradientAt+2, t)
	case ir.OpSwizzle:
		return f.swizzle(f.hinted(written[0], f.hint()), written[1])
	case ir.OpMultiInsert:
		return f.multiInsert(written, f.typeOf(call.Typ, f.linked(written[0], written[2], written[4], written[6], written[8])))
	}
	args, imm := f.intrinsicOperands(intrinsic, written), intrinsic.Imm
	if at := intrinsic.ImmAt; at.IsSet() {
		imm, args = uint32(f.number(written[at.Value()], "the mode")), slices.Delete(args, at.Value(), at.Value()+1)
	}
	if gla.TakesSamplerType(intrinsic.Op) && len(args) > 0 {
		args = args[1:]
	}
	v := f.typed(intrinsic.Op, t, imm, args...)
	f.require(intrinsic.Operands.Has(gla.KindAtWork(v)), "%s takes %s", intrinsic.Name, intrinsic.Operands)
	return v
}

// intrinsicOperands gives each operand the sign of its slot. The linked ones take it from the
// intrinsic's name, else from the place that it works on, else as any instruction's do.
func (f *function) intrinsicOperands(intrinsic *gla.Intrinsic, written []value.Value) []*ir.Value {
	var linked []value.Value
	place := types.Void
	for i, operand := range written {
		if t := f.ownType(operand); t.Kind == types.Pointer || t.Kind == types.Opaque {
			place = gla.KindHeld(t)
		} else if slot, _ := intrinsic.Slot(i); slot == gla.Linked {
			linked = append(linked, operand)
		}
	}
	unsigned := place.IsUnsigned() || place == types.Void && f.linked(linked...).isUnsigned()
	if domain := intrinsic.Operands; domain == gla.SignedInts || domain == gla.UnsignedInts {
		unsigned = domain == gla.UnsignedInts
	}
	args := make([]*ir.Value, len(written))
	for i, operand := range written {
		slot, _ := intrinsic.Slot(i)
		if gla.TakesSamplerType(intrinsic.Op) && slot != gla.Own {
			// A multisample image's sample comes between the coordinate and the data, which Shape does not show.
			slot = gla.SignedSlot
			if i >= len(written)-texelOperands(intrinsic) {
				slot = gla.Linked
			}
		}
		if slot == gla.Own {
			args[i] = f.operand(operand)
		} else {
			args[i] = f.withSign(operand, slot == gla.UnsignedSlot || slot == gla.Linked && unsigned)
		}
	}
	return args
}

// texelOperands counts the operands at the end of an image call that hold texels.
func texelOperands(intrinsic *gla.Intrinsic) int {
	switch intrinsic.Op {
	case ir.OpImageStore:
		return 1
	case ir.OpImageAtomic:
		return ir.Atomic(intrinsic.Imm).DataOperands()
	}
	return 0
}

// lookup reads a texture call by its flags, so an operand that they do not call for is ignored.
func (f *function) lookup(written []value.Value, hasGradient bool, t *types.Type) *ir.Value {
	form := gla.TextureFlags(f.number(written[gla.FlagsAt], "the flags")).Form()
	if hasGradient && form&ir.TexGather == 0 {
		form |= ir.TexGradient
	}
	args := []*ir.Value{f.operand(written[gla.HandleAt]), f.withSign(written[gla.CoordinateAt], false)}
	f.require(isLookup(form, args[0].Type.Resource), "the flags do not suit each other, or the sampler")
	take := func(flag ir.Texturing, at, count int) {
		for i := at; i < at+count && form&flag != 0; i++ {
			f.require(i < len(written), "the flags call for an operand that this intrinsic does not have")
			args = append(args, f.withSign(written[i], false))
		}
	}
	take(ir.TexReference, gla.ReferenceAt, 1)
	take(ir.TexLod, gla.LevelAt, 1)
	take(ir.TexSample, gla.LevelAt, 1)
	take(ir.TexGradient, gla.GradientAt, 2)
	take(ir.TexOffset, gla.OffsetAt, 1)
	take(ir.TexOffsets, gla.OffsetAt, 4)
	if form&ir.TexOffsets != 0 {
		first := len(args) - 4
		args = append(args[:first], f.offsets(args[first:]))
	}
	take(ir.TexBias, gla.LevelAt, 1)
	take(ir.TexComponent, gla.LevelAt, 1)
	return f.typed(ir.OpSample, t, uint32(form), args...)
}

// isLookup reports whether a form is one that some lookup has. No others could be printed again.
func isLookup(form ir.Texturing, sampler types.Resource) bool {
	allowed := ir.TexProjective | ir.TexLod | ir.TexBias | ir.TexGradient
	switch {
	case form&ir.TexFetch != 0:
		allowed = ir.TexFetch | ir.TexLod | ir.TexSample
	case form&ir.TexGather != 0:
		allowed = ir.TexGather | ir.TexComponent | ir.TexOffsets
	}
	if sampler.Shadow {
		allowed |= ir.TexReference
	}
	levels := form & (ir.TexLod | ir.TexBias | ir.TexGradient | ir.TexSample)
	return form&^(allowed|ir.TexOffset) == 0 && bits.OnesCount32(uint32(levels)) <= 1
}

// offsets joins a gather's four offsets, which back ends want as one constant.
func (f *function) offsets(four []*ir.Value) *ir.Value {
	each := types.VectorOf(types.Int, 2)
	joined := &ir.Constant{Type: types.ArrayOf(each, len(four))}
	for _, offset := range four {
		if offset.Op != ir.OpConst || offset.Type != each {
			return f.typed(ir.OpConstruct, joined.Type, 0, four...)
		}
		joined.Bits = append(joined.Bits, offset.Constant().Bits...)
	}
	return f.Func.Const(joined)
}

func (f *function) swizzle(source *ir.Value, indices value.Value) *ir.Value {
	f.require(source.Type.IsScalarOrVector(), "a swizzle takes a scalar or a vector, not %s", source.Type)
	lanes := f.indices(indices, source.Type.Scalars())
	t := types.VectorOf(source.Type.Scalar, len(lanes))
	if source.Type.IsScalar() {
		return f.typed(ir.OpSplat, t, 0, source)
	}
	return f.typed(ir.OpSwizzle, t, uint32(ir.LanesOf(lanes...)), source)
}

// lane is one component that a multiInsert writes.
type lane struct {
	at        int
	source    *ir.Value
	component int
}

func (f *function) multiInsert(written []value.Value, t *types.Type) *ir.Value {
	mask := f.number(written[1], "the mask")
	f.require(t.Kind == types.Vector && mask >= 0 && mask>>t.Len == 0, "the mask does not suit %s", t)
	var lanes []lane
	for at := range t.Len {
		if mask>>at&1 != 0 {
			l := lane{at, f.withSign(written[2+2*at], t.Scalar.IsUnsigned()), f.number(written[3+2*at], "a component")}
			f.require(l.source.Type.IsScalarOrVector() && 0 <= l.component && l.component < l.source.Type.Scalars(), "%s has no component %d", l.source.Type, l.component)
			lanes = append(lanes, l)
		}
	}
	vector := f.as(written[0], t)
	if picked, ok := wholeSource(lanes); ok && (len(lanes) < t.Len || vector.Op != ir.OpUndef) {
		return f.typed(ir.OpMultiInsert, t, uint32(picked), vector, lanes[0].source)
	}
	if len(lanes) == t.Len {
		return f.construct(t, lanes)
	}
	for _, l := range lanes {
		vector = f.typed(ir.OpInsert, t, uint32(l.at), vector, f.component(l))
	}
	return vector
}

// wholeSource returns where each component goes, if the lanes are those of one vector, once each.
func wholeSource(lanes []lane) (picked ir.Lanes, ok bool) {
	for component := range lanes {
		i := slices.IndexFunc(lanes, func(l lane) bool { return l.source == lanes[0].source && l.component == component })
		if i < 0 {
			return 0, false
		}
		picked = picked.Append(lanes[i].at)
	}
	return picked, len(lanes) > 1 && len(lanes) == lanes[0].source.Type.Len
}

// construct takes each vector whole where the lanes spell it out.
func (f *function) construct(t *types.Type, lanes []lane) *ir.Value {
	var parts []*ir.Value
	for len(lanes) > 0 {
		source, run := lanes[0].source, 0
		for run < len(lanes) && lanes[run].source == source && lanes[run].component == run {
			run++
		}
		if run == source.Type.Scalars() && run < t.Len {
			parts, lanes = append(parts, source), lanes[run:]
		} else {
			parts, lanes = append(parts, f.component(lanes[0])), lanes[1:]
		}
	}
	return f.typed(ir.OpConstruct, t, 0, parts...)
}

func (f *function) component(l lane) *ir.Value {
	if l.source.Type.IsScalar() {
		return l.source
	}
	return f.extract(l.source, uint64(l.component))
}
