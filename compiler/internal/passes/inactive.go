package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A host may look an interface variable up whether or not the shader uses it, so they all stay unless
// asked otherwise. Outputs that transform feedback captures stay even then, to keep its layout.
var filterInactive = &pass{
	Info:     Info{"filter-inactive", "If asked for, drops the inputs, outputs and uniforms that the optimised shader does not use."},
	onModule: dropInactive,
}

func filtersInactive(c *context) bool {
	return c.FilterInactive || slices.Contains(c.Enable, "filter-inactive")
}

// isImplicit reports whether a global is the block that holds HLSL's loose uniforms. Nobody declared it,
// so HLSL compilers leave it out unless it is used.
func isImplicit(g *ir.Global) bool { return g.Type.Block && g.Type.Name == "$Global" }

func mayDropInactive(c *context) bool {
	return filtersInactive(c) || slices.ContainsFunc(c.module.Globals, isImplicit)
}

func dropInactive(c *context) bool {
	m := c.module
	uses, before := globalUses(m), len(m.Globals)
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool {
		_, used := uses[g]
		return !used && (isImplicit(g) || filtersInactive(c) && !isCaptured(m, g))
	})
	return len(m.Globals) < before
}

func isCaptured(m *ir.Module, g *ir.Global) bool { return m.Modes.Xfb && g.Space == types.Output }
