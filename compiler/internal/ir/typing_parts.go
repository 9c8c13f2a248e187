package ir

import (
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/types"
)

// These are the typing rules of memory, of calls and of the parts of values.

// pointee returns what the first of count operands points at, or nil.
func pointee(v *Value, count int) *types.Type {
	if len(v.Args) != count || v.Args[0].Type.Kind != types.Pointer {
		return nil
	}
	return v.Args[0].Type.Elem
}

func typeVar(v *Value) *types.Type {
	return when(len(v.Args) == 0 && v.Type.Kind == types.Pointer && v.Type.Space == types.Function && v.Type.Elem != types.VoidType, v.Type)
}

func typeMember(v *Value) *types.Type {
	t := pointee(v, 1)
	if t == nil || t.Kind != types.Struct || v.Imm >= uint32(len(t.Fields)) {
		return nil
	}
	return types.PointerTo(t.Fields[v.Imm].Type, v.Args[0].Type.Space)
}

func typeIndex(v *Value) *types.Type {
	t := pointee(v, 2)
	if t == nil || t.Elem == nil || !isIndex(v.Args[1]) {
		return nil
	}
	return types.PointerTo(t.Elem, v.Args[0].Type.Space)
}

func typeLoad(v *Value) *types.Type {
	t := pointee(v, 1)
	return when(t != nil && !t.IsRuntimeArray(), t)
}

func typeStore(v *Value) *types.Type {
	t := pointee(v, 2)
	return when(t != nil && t == v.Args[1].Type && !v.Args[0].Type.Space.IsReadOnly(), types.VoidType)
}

func typeArrayLength(v *Value) *types.Type {
	t := pointee(v, 1)
	return when(t != nil && t.IsRuntimeArray(), types.IntType)
}

func typeCall(v *Value) *types.Type {
	callee, _ := v.aux.(*Func)
	if callee == nil || !feed(v.Args, callee.Params) {
		return nil
	}
	return callee.Result
}

// feed reports whether the operands suit the phis or parameters that they set.
func feed(args, receivers []*Value) bool {
	if len(args) != len(receivers) {
		return false
	}
	for i, arg := range args {
		if arg.Type != receivers[i].Type {
			return false
		}
	}
	return true
}

func interpolates(operands ...*types.Type) by {
	return func(v *Value) *types.Type {
		t := pointee(v, 1+len(operands))
		return when(t != nil && floats.has(t) && haveTypes(v.Args[1:], operands...), t)
	}
}

func typeConstruct(v *Value) *types.Type {
	if v.Type.Kind == types.Vector {
		lanes := 0
		for _, arg := range v.Args {
			if !arg.Type.IsScalarOrVector() || arg.Type.Scalar != v.Type.Scalar {
				return nil
			}
			lanes += arg.Type.Scalars()
		}
		return when(lanes == v.Type.Len && len(v.Args) > 1, v.Type)
	}
	if len(v.Args) != v.Type.Members() || len(v.Args) == 0 && v.Type.Kind != types.Struct {
		return nil
	}
	for i, arg := range v.Args {
		if arg.Type != v.Type.Member(i) {
			return nil
		}
	}
	return v.Type
}

func typeSplat(v *Value) *types.Type {
	return when(v.Type.IsNumeric() && !v.Type.IsScalar() && haveTypes(v.Args, types.ScalarOf(v.Type.Scalar)), v.Type)
}

// part returns the type of part Imm of the first of count operands, or nil.
func part(v *Value, count int) *types.Type {
	if len(v.Args) != count || v.Imm >= uint32(v.Args[0].Type.Members()) {
		return nil
	}
	return v.Args[0].Type.Member(int(v.Imm))
}

func typeExtract(v *Value) *types.Type { return part(v, 1) }

func typeInsert(v *Value) *types.Type {
	if t := part(v, 2); t == nil || t != v.Args[1].Type {
		return nil
	}
	return v.Args[0].Type
}

// vectorOperand returns the type of the first of count operands if it is a vector, or nil.
func vectorOperand(v *Value, count int) *types.Type {
	if len(v.Args) != count || v.Args[0].Type.Kind != types.Vector {
		return nil
	}
	return v.Args[0].Type
}

func typeExtractDynamic(v *Value) *types.Type {
	if t := vectorOperand(v, 2); t != nil && isIndex(v.Args[1]) {
		return t.Elem
	}
	return nil
}

func typeInsertDynamic(v *Value) *types.Type {
	t := vectorOperand(v, 3)
	return when(t != nil && v.Args[1].Type == t.Elem && isIndex(v.Args[2]), t)
}

// swizzled returns the type of lanes Imm of the first of count operands, or nil.
func swizzled(v *Value, count int) *types.Type {
	t, lanes := vectorOperand(v, count), Lanes(v.Imm)
	if t == nil || lanes.Len() < 2 || lanes.Len() > 4 || lanes.Mask()>>t.Len != 0 {
		return nil
	}
	return types.VectorOf(t.Scalar, lanes.Len())
}

func typeSwizzle(v *Value) *types.Type { return swizzled(v, 1) }

func typeMultiInsert(v *Value) *types.Type {
	t := swizzled(v, 2)
	if t == nil || t != v.Args[1].Type || bits.OnesCount8(Lanes(v.Imm).Mask()) != t.Len {
		return nil
	}
	return v.Args[0].Type
}

func typeSelect(v *Value) *types.Type {
	if len(v.Args) != 3 || v.Args[1].Type != v.Args[2].Type {
		return nil
	}
	condition, t := v.Args[0].Type, v.Args[1].Type
	whole := condition == types.BoolType && t.Kind != types.Pointer && t.Kind != types.Void
	return when(whole || t.Kind == types.Vector && condition == t.WithScalar(types.Bool), t)
}

func typeConvert(v *Value) *types.Type {
	const convertible = numbers | bools | matrices
	if !allOf(v.Args, 1, convertible) || !convertible.has(v.Type) {
		return nil
	}
	return when(v.Args[0].Type != v.Type && v.Args[0].Type.WithScalar(v.Type.Scalar) == v.Type, v.Type)
}

func typeBitcast(v *Value) *types.Type {
	size := func(t *types.Type) int { return t.Scalars() * t.Scalar.Bytes() }
	return when(allOf(v.Args, 1, numbers) && numbers.has(v.Type) && v.Args[0].Type != v.Type && size(v.Args[0].Type) == size(v.Type), v.Type)
}
