package shadergen

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file makes expressions without side effects, each with a bound on its size.

// Floats stay finite because what is stored is no larger than the variables that it was made from,
// except that a variable may grow by a small step each time a statement runs.
const (
	variableBound = 1e4
	stepBound     = 64
	// factorBound is the most that may be multiplied without being made smaller first.
	factorBound = 1e8
)

type expression struct {
	text  string
	t     *types.Type
	bound float64
	// loose says that the text needs brackets to be an operand.
	loose bool
}

func atom(t *types.Type, bound float64, format string, args ...any) expression {
	return expression{fmt.Sprintf(format, args...), t, bound, false}
}

func compound(t *types.Type, bound float64, format string, args ...any) expression {
	return expression{fmt.Sprintf(format, args...), t, bound, true}
}

func call(name string, t *types.Type, bound float64, args ...expression) expression {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return atom(t, bound, "%s(%s)", name, strings.Join(texts, ", "))
}

func (e expression) operand() string {
	if e.loose {
		return "(" + e.text + ")"
	}
	return e.text
}

// fill puts operands in place of the words A, B and C of a form, and the first one's type in place of T.
func fill(form string, operands ...expression) string {
	var out strings.Builder
	for i, c := range []byte(form) {
		switch inWord := i > 0 && unicode.IsLetter(rune(form[i-1])); {
		case c == 'T' && !inWord:
			out.WriteString(operands[0].t.String())
		case 'A' <= c && c <= 'C' && !inWord:
			out.WriteString(operands[c-'A'].operand())
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func formed(t *types.Type, bound float64, form string, operands ...expression) expression {
	return expression{fill(form, operands...), t, bound, true}
}

func converted(kind types.Kind, e expression) expression {
	if e.t.Scalar == kind {
		return e
	}
	if e.t.Scalar == types.Bool {
		e.bound = 1
	}
	return call(e.t.WithScalar(kind).String(), e.t.WithScalar(kind), e.bound, e)
}

// wraps reports whether t holds integers whose overflow is defined, and whose bound therefore means nothing.
func (g *generator) wraps(t *types.Type) bool { return t.Scalar.IsInteger() && g.version > 100 }

// fit returns e, or something made from it that is within a bound. Aggregates are made of parts that fit a variable.
func (g *generator) fit(e expression, bound float64) expression {
	switch t := e.t; {
	case e.bound <= bound || !t.IsNumeric() || t.Scalar == types.Bool || g.wraps(t):
		return e
	case t.Kind == types.Matrix:
		// Only a constructor can restrain a matrix, and naming e twice would repeat its side effects.
		return call(t.String(), t, 1, g.fit(atom(types.FloatType, e.bound, "%s[1][0]", e.operand()), 1))
	case t.Scalar == types.Int:
		return converted(types.Int, g.fit(converted(types.Float, e), bound))
	case bound < stepBound:
		return formed(t, 1, pick(g, "sin(A)", "cos(A)", "fract(A)", "clamp(A, 0.0, 1.0)", "min(max(A, -1.0), 1.0)"), e)
	}
	return formed(e.t, stepBound, pick(g, "mod(A, 7.0)", "mod(A, -5.5)", "clamp(A, -50.0, 60.0)", "sin(A) * 4.0", "mod(A, 9.0) - 4.0"), e)
}

// stored returns a value that a variable may be given.
func (g *generator) stored(t *types.Type) expression { return g.fit(g.expression(t, 2), variableBound) }

func (g *generator) literal(t *types.Type) expression {
	var text string
	switch t.Kind {
	case types.Bool:
		text = pick(g, "true", "false")
	case types.Float:
		text = pick(g, "0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "-0.25", "3.0", "0.1", "-2.7", "1.3333334", "7.25")
	case types.Int:
		text = pick(g, "0", "1", "1", "-1", "2", "3", "4", "-5", "7", "8")
		if g.wraps(t) && g.chance(8) {
			text = pick(g, "2147483647", "-2147483647", "0x80000000", "65536", "255")
		}
	case types.Uint:
		text = pick(g, "0u", "1u", "2u", "3u", "8u", "13u", "255u", "0x80000000u", "0xFFFFFFFFu", "2654435761u")
	default:
		return g.construct(t, g.literal)
	}
	return expression{text, t, 7.25, text[0] == '-'}
}

// construct builds a t from parts of any size that suits.
func (g *generator) construct(t *types.Type, part func(*types.Type) expression) expression {
	var parts []expression
	switch {
	case t.IsNumeric() && g.chance(25):
		parts = append(parts, part(types.ScalarOf(t.Scalar)))
	case t.Kind == types.Vector:
		for left := t.Len; left > 0; left -= parts[len(parts)-1].t.Scalars() {
			parts = append(parts, part(types.VectorOf(t.Scalar, 1+g.IntN(min(left, t.Len-1)))))
		}
	default:
		for i := range t.Members() {
			parts = append(parts, g.fit(part(t.Member(i)), variableBound))
		}
	}
	bound := 0.0
	for _, p := range parts {
		bound = max(bound, p.bound)
	}
	if t.IsAggregate() {
		bound = variableBound
	}
	return call(t.String(), t, bound, parts...)
}

// expression returns a value of type t without side effects.
func (g *generator) expression(t *types.Type, depth int) expression {
	if depth <= 0 || g.chance(15) {
		return g.leaf(t, depth)
	}
	if len(g.seen) > 0 && g.chance(40) {
		if again := pick(g, g.seen...); again.t == t {
			return again
		}
	}
	cost := g.current.cost
	e := g.operation(t, depth-1)
	if cost == g.current.cost {
		g.seen = append(g.seen, e)
	}
	return e
}

func (g *generator) leaf(t *types.Type, depth int) expression {
	if g.chance(20) {
		return g.literal(t)
	}
	if e, found := g.read(t, depth); found {
		return e
	}
	switch {
	case t == types.BoolType:
		return g.comparison(0)
	case t.IsScalar():
		return converted(t.Scalar, g.leaf(types.IntType, 0))
	}
	return g.construct(t, func(part *types.Type) expression { return g.leaf(part, 0) })
}

func (g *generator) operation(t *types.Type, depth int) expression {
	if g.chance(15) {
		if e, ok := g.callFor(t, depth, false); ok {
			return e
		}
	}
	switch {
	case g.chance(8):
		a, b := g.expression(t, depth), g.expression(t, depth)
		for g.chance(25) {
			c := g.leaf(t, 0)
			b = compound(t, max(b.bound, c.bound), "%s ? %s : %s", g.comparison(0).operand(), c.operand(), b.text)
		}
		return formed(t, max(a.bound, b.bound), "A ? B : C", g.comparison(depth), a, b)
	case t.IsAggregate() || !t.IsScalar() && g.chance(20):
		return g.construct(t, func(part *types.Type) expression { return g.expression(part, depth) })
	case t.Kind == types.Matrix:
		return g.matrix(t, depth)
	case g.chance(10):
		return g.reach(g.expression(types.VectorOf(t.Scalar, 2+g.IntN(3)), depth), t, depth, false)
	case g.chance(6) && g.version > 100 && t.Scalar != types.Bool:
		return g.packing(t, depth)
	case g.chance(12):
		return g.conversion(t, depth)
	case t.Scalar == types.Bool:
		return g.logic(t, depth)
	case g.wraps(t) && g.chance(55):
		return g.bitwise(t, depth)
	case t.Scalar == types.Float && g.chance(50):
		return g.floatFunction(t, depth)
	}
	return g.arithmetic(t, depth)
}

func (g *generator) conversion(t *types.Type, depth int) expression {
	from := g.expression(t.WithScalar(g.scalarKind()), depth)
	switch {
	case from.t.Scalar == types.Float && t.Scalar == types.Uint:
		from = call("abs", from.t, variableBound, g.fit(from, variableBound))
	case from.t.Scalar == types.Float && t.Scalar == types.Int:
		from = g.fit(from, variableBound)
	case g.wraps(from.t) && t.Scalar == types.Float:
		from = formed(from.t, 15, pick(g, "A & T(15)", "A >> 28"), from)
	}
	return converted(t.Scalar, from)
}

// pair returns two operands, which are now and then the same, as algebraic rules look for.
func (g *generator) pair(t *types.Type, depth int) (a, b expression) {
	cost := g.current.cost
	a = g.expression(t, depth)
	if cost == g.current.cost && g.chance(10) {
		return a, a
	}
	return a, g.expression(t, depth)
}

func (g *generator) arithmetic(t *types.Type, depth int) expression {
	a, b := g.pair(t, depth)
	if !t.IsScalar() && g.chance(30) {
		b = g.expression(types.ScalarOf(t.Scalar), depth)
		if g.chance(50) {
			a, b = b, a
		}
	}
	switch choice := g.IntN(10); {
	case choice < 5:
		return formed(t, a.bound+b.bound, pick(g, "A + B", "A - B"), a, b)
	case choice < 8 && (a.t != b.t || t.Kind != types.Matrix):
		limit := factorBound
		if t.Scalar == types.Int {
			limit = stepBound
		}
		a, b = g.fit(a, limit), g.fit(b, limit)
		return formed(t, a.bound*b.bound, "A * B", a, b)
	case choice == 8 && t.Kind != types.Matrix:
		return formed(t, a.bound, "A / B", a, g.divisor(b.t, depth))
	case a.t != t:
		a = b
	}
	return formed(t, a.bound, "-A", a)
}

// divisor is at least one in size, and never the integer -1.
func (g *generator) divisor(t *types.Type, depth int) expression {
	forms := []string{"T(2)", "T(3)", "T(4)", "T(1)"}
	switch {
	case t.Scalar == types.Float:
		forms = append(forms, "T(-8)", "abs(A) + 1.0", "-1.5 - abs(A)", "max(A, 1.0)")
	case t.Scalar == types.Uint:
		forms = append(forms, "A | 1u", "(A & 7u) + 1u")
	case g.wraps(t):
		forms = append(forms, "T(-4)", "(A & 7) + 1", "-2 - (A & 3)")
	}
	return formed(t, 0, pick(g, forms...), g.expression(t, depth))
}
