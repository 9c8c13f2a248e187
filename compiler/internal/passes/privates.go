package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The entry point runs once, so a private global that no other function names is one of its local
// variables. One that nothing writes is a constant table, and one that nothing reads can go.
var privates = &pass{
	Info:     Info{"privates", "Turns private globals into local variables or constants, and drops those that nothing reads."},
	onModule: localisePrivates,
}

// globalUse is how a module uses a global.
type globalUse struct {
	read, written bool
	// indexed says that it needs to be in memory, and escapes that a function but the entry point names it.
	indexed, escapes bool
}

func globalUses(m *ir.Module) map[*ir.Global]globalUse {
	uses := make(map[*ir.Global]globalUse, len(m.Globals))
	for _, f := range m.Funcs {
		note := func(v, pointer *ir.Value) {
			if g := pointer.Root().Global(); g != nil {
				use := uses[g]
				use.read = use.read || v.Op != ir.OpStore && !isAddress(v)
				use.written = use.written || v.Op.Is(ir.Writes)
				use.indexed = use.indexed || indexesDynamically(v)
				use.escapes = use.escapes || f != m.Entry() || v.Op == ir.OpCall
				uses[g] = use
			}
		}
		f.Body.Walk(func(v *ir.Value) {
			if v.Op.Is(ir.TakesPointer) {
				note(v, v.Args[0])
			} else if v.Op == ir.OpCall {
				for _, arg := range v.Args {
					note(v, arg)
				}
			}
		})
	}
	return uses
}

func isPrivate(g *ir.Global) bool { return g.Space == types.Private }

func localisePrivates(c *context) (changed bool) {
	m := c.module
	if !slices.ContainsFunc(m.Globals, isPrivate) {
		return false
	}
	changed = c.foldInitialisers()
	uses, entry := globalUses(m), m.Entry()
	prologue := ir.Builder{Func: entry, Region: &ir.Region{}}
	// A global that goes maps to its variable, or to nil if nothing reads it.
	gone := map[*ir.Global]*ir.Value{}
	for _, g := range m.Globals {
		switch use := uses[g]; {
		case !isPrivate(g):
		case !use.read:
			gone[g] = nil
		case !use.written && (g.Init != nil || g.Type.IsNumeric()):
			if !g.Has(types.ReadOnly) {
				g.Init, changed = firstValue(g), true
				g.Flags |= types.ReadOnly
				clear(c.settled)
			}
		case !use.escapes && (!use.indexed || g.Type.HasOpaque()) && !hasSpecLength(g.Type):
			gone[g] = declareLocal(m, &prologue, g)
		}
	}
	if len(gone) == 0 {
		return changed
	}
	entry.Body.Values = append(prologue.Region.Values, entry.Body.Values...)
	for _, f := range m.Funcs {
		if c.rewrite(f, func(_ *builder, v *ir.Value) *ir.Value { return redirect(v, gone) }) {
			f.Sweep()
			c.touch(f)
		}
	}
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { _, is := gone[g]; return is })
	return true
}

// foldInitialisers makes a constant that the entry point stores before all else the global's first value.
func (c *context) foldInitialisers() (changed bool) {
	entry, touched := c.module.Entry(), map[*ir.Global]bool{}
	for _, v := range entry.Body.Values {
		if v.Op.Is(ir.OwnsRegions) || v.Op == ir.OpCall {
			break
		}
		if v.Op != ir.OpLoad && v.Op != ir.OpStore || v.Args[0].Type.Space != types.Private {
			continue
		}
		g := v.Args[0].Root().Global()
		if v.Op == ir.OpStore && v.Args[0].Op == ir.OpGlobal && v.Args[1].Op == ir.OpConst && !touched[g] && (g.Type.IsNumeric() || c.hasArrayValues()) {
			g.Init, changed = v.Args[1].Constant(), true
			remove(v)
		} else {
			touched[g] = true
		}
	}
	if changed {
		entry.Sweep()
		c.touch(entry)
	}
	return changed
}

func firstValue(g *ir.Global) *ir.Constant {
	if g.Init != nil {
		return g.Init
	}
	return ir.Zero(g.Type)
}

// locate returns a location for instructions that stand for a global's declaration.
func locate(m *ir.Module, g *ir.Global) ir.Loc {
	if g.Span.IsValid() {
		return m.NewLoc(g.Span, 0)
	}
	return m.Entry().Body.Terminator().Loc
}

func declareLocal(m *ir.Module, b *ir.Builder, g *ir.Global) *ir.Value {
	b.Loc = locate(m, g)
	variable := b.Var(g.Name, g.Type, g.Precision)
	if !g.Type.HasOpaque() {
		b.Store(variable, b.Func.Const(firstValue(g)))
	}
	return variable
}

// redirect moves an access from a global to its variable, or removes it along with the global.
func redirect(v *ir.Value, gone map[*ir.Global]*ir.Value) *ir.Value {
	if !v.Op.Is(ir.TakesPointer) {
		return nil
	}
	if g := v.Args[0].Global(); g != nil && isPrivate(g) {
		variable, is := gone[g]
		switch {
		case !is:
			return nil
		case variable == nil:
			return remove(v)
		}
		v.Args[0] = variable
		retype(v)
		return v
	}
	if v.Args[0].Op == ir.OpRemoved {
		return remove(v)
	}
	retype(v)
	return nil
}
