package ir

import "github.com/selenite/selenite/compiler/internal/types"

// A typingRule returns the type that an instruction must have, or nil when its operands are wrong.
// Where the operands leave the type open, as for a conversion, it checks and returns v.Type.
//
// The common rules are plain data, which keeps the op table out of the package's initialiser.
type typingRule interface{ typeOf(v *Value) *types.Type }

// by makes a rule of a function.
type by func(v *Value) *types.Type

func (rule by) typeOf(v *Value) *types.Type { return rule(v) }

// InferType returns the type that v's op gives its operands, or nil when they are wrong.
func InferType(v *Value) *types.Type {
	if rule := opTable[v.Op].typing; rule != nil {
		return rule.typeOf(v)
	}
	return nil
}

// domain is a set of operand types.
type domain uint8

const (
	floats domain = 1 << iota
	integers
	bools
	matrices
	numbers = floats | integers
)

var (
	vec2 = types.VectorOf(types.Float, 2)
	vec4 = types.VectorOf(types.Float, 4)
)

func (d domain) has(t *types.Type) bool {
	if t.Kind == types.Matrix {
		return d&matrices != 0 && t.Scalar.IsFloat()
	}
	return d&floats != 0 && t.Scalar.IsFloat() || d&integers != 0 && t.Scalar.IsInteger() || d&bools != 0 && t.Scalar == types.Bool
}

// when returns t if the operands are as they should be.
func when(ok bool, t *types.Type) *types.Type {
	if ok {
		return t
	}
	return nil
}

// allOf reports whether there are count values, all of one type in d.
func allOf(args []*Value, count int, d domain) bool {
	if len(args) != count || !d.has(args[0].Type) {
		return false
	}
	for _, arg := range args[1:] {
		if arg.Type != args[0].Type {
			return false
		}
	}
	return true
}

func haveTypes(args []*Value, wanted ...*types.Type) bool {
	if len(args) != len(wanted) {
		return false
	}
	for i, arg := range args {
		if arg.Type != wanted[i] {
			return false
		}
	}
	return true
}

func isIndex(v *Value) bool { return v.Type == types.IntType || v.Type == types.UintType }

// alike stands for some operands of one type in a domain.
type alike struct {
	count  int
	domain domain
}

// derive returns the type that result makes of the operands' type.
func (a alike) derive(v *Value, result func(*types.Type) *types.Type) *types.Type {
	if !allOf(v.Args, a.count, a.domain) {
		return nil
	}
	return result(v.Args[0].Type)
}

// These rules give, for operands that are alike: their type, a bool or an int for each lane, one of their
// scalars, and two of their type.
type (
	same    alike
	tests   alike
	counts  alike
	reduces alike
	pairs   alike
)

func (r same) typeOf(v *Value) *types.Type {
	if !allOf(v.Args, r.count, r.domain) {
		return nil
	}
	return v.Args[0].Type
}

func (r tests) typeOf(v *Value) *types.Type {
	return alike(r).derive(v, func(t *types.Type) *types.Type { return t.WithScalar(types.Bool) })
}

func (r counts) typeOf(v *Value) *types.Type {
	return alike(r).derive(v, func(t *types.Type) *types.Type { return t.WithScalar(types.Int) })
}

func (r reduces) typeOf(v *Value) *types.Type {
	return alike(r).derive(v, func(t *types.Type) *types.Type { return types.ScalarOf(t.Scalar) })
}

func (r pairs) typeOf(v *Value) *types.Type {
	return alike(r).derive(v, func(t *types.Type) *types.Type { return types.PairOf(t, t) })
}

// beside is the rule for two operands of one shape and different kinds.
type beside struct{ first, second domain }

func (r beside) typeOf(v *Value) *types.Type {
	if len(v.Args) != 2 {
		return nil
	}
	a, b := v.Args[0].Type, v.Args[1].Type
	return when(r.first.has(a) && r.second.has(b) && a.Scalars() == b.Scalars(), a)
}

// fixed is the rule for an op with one signature.
func fixed(result *types.Type, operands ...*types.Type) by {
	return func(v *Value) *types.Type { return when(haveTypes(v.Args, operands...), result) }
}

