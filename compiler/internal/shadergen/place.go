package shadergen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// holds reports whether a value of type t has a part, or a swizzle, of the type wanted.
func holds(t, wanted *types.Type, writing bool) bool {
	switch {
	case t == wanted:
		return true
	case t.Kind == types.Vector:
		return wanted.IsScalarOrVector() && wanted.Scalar == t.Scalar && (!writing || wanted.Len <= t.Len)
	case t.Kind == types.Struct:
		return slices.ContainsFunc(t.Fields, func(f types.Field) bool { return holds(f.Type, wanted, writing) })
	}
	return t.Elem != nil && holds(t.Elem, wanted, writing)
}

// choose picks among the variables that suit, and prefers those declared last.
func (g *generator) choose(suits func(v *variable) bool) (variable, bool) {
	var candidates []int
	for i := range g.scope {
		if suits(&g.scope[i]) {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) == 0 {
		return variable{}, false
	}
	return g.scope[max(pick(g, candidates...), pick(g, candidates...))], true
}

// read returns a variable, or a part of one, of type t.
func (g *generator) read(t *types.Type, depth int) (expression, bool) {
	v, found := g.choose(func(v *variable) bool { return holds(v.t, t, false) })
	if !found {
		return expression{}, false
	}
	return g.reach(atom(v.t, v.bound, "%s", v.name), t, depth, false), true
}

// place returns something that may be written, of type t unless that is nil. It avoids the variables
// in taken, and adds its own.
func (g *generator) place(t *types.Type, taken map[string]bool) (expression, bool) {
	v, found := g.choose(func(v *variable) bool {
		return v.mutable && !(v.shared && g.current.pure) && !taken[v.name] && (t == nil || holds(v.t, t, true))
	})
	if !found {
		return expression{}, false
	}
	if taken != nil {
		taken[v.name] = true
	}
	if t == nil {
		for t = v.t; t.Members() > 0 && g.chance(60); {
			t = t.Member(g.IntN(t.Members()))
		}
		if t.Kind == types.Vector && g.chance(50) {
			t = types.VectorOf(t.Scalar, 2+g.IntN(t.Len-1))
		}
	}
	return g.reach(atom(v.t, v.bound, "%s", v.name), t, 1, true), true
}

// reach goes from e down to a part of type t.
func (g *generator) reach(e expression, t *types.Type, depth int, writing bool) expression {
	for e.t != t || t.Kind == types.Vector && g.chance(25) {
		if e.t.Kind == types.Vector && t.IsScalar() && g.chance(8) {
			e = atom(e.t, e.bound, "%s.%s", e.operand(), g.lanes(e.t.Len, e.t.Len, true))
		} else if e.t.Kind == types.Vector && (t.Kind == types.Vector || g.chance(70)) {
			e = atom(t, e.bound, "%s.%s", e.operand(), g.lanes(e.t.Len, t.Scalars(), writing))
		} else if i := g.IntN(e.t.Members()); holds(e.t.Member(i), t, writing) {
			e = g.part(e, i, depth)
		}
	}
	return e
}

// part returns a direct part of e: the one numbered, or where depth allows, one chosen at run time.
func (g *generator) part(e expression, i, depth int) expression {
	if e.t.Kind == types.Struct {
		return atom(e.t.Member(i), e.bound, "%s.%s", e.operand(), e.t.Fields[i].Name)
	}
	index := fmt.Sprint(i)
	if counter, found := g.choose(func(v *variable) bool { return 0 < v.limit && v.limit <= e.t.Len }); found && g.chance(60) {
		index = counter.name
	} else if depth > 0 && g.modern && g.chance(50) {
		forms := append(g.since(300, "A & 1", "uint(A) % uint(B + 1)"), "clamp(A, 0, B)")
		index = fill(pick(g, forms...), g.expression(types.IntType, depth-1), atom(types.IntType, 0, "%d", e.t.Len-1))
	}
	return atom(e.t.Elem, e.bound, "%s[%s]", e.operand(), index)
}

// lanes spells a swizzle of a vector with some width.
func (g *generator) lanes(width, count int, distinct bool) string {
	var letters strings.Builder
	order := g.Perm(width)
	for i := range count {
		if distinct {
			letters.WriteByte("xyzw"[order[i]])
		} else {
			letters.WriteByte("xyzw"[g.IntN(width)])
		}
	}
	return letters.String()
}

// update returns an assignment of any form to a place.
func (g *generator) update(target expression) expression {
	t := target.t
	assign := func(operator string, value expression) expression {
		return compound(t, variableBound, "%s %s %s", target.text, operator, value.text)
	}
	if !t.IsNumeric() || t.Scalar == types.Bool || g.chance(45) {
		return assign("=", g.stored(t))
	}
	right := pick(g, t, t, types.ScalarOf(t.Scalar))
	switch {
	case g.chance(15):
		return compound(t, variableBound, pick(g, "%s++", "++%s", "%s--", "--%s"), target.text)
	case g.wraps(t) && g.chance(60):
		return assign(pick(g, "*=", "^=", "|=", "&="), g.expression(right, 2))
	case g.chance(15) && t.Kind != types.Matrix:
		return assign("/=", g.divisor(right, 1))
	case g.chance(20) && t.Kind != types.Matrix && t.Scalar == types.Float:
		return assign("*=", g.fit(g.expression(right, 2), 1))
	}
	return assign(pick(g, "+=", "-="), g.fit(g.expression(right, 2), stepBound))
}

// effect returns an expression that may have side effects, in an order that the language fixes.
func (g *generator) effect(t *types.Type, depth int) expression {
	if e, ok := g.callFor(t, depth, true); ok && g.chance(80) {
		return e
	}
	switch choice := g.IntN(10); {
	case depth == 0:
	case choice < 4 && t == types.BoolType:
		return compound(t, 1, "%s %s %s", g.effect(t, depth-1).operand(), pick(g, "&&", "||"), g.test(depth-1).operand())
	case choice == 4 && t.IsNumeric():
		a, b := g.effect(t, depth-1), g.effect(t, depth-1)
		return compound(t, max(a.bound, b.bound), "%s ? %s : %s", g.test(depth-1).operand(), a.operand(), b.operand())
	case choice == 5 && t.IsNumeric():
		last := g.effect(t, depth-1)
		return atom(t, last.bound, "(%s, %s)", g.test(depth-1).text, last.text)
	}
	if e, ok := g.effectOfBuiltin(t); ok {
		return e
	}
	if target, found := g.place(t, nil); found && g.chance(35) {
		return g.update(target)
	}
	return g.expression(t, depth+1)
}

// test returns a comparison whose left side may have side effects.
func (g *generator) test(depth int) expression {
	t := types.ScalarOf(pick(g, types.Int, types.Float))
	return compound(types.BoolType, 1, "%s %s %s", g.effect(t, depth).operand(), pick(g, "<", ">", ">=", "!="), g.literal(t).text)
}

// callFor calls a function that yields a t, or something with a t in it.
func (g *generator) callFor(t *types.Type, depth int, impure bool) (expression, bool) {
	for _, i := range g.Perm(len(g.functions)) {
		if f := g.functions[i]; (impure || f.pure) && holds(f.result, t, false) {
			if e, ok := g.callOf(f, depth); ok {
				return g.reach(e, t, 0, false), true
			}
		}
	}
	return expression{}, false
}

func (g *generator) callOf(f *function, depth int) (expression, bool) {
	cost := g.repeats * (f.cost + 1)
	if g.current.cost+cost > maxCost || g.current.pure && !f.pure {
		return expression{}, false
	}
	g.current.cost += cost
	// The order in which arguments are copied out is open, so no two may share a variable.
	taken := map[string]bool{}
	args := make([]expression, len(f.params))
	for i, p := range f.params {
		found := true
		if strings.HasSuffix(p.direction, "out ") {
			args[i], found = g.place(p.t, taken)
		} else {
			args[i] = g.fit(g.expression(p.t, max(depth-1, 0)), variableBound)
		}
		if !found {
			return expression{}, false
		}
	}
	if f.samples {
		args = append(args, expression{text: "tex"})
	}
	return call(f.name, f.result, variableBound, args...), true
}
