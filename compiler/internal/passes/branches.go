package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This pass tidies control flow without changing which instructions run. A conditional on a constant,
// or a loop that never repeats, becomes a Block, and a Block that is left only at its end is spliced
// into its place. Code that nothing reaches goes. An If that only one arm comes out of keeps the other
// arm as a guard. A phi that gets the same value on every edge is that value.
var branches = &pass{
	Info:   Info{"branches", "Removes branches that always go one way, code that nothing reaches, and phis with one value."},
	onFunc: simplifyBranches,
}

type tidier struct {
	*builder
	// depths counts, by id, the regions around each definition, the function's body included.
	depths []int32
	// nextEdge starts, by id, the list of the branches to a control instruction, and links a branch to the next.
	nextEdge []*ir.Value
	// edges is scratch space.
	edges []*ir.Value
}

func simplifyBranches(c *context, f *ir.Func) bool {
	if !hasControl(f.Body) {
		return false
	}
	s := &c.scratch
	t := tidier{builder: c.newBuilder(f), depths: zeroed(&s.numbers, f), nextEdge: zeroed(&s.links, f), edges: s.values}
	t.region(f.Body, 1, false)
	if t.changed {
		f.RemovePhis(isReplaced)
		f.Sweep()
	}
	return t.changed
}

func (t *tidier) define(values []*ir.Value, depth int32) {
	for _, v := range values {
		if int(v.ID) < len(t.depths) {
			t.depths[v.ID] = depth
		}
		if v.Op.Is(ir.OwnsRegions) {
			t.define(v.Control().Results, depth)
		}
	}
}

func (t *tidier) region(r *ir.Region, depth int32, continuing bool) {
	t.define(r.Params, depth)
	t.define(r.Values, depth)
	start := len(t.Region.Values)
	for i, v := range r.Values {
		if v.Op.Is(ir.Branches) {
			target := v.Target().ID
			t.nextEdge[v.ID], t.nextEdge[target] = t.nextEdge[target], v
		}
		if !v.Op.Is(ir.OwnsRegions) {
			t.Region.Values = append(t.Region.Values, v)
			continue
		}
		t.control(v, depth, continuing)
		if !t.place(v, r.Values[i+1], depth, continuing) {
			break
		}
	}
	if t.changed {
		t.moveInto(r, start)
	}
	t.Region.Values = t.Region.Values[:start]
}

// edgesTo lists the reachable branches of a kind to v, until the next call.
func (t *tidier) edgesTo(v *ir.Value, op ir.Op) []*ir.Value {
	t.edges = t.edges[:0]
	for edge := t.nextEdge[v.ID]; edge != nil; edge = t.nextEdge[edge.ID] {
		if edge.Op == op {
			t.edges = append(t.edges, edge)
		}
	}
	return t.edges
}

func (t *tidier) control(v *ir.Value, depth int32, continuing bool) {
	v.ResolveArgs()
	t.decide(v)
	if v.Op == ir.OpLoop {
		t.loop(v, depth, continuing)
		return
	}
	operand := 1
	regions := regionsOf(v)
	for i, r := range regions {
		if len(r.Params) > 0 {
			var edges []*ir.Value
			if isFallenInto(v, i) {
				edges = append(edges, regions[i-1].Terminator())
			}
			t.simplifyPhis(r.Params, v.Args[operand:], edges, depth)
			operand += len(r.Params)
		}
		t.region(r, depth+1, continuing)
	}
}

// decide turns a conditional that can go only one way into a Block.
func (t *tidier) decide(v *ir.Value) {
	regions := regionsOf(v)
	switch {
	case v.Op == ir.OpIf && v.Args[0].Op == ir.OpNot:
		v.Args[0], regions[0], regions[1] = v.Args[0].Args[0].Resolve(), regions[1], regions[0]
		t.changed = true
		t.decide(v)
	case v.Op == ir.OpIf && v.Args[0].Op == ir.OpConst:
		t.becomeBlock(v, regions[1-v.Args[0].Constant().Bits[0]])
	case v.Op == ir.OpSwitch && len(regions) == 1:
		t.becomeBlock(v, joinCases(v, 0))
	case v.Op == ir.OpSwitch && v.Args[0].Op == ir.OpConst:
		t.becomeBlock(v, joinCases(v, caseFor(v, v.Args[0].Constant())))
	}
}

