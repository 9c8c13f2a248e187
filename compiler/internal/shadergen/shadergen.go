// Package shadergen makes valid fragment shaders with defined behaviour from a seed, to test that
// compiling never changes what a shader computes.
//
// Behaviour stays defined by construction. Every loop counts to a small limit; indices, shifts and
// divisors are forced into range; each expression carries a bound on its size, so that no float
// overflows; and side effects stand only where the language orders them.
package shadergen

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// RoughOutput names the one output that may differ in its last bits between targets. It sums the
// built-ins whose precision the language leaves open, and nothing else depends on those.
const RoughOutput = "rough"

// InputBound bounds the floats and signed integers that a shader's inputs may be given.
const InputBound = 8

// variable is a name in scope.
type variable struct {
	name string
	t    *types.Type
	// bound limits the size of its floats, and under ES 1.00 of its integers.
	bound   float64
	mutable bool
	// shared marks what outlives a call, which a pure function must not write.
	shared bool
	// limit is what a loop counter stays below, and zero for any other variable.
	limit int
}

type param struct {
	t         *types.Type
	direction string
}

type function struct {
	name   string
	result *types.Type
	params []param
	pure   bool
	// samples says that a last parameter hides the sampler.
	samples bool
	cost    int
}

type generator struct {
	*rand.Rand
	// version decides the types and built-ins. With 100 and modern set, the shader is in ES 3.00 and has its
	// statements and arrays, but can be retargeted to old versions.
	version   int
	modern    bool
	out       strings.Builder
	indent    int
	structs   []*types.Type
	functions []*function
	scope     []variable
	// seen are expressions in scope that may be said again, which gives value numbering work to do.
	seen []expression

	current *function
	// repeats is how often the current statement may run in one call.
	repeats          int
	inLoop, inSwitch bool
	// statements is how many more the current function may have.
	statements int
}

// Generate returns the shader of a seed: GLSL ES 3.00 mostly, and otherwise 3.10 or 1.00.
func Generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, seed))}
	g.version = pick(g, 100, 100, 300, 300, 300, 310, 310)
	g.modern = g.version > 100 || g.chance(60)
	g.declarations()
	for i := range g.IntN(4) {
		g.function(fmt.Sprint("f", i))
	}
	g.main()
	return g.out.String()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) line(format string, args ...any) {
	g.out.WriteString(strings.Repeat("    ", g.indent))
	fmt.Fprintf(&g.out, format+"\n", args...)
}

// freshName repeats across functions and sibling scopes, so that inlining makes names collide.
func (g *generator) freshName() string { return fmt.Sprint(pick(g, "a", "b"), len(g.scope)) }

func (g *generator) scalarKind() types.Kind {
	if g.version == 100 {
		return pick(g, types.Float, types.Float, types.Float, types.Int, types.Bool)
	}
	return pick(g, types.Float, types.Float, types.Float, types.Int, types.Int, types.Uint, types.Bool)
}

func (g *generator) vectorType(kind types.Kind) *types.Type {
	return types.VectorOf(kind, pick(g, 1, 1, 1, 2, 3, 4))
}

func (g *generator) matrixType() *types.Type {
	columns := pick(g, 2, 2, 3, 4)
	if g.version == 100 || g.chance(50) {
		return types.MatrixOf(types.Float, columns, columns)
	}
	return types.MatrixOf(types.Float, columns, pick(g, 2, 3, 4))
}

// valueType returns a type that can be assigned, passed and returned whole.
func (g *generator) valueType() *types.Type {
	switch {
	case g.chance(8):
		return g.matrixType()
	case g.chance(10) && len(g.structs) > 0:
		return pick(g, g.structs...)
	case g.chance(10) && g.modern:
		elem := g.valueType()
		if elem.Scalars() <= 9 && (elem.Kind != types.Array || g.version > 300) {
			return types.ArrayOf(elem, 2+g.IntN(3))
		}
	}
	return g.vectorType(g.scalarKind())
}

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

// enter starts a scope, and returns what ends it.
func (g *generator) enter() (leave func()) {
	scope, seen := len(g.scope), len(g.seen)
	g.indent++
	return func() {
		g.scope, g.seen = g.scope[:scope], g.seen[:seen]
		g.indent--
	}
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

var (
	vec2 = types.VectorOf(types.Float, 2)
	vec3 = types.VectorOf(types.Float, 3)
	vec4 = types.VectorOf(types.Float, 4)
)
