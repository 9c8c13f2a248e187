package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file trades jumps for structure and structure for jumps, whichever people would write.

func last(list []*statement) *statement {
	if len(list) == 0 {
		return nil
	}
	return list[len(list)-1]
}

func endsIn(list []*statement, kind statementKind) bool {
	return len(list) > 0 && last(list).kind == kind
}

func endsInJump(list []*statement) bool { return len(list) > 0 && last(list).kind >= breakOut }

func (s *statement) swapArms() { s.body, s.other, s.negated = s.other, s.body, !s.negated }

// appendBranch appends an if statement. One that guards a jump needs no else.
func (f *function) appendBranch(list []*statement, s *statement) []*statement {
	if len(s.body) > 0 && len(s.other) > 0 && f.isCopyBefore(s, s.body[0]) && f.isCopyBefore(s, s.other[0]) &&
		s.body[0].target == s.other[0].target && f.variableOf(s.body[0].value) == f.variableOf(s.other[0].value) {
		list, s.body, s.other = append(list, s.body[0]), s.body[1:], s.other[1:]
	}
	if endsInJump(s.other) && (len(s.other) == 1 && !endsInJump(s.body) || endsIn(s.body, continueOn) && !endsIn(s.other, continueOn)) {
		s.swapArms()
	}
	if !endsInJump(s.body) {
		return f.appendPlainBranch(list, s)
	}
	rest := s.other
	s.other = nil
	return append(append(list, s), rest...)
}

// isCopyBefore reports whether a statement copies a variable, and could do so before an if statement's test.
func (f *function) isCopyBefore(test, s *statement) bool {
	return s.kind == assign && !s.computes && f.note(s.value).variable != nil && s.target.index >= 0 && !f.reads(test.value, s.target)
}

// appendPlainBranch appends an if statement without empty parts.
func (f *function) appendPlainBranch(list []*statement, s *statement) []*statement {
	if len(s.body) == 0 {
		s.swapArms()
	}
	if len(s.body) == 0 && !f.hasSideEffect(s.value) {
		return list
	}
	return append(list, s)
}

func (f *function) hasSideEffect(v *ir.Value) bool {
	return f.isExpression(v) && (f.note(v).effects&ir.Observable != 0 || slices.ContainsFunc(v.Args, f.hasSideEffect))
}

// withoutTail drops the jumps of a kind that only go where the end of the list leads anyway.
func (f *function) withoutTail(list []*statement, kind statementKind) []*statement {
	switch s := last(list); {
	case s == nil:
	case s.kind == kind && s.value == nil:
		return f.withoutTail(list[:len(list)-1], kind)
	case s.kind == branch:
		s.body, s.other = f.withoutTail(s.body, kind), f.withoutTail(s.other, kind)
		return f.appendPlainBranch(list[:len(list)-1], s)
	}
	return list
}

// hasJump reports whether a break or continue in the list concerns the construct around it.
func hasJump(list []*statement, kind statementKind) bool {
	return slices.ContainsFunc(list, func(s *statement) bool {
		passes := s.kind == branch || kind == continueOn && (s.kind == switchOn || s.kind == switchCase)
		return s.kind == kind || passes && (hasJump(s.body, kind) || hasJump(s.other, kind))
	})
}

// maxElseDepth bounds the nesting that replaces a block's breaks. Browsers count each else-if as a level.
const maxElseDepth = 48

// breaksAreTails reports whether nestAfterBreaks can remove every break from a block's body.
func breaksAreTails(list []*statement, depth int) bool {
	for i, s := range list {
		if s.kind != branch || !hasJump(list[i:i+1], breakOut) {
			continue
		}
		depth++
		if i < len(list)-1 && (len(s.other) > 0 || !endsInJump(s.body)) || depth > maxElseDepth {
			return false
		}
		if !breaksAreTails(s.body, depth) || !breaksAreTails(s.other, depth) {
			return false
		}
	}
	return true
}

// nestAfterBreaks makes what follows a conditional break the else part of its condition.
func (f *function) nestAfterBreaks(list []*statement) []*statement {
	for i, s := range list {
		if s.kind == breakOut {
			return list[:i]
		}
		if s.kind == branch && hasJump(list[i:i+1], breakOut) {
			s.body, s.other = f.nestAfterBreaks(s.body), f.nestAfterBreaks(append(s.other, list[i+1:]...))
			return f.appendPlainBranch(list[:i], s)
		}
	}
	return list
}
