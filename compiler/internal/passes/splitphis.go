package passes

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file takes phis apart, for split and scalarize.

// splitPhis replaces each chosen phi with one for each of its direct parts. Each edge takes its operand
// apart, and the old phi turns into the instruction that gathers the new ones, so its uses need no change.
func (c *context) splitPhis(f *ir.Func, choose func(phi *ir.Value) bool) (changed bool) {
	c.rewrite(f, opsBetween(ir.OpSwitch, ir.OpFallthrough), func(b *builder, v *ir.Value) *ir.Value {
		scatterOperands(b, v, choose)
		return nil
	})
	g := gatherer{c.newBuilder(f), choose}
	g.region(f.Body, 0)
	return g.changed
}

// phiParts counts the phis and operands that splitPhis would give an instruction.
func phiParts(v *ir.Value, choose func(phi *ir.Value) bool) (parts int64) {
	count := func(phi *ir.Value) {
		if choose(phi) {
			parts += int64(phi.Type.Members())
		}
	}
	v.Feeds(func(_ int, phi *ir.Value) { count(phi) })
	if v.Op.Is(ir.OwnsRegions) {
		eachPhiList(v, func(list *[]*ir.Value) {
			for _, phi := range *list {
				count(phi)
			}
		})
	}
	return parts
}

func scatterOperands(b *builder, v *ir.Value, choose func(phi *ir.Value) bool) {
	var args []*ir.Value
	copied := 0
	v.Feeds(func(arg int, phi *ir.Value) {
		if choose(phi) {
			args = append(args, v.Args[copied:arg]...)
			for i := range phi.Type.Members() {
				args = append(args, b.part(v.Args[arg], i))
			}
			copied = arg + 1
		}
	})
	if copied > 0 {
		v.Args = append(args, v.Args[copied:]...)
	}
}

type gatherer struct {
	*builder
	choose func(phi *ir.Value) bool
}

// region rebuilds r, whose first instructions lie on the stack from start on.
func (g gatherer) region(r *ir.Region, start int) {
	for _, v := range r.Values {
		g.Append(v)
		if v.Op.Is(ir.OwnsRegions) {
			g.control(v)
		}
	}
	g.moveInto(r, start)
}

func (g gatherer) control(v *ir.Value) {
	var carried []*ir.Value
	for i, r := range regionsOf(v) {
		start := len(g.Region.Values)
		if isContinuing(v, i) && len(carried) > 0 {
			g.regather(r, carried)
		}
		g.gather(&r.Params, v.Loc)
		if v.Op == ir.OpLoop && i == ir.Body {
			carried = slices.Clone(g.Region.Values[start:])
		}
		g.region(r, start)
	}
	g.gather(&v.Control().Results, v.Loc)
}

func (g gatherer) gather(list *[]*ir.Value, loc ir.Loc) {
	old := *list
	if !slices.ContainsFunc(old, g.choose) {
		return
	}
	*list, g.changed = nil, true
	for _, phi := range old {
		if !g.choose(phi) {
			*list = append(*list, phi)
			continue
		}
		first := len(*list)
		for i := range phi.Type.Members() {
			describePart(g.Func.AddPhi(list, phi.Type.Member(i), loc), phi, phi.Type, i)
		}
		phi.Reset(ir.OpConstruct, 0, (*list)[first:]...)
		g.Append(phi).Loc = loc
	}
}

// regather gives a Continuing region, which cannot see the instructions of the body, its own copies of some.
func (g gatherer) regather(continuing *ir.Region, gathers []*ir.Value) {
	copies := make(map[*ir.Value]*ir.Value, len(gathers))
	for _, gather := range slices.Backward(gathers) {
		copies[gather] = g.Append(g.Func.NewValue(ir.OpConstruct, gather.Type, gather.Loc, gather.Args...))
		copies[gather].Precision = gather.Precision
	}
	continuing.Walk(func(v *ir.Value) {
		for i, arg := range v.Args {
			v.Args[i] = cmp.Or(copies[arg], arg)
		}
	})
}
