package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Restructuring removes Blocks, which come from inlined returns and print as loops that run once.
// Where one arm of an If leaves the Block, what follows the If moves to the end of the other arm,
// until every exit is the last thing that its path does and the Block can go. The moved code runs for
// the very invocations that ran it before, so derivatives and convergent ops are not disturbed.
//
// A Block that would need code twice, or a long chain of levels, stays; unless what follows it is a
// break, a continue, or little more than a return, which its exits can then do themselves.
var restructure = &pass{
	Info:   Info{"restructure", "Turns the early exits of inlined functions into if and else."},
	onFunc: restructureBlocks,
}

const (
	// maxNewLevels bounds how much deeper the removal of one Block puts any instruction.
	maxNewLevels = 8
	// maxThreadedReturns bounds the exits of a Block that become returns for readability alone.
	maxThreadedReturns = 4
	// maxTail bounds the instructions, such as the stores of outputs, that are copied along with a return.
	maxTail = 4
	// maxThreadedOperands bounds the operands of all the copies of a break or continue.
	maxThreadedOperands = 1 << 12
)

type restructurer struct {
	f        *ir.Func
	cloner   *ir.Cloner
	searches *budget
	changed  bool
}

func restructureBlocks(c *context, f *ir.Func) bool {
	s := restructurer{f: f, cloner: &c.scratch.cloner, searches: &c.budgets.searches}
	s.region(f.Body, 0)
	if s.changed {
		f.Sweep()
	}
	return s.changed
}

func (s *restructurer) region(r *ir.Region, depth int) (all extent) {
	all.size = len(r.Values)
	// A Block is searched once for each level in it.
	hasBlock, work := false, int64(0)
	for _, v := range r.Values {
		for _, inner := range regionsOf(v) {
			inside := s.region(inner, depth+1)
			all.add(inside, 1)
			if v.Op == ir.OpBlock {
				hasBlock, work = true, work+int64(inside.size)*int64(inside.depth)
			}
		}
	}
	if hasBlock && s.searches.spend(work) {
		r.Values = s.withoutBlocks(r.Values, depth)
	}
	return all
}

func (s *restructurer) withoutBlocks(old []*ir.Value, depth int) []*ir.Value {
	values := make([]*ir.Value, 0, len(old))
	for i, v := range old {
		if v.Op != ir.OpBlock {
			values = append(values, v)
			continue
		}
		body, tail := v.Region(0), old[i+1:]
		switch exits := exitsIn(v, v); {
		case len(exits) == 0:
			values = append(values, v)
		case nests(body.Values, []*ir.Value{v}, min(maxNewLevels, maxNesting-depth-body.Depth())):
			s.nest(body, v)
			replacePhis(v.Control().Results, body.Terminator().Args)
			values, s.changed = append(values, withoutEnd(body)...), true
		case mayThread(v, exits, tail):
			s.copyTail(v, tail)
			s.changed = true
			return append(values, body.Values...)
		default:
			values = append(values, v)
		}
	}
	return values
}

// firstLeaving returns the index of the first instruction that is or holds an exit to one of targets.
func firstLeaving(values, targets []*ir.Value) int {
	leaves := func(v *ir.Value) bool { return v.Op == ir.OpExit && slices.Contains(targets, v.Target()) }
	return slices.IndexFunc(values, func(v *ir.Value) bool { return contains(v, leaves) })
}

// onlyWayOn returns the arm of an If whose end is the one exit from it, or nil.
func onlyWayOn(v *ir.Value) *ir.Region {
	if v.Op != ir.OpIf || len(exitsIn(v, v)) != 1 {
		return nil
	}
	for _, arm := range regionsOf(v) {
		if isExit(arm.Terminator(), v) {
			return arm
		}
	}
	return nil
}

// nests reports whether nest can work within a number of new levels. The targets are the Block and
// the Ifs that end where it ends.
func nests(values, targets []*ir.Value, levels int) bool {
	at := firstLeaving(values, targets)
	if at < 0 || at == len(values)-1 {
		return true
	}
	v, rest := values[at], values[at+1:]
	if rest[0].Op == ir.OpUnreachable || rest[0].Op == ir.OpExit && slices.Contains(targets, rest[0].Target()) {
		return v.Op != ir.OpIf || !slices.ContainsFunc(regionsOf(v), func(arm *ir.Region) bool {
			return !nests(arm.Values, append(targets, v), levels)
		})
	}
	on := onlyWayOn(v)
	if on == nil || levels <= 0 {
		return false
	}
	for _, arm := range regionsOf(v) {
		if arm != on && !nests(arm.Values, targets, levels) {
			return false
		}
	}
	return nests(append(withoutEnd(on), rest...), targets, levels-1)
}

