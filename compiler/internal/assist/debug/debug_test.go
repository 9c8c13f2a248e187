package debug

import (
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

const source = `precision highp float;
varying vec2 uv;
float halve(float x) {
    return x * 0.5;
}
void main() {
    float sum = 8.0;
    for (int i = 0; i < 2; i++) {
        sum = halve(sum);
    }
    if (gl_FragCoord.x > 1.0) sum += sqrt(uv.x - gl_FragCoord.x);
    gl_FragColor = vec4(sum);
}
`

func compile(t *testing.T, text string) *pipeline.Compilation {
	t.Helper()
	c, err := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: "shader", Text: text}}})
	if err != nil || c.Failed() {
		t.Fatal(err, c.Report, text)
	}
	return c
}

func machine(t *testing.T, module *ir.Module) *interp.Machine {
	t.Helper()
	m, err := interp.New(module)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func record(t *testing.T, x int) (trace *Trace, lineAt func(position int) int) {
	c := compile(t, source)
	lineOf := func(span diag.Span) int { return c.Sources.Position(span.Start).Line }
	trace = Record(c.Top, machine(t, c.Top), x, 0, lineOf)
	return trace, func(position int) int { return lineOf(trace.Span(position)) }
}

func TestStepping(t *testing.T) {
	trace, lineAt := record(t, 0)
	walk := func(position, direction int, stride Stride) (lines []int) {
		for last := -1; position != last; last, position = position, trace.Step(position, direction, stride) {
			lines = append(lines, lineAt(position))
		}
		return lines
	}
	into := []int{7, 8, 9, 4, 9, 8, 8, 9, 4, 9, 8, 8, 11, 12}
	if got := walk(trace.First(), 1, Into); !slices.Equal(got, into) {
		t.Errorf("stepping into calls visits %v, want %v", got, into)
	}
	slices.Reverse(into)
	if got := walk(trace.Last(), -1, Into); !slices.Equal(got, into) {
		t.Errorf("stepping back visits %v, want %v", got, into)
	}
	if got, want := walk(trace.First(), 1, Over), []int{7, 8, 9, 8, 8, 9, 8, 8, 11, 12}; !slices.Equal(got, want) {
		t.Errorf("stepping over calls visits %v, want %v", got, want)
	}
	inside := trace.First()
	for lineAt(inside) != 4 {
		inside = trace.Step(inside, 1, Into)
	}
	again := trace.Step(inside, 1, Again)
	if first, second := trace.Events[inside].Result, trace.Events[again].Result; first.String() != "4" || second.String() != "2" {
		t.Errorf("the function returns %v and then %v", &first, &second)
	}
	if calls := trace.Calls(inside); len(calls) != 1 || lineAt(calls[0]) != 9 || lineAt(trace.Step(inside, 1, Out)) != 9 {
		t.Errorf("the calls under way are %v", calls)
	}
}

func TestFirstNaN(t *testing.T) {
	if trace, _ := record(t, 0); trace.FirstNonFinite != -1 || trace.Color != [4]float64{2, 2, 2, 2} {
		t.Errorf("a sound pixel has a NaN at %d and the colour %v", trace.FirstNonFinite, trace.Color)
	}
	if trace, _ := record(t, 3); trace.FirstNonFinite < 0 || trace.Events[trace.FirstNonFinite].Value.Op != ir.OpSqrt {
		t.Errorf("the NaN is put at event %d", trace.FirstNonFinite)
	}
}

// drawn runs a probe as the preview gets it: as GLSL for WebGL2.
func drawn(t *testing.T, probe *ir.Module) *interp.Machine {
	t.Helper()
	c := compile(t, source)
	c.Top, c.Config.Passes.Verify = probe, true
	output, report := c.GLSL(pipeline.WebGL2)
	if report.Failed() {
		t.Fatal(report)
	}
	testkit.ValidateGLSL(t, output.Text, types.Fragment, types.OpenGL)
	return machine(t, compile(t, output.Text).Top)
}

func TestPaint(t *testing.T) {
	c := compile(t, source)
	at := strings.Index(source, "- gl_FragCoord")
	painting, found := Paint(c.Top, c.Sources.Files[0].Span(at, at+1))
	if want := c.Sources.Files[0].Span(at-len("uv.x "), at+len("- gl_FragCoord.x")); !found || painting.Span != want {
		t.Fatalf("painted %v, want %v", painting.Span, want)
	}
	m := drawn(t, painting.Module)
	if in, _ := m.Pixel(3, 0); in.Color() != [4]float64{-3.5} {
		t.Errorf("the painted value is %v", in.Color())
	}
	if in, _ := m.Pixel(0, 0); !in.Discarded {
		t.Error("a pixel that never reaches the expression is painted")
	}
}

func TestHeatAgreesWithTheTrace(t *testing.T) {
	m := drawn(t, Heat(compile(t, source).Top))
	for _, x := range []int{0, 3} {
		trace, _ := record(t, x)
		if in, _ := m.Pixel(x, 0); in.Color()[0] != float64(trace.Operations) {
			t.Errorf("pixel %d has a heat of %v, but ran %d operations", x, in.Color()[0], trace.Operations)
		}
	}
}

func TestInputs(t *testing.T) {
	probe, names := Inputs(compile(t, source).Top)
	m := drawn(t, probe)
	m.Vary("uv", func(x, y float64) [4]float64 { return [4]float64{2 * x, 3 * y} })
	for i, want := range [][4]float64{{1, 1.5}, {2, 0}, {0, 3}} {
		m.Set(InputSelector, float64(3*slices.Index(names, "uv")+i))
		if in, _ := m.Pixel(0, 0); in.Color() != want {
			t.Errorf("choice %d draws %v, want %v", i, in.Color(), want)
		}
	}
}
