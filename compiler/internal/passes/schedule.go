package passes

import "slices"

// An entry is one place of a pass in the schedule.
type entry struct {
	pass *pass
	// required says when a back end needs the pass; nil is never.
	required func(c *context) bool
	// useful says when the pass runs as an optimisation; nil is always.
	useful func(c *context) bool
}

// schedule orders the passes. A pass skips each function that has not changed since it last saw it,
// so the later rounds cost little once a shader has settled.
var schedule = slices.Concat(
	// Each function is put in SSA form first, so that inlining knows its real size and copies less.
	optional(parameters, promote),
	[]entry{{pass: inline, required: always}, only(physicalIO, hasPhysicalIO)},
	forHandles(privates),
	optional(outputs),
	forHandles(split),
	[]entry{{pass: promote, required: needsSSA}},
	// A loop that computes nothing goes before it can prove endless, since drivers drop it from the source too.
	optional(dce),
	forHandles(sccp),
	[]entry{{pass: branches, required: needsSSA}, {pass: restructure}},
	simplification,

	// Calls in dead code are gone by now. Unrolling needs folded bounds, and makes indices constant,
	// which frees arrays from memory.
	optional(inline, privates, dse),
	forHandles(tables, unroll, sccp, branches),
	whileUnrolling(unroll, sccp, branches, unroll, sccp, branches),
	optional(restructure),
	forHandles(split, promote),
	optional(deadLanes, flatten),
	[]entry{{pass: reassociate, useful: relaxesMath}},
	simplification,

	optional(dse, tables, licm),
	forHandles(hoist),
	optional(idioms, deadLanes, flatten),
	[]entry{{pass: vectorize, useful: hasVectors}},
	forHandles(sccp, branches),
	simplification,
	forHandles(privates),
	[]entry{only(choices, resolvesHandles)},
	forHandles(dce),
	[]entry{only(handles, resolvesHandles), only(combineSamplers, combinesSamplers)},

	// Tailoring comes last, so that all before it sees whole vectors and built-ins.
	[]entry{only(decompose, isLacking), only(scalarize, isScalarTarget)},
	optional(coalesce, algebra, gvn),
	[]entry{{pass: restructure, required: always}, only(singleLevel, always)},
	optional(restructure, branches, dce),
	// A switch that has just been decided may have left a Block in the way of a continue.
	[]entry{only(singleLevel, always), only(bounds, always), only(filterInactive, mayDropInactive)},
)

var simplification = forHandles(coalesce, algebra, gvn, dce)

func optional(passes ...*pass) (entries []entry) {
	for _, p := range passes {
		entries = append(entries, entry{pass: p})
	}
	return entries
}

// forHandles marks optimisations that a back end needs too when variables hold handles.
func forHandles(passes ...*pass) (entries []entry) {
	for _, p := range passes {
		entries = append(entries, entry{pass: p, required: resolvesHandles})
	}
	return entries
}

// whileUnrolling marks what runs only if the latest unrolling did something, and so may have left the
// loop around it ready.
func whileUnrolling(passes ...*pass) (entries []entry) {
	unrolled := func(c *context) bool { return c.fruitful[unroll] }
	for _, p := range passes {
		entries = append(entries, entry{p, func(c *context) bool { return c.looseHandles && unrolled(c) }, unrolled})
	}
	return entries
}

// only marks a pass that is no optimisation, and runs exactly when it is required.
func only(p *pass, required func(c *context) bool) entry { return entry{p, required, never} }

func always(*context) bool { return true }

func never(*context) bool { return false }

func hasVectors(c *context) bool { return !c.Target.Scalar }

func relaxesMath(c *context) bool { return c.FastMath }

// needsSSA also holds where a back end must recognise each loop's counter, which it does by its phi.
func needsSSA(c *context) bool { return c.Target.CountedLoops || c.looseHandles }
