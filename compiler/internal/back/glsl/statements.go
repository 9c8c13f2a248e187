package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// statementKind is the form of a statement.
type statementKind uint8

const (
	// evaluate is value as a statement: a call, a store, or an op with two results.
	evaluate statementKind = iota
	// assign sets target to value.
	assign
	// insert sets the part of target that value names.
	insert
	// anchor prints nothing, but keeps target's declaration out of the loops that follow.
	anchor
	branch
	// loop is for or while, and doWhile has its condition last.
	loop
	doWhile
	// once is a loop of one turn, for breaking out of.
	once
	switchOn
	// switchCase is region number index of a switch.
	switchCase

	// The jumps come last.

	breakOut
	continueOn
	returnFrom
	discard
)

// statement is a statement of the output. Its expressions are still values.
type statement struct {
	kind statementKind
	// shows is the instruction that the statement stands for.
	shows *ir.Value
	// value is what is assigned, returned or tested.
	value   *ir.Value
	negated bool
	// computes says that value's operation is printed, rather than the variable that holds it.
	computes bool
	target   *variable
	index    int
	body     []*statement
	// other is a branch's else part or a loop's steps.
	other []*statement
	init  *statement

	scope *scope
	// declares lists the variables to declare before the statement; declaresTarget does so within it.
	declares       []*variable
	declaresTarget bool
}

func (f *function) newStatement(s statement) *statement { return f.statementArena.New(s) }

func (f *function) assignment(target *variable, source, shows *ir.Value) *statement {
	if f.isExpression(source) {
		if s := f.conditionalAssignment(target, source); s != nil {
			return s
		}
	}
	return f.newStatement(statement{kind: assign, shows: shows, target: target, value: source})
}

// conditionalAssignment returns an if statement for a choice between a new value and the one that
// the target has, or nil for any other value.
func (f *function) conditionalAssignment(target *variable, choice *ir.Value) *statement {
	if choice.Op != ir.OpSelect || choice.Args[0].Type != types.BoolType || choice.Type == types.BoolType {
		return nil
	}
	keepsIfTrue := f.variableOf(choice.Args[1]) == target
	changed := choice.Args[1]
	if keepsIfTrue {
		changed = choice.Args[2]
	} else if f.variableOf(choice.Args[2]) != target {
		return nil
	}
	body := []*statement{f.assignment(target, changed, nil)}
	return f.newStatement(statement{kind: branch, shows: choice, value: choice.Args[0], negated: keepsIfTrue, body: body})
}

func (f *function) statements(r *ir.Region) []*statement { return f.appendRegion(nil, r) }

func (f *function) appendRegion(list []*statement, r *ir.Region) []*statement {
	for _, v := range r.Values {
		switch role := f.note(v).role; {
		case role != standalone && role != stored:
		case v.Op.Is(ir.OwnsRegions):
			list = f.appendControl(list, v)
		case v.Op.Is(ir.Terminates):
			list = f.appendTerminator(list, v)
		default:
			list = f.appendInstruction(list, v)
		}
	}
	return list
}

func (f *function) appendInstruction(list []*statement, v *ir.Value) []*statement {
	s := statement{kind: assign, shows: v, value: v, computes: true, target: f.variableOf(v)}
	switch {
	case v.Op == ir.OpVar:
		s = statement{kind: anchor, target: s.target}
	case v.Op == ir.OpStore && v.Imm == 0 && f.variableOf(v.Args[0]) != nil:
		s.target, s.value, s.computes = f.variableOf(v.Args[0]), v.Args[1], false
	case v.Op == ir.OpDiscardIf:
		s = statement{kind: branch, shows: v, value: v.Args[0], body: []*statement{f.newStatement(statement{kind: discard})}}
	case isInsert(v):
		list, s.kind = f.appendWholeCopy(list, v), insert
	case isHold(v):
		s.value, s.computes = v.Args[0], false
	case s.target == nil || isPair(v):
		s.kind = evaluate
	default:
		if conditional := f.conditionalAssignment(s.target, v); conditional != nil {
			return append(list, conditional)
		}
	}
	return append(list, f.newStatement(s))
}

// appendWholeCopy fills the variable of an insertion with the value that it changes, unless it has it.
func (f *function) appendWholeCopy(list []*statement, v *ir.Value) []*statement {
	target := f.variableOf(v)
	if f.variableOf(v.Args[0]) == target || v.Args[0].Op == ir.OpUndef {
		return list
	}
	for i := 1; i < len(v.Args); i++ {
		if part := v.Args[i]; f.reads(part, target) {
			v.Args[i] = f.temporary("", part.Type, target.precision)
			list = append(list, f.assignment(f.variableOf(v.Args[i]), part, v))
		}
	}
	return append(list, f.assignment(target, v.Args[0], v))
}

func (f *function) reads(v *ir.Value, target *variable) (found bool) {
	f.eachRead(v, func(read *variable) { found = found || read.merged() == target })
	return found
}

func (f *function) appendTerminator(list []*statement, v *ir.Value) []*statement {
	jump := statement{kind: breakOut, shows: v}
	switch v.Op {
	case ir.OpUnreachable:
		return list
	case ir.OpDiscard:
		jump.kind = discard
	case ir.OpReturn:
		jump.kind = returnFrom
		if len(v.Args) > 0 {
			jump.value = v.Args[0]
		}
	case ir.OpNext, ir.OpContinue:
		return f.appendContinue(list, v)
	default:
		list = f.appendCopies(list, v, copiesOf(v))
		if v.Op == ir.OpFallthrough || v.Target().Op == ir.OpIf {
			return list
		}
	}
	return append(list, f.newStatement(jump))
}

func (f *function) appendControl(list []*statement, v *ir.Value) []*statement {
	switch v.Op {
	case ir.OpIf:
		s := statement{kind: branch, shows: v, value: v.Args[0], body: f.statements(v.Region(ir.Then)), other: f.statements(v.Region(ir.Else))}
		return f.appendBranch(list, f.newStatement(s))
	case ir.OpLoop:
		return f.appendLoop(list, v)
	case ir.OpSwitch:
		return f.appendSwitch(list, v)
	}
	body := f.statements(v.Region(ir.Body))
	if breaksAreTails(body, 0) {
		return append(list, f.nestAfterBreaks(body)...)
	}
	return append(list, f.newStatement(statement{kind: once, shows: v, body: f.withoutTail(body, breakOut)}))
}

func (f *function) appendSwitch(list []*statement, v *ir.Value) []*statement {
	list = f.appendCopies(list, v, append([]phiCopy(nil), f.note(v).flow.presets...))
	s, control := f.newStatement(statement{kind: switchOn, shows: v, value: v.Args[0]}), v.Control()
	fallsIn := false
	for i, region := range control.Regions {
		body := f.statements(region)
		isIdle := len(body) == 1 && body[0].kind == breakOut
		if !control.Cases[i].Default || !isIdle || fallsIn || len(control.Regions) == 1 {
			s.body = append(s.body, f.newStatement(statement{kind: switchCase, shows: v, index: i, body: body}))
		}
		// A case that is never left ends in a break all the same, lest it seem to fall through.
		if fallsIn = region.Terminator().Op == ir.OpFallthrough; len(body) == 0 && !fallsIn {
			s.body[len(s.body)-1].body = []*statement{f.newStatement(statement{kind: breakOut})}
		}
	}
	return append(list, s)
}
