package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	gotypes "go/types"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// clause holds when the version, stage and environment are in its sets, and all its extensions are on.
type clause struct {
	versions     uint32
	stages, envs uint8
	extensions   []string
}

// condition holds when any of its clauses does.
type condition []clause

type extension struct {
	name     string
	versions uint32
	implies  []string
}

// versions has one entry for each bit of a clause's set, oldest first within a profile.
var versions = func() (all []types.Version) {
	for _, profile := range []types.Profile{types.ES, types.NoProfile, types.Compatibility} {
		for number := 100; number <= 460; number += 10 {
			if version := (types.Version{Number: number, Profile: profile}); version.Exists() {
				all = append(all, version)
			}
		}
	}
	return all
}()

var everywhere = clause{versions: 1<<len(versions) - 1, stages: 1<<(types.Compute+1) - 1, envs: 1<<types.OpenGL | 1<<types.Vulkan}

func versionsWhere(test func(types.Version) bool) condition {
	c := everywhere
	for i, version := range versions {
		if !test(version) {
			c.versions &^= 1 << i
		}
	}
	return condition{c}
}

func basicConditions() map[string]condition {
	terms := map[string]condition{
		"compatibility": versionsWhere(func(v types.Version) bool {
			return v.Profile == types.Compatibility || !v.IsES() && v.Number <= 140
		}),
	}
	for _, edge := range versions {
		family := map[bool]string{false: "gl", true: "es"}[edge.IsES()]
		related := func(v types.Version) bool { return v.IsES() == edge.IsES() }
		terms[family] = versionsWhere(related)
		terms[fmt.Sprint(family, edge.Number)] = versionsWhere(func(v types.Version) bool { return related(v) && v.Number >= edge.Number })
		terms[fmt.Sprint(family, "_below_", edge.Number)] = versionsWhere(func(v types.Version) bool { return related(v) && v.Number < edge.Number })
	}
	for stage := types.Vertex; stage <= types.Compute; stage++ {
		terms[stage.Extension()] = condition{{versions: everywhere.versions, stages: 1 << stage, envs: everywhere.envs}}
	}
	for _, env := range []types.Env{types.OpenGL, types.Vulkan} {
		terms[env.String()] = condition{{versions: everywhere.versions, stages: everywhere.stages, envs: 1 << env}}
	}
	return terms
}

func (d *definitions) addExtension(name string, implies []string) {
	c := everywhere
	c.versions, c.extensions = d.current[0].versions, []string{name}
	d.conditions[name] = condition{c}
	d.extensions = append(d.extensions, extension{name, c.versions, implies})
}

// parseCondition borrows Go's parser, in which & and | have the precedence wanted.
func (d *definitions) parseCondition(text string) condition {
	expr, err := parser.ParseExpr(strings.ReplaceAll(text, "<", "_below_"))
	if err != nil {
		d.fail("%v", err)
	}
	return d.evaluate(expr)
}

func (d *definitions) evaluate(expr ast.Expr) condition {
	if binary, ok := ast.Unparen(expr).(*ast.BinaryExpr); ok {
		if binary.Op == token.AND {
			return d.evaluate(binary.X).and(d.evaluate(binary.Y))
		}
		return d.evaluate(binary.X).or(d.evaluate(binary.Y))
	}
	name := gotypes.ExprString(ast.Unparen(expr))
	c, known := d.conditions[name]
	if !known {
		d.fail("there is no condition %s", name)
	}
	return c
}

func (c condition) and(other condition) (both condition) {
	for _, a := range c {
		for _, b := range other {
			extensions := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.extensions, b.extensions))))
			both = both.with(clause{a.versions & b.versions, a.stages & b.stages, a.envs & b.envs, extensions})
		}
	}
	return both
}

func (c condition) or(other condition) condition {
	for _, next := range other {
		c = c.with(next)
	}
	return c
}

// with adds a clause, keeping the condition free of clauses that add nothing.
func (c condition) with(next clause) condition {
	if next.versions == 0 || next.stages == 0 || next.envs == 0 || slices.ContainsFunc(c, next.within) {
		return c
	}
	var kept condition
	for i, old := range c {
		alike := old.envs == next.envs && slices.Equal(old.extensions, next.extensions)
		if alike && (old.stages == next.stages || old.versions == next.versions) {
			next.versions, next.stages = next.versions|old.versions, next.stages|old.stages
			return slices.Concat(c[:i], c[i+1:]).with(next)
		}
		if !old.within(next) {
			kept = append(kept, old)
		}
	}
	return append(kept, next)
}

func (c clause) within(wider clause) bool {
	return c.versions&^wider.versions == 0 && c.stages&^wider.stages == 0 && c.envs&^wider.envs == 0 &&
		!slices.ContainsFunc(wider.extensions, func(name string) bool { return !slices.Contains(c.extensions, name) })
}
