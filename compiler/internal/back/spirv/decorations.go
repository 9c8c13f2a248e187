package spirv

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The qualifiers of variables and block members, as decorations.

func (e *emitter) decorateVariable(on target, g *ir.Global, class uint32) {
	q := g.Qualifiers
	offset := q.Offset
	if isStageVariable(g) {
		offset = q.XfbOffset
	}
	if g.IsBlock() {
		// The members take these.
		q.Flags &= types.Patch
		q.Interpolation, offset = types.DefaultInterpolation, 0
		if g.LocatesMembers() {
			q.Location = 0
		}
	} else if isStageVariable(g) {
		e.qualifyStageVariable(&q, g.Space, g.Type)
		e.decorateBuiltin(on, q.Builtin)
		e.requireBuiltin(q.Builtin)
	}
	if class == spv.StorageClassAtomicCounter {
		e.require(spv.CapabilityAtomicStorage)
		offset = types.Some(offset.Or(0))
	}
	if inner := g.Type.Innermost(); inner.Kind != types.Opaque || inner.Resource.Class != types.Image {
		q.Flags &^= types.MemoryFlags
	}
	if g.Space.IsInterface() {
		e.decorateQualifiers(on, &q, offset)
	}
}

// qualifyStageVariable adds to an input or output what SPIR-V demands, and drops what it forbids.
func (e *emitter) qualifyStageVariable(q *types.Qualifiers, space types.Space, t *types.Type) {
	stage := e.m.Stage
	if stage == types.Vertex && space == types.Input || stage == types.Fragment && space == types.Output || stage == types.Compute {
		q.Interpolation = types.DefaultInterpolation
		q.Flags &^= types.Centroid | types.PerSample
	} else if stage == types.Fragment && q.Builtin != types.BuiltinFrontFacing && q.Builtin != types.BuiltinHelperInvocation &&
		t.Contains(func(part *types.Type) bool { return part.IsScalar() && part.Kind != types.Float }) {
		q.Interpolation = types.Flat
	}
	if q.Builtin == types.BuiltinTessLevelOuter || q.Builtin == types.BuiltinTessLevelInner {
		q.Flags |= types.Patch
	}
	if q.Has(types.PerSample) {
		e.require(spv.CapabilitySampleRateShading)
	}
	if space == types.Input {
		q.XfbBuffer, q.XfbStride, q.Stream = 0, 0, 0
	}
}

func (e *emitter) decorateQualifiers(on target, q *types.Qualifiers, offset types.Optional) {
	if q.Stream.Value() == 0 {
		q.Stream = 0
	} else if q.Stream.IsSet() {
		e.require(spv.CapabilityGeometryStreams)
	}
	if q.XfbBuffer.IsSet() || q.XfbStride.IsSet() {
		e.require(spv.CapabilityTransformFeedback)
	}
	for _, number := range spv.Numbered(q) {
		if number.Value.IsSet() {
			e.decorate(on, number.Word, uint32(number.Value.Value()))
		}
	}
	if offset.IsSet() {
		e.decorate(on, spv.DecorationOffset, uint32(offset.Value()))
	}
	if word, needed := spv.Interpolations.Word(q.Interpolation); needed {
		e.decorate(on, word)
	}
	for _, flag := range spv.Flags {
		if q.Has(flag.Value) {
			e.decorate(on, flag.Word)
		}
	}
}

// decorateBlock gives the members of a variable's block their qualifiers, with those that they inherit.
func (e *emitter) decorateBlock(id uint32, g *ir.Global) {
	if g.Space == types.Buffer {
		e.decorate(target{id: id}, spv.DecorationBufferBlock)
	} else {
		e.decorate(target{id: id}, spv.DecorationBlock)
	}
	fields := g.Type.Innermost().Fields
	locations := g.MemberLocations()
	for i := range fields {
		field, member := &fields[i], target{id, types.Some(i)}
		q := types.Qualifiers{Flags: field.Flags | g.Flags, Builtin: field.Builtin}
		if g.Space != types.Buffer {
			q.Flags &^= types.MemoryFlags
		}
		if !isStageVariable(g) {
			e.decorateQualifiers(member, &q, 0)
			continue
		}
		q.Interpolation, q.Component = cmp.Or(field.Interpolation, g.Interpolation), field.Component
		if g.LocatesMembers() {
			q.Location = types.Some(locations[i])
		}
		e.qualifyStageVariable(&q, g.Space, field.Type)
		e.decorateBuiltin(member, field.Builtin)
		e.decorateQualifiers(member, &q, field.XfbOffset)
	}
}

// completeCapture gives an output that transform feedback captures its buffer and that buffer's stride.
func completeCapture(g *ir.Global, modes *ir.Modes) {
	if !g.XfbOffset.IsSet() && !slices.ContainsFunc(g.Type.Innermost().Fields, func(f types.Field) bool { return f.XfbOffset.IsSet() }) {
		return
	}
	buffer := g.XfbBuffer.Or(0)
	g.XfbBuffer = types.Some(buffer)
	if buffer < len(modes.XfbStrides) {
		g.XfbStride = cmp.Or(g.XfbStride, modes.XfbStrides[buffer])
	}
}
