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
	// known holds, by id, the values in the turn that is being run. The copies have no place in it.
	known  []*ir.Constant
	cloner *ir.Cloner
	// unrolled counts the loops so far.
	unrolled int
}

func unrollLoops(c *context, f *ir.Func) bool {
	u := unroller{context: c, f: f, known: zeroed(&c.scratch.constants, f), cloner: &c.scratch.cloner}
	u.cloner.Reset(f, f)
	u.region(f.Body, 0)
	return u.unrolled > 0
}

// region unrolls inner loops first, and leaves a loop around one that it unrolled for the next run.
func (u *unroller) region(r *ir.Region, depth int) (all extent) {
	for _, v := range r.Values {
		all.size += weight(v)
		if !v.Op.Is(ir.OwnsRegions) {
			continue
		}
		before, inside := u.unrolled, extent{}
		for _, inner := range regionsOf(v) {
			inside.add(u.region(inner, depth+1), 0)
		}
		if v.Op == ir.OpLoop && u.unrolled == before && depth+inside.depth < maxNesting {
			if turns, guard := u.plan(v, inside.size+len(v.Args)); guard != nil {
				u.expand(v, turns, guard)
				u.unrolled++
			}
		}
		all.add(inside, 1)
	}
	return all
}

// allowance returns the instructions that a loop may come to. No target has an array of handles or an offset
// that varies, so a loop with either is unrolled at any cost.
func (u *unroller) allowance(loop *ir.Value, size int) int {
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
func (u *unroller) plan(loop *ir.Value, size int) (turns int, guard *ir.Value) {
	body, step := loop.Region(ir.Body), loop.Region(ir.Continuing)
	if size > maxUnrollCopies || !slices.ContainsFunc(loop.Args, func(arg *ir.Value) bool { return arg.Op == ir.OpConst }) {
		return 0, nil
	}
	allowance := u.allowance(loop, size)
	var continues []*ir.Value
	eachTerminator(body, func(_ *ir.Region, end *ir.Value) {
		if isContinue(end, loop) {
			continues = append(continues, end)
		}
	})
	u.bind(body.Params, loop)
	copies := u.f.NumValues() - len(u.known)
	for ; turns <= maxTurns && allowance >= 0 && copies+turns*size < maxUnrollCopies && u.budgets.turns.spend(int64(size)); turns++ {
		guard = u.run(body, loop, &allowance)
		if guard != nil && allowance >= 0 {
			return turns, guard
		}
		u.bind(step.Params, continues...)
		u.run(step, nil, &allowance)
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
	values := make([]*ir.Constant, 0, 16)
	for i := range phis {
		values = append(values, nil)
		if len(edges) > 0 && !slices.ContainsFunc(edges, func(edge *ir.Value) bool { return edge.Args[i] != edges[0].Args[i] }) {
			values[i] = u.constant(edges[0].Args[i])
		}
	}
	for i, phi := range phis {
		u.known[phi.ID] = values[i]
	}
}

// run computes what it can of one turn, and takes the rest from the allowance. Given the loop, it returns
// the If at which this turn is sure to leave, if no continue can come first.
func (u *unroller) run(r *ir.Region, loop *ir.Value, allowance *int) *ir.Value {
	for _, v := range r.Values {
		if v.Op == ir.OpIf && u.constant(v.Args[0]) != nil {
			arm := v.Region(1 - int(u.constant(v.Args[0]).Bits[0]))
			u.run(arm, nil, allowance)
			if loop != nil && len(arm.Values) == 1 && isExit(arm.Terminator(), loop) {
				return v
			}
		} else if u.known[v.ID] = u.evaluate(v); u.known[v.ID] == nil && !u.isPromotable(v) {
			*allowance -= weight(v)
			for _, inner := range regionsOf(v) {
				u.forget(inner.Params)
				u.run(inner, nil, allowance)
			}
			if v.Op.Is(ir.OwnsRegions) {
				*allowance -= len(v.Control().Results)
			}
		}
		if loop != nil && v.Op.Is(ir.OwnsRegions) && contains(v, func(end *ir.Value) bool { return isContinue(end, loop) }) {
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
		args = append(args, u.constant(arg))
		if args[len(args)-1] == nil {
			return nil
		}
	}
	return compute(v, args, &u.budgets.words)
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
	var values []*ir.Value
	args := loop.Args
	for range turns {
		bindAll(u.cloner, body.Params, args)
		turn := newBlock(f, loop.Loc, u.copy(nil, body.Values))
		continueTo(turn, loop)
		for _, param := range step.Params {
			u.cloner.Bind(param, addPhiLike(f, &turn.Control().Results, param, loop.Loc))
		}
		values = u.copy(append(values, turn), step.Values)
		args, values = values[len(values)-1].Args, values[:len(values)-1]
	}
	bindAll(u.cloner, body.Params, args)
	values = u.copy(values, body.Values[:slices.Index(body.Values, guard)])
	values = u.copy(values, guard.Region(1-int(u.constant(guard.Args[0]).Bits[0])).Values)
	loop.Op, loop.Args, loop.Flags = ir.OpBlock, nil, 0
	loop.Control().Regions = []*ir.Region{{Values: values}}
}

func (u *unroller) copy(to, values []*ir.Value) []*ir.Value {
	to = slices.Grow(to, len(values))
	for _, v := range values {
		to = append(to, u.cloner.Value(v))
	}
	return to
}
