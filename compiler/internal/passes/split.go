package passes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A local struct or array whose parts are only named by constants is a set of separate variables.
// A load of the whole gathers them and a store scatters them. Phis of structs are split likewise.
var split = &pass{
	Info:   Info{"split", "Gives each member of a local struct or array a variable of its own."},
	onFunc: splitAggregates,
}

// maxSplitScalars bounds what is split for speed. What holds a handle must be split at any size.
const maxSplitScalars = 256

func splitAggregates(c *context, f *ir.Func) (changed bool) {
	// Each round takes one level of nesting apart.
	for {
		chosen, phis := splittable(f)
		if phis {
			c.splitPhis(f, isSplittablePhi)
		}
		if chosen == nil && !phis {
			return changed
		}
		parts := map[*ir.Value][]*ir.Value{}
		c.rewrite(f, func(b *builder, v *ir.Value) *ir.Value {
			switch {
			case v.Op == ir.OpVar && int(v.ID) < len(chosen) && chosen[v.ID]:
				parts[v] = declareParts(b, v)
				return remove(v)
			case v.Op.Is(ir.TakesPointer) && v.Args[0].Op == ir.OpRemoved:
				return accessParts(b, v, parts[v.Args[0]])
			}
			return nil
		})
		changed = true
	}
}

func isSmall(t *types.Type) bool {
	return (t.Scalars() <= maxSplitScalars || t.HasOpaque()) && t.SpecLen == nil && t.Members() > 0
}

func isSplittablePhi(phi *ir.Value) bool {
	return phi.Type.Kind == types.Struct && isSmall(phi.Type) || phi.Type.Kind == types.Array && phi.Type.HasOpaque()
}

// splittable marks, by id, the variables to split, and says whether there are such phis too.
func splittable(f *ir.Func) (chosen []bool, phis bool) {
	var blocked []*ir.Value
	choose := func(v *ir.Value) {
		if chosen == nil {
			chosen = make([]bool, f.NumValues())
		}
		chosen[v.ID] = true
	}
	f.Body.Walk(func(v *ir.Value) {
		switch {
		case v.Op == ir.OpVar:
			if t := v.Type.Elem; (t.Kind == types.Struct || t.Kind == types.Array && t.HasOpaque()) && isSmall(t) {
				choose(v)
			}
		case v.Op == ir.OpIndex && v.Args[0].Op == ir.OpVar && v.Args[0].Type.Elem.Kind == types.Array:
			if indexesDynamically(v) {
				blocked = append(blocked, v.Args[0])
			} else if isSmall(v.Args[0].Type.Elem) {
				choose(v.Args[0])
			}
		case v.Op == ir.OpCall:
			blocked = append(blocked, v.Args...)
		case v.Op.Is(ir.OwnsRegions):
			eachPhiList(v, func(list *[]*ir.Value) { phis = phis || slices.ContainsFunc(*list, isSplittablePhi) })
		}
	})
	if chosen != nil {
		for _, v := range blocked {
			chosen[v.ID] = false
		}
	}
	if !slices.Contains(chosen, true) {
		return nil, phis
	}
	return chosen, phis
}

// describePart gives a new variable or phi the name and precision of a direct part of another.
func describePart(part, of *ir.Value, t *types.Type, i int) {
	part.Precision, part.Flags = of.Precision, of.Flags
	var suffix string
	switch t.Kind {
	case types.Struct:
		part.Precision, suffix = cmp.Or(t.Fields[i].Precision, of.Precision), t.Fields[i].Name
	case types.Vector:
		suffix = "xyzw"[i : i+1]
	default:
		suffix = strconv.Itoa(i)
	}
	if of.Name != "" {
		part.Name = of.Name + "_" + suffix
	}
}

func declareParts(b *builder, variable *ir.Value) []*ir.Value {
	t := variable.Type.Elem
	parts := make([]*ir.Value, t.Members())
	for i := range parts {
		parts[i] = b.Var("", t.Member(i), types.NoPrecision)
		describePart(parts[i], variable, t, i)
	}
	return parts
}

func accessParts(b *builder, v *ir.Value, parts []*ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpLoad:
		return b.build(v.Type, func(i int) *ir.Value { return b.Load(parts[i]) })
	case ir.OpStore:
		for i, part := range parts {
			b.Store(part, b.part(v.Args[1], i))
		}
		return remove(v)
	}
	i, _ := partIndex(v)
	return parts[i]
}

// eachPhiList visits the parameters of each region of a control instruction, and then its results.
func eachPhiList(v *ir.Value, visit func(list *[]*ir.Value)) {
	control := v.Control()
	for _, r := range control.Regions {
		visit(&r.Params)
	}
	visit(&control.Results)
}

// splitPhis replaces each chosen phi with one for each of its direct parts.
func (c *context) splitPhis(f *ir.Func, choose func(phi *ir.Value) bool) (changed bool) {
	var controls []*ir.Value
	c.rewrite(f, func(b *builder, v *ir.Value) *ir.Value {
		if v.Op.Is(ir.OwnsRegions) {
			controls = append(controls, v)
		}
		scatterOperands(b, v, choose)
		return nil
	})
	// The old phi turns into the instruction that gathers the new ones, so its uses need no change.
	gathered := map[*[]*ir.Value][]*ir.Value{}
	for _, v := range controls {
		eachPhiList(v, func(list *[]*ir.Value) {
			if slices.ContainsFunc(*list, choose) {
				gathered[list], changed = gatherPhis(f, list, v.Loc, choose), true
			}
		})
	}
	if changed {
		placeGathered(f, f.Body, gathered)
		f.Sweep()
	}
	return changed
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

func gatherPhis(f *ir.Func, list *[]*ir.Value, loc ir.Loc, choose func(phi *ir.Value) bool) (gathers []*ir.Value) {
	old := *list
	*list = nil
	for _, phi := range old {
		if !choose(phi) {
			*list = append(*list, phi)
			continue
		}
		first := len(*list)
		for i := range phi.Type.Members() {
			describePart(f.AddPhi(list, phi.Type.Member(i), loc), phi, phi.Type, i)
		}
		phi.Reset(ir.OpConstruct, 0, (*list)[first:]...)
		phi.Loc = loc
		gathers = append(gathers, phi)
	}
	return gathers
}

func placeGathered(f *ir.Func, r *ir.Region, gathered map[*[]*ir.Value][]*ir.Value) {
	values := slices.Clone(gathered[&r.Params])
	for _, v := range r.Values {
		values = append(values, v)
		if !v.Op.Is(ir.OwnsRegions) {
			continue
		}
		for _, inner := range regionsOf(v) {
			placeGathered(f, inner, gathered)
		}
		if v.Op == ir.OpLoop {
			regather(f, v.Region(ir.Continuing), gathered[&v.Region(ir.Body).Params])
		}
		values = append(values, gathered[&v.Control().Results]...)
	}
	r.Values = values
}

// regather gives a Continuing region, which cannot see the instructions of the body, its own copies.
func regather(f *ir.Func, continuing *ir.Region, gathers []*ir.Value) {
	for _, gather := range gathers {
		again := f.NewValue(ir.OpConstruct, gather.Type, gather.Loc, gather.Args...)
		again.Precision = gather.Precision
		continuing.Walk(func(v *ir.Value) {
			for i, arg := range v.Args {
				if arg == gather {
					v.Args[i] = again
				}
			}
		})
		continuing.Values = slices.Insert(continuing.Values, 0, again)
	}
}
