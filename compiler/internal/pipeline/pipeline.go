// Package pipeline takes a shader through the compiler's stages, each only when its result is asked for.
// The public API, the command line and the page's service are all built on it.
package pipeline

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// Report is what a stage has to say.
type Report struct {
	// Diagnostics blame the shader.
	Diagnostics []*diag.Diagnostic
	// Fault blames the compiler.
	Fault error
}

// Failed reports whether the stage has no result.
func (r Report) Failed() bool {
	return r.Fault != nil || slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })
}

// Add appends another stage's report, leaving out what was said already.
func (r *Report) Add(other Report) {
	r.Fault = cmp.Or(r.Fault, other.Fault)
	for _, d := range other.Diagnostics {
		if !slices.ContainsFunc(r.Diagnostics, func(said *diag.Diagnostic) bool { return said.Span == d.Span && said.Message == d.Message }) {
			r.Diagnostics = append(slices.Clip(r.Diagnostics), d)
		}
	}
}

// Compilation is a shader that has been through its front end. Its methods run later stages, and
// report only on those; they must not be called when the front end has Failed.
type Compilation struct {
	Config  Config
	Sources diag.Sources
	// Parts are the files of Config.Parts.
	Parts []*diag.File
	// Report is the front end's.
	Report
	// Tree is nil for SPIR-V and IR input.
	Tree *tree.Unit
	// Top is changed only by linking, or under Config.OneOutput. For IR input it has the level of the text.
	Top *ir.Module

	settings
	// linked stands in for Top once a fragment shader has lost the inputs that its vertex shader no longer writes.
	linked  *ir.Module
	bottoms map[ir.Target]*tailored
}

// Start runs the front end. The error is for a configuration that makes no sense.
func Start(config Config) (*Compilation, error) {
	parsed, err := config.parse()
	if err != nil {
		return nil, err
	}
	c := &Compilation{Config: config, settings: parsed, bottoms: map[ir.Target]*tailored{}}
	if config.Vertex != nil {
		c.Sources.Files = slices.Clone(config.Vertex.Sources.Files)
	}
	c.Parts = config.addParts(&c.Sources)
	c.Report = c.run(c.read)
	if config.Vertex != nil && !c.Failed() {
		c.Add(c.link(config.Vertex))
	}
	return c, nil
}

// run runs a stage. A panic in it is a fault of the compiler, and must not take the host down.
func (c *Compilation) run(stage func(diags *diag.List) error) (report Report) {
	var diags diag.List
	defer func() {
		if cause := recover(); cause != nil {
			report.Fault = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
		report.Diagnostics = c.blameUser(diags.Items)
	}()
	report.Fault = stage(&diags)
	return report
}

// blameUser moves the errors that point into a wrapper to the user's own text, and drops such warnings.
func (c *Compilation) blameUser(found []*diag.Diagnostic) (kept []*diag.Diagnostic) {
	var anchor diag.Span
	for i, part := range c.Config.Parts {
		if !part.Wrapper {
			anchor = c.Parts[i].Span(c.Config.Anchor, c.Config.Anchor)
		}
	}
	for _, d := range found {
		at := slices.Index(c.Parts, cmp.Or(c.Sources.File(d.Span.Start), c.Parts[0]))
		if at >= 0 && c.Config.Parts[at].Wrapper {
			if d.Severity == diag.Warning {
				continue
			}
			d.Span, d.Related = anchor, nil
		}
		kept = append(kept, d)
	}
	return kept
}
