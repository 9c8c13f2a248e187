package editor

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

// open reads a source with a '|' where the cursor is.
func open(source string, stage types.Stage) (*Shader, diag.Pos) {
	before, after, _ := strings.Cut(source, "|")
	sources := &diag.Sources{}
	file := sources.Add("test", before+after)
	return Open(glsl.Options{Input: preprocess.Input{Sources: sources, Parts: []*diag.File{file}}, Stage: stage}), file.Span(len(before), len(before)).Start
}

const prelude = `#version 300 es
#define TAU 6.28
precision highp float;
struct Ray { vec3 origin, direction; };
uniform Ray rays[2];
const int steps = 8;
float wave(float x) { float inner = x; return inner; }
float wave(vec2 p) { return p.x; }
`

func TestComplete(t *testing.T) {
	for _, c := range []struct{ source, has, lacks string }{
		{prelude + "void main() { float near; |; float far; }", "near wave rays steps Ray TAU texture gl_FragCoord vec3 for", "far inner texture2D gl_Position double"},
		{prelude + "void main() { float near; for (int i = 0; i < 2; i++) { ne|", "near i", "inner"},
		{prelude + "void main() { { float gone; } |}", "steps", "gone"},
		{prelude + "void main() { rays[0].| }", "origin direction", "x wave"},
		{prelude + "void main() { rays[1].origin.|\n float x; }", "x xyz rgb", "w xyzw origin"},
		{prelude + "void main() { Ray r; float a = ) + r.or|; }", "origin", "wave"},
		{prelude + "void main() { rays.|", "length", "origin"},
		{prelude + "void main() { float x = 1.|; }", "", "x wave"},
		{prelude + "// a | comment", "", "wave"},
		{prelude + "/* a */ /* b | */", "", "wave"},
		{prelude + "layout(std140, row|", "row_major", "wave"},
		{"#ext|", "extension", "float"},
		{"#extension GL_|", "GL_OES_standard_derivatives", "GL_ARB_gpu_shader5"},
		{"void main() { | }", "texture2D gl_FragColor", "dFdx texture uint"},
		{"#extension GL_OES_standard_derivatives : enable\nvoid main() { | }", "dFdx", ""},
	} {
		shader, at := open(c.source, types.Fragment)
		offered := map[string]bool{}
		for _, completion := range shader.Complete(at) {
			offered[completion.Name] = true
		}
		for _, name := range strings.Fields(c.has) {
			if !offered[name] {
				t.Errorf("%s is not offered in %q", name, strings.TrimPrefix(c.source, prelude))
			}
		}
		for _, name := range strings.Fields(c.lacks) {
			if offered[name] {
				t.Errorf("%s is offered in %q", name, strings.TrimPrefix(c.source, prelude))
			}
		}
	}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		body, first string
		// line is that of the definition, or 0.
		line int
	}{
		{"wa|ve(vec2(1));", "float wave(vec2 p)", 8},
		{"wave|(1.0);", "float wave(float x)", 7},
		{"wa|ve(", "float wave(float x)", 7},
		{"mi|x(vec3(0), vec3(1), 0.5);", "vec3 mix(vec3 x, vec3 y, float a)", 0},
		{"rays[0].dir|ection;", "vec3 direction", 4},
		{"|rays;", "uniform Ray rays[2]", 5},
		{"R|ay r;", "struct Ray { vec3 origin; vec3 direction; }", 4},
		{"st|eps;", "const int steps = 8", 6},
		{"float steps; st|eps;", "float steps", 9},
		{"float x = ) + st|eps;", "const int steps = 8", 6},
		{"T|AU;", "#define TAU 6.28", 2},
		{"gl_Frag|Coord;", "in vec4 gl_FragCoord", 0},
		{"unk|nown;", "", 0},
		{"/* st|eps */", "", 0},
	} {
		shader, at := open(prelude+"void main() { "+c.body+" }", types.Fragment)
		got, first, line := shader.Describe(at), "", 0
		if len(got.Signatures) > 0 {
			first = got.Signatures[0]
		}
		if got.Definition.IsValid() {
			line = shader.sources.Position(got.Definition.Start).Line
		}
		if first != c.first || line != c.line {
			t.Errorf("%s: got %q from line %d, want %q from line %d", c.body, first, line, c.first, c.line)
		}
	}
}

func TestEveryPrefixOfAShaderCanBeAskedAbout(t *testing.T) {
	source := prelude + "layout(location = 0) out vec4 colour;\nvoid main() { for (int i = 0; i < steps; i++) colour.xy += rays[i].origin.xy * wave(TAU); }"
	for end := len(prelude); end <= len(source); end++ {
		shader, at := open(source[:end]+"|", types.Fragment)
		shader.Complete(at)
		if got := shader.Describe(diag.Pos(strings.Index(prelude, "steps") + 2)); len(got.Signatures) != 1 {
			t.Errorf("after %d bytes, steps is %v", end, got.Signatures)
		}
	}
}
