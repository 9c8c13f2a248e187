package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// GLSL and SPIR-V can break out of only the innermost loop or switch. A branch that goes further
// instead leaves that construct with a flag set and its operands as extra results, and an If right
// after the construct repeats the branch, one level further out. Nothing runs in between.
//
// An If cannot be left from deep inside at all, so one that is gets a Block around it first.
var singleLevel = &pass{
	Info:   Info{"single-level", "Replaces a jump out of several loops or switches with a flag that is tested after each."},
	onFunc: makeSingleLevel,
}

type leveller struct {
	*builder
}

// An escape is the branches of one kind to one target that cross a construct.
type escape struct {
	op       ir.Op
	target   *ir.Value
	branches []*ir.Value
}

func makeSingleLevel(c *context, f *ir.Func) bool {
	l := leveller{c.newBuilder(f)}
	l.wrapIfs(f.Body, nil, zeroed(&c.scratch.links, f))
	wrapped := l.changed
	if wrapped {
		restructureBlocks(c, f)
	}
	l.region(f.Body, nil)
	return wrapped || l.changed
}

// wrapIfs retargets each exit that leaves an If from a deeper region to a Block, noted in wrappers.
func (l *leveller) wrapIfs(r *ir.Region, owner *ir.Value, wrappers []*ir.Value) {
	for i, v := range r.Values {
		for _, inner := range regionsOf(v) {
			l.wrapIfs(inner, v, wrappers)
		}
		if v.Op != ir.OpIf || wrappers[v.ID] == nil {
			continue
		}
		block, control := wrappers[v.ID], v.Control()
		block.Control().Results, control.Results = control.Results, nil
		for _, result := range block.Control().Results {
			addPhiLike(l.Func, &control.Results, result, result.Loc)
		}
		block.Region(0).Values = []*ir.Value{v, l.Func.NewBranch(ir.OpExit, block, v.Loc, control.Results...)}
		r.Values[i], l.changed = block, true
	}
	if end := r.Terminator(); end.Op == ir.OpExit && end.Target().Op == ir.OpIf && end.Target() != owner {
		id := end.Target().ID
		if wrappers[id] == nil {
			wrappers[id] = newBlock(l.Func, end.Target().Loc, nil)
		}
		end.SetBranch(ir.OpExit, wrappers[id])
	}
}

// region appends to open the branches in r that go to a construct around r.
func (l *leveller) region(r *ir.Region, open []*ir.Value) []*ir.Value {
	start := len(l.Region.Values)
	for _, v := range r.Values {
		l.Append(v)
		if v.Op.Is(ir.OwnsRegions) {
			open = l.control(v, open)
		}
	}
	l.moveInto(r, start)
	if end := r.Terminator(); end.Op == ir.OpContinue || end.Op == ir.OpExit && end.Target().Op != ir.OpIf {
		open = append(open, end)
	}
	return open
}

// control builds the Ifs that follow a control instruction, and appends to open as region does.
func (l *leveller) control(v *ir.Value, open []*ir.Value) []*ir.Value {
	start := len(open)
	for _, inner := range regionsOf(v) {
		open = l.region(inner, open)
	}
	var exits, tests []*ir.Value
	var escapes []escape
	open, inside := open[:start], open[start:]
	for _, branch := range inside {
		switch {
		case isExit(branch, v):
			exits = append(exits, branch)
		case branch.Target() == v:
		case v.Op == ir.OpIf || v.Op == ir.OpSwitch && branch.Op == ir.OpContinue:
			open = append(open, branch)
		default:
			escapes = addEscape(escapes, branch)
		}
	}
	for _, e := range escapes {
		tests, exits = append(tests, l.relay(v, e, exits)), append(exits, e.branches...)
	}
	for _, test := range slices.Backward(tests) {
		open = append(open, l.Append(test).Region(ir.Then).Terminator())
	}
	return open
}

func addEscape(escapes []escape, branch *ir.Value) []escape {
	at := slices.IndexFunc(escapes, func(e escape) bool { return e.op == branch.Op && e.target == branch.Target() })
	if at < 0 {
		return append(escapes, escape{branch.Op, branch.Target(), []*ir.Value{branch}})
	}
	escapes[at].branches = append(escapes[at].branches, branch)
	return escapes
}

// relay turns an escape into exits of v, and returns the If that must come first after v to finish it.
func (l *leveller) relay(v *ir.Value, e escape, exits []*ir.Value) *ir.Value {
	f, results, loc := l.Func, &v.Control().Results, e.branches[0].Loc
	skipped, carried := undefined(f, *results), *e.branches[0].Destination()
	flag := f.AddPhi(results, types.BoolType, loc)
	flag.Name = "done"
	first := len(*results)
	for _, phi := range carried {
		addPhiLike(f, results, phi, loc)
	}
	for _, exit := range exits {
		exit.Args = slices.Concat(exit.Args, []*ir.Value{boolean(f, false)}, undefined(f, carried))
	}
	for _, branch := range e.branches {
		branch.SetBranch(ir.OpExit, v)
		branch.Args = slices.Concat(skipped, []*ir.Value{boolean(f, true)}, branch.Args)
	}
	test := f.NewControl(ir.OpIf, loc, flag)
	test.Region(ir.Then).Values = []*ir.Value{f.NewBranch(e.op, e.target, loc, (*results)[first:]...)}
	test.Region(ir.Else).Values = []*ir.Value{f.NewBranch(ir.OpExit, test, loc)}
	l.changed = true
	return test
}
