package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// maxRepeated bounds the instructions that are added by printing Continuing before every continue.
const maxRepeated = 48

// appendLoop appends a Loop as for, while or do-while.
func (f *function) appendLoop(list []*statement, v *ir.Value) []*statement {
	flow, s := f.note(v).flow, f.newStatement(statement{kind: loop, shows: v})
	list = f.appendCopies(list, v, copiesOf(v))

	continuing := v.Region(ir.Continuing)
	tail := f.withoutTail(f.statements(continuing), continueOn)
	switch {
	case len(tail) == 0 || f.areSteps(tail) && (!f.legacyLoops || flow.counter == nil):
		s.other, s.body = tail, f.statements(v.Region(ir.Body))
	case continuing.Size()*(flow.continues-1) <= maxRepeated || f.legacyLoops && continuing.Depth() == 0:
		flow.repeatsContinuing = true
		s.body = f.statements(v.Region(ir.Body))
	default:
		return f.appendGuardedLoop(list, s, tail)
	}
	if flow.step != nil {
		s.other = append(s.other, flow.step)
	}
	s.body = f.withoutTail(s.body, continueOn)
	f.findCondition(s)
	if first, step := last(list), last(s.other); first != nil && step != nil && s.value != nil &&
		first.kind == assign && first.target == step.target && f.areSteps(list[len(list)-1:]) {
		s.init, list = first, list[:len(list)-1]
	}
	return append(list, s)
}

// areSteps reports whether statements can stand in a for loop's header.
func (f *function) areSteps(list []*statement) bool {
	return len(list) <= 4 && !slices.ContainsFunc(list, func(s *statement) bool {
		return s.kind > insert || s.target != nil && s.target.typ.IsAggregate() || s.value.Op == ir.OpBarrier ||
			s.value.Op == ir.OpStore && s.value.Args[1].Type.IsAggregate()
	})
}

// findCondition takes a conditional break at either end of a loop's body as the loop's condition.
func (f *function) findCondition(s *statement) {
	isTest := func(test *statement) bool {
		return test.kind == branch && len(test.other) == 0 && len(test.body) == 1 && test.body[0].kind == breakOut
	}
	var test *statement
	switch {
	case len(s.body) == 0:
		return
	case isTest(s.body[0]):
		test, s.body = s.body[0], s.body[1:]
	case isTest(last(s.body)) && len(s.other) == 0 && !f.legacyLoops && !hasJump(s.body, continueOn):
		test, s.body, s.kind = last(s.body), s.body[:len(s.body)-1], doWhile
	default:
		return
	}
	s.value, s.negated = test.value, !test.negated
}

// appendGuardedLoop puts a Continuing that fits nowhere else at the top of every turn but the first.
func (f *function) appendGuardedLoop(list []*statement, s *statement, tail []*statement) []*statement {
	v := s.shows
	for _, param := range v.Region(ir.Continuing).Params {
		list = append(list, f.newStatement(statement{kind: anchor, target: f.variableOf(param)}))
	}
	if step := f.note(v).flow.step; step != nil {
		tail = append(tail, step)
	}
	again := f.temporary("again", types.BoolType, types.NoPrecision)
	set := func(to bool) *statement {
		constant := f.code.Const(ir.Boolean(to))
		f.noteNewValues(nil)
		return f.assignment(f.variableOf(again), constant, nil)
	}
	s.init, s.other = set(false), []*statement{set(true)}
	s.body = []*statement{f.newStatement(statement{kind: branch, value: again, body: tail})}
	s.body = f.withoutTail(f.appendRegion(s.body, v.Region(ir.Body)), continueOn)
	return append(list, s)
}

// appendContinue appends a Continue or a Next. The counter's step is kept for the loop's header.
func (f *function) appendContinue(list []*statement, v *ir.Value) []*statement {
	flow := f.note(v.Target()).flow
	copies := slices.DeleteFunc(copiesOf(v), func(c phiCopy) bool {
		isStep := c.phi == flow.counter && f.note(c.source).role == inlined
		if isStep {
			flow.step = f.assignment(f.variableOf(c.phi), c.source, v)
		}
		return isStep
	})
	list = f.appendCopies(list, v, copies)
	if v.Op == ir.OpContinue && flow.repeatsContinuing {
		return f.appendRegion(list, v.Target().Region(ir.Continuing))
	}
	return append(list, f.newStatement(statement{kind: continueOn, shows: v}))
}
