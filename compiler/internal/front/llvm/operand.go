package llvm

import (
	"strings"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Operands. LLVM's integers have no sign and the IR's do, so each is taken with the sign that its use needs.

// isLiteral reports whether v takes its source type from where it is used.
func isLiteral(v value.Value) bool {
	_, isConstant := v.(constant.Constant)
	_, isGlobal := v.(*lir.Global)
	return isConstant && !isGlobal
}

func isUndef(v value.Value) bool {
	_, undef := v.(*constant.Undef)
	_, poison := v.(*constant.Poison)
	return undef || poison
}

// spelled returns a value's name as the text has it.
func spelled(v value.Value) string { return strings.Replace(v.Ident(), "%"+numberMark, "%", 1) }

// operand returns a value as it is, and a literal with its plain type.
func (f *function) operand(v value.Value) *ir.Value {
	if isLiteral(v) {
		return f.as(v, f.typeOf(v.Type(), hint{}))
	}
	if global, ok := v.(*lir.Global); ok {
		f.require(f.globals[global] != nil, "a specialisation constant can only be loaded")
		return f.Func.Global(f.globals[global])
	}
	if f.values[v] == nil {
		refuse(f.at, "%s has no value on some path to this instruction", spelled(v))
	}
	return f.values[v]
}

// as returns an operand with a type, changing its sign if that is all that differs.
func (f *function) as(v value.Value, t *types.Type) *ir.Value {
	if isLiteral(v) {
		return f.literal(v.(constant.Constant), t)
	}
	given := f.operand(v)
	if given.Type == t {
		return given
	}
	f.require(gla.WithSign(given.Type, t.Scalar.IsUnsigned()) == t, "%s is %s, where %s is needed", spelled(v), given.Type, t)
	return f.typed(ir.OpConvert, t, 0, given)
}

func (f *function) literal(c constant.Constant, t *types.Type) *ir.Value {
	f.requireValueType(t)
	f.require(f.fits(t, c.Type()), "the constant is %s, where %s is needed", c.Type(), t)
	if isUndef(c) {
		return f.Func.Undef(t)
	}
	if _, isZero := c.(*constant.ZeroInitializer); !isZero {
		return f.Func.Const(f.constantOf(c, t))
	}
	// A word of text can stand for a million zeros, so they are made once.
	if f.zeros[t] == nil {
		f.zeros[t] = f.Func.Const(f.constantOf(c, t))
	}
	return f.zeros[t]
}

// withSign returns an operand as signed or unsigned, if it holds integers.
func (f *function) withSign(v value.Value, unsigned bool) *ir.Value {
	return f.as(v, gla.WithSign(f.ownType(v), unsigned))
}

func (f *function) ownType(v value.Value) *types.Type {
	if isLiteral(v) {
		return f.typeOf(v.Type(), hint{})
	}
	return f.operand(v).Type
}

// hint returns what the current instruction says of its type.
func (f *function) hint() hint {
	if n, ok := f.attachment(f.current, gla.TypeTag); ok {
		return f.readHint(n)
	}
	return hint{}
}

func (f *function) flags() ir.Flags {
	if n, ok := f.attachment(f.current, gla.FlagsTag); ok {
		return n.flags(0)
	}
	return 0
}

// linked returns the hint for operands that share the result's type or sign: the instruction's own, or else
// that of the first which is no literal.
func (f *function) linked(operands ...value.Value) hint {
	if h := f.hint(); h.leaf != nil || h.sizes != nil {
		return h
	}
	for _, v := range operands {
		if !isLiteral(v) {
			return hintOf(f.operand(v).Type)
		}
	}
	return hint{}
}

func (h hint) isUnsigned() bool { return h.leaf != nil && h.leaf.Scalar.IsUnsigned() }

// hinted returns a value as it is, and a literal with the type that a hint gives it.
func (f *function) hinted(v value.Value, h hint) *ir.Value {
	if isLiteral(v) {
		return f.as(v, f.typeOf(v.Type(), h))
	}
	return f.operand(v)
}

// typed adds an instruction. The type counts only for an op whose operands leave that open.
func (f *function) typed(op ir.Op, t *types.Type, imm uint32, args ...*ir.Value) *ir.Value {
	v := f.Typed(op, t, imm, args...)
	if v.Type = ir.InferType(v); v.Type == nil {
		names := make([]string, len(args))
		for i, arg := range args {
			names[i] = arg.Type.String()
		}
		refuse(f.at, "the types do not suit %s(%s)", op, strings.Join(names, ", "))
	}
	v.Precision = gla.ImpliedPrecision(v)
	return v
}

func (f *function) op(op ir.Op, args ...*ir.Value) *ir.Value {
	return f.typed(op, types.VoidType, 0, args...)
}

// annotate gives v the current instruction's name, precision and flags.
func (f *function) annotate(v *ir.Value) *ir.Value {
	if named, ok := f.current.(value.Named); ok {
		v.Name = authorsName(named.Name())
	}
	if n, ok := f.attachment(f.current, gla.PrecisionTag); ok {
		v.Precision = n.precision(0)
	}
	v.Flags = f.flags() & (ir.Precise | ir.Invariant)
	return v
}

// number returns an operand that has to be an integer constant.
func (f *function) number(v value.Value, what string) int {
	c, ok := v.(*constant.Int)
	f.require(ok && c.X.BitLen() <= 31, "%s must be a small integer constant", what)
	return int(c.X.Int64())
}
