package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A loop whose test depends on constants and counters alone turns a known number of times, which
// running just that part of it reveals. It may then be written out turn after turn, in a Block that its
// breaks leave. By default that is done only where, once the counters have folded, it is no larger.
var unroll = &pass{
	Info:   Info{"unroll", "Writes out a loop with a known count where that is no larger, or, if enabled by name, up to 350 instructions."},
	onFunc: unrollLoops,
}

const (
	// maxUnrolled bounds one loop's instructions when unrolling is asked for, by name or in the source.
	maxUnrolled = 350
	// maxTurns bounds the turns that are counted.
	maxTurns = 64
	// maxUnrollCopies bounds the instructions that unrolling copies in one function.
	maxUnrollCopies = 1 << 15
)

type unroller struct {
	*context
	f *ir.Func
	// known holds, by id, the values in the turn that is being run.
	known  []*ir.Constant
	cloner *ir.Cloner
	// limit is the id from which values are copies, whose loops wait for a later run.
	limit int
}

func unrollLoops(c *context, f *ir.Func) bool {
	u := unroller{context: c, f: f, limit: f.NumValues()}
	return u.region(f.Body, 0)
}

// region unrolls inner loops first, and leaves a loop around one that it unrolled for the next run.
func (u *unroller) region(r *ir.Region, depth int) (changed bool) {
	for _, v := range r.Values {
		inside := false
		for _, inner := range regionsOf(v) {
			inside = u.region(inner, depth+1) || inside
		}
		if v.Op == ir.OpLoop && !inside && depth+v.Region(ir.Body).Depth() < ir.MaxDepth*2/3 {
			if turns, guard := u.plan(v); guard != nil {
				u.expand(v, turns, guard)
				changed = true
			}
		}
		changed = changed || inside
	}
	return changed
}

// loopSize counts a loop's instructions as a back end would emit them.
func loopSize(loop *ir.Value) int {
	size := len(loop.Region(ir.Body).Params)
	for _, r := range regionsOf(loop) {
		r.Walk(func(v *ir.Value) { size += weight(v) })
	}
	return size
}

// budget returns the instructions that a loop may come to. No target has an array of handles or an offset
// that varies, so a loop with either is unrolled at any cost.
func (u *unroller) budget(loop *ir.Value, size int) int {
	switch {
	case u.looseHandles && contains(loop, needsUnrolling):
		return maxUnrollCopies
	case !u.optimizing || loop.Flags&ir.HintKeep != 0:
		return -1
	case loop.Flags&ir.HintUnroll != 0 || slices.Contains(u.Enable, "unroll"):
		return max(size, maxUnrolled)
	}
	return size
}

func needsUnrolling(v *ir.Value) bool {
	return hasVariableOffset(v) || indexesDynamically(v) && v.Type.Space == types.Function && v.Args[0].Type.Elem.HasOpaque()
}

// plan returns the full turns of a loop that is worth unrolling, and the If that ends the one after.
func (u *unroller) plan(loop *ir.Value) (turns int, guard *ir.Value) {
	body, step := loop.Region(ir.Body), loop.Region(ir.Continuing)
	if !slices.ContainsFunc(loop.Args, func(arg *ir.Value) bool { return arg.Op == ir.OpConst }) {
		return 0, nil
	}
	if u.known == nil {
		u.known = make([]*ir.Constant, u.limit)
	}
	size := loopSize(loop)
	budget := u.budget(loop, size)
	var continues []*ir.Value
	eachTerminator(body, func(_ *ir.Region, end *ir.Value) {
		if end.Op == ir.OpContinue && end.Target() == loop {
			continues = append(continues, end)
		}
	})
	u.bind(body.Params, loop)
	for ; turns <= maxTurns && budget >= 0 && u.f.NumValues()-u.limit+turns*size < maxUnrollCopies; turns++ {
		if guard = u.run(body, loop, &budget); guard != nil && budget >= 0 {
			return turns, guard
		}
		u.bind(step.Params, continues...)
		u.run(step, nil, &budget)
		u.bind(body.Params, step.Terminator())
	}
	return 0, nil
}

func (u *unroller) constant(v *ir.Value) *ir.Constant {
	if v.Op == ir.OpConst || int(v.ID) >= len(u.known) {
		return v.Constant()
	}
	return u.known[v.ID]
}

