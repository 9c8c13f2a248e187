package glsl

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/lower"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

type result struct {
	unit    *tree.Unit
	sources *diag.Sources
	list    diag.List
}

func check(source string, stage types.Stage, env types.Env) *result {
	r := &result{sources: &diag.Sources{}}
	r.unit = Check(Options{Input: preprocess.Input{Sources: r.sources, Parts: []*diag.File{r.sources.Add("test", source)}}, Stage: stage, Env: env}, &r.list)
	return r
}

func (r *result) String() (text string) {
	for _, d := range r.list.Items {
		text += r.sources.Render(d)
	}
	return text
}

func mustCheck(t *testing.T, source string, stage types.Stage) *ir.Module {
	t.Helper()
	r := check(source, stage, types.AnyEnv)
	if r.unit == nil {
		t.Fatal(r)
	}
	module := lower.Lower(r.unit, &r.list)
	if err := ir.Verify(module); err != nil {
		t.Fatal(err)
	}
	return module
}

func testShaders(t testing.TB, folder string) []testkit.Shader {
	return testkit.Shaders(t, "compiler/internal/front/glsl/testdata/"+folder+"/*")
}

// A line of an invalid shader that ends in "// ERROR text" or "// WARNING text" must have such a
// message, with the text in it or in a note. No other line may have any.
func TestInvalidShaders(t *testing.T) {
	marker := regexp.MustCompile(`// (ERROR|WARNING) (.*)`)
	for _, shader := range testShaders(t, "invalid") {
		env := types.OpenGL
		if strings.HasPrefix(shader.Name, "vulkan") {
			env = types.Vulkan
		}
		r, got := check(shader.Text, shader.Stage, env), map[int]string{}
		for _, d := range r.list.Items {
			got[r.sources.Position(d.Span.Start).Line] += fmt.Sprintln(strings.ToUpper(d.Severity.String()), d.Message, d.Notes)
		}
		for i, line := range strings.Split(shader.Text, "\n") {
			want, said := marker.FindStringSubmatch(line), got[i+1]
			if want == nil && said != "" || want != nil && (!strings.HasPrefix(said, want[1]) || !strings.Contains(said, want[2]) || strings.Count(said, "\n") > 1) {
				t.Errorf("%s:%d: %s\ngot: %s", shader.Name, i+1, strings.TrimSpace(line), said)
			}
		}
	}
}

func TestValidShaders(t *testing.T) {
	for _, shader := range testShaders(t, "valid") {
		t.Run(shader.Name, func(t *testing.T) {
			testkit.ValidateGLSL(t, shader.Text, shader.Stage, mustCheck(t, shader.Text, shader.Stage).Env)
		})
	}
}