// bitfield is the rule for some integers that are followed by an offset and a count.
type bitfield int

func (values bitfield) typeOf(v *Value) *types.Type {
	if len(v.Args) != int(values)+2 {
		return nil
	}
	return when(allOf(v.Args[:values], int(values), integers) && haveTypes(v.Args[values:], types.IntType, types.IntType), v.Args[0].Type)
}

func typeFrexp(v *Value) *types.Type {
	return alike{1, floats}.derive(v, func(t *types.Type) *types.Type { return types.PairOf(t, t.WithScalar(types.Int)) })
}

func typeCross(v *Value) *types.Type {
	return alike{2, floats}.derive(v, func(t *types.Type) *types.Type { return when(t.Len == 3, t) })
}

func typeTranspose(v *Value) *types.Type {
	return alike{1, matrices}.derive(v, func(t *types.Type) *types.Type { return types.MatrixOf(t.Scalar, t.Rows(), t.Len) })
}

func typeDeterminant(v *Value) *types.Type {
	return alike{1, matrices}.derive(v, func(t *types.Type) *types.Type { return when(t.Len == t.Rows(), t.Elem.Elem) })
}

func typeInverse(v *Value) *types.Type {
	return alike{1, matrices}.derive(v, func(t *types.Type) *types.Type { return when(t.Len == t.Rows(), t) })
}

func typeRefract(v *Value) *types.Type {
	if len(v.Args) != 3 || !allOf(v.Args[:2], 2, floats) {
		return nil
	}
	return when(v.Args[2].Type == types.ScalarOf(v.Args[0].Type.Scalar), v.Args[0].Type)
}

// floatPair returns the types of two vectors or matrices of one floating-point kind.
func floatPair(v *Value) (a, b *types.Type, ok bool) {
	if len(v.Args) != 2 {
		return nil, nil, false
	}
	a, b = v.Args[0].Type, v.Args[1].Type
	return a, b, a.Scalar.IsFloat() && a.Scalar == b.Scalar && !a.IsScalar() && !b.IsScalar()
}

func typeMatMul(v *Value) *types.Type {
	a, b, ok := floatPair(v)
	switch {
	case !ok || a.Len != b.Rows():
		return nil
	case a.Kind == types.Vector:
		return when(b.Kind == types.Matrix, types.VectorOf(a.Scalar, b.Len))
	case b.Kind == types.Vector:
		return a.Elem
	}
	return types.MatrixOf(a.Scalar, b.Len, a.Rows())
}

func typeOuterProduct(v *Value) *types.Type {
	column, row, ok := floatPair(v)
	if !ok || column.Kind != types.Vector || row.Kind != types.Vector {
		return nil
	}
	return types.MatrixOf(column.Scalar, row.Len, column.Len)
}

func typeStream(v *Value) *types.Type {
	if len(v.Args) == 0 {
		return types.VoidType
	}
	stream := v.Args[0]
	return when(len(v.Args) == 1 && isIndex(stream) && (stream.Op == OpConst || stream.Op == OpSpec), types.VoidType)
}

func typeReadInvocation(v *Value) *types.Type {
	if len(v.Args) != 2 {
		return nil
	}
	return when(numbers.has(v.Args[0].Type) && v.Args[1].Type == types.UintType, v.Args[0].Type)
}

func typeClock(v *Value) *types.Type {
	return when(len(v.Args) == 0 && (v.Type == types.ScalarOf(types.Uint64) || v.Type == types.VectorOf(types.Uint, 2)), v.Type)
}

func namesSlot(v *Value) bool {
	return len(v.Args) >= 2 && haveTypes(v.Args[:2], types.IntType, types.IntType)
}

func typeReadSlot(v *Value) *types.Type {
	return when(namesSlot(v) && len(v.Args) <= 3 && v.Type.IsScalarOrVector(), v.Type)
}

func typeWriteSlot(v *Value) *types.Type {
	return when(namesSlot(v) && len(v.Args) == 3 && v.Args[2].Type.IsScalarOrVector(), types.VoidType)
}
