package shadergen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file picks variables and their parts.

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
