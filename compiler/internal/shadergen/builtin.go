package shadergen

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file makes comparisons and calls of built-in functions.

// since returns the forms if the shader's version has them.
func (g *generator) since(version int, forms ...string) []string {
	if g.version < version {
		return nil
	}
	return forms
}

func (g *generator) comparison(depth int) expression {
	if g.chance(15) {
		t := g.valueType()
		a, b := g.pair(t, min(depth, 1))
		return formed(types.BoolType, 1, pick(g, "A == B", "A != B"), a, b)
	}
	kind := g.scalarKind()
	if kind == types.Bool {
		if depth > 0 {
			return g.expression(types.BoolType, depth)
		}
		kind = types.Float
	}
	a, b := g.pair(types.ScalarOf(kind), depth-1)
	return formed(types.BoolType, 1, pick(g, "A < B", "A <= B", "A > B", "A >= B", "A < B", "A > B", "A == B", "A != B"), a, b)
}

func (g *generator) logic(t *types.Type, depth int) expression {
	if t.Kind == types.Vector {
		kind := g.scalarKind()
		forms := []string{"equal(A, B)", "notEqual(A, B)", "not(A)"}
		if kind != types.Bool {
			forms = append(forms[:2], "lessThan(A, B)", "lessThanEqual(A, B)", "greaterThan(A, B)", "greaterThanEqual(A, B)")
		}
		a, b := g.pair(t.WithScalar(kind), depth)
		return formed(t, 1, pick(g, forms...), a, b)
	}
	switch g.IntN(5) {
	case 0:
		return call(pick(g, "any", "all"), t, 1, g.expression(types.VectorOf(types.Bool, 2+g.IntN(3)), depth))
	case 1, 2:
		a, b := g.pair(t, depth)
		return formed(t, 1, pick(g, "A && B", "A || B", "A ^^ B", "!A", "!A && B", "!(A || B)"), a, b)
	}
	return g.comparison(depth)
}

func (g *generator) bitwise(t *types.Type, depth int) expression {
	forms := []string{"A & B", "A | B", "A ^ B", "~A", "A << (B & T(31))", "A >> (B & T(31))", "A << 3", "A >> 1", "A >> 31u", "A << 0",
		"(A & T(65535)) % ((B & T(7)) + T(1))", "(A & T(0x7FFFFFFF)) % T(4)", "min(A, B)", "max(A, B)", "clamp(A, T(1), T(6))",
		"min(max(A, T(2)), T(5))", "max(min(A, T(2)), T(5))"}
	if t.Scalar == types.Int {
		forms = append(forms, "abs(A)", "sign(A)", "clamp(A, -3, 4)")
		forms = append(forms, g.since(310, "bitCount(A)", "findLSB(A)", "findMSB(A)")...)
	} else {
		forms = append(forms, "A % T(8)", "A % (B | 1u)")
	}
	forms = append(forms, g.since(310, "bitfieldReverse(A)", "bitfieldExtract(A, 2, 5)", "bitfieldExtract(A, 0, 32)", "bitfieldExtract(A, 7, 0)",
		"bitfieldInsert(A, B, 3, 9)", "bitfieldInsert(A, B, 0, 32)")...)
	a, b := g.pair(t, depth)
	return formed(t, variableBound, pick(g, forms...), a, b)
}

