package ir

import "slices"

// This file holds the walks over regions, and the ties between branches and phis.

// Walk visits every instruction in r in order, a control instruction before its regions.
func (r *Region) Walk(visit func(v *Value)) {
	for _, v := range r.Values {
		visit(v)
		if v.Op.Is(OwnsRegions) {
			for _, inner := range v.Control().Regions {
				inner.Walk(visit)
			}
		}
	}
}

// Size counts the instructions in r and in the regions inside it.
func (r *Region) Size() (count int) {
	r.Walk(func(*Value) { count++ })
	return count
}

// Depth counts the levels of control instructions inside one another in r.
func (r *Region) Depth() (depth int) {
	for _, v := range r.Values {
		if v.Op.Is(OwnsRegions) {
			for _, inner := range v.Control().Regions {
				depth = max(depth, 1+inner.Depth())
			}
		}
	}
	return depth
}

// UseCounts returns how often each value is an operand, by id.
func (f *Func) UseCounts() []int32 {
	counts := make([]int32, f.NumValues())
	f.Body.Walk(func(v *Value) {
		for _, arg := range v.Args {
			counts[arg.ID]++
		}
	})
	return counts
}

// Sweep resolves every operand, and drops the instructions that were replaced or removed.
func (f *Func) Sweep() { f.Body.sweep() }

func (r *Region) sweep() {
	gone := false
	for _, v := range r.Values {
		v.ResolveArgs()
		gone = gone || v.IsGone()
		if v.Op.Is(OwnsRegions) {
			for _, inner := range v.Control().Regions {
				inner.sweep()
			}
		}
	}
	if gone {
		r.Values = slices.DeleteFunc(r.Values, (*Value).IsGone)
	}
}

// Destination returns the list of phis that a branch's operands set.
func (v *Value) Destination() *[]*Value {
	control := v.Target().Control()
	switch v.Op {
	case OpExit:
		return &control.Results
	case OpContinue:
		return &control.Regions[Continuing].Params
	case OpNext:
		return &control.Regions[Body].Params
	}
	return &control.Regions[v.Imm].Params
}

// Feeds visits each operand of v that sets a phi, with that phi. Branches, loops and switches have such.
func (v *Value) Feeds(visit func(arg int, phi *Value)) {
	arg := 0
	feedAll := func(phis []*Value) {
		for _, phi := range phis {
			visit(arg, phi)
			arg++
		}
	}
	switch {
	case v.Op.Is(Branches):
		feedAll(*v.Destination())
	case v.Op == OpLoop:
		feedAll(v.Region(Body).Params)
	case v.Op == OpSwitch:
		arg = 1
		for _, region := range v.Control().Regions {
			feedAll(region.Params)
		}
	}
}

// RemovePhis drops the phis for which dead is true, with the operands that set them. It asks about
// each phi several times. Uses of such a phi must be gone, or the phi replaced.
func (f *Func) RemovePhis(dead func(phi *Value) bool) {
	var controls []*Control
	f.Body.Walk(func(v *Value) {
		if !v.Op.Is(Branches | OwnsRegions) {
			return
		}
		dropped := false
		v.Feeds(func(arg int, phi *Value) {
			if dead(phi) {
				v.Args[arg], dropped = nil, true
			}
		})
		if dropped {
			v.Args = slices.DeleteFunc(v.Args, func(arg *Value) bool { return arg == nil })
		}
		if v.Op.Is(OwnsRegions) {
			controls = append(controls, v.Control())
		}
	})
	for _, control := range controls {
		control.Results = slices.DeleteFunc(control.Results, dead)
		for _, region := range control.Regions {
			region.Params = slices.DeleteFunc(region.Params, dead)
		}
	}
}
