package shadergen

import (
	"fmt"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file writes statements.

const (
	maxIndent = 6
	// maxCost bounds the statements that one call of a function may run.
	maxCost = 400
)

// body writes a function's statements, and then observes the variables from first on.
func (g *generator) body(first int) {
	for g.statements > 0 {
		g.statement()
	}
	g.observe(first)
}

// nested writes a few statements in a scope of their own, and then calls last.
func (g *generator) nested(last func()) {
	defer g.enter()()
	first := len(g.scope)
	for range 1 + g.IntN(3) {
		g.statement()
	}
	g.observe(first)
	last()
}

func (g *generator) statement() {
	g.statements--
	g.current.cost += g.repeats
	kinds := []func(){g.declaration, g.declaration, g.declaration, g.assignment, g.assignment, g.assignment, g.assignment, g.effectStatement,
		g.sample, g.sample, g.sample, g.roughSum}
	if g.inLoop || g.chance(40) {
		kinds = append(kinds, g.guardedJump, g.guardedJump)
	}
	if g.indent < maxIndent && g.statements > 0 {
		kinds = append(kinds, g.conditional, g.conditional, g.conditional, g.loop, g.loop, g.loop, g.cases)
	}
	pick(g, kinds...)()
}

// define declares a variable that is never assigned, and so keeps its expression's bound.
func (g *generator) define(e expression) {
	name := g.freshName()
	g.line("%s = %s;", declarator(e.t, name), e.text)
	g.scope = append(g.scope, variable{name: name, t: e.t, bound: e.bound})
}

func (g *generator) declaration() {
	t := g.valueType()
	if t.IsNumeric() && g.chance(30) {
		g.define(g.expression(t, 3))
		return
	}
	if len(g.functions) > 0 && g.chance(40) {
		if result := pick(g, g.functions...).result; result != types.VoidType {
			t = result
		}
	}
	g.define(g.fit(g.effect(t, 2), variableBound))
	declared := &g.scope[len(g.scope)-1]
	declared.bound, declared.mutable = variableBound, true
}

func (g *generator) assignment() {
	target, found := g.place(nil, nil)
	if !found {
		g.declaration()
		return
	}
	g.line("%s;", g.update(target).text)
	if g.chance(30) {
		g.show(target)
	}
}

func (g *generator) effectStatement() {
	if len(g.functions) > 0 {
		if e, ok := g.callOf(pick(g, g.functions...), 2); ok {
			g.line("%s;", e.text)
			return
		}
	}
	g.line("%s;", g.effect(types.BoolType, 2).text)
}

func (g *generator) condition() string {
	if g.chance(25) {
		return g.effect(types.BoolType, 2).text
	}
	return g.comparison(2).text
}

func (g *generator) conditional() {
	g.line("if (%s) {", g.condition())
	g.nested(g.perhapsJump)
	for g.chance(20) {
		g.line("} else if (%s) {", g.condition())
		g.nested(g.perhapsJump)
	}
	if g.chance(50) {
		g.line("} else {")
		g.nested(g.perhapsJump)
	}
	g.line("}")
}

func (g *generator) perhapsJump() {
	if g.chance(25) {
		g.jump()
	}
}

func (g *generator) guardedJump() {
	g.line("if (%s)", g.condition())
	defer g.enter()()
	g.jump()
}

// jump writes one statement, which leaves main seldom enough that most of it runs.
func (g *generator) jump() {
	switch {
	case g.inLoop && g.chance(75):
		g.line(pick(g, "break;", "continue;"))
	case g.inSwitch && g.chance(60):
		g.line("break;")
	case !g.current.pure && g.chance(6):
		g.line("discard;")
	case g.current.name != "" || g.chance(15):
		g.returnStatement()
	default:
		g.line("%s.w += 1.0;", g.color())
	}
}

func (g *generator) returnStatement() {
	if t := g.current.result; t == types.VoidType {
		g.line("return;")
	} else {
		g.line("return %s;", g.stored(t).text)
	}
}

func (g *generator) loop() {
	turns := 1 + g.IntN(4)
	if g.repeats*turns > maxCost/8 {
		g.conditional()
		return
	}
	defer func(repeats int, inLoop bool) { g.repeats, g.inLoop = repeats, inLoop }(g.repeats, g.inLoop)
	g.repeats, g.inLoop = g.repeats*(turns+1), true
	counter := variable{name: fmt.Sprint("i", len(g.scope)), t: types.IntType, bound: float64(turns + 1)}
	if g.modern && g.chance(50) {
		g.freeLoop(counter, turns)
		return
	}
	switch name := counter.name; g.IntN(5) {
	case 0:
		counter.t = types.FloatType
		g.line("for (float %s = -0.5; %[1]s < %d.0 * 0.75 - 0.6; %[1]s += 0.75) {", name, turns)
	case 1:
		counter.limit = turns
		g.line("for (int %s = %d; %[1]s >= 0; %[1]s--) {", name, turns-1)
	case 2:
		g.line("for (int %s = -1; %[1]s <= %d; %[1]s += 2) {", name, turns)
	default:
		counter.limit = turns
		g.line("for (int %s = 0; %[1]s %s %d; ++%[1]s) {", name, pick(g, "<", "<", "!="), turns)
	}
	g.scope = append(g.scope, counter)
	g.nested(g.seldomJump)
	g.scope = g.scope[:len(g.scope)-1]
	g.line("}")
}

func (g *generator) seldomJump() {
	if g.chance(8) {
		g.jump()
	}
}

// freeLoop writes a loop of a form that WebGL 1 forbids. Its counter can be read afterwards.
func (g *generator) freeLoop(counter variable, turns int) {
	name, limit, end := counter.name, fmt.Sprint(turns), "}"
	if g.chance(60) {
		limit = fmt.Sprintf("min(%s + 2, %d)", g.expression(types.IntType, 1).operand(), turns)
	}
	also := ""
	if g.chance(40) {
		also = " && " + g.effect(types.BoolType, 1).operand()
	}
	g.line("int %s = 0;", name)
	g.scope = append(g.scope, counter)
	switch g.IntN(4) {
	case 0:
		g.line("while (%s++ < %s%s) {", name, limit, also)
	case 1:
		g.line("do {")
		end = fmt.Sprintf("} while (++%s < %s%s);", name, limit, also)
	case 2:
		g.line("for (;;) {")
		g.line("    if (++%s > %s) break;", name, limit)
	default:
		step := ""
		if target, found := g.place(nil, nil); found && g.chance(50) {
			step = ", " + g.update(target).text
		} else if g.chance(70) {
			step = ", " + g.effect(types.BoolType, 2).operand()
		}
		g.line("for (; %s < %s%s; %[1]s++%[4]s) {", name, limit, also, step)
	}
	g.nested(g.seldomJump)
	g.line("%s", end)
}

func (g *generator) cases() {
	if !g.modern {
		g.conditional()
		return
	}
	defer func(inSwitch bool) { g.inSwitch = inSwitch }(g.inSwitch)
	g.inSwitch = true
	kind, suffix, shift := types.Int, "", g.IntN(3)
	if g.version > 100 && g.chance(25) {
		kind, suffix, shift = types.Uint, "u", 0
	}
	selector := fill(pick(g, append(g.since(300, "(A & T(3))", "(A & T(3))"), "clamp(A, T(0), T(4))")...), g.effect(types.ScalarOf(kind), 1))
	g.line("switch (%s - %d%s) {", selector, shift, suffix)
	labels := g.Perm(5)[:1+g.IntN(5)]
	for i, label := range labels {
		if label == 4 {
			g.line("default:")
		} else {
			g.line("case %d%s:", label-shift, suffix)
		}
		if i == len(labels)-1 || g.chance(80) {
			g.line("{")
			g.nested(g.endCase)
			g.line("}")
		}
	}
	g.line("}")
}

func (g *generator) endCase() {
	if g.chance(50) {
		g.line("break;")
	} else {
		g.perhapsJump()
	}
}
