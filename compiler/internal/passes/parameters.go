package passes

import (
	"cmp"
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
		if loaded, copied := c.rewrite(f, ir.OpsOf(ir.OpCall), loadArguments), c.copyParameters(f); loaded || copied {
			c.touch(f)
			changed = true
		}
	}
	return changed
}

func loadArguments(b *builder, call *ir.Value) *ir.Value {
	for i, param := range call.Callee().Params {
		if arg := call.Args[i]; arg.Type != param.Type {
			if arg.Op == ir.OpVar {
				// The variable was made for the call, so its name is not the author's name for the value.
				arg.Name = ""
			}
			call.Args[i] = b.Load(arg)
		}
	}
	return nil
}

func (c *context) copyParameters(f *ir.Func) bool {
	written, indexed := c.parameterUses(f)
	b := c.newBuilder(f)
	b.Loc = f.Body.Values[0].Loc
	for i, p := range f.Params {
		// What is indexed at run time would only be copied to memory again.
		isCopyable := p.Type.Kind == types.Pointer && p.Type.Space == types.Function && !p.Type.Elem.HasOpaque() && !indexed[p.ID]
		if isCopyable && (direction(p) == ir.ParamIn || direction(p) != ir.ParamOut && !written[p.ID]) {
			f.Params[i] = copyParameter(b, p)
		}
	}
	f.Body.Values = slices.Insert(f.Body.Values, 0, b.Region.Values...)
	return len(b.Region.Values) > 0
}

func direction(param *ir.Value) ir.Flags { return param.Flags & (ir.ParamIn | ir.ParamOut) }

// copyParameter returns the parameter that takes the value. The old one becomes the variable that holds it.
func copyParameter(b *builder, old *ir.Value) *ir.Value {
	param := b.Func.NewValue(ir.OpParam, old.Type.Elem, old.Loc)
	param.Name, param.Precision, param.Flags = old.Name, old.Precision, old.Flags&ir.Precise
	b.Loc = cmp.Or(old.Loc, b.Loc)
	old.Op, old.Loc, old.Flags = ir.OpVar, b.Loc, param.Flags
	b.Store(b.Append(old), param)
	return param
}

// parameterUses marks, by id, the pointer parameters that f may write through, and those that it indexes at
// run time.
func (c *context) parameterUses(f *ir.Func) (written, indexed []bool) {
	marks := resized(&c.scratch.marks, 2*f.NumValues())
	written, indexed = marks[:f.NumValues()], marks[f.NumValues():]
	matters := func(p *ir.Value) bool {
		return p.Type.Kind == types.Pointer && (direction(p) != ir.ParamIn || !p.Type.Elem.IsScalarOrVector())
	}
	if !slices.ContainsFunc(f.Params, matters) {
		return written, indexed
	}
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
	return written, indexed
}
