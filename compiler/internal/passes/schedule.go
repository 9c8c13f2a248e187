package passes

// An entry is one place of a pass in the schedule.
type entry struct {
	pass *pass
	// required says when a back end needs the pass.
	required func(c *context) bool
	// useful says when the pass runs as an optimisation.
	useful func(c *context) bool
}

// schedule orders the passes. A pass skips each function that has not changed since it last saw it,
// so the later rounds cost little once a shader has settled.
var schedule = []entry{
	// Each function is put in SSA form first, so that inlining knows its real size and copies less.
	{parameters, never, always},
	{promote, never, always},
	{inline, always, always},
	{physicalIO, hasPhysicalIO, never},
	{privates, resolvesHandles, always},
	{outputs, never, always},
	{split, resolvesHandles, always},
	{promote, needsSSA, always},
	// A loop that computes nothing goes before it can prove endless, since drivers drop it from the source too.
	{dce, never, always},
	{sccp, resolvesHandles, always},
	{branches, needsSSA, always},
	{restructure, never, always},
	{coalesce, resolvesHandles, always},
	{algebra, resolvesHandles, always},
	{gvn, resolvesHandles, always},
	{dce, resolvesHandles, always},

	// Calls in dead code are gone by now. Unrolling needs folded bounds, and makes indices constant,
	// which frees arrays from memory.
	{inline, never, always},
	{privates, never, always},
	{dse, never, always},
	{tables, resolvesHandles, always},
	{unroll, resolvesHandles, always},
	{sccp, resolvesHandles, always},
	{branches, resolvesHandles, always},
	{unroll, unrollsForHandles, isUnrolling},
	{sccp, unrollsForHandles, isUnrolling},
	{branches, unrollsForHandles, isUnrolling},
	{unroll, unrollsForHandles, isUnrolling},
	{sccp, unrollsForHandles, isUnrolling},
	{branches, unrollsForHandles, isUnrolling},
	{restructure, never, always},
	{split, resolvesHandles, always},
	{promote, resolvesHandles, always},
	{deadLanes, never, always},
	{flatten, never, always},
	{reassociate, never, relaxesMath},
	{coalesce, resolvesHandles, always},
	{algebra, resolvesHandles, always},
	{gvn, resolvesHandles, always},
	{dce, resolvesHandles, always},

	{dse, never, always},
	{tables, never, always},
	{licm, never, always},
	{hoist, resolvesHandles, always},
	{idioms, never, always},
	{deadLanes, never, always},
	{flatten, never, always},
	{vectorize, never, hasVectors},
	{sccp, resolvesHandles, always},
	{branches, resolvesHandles, always},
	{coalesce, resolvesHandles, always},
	{algebra, resolvesHandles, always},
	{gvn, resolvesHandles, always},
	{dce, resolvesHandles, always},
	{privates, resolvesHandles, always},
	{choices, resolvesHandles, never},
	{dce, resolvesHandles, always},
	{handles, resolvesHandles, never},
	{combineSamplers, combinesSamplers, never},

	// Tailoring comes last, so that all before it sees whole vectors and built-ins.
	{decompose, isLacking, never},
	{scalarize, isScalarTarget, never},
	{coalesce, never, always},
	{algebra, never, always},
	{gvn, never, always},
	{restructure, always, always},
	{singleLevel, always, never},
	{restructure, never, always},
	{branches, never, always},
	{dce, never, always},
	// A switch that has just been decided may have left a Block in the way of a continue.
	{singleLevel, always, never},
	{bounds, always, never},
	{filterInactive, mayDropInactive, never},
}

func always(*context) bool { return true }

func never(*context) bool { return false }

func hasVectors(c *context) bool { return !c.Target.Scalar }

func relaxesMath(c *context) bool { return c.FastMath }

// needsSSA also holds where a back end must recognise each loop's counter, which it does by its phi.
func needsSSA(c *context) bool { return c.Target.CountedLoops || c.looseHandles }

// isUnrolling says that the latest unrolling did something, and so may have left the loop around it ready.
func isUnrolling(c *context) bool { return c.fruitful[unroll] }

func unrollsForHandles(c *context) bool { return c.looseHandles && isUnrolling(c) }
