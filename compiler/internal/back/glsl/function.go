package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// function is a private copy of an ir.Func on its way to text. The copy may break rules of the IR:
//
//   - A Convert to the operand's own type is a hold: a copy that must be a variable.
//   - A Convert to a smaller matrix crops it.
//   - A Store whose Imm is not zero writes those Lanes.
//   - A Next may stand where a loop's only Continue stood, and Continuing is then empty.
//   - A Select that was an If evaluates one of its choices only; they stand in no region.
type function struct {
	*printer
	original *ir.Func
	code     *ir.Func
	name     string
	// resultParam is the out parameter that stands for a result which the dialect cannot return.
	resultParam *ir.Value
	// effects are those that a caller sees.
	effects ir.Effects
	// notes are indexed by the ids of the copy.
	notes []note
	// variables are those that may share storage, in the order of their definitions.
	variables []*variable
}

// role is how a value appears in the text.
type role uint8

const (
	// unprinted is a constant, or an instruction that nothing needs.
	unprinted role = iota
	// standalone is a statement without a variable for its result.
	standalone
	// stored is a value that is assigned to a variable where it is defined.
	stored
	// inlined is an expression written out at its only use.
	inlined
	// restated is an expression so cheap and stable that it is written out at every use.
	restated
)

// note is what the printer has learnt about a value.
type note struct {
	// origin is the module's instruction that the value stands for.
	origin *ir.Value
	// user is an instruction that has the value as an operand; it matters when there is only one.
	user     *ir.Value
	variable *variable
	flow     *flow
	// position grows through the function's text.
	position int32
	// operandOf counts the value's uses in the IR, and mentions how often the text needs it, up to two.
	operandOf int32
	mentions  uint8
	// loops counts the loops around the definition.
	loops int16
	// height is the depth of the expressions inlined into a statement.
	height  uint8
	role    role
	effects ir.Effects
	// held is the precision that the printed form is sure to have, and wanted that which an
	// expression of constants alone needs from its surroundings.
	held, wanted types.Precision
	// counter marks the phi that a for loop's header declares and steps.
	counter bool
}

// flow is what the printer has learnt about a control instruction.
type flow struct {
	// continues counts a loop's Continues; one of them ends lastContinue.
	continues    int
	lastContinue *ir.Region
	// test is the Exit taken when a loop's leading condition fails.
	test    *ir.Value
	counter *ir.Value
	// step advances the counter.
	step *statement
	// repeatsContinuing says that Continuing is printed before each continue.
	repeatsContinuing bool

	// firstVariable is the index of the first variable defined inside.
	firstVariable int
	// live holds the variables that are needed on entering each region, and lastly after the instruction.
	live []liveSet
	// presets are the parameters of a switch's cases that are assigned before it.
	presets []phiCopy
}

func (f *function) note(v *ir.Value) *note { return &f.notes[v.ID] }

// noteNewValues extends the notes to the values made since the last call, which stand for like.
func (f *function) noteNewValues(like *ir.Value) {
	fresh := note{operandOf: 1}
	if like != nil {
		fresh.origin, fresh.loops = f.note(like).origin, f.note(like).loops
	}
	for len(f.notes) < f.code.NumValues() {
		f.notes = append(f.notes, fresh)
	}
}

// newFunction copies a function of the module.
func (p *printer) newFunction(original *ir.Func) *function {
	f := &function{printer: p, original: original, code: p.scratch.NewFunc(original.Name, original.Result)}
	cloner := &p.cloner
	cloner.Reset(original, f.code)
	for _, param := range original.Params {
		f.code.Params = append(f.code.Params, cloner.Value(param))
	}
	f.code.Body = cloner.Region(original.Body)
	f.notes = make([]note, f.code.NumValues(), f.code.NumValues()*9/8+8)
	original.Body.Walk(func(v *ir.Value) {
		clone := cloner.Lookup(v)
		f.note(clone).origin = v
		for _, arg := range clone.Args {
			f.note(arg).operandOf++
		}
		f.effects |= p.visibleEffects(v)
	})
	for _, param := range original.Params {
		if isVariableParam(param) {
			f.effects |= ir.Reads
			if param.Flags&ir.ParamOut != 0 {
				f.effects |= ir.Writes
			}
		}
	}
	return f
}

func isVariableParam(param *ir.Value) bool {
	return param.Type.Kind == types.Pointer && param.Type.Space == types.Function
}

// ordered are the effects that tie an expression to its place among the statements.
const ordered = ir.Reads | ir.Writes | ir.Kills | ir.NeedsQuad | ir.Convergent

// effectsOf returns the ordered effects of an instruction, which for a call are its callee's.
func (p *printer) effectsOf(v *ir.Value) ir.Effects {
	if v.Op == ir.OpCall {
		return p.functions[v.Callee()].effects
	}
	effects := v.Effects() & ordered
	if p.module.Stage < types.Fragment {
		effects &^= ir.NeedsQuad
	}
	return effects
}

// visibleEffects is effectsOf without what concerns the function's own variables.
func (p *printer) visibleEffects(v *ir.Value) ir.Effects {
	if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && v.Args[0].Type.Space == types.Function {
		return 0
	}
	return p.effectsOf(v)
}

func isHold(v *ir.Value) bool { return v.Op == ir.OpConvert && v.Type == v.Args[0].Type }

func isInsert(v *ir.Value) bool {
	return v.Op == ir.OpInsert || v.Op == ir.OpMultiInsert || v.Op == ir.OpInsertDynamic
}

func isPair(v *ir.Value) bool { return v.Op.Is(ir.YieldsPair) }

func isComparison(v *ir.Value) bool { return ir.OpEq <= v.Op && v.Op <= ir.OpGe }

// isExpression reports whether v is printed as an operation where it is used.
func (f *function) isExpression(v *ir.Value) bool { return f.note(v).role >= inlined }

// eachRead visits the variables that are read where v is used.
func (f *function) eachRead(v *ir.Value, visit func(*variable)) {
	if n := f.note(v); n.variable != nil {
		visit(n.variable)
	} else if n.role >= inlined {
		f.eachOperandRead(v, visit)
	}
}

// eachOperandRead visits the variables that are read where v is computed.
func (f *function) eachOperandRead(v *ir.Value, visit func(*variable)) {
	for _, arg := range v.Args {
		f.eachRead(arg, visit)
	}
}

// valueType returns the type of a value, or of what it points at.
func valueType(v *ir.Value) *types.Type {
	if v.Type.Kind == types.Pointer {
		return v.Type.Elem
	}
	return v.Type
}
