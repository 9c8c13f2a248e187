package structure

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// An else-if chain arrives nested as deep as it is long. A long one is laid flat, so that walkers can recurse.

// maxRungs is the longest else-if ladder that stays nested.
const maxRungs = 32

// rung is an If in a ladder: one of its arms ends with the next If, and does nothing after that.
type rung struct {
	next *ir.Value
	arm  int
	// below counts the rungs after this one.
	below   int
	isInner bool
}

// flattenLadders turns each long ladder into a row of Ifs that exit one ir.OpBlock.
func (s *structurer) flattenLadders() {
	if len(s.controls) <= maxRungs {
		return
	}
	rungs := make([]rung, s.f.NumValues())
	for _, control := range slices.Backward(s.controls) {
		if control.value.Op != ir.OpIf {
			continue
		}
		r := &rungs[control.value.ID]
		r.arm = ir.Else
		for _, arm := range [...]int{ir.Else, ir.Then} {
			if next := s.lastIf(control.value, arm); next != nil && rungs[next.ID].below >= r.below {
				*r = rung{next: next, arm: arm, below: rungs[next.ID].below + 1}
			}
		}
		if r.next != nil {
			rungs[r.next.ID].isInner = true
		}
	}
	// The innermost go first, while the regions that hold them are still whole.
	for _, control := range slices.Backward(s.controls) {
		if r := rungs[control.value.ID]; r.below >= maxRungs && !r.isInner {
			values := control.scope.region.Values
			values[slices.Index(values, control.value)] = s.flatten(control.value, rungs)
		}
	}
}

// lastIf returns the If that an arm ends with, or nil.
func (s *structurer) lastIf(outer *ir.Value, arm int) *ir.Value {
	values := outer.Region(arm).Values
	if len(values) < 2 {
		return nil
	}
	last, end := values[len(values)-2], values[len(values)-1]
	if last.Op == ir.OpIf && (end.Target() == outer || end.Op == ir.OpUnreachable && len(s.branches[last]) == 0) {
		return last
	}
	return nil
}

func (s *structurer) flatten(head *ir.Value, rungs []rung) *ir.Value {
	block := s.f.NewControl(ir.OpBlock, head.Loc)
	block.Control().Results = head.Control().Results
	body := block.Region(ir.Body)
	// outcome is the block's results, in terms of the current rung's.
	outcome := block.Control().Results
	for current := head; current != nil; current = rungs[current.ID].next {
		for _, exit := range s.branches[current] {
			if !s.spend(operandCost*len(outcome), exit.value.Loc) {
				return block
			}
			exit.value.SetBranch(ir.OpExit, block)
			exit.value.Args = substitute(outcome, current.Control().Results, exit.value.Args)
		}
		current.Control().Results = nil
		arm := current.Region(rungs[current.ID].arm)
		rest := arm.Values
		if rungs[current.ID].next != nil {
			outcome, rest = arm.Terminator().Args, rest[:len(rest)-2]
		}
		body.Values = append(append(body.Values, current), rest...)
		arm.Values = []*ir.Value{s.f.NewBranch(ir.OpExit, current, current.Loc)}
	}
	return block
}

// substitute returns a copy of values in which each of phis is replaced by its operand.
func substitute(values, phis, operands []*ir.Value) []*ir.Value {
	given := make(map[*ir.Value]*ir.Value, len(phis))
	for i, phi := range phis {
		given[phi] = operands[i]
	}
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = cmp.Or(given[v], v)
	}
	return values
}
