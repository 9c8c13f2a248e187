package passes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
)

const prelude = `#version 310 es
precision highp float;
precision highp int;
uniform vec4 u, v;
uniform int n;
uniform sampler2D tex;
out vec4 o;
#define X (gl_FragCoord.x - 2.0)
#define Y (gl_FragCoord.y - 2.0)
`

// shader completes statements, or declarations that include main, to a fragment shader.
func shader(text string) string {
	switch {
	case strings.HasPrefix(text, "#version"):
		return text
	case !strings.Contains(text, "main()"):
		text = "void main() {" + text + "}"
	}
	return prelude + text
}

func front(t testing.TB, config pipeline.Config, text string) *ir.Module {
	t.Helper()
	config.Parts = []pipeline.Part{{Name: "test", Text: text}}
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	if c.Failed() {
		t.Fatalf("the front end fails: %v %s", c.Fault, messages(c.Diagnostics))
	}
	return c.Top
}

func messages(diagnostics []*diag.Diagnostic) (all string) {
	for _, d := range diagnostics {
		all += d.Message + "\n"
	}
	return all
}

// run runs the passes under the verifier.
func run(t testing.TB, m *ir.Module, o passes.Options) *ir.Module {
	t.Helper()
	var diags diag.List
	o.Verify = true
	if err := passes.Run(m, o, &diags); err != nil || diags.HasErrors() {
		t.Fatalf("%v %s\n%v", err, messages(diags.Items), m)
	}
	return m
}

// picture interprets a few pixels, with a different number in each scalar of the uniforms.
func picture(t testing.TB, m *ir.Module) string {
	t.Helper()
	machine, err := interp.New(m)
	if err != nil {
		t.Fatal(err)
	}
	for i, leaf := range machine.Leaves(types.Uniform) {
		if leaf.Type.IsNumeric() {
			machine.Set(leaf.Path, []float64{3 + float64(i), 5.5, -1.25, 0.75}[:min(4, leaf.Type.Scalars())]...)
		}
	}
	var out strings.Builder
	err = machine.Draw(interp.Rect{Width: 6, Height: 4}, func(_, _ int, in *interp.Invocation) {
		if in.Discarded {
			out.WriteString("discarded\n")
		} else {
			fmt.Fprintln(&out, in.Color())
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// optimize runs the passes on a fragment shader, and checks that no step changes its picture.
func optimize(t *testing.T, text string, o passes.Options) *ir.Module {
	t.Helper()
	m := front(t, pipeline.Config{}, shader(text))
	want := picture(t, m)
	o.After = func(step passes.Step, m *ir.Module) {
		if step.Changed && !o.FastMath && picture(t, m) != want {
			t.Fatalf("step %d, %s, changes the picture:\n%v", step.Index, step.Name, m)
		}
	}
	return run(t, m, o)
}

func find(m *ir.Module, op ir.Op) (found []*ir.Value) {
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			if v.Op == op {
				found = append(found, v)
			}
		})
	}
	return found
}

type counts map[ir.Op]int

func (want counts) check(t *testing.T, m *ir.Module) {
	t.Helper()
	for op := range ir.NumOps {
		if count, asked := want[op]; asked && len(find(m, op)) != count {
			t.Errorf("%d of %v, want %d:\n%v", len(find(m, op)), op, count, m)
		}
	}
}
