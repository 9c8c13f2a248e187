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

func localisePrivates(c *context) (changed bool) {
	m := c.module
	if !slices.ContainsFunc(m.Globals, isPrivate) {
		return false
	}
	changed = c.foldInitialisers()
	uses, entry := globalUses(m), m.Entry()
	prologue := ir.Builder{Func: entry, Region: &ir.Region{}}
	// A global that goes maps to its variable, or to nil if nothing reads it.
	gone, frozen := map[*ir.Global]*ir.Value{}, false
	for _, g := range m.Globals {
		switch use := uses[g]; {
		case !isPrivate(g):
		case !use.read:
			gone[g] = nil
		case !use.written && (g.Init != nil || g.Type.IsNumeric()):
			if !g.Has(types.ReadOnly) {
				g.Init, frozen = firstValue(entry, g).Constant(), true
				g.Flags |= types.ReadOnly
			}
		case !use.escapes && (!use.indexed || g.Type.HasOpaque()) && !hasSpecLength(g.Type):
			gone[g] = declareLocal(m, &prologue, g)
		}
	}
	if frozen {
		// Loads of the new constants fold now, in any function.
		clear(c.settled)
	}
	if len(gone) == 0 {
		return changed || frozen
	}
	entry.Body.Values = append(prologue.Region.Values, entry.Body.Values...)
	for _, f := range m.Funcs {
		if c.rewrite(f, pointerOps, func(_ *builder, v *ir.Value) *ir.Value { return redirect(v, gone) }) {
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

func firstValue(f *ir.Func, g *ir.Global) *ir.Value {
	if g.Init != nil {
		return f.Const(g.Init)
	}
	return f.Zero(g.Type)
}

func declareLocal(m *ir.Module, b *ir.Builder, g *ir.Global) *ir.Value {
	b.Loc = locate(m, g)
	variable := b.Var(g.Name, g.Type, g.Precision)
	if !g.Type.HasOpaque() {
		b.Store(variable, firstValue(b.Func, g))
	}
	return variable
}

// redirect moves an access from a global to its variable, or removes it along with the global.
func redirect(v *ir.Value, gone map[*ir.Global]*ir.Value) *ir.Value {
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
