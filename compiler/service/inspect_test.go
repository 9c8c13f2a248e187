//go:build !lean

package service

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/samples"
)

func subjectOf(source string) protocol.Subject {
	return protocol.Subject{Program: project.Program{Source: source}, Tab: project.Main}
}

func TestEverySampleCanBeProbedAndCompared(t *testing.T) {
	for _, sample := range samples.Gallery() {
		var s Service
		subject := protocol.Subject{Program: sample.Program, Tab: sample.CurrentTab()}
		comparison := ask(t, &s, protocol.Compare, subject)
		if (comparison.Problem != "") != (sample.Stage == "comp") {
			t.Errorf("%s: %q", sample.ID, comparison.Problem)
		}
		if comparison.Problem != "" {
			continue
		}
		if (comparison.Source == nil) != (sample.Language == "hlsl") || comparison.Steps == 0 {
			t.Errorf("%s has the source %v, and %d steps", sample.ID, comparison.Source, comparison.Steps)
		}
		if whole := ask(t, &s, protocol.Bisect, protocol.BisectRequest{Subject: subject, Steps: comparison.Steps}); whole.Pass.Fragment != comparison.Regenerated.Fragment {
			t.Errorf("%s: bisection does not end at the regenerated shader", sample.ID)
		}
		for _, draws := range []string{protocol.ProbeInputs, protocol.ProbeHeat} {
			probed := ask(t, &s, protocol.Probe, protocol.ProbeRequest{Subject: subject, Draws: draws})
			if probed.Pass == nil {
				t.Fatalf("%s: %s", sample.ID, probed.Problem)
			}
			testkit.ValidateGLSL(t, probed.Pass.Fragment, types.Fragment, types.OpenGL)
		}
	}
}

func TestDebuggerExplainsHowAPixelEnded(t *testing.T) {
	for body, want := range map[string]string{
		"c = texture(iChannel0, p) * iTime;":        "(0, 0.4, 2, 1)",
		"discard;":                                  "Discarded",
		"for (c.x = 0.0; c.x < 1.0;) c.y += iTime;": "Stopped: the shader is still running after 3000000 steps (only the first 500000 steps are kept)",
		"": "(0, 0, 0, 1)",
	} {
		frame := protocol.Frame{Uniforms: map[string][]float64{"iTime": {2}}, Texels: []byte{0, 51, 255, 10},
			Textures: []protocol.FrameTexture{{Name: "iChannel0", Size: [3]int{1, 1, 1}}}}
		for _, level := range []string{"top", "bottom"} {
			request := protocol.DebugRequest{Subject: subjectOf("void mainImage(out vec4 c, vec2 p) { " + body + " }"), Level: level, Frame: frame, Move: protocol.GoToLast}
			if view := ask(t, new(Service), protocol.Debug, request); view.Outcome != want {
				t.Errorf("%s of %q ends as %q %s", level, body, view.Outcome, view.Problem)
			}
		}
	}
}

func TestNoEndlessCandidateReachesTheGPU(t *testing.T) {
	const loop = "#version 300 es\nprecision highp float;\nout vec4 c;\nvoid main() { c = vec4(0); for (int i = 0; i < 3; STEP) c.x += 0.1; }"
	request := &protocol.ReduceRequest{Subject: subjectOf("")}
	if drawable(request, strings.Replace(loop, "STEP", "i++", 1)) == nil || drawable(request, strings.Replace(loop, "STEP", "i", 1)) != nil {
		t.Error("a candidate must be drawn exactly when it ends")
	}
}
