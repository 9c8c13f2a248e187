package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
)

// From regions to blocks, with their merge instructions and phis.

// join is a block that branches go to, with what each hands to its phis.
type join struct {
	label uint32
	edges []edge
}

type edge struct {
	from   uint32
	values []*node
}

// construct holds the joins of a control instruction.
type construct struct {
	exit, continuing join
	cases            []join
	// header is a loop's first block, and phis are those that its back edge sets.
	header uint32
	phis   []*node
}

func (e *emitter) newConstruct(v *ir.Value) *construct {
	c := &construct{exit: join{label: e.newID()}}
	e.constructs[v], e.untested = c, nil
	return c
}

func (e *emitter) label(id uint32) {
	n := e.statement(spv.OpLabel)
	n.Result, n.origin = id, origin{}
	e.definitions[id], e.block = n, id
}

func (e *emitter) terminate(op spv.Op, operands ...uint32) *node {
	e.block = 0
	return e.statement(op, operands...)
}

// addEdge records that the open block is about to branch to j.
func (e *emitter) addEdge(j *join, values []*node) uint32 {
	j.edges = append(j.edges, edge{e.block, values})
	return j.label
}

func (e *emitter) branch(j *join, values ...*node) { e.terminate(spv.OpBranch, e.addEdge(j, values)) }

// enter opens a join's block. A phi whose edges all agree needs no instruction.
func (e *emitter) enter(j *join, phis []*ir.Value) {
	e.label(j.label)
	if len(j.edges) == 0 {
		e.terminate(spv.OpUnreachable)
		return
	}
	for i, phi := range phis {
		e.at(phi)
		e.results[phi.ID] = e.merge(j, i)
	}
}

func (e *emitter) merge(j *join, i int) *node {
	first := j.edges[0].values[i]
	if !slices.ContainsFunc(j.edges, func(in edge) bool { return in.values[i] != first }) {
		return first
	}
	operands := make([]uint32, 0, 2*len(j.edges))
	for _, in := range j.edges {
		operands = append(operands, in.values[i].Result, in.from)
	}
	return e.read(spv.OpPhi, first.t, operands...)
}

// region emits a region, up to where control can no longer reach.
func (e *emitter) region(r *ir.Region) { e.sequence(r.Values) }

func (e *emitter) sequence(values []*ir.Value) {
	for _, v := range values {
		if e.block == 0 {
			return
		}
		e.at(v)
		switch {
		case v.Op == ir.OpIf:
			e.conditional(v)
		case v.Op == ir.OpSwitch:
			e.selection(v)
		case v.Op == ir.OpLoop || v.Op == ir.OpBlock:
			e.loop(v)
		case v.Op.Is(ir.Terminates):
			e.terminator(v)
		case e.results[v.ID] == nil:
			e.results[v.ID] = e.instruction(v)
		}
	}
}

func (e *emitter) terminator(v *ir.Value) {
	values := e.values(v.Args)
	switch c := e.constructs[v.Target()]; v.Op {
	case ir.OpExit:
		e.branch(&c.exit, values...)
	case ir.OpContinue:
		e.branch(&c.continuing, values...)
	case ir.OpFallthrough:
		e.branch(&c.cases[v.Imm], values...)
	case ir.OpNext:
		e.backEdge(c, values)
	case ir.OpDiscard:
		e.terminate(spv.OpKill)
	case ir.OpUnreachable:
		e.terminate(spv.OpUnreachable)
	case ir.OpReturn:
		if len(values) == 0 {
			e.terminate(spv.OpReturn)
		} else {
			e.terminate(spv.OpReturnValue, values[0].Result)
		}
	}
}

func exits(r *ir.Region, control *ir.Value) bool {
	last := r.Terminator()
	return last.Op == ir.OpExit && last.Target() == control
}

// onlyExits reports whether a region does nothing but leave a control instruction.
func onlyExits(r *ir.Region, control *ir.Value) bool { return len(r.Values) == 1 && exits(r, control) }

