package warn

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

const prelude = `#version 300 es
precision highp float;
uniform sampler2D s; uniform float u; in vec2 uv; flat in int id; out vec4 o;
vec4 look(vec2 p) { return textureLod(s, p, 0.0); }
float twice(float x) { return x * 2.0; }
void give(out float x) { x = 1.0; }
`

func warnings(t *testing.T, source string, stage types.Stage) (messages []string) {
	var sources diag.Sources
	var list diag.List
	unit := glsl.Check(glsl.Options{Input: preprocess.Input{Sources: &sources, Parts: []*diag.File{sources.Add("test", source)}}, Stage: stage}, &list)
	if unit == nil {
		t.Fatal(sources.Render(list.Items[0]))
	}
	Check(unit, &list)
	for _, d := range list.Items {
		messages = append(messages, d.Message)
	}
	return messages
}

func expect(t *testing.T, source string, stage types.Stage, want string) {
	t.Helper()
	got := warnings(t, source, stage)
	if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.Contains(got[0], want)) {
		t.Errorf("%s\ngot %q, want %q", strings.TrimPrefix(source, prelude), got, want)
	}
}

func TestUnwrittenOutputs(t *testing.T) {
	expect(t, prelude+"void main() {}", types.Fragment, "the output 'o' is never written")
	expect(t, prelude+"void main() { give(o.x); }", types.Fragment, "")
	expect(t, prelude+"void paint(out vec4 c) {} void main() { paint(o); }", types.Fragment, "the out parameter 'c' is never written")
	expect(t, "void main() {}", types.Fragment, "never writes a colour")
	expect(t, "void main() { gl_FragData[0].x = 1.0; }", types.Fragment, "")
	expect(t, "varying float v; void main() { v = 1.0; }", types.Vertex, "never writes gl_Position")
	expect(t, "#version 450\nout float v; void main() { v = 1.0; }", types.Vertex, "")
}

func TestReadBeforeSet(t *testing.T) {
	for body, want := range map[string]string{
		"float a; o = vec4(a + a);":                                                  "'a' is read before it is set",
		"float a; a = a + 1.0; o = vec4(a);":                                         "'a' is read",
		"vec4 sum; for (int i = 0; i < 4; i++) while (u > 0.0) sum += 1.0; o = sum;": "'sum' is read",
		"float a; if (u > 0.0) o = vec4(a);":                                         "'a' is read",
		"float a; if (u > 0.0) a = 1.0; o = vec4(a);":                                "",
		"float a; give(a); o = vec4(a);":                                             "",
		"float a; modf(u, a); o = vec4(a);":                                          "",
		"float a[2]; a[0] = 1.0; o = vec4(a.length(), a[0], 0, 0);":                  "",
		"float a; for (int i = 0; i < 4; i++) { if (i > 0) o.x = a; a = u; }":        "",
	} {
		expect(t, prelude+"void main() { "+body+" }", types.Fragment, want)
	}
}

func TestDerivativesInDivergentFlow(t *testing.T) {
	const lookup, derivative = "this lookup", "this derivative"
	for body, want := range map[string]string{
		"if (uv.x > 0.5) o = texture(s, uv) + texture(s, -uv);":                          lookup,
		"float x = twice(gl_FragCoord.x); if (x > 0.5) {} else o.xy = dFdx(uv);":         derivative,
		"if (uv.x > 0.5) return; o.xy = fwidth(uv);":                                     derivative,
		"o = uv.x > 0.5 ? texture(s, uv) : vec4(0);":                                     lookup,
		"for (int i = 0; i < 4; i++) { o += texture(s, uv); if (o.x > 1.0) break; }":     lookup,
		"bool b = false; if (uv.x > 0.5) b = true; if (b) o = texture(s, uv);":           lookup,
		"for (int i = 0; i < 4; i++) { if (o.x > 1.0) o.y = 0.0; o += texture(s, uv); }": "",
		"if (u > 0.5 && id == 1) o = texture(s, uv);":                                    "",
		"o.x = twice(uv.x); if (twice(u) > 0.5) o = texture(s, uv);":                     "",
		"if (uv.x > 0.5) o = look(uv); o += texture(s, uv);":                             "",
		"if (texture(s, uv).x > 0.5) o = vec4(1);":                                       "",
	} {
		expect(t, prelude+"void main() { "+body+" }", types.Fragment, want)
	}
	expect(t, prelude+"float edge() { return dFdx(uv.x); } void main() { if (uv.x > 0.5) o.x = edge(); }", types.Fragment, derivative)
}

func TestLongChainsAreWalked(t *testing.T) {
	expect(t, prelude+"void main() { float a; o.x = a"+strings.Repeat(" + u", 5000)+"; }", types.Fragment, "'a' is read")
}
