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

// enter starts a scope, and returns what ends it.
func (g *generator) enter() (leave func()) {
	scope, seen := len(g.scope), len(g.seen)
	g.indent++
	return func() {
		g.scope, g.seen = g.scope[:scope], g.seen[:seen]
		g.indent--
	}
}

var (
	vec2 = types.VectorOf(types.Float, 2)
	vec3 = types.VectorOf(types.Float, 3)
	vec4 = types.VectorOf(types.Float, 4)
)
