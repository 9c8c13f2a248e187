package llvm_test

import (
	"fmt"
	"strings"
	"testing"

	printer "github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/shadergen"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

func start(t testing.TB, text, language string, stage types.Stage) *pipeline.Compilation {
	t.Helper()
	c, err := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: "shader", Text: text}}, Language: language,
		Stage: stage.Extension(), Passes: passes.Options{Verify: true}})
	if err != nil || c.Fault != nil {
		t.Fatal(err, c.Fault)
	}
	return c
}

func accept(t testing.TB, text, language string, stage types.Stage) *pipeline.Compilation {
	t.Helper()
	c := start(t, text, language, stage)
	if c.Failed() {
		d := c.Diagnostics[0]
		t.Fatalf("%s, at %s", d.Message, strings.Split(text, "\n")[c.Sources.Position(d.Span.Start).Line-1])
	}
	return c
}

func read(t testing.TB, text string) *pipeline.Compilation {
	t.Helper()
	return accept(t, text, pipeline.IR, types.Fragment)
}

// levels returns a shader's Top IR and its Bottom IR.
func levels(t testing.TB, text string, stage types.Stage, physical bool) []*ir.Module {
	t.Helper()
	c := accept(t, text, pipeline.GLSL, stage)
	options := c.PassOptions(c.Output())
	options.Target.PhysicalIO = physical
	bottom, report := c.Optimize(options)
	if report.Failed() {
		t.Fatal(report)
	}
	return []*ir.Module{c.Top, bottom}
}

func requireSame(t *testing.T, first, second string) {
	t.Helper()
	want, got := strings.Split(first, "\n"), strings.Split(second+"(the end)", "\n")
	for i := 0; first != second; i++ {
		if i == len(want) || want[i] != got[i] {
			t.Fatalf("line %d came back as\n%s\nafter\n%s", i+1, got[i], strings.Join(want[max(i-2, 0):min(i+1, len(want))], "\n"))
		}
	}
}

// declarations spells all that a module says outside its functions, from the IR itself.
func declarations(m *ir.Module) string {
	var out strings.Builder
	var describe func(t *types.Type)
	describe = func(t *types.Type) {
		fmt.Fprintln(&out, t, t.Innermost().Block, t.SpecLen != nil)
		for _, field := range t.Innermost().Fields {
			fmt.Fprintf(&out, "%s %+v ", field.Name, field.Qualifiers)
			describe(field.Type)
		}
	}
	fmt.Fprintf(&out, "%v %v %v %v %v %v %v %+v\n", m.Level, m.Stage, m.Env, m.Version, m.Language, m.Extensions, m.FloatPrecision, m.Modes)
	for _, g := range m.Globals {
		fmt.Fprintf(&out, "%s %s %+v %v %v ", g.Name, g.Space, g.Qualifiers, g.Init, g.StaticUse)
		describe(g.Type)
	}
	for _, s := range m.Specs {
		fmt.Fprintln(&out, s.Name, s.ID, s.Op, s.Default.Type, s.Default, len(s.Args))
	}
	return out.String()
}

func TestTextSurvivesReading(t *testing.T) {
	for _, shader := range append(testkit.Pitfalls(t), testkit.Shaders(t, "compiler/testdata/dialect/*")...) {
		t.Run(shader.Name, func(t *testing.T) {
			for _, m := range levels(t, shader.Text, shader.Stage, shader.Name == "textures.frag") {
				text := printer.Print(m).Text
				again := read(t, text).Top
				requireSame(t, text, printer.Print(again).Text)
				requireSame(t, declarations(m), declarations(again))
			}
		})
	}
}

// picture runs a few pixels, with every number among the uniforms and inputs set.
func picture(t *testing.T, m *ir.Module) (pixels []string) {
	machine, err := interp.New(m)
	if err != nil {
		t.Fatal(err)
	}
	for i, leaf := range append(machine.Leaves(types.Uniform), machine.Leaves(types.Input)...) {
		if leaf.Type.IsNumeric() && !strings.HasPrefix(leaf.Path, "gl_") {
			numbers := make([]float64, leaf.Type.Scalars())
			for j := range numbers {
				numbers[j] = float64((i*7+j*3)%5) + 0.25
			}
			machine.Set(leaf.Path, numbers...)
		}
	}
	for x := range 3 {
		pixel, err := machine.Pixel(5*x, 3*x)
		pixels = append(pixels, fmt.Sprint(pixel.Color(), pixel.Discarded, err))
	}
	return pixels
}

func TestGeneratedShadersKeepTheirMeaning(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			for _, m := range levels(t, shadergen.Generate(seed), types.Fragment, false) {
				again := read(t, printer.Print(m).Text).Top
				if want, got := fmt.Sprint(picture(t, m)), fmt.Sprint(picture(t, again)); got != want || again.Level != m.Level {
					t.Fatalf("level %d came back as %d, and draws %s, not %s", m.Level, again.Level, got, want)
				}
				// Reading drops code that nothing reaches, so the text settles from here on.
				text := printer.Print(again).Text
				requireSame(t, text, printer.Print(read(t, text).Top).Text)
			}
		})
	}
}
