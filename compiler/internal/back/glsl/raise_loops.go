package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// shapeLoop prepares a loop, whose regions are raised already, to be printed as a for or a while.
func (r *raiser) shapeLoop(loop *ir.Value) {
	flow := r.note(loop).flow
	hasStep := len(loop.Region(ir.Continuing).Values) > 1
	last := r.absorbContinuing(loop)
	test, exit := r.leadingTest(loop)
	if test == nil || last == nil {
		flow.test = exit
		return
	}
	// A while loop stays one if its variable outlives it.
	counter := r.findCounter(loop, test.Args[0], last.Terminator())
	if counter != nil && (hasStep && counter.Name != "" || r.legacyLoops || !slices.Contains(exit.Args, counter)) {
		flow.counter, r.note(counter).counter = counter, true
		r.isolateStep(loop, last)
		r.isolateCondition(loop, test)
	}
	flow.test = exit
	r.carryResults(loop, exit, last.Terminator())
}

// absorbContinuing moves Continuing to the place of the only Continue, unless it holds a step that
// writes memory. It returns the region that ends in the loop's Next, or nil if that never runs.
func (r *raiser) absorbContinuing(loop *ir.Value) *ir.Region {
	flow, continuing := r.note(loop).flow, loop.Region(ir.Continuing)
	last := flow.lastContinue
	switch {
	case flow.continues > 1, flow.continues == 1 && slices.ContainsFunc(continuing.Values, func(v *ir.Value) bool { return v.Op == ir.OpStore }):
		return continuing
	case flow.continues == 1:
		for i, arg := range last.Terminator().Args {
			r.note(arg).operandOf += r.note(continuing.Params[i]).operandOf - 1
			continuing.Params[i].ReplaceWith(arg)
		}
		continuing.Walk((*ir.Value).ResolveArgs)
		last.Values = append(last.Values[:len(last.Values)-1], continuing.Values...)
	}
	continuing.Params, continuing.Values = nil, nil
	return last
}

// leadingTest returns the If that a loop starts with, if one of its arms only leaves the loop, and that Exit.
func (r *raiser) leadingTest(loop *ir.Value) (test, exit *ir.Value) {
	for _, v := range loop.Region(ir.Body).Values {
		if v.Op == ir.OpIf {
			for _, arm := range v.Control().Regions {
				if exit := arm.Terminator(); len(arm.Values) == 1 && exit.Op == ir.OpExit && exit.Target() == loop {
					return v, exit
				}
			}
		}
		// An If with a result may be a part of the condition.
		if v.Op.Is(ir.OwnsRegions) && len(v.Control().Results) != 1 || v.Op == ir.OpStore {
			break
		}
	}
	return nil, nil
}

func (r *raiser) isInvariant(v *ir.Value) bool { return r.note(v).loops < r.loops }

// findCounter returns the parameter that the condition tests and that each turn steps by an invariant.
func (r *raiser) findCounter(loop, condition, next *ir.Value) *ir.Value {
	params := loop.Region(ir.Body).Params
	pending := []*ir.Value{condition}
	for i := 0; i < len(pending) && i < 16; i++ {
		v := pending[i]
		if at := slices.Index(params, v); at >= 0 && r.steps(next.Args[at], v) {
			return v
		}
		if !r.isInvariant(v) {
			pending = append(pending, v.Args...)
		}
	}
	return nil
}

func (r *raiser) steps(step, counter *ir.Value) bool {
	if infixes[step.Op].symbol == "" || isComparison(step) || !counter.Type.IsScalar() || r.note(step).operandOf > 1 && !r.legacyLoops {
		return false
	}
	isSteady := func(v *ir.Value) bool { return v.Op == ir.OpConst || r.isInvariant(v) }
	return step.Args[0] == counter && isSteady(step.Args[1]) || step.Op.Is(ir.Commutes) && step.Args[1] == counter && isSteady(step.Args[0])
}