// bind gives phis, all at once, the constants on which every edge agrees.
func (u *unroller) bind(phis []*ir.Value, edges ...*ir.Value) {
	values := make([]*ir.Constant, len(phis))
	for i := range phis {
		if len(edges) > 0 && !slices.ContainsFunc(edges, func(edge *ir.Value) bool { return edge.Args[i] != edges[0].Args[i] }) {
			values[i] = u.constant(edges[0].Args[i])
		}
	}
	for i, phi := range phis {
		u.known[phi.ID] = values[i]
	}
}

// run computes what it can of one turn, and takes the rest from the budget. Given the loop, it returns
// the If at which this turn is sure to leave, if no continue can come first.
func (u *unroller) run(r *ir.Region, loop *ir.Value, budget *int) *ir.Value {
	for _, v := range r.Values {
		if v.Op == ir.OpIf && u.constant(v.Args[0]) != nil {
			arm := v.Region(1 - int(u.constant(v.Args[0]).Bits[0]))
			if u.run(arm, nil, budget); loop != nil && len(arm.Values) == 1 && isExit(arm.Terminator(), loop) {
				return v
			}
		} else if u.known[v.ID] = u.evaluate(v); u.known[v.ID] == nil && !u.isPromotable(v) {
			*budget -= weight(v)
			for _, inner := range regionsOf(v) {
				u.forget(inner.Params)
				u.run(inner, nil, budget)
			}
			if v.Op.Is(ir.OwnsRegions) {
				*budget -= len(v.Control().Results)
			}
		}
		if loop != nil && v.Op.Is(ir.OwnsRegions) && contains(v, func(end *ir.Value) bool { return end.Op == ir.OpContinue && end.Target() == loop }) {
			loop = nil
		}
	}
	return nil
}

// forget clears what an earlier plan knew of an inner loop's phis.
func (u *unroller) forget(phis []*ir.Value) {
	for _, phi := range phis {
		u.known[phi.ID] = nil
	}
}

func (u *unroller) evaluate(v *ir.Value) *ir.Constant {
	if !eval.Foldable(v.Op) || v.Type.IsAggregate() {
		return nil
	}
	args := make([]*ir.Constant, 0, 4)
	for _, arg := range v.Args {
		if args = append(args, u.constant(arg)); args[len(args)-1] == nil {
			return nil
		}
	}
	return compute(v.Op, v.Imm, v.Type, args)
}

// isPromotable reports whether v is an access to a local array or a table that a known index will remove.
func (u *unroller) isPromotable(v *ir.Value) bool {
	if v.Op == ir.OpLoad || v.Op == ir.OpStore {
		v = v.Args[0]
	}
	if !isAddress(v) {
		return false
	}
	for ; isAddress(v); v = v.Args[0] {
		if v.Op == ir.OpIndex && u.constant(v.Args[1]) == nil {
			return false
		}
	}
	return v.Op == ir.OpVar && isSmall(v.Type.Elem) || v.Op == ir.OpGlobal && isPrivate(v.Global())
}

// expand turns the loop itself into the Block, so that its exits need no change.
func (u *unroller) expand(loop *ir.Value, turns int, guard *ir.Value) {
	f, body, step := u.f, loop.Region(ir.Body), loop.Region(ir.Continuing)
	if u.cloner == nil {
		u.cloner = ir.NewCloner(f, f)
	}
	var values []*ir.Value
	args := loop.Args
	for range turns {
		u.bindCopies(body.Params, args)
		turn := newBlock(f, loop.Loc, u.copy(nil, body.Values))
		eachTerminator(turn.Region(0), func(_ *ir.Region, end *ir.Value) {
			if end.Op == ir.OpContinue && end.Target() == loop {
				end.SetBranch(ir.OpExit, turn)
			}
		})
		for _, param := range step.Params {
			u.cloner.Bind(param, addPhiLike(f, &turn.Control().Results, param, loop.Loc))
		}
		values = u.copy(append(values, turn), step.Values)
		args, values = values[len(values)-1].Args, values[:len(values)-1]
	}
	u.bindCopies(body.Params, args)
	values = u.copy(values, body.Values[:slices.Index(body.Values, guard)])
	values = u.copy(values, guard.Region(1-int(u.constant(guard.Args[0]).Bits[0])).Values)
	loop.Op, loop.Args, loop.Flags = ir.OpBlock, nil, 0
	loop.Control().Regions = []*ir.Region{{Values: values}}
}

func (u *unroller) bindCopies(phis, args []*ir.Value) {
	for i, phi := range phis {
		u.cloner.Bind(phi, args[i])
	}
}

func (u *unroller) copy(to, values []*ir.Value) []*ir.Value {
	for _, v := range values {
		to = append(to, u.cloner.Value(v))
	}
	return to
}
