package shadergen

import (
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file writes the globals and the functions.

func declarator(t *types.Type, name string) string {
	element, dimensions, isArray := strings.Cut(t.String(), "[")
	if isArray {
		name += "[" + dimensions
	}
	return element + " " + name
}

func (g *generator) declarations() {
	varying := "in"
	if g.modern {
		g.line("#version %d es", max(g.version, 300))
	} else {
		varying = "varying"
	}
	g.line("precision highp float;\nprecision highp int;\nuniform highp sampler2D tex;")
	for i := range g.IntN(3) {
		g.structure(fmt.Sprint("S", i))
	}
	g.input(varying, "uv", vec2)
	g.input("uniform", "weights", vec4)
	g.input("uniform", "counts", types.VectorOf(types.Int, 3))
	g.input("uniform", "table", types.ArrayOf(g.vectorType(types.Float), 4))
	g.input("uniform", "extra", g.valueType())
	if g.modern {
		g.line("layout(location = 0) out vec4 color;")
	}
	if g.version > 100 {
		g.line("layout(location = 1) out uvec4 hash;\nlayout(location = 2) out vec4 %s;", RoughOutput)
		if g.chance(40) {
			g.block("uniform", "Params", "std140")
		}
	}
	if g.version > 300 && g.chance(60) {
		g.block("buffer", "Store", "std430")
	}
	for range g.IntN(4) {
		t, name, constant := g.valueType(), fmt.Sprint("g", len(g.scope)), pick(g, "", "", "const ")
		g.line("%s%s = %s;", constant, declarator(t, name), g.literal(t).text)
		g.scope = append(g.scope, variable{name: name, t: t, bound: variableBound, mutable: constant == "", shared: true})
	}
}

func (g *generator) input(qualifier, name string, t *types.Type) {
	g.line("%s %s;", qualifier, declarator(t, name))
	g.scope = append(g.scope, variable{name: name, t: t, bound: InputBound})
}

func (g *generator) structure(name string) {
	fields := make([]types.Field, 1+g.IntN(3))
	g.line("struct %s {", name)
	for i := range fields {
		fields[i] = types.Field{Name: fmt.Sprint("m", i), Type: g.valueType()}
		g.line("    %s;", declarator(fields[i].Type, fields[i].Name))
	}
	g.line("};")
	g.structs = append(g.structs, types.NewStruct(name, fields))
}

func (g *generator) block(space, name, packing string) {
	instance := pick(g, "", strings.ToLower(name))
	g.line("layout(%s%s) %s %s {", packing, pick(g, "", ", row_major"), space, name)
	for i, t := range []*types.Type{g.valueType(), g.matrixType(), types.UintType} {
		member := fmt.Sprint(space, i)
		g.line("    %s%s;", pick(g, "", "", "layout(row_major) ", "layout(column_major) "), declarator(t, member))
		g.scope = append(g.scope, variable{name: strings.TrimPrefix(instance+"."+member, "."), t: t, bound: variableBound, mutable: space == "buffer", shared: true})
	}
	g.line("} %s;", instance)
}

func (g *generator) function(name string) {
	f := &function{name: name, result: g.valueType(), pure: g.chance(40)}
	if !f.pure && g.chance(30) {
		f.result = types.VoidType
	}
	first := len(g.scope)
	var heads []string
	var params []variable
	for i := range 1 + g.IntN(3) {
		p := param{g.valueType(), pick(g, "", "", "", "in ", "const ")}
		if !f.pure && g.chance(50) {
			p.direction = pick(g, "out ", "inout ", "inout ")
		}
		v := variable{name: fmt.Sprint("p", i), t: p.t, bound: variableBound, mutable: p.direction != "const "}
		f.params, params, heads = append(f.params, p), append(params, v), append(heads, p.direction+declarator(p.t, v.name))
	}
	if f.samples = g.version > 100 && g.chance(20); f.samples {
		heads = append(heads, "highp sampler2D tex")
	}
	g.line("%s %s(%s) {", f.result, name, strings.Join(heads, ", "))
	leave := g.enter()
	g.current, g.repeats, g.statements = f, 1, 2+g.IntN(8)
	if f.pure {
		g.statements /= 2
	}
	for i, v := range params {
		if f.params[i].direction == "out " {
			g.line("%s = %s;", v.name, g.stored(v.t).text)
		}
		g.scope = append(g.scope, v)
	}
	g.body(first)
	g.returnStatement()
	leave()
	g.line("}")
	g.functions = append(g.functions, f)
}

func (g *generator) main() {
	g.line("void main() {")
	leave := g.enter()
	g.current, g.repeats, g.statements = &function{result: types.VoidType}, 1, 6+g.IntN(14)
	g.line("%s = vec4(0.0);", g.color())
	if g.version > 100 {
		g.line("hash = uvec4(0u);")
		g.line("%s = vec4(0.0);", RoughOutput)
	}
	// These need their quad, so they stand before any branch; their uses do not.
	if g.chance(25) && g.version > 100 {
		g.define(atom(vec2, variableBound, "%s(uv * uv.yx)", pick(g, "dFdx", "dFdy", "fwidth")))
	}
	if g.chance(25) {
		lookup := "texture"
		if !g.modern {
			lookup = "texture2D"
		}
		g.define(atom(vec4, 1, "%s%s", lookup, pick(g, "(tex, uv)", "(tex, uv, 0.5)", "Proj(tex, vec3(uv, 2.0))")))
	}
	g.body(0)
	leave()
	g.line("}")
}

func (g *generator) color() string {
	if !g.modern {
		return "gl_FragColor"
	}
	return "color"
}
