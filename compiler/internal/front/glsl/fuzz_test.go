package glsl_test

import (
	"slices"
	"testing"

	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/pipeline/pipelinetest"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// FuzzCheck takes any text as any stage, and to any version. The editor's survey must bear it too.
func FuzzCheck(f *testing.F) {
	for _, shader := range slices.Concat(testkit.Shaders(f, "compiler/internal/front/glsl/testdata/*/*"), testkit.Pitfalls(f)) {
		f.Add(shader.Text, uint8(shader.Stage), uint8(0))
	}
	versions := append([]string{""}, pipeline.GLSLVersions...)
	f.Fuzz(func(t *testing.T, source string, stageNumber, versionNumber uint8) {
		stage := types.Stage(stageNumber) % (types.Compute + 1)
		config := pipeline.Config{Parts: []pipeline.Part{{Name: "fuzz", Text: source}}, Stage: stage.Extension(), Version: versions[int(versionNumber)%len(versions)]}
		glsl.Survey(glsl.Options{Input: config.Input(), Stage: stage})
		pipelinetest.Sound(t, config)
	})
}
