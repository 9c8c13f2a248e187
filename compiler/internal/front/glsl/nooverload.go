package glsl

import (
	"fmt"
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
)

// noOverload explains a call that nothing takes.
func (c *checker) noOverload(site *callSite, own []*function, builtin []*builtins.Function) {
	span := site.name.Span
	for _, f := range builtins.Overloads(site.name.Text) {
		if takesExactly(f.Params, site.types) && f.Availability.Hint(c.target) != "" {
			c.errorf(span, "%s needs %s", site.String(), f.Availability.Hint(c.target)).
				Note("this is a %s shader in %s", c.stage, c.version.Title())
			return
		}
	}
	if c.file.MayBeLost(site.name) && len(own) > 0 {
		return
	}
	d := c.errorf(span, "there is no function %s", site.String())
	var candidates []candidate
	for _, f := range own {
		candidates = append(candidates, f)
	}
	for _, f := range builtin {
		candidates = append(candidates, f)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return site.misfits(a.Parameters()) - site.misfits(b.Parameters()) })
	c.hintArgument(d, site, candidates[0].Parameters())
	const shown = 3
	for _, f := range candidates[:min(shown, len(candidates))] {
		d.Note("there is %s", f)
	}
}

type candidate interface {
	builtins.Candidate
	fmt.Stringer
}

// misfits scores how badly the arguments suit parameters. A wrong kind of the right shape counts least.
func (s *callSite) misfits(params []builtins.Param) int {
	score := 4 * max(len(params)-len(s.types), len(s.types)-len(params))
	for i, t := range s.types[:min(len(params), len(s.types))] {
		switch to := params[i].Type; {
		case t == to:
		case t.IsNumeric() && to.IsNumeric() && t.WithScalar(to.Scalar) == to && t.Scalar < to.Scalar:
			score++
		default:
			score += 3
		}
	}
	return score
}

func (c *checker) hintArgument(d *diag.Diagnostic, site *callSite, params []builtins.Param) {
	for i := 0; len(params) == len(site.types) && i < len(params); i++ {
		if from, to := site.types[i], params[i].Type; !c.target.Converts(from, to) {
			d.Underline(site.Args[i].Extent())
			if from.IsNumeric() && to.IsNumeric() {
				c.hintConversion(d, site.args[i], to)
			}
			return
		}
	}
}
