package ir

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Value is an instruction, a phi, a parameter or an operand such as a constant.
type Value struct {
	// ID is dense within the function: below Func.NumValues.
	ID  int32
	Loc Loc
	Op  Op
	// Precision is the least at which the operation is done and its result held, whatever becomes of
	// its operands. A comparison has that of its operands, and a pointer that of what it points at.
	// Constants have none, and outside ES and relaxed SPIR-V nothing has.
	Precision types.Precision
	Flags     Flags
	// Imm is an immediate whose meaning depends on Op.
	Imm uint32
	// Type is VoidType for an instruction without a result, and for a control instruction.
	Type *types.Type
	Args []*Value
	// Name is the author's name for the variable that holds the value, if any. Names may repeat.
	Name string

	aux any
}

// Flags are facts about a value.
type Flags uint8

// The flags.
const (
	// Precise forbids fast-math and contraction. Lowering sets it on the variables that were declared
	// precise and on all arithmetic that feeds them or a precise output.
	Precise Flags = 1 << iota
	// Invariant forbids fast-math on arithmetic that feeds an invariant output.
	Invariant
	// ParamIn says that a function reads the first value of a pointer parameter.
	ParamIn
	// ParamOut says that the caller reads the last value of a pointer parameter.
	ParamOut
	// HintUnroll asks for a loop to be unrolled or a conditional flattened.
	HintUnroll
	// HintKeep asks for a loop or conditional to stay as it is.
	HintKeep
)

// Region is a list of instructions that ends in its only terminator.
type Region struct {
	// Params are the phis that entering the region sets.
	Params []*Value
	Values []*Value
}

// Terminator returns the last instruction.
func (r *Region) Terminator() *Value { return r.Values[len(r.Values)-1] }

// IsTerminated reports whether a region under construction has its terminator.
func (r *Region) IsTerminated() bool { return len(r.Values) > 0 && r.Terminator().Op.Is(Terminates) }

// Control is what an If, Switch, Loop or Block owns.
type Control struct {
	Regions []*Region
	// Results are the phis that an Exit sets. They are visible after the instruction.
	Results []*Value
	// Cases describes each region of a Switch.
	Cases []Case
}

// Case is the labels of one region of a switch. Exactly one case is the default.
type Case struct {
	// Values are words of the selector's type.
	Values  []uint64
	Default bool
}

// The regions of an If and of a Loop, and the one of a Block, as indices into Control.Regions.
const (
	Then       = 0
	Else       = 1
	Body       = 0
	Continuing = 1
)

// Control returns the regions and results of a control instruction, and nil for any other value.
func (v *Value) Control() *Control {
	control, _ := v.aux.(*Control)
	return control
}

// Region returns one region of a control instruction.
func (v *Value) Region(i int) *Region { return v.aux.(*Control).Regions[i] }

// Constant returns the value of an OpConst, and nil for any other.
func (v *Value) Constant() *Constant {
	c, _ := v.aux.(*Constant)
	return c
}

// Global returns the variable of an OpGlobal, and nil for any other value.
func (v *Value) Global() *Global {
	g, _ := v.aux.(*Global)
	return g
}

// Spec returns the constant of an OpSpec.
func (v *Value) Spec() *Spec { return v.aux.(*Spec) }

// Callee returns the function of an OpCall.
func (v *Value) Callee() *Func { return v.aux.(*Func) }

// SetCallee changes the function of an OpCall.
func (v *Value) SetCallee(f *Func) { v.aux = f }

// Target returns the control instruction that a branch names, and nil for any other value.
func (v *Value) Target() *Value {
	target, _ := v.aux.(*Value)
	return target
}

// SetBranch turns a terminator into a branch of a kind to a control instruction.
func (v *Value) SetBranch(op Op, target *Value) { v.Op, v.aux = op, target }

// Reset turns v into another plain instruction of the same type, in place.
func (v *Value) Reset(op Op, imm uint32, args ...*Value) {
	v.Op, v.Imm, v.aux = op, imm, nil
	v.Args = append(v.Args[:0], args...)
}

// ReplaceWith makes every use of v a use of other, once that use is resolved. A replaced instruction
// must leave its region, and a replaced phi its list; Func.Sweep and Func.RemovePhis do both.
func (v *Value) ReplaceWith(other *Value) { v.Reset(OpForward, 0, other) }

// IsGone reports whether v was replaced or removed.
func (v *Value) IsGone() bool { return v.Op == OpRemoved || v.Op == OpForward }

// Resolve returns the value that has replaced v, or v.
func (v *Value) Resolve() *Value {
	last := v
	for last.Op == OpForward {
		last = last.Args[0]
	}
	// Shortening the path keeps long chains of replacements linear.
	for v.Op == OpForward {
		next := v.Args[0]
		v.Args[0] = last
		v = next
	}
	return last
}

// ResolveArgs follows the replacements of v's operands.
func (v *Value) ResolveArgs() {
	for i, arg := range v.Args {
		if arg.Op == OpForward {
			v.Args[i] = arg.Resolve()
		}
	}
}

// Root returns the variable or parameter that a pointer is derived from.
func (v *Value) Root() *Value {
	for v.Op == OpMember || v.Op == OpIndex {
		v = v.Args[0]
	}
	return v
}

// Effects returns those of the op, made exact by what the instruction names. For a call they are all
// that a function might do; a control instruction has none of its own.
func (v *Value) Effects() Effects {
	effects := v.Op.Effects()
	switch v.Op {
	case OpSample:
		if Texturing(v.Imm).HasImplicitLod() {
			effects |= NeedsQuad
		}
	case OpLoad:
		if pointer := v.Args[0]; pointer.Type.Space.IsReadOnly() {
			effects &^= Reads
		} else if g := pointer.Root().Global(); g != nil && g.Space == types.Private && g.Has(types.ReadOnly) {
			effects &^= Reads
		}
	}
	return effects
}

// Qualifiers returns what the declarations along a pointer's path say, the innermost first and the
// flags of all together. Only Precision, Interpolation, Majorness, Format, Builtin and Flags are filled.
func (v *Value) Qualifiers() types.Qualifiers {
	var q types.Qualifiers
	inherit := func(outer *types.Qualifiers) {
		q.Flags |= outer.Flags
		q.Majorness = q.Majorness.Or(outer.Majorness)
		q.Precision = cmp.Or(q.Precision, outer.Precision)
		q.Interpolation = cmp.Or(q.Interpolation, outer.Interpolation)
		q.Format = cmp.Or(q.Format, outer.Format)
		q.Builtin = cmp.Or(q.Builtin, outer.Builtin)
	}
	for ; v.Op == OpMember || v.Op == OpIndex; v = v.Args[0] {
		if v.Op == OpMember {
			inherit(&v.Args[0].Type.Elem.Fields[v.Imm].Qualifiers)
		}
	}
	if g := v.Global(); g != nil {
		inherit(&g.Qualifiers)
	}
	return q
}