// isolateStep computes the counter's next value just before the Next, and for it alone.
func (r *raiser) isolateStep(loop *ir.Value, last *ir.Region) {
	next, at := last.Terminator(), slices.Index(loop.Region(ir.Body).Params, r.note(loop).flow.counter)
	step := r.duplicate(next.Args[at])
	step.Flags = 0
	if r.note(next.Args[at]).operandOf == 1 {
		next.Args[at].Op = ir.OpRemoved
	}
	next.Args[at] = step
	last.Values = slices.Insert(last.Values, len(last.Values)-1, step)
}

// isolateCondition gives the test a comparison of its own with the counter first, as WebGL 1 demands.
func (r *raiser) isolateCondition(loop, test *ir.Value) {
	shared, body := test.Args[0], loop.Region(ir.Body)
	if !r.legacyLoops || !isComparison(shared) {
		return
	}
	own := r.duplicate(shared)
	own.Name = ""
	if own.Args[1] == r.note(loop).flow.counter {
		own.Reset(mirrors[own.Op], 0, own.Args[1], own.Args[0])
	}
	test.Args[0] = own
	if r.note(shared).operandOf == 1 {
		shared.Op = ir.OpRemoved
	}
	body.Values = slices.Insert(body.Values, slices.Index(body.Values, test), own)
	r.delayPastTest(body, test)
}

// delayPastTest moves the pure work that the test does not need to after it.
func (r *raiser) delayPastTest(body *ir.Region, test *ir.Value) {
	at := slices.Index(body.Values, test)
	header, own := body.Values[:at-1], body.Values[at-1]
	needsHeader := func(v *ir.Value) bool {
		return slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return slices.Contains(header, arg) })
	}
	if len(header) == 0 || needsHeader(own) || slices.ContainsFunc(header, func(v *ir.Value) bool { return v.Effects()&ir.Pinned != 0 }) {
		return
	}
	for _, arm := range test.Control().Regions {
		if len(arm.Values) > 1 || needsHeader(arm.Terminator()) {
			return
		}
	}
	copy(body.Values[2:], header)
	body.Values[0], body.Values[1] = own, test
}

// carryResults makes the values that the loop yields when its test fails distinct parameters. Each
// can then be its result's variable, so the test needs no assignments and fits in the header.
func (r *raiser) carryResults(loop, exit, next *ir.Value) {
	body := loop.Region(ir.Body)
	indices := make(map[*ir.Value]int, len(body.Params))
	for i, param := range body.Params {
		indices[param] = i
	}
	taken := make([]bool, len(body.Params))
	for i, arg := range exit.Args {
		result := loop.Control().Results[i]
		at, isParam := indices[arg]
		switch {
		case isParam && !taken[at] && !(r.legacyLoops && r.note(arg).counter):
			taken[at] = true
			continue
		case arg.Op == ir.OpUndef, !isParam && !r.isInvariant(arg):
			continue
		}
		carried := r.Func.AddPhi(&body.Params, result.Type, result.Loc)
		carried.Name, carried.Precision, exit.Args[i] = result.Name, result.Precision, carried
		if isParam {
			loop.Args, next.Args = append(loop.Args, loop.Args[at]), append(next.Args, r.restepped(next.Args[at], arg, loop))
		} else {
			loop.Args, next.Args = append(loop.Args, arg), append(next.Args, carried)
		}
		r.noteNewValues(loop)
	}
}

// restepped returns a parameter's next value for a second use, which for the counter is a second step.
func (r *raiser) restepped(step, param, loop *ir.Value) *ir.Value {
	if !r.note(param).counter {
		return step
	}
	last := loop.Region(ir.Continuing)
	if len(last.Values) == 0 {
		last = r.note(loop).flow.lastContinue
	}
	second := r.duplicate(step)
	last.Values = slices.Insert(last.Values, len(last.Values)-1, second)
	return second
}
