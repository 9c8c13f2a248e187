package spirv

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// variable is a global as declared.
type variable struct {
	// node is nil until a variable that is declared on first use has been.
	node   *node
	global *ir.Global
	// members says, of a built-in block that had to be taken apart, where each member went.
	members []movedMember
}

func (e *emitter) declareGlobals() {
	globals := make([]*ir.Global, len(e.m.Globals))
	for i, g := range e.m.Globals {
		// The copy takes the slots and whatever else SPIR-V needs and the source left out.
		copied := *g
		globals[i], e.variables[g] = &copied, &variable{global: &copied}
		if e.adaptBuiltin(e.variables[g]); g.Builtin == types.BuiltinFragData {
			copied.Type = types.ArrayOf(g.Type.Elem, e.drawBuffersInUse(g))
		}
		completeCapture(&copied, &e.m.Modes)
	}
	ir.AssignSlots(globals, e.m)
	for _, g := range e.m.Globals {
		// A built-in block may have had only members that SPIR-V lacks.
		if v := e.variables[g]; !g.IsBlock() || len(v.global.Type.Innermost().Fields) > 0 {
			e.declare(v)
		}
	}
}

// storageClass returns where a variable of a space and type lives.
func (e *emitter) storageClass(space types.Space, t *types.Type) uint32 {
	switch inner := t.Innermost(); {
	case space == types.PushConstant && e.forVulkan():
		return spv.StorageClassPushConstant
	case space == types.Uniform && inner.Kind == types.Opaque && inner.Resource.Class == types.Counter:
		return spv.StorageClassAtomicCounter
	case space == types.Uniform && !inner.Block:
		return spv.StorageClassUniformConstant
	}
	return [...]uint32{
		types.Function: spv.StorageClassFunction, types.Private: spv.StorageClassPrivate, types.Shared: spv.StorageClassWorkgroup,
		types.Input: spv.StorageClassInput, types.Output: spv.StorageClassOutput,
		types.Uniform: spv.StorageClassUniform, types.Buffer: spv.StorageClassUniform, types.PushConstant: spv.StorageClassUniform,
	}[space]
}

func isStageVariable(g *ir.Global) bool { return g.Space == types.Input || g.Space == types.Output }

func (e *emitter) formOf(g *ir.Global) form {
	if !g.Space.IsInterface() {
		return form{}
	}
	_, isBuiltin := spv.Builtins.Word(g.Builtin)
	f := form{hosted: !isBuiltin, format: g.Format, owner: g}
	if g.IsBlock() && !isStageVariable(g) {
		f.packing, f.major = types.BlockPacking(g.Packing, g.Space), g.Majorness
	}
	return e.narrow(f, g.Type)
}

// declare returns the instruction that declares a variable.
func (e *emitter) declare(v *variable) *node {
	if v.node != nil {
		return v.node
	}
	g := v.global
	if g.Span.IsValid() {
		defer e.declaring(g.Span)()
	}
	class, f := e.storageClass(g.Space, g.Type), e.formOf(g)
	e.checkExpressible(g, class)
	operands := []uint32{class}
	switch {
	case g.Builtin == types.BuiltinWorkGroupSize:
		operands = append(operands, e.declareWorkgroupSize().Result)
	case g.Init != nil && (g.Space == types.Private || class == spv.StorageClassUniformConstant):
		operands = append(operands, e.constantIn(g.Init, f).Result)
	case g.Space == types.Private && !e.contentsOf(g.Type).specLengths:
		operands = append(operands, e.zero(g.Type, f).Result)
	}
	v.node = e.add(&e.globals, spv.OpVariable, e.pointerType(class, g.Type, f), true, operands...)
	v.node.t, v.node.form = g.Type, f
	e.name(target{id: v.node.Result}, g.Name)
	if isRelaxed(g.Precision, g.Type) {
		v.node.traits |= relaxed
	}
	if isStageVariable(g) {
		e.stageVariables = append(e.stageVariables, v.node.Result)
	}
	e.decorateVariable(target{id: v.node.Result}, g, class)
	return v.node
}

func (e *emitter) checkExpressible(g *ir.Global, class uint32) {
	switch inner := g.Type.Innermost(); {
	case !e.forVulkan():
	case class == spv.StorageClassAtomicCounter:
		e.refuse("Vulkan has no atomic counters; keep " + g.Name + " in a buffer block, or compile for OpenGL")
	case class == spv.StorageClassUniformConstant && inner.Kind != types.Opaque:
		e.refuse("Vulkan has no plain uniforms; put " + g.Name + " in a uniform block, or compile for OpenGL")
	}
}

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
	if g.XfbBuffer = types.Some(buffer); buffer < len(modes.XfbStrides) {
		g.XfbStride = cmp.Or(g.XfbStride, modes.XfbStrides[buffer])
	}
}