func TestAnErrorShowsItsOperandsAndAHint(t *testing.T) {
	got := check("precision mediump float;\nvoid main() {\n    vec3 col, c = col * 2;\n}", types.Fragment, types.AnyEnv).String()
	want := `test:3:23: error: cannot multiply vec3 by int
    3 |     vec3 col, c = col * 2;
      |                   ~~~ ^ ~
  note: GLSL ES has no implicit conversions; write 2.0
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWhatIsOutOfScopeGetsOneError(t *testing.T) {
	for source, want := range map[string]string{
		"#extension GL_EXT_ray_tracing : enable\nrayPayloadEXT vec3 p; void main() { traceRayEXT(); }":                 "ray tracing shaders (GL_EXT_ray_tracing) are not",
		"#extension GL_NV_mesh_shader : require\ntaskNV out T { int i; }; void main() {}":                              "mesh shaders (GL_NV_mesh_shader) are not",
		"#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer B;":                             "GL_EXT_buffer_reference is not supported",
		"subroutine vec4 F(); subroutine(F) vec4 f() { return vec4(1); } subroutine uniform F u; void main() { u(); }": "subroutines are not",
	} {
		if r := check("#version 460\n"+source, types.Vertex, types.AnyEnv); len(r.list.Items) != 1 || !strings.Contains(r.String(), want) {
			t.Errorf("%s\ngot %s", source, r)
		}
	}
	r := check("#version 460\n#extension GL_KHR_shader_subgroup_basic : enable\nvoid main() { subgroupElect(); }", types.Compute, types.AnyEnv)
	if !strings.Contains(r.String(), "note: the shader enables GL_KHR_shader_subgroup_basic, which is not supported") {
		t.Errorf("the extension is not blamed:\n%s", r)
	}
}

func TestTheEnvironmentFollowsTheSource(t *testing.T) {
	for declaration, want := range map[string]types.Env{
		"uniform sampler2D s; int set;":                      types.OpenGL,
		"uniform float sampler;":                             types.OpenGL,
		"layout(set = 0, binding = 1) uniform sampler2D s;":  types.Vulkan,
		"layout(push_constant) uniform P { float x; };":      types.Vulkan,
		"layout(binding = 0) uniform highp texture2D t;":     types.Vulkan,
		"int i = gl_VertexIndex;\n#ifndef VULKAN\n?\n#endif": types.Vulkan,
	} {
		if got := mustCheck(t, "#version 450\n"+declaration+"\nvoid main() {}", types.Vertex).Env; got != want {
			t.Errorf("%s: got %s", declaration, got)
		}
	}
}

func TestDeclarationsReachTheModule(t *testing.T) {
	module := mustCheck(t, `#version 450
		layout(std140, row_major) uniform;
		uniform U { mat4 m; float grown[]; } u;
		uniform float weights[], gain = 2;
		layout(binding = 0, offset = 8) uniform atomic_uint;
		layout(binding = 0) uniform atomic_uint first[2], second;
		layout(xfb_buffer = 1, xfb_offset = 4) out V { float a; double b; } v;
		void main() { gl_ClipDistance[2] = weights[4] + u.grown[6]; }`, types.Vertex)
	globals := map[string]*ir.Global{}
	for _, g := range module.Globals {
		globals[g.Name] = g
	}
	for _, c := range [][2]any{
		{globals["u"].Packing, types.Std140}, {globals["u"].Majorness, types.RowMajor}, {globals["u"].Type.Fields[1].Type.Len, 7},
		{globals["weights"].Type.Len, 5}, {globals["gain"].Init.Float(0), 2.0}, {globals["gl_ClipDistance"].Type.Len, 3},
		{globals["first"].Offset.Value(), 8}, {globals["second"].Offset.Value(), 16},
		{globals["v"].XfbBuffer.Value(), 1}, {globals["v"].Type.Fields[1].XfbOffset.Value(), 8}, {module.Modes.Xfb, true},
		{len(globals), 7},
	} {
		if c[0] != c[1] {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}

func TestPrecisionComesFromOperandsAndThenFromTheConsumer(t *testing.T) {
	for expression, want := range map[string]types.Precision{
		"low * 2.0": types.Low, "low * medium": types.Medium, "low * big": types.High, "low * (big + 1.0)": types.High,
		"sin(low)": types.Low, "float(b) * 2.0": types.Medium, "texture(s, vec2(big)).x": types.Low, "float(n << textureSize(s, 0).x)": types.Low,
	} {
		r := check(`#version 300 es
			uniform lowp float low; uniform mediump float medium; uniform lowp int n; uniform bool b; uniform sampler2D s;
			const highp float big = 1e6; out mediump float o;
			void main() { o = `+expression+"; }", types.Fragment, types.AnyEnv)
		if r.unit == nil {
			t.Fatal(r)
		}
		if got := r.unit.Entry.Body.Stmts[0].(*tree.Evaluate).X.(*tree.Assign).Value.Info().Precision; got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	shaders := testkit.Pitfalls(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, shader := range shaders {
			check(shader.Text, shader.Stage, types.AnyEnv)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(count int, format string) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i, i+1)
		}
		return text
	}
	for want, source := range map[string]string{
		"too many members":      "struct S0 { int a; };" + repeat(40, "struct S%[2]d { S%[1]d a, b; };"),
		"may have 2048":         "struct S {" + repeat(1025, "int a%d, b%d;") + "};",
		"at most 256 overloads": repeat(257, "void f(int a%d[%d]);"),
		"constants are too large": "struct S0 { mat4 a[1]; }; const S0 c0 = {{mat4(1)}};" +
			repeat(16, "struct S%[2]d { S%[1]d a[2]; }; const S%[2]d c%[2]d = {{c%[1]d, c%[1]d}};") + repeat(9, "bool b%d_%d = c16 == c16;"),
		"block is too large": "buffer B { mat4 m[2000000000]; };",
	} {
		if r := check("#version 450\n"+source+"void main() {}", types.Vertex, types.OpenGL); !strings.Contains(r.String(), want) {
			t.Errorf("want %q, got %.300s", want, r)
		}
	}
}
