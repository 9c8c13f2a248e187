package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/types"
)

// link checks a fragment shader against the vertex shader before it, and drops from both what the
// optimised fragment shader does not read.
func (c *Compilation) link(vertex *Compilation) Report {
	if vertex.Top.Stage != types.Vertex || c.Top.Stage != types.Fragment {
		return c.run(func(diags *diag.List) error {
			diags.Errorf(c.Parts[0].Span(0, 0), "only a vertex and a fragment shader can be linked, not a %s and a %s shader", vertex.Top.Stage, c.Top.Stage)
			return nil
		})
	}
	optimised, report := c.Optimize(c.PassOptions(c.Output()))
	if report.Failed() {
		return report
	}
	c.linked = optimised
	return c.run(func(diags *diag.List) error {
		passes.Link(vertex.Top, optimised, diags)
		return nil
	})
}
