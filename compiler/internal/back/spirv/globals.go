package spirv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Global variables.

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
		e.adaptBuiltin(e.variables[g])
		if g.Builtin == types.BuiltinFragData {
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
	case g.Type.Kind == types.Array && g.Type.Elem.Kind == types.Array && g.Space.IsInterface() && !isStageVariable(g):
		e.refuse("Vulkan has no arrays of arrays of resources; give " + g.Name + " one dimension")
	}
}
