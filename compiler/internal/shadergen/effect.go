package shadergen

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file makes the expressions that write: assignments, and calls.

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

// effectOfBuiltin now and then calls a built-in that writes to an argument.
func (g *generator) effectOfBuiltin(t *types.Type) (expression, bool) {
	if !t.IsScalarOrVector() || g.version == 100 || g.chance(75) {
		return expression{}, false
	}
	forms, written := []string{"modf(A, C)"}, t
	switch {
	case t.Scalar == types.Uint:
		forms = g.since(310, "uaddCarry(A, B, C)", "usubBorrow(A, B, C)")
	case t.Scalar != types.Float:
		forms = nil
	case g.version == 310 && g.chance(40):
		forms, written = []string{"frexp(abs(A) + 0.125, C)"}, t.WithScalar(types.Int)
	}
	target, found := g.place(written, nil)
	if t == types.UintType && strings.HasSuffix(target.text, "buffer2") {
		forms = []string{"atomicAdd(C, A)", "atomicMax(C, A)", "atomicXor(C, A)", "atomicExchange(C, A)", "atomicCompSwap(C, A, B)"}
	}
	if !found || forms == nil {
		return expression{}, false
	}
	return formed(t, variableBound, pick(g, forms...), g.stored(t), g.stored(t), target), true
}
