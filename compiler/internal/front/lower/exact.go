package lower

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// asksForExactness reports whether a global, or any member of it, is precise or invariant.
func asksForExactness(g *ir.Global) bool {
	const exact = types.Precise | types.Invariant
	return g.Has(exact) || g.Type.Contains(func(t *types.Type) bool {
		return slices.ContainsFunc(t.Fields, func(field types.Field) bool { return field.Has(exact) })
	})
}

// spreadExactness marks the arithmetic that feeds precise and invariant variables. It takes no account
// of order, so it may mark more than the language asks for, which is always allowed.
func spreadExactness(m *ir.Module, preciseFuncs []*ir.Func) {
	flow := dataFlow{}
	for _, f := range preciseFuncs {
		flow.precise = append(flow.precise, f)
	}
	for _, f := range m.Funcs {
		for _, param := range f.Params {
			flow.findSeeds(param)
		}
		f.Body.Walk(flow.findSeeds)
	}
	if len(flow.precise)+len(flow.invariant) == 0 {
		return
	}
	flow.sources = map[any][]any{}
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) { flow.connect(f, v) })
	}
	flow.mark(flow.precise, ir.Precise)
	if len(flow.invariant) > 0 {
		// Which way a branch goes is part of what must not vary.
		flow.mark(slices.Concat(flow.invariant, flow.conditions), ir.Invariant)
	}
}

// dataFlow is a graph whose nodes are values, globals, and functions, which stand for their results.
type dataFlow struct {
	sources                        map[any][]any
	precise, invariant, conditions []any
}

func (d *dataFlow) findSeeds(v *ir.Value) {
	if v.Flags&ir.Precise != 0 {
		d.precise = append(d.precise, v)
	}
	if v.Op != ir.OpStore || v.Args[0].Root().Global() == nil {
		return
	}
	qualifiers := v.Args[0].Qualifiers()
	if qualifiers.Has(types.Precise) {
		d.precise = append(d.precise, v.Args[1])
	}
	if qualifiers.Has(types.Invariant) {
		d.invariant = append(d.invariant, v.Args[1])
	}
}

func flowNode(v *ir.Value) any {
	if g := v.Global(); g != nil {
		return g
	}
	return v
}

func (d *dataFlow) add(to any, from *ir.Value) { d.sources[to] = append(d.sources[to], flowNode(from)) }

func (d *dataFlow) connect(f *ir.Func, v *ir.Value) {
	v.Feeds(func(arg int, phi *ir.Value) { d.add(phi, v.Args[arg]) })
	switch v.Op {
	case ir.OpIf, ir.OpSwitch:
		d.conditions = append(d.conditions, flowNode(v.Args[0]))
	case ir.OpStore:
		d.add(flowNode(v.Args[0].Root()), v.Args[1])
	case ir.OpReturn:
		for _, arg := range v.Args {
			d.add(f, arg)
		}
	case ir.OpCall:
		d.sources[v] = append(d.sources[v], v.Callee())
		for i, param := range v.Callee().Params {
			d.add(param, v.Args[i])
			if param.Flags&ir.ParamOut != 0 {
				d.add(flowNode(v.Args[i].Root()), param)
			}
		}
	default:
		for _, arg := range v.Args {
			d.add(v, arg)
		}
	}
}

func (d *dataFlow) mark(pending []any, flag ir.Flags) {
	seen := map[any]bool{}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[node] {
			continue
		}
		seen[node] = true
		pending = append(pending, d.sources[node]...)
		if v, isValue := node.(*ir.Value); isValue && isFloatArithmetic(v) {
			v.Flags |= flag
		}
	}
}

func isFloatArithmetic(v *ir.Value) bool {
	return ir.OpNeg <= v.Op && v.Op <= ir.OpFixedTransform && v.Type.Scalar.IsFloat()
}
