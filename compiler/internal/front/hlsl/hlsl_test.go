package hlsl_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/hlsl"
	"github.com/selenite/selenite/compiler/internal/front/lower"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/pipeline/pipelinetest"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// check returns the verified Top IR, or else the errors as "line: message".
func check(t testing.TB, stage types.Stage, source string) (*ir.Module, []string) {
	t.Helper()
	var sources diag.Sources
	var list diag.List
	var module *ir.Module
	if unit := hlsl.Check(hlsl.Options{Input: preprocess.Input{Sources: &sources, Parts: []*diag.File{sources.Add("test.hlsl", source)}}, Stage: stage}, &list); unit != nil {
		module = lower.Lower(unit, &list)
	}
	var errors []string
	for _, d := range list.Items {
		if d.Severity == diag.Error {
			errors = append(errors, fmt.Sprintf("%d: %s", sources.Position(d.Span.Start).Line, d.Message))
		}
	}
	if errors != nil {
		return nil, errors
	}
	if err := ir.Verify(module); err != nil {
		t.Fatal(err)
	}
	return module, nil
}

func compile(t testing.TB, stage types.Stage, source string) *ir.Module {
	t.Helper()
	module, errors := check(t, stage, source)
	if errors != nil {
		t.Fatalf("%s\nin %s", strings.Join(errors, "\n"), source[:min(len(source), 500)])
	}
	return module
}

func instructions(m *ir.Module, op ir.Op) (found []*ir.Value) {
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			if v.Op == op {
				found = append(found, v)
			}
		})
	}
	return found
}

const shaders = "compiler/internal/front/hlsl/testdata/*.hlsl"

func stageOf(name string) types.Stage {
	stage, _ := types.StageNamed(strings.Split(filepath.Base(name), ".")[1])
	return stage
}

func configOf(stage types.Stage, source string) pipeline.Config {
	return pipeline.Config{Parts: []pipeline.Part{{Name: "test.hlsl", Text: source}},
		Language: pipeline.HLSL, Stage: stage.Extension(), Passes: passes.Options{Verify: true}}
}

func TestOutputsPassValidators(t *testing.T) {
	for _, shader := range testkit.Shaders(t, shaders) {
		t.Run(shader.Name, func(t *testing.T) {
			stage := stageOf(shader.Name)
			c, err := pipeline.Start(configOf(stage, shader.Text))
			if err != nil || c.Failed() {
				_, errors := check(t, stage, shader.Text)
				t.Fatal(err, errors)
			}
			glsl, report := c.GLSL(c.Output())
			binary, more := c.SPIRV()
			report.Add(more)
			if report.Failed() {
				t.Fatalf("%+v", report)
			}
			testkit.ValidateGLSL(t, glsl.Text, stage, types.Vulkan)
			testkit.ValidateSPIRV(t, binary.Bytes(), types.Vulkan)
		})
	}
}

func FuzzCheck(f *testing.F) {
	for _, shader := range testkit.Shaders(f, shaders) {
		f.Add(shader.Text, uint8(stageOf(shader.Name)))
	}
	f.Add("static Texture2D unused; Texture2D a, b; float4 main(int n : N) : SV_Target { return (n ? a : b)[0]; }", uint8(types.Fragment))
	for _, c := range valueCases {
		f.Add(c.source(), uint8(types.Fragment))
	}
	f.Fuzz(func(t *testing.T, source string, stage uint8) {
		pipelinetest.Sound(t, configOf(types.Stage(stage)%(types.Compute+1), source))
	})
}
