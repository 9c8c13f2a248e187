package passes

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// An exact rule holds for every operand: for infinities, for NaN and for both zeros, and for integers
// as they wrap. So x * 1 is x, but x + 0 is not, since -0 + 0 is 0. The others hold only for real
// numbers, and need fast math.
var algebra = &pass{
	Info:   Info{"algebra", "Applies identities such as x * 1 = x: the exact ones always, the others under fast math."},
	onFunc: applyAlgebra,
}

var algebraRules = ruleSet{rules: []rule{
	{"(add a 0)", "a", ints, exact, nil},
	{"(add a -0)", "a", floats, exact, nil},
	{"(add a 0)", "a", floats, exact, isNeverMinusZero},
	{"(add a 0)", "a", floats, fastMath, nil},
	{"(add a (neg b))", "(sub a b)", numbers, exact, nil},
	{"(add (add a B) C)", "(add a (add B C))", ints, exact, nil},
	{"(add (sub a B) C)", "(add a (sub C B))", ints, exact, nil},
	{"(add (sub a b) b)", "a", ints, exact, nil},
	{"(add (sub a b) b)", "a", floats, fastMath, nil},
	{"(add (mul a b) (mul a c))", "(mul a (add b c))", ints, exact, nil},
	{"(add (mul a b) (mul a c))", "(mul a (add b c))", floats, fastMath, nil},
	{"(sub a 0)", "a", numbers, exact, nil},
	{"(sub 0 a)", "(neg a)", ints, exact, nil},
	{"(sub 0 a)", "(neg a)", floats, fastMath, nil},
	{"(sub a a)", "0", ints, exact, nil},
	{"(sub a a)", "0", floats, fastMath, nil},
	{"(sub a (neg b))", "(add a b)", numbers, exact, nil},
	{"(sub (add a B) C)", "(add a (sub B C))", ints, exact, nil},
	{"(sub (add a b) b)", "a", ints, exact, nil},
	{"(sub (add a b) b)", "a", floats, fastMath, nil},
	{"(neg (neg a))", "a", numbers, exact, nil},
	{"(neg (sub a b))", "(sub b a)", ints, exact, nil},
	{"(neg (sub a b))", "(sub b a)", floats, fastMath, nil},
	{"(neg (mul a B))", "(mul a (neg B))", signed | floats, exact, nil},
	{"(mul a 1)", "a", numbers, exact, nil},
	{"(mul a -1)", "(neg a)", numbers, exact, nil},
	{"(mul a 0)", "0", ints, exact, nil},
	{"(mul a 0)", "0", floats, fastMath, nil},
	{"(mul (neg a) (neg b))", "(mul a b)", numbers, exact, nil},
	{"(mul (neg a) B)", "(mul a (neg B))", signed | floats, exact, nil},
	{"(mul (mul a B) C)", "(mul a (mul B C))", ints, exact, nil},
	{"(mul (abs a) (abs a))", "(mul a a)", numbers, exact, nil},
	{"(mul a (div 1 b))", "(div a b)", floats, fastMath, nil},
	{"(div a 1)", "a", numbers, exact, nil},
	{"(div a -1)", "(neg a)", floats, exact, nil},
	{"(div (neg a) (neg b))", "(div a b)", floats, exact, nil},
	{"(div (neg a) B)", "(div a (neg B))", floats, exact, nil},
	{"(div 1 (sqrt a))", "(inversesqrt a)", floats, fastMath, nil},
	{"(div a B)", "(mul a (div 1 B))", floats, exact, hasExactReciprocal},
	{"(div a B)", "(mul a (div 1 B))", floats, fastMath, hasReciprocal},
	{"(mod a 1)", "(fract a)", floats, exact, nil},
	{"(rem a 1)", "0", ints, exact, nil},
	{"(shl a 0)", "a", ints, exact, nil},
	{"(shr a 0)", "a", ints, exact, nil},

	{"(not (not a))", "a", ints | bools, exact, nil},
	{"(not (eq a b))", "(ne a b)", anyKind, exact, nil},
	{"(not (ne a b))", "(eq a b)", anyKind, exact, nil},
	{"(not (lt a b))", "(ge a b)", ints, exact, nil},
	{"(not (le a b))", "(gt a b)", ints, exact, nil},
	{"(not (gt a b))", "(le a b)", ints, exact, nil},
	{"(not (ge a b))", "(lt a b)", ints, exact, nil},
	{"(and a a)", "a", ints | bools, exact, nil},
	{"(and a 0)", "0", ints | bools, exact, nil},
	{"(and a -1)", "a", ints | bools, exact, nil},
	{"(and (and a B) C)", "(and a (and B C))", ints, exact, nil},
	{"(and (not a) (not b))", "(not (or a b))", ints | bools, exact, nil},
	{"(or a a)", "a", ints | bools, exact, nil},
	{"(or a 0)", "a", ints | bools, exact, nil},
	{"(or a -1)", "-1", ints | bools, exact, nil},
	{"(or (not a) (not b))", "(not (and a b))", ints | bools, exact, nil},
	{"(xor a a)", "0", ints | bools, exact, nil},
	{"(xor a 0)", "a", ints | bools, exact, nil},
	{"(xor a -1)", "(not a)", ints | bools, exact, nil},
	{"(eq a a)", "1", ints | bools, exact, nil},
	{"(ne a a)", "0", ints | bools, exact, nil},
	{"(lt a a)", "0", numbers, exact, nil},
	{"(gt a a)", "0", numbers, exact, nil},
	{"(le a a)", "1", ints, exact, nil},
	{"(ge a a)", "1", ints, exact, nil},
	{"(eq a 1)", "a", bools, exact, nil},
	{"(ne a 0)", "a", bools, exact, nil},
	{"(eq a 0)", "(not a)", bools, exact, nil},
	{"(ne a 1)", "(not a)", bools, exact, nil},
	{"(ne (convert a) 0)", "a", bools, exact, nil},
	{"(eq (convert a) 1)", "a", bools, exact, nil},
	{"(eq (convert a) 0)", "(not a)", bools, exact, nil},
	{"(any (splat a))", "a", bools, exact, nil},
	{"(all (splat a))", "a", bools, exact, nil},

	{"(select 1 a b)", "a", anyKind, exact, nil},
	{"(select 0 b a)", "a", anyKind, exact, nil},
	{"(select b a a)", "a", anyKind, exact, nil},
	{"(select (not c) a b)", "(select c b a)", anyKind, exact, nil},
	{"(select (splat c) a b)", "(select c a b)", anyKind, exact, nil},
	{"(select c (select c a d) b)", "(select c a b)", anyKind, exact, nil},
	{"(select c a (select c d b))", "(select c a b)", anyKind, exact, nil},
	{"(select c (select d a b) b)", "(select (and c d) a b)", anyKind, exact, haveScalarConditions},
	{"(select c a (select d a b))", "(select (or c d) a b)", anyKind, exact, haveScalarConditions},

	{"(abs (abs a))", "(abs a)", numbers, exact, nil},
	{"(abs (neg a))", "(abs a)", signed | floats, exact, nil},
	{"(min a a)", "a", numbers, exact, nil},
	{"(max a a)", "a", numbers, exact, nil},
	{"(min (min a B) C)", "(min a (min B C))", numbers, exact, nil},
	{"(max (max a B) C)", "(max a (max B C))", numbers, exact, nil},
	{"(min (min a b) a)", "(min a b)", numbers, exact, nil},
	{"(max (max a b) a)", "(max a b)", numbers, exact, nil},
	{"(saturate (saturate a))", "(saturate a)", floats, exact, nil},
	{"(floor (floor a))", "(floor a)", floats, exact, nil},
	{"(floor (ceil a))", "(ceil a)", floats, exact, nil},
	{"(ceil (floor a))", "(floor a)", floats, exact, nil},
	{"(cos (neg a))", "(cos a)", floats, exact, nil},
	{"(sub a (floor a))", "(fract a)", floats, exact, nil},
	{"(transpose (transpose a))", "a", floats, exact, nil},
	{"(matMul (transpose a) b)", "(matMul b a)", floats, exact, isVector},
	{"(matMul b (transpose a))", "(matMul a b)", floats, exact, isVector},
	{"(length (sub a b))", "(distance a b)", floats, exact, nil},
	{"(length (neg a))", "(length a)", floats, exact, nil},
	{"(sqrt (dot a a))", "(length a)", floats, fastMath, nil},
	{"(normalize (normalize a))", "(normalize a)", floats, fastMath, nil},
	{"(pow a 1)", "a", floats, fastMath, nil},
	{"(pow a 2)", "(mul a a)", floats, fastMath, nil},
	{"(pow a 0.5)", "(sqrt a)", floats, fastMath, nil},
	{"(pow 2 a)", "(exp2 a)", floats, fastMath, nil},
	{"(exp (log a))", "a", floats, fastMath, nil},
	{"(exp2 (log2 a))", "a", floats, fastMath, nil},
	{"(mix a b 0)", "a", floats, fastMath, nil},
	{"(mix b a 1)", "a", floats, fastMath, nil},
	{"(mix a a b)", "a", floats, fastMath, nil},
	{"(mix 0 a b)", "(mul a b)", floats, fastMath, nil},
}}