// nest rearranges r until no exit to target is left in it but its terminator.
func (s *restructurer) nest(r *ir.Region, target *ir.Value) {
	at := firstLeaving(r.Values, []*ir.Value{target})
	if at < 0 || at == len(r.Values)-1 {
		return
	}
	v, rest := r.Values[at], r.Values[at+1:]
	control := v.Control()
	switch {
	case isExit(rest[0], target):
		s.thread(v, rest[0])
	case rest[0].Op == ir.OpUnreachable:
		for _, exit := range exitsIn(v, v) {
			exit.SetBranch(ir.OpExit, target)
			exit.Args = undefined(s.f, target.Control().Results)
		}
	default:
		on := onlyWayOn(v)
		replacePhis(control.Results, on.Terminator().Args)
		on.Values = append(withoutEnd(on), rest...)
	}
	// Nothing exits v now, so it can take over the target's exits.
	for _, exit := range exitsIn(v, target) {
		exit.SetBranch(ir.OpExit, v)
	}
	control.Results = nil
	for _, result := range target.Control().Results {
		addPhiLike(s.f, &control.Results, result, result.Loc)
	}
	r.Values = append(r.Values[:at+1:at+1], s.f.NewBranch(ir.OpExit, target, v.Loc, control.Results...))
	if v.Op == ir.OpIf {
		for _, arm := range control.Regions {
			s.nest(arm, v)
		}
	}
}

func undefined(f *ir.Func, phis []*ir.Value) []*ir.Value {
	args := make([]*ir.Value, len(phis))
	for i, phi := range phis {
		args[i] = f.Undef(phi.Type)
	}
	return args
}

// mayThread reports whether each exit of a Block should itself do the tail that follows the Block.
func mayThread(block *ir.Value, exits, tail []*ir.Value) bool {
	switch next := tail[0]; {
	case next.Op == ir.OpContinue || next.Op == ir.OpExit:
		return next.Target().Op != ir.OpIf && int64(len(exits))*int64(len(next.Args)) <= maxThreadedOperands
	case len(tail) > maxTail+1 || tail[len(tail)-1].Op != ir.OpReturn || slices.ContainsFunc(tail[:len(tail)-1], isUncopyable):
		return false
	}
	// An exit from within a loop or switch would otherwise need a flag.
	return len(exits) <= maxThreadedReturns && len(tail) <= 2 || contains(block, func(v *ir.Value) bool {
		return v != block && v.Op != ir.OpIf && len(exitsIn(v, block)) > 0
	})
}

func isUncopyable(v *ir.Value) bool {
	return v.Op != ir.OpStore && (v.Effects()&ir.Pinned != 0 || cost(v) > 1)
}

// copyTail replaces each exit of a Block with a copy of the instructions that follow the Block.
func (s *restructurer) copyTail(block *ir.Value, tail []*ir.Value) {
	for _, v := range tail {
		v.ResolveArgs()
	}
	s.cloner.Reset(s.f, s.f)
	eachTerminator(block.Region(0), func(r *ir.Region, end *ir.Value) {
		if !isExit(end, block) {
			return
		}
		bindAll(s.cloner, block.Control().Results, end.Args)
		r.Values = withoutEnd(r)
		for _, v := range tail {
			r.Values = append(r.Values, s.cloner.Value(v))
		}
		r.Terminator().Loc = end.Loc
	})
}

// thread makes the exits of a control instruction do what the branch right after it does.
func (s *restructurer) thread(control, next *ir.Value) {
	next.ResolveArgs()
	s.cloner.Reset(s.f, s.f)
	for _, exit := range exitsIn(control, control) {
		bindAll(s.cloner, control.Control().Results, exit.Args)
		exit.Args = make([]*ir.Value, len(next.Args))
		for i, arg := range next.Args {
			exit.Args[i] = s.cloner.Lookup(arg)
		}
		exit.SetBranch(next.Op, next.Target())
	}
}