func selectionControl(v *ir.Value) uint32 {
	switch {
	case v.Flags&ir.HintUnroll != 0:
		return spv.SelectionControlFlatten
	case v.Flags&ir.HintKeep != 0:
		return spv.SelectionControlDontFlatten
	}
	return spv.SelectionControlNone
}

// fork ends the block with a choice of two, the first if the condition holds.
func (e *emitter) fork(condition *node, targets [2]uint32) {
	if condition.Op == spv.OpLogicalNot {
		condition, targets = e.operand(condition, 0), [2]uint32{targets[1], targets[0]}
	}
	e.terminate(spv.OpBranchConditional, condition.Result, targets[0], targets[1])
}

func (e *emitter) conditional(v *ir.Value) {
	arms, condition := v.Control().Regions, e.value(v.Args[0])
	for i, arm := range arms {
		if e.untested != nil && onlyExits(arm, e.untested) {
			e.loopTest(v, condition, i)
			return
		}
	}
	switch thenExits, elseExits := exits(arms[ir.Then], v), exits(arms[ir.Else], v); {
	case thenExits && elseExits:
		e.diamond(v, condition)
	case thenExits || !elseExits && len(arms[ir.Else].Values) == 1:
		e.guard(v, condition, ir.Else)
	default:
		e.guard(v, condition, ir.Then)
	}
}

func (e *emitter) diamond(v *ir.Value, condition *node) {
	c, arms := e.newConstruct(v), v.Control().Regions
	var targets [2]uint32
	for i, arm := range arms {
		// A phi tells edges apart by their blocks, so only one arm can do without a block.
		if onlyExits(arm, v) && len(c.exit.edges) == 0 {
			targets[i] = e.addEdge(&c.exit, e.values(arm.Terminator().Args))
		} else {
			targets[i] = e.newID()
		}
	}
	e.statement(spv.OpSelectionMerge, c.exit.label, selectionControl(v))
	e.fork(condition, targets)
	for i, arm := range arms {
		if targets[i] != c.exit.label {
			e.label(targets[i])
			e.scoped(func() { e.region(arm) })
		}
	}
	e.enter(&c.exit, v.Control().Results)
}

// guard emits an If whose one arm goes elsewhere. The other arm is simply what comes after the merge.
func (e *emitter) guard(v *ir.Value, condition *node, leaving int) {
	e.untested = nil
	targets := [2]uint32{e.newID(), e.newID()}
	e.statement(spv.OpSelectionMerge, targets[1-leaving], selectionControl(v))
	e.fork(condition, targets)
	e.label(targets[leaving])
	e.scoped(func() { e.region(v.Region(leaving)) })
	e.label(targets[1-leaving])
	e.inline(v, v.Region(1-leaving))
}

// loopTest emits the If that opens a loop's body and may leave it, as a branch straight to the loop's merge.
func (e *emitter) loopTest(v *ir.Value, condition *node, leaving int) {
	var targets [2]uint32
	loop := e.constructs[e.untested]
	targets[leaving] = e.addEdge(&loop.exit, e.values(v.Region(leaving).Terminator().Args))
	targets[1-leaving], e.untested = e.newID(), nil
	e.fork(condition, targets)
	e.label(targets[1-leaving])
	e.inline(v, v.Region(1-leaving))
}

// inline emits the only arm from which control goes on after an If.
func (e *emitter) inline(v *ir.Value, arm *ir.Region) {
	if !exits(arm, v) {
		e.region(arm)
		return
	}
	e.sequence(arm.Values[:len(arm.Values)-1])
	if e.block != 0 {
		for i, phi := range v.Control().Results {
			e.results[phi.ID] = e.held(arm.Terminator().Args[i])
		}
	}
}

