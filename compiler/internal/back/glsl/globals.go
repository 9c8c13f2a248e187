package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// global is a variable of the module as the output declares it.
type global struct {
	// Global is original, or a copy with the slots that Vulkan demands. If a block had to be laid out
	// again it has another type, and parts leads from one to the other.
	*ir.Global
	original *ir.Global
	parts    *part
	// members are a block's, with the qualifiers to print.
	members []types.Field
	packing types.Packing

	// name is empty for a block without an instance name.
	name, blockName string
	// isPredeclared marks what the dialect has as a built-in, and replacesBuiltin a built-in that it lacks.
	isPredeclared, replacesBuiltin bool
	// extent is one more than the highest constant index, and needsLength says that an array
	// of open length, in it or itself, is indexed at run time.
	extent      int
	needsLength bool
}

func (p *printer) surveyGlobals() {
	declared := p.module.Globals
	if p.isVulkan() {
		declared = p.module.GlobalsWithSlots()
	}
	for i, original := range p.module.Globals {
		g := &global{Global: declared[i], original: original, members: original.Type.Innermost().Fields}
		p.globals[original], p.span = g, g.Span
		if g.IsBlock() && g.Space != types.Input && g.Space != types.Output {
			p.layOut(g)
		}
		if !g.IsBlock() && g.Space.IsInterface() {
			p.listStructs(g.Type, true)
		}
		for i := range g.members {
			if g.IsBlock() {
				p.listStructs(g.members[i].Type, true)
			}
		}
	}
	for _, g := range p.module.Globals {
		if !g.Space.IsInterface() {
			p.listStructs(g.Type, false)
		}
	}
	for _, s := range p.module.Specs {
		p.listStructs(s.Default.Type, false)
	}
}

func hasOpenLength(b types.Builtin) bool {
	return b == types.BuiltinClipDistance || b == types.BuiltinCullDistance || b == types.BuiltinTexCoord
}

func (p *printer) surveyIndex(v *ir.Value) {
	array := v.Args[0]
	if array.Op == ir.OpGlobal && array.Type.Elem.IsRuntimeArray() && v.Args[1].Op != ir.OpConst && v.Type.Space >= types.Uniform {
		p.enableNamed("GL_EXT_nonuniform_qualifier")
	}
	if space := v.Type.Space; space != types.Input && space != types.Output || array.Type.Elem.Kind != types.Array {
		return
	}
	g := p.globals[array.Root().Global()]
	if c := v.Args[1].Constant(); c == nil {
		g.needsLength = g.needsLength || hasOpenLength(array.Qualifiers().Builtin)
		g.extent = max(g.extent, min(array.Type.Elem.Len, maxDrawBuffers))
	} else if array.Op == ir.OpGlobal {
		g.extent = max(g.extent, min(int(c.Int(0))+1, array.Type.Elem.Len))
	}
}
