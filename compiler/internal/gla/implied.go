package gla

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The text states a precision or a source type only where the reader could not work it out. These are
// the rules by which it does.

// ImpliedPrecision returns the precision of an instruction that states none: as in GLSL, the highest
// among its operands, and for what is read from a place or a texture, that one's.
func ImpliedPrecision(v *ir.Value) (highest types.Precision) {
	if !HasPrecision(v) {
		return types.NoPrecision
	}
	operands := v.Args
	switch {
	case v.Op == ir.OpCall:
		return v.Callee().Precision
	case v.Op == ir.OpMember:
		return operands[0].Type.Elem.Fields[v.Imm].Precision
	case v.Op == ir.OpExtract && operands[0].Type.Kind == types.Struct && operands[0].Type.Fields[v.Imm].Precision != types.NoPrecision:
		return operands[0].Type.Fields[v.Imm].Precision
	case v.Op.Is(ir.TakesPointer) || v.Op == ir.OpExtractDynamic || v.Op == ir.OpShl || v.Op == ir.OpShr || TakesSamplerType(v.Op):
		operands = operands[:1]
	}
	for _, operand := range operands {
		if operand.Type.Scalar != types.Bool {
			highest = max(highest, operand.Precision)
		}
	}
	return highest
}

// HasPrecision reports whether a precision means anything on v: on numbers, and on tests of them.
func HasPrecision(v *ir.Value) bool {
	isTest := ir.OpEq <= v.Op && v.Op <= ir.OpGe || v.Op == ir.OpIsNan || v.Op == ir.OpIsInf
	return isTest || v.Type != types.VoidType && v.Type.Scalar != types.Bool
}

// IsLiteral reports whether v is printed as a constant, which shows no more than its LLVM type.
func IsLiteral(v *ir.Value) bool { return v.Op == ir.OpConst || v.Op == ir.OpUndef }

// IsPair reports whether t is the result of an operation with two, which prints as a literal struct.
func IsPair(t *types.Type) bool {
	return t.Kind == types.Struct && t.Name == "" && len(t.Fields) == 2 && t == types.PairOf(t.Fields[0].Type, t.Fields[1].Type)
}

// LooksLikeMatrix reports whether t is an array that LLVM spells as it does a matrix.
func LooksLikeMatrix(t *types.Type) bool {
	return t.Kind == types.Array && 2 <= t.Len && t.Len <= 4 && t.Elem.Kind == types.Vector && t.Elem.Scalar.IsFloat()
}

// IsPlain reports whether t is what its LLVM type is read as when nothing says more: integers are
// signed, and whatever looks like a matrix is one.
func IsPlain(t *types.Type) bool {
	for ; t.Kind == types.Array || t.Kind == types.Pointer; t = t.Elem {
		if t.SpecLen != nil || LooksLikeMatrix(t) {
			return false
		}
	}
	return t.Kind != types.Opaque && !Leaf(t).Scalar.IsUnsigned()
}

// Leaf returns the part of a type that a type node names: what is left without pointers, arrays and pairs.
func Leaf(t *types.Type) *types.Type {
	if t.Kind == types.Pointer {
		t = t.Elem
	}
	if t = t.Innermost(); IsPair(t) {
		return t.Fields[0].Type
	}
	return t
}

// LeafNamed returns the numeric or opaque type with a GLSL name, or nil.
func LeafNamed(name string) *types.Type { return leaves.get(namedLeaves)[name] }

var leaves lazy[map[string]*types.Type]

func namedLeaves() map[string]*types.Type {
	named := map[string]*types.Type{}
	add := func(t *types.Type) {
		if name := t.String(); named[name] == nil {
			named[name] = t
		}
	}
	for kind := types.Bool; kind <= types.Double; kind++ {
		for rows := 1; rows <= 4; rows++ {
			add(types.VectorOf(kind, rows))
			for columns := 2; columns <= 4 && rows > 1 && kind.IsFloat(); columns++ {
				add(types.MatrixOf(kind, columns, rows))
			}
		}
	}
	for _, code := range samplerCodes {
		for form := range 4 {
			for dimension := range lastDimension + 1 {
				for base := range len(baseTypes) {
					if r, _, ok := (Sampler{code, dimension, form&1 != 0, form&2 != 0, base}).Decode(); ok {
						add(types.OpaqueOf(r))
					}
				}
			}
		}
	}
	add(CounterType())
	return named
}

// CounterType returns atomic_uint.
func CounterType() *types.Type { return types.OpaqueOf(types.Resource{Class: types.Counter}) }

// WithSign returns a scalar or vector of integers as the signed or unsigned type of its width, and any other type as it is.
func WithSign(t *types.Type, unsigned bool) *types.Type {
	switch {
	case !t.Scalar.IsInteger() || t.Scalar.IsUnsigned() == unsigned:
		return t
	case unsigned:
		return t.WithScalar(t.Scalar + 1)
	}
	return t.WithScalar(t.Scalar - 1)
}
