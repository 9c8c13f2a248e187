package interp

import (
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func must(t testing.TB, c *pipeline.Compilation, report pipeline.Report) {
	t.Helper()
	for _, d := range report.Diagnostics {
		t.Log(c.Sources.Render(d))
	}
	if report.Failed() {
		t.Fatal("the shader does not compile:", report.Fault)
	}
}

func compile(t testing.TB, stage, target, text string) *pipeline.Compilation {
	t.Helper()
	config := pipeline.Config{Stage: stage, Target: target, Parts: []pipeline.Part{{Name: "shader", Text: text}}}
	config.Passes.Verify = true
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	must(t, c, c.Report)
	return c
}

func machine(t testing.TB, module *ir.Module) *Machine {
	t.Helper()
	m, err := New(module)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// everyForm tests a shader as Top IR, and for each target as Bottom IR and as regenerated GLSL.
func everyForm(t *testing.T, stage, text string, test func(t *testing.T, m *Machine)) {
	t.Run("top", func(t *testing.T) { test(t, machine(t, compile(t, stage, "", text).Top)) })
	for _, target := range []string{"vector", "scalar", "minimal"} {
		t.Run(target, func(t *testing.T) {
			c := compile(t, stage, target, text)
			bottom, report := c.Bottom(c.Output())
			must(t, c, report)
			test(t, machine(t, bottom))
			output, report := c.GLSL(c.Output())
			must(t, c, report)
			t.Run("glsl", func(t *testing.T) { test(t, machine(t, compile(t, stage, "", output.Text).Top)) })
		})
	}
}

// expect checks variables, given as a path and then its value.
func expect(t *testing.T, in *Invocation, err error, pairs ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(pairs); i += 2 {
		if got := in.Get(pairs[i]); got == nil || got.String() != pairs[i+1] {
			t.Errorf("%s is %v, want %s", pairs[i], got, pairs[i+1])
		}
	}
}
