package passes

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A variable that has to stay in memory, but is stored to only once, is often a mere copy: of a
// constant, or of a uniform that was passed to a function. Neither original can change, so reads may go
// straight to it. The store must come before every read, in the variable's own region, so that the
// original's address is visible wherever the copy's was.
var tables = &pass{
	Info:     Info{"tables", "Reads an array where it lies, as a constant or a uniform, instead of copying it to a local variable."},
	onModule: forwardTables,
}

// tableCopy is a variable with the region of its declaration and its only store, if it has one.
type tableCopy struct {
	home    *ir.Region
	store   *ir.Value
	spoiled bool
}

type tableForwarder struct {
	*context
	// constants holds the module's constant tables by their hashes.
	constants map[uint64][]*ir.Global
}

func forwardTables(c *context) (changed bool) {
	t := tableForwarder{c, map[uint64][]*ir.Global{}}
	for _, g := range c.module.Globals {
		if isPrivate(g) && g.Has(types.ReadOnly) && g.Init != nil {
			t.remember(g)
		}
	}
	for _, f := range c.module.Funcs {
		if t.forward(f) {
			f.Sweep()
			c.touch(f)
			changed = true
		}
	}
	return changed
}

func (t *tableForwarder) remember(g *ir.Global) {
	t.constants[g.Init.Hash()] = append(t.constants[g.Init.Hash()], g)
}

func (t *tableForwarder) forward(f *ir.Func) bool {
	copies := map[*ir.Value]tableCopy{}
	findCopies(f.Body, copies)
	if len(copies) == 0 {
		return false
	}
	return t.rewrite(f, pointerOps, func(_ *builder, v *ir.Value) *ir.Value {
		retype(v)
		if v.Op != ir.OpStore {
			return nil
		}
		variable := v.Args[0]
		if found := copies[variable]; found.store != v || found.spoiled {
			return nil
		}
		if original := t.originalOf(f, variable, v.Args[1]); original != nil {
			variable.ReplaceWith(original)
			return remove(v)
		}
		return nil
	})
}

func findCopies(r *ir.Region, copies map[*ir.Value]tableCopy) {
	for _, v := range r.Values {
		for _, inner := range regionsOf(v) {
			findCopies(inner, copies)
		}
		if v.Op == ir.OpVar && !v.Type.Elem.IsScalarOrVector() {
			copies[v] = tableCopy{home: r}
		}
		if len(copies) == 0 || !v.Op.Is(ir.TakesPointer) && v.Op != ir.OpCall {
			continue
		}
		for _, arg := range v.Args {
			found, is := copies[arg.Root()]
			switch {
			case !is:
				continue
			case found.store == nil && v.Op == ir.OpStore && arg.Op == ir.OpVar && found.home == r:
				found.store = v
			case found.store == nil || v.Op != ir.OpLoad && !isAddress(v):
				found.spoiled = true
			}
			copies[arg.Root()] = found
		}
	}
}

// originalOf returns a read-only place that holds a value, or nil.
func (t *tableForwarder) originalOf(f *ir.Func, variable, value *ir.Value) *ir.Value {
	switch {
	case isConstantLoad(value):
		// Some versions cannot index an input at run time, which may be why the author copied it.
		if value.Args[0].Type.Space != types.Input {
			return value.Args[0]
		}
	case value.Op == ir.OpConst && t.hasArrayValues() && !hasSpecLength(value.Type):
		for _, g := range t.constants[value.Constant().Hash()] {
			if g.Precision == variable.Precision && g.Init.Equal(value.Constant()) {
				return f.Global(g)
			}
		}
		g := &ir.Global{Name: cmp.Or(variable.Name, "table"), Type: value.Type, Space: types.Private, Init: value.Constant(), StaticUse: true}
		g.Precision, g.Flags, g.Span = variable.Precision, types.ReadOnly, t.module.Location(variable.Loc).Span
		t.module.Globals = append(t.module.Globals, g)
		t.remember(g)
		return f.Global(g)
	}
	return nil
}