// floatFunction uses only built-ins whose every bit GLSL's formulas or the interpreter fix for all targets.
func (g *generator) floatFunction(t *types.Type, depth int) expression {
	if g.chance(25) {
		return g.product(t, depth)
	}
	a, b := g.pair(t, depth)
	switch g.IntN(10) {
	case 0, 4:
		return formed(t, 1, pick(g, "sign(A)", "step(A, B)", "step(0.5, A)", "fract(A)", "sin(A)", "cos(A)", "min(max(A, 0.0), 1.0)", "max(min(A, 1.0), 0.0)"), a, b)
	case 1:
		return formed(t, max(a.bound, b.bound), "mix(A, B, C)", a, b, formed(t, 1, "fract(A)", g.expression(pick(g, t, types.FloatType), depth)))
	case 2:
		if g.version > 100 {
			return formed(t, max(a.bound, b.bound), "mix(A, B, C)", a, b, g.expression(t.WithScalar(types.Bool), depth))
		}
	case 3:
		if g.version > 100 {
			lookup := formed(vec4, 1, pick(g, "textureLod(tex, A, 0.5)", "textureLodOffset(tex, A, 1.0, ivec2(1, -2))",
				"textureProjLod(tex, vec3(A, -2.0), 0.0)", "texelFetch(tex, ivec2(A) & 3, 0)"), g.stored(vec2))
			return g.reach(lookup, t, 0, false)
		}
	}
	forms := []string{"abs(A)", "floor(A)", "ceil(A)", "min(A, B)", "max(A, B)", "max(A, 0.25)", "sqrt(abs(A))", "clamp(A, min(B, 0.0), T(1.0))", "mod(A, abs(B) + 1.0)"}
	forms = append(forms, g.since(300, "trunc(A)", "roundEven(A)")...)
	return formed(t, max(a.bound, b.bound, 2), pick(g, forms...), a, b)
}

// product multiplies vectors and matrices into a t.
func (g *generator) product(t *types.Type, depth int) expression {
	inner := 2 + g.IntN(3)
	if g.version == 100 && !t.IsScalar() {
		inner = t.Len
	}
	form, left, right := "A * B", types.VectorOf(types.Float, inner), types.VectorOf(types.Float, inner)
	switch {
	case t.IsScalar():
		form = "dot(A, B)"
	case t.Kind == types.Matrix:
		left, right = types.MatrixOf(types.Float, inner, t.Rows()), types.MatrixOf(types.Float, t.Len, inner)
	case t == vec3 && g.chance(40):
		form, left, right = "cross(A, B)", t, t
	case g.chance(50):
		left = types.MatrixOf(types.Float, inner, t.Len)
	default:
		right = types.MatrixOf(types.Float, t.Len, inner)
	}
	a, b := g.fit(g.expression(left, depth), factorBound), g.fit(g.expression(right, depth), factorBound)
	return formed(t, 4*a.bound*b.bound, form, a, b)
}

func (g *generator) matrix(t *types.Type, depth int) expression {
	factor := func(t *types.Type) expression { return g.fit(g.expression(t, depth), stepBound) }
	switch choice := g.IntN(7); {
	case choice == 0:
		return call("matrixCompMult", t, stepBound*stepBound, factor(t), factor(t))
	case choice <= 2:
		return g.product(t, depth)
	case g.version == 100:
	case choice == 3:
		return call("outerProduct", t, stepBound*stepBound, factor(t.Elem), factor(types.VectorOf(types.Float, t.Len)))
	case choice == 4:
		e := g.expression(types.MatrixOf(types.Float, t.Rows(), t.Len), depth)
		return call("transpose", t, e.bound, e)
	case choice == 5:
		e := g.expression(g.matrixType(), depth)
		return call(t.String(), t, max(e.bound, 1), e)
	}
	return g.arithmetic(t, depth)
}

// packing goes between floats and bits. It keeps clear of zero, whose sign is open.
func (g *generator) packing(t *types.Type, depth int) expression {
	format, lanes := pick(g, append(g.since(310, "Unorm4x8", "Snorm4x8"), "Unorm2x16", "Snorm2x16")...), vec2
	if strings.HasSuffix(format, "8") {
		lanes = vec4
	}
	switch {
	case t.Scalar == types.Float && g.chance(50):
		return formed(t, 2, "uintBitsToFloat(A >> 9 | 0x3F800000u)", g.expression(t.WithScalar(types.Uint), depth))
	case t.Scalar == types.Float:
		return g.reach(call("unpack"+format, lanes, 1, g.expression(types.UintType, depth)), t, 0, false)
	case t == types.UintType && g.chance(30):
		return formed(t, 1, "packHalf2x16(abs(A) + 0.25)", g.fit(g.expression(vec2, depth), stepBound))
	case t == types.UintType:
		return call("pack"+format, t, 1, g.expression(lanes, depth))
	}
	return converted(t.Scalar, formed(t.WithScalar(types.Int), 1, "floatBitsToInt(abs(A) + 0.5)", g.stored(t.WithScalar(types.Float))))
}
