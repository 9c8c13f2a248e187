package warn

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds the outputs that are never written.

// reportOutputs warns of each declared output that nothing writes, and of a stage that yields nothing.
func (w *walker) reportOutputs(unit *tree.Unit) {
	module, declared, yields := unit.Module, false, w.hasEffects
	for _, g := range module.Globals {
		switch {
		case w.written[g]:
			yields = yields || g.Space == types.Output || g.Space == types.Buffer
		case g.Space == types.Output && g.Builtin == types.NotBuiltin:
			declared = true
			w.diags.Warnf(g.Span, "the output '%s' is never written", cmp.Or(g.Name, g.Type.Innermost().Name))
		}
	}
	switch {
	case module.Stage == types.Fragment && !yields && !declared:
		w.diags.Warnf(unit.Entry.Span, "this shader never writes a colour")
	case module.Stage == types.Vertex && !w.writesPosition() && !module.Modes.Xfb && (!yields || !module.Version.AtLeast(150, 310)):
		// From those versions on, a later stage may be the one to write it.
		w.diags.Warnf(unit.Entry.Span, "this shader never writes gl_Position")
	}
}

func (w *walker) writesPosition() bool {
	for g := range w.written {
		if g.Builtin == types.BuiltinPosition || g.Builtin == types.BuiltinPerVertex {
			return true
		}
	}
	return false
}