// computingOps are those that fold, but for the ones that coalesce sees to.
var computingOps = opsBetween(ir.OpSelect, ir.OpFixedTransform, ir.OpExtract, ir.OpExtractDynamic, ir.OpInsertDynamic)

func applyAlgebra(c *context, f *ir.Func) bool {
	rules, uses := algebraRules.compiled(), &lazyUses{c: c, f: f}
	return c.rewrite(f, computingOps, func(b *builder, v *ir.Value) *ir.Value {
		with := b.folded(v)
		if with == nil {
			with = c.applyRules(rules[v.Op], b, v, uses)
		}
		switch {
		case with != nil:
			return with
		case v.Op == ir.OpSelect:
			return simplifySelect(b, v)
		case v.Op == ir.OpConvert || v.Op == ir.OpBitcast:
			return undoConversion(v)
		}
		return nil
	})
}

// simplifySelect turns a choice between bools into logic, and one between 1 and 0 into a conversion.
func simplifySelect(b *builder, v *ir.Value) *ir.Value {
	condition, yes, no := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case yes.Op == ir.OpUndef:
		return no
	case no.Op == ir.OpUndef:
		return yes
	case v.Type == types.BoolType:
		return selectBool(b, condition, yes, no)
	case v.Type.Scalars() == condition.Type.Scalars() && isNumber(yes, 1) && isNumber(no, 0):
		return b.Convert(v.Type.Scalar, condition)
	}
	return nil
}

