package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Top IR passes every argument by pointer. Where the caller cannot see what the function leaves
// there, the value is passed instead, and the function keeps it in a variable of its own. Two
// pointers to function variables never alias, so nothing else could have changed it during the call.
var parameters = &pass{
	Info:     Info{"parameters", "Passes an argument by value when the function gives nothing back through it."},
	onModule: passByValue,
}

func passByValue(c *context) (changed bool) {
	for _, f := range c.module.Funcs {
		// Callees come first, so their parameters are settled by now.
		if loaded, copied := c.rewrite(f, loadArguments), copyParameters(f); loaded || copied {
			c.touch(f)
			changed = true
		}
	}
	return changed
}

func loadArguments(b *builder, v *ir.Value) *ir.Value {
	if v.Op == ir.OpCall {
		for i, param := range v.Callee().Params {
			if v.Args[i].Type != param.Type {
				if v.Args[i].Op == ir.OpVar {
					// The variable was made for the call, so its name is not the author's name for the value.
					v.Args[i].Name = ""
				}
				v.Args[i] = b.Load(v.Args[i])
			}
		}
	}
	return nil
}

func copyParameters(f *ir.Func) bool {
	if len(f.Params) == 0 {
		return false
	}
	byValue := valueParameters(f)
	if len(byValue) == 0 {
		return false
	}
	b := ir.Builder{Func: f, Region: &ir.Region{}, Loc: f.Body.Values[0].Loc}
	for _, old := range byValue {
		if old.Loc != 0 {
			b.Loc = old.Loc
		}
		param := f.NewValue(ir.OpParam, old.Type.Elem, old.Loc)
		param.Name, param.Precision, param.Flags = old.Name, old.Precision, old.Flags&ir.Precise
		f.Params[slices.Index(f.Params, old)] = param
		variable := b.Var(old.Name, param.Type, old.Precision)
		variable.Flags = param.Flags
		b.Store(variable, param)
		old.ReplaceWith(variable)
	}
	f.Body.Values = append(b.Region.Values, f.Body.Values...)
	f.Sweep()
	return true
}

// valueParameters leaves out what is indexed at run time, which would only be copied to memory again.
func valueParameters(f *ir.Func) (byValue []*ir.Value) {
	written, indexed := make([]bool, f.NumValues()), make([]bool, f.NumValues())
	f.Body.Walk(func(v *ir.Value) {
		switch {
		case v.Op == ir.OpCall:
			for _, arg := range v.Args {
				written[arg.Root().ID] = true
			}
		case v.Op.Is(ir.TakesPointer) && v.Op.Is(ir.Writes):
			written[v.Args[0].Root().ID] = true
		case indexesDynamically(v):
			indexed[v.Root().ID] = true
		}
	})
	for _, p := range f.Params {
		inOnly := p.Flags&(ir.ParamIn|ir.ParamOut) == ir.ParamIn || !written[p.ID] && p.Flags&(ir.ParamIn|ir.ParamOut) != ir.ParamOut
		if p.Type.Kind == types.Pointer && p.Type.Space == types.Function && !p.Type.Elem.HasOpaque() && inOnly && !indexed[p.ID] {
			byValue = append(byValue, p)
		}
	}
	return byValue
}
