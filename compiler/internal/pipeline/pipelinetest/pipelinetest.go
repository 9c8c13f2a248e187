// Package pipelinetest holds the fuzz targets of all readers to one standard.
package pipelinetest

import (
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

// Sound compiles any input at all to every output. The input may be refused at any stage, but the
// compiler must have no fault, the IR must verify after each pass, and the GLSL must compile again
// unless it needs an extension that the front end does not read.
func Sound(t testing.TB, config pipeline.Config) {
	t.Helper()
	config.Passes.Verify = true
	c := start(t, config)
	if !passed(t, c, c.Report) {
		return
	}
	_, report := c.LLVM(c.Top)
	passed(t, c, report)
	_, report = c.SPIRV()
	passed(t, c, report)
	if output, report := c.GLSL(c.Output()); passed(t, c, report) && !pipeline.EnablesUnknownExtension(output.Text) {
		recompile(t, c, output.Text)
	}
}

func recompile(t testing.TB, from *pipeline.Compilation, text string) {
	t.Helper()
	config := pipeline.Config{Parts: []pipeline.Part{{Name: "regenerated", Text: text}}, Stage: from.Top.Stage.Extension(), Env: from.Output().Resolved(from.Top).Env.String()}
	config.Passes.Verify = true
	if c := start(t, config); !passed(t, c, c.Report) {
		t.Fatalf("the regenerated GLSL is refused:\n%s\n%s", c.Sources.Render(firstError(c.Report)), text)
	}
}

func start(t testing.TB, config pipeline.Config) *pipeline.Compilation {
	t.Helper()
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// passed reports whether a stage has a result, and fails the test for a fault.
func passed(t testing.TB, c *pipeline.Compilation, report pipeline.Report) bool {
	t.Helper()
	if report.Fault != nil {
		t.Fatal(report.Fault)
	}
	for _, d := range report.Diagnostics {
		c.Sources.Render(d) // A span outside its file panics here.
	}
	return !report.Failed()
}

func firstError(report pipeline.Report) *diag.Diagnostic {
	for _, d := range report.Diagnostics {
		if d.Severity == diag.Error {
			return d
		}
	}
	return nil
}