func selectBool(b *builder, condition, yes, no *ir.Value) *ir.Value {
	switch {
	case isNumber(yes, 1) && isNumber(no, 0):
		return condition
	case isNumber(yes, 0) && isNumber(no, 1):
		return b.op(ir.OpNot, condition)
	case isNumber(no, 0) || no == condition:
		return b.op(ir.OpAnd, condition, yes)
	case isNumber(yes, 1) || yes == condition:
		return b.op(ir.OpOr, condition, no)
	}
	return nil
}

// undoConversion returns the original of a conversion there and back that loses nothing.
func undoConversion(v *ir.Value) *ir.Value {
	inner := v.Args[0]
	if inner.Op != v.Op || inner.Args[0].Type != v.Type {
		return nil
	}
	from, through := v.Type.Scalar, inner.Type.Scalar
	widens := from.Bytes() <= through.Bytes() && (from.IsInteger() && through.IsInteger() || from.IsFloat() && through.IsFloat())
	// Below highp, an integer's bits are not those of its 32-bit value.
	if full := inner.Precision == types.NoPrecision || inner.Precision == types.High; from == types.Bool || full && (widens || v.Op == ir.OpBitcast) {
		return inner.Args[0]
	}
	return nil
}

func isVector(m *match) bool { return m.letters[1].Type.Kind == types.Vector }

func haveScalarConditions(m *match) bool {
	return m.letters[2].Type == types.BoolType && m.letters[3].Type == types.BoolType
}

// hasExactReciprocal accepts the powers of two whose reciprocals even mediump holds.
func hasExactReciprocal(m *match) bool {
	c := m.letters[1].Constant()
	for i := range c.Bits {
		if fraction, exponent := math.Frexp(c.Float(i)); math.Abs(fraction) != 0.5 || exponent < -12 || exponent > 14 {
			return false
		}
	}
	return m.precision != types.Low
}

func hasReciprocal(m *match) bool {
	c := m.letters[1].Constant()
	for i := range c.Bits {
		if x := math.Abs(c.Float(i)); !(x > 1e-30 && x < 1e30) {
			return false
		}
	}
	return true
}

func isNeverMinusZero(m *match) bool { return neverMinusZero(m.letters[0], 4) }

// neverMinusZero looks a few instructions deep. A sum is -0 only if both its terms are.
func neverMinusZero(v *ir.Value, depth int) bool {
	switch v.Op {
	case ir.OpAbs, ir.OpExp, ir.OpExp2, ir.OpLength, ir.OpDistance, ir.OpStep, ir.OpFract, ir.OpCos:
		return true
	case ir.OpConst:
		return !slices.Contains(v.Constant().Bits, ir.FloatBits(v.Type.Scalar, math.Copysign(0, -1)))
	case ir.OpConvert:
		return !v.Args[0].Type.Scalar.IsFloat()
	case ir.OpMul, ir.OpDot:
		return v.Args[0] == v.Args[1]
	case ir.OpAdd:
		return depth > 0 && (neverMinusZero(v.Args[0], depth-1) || neverMinusZero(v.Args[1], depth-1))
	case ir.OpSub, ir.OpSplat, ir.OpSwizzle:
		return depth > 0 && neverMinusZero(v.Args[0], depth-1)
	}
	return false
}
