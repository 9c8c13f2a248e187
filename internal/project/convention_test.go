package project

import (
	"reflect"
	"strings"
	"testing"
)

func TestDetection(t *testing.T) {
	for source, want := range map[string]Convention{
		"void mainImage(out vec4 c, vec2 p) {}":                                      Shadertoy,
		"// void main() {}\nvoid mainImage(out vec4 c, vec2 p) {}":                   Shadertoy,
		"void mainImage(out vec4 c, vec2 p) {}\n#ifdef X\nvoid main() {}\n#endif":    Shadertoy,
		"uniform float iTime; void main() {}":                                        Shadertoy,
		"vec4 transition(vec2 uv) { return getToColor(uv); }":                        Transition,
		"float transition; void main() {}":                                           Plain,
		"uniform vec2 u_mouse, u_resolution; void main() {}":                         GLSLCanvas,
		"#version 300 es\nuniform float u_time; void main() {}":                      Plain,
		"uniform float time; void main() {}":                                         Sandbox,
		"uniform float k; void main() { float time; } /* uniform vec2 resolution */": Plain,
		"void mainImage() {}\nvoid main\n() { mainImage(); }":                        Plain,
		"": Plain,
	} {
		if got := (&Program{Source: source}).Plan().Detected; got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestCompleteShadersAreNeverWrapped(t *testing.T) {
	for _, convention := range Conventions {
		p := Program{Source: "void mainImage() {} void transition() {} void main() {}", Convention: convention}
		if parts := p.Plan().Unit(Main).Parts; !reflect.DeepEqual(parts, []Part{{Main, p.Source}}) {
			t.Errorf("%s: got %q", convention, parts)
		}
	}
}

func TestWrapperKeepsOffsetsAndDeclaresWhatIsUsed(t *testing.T) {
	p := Program{
		Source: "\uFEFF#version 310 es // mine\r\nuniform float iTime; vec4 outColor;\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, iResolution); }",
		Tabs:   map[Tab]string{Common: "float frame() { return float(iFrame); }"},
	}
	p.SetChannel(Main, "iChannel1", NewChannel(SourceCube))
	unit := p.Plan().Unit(Common)
	before, own, after := unit.Parts[0].Text, unit.Parts[2].Text, unit.Parts[3].Text
	if len(own) != len(p.Source) || strings.Contains(own, "#version") || !strings.HasPrefix(own[unit.Anchor:], "mainImage") {
		t.Errorf("the user's text became %q, anchored at %d", own, unit.Anchor)
	}
	for text, want := range map[string]bool{"#version 310 es": true, "int iFrame;": true, "samplerCube iChannel1;": true, "iTime": false, "iMouse": false} {
		if strings.Contains(before, text) != want {
			t.Errorf("%q in the wrapper is not %v:\n%s", text, want, before)
		}
	}
	if !strings.Contains(after, "out vec4 outColor0;") {
		t.Errorf("the output clashes with the user's name:\n%s", after)
	}
}

func TestOnlyALineThatStartsWithHashIsADirective(t *testing.T) {
	p := Program{Source: " /* a */ # extension a : enable\nvoid mainImage() {} " + strings.Repeat("#extension ", 1000)}
	if header := p.MainUnit().Parts[0].Text; strings.Count(header, "extension") != 1 {
		t.Errorf("got the header %.200q", header)
	}
}

func TestCanvasBuffersCompileTheSourceAgain(t *testing.T) {
	var got []string
	for _, unit := range (&Program{Source: "uniform sampler2D u_buffer1, u_buffer0; void main() {}"}).Plan().Units {
		got = append(got, unit.Name+":"+unit.Define)
	}
	if want := []string{"buffer0:BUFFER_0", "buffer1:BUFFER_1", "main:"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHints(t *testing.T) {
	got := Hints(`
uniform float a, b; // = 2.0;
uniform vec3 tint /* = vec3(1, .5, -2e-1) */, other /* color */;
uniform bool on; // = true (whether it is on, 1 or 0)
uniform float plain; // nothing of 3 to see
uniform Block { int taps[2]; // = 3, 4 [1, 9]
};
cbuffer B : register(b0) { float gain; // [0, 4]
};
void main() { float a; // = 7.0
}`)
	want := map[string]Hint{
		"a": {Default: []float64{2}}, "b": {Default: []float64{2}}, "tint": {Default: []float64{1, .5, -.2}}, "other": {Color: true},
		"on": {Default: []float64{1}}, "taps": {Default: []float64{3, 4}, Range: []float64{1, 9}}, "gain": {Range: []float64{0, 4}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	values := [][]float64{got["a"].Value(1, 3, 0), got["taps"].Value(1, 1, 1), got["a"].Value(2, 2, 0), got["gain"].Value(2, 2, 0)}
	if want := [][]float64{{2, 2, 2}, {4}, {2, 0, 0, 2}, {1, 0, 0, 1}}; !reflect.DeepEqual(values, want) {
		t.Errorf("got %v, want %v", values, want)
	}
}
