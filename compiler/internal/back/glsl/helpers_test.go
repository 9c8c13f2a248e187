package glsl_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
)

// start runs the front end on a text, with the language and stage that the name gives.
func start(t testing.TB, name, text string, config pipeline.Config) *pipeline.Compilation {
	t.Helper()
	config.Parts = []pipeline.Part{{Name: name, Text: text}}
	config.Language, config.Stage = pipeline.Detect(name, text)
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	mustSucceed(t, c.Report, text)
	return c
}

func mustSucceed(t testing.TB, report pipeline.Report, text string) {
	t.Helper()
	if report.Failed() {
		for _, d := range report.Diagnostics {
			t.Error(d.Message)
		}
		t.Fatalf("%v in\n%s", report.Fault, text)
	}
}

func regenerate(t testing.TB, name, text string, config pipeline.Config) string {
	t.Helper()
	c := start(t, name, text, config)
	output, report := c.GLSL(c.Output())
	mustSucceed(t, report, text)
	return output.Text
}

// wantInOrder fails unless the text has the pieces, each after the one before.
func wantInOrder(t *testing.T, text string, pieces ...string) {
	t.Helper()
	rest := text
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			t.Fatalf("no %q at its place in\n%s", piece, text)
		}
	}
}

func fragment(globals, body string) string {
	return "#version 300 es\nprecision highp float;\nprecision highp int;\nuniform float u;\nuniform int n;\nout vec4 colour;\n" +
		globals + "\nvoid main() {\nvec2 p = gl_FragCoord.xy;\n" + body + "\n}\n"
}

// picture interprets a fragment shader over a few pixels. Every word of its blocks is different.
func picture(t *testing.T, m *ir.Module) (colours [][4]float64) {
	t.Helper()
	machine, err := interp.New(m)
	if err != nil {
		t.Fatal(err)
	}
	machine.Set("u", 0.75)
	machine.Set("n", 5)
	machine.Set("u_time", 1.25)
	machine.Set("u_resolution", 8, 4)
	for _, g := range m.Globals {
		if g.IsBlock() && g.Space >= types.Uniform {
			bytes := machine.Buffer(g.Type.Name)
			*bytes = nil
			for word := range 256 {
				*bytes = binary.LittleEndian.AppendUint32(*bytes, math.Float32bits(float32(word)))
			}
		}
	}
	err = machine.Draw(interp.Rect{Width: 8, Height: 4}, func(_, _ int, in *interp.Invocation) { colours = append(colours, in.Color()) })
	if err != nil {
		t.Fatal(err)
	}
	return colours
}

// wantSamePicture regenerates a fragment shader, and fails unless the output draws what the source does.
func wantSamePicture(t *testing.T, name, text string, config pipeline.Config) (output string) {
	t.Helper()
	output = regenerate(t, name, text, config)
	want, got := picture(t, start(t, name, text, config).Top), picture(t, start(t, "output.frag", output, pipeline.Config{}).Top)
	if !slices.Equal(want, got) {
		t.Fatalf("the source draws\n%v\nbut its output\n%v\n%s", want, got, output)
	}
	return output
}