// loop emits a Loop, or a Block as a loop that never goes round.
func (e *emitter) loop(v *ir.Value) {
	c, first := e.newConstruct(v), e.values(v.Args)
	c.header, c.continuing.label = e.newID(), e.newID()
	from, body := e.block, e.newID()
	e.terminate(spv.OpBranch, c.header)
	e.label(c.header)
	for i, phi := range v.Region(ir.Body).Params {
		e.at(phi)
		e.results[phi.ID] = e.read(spv.OpPhi, phi.Type, first[i].Result, from, 0, 0)
		c.phis = append(c.phis, e.results[phi.ID])
	}
	e.at(v)
	// Unroll and DontUnroll have the bits of Flatten and DontFlatten.
	e.statement(spv.OpLoopMerge, c.exit.label, c.continuing.label, selectionControl(v))
	e.terminate(spv.OpBranch, body)
	e.label(body)
	outerDepth := e.loopDepth
	if v.Op == ir.OpLoop {
		e.loopDepth++
		// SPIRV-Cross makes such a test the condition of a for, and then loses what it hands to a phi.
		if len(v.Control().Results) == 0 || e.uses[v.ID].count == 1 {
			e.untested = v
		}
	}
	e.scoped(func() { e.region(v.Region(ir.Body)) })
	e.untested = nil
	e.at(v)
	if len(c.continuing.edges) == 0 {
		e.label(c.continuing.label)
		e.backEdge(c, first)
	} else {
		e.enter(&c.continuing, v.Region(ir.Continuing).Params)
		e.scoped(func() { e.region(v.Region(ir.Continuing)) })
	}
	e.loopDepth = outerDepth
	e.enter(&c.exit, v.Control().Results)
}

func (e *emitter) backEdge(c *construct, values []*node) {
	for i, phi := range c.phis {
		phi.Operands[2], phi.Operands[3] = values[i].Result, e.block
	}
	e.terminate(spv.OpBranch, c.header)
}

func (e *emitter) selection(v *ir.Value) {
	c, control, args := e.newConstruct(v), v.Control(), e.values(v.Args)
	selector, first := args[0], args[1:]
	c.cases = make([]join, len(control.Cases))
	operands := []uint32{selector.Result, 0}
	for i, labels := range control.Cases {
		count := len(control.Regions[i].Params)
		c.cases[i].label = e.newID()
		label := e.addEdge(&c.cases[i], first[:count])
		first = first[count:]
		if labels.Default {
			operands[1] = label
			continue
		}
		for _, value := range labels.Values {
			operands = append(appendLiteral(operands, selector.t.Kind, value), label)
		}
	}
	e.statement(spv.OpSelectionMerge, c.exit.label, selectionControl(v))
	e.terminate(spv.OpSwitch, operands...).WideCases = selector.t.Kind.Bytes() == 8
	for i, region := range control.Regions {
		e.enter(&c.cases[i], region.Params)
		e.scoped(func() { e.region(region) })
	}
	e.enter(&c.exit, control.Results)
}

// detour ends the block, and opens one that runs only if the condition holds. Both lead to the join.
func (e *emitter) detour(condition *node, otherwise ...*node) *join {
	after, taken := &join{label: e.newID()}, e.newID()
	e.untested = nil
	e.statement(spv.OpSelectionMerge, e.addEdge(after, otherwise), spv.SelectionControlNone)
	e.fork(condition, [2]uint32{taken, after.label})
	e.label(taken)
	return after
}

func (e *emitter) discardIf(condition *node) {
	after := e.detour(condition)
	e.terminate(spv.OpKill)
	e.label(after.label)
}

// selectByBranch chooses between matrices or aggregates, which OpSelect cannot before SPIR-V 1.4.
func (e *emitter) selectByBranch(condition, ifTrue, ifFalse *node) *node {
	after := e.detour(condition, ifFalse)
	e.branch(after, ifTrue)
	e.label(after.label)
	return e.merge(after, 0)
}
