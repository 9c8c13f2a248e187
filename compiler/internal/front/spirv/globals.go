package spirv

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Variables outside functions, other than built-ins.

func (r *reader) declareVariable() {
	e, pointer := r.id(r.in.Result), r.typeOf(r.in.Type)
	r.require(pointer.Kind == types.Pointer && pointer.Space != types.Function, "must be a pointer, and outside a function not of the class Function")
	t, space := pointer.parts[0], pointer.Space
	if e.view = r.builtinView(e, t, space); e.view == nil {
		e.global = r.newGlobal(e, t, pointer.Type)
		if r.m.Globals = append(r.m.Globals, e.global); len(r.m.Globals) > spv.MaxGlobals {
			r.fail("the module has more than %d variables outside functions", spv.MaxGlobals)
		}
	}
	if len(r.in.Operands) == 1 {
		return
	}
	r.require(space == types.Private || space == types.Output || space == types.Uniform && !t.Innermost().Block, "of this class cannot have an initialiser")
	if first := r.id(r.in.Operands[1]).constant; first != nil && space != types.Output {
		r.require(first.Type == e.global.Type, "has an initialiser of another type")
		e.global.Init = first
	} else {
		r.initialised = append(r.initialised, r.in)
	}
}

func (r *reader) newGlobal(e *entity, t *declaredType, pointer *types.Type) *ir.Global {
	g := &ir.Global{Name: identifier(e.name, "global", r.in.Result), Type: pointer.Elem, Space: pointer.Space, Span: r.in.span(r.file)}
	r.checkGlobal(g)
	if g.IsBlock() {
		g.Qualifiers = t.qualifiers
	}
	if g.Type.Block && identifier(e.name, "", 0) == "" {
		g.Name = ""
	}
	g.Precision, g.Format = r.precisionOf(&e.annotations, g.Type), t.format
	if g.Space.IsInterface() {
		r.unfold(partCost * t.nested)
		r.qualifyInterface(g, &e.annotations)
		r.restoreLegacyBuiltin(g)
	} else {
		r.unfold(g.Type.Scalars())
	}
	return g
}

// checkGlobal refuses a type that the variable's storage class cannot have.
func (r *reader) checkGlobal(g *ir.Global) {
	isDescriptorTable := g.Type.Innermost().Kind == types.Opaque && g.Space == types.Uniform && g.Type.IsRuntimeArray()
	switch {
	case g.IsBlock() && g.Type.Scalars() > diag.MaxBlockScalars:
		r.fail("a block has more than %d scalars", diag.MaxBlockScalars)
	case !g.IsBlock() && !isDescriptorTable:
		r.requireValueType(g.Type)
	}
	r.require(g.IsBlock() || g.Space != types.Buffer && g.Space != types.PushConstant, "of this class must be a block")
	r.require(!g.IsBlock() || g.Space.IsInterface(), "of this class cannot be a block")
	mayHoldHandles := !g.IsBlock() && (g.Space == types.Uniform || g.Space == types.Private)
	r.require(mayHoldHandles || !g.Type.HasOpaque(), "of this class cannot hold a texture, sampler or image")
}

func (r *reader) qualifyInterface(g *ir.Global, notes *annotations) {
	inner := g.Type.Innermost()
	qualify(&g.Qualifiers, notes)
	if offset := notes.number(spv.DecorationOffset); g.Space == types.Output {
		g.XfbOffset = offset
	} else if inner.Resource.Class == types.Counter {
		g.Offset = offset
	}
	// glslang's automatic mapping gives these to what cannot have them.
	if r.m.Env != types.Vulkan || g.Space == types.PushConstant {
		g.Set = 0
	}
	if inner.Kind != types.Opaque && !inner.Block || g.Space == types.PushConstant {
		g.Binding = 0
	}
}
