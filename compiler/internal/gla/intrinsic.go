package gla

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Prefix starts the name of every intrinsic.
const Prefix = "llvm.gla."

// Intrinsic is the spelling of an op as a call.
type Intrinsic struct {
	Name     string
	Op       ir.Op
	Operands Domain
	// Shape has a Slot for the result and then for each operand of the call. Those that it lacks are Linked.
	Shape string
	// Imm is the op's immediate, unless ImmAt says which operand holds that.
	Imm   uint32
	ImmAt types.Optional

	when func(*ir.Value) bool
}

// Domain is the kinds of number that an intrinsic is for.
type Domain uint8

// The domains.
const (
	AnyKind Domain = iota
	Floats
	Integers
	SignedInts
	UnsignedInts
)

func (d Domain) String() string {
	return [...]string{"scalars or vectors", "floating-point numbers", "integers", "signed integers", "unsigned integers"}[d]
}

// Has reports whether a kind is in the domain.
func (d Domain) Has(kind types.Kind) bool {
	return [...]bool{true, kind.IsFloat(), kind.IsInteger(), kind.IsSigned(), kind.IsUnsigned()}[d]
}

// Slot says how a result or an operand is signed, if it holds integers. Its type is a suffix of the
// intrinsic's name where the letter is a capital; '-' is Own without a suffix.
type Slot byte

// The slots.
const (
	// Linked slots are all signed or all unsigned.
	Linked       Slot = 'T'
	SignedSlot   Slot = 'I'
	UnsignedSlot Slot = 'U'
	// Own is signed however its value is.
	Own Slot = 'O'
)

// Slot returns the slot of an operand, or of the result for -1, and whether its type is a suffix.
func (in *Intrinsic) Slot(operand int) (slot Slot, overloaded bool) {
	if operand+1 >= len(in.Shape) {
		return Linked, true
	}
	switch letter := in.Shape[operand+1]; {
	case letter == '-':
		return Own, false
	case letter >= 'a':
		return Slot(letter - 'a' + 'A'), false
	default:
		return Slot(letter), true
	}
}

var byOp lazy[*[ir.NumOps][]*Intrinsic]

func groupByOp() *[ir.NumOps][]*Intrinsic {
	var rows [ir.NumOps][]*Intrinsic
	for i := range intrinsics {
		rows[intrinsics[i].Op] = append(rows[intrinsics[i].Op], &intrinsics[i])
	}
	rows[ir.OpSplat], rows[ir.OpConstruct] = rows[ir.OpSwizzle], rows[ir.OpMultiInsert]
	return &rows
}

// IntrinsicFor returns the intrinsic that spells v, or nil where LLVM has an instruction for it.
func IntrinsicFor(v *ir.Value) *Intrinsic {
	spelledOut := v.Op == ir.OpSample || v.Op == ir.OpSwizzle || v.Op == ir.OpMultiInsert
	for _, in := range byOp.get(groupByOp)[v.Op] {
		if (in.Imm == v.Imm || in.ImmAt.IsSet() || spelledOut) && in.Operands.Has(KindAtWork(v)) && (in.when == nil || in.when(v)) {
			return in
		}
	}
	return nil
}

// IntrinsicNamed returns the intrinsic that a function's name stands for, whatever its suffixes, or nil.
func IntrinsicNamed(function string) *Intrinsic {
	name, isIntrinsic := strings.CutPrefix(function, Prefix)
	name, _, _ = strings.Cut(name, ".")
	if at := slices.IndexFunc(intrinsics[:], func(in Intrinsic) bool { return in.Name == name }); at >= 0 && isIntrinsic {
		return &intrinsics[at]
	}
	return nil
}

// KindAtWork returns the kind of number that v computes with.
func KindAtWork(v *ir.Value) types.Kind {
	switch {
	case v.Op == ir.OpReadSlot || len(v.Args) == 0:
		return v.Type.Scalar
	case v.Op == ir.OpWriteSlot:
		return v.Args[2].Type.Scalar
	}
	return KindHeld(v.Args[0].Type)
}

// KindHeld returns the kind of a number, of a pointer's target or of a handle's texels.
func KindHeld(t *types.Type) types.Kind {
	switch t.Kind {
	case types.Pointer:
		return t.Elem.Scalar
	case types.Opaque:
		return t.Resource.Texel
	}
	return t.Scalar
}

func hasOperands(count int) func(*ir.Value) bool {
	return func(v *ir.Value) bool { return len(v.Args) == count }
}

func hasLanes(count int) func(*ir.Value) bool {
	return func(v *ir.Value) bool { return v.Args[0].Type.Scalars() == count }
}

func isVector(operand int) func(*ir.Value) bool {
	return func(v *ir.Value) bool { return v.Args[operand].Type.Kind == types.Vector }
}

func hasForm(form ir.Texturing) func(*ir.Value) bool {
	return func(v *ir.Value) bool { return ir.Texturing(v.Imm)&form == form }
}

func hasLevelOrShadow(v *ir.Value) bool {
	return ir.Texturing(v.Imm)&(ir.TexBias|ir.TexLod) != 0 || v.Args[0].Type.Resource.Shadow
}

func isImage(v *ir.Value) bool  { return v.Args[0].Type.Resource.Class == types.Image }
func isMatrix(v *ir.Value) bool { return v.Type.Kind == types.Matrix }
func isBoolVector(v *ir.Value) bool {
	return v.Type.Kind == types.Vector && v.Type.Scalar == types.Bool
}

func keepsLanes(v *ir.Value) bool      { return v.Type.Scalars() == v.Args[0].Type.Scalars() }
func makesFloatLanes(v *ir.Value) bool { return v.Type.Scalar.IsFloat() && keepsLanes(v) }
func makesDouble(v *ir.Value) bool     { return v.Type == types.DoubleType }
func splitsDouble(v *ir.Value) bool {
	return v.Args[0].Type == types.DoubleType && v.Type.Scalar.IsInteger()
}
