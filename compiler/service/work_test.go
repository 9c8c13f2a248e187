package service

import (
	"testing"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

func TestOnlyWorkThatIsSureToBeHugeIsAHazard(t *testing.T) {
	for body, want := range map[string]bool{
		"for (int i = 0; i < 2000000000; i++) c = sin(c);":                                    true,
		"for (float x = 1e4; x > 0.0; x -= 0.001) c = sin(c);":                                true,
		"for (int i = 0; i < 5000; i++) for (int j = 0; j < 5000; j++) c = sin(c);":           true,
		"for (int i = 0; i < 2000000000; i++) { if (c.x > iTime) continue; c = sin(c); }":     true,
		"for (int i = 0; i < 2000000000; i++) { c = sin(c); if (c.x > iTime) break; }":        false,
		"for (int i = 0; i < 2000000000; i++) { c = sin(c); if (c.x > iTime) return; }":       false,
		"for (int i = 0; i < iFrame; i++) c = sin(c);":                                        false,
		"for (int i = 0; i < 2000000000; i += 1000000) c = sin(c);":                           false,
		"for (int i = 0; i < 5000; i++) c = sin(c); for (int i = 0; i < 5000; i++) c *= c.x;": false,
	} {
		program := project.Program{Source: "void mainImage(out vec4 c, vec2 p) { c = p.xyxy; " + body + " }"}
		build := ask(t, new(Service), protocol.Compile, program)
		if len(build.Passes) != 1 || (build.Hazard != "") != want {
			t.Errorf("%s: got the hazard %q, and %+v", body, build.Hazard, build.Diagnostics)
		}
	}
}