// joinCases returns one region of a case and all that it falls into.
func joinCases(v *ir.Value, first int) *ir.Region {
	regions, args, joined := regionsOf(v), v.Args[1:], &ir.Region{}
	for _, r := range regions[:first] {
		args = args[len(r.Params):]
	}
	for i := first; ; i++ {
		replacePhis(regions[i].Params, args)
		end := regions[i].Terminator()
		joined.Values = append(joined.Values, withoutEnd(regions[i])...)
		if end.Op != ir.OpFallthrough {
			joined.Values = append(joined.Values, end)
			return joined
		}
		args = end.Args
	}
}

func (t *tidier) becomeBlock(v *ir.Value, r *ir.Region) {
	control := v.Control()
	v.Op, v.Args, v.Flags, r.Params = ir.OpBlock, nil, 0, nil
	control.Regions, control.Cases = []*ir.Region{r}, nil
	t.changed = true
}

func (t *tidier) loop(v *ir.Value, depth int32, continuing bool) {
	body, step := v.Region(ir.Body), v.Region(ir.Continuing)
	t.region(body, depth+1, continuing)
	continues := t.edgesTo(v, ir.OpContinue)
	if len(continues) == 0 {
		replacePhis(body.Params, v.Args)
		t.becomeBlock(v, body)
		return
	}
	// Continuing sees the body's phis as it does what comes before the loop.
	t.define(body.Params, depth)
	t.simplifyPhis(step.Params, nil, continues, depth)
	t.define(body.Params, depth+1)
	t.region(step, depth+1, true)
	t.simplifyPhis(body.Params, v.Args, t.edgesTo(v, ir.OpNext), depth)
}

// simplifyPhis replaces each phi that has one value, if that is defined within depth.
func (t *tidier) simplifyPhis(phis, entry, edges []*ir.Value, depth int32) {
	for i, phi := range phis {
		var only *ir.Value
		agrees := func(arg *ir.Value) bool {
			arg = arg.Resolve()
			if arg == phi || arg.Op == ir.OpUndef && only != nil {
				return true
			}
			if only == nil || only.Op == ir.OpUndef {
				only = arg
			}
			return arg == only
		}
		same := entry == nil || agrees(entry[i])
		for _, edge := range edges {
			same = same && agrees(edge.Args[i])
		}
		if same && only != nil && t.depths[only.ID] <= depth {
			replace(phi, only)
			t.changed = true
		}
	}
}

// place puts a finished control instruction, or its content, in its region, and reports whether that goes on.
func (t *tidier) place(v, next *ir.Value, depth int32, continuing bool) bool {
	exits, results := t.edgesTo(v, ir.OpExit), v.Control().Results
	if v.Op == ir.OpBlock && len(exits) == 0 {
		t.lift(v.Region(0).Values, depth)
		return false
	}
	if len(exits) == 0 && !continuing {
		if next.Op != ir.OpUnreachable {
			next, t.changed = unreachable(t.Func, v.Loc), true
		}
		t.Region.Values = append(t.Region.Values, v, next)
		return false
	}
	only := slices.IndexFunc(regionsOf(v), func(r *ir.Region) bool { return len(exits) == 1 && r.Terminator() == exits[0] })
	if only < 0 || v.Op != ir.OpBlock && v.Op != ir.OpIf {
		t.simplifyPhis(results, nil, exits, depth)
		t.Region.Values = append(t.Region.Values, v)
		return true
	}
	if v.Op == ir.OpIf {
		t.Region.Values = append(t.Region.Values, v)
	}
	if r := v.Region(only); v.Op == ir.OpBlock || len(r.Values) > 1 || len(results) > 0 {
		replacePhis(results, exits[0].Args)
		t.lift(withoutEnd(r), depth)
		r.Values = []*ir.Value{exits[0]}
	}
	return true
}

func (t *tidier) lift(values []*ir.Value, depth int32) {
	t.define(values, depth)
	t.Region.Values, t.changed = append(t.Region.Values, values...), true
}
