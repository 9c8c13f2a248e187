package shadergen

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file makes what a shader computes reach its outputs.

// observe adds most of the variables from first on to the outputs, and leaves the rest for dead.
func (g *generator) observe(first int) {
	for _, v := range g.scope[first:] {
		if v.bound != InputBound && (v.mutable || !v.shared) && g.chance(70) {
			g.show(atom(v.t, v.bound, "%s", v.name))
		}
	}
}

// show adds a value, or some parts of it, to the outputs.
func (g *generator) show(e expression) {
	if g.current.pure {
		return
	}
	if !e.t.IsScalarOrVector() {
		for _, i := range g.Perm(e.t.Members())[:min(e.t.Members(), 2)] {
			g.show(g.part(e, i, 0))
		}
		return
	}
	lanes := g.lanes(4, e.t.Scalars(), true)
	if e.t.Scalar == types.Float || g.version == 100 {
		g.line("%s.%s += %s;", g.color(), lanes, g.fit(converted(types.Float, e), variableBound).text)
	} else {
		g.line("hash.%s = hash.%[1]s * 31u + %s;", lanes, converted(types.Uint, e).operand())
	}
}

// sample shows an expression at once, before anything can overwrite it or leave the function.
func (g *generator) sample() {
	if g.current.pure {
		g.assignment()
		return
	}
	g.show(g.operation(g.vectorType(pick(g, types.Float, g.scalarKind())), 1))
}

// roughForms take operands A and B, within [-1, 1], far from where each function is steep.
var roughForms = []string{"tan(A)", "asin(A * 0.9)", "acos(A * 0.9)", "atan(A * 4.0)", "atan(A, B + 2.0)", "atan(A + 2.0, B)",
	"atan(A - 2.0, B)", "sinh(A)", "cosh(A)", "tanh(A)", "asinh(A)", "acosh(A + 3.0)", "atanh(A * 0.9)", "exp(A)", "exp2(A)",
	"log(A + 2.0)", "log2(A + 2.0)", "pow(A + 2.0, B)", "pow(A + 2.0, A * 0.0 + 2.0)", "inversesqrt(A + 2.0)", "radians(A)", "degrees(A) * 0.02",
	"normalize(A + 2.0)", "A * length(B)", "A * distance(A, B)", "reflect(A, B)", "refract(A * 0.4, B * 0.4, 0.5)",
	"smoothstep(A - 2.0, B + 2.0, A)", "smoothstep(-0.5, 0.5, A)", "A * inverse(mat3(3.0) + outerProduct(vec3(0.3), vec3(B)))[1][2]",
	"A * determinant(mat2(A, B, 0.5, 1.0))"}

func (g *generator) roughSum() {
	if g.version == 100 || g.current.pure {
		g.assignment()
		return
	}
	form, t := pick(g, roughForms...), g.vectorType(types.Float)
	if strings.Contains(form, "mat") {
		t = types.FloatType
	}
	a, b := g.fit(g.expression(t, 1), 1), g.fit(g.expression(t, 1), 1)
	g.line("%s.%s += %s;", RoughOutput, g.lanes(4, t.Scalars(), true), fill(form, a, b))
}
