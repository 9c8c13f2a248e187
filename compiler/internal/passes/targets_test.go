package passes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

func globalNames(m *ir.Module) string {
	var names []string
	for _, g := range m.Globals {
		names = append(names, g.Name)
	}
	return strings.Join(names, " ")
}

func TestPitfallsOnEachTarget(t *testing.T) {
	for _, s := range testkit.Pitfalls(t) {
		t.Run(s.Name, func(t *testing.T) {
			for _, name := range []string{"vector", "scalar", "minimal"} {
				target, _ := passes.Preset(name, ir.Target{})
				target.Lacks.Add(ir.OpSwitch)
				counts{ir.OpSwitch: 0}.check(t, optimize(t, s.Text, passes.Options{Target: target}))
				optimize(t, s.Text, passes.Options{Target: target, NoOptimize: true})
			}
		})
	}
}

func TestScalarTargetSplitsPhis(t *testing.T) {
	m := optimize(t, "vec4 s = u; mat2 r = mat2(v); for (int i = 0; i < n; i++, s += 1.0) { s.xy = r * s.yx; r *= 0.5; } o = s;", passes.Options{Target: ir.Target{Scalar: true}})
	if phis := find(m, ir.OpLoop)[0].Region(ir.Body).Params; len(phis) != 9 {
		t.Errorf("%d phis, want one for each scalar:\n%v", len(phis), m)
	}
}

func TestOtherSwitches(t *testing.T) {
	m := optimize(t, "o = textureProj(tex, u) + fwidth(X * Y) + v.wzyx;", passes.Options{Enable: []string{"decompose-projection", "decompose-fwidth", "decompose-swizzle"}})
	counts{ir.OpFwidth: 0, ir.OpDFdy: 1, ir.OpSwizzle: 0, ir.OpDiv: 1}.check(t, m)
	if form := ir.Texturing(find(m, ir.OpSample)[0].Imm); form&ir.TexProjective != 0 {
		t.Error("the lookup is still projective")
	}
}

func TestCountedLoopsKeepTheirForm(t *testing.T) {
	const text = `#version 100
		uniform mediump vec4 u; void main() { for (int i = 9; i >= 0; i -= 1) { if (u.x < float(i - 1)) continue; gl_FragColor += u; } }`
	for _, unoptimized := range []bool{false, true} {
		loop := find(optimize(t, text, passes.Options{NoOptimize: unoptimized, Target: ir.Target{CountedLoops: true}}), ir.OpLoop)[0]
		body, step := loop.Region(ir.Body), loop.Region(ir.Continuing)
		test := body.Values[0]
		at := slices.Index(body.Params, test.Args[0])
		if test.Op != ir.OpGe || at < 0 || loop.Args[at].Op != ir.OpConst || step.Terminator().Args[at].Args[0] != body.Params[at] {
			t.Errorf("the loop has lost its form:\n%v", loop.Describe())
		}
	}
}

func TestConstantIndicesAreInRange(t *testing.T) {
	m := run(t, front(t, pipeline.Config{}, shader("uniform vec4 w[2]; void main() { int k = 5; if (X > 9.0) o = w[k] + w[-k]; }")), passes.Options{})
	for _, v := range find(m, ir.OpIndex) {
		if i := v.Args[1].Constant().Int(0); i < 0 || i > 1 {
			t.Errorf("the index is %d", i)
		}
	}
}

func TestPhysicalIO(t *testing.T) {
	m := run(t, front(t, pipeline.Config{}, `#version 450
		layout(location = 2) in mat2 m; centroid in vec2 c; flat in int k; layout(location = 1) out vec4 o;
		void main() { o = vec4(m[1], c + interpolateAtSample(c, k)); }`), passes.Options{Enable: []string{"physical-io"}})
	var slots, modes []int64
	for _, v := range append(find(m, ir.OpReadSlot), find(m, ir.OpWriteSlot)...) {
		slots, modes = append(slots, v.Args[0].Constant().Int(0)), append(modes, int64(int32(v.Imm)))
	}
	if !slices.Equal(slots, []int64{3, 1024, 1025, 1024, 1}) || !slices.Equal(modes, []int64{1, 513, -1, 1, -1}) {
		t.Errorf("slots %v with modes %v:\n%v", slots, modes, m)
	}
	counts{ir.OpLoad: 0, ir.OpStore: 0}.check(t, m)
}

func TestFilterInactive(t *testing.T) {
	const text = "float dead = v.x; o = u;"
	if got := globalNames(optimize(t, text, passes.Options{})); got != "u v n tex o" {
		t.Errorf("by default the globals are %s", got)
	}
	if got := globalNames(optimize(t, text, passes.Options{FilterInactive: true})); got != "u o" {
		t.Errorf("filtered, the globals are %s", got)
	}
}

func TestCombinedSamplers(t *testing.T) {
	m := run(t, front(t, pipeline.Config{Env: "vulkan"}, `#version 450
		layout(binding = 0) uniform texture2D t[2]; layout(binding = 1) uniform sampler near; layout(binding = 2) uniform sampler far;
		layout(location = 0) flat in int k; layout(location = 0) out vec4 o;
		vec4 look(texture2D image, sampler how) { return texture(sampler2D(image, how), vec2(0.5)); }
		void main() { o = look(t[k], near) + look(t[1], far) + look(t[0], near); }`), passes.Options{NoOptimize: true, Target: ir.Target{CombinedSamplers: true}})
	if got := globalNames(m); got != "t t_far k o" || m.Globals[0].Type.String() != "sampler2D[2]" {
		t.Errorf("the globals are %s:\n%v", got, m)
	}
}

func link(t *testing.T, vertexText, fragmentText string) (vertex, fragment *ir.Module, errors string) {
	const header = "#version 310 es\n#extension GL_EXT_shader_io_blocks : enable\nprecision highp float;"
	vertex = front(t, pipeline.Config{Stage: "vert"}, header+vertexText)
	fragment = run(t, front(t, pipeline.Config{}, header+"out vec4 o;"+fragmentText), passes.Options{})
	var diags diag.List
	passes.Link(vertex, fragment, &diags)
	return run(t, vertex, passes.Options{}), fragment, messages(diags.Items)
}

func TestLinkDropsUnreadOutputs(t *testing.T) {
	vertex, fragment, errors := link(t,
		"in vec4 p; out vec4 a, b; out Extra { vec4 c; }; void main() { b = sin(p); a = b.wzyx; c = cos(p); gl_Position = p; }",
		"in vec4 a, b; void main() { vec4 dead = b; o = a; }")
	if got := globalNames(vertex) + ", " + globalNames(fragment); errors != "" || got != "p a gl_Position, o a" {
		t.Errorf("the globals are %s; %s", got, errors)
	}
	counts{ir.OpSin: 1, ir.OpCos: 0}.check(t, vertex)
}

func TestLinkKeepsOutputsThatShareALocation(t *testing.T) {
	vertex := front(t, pipeline.Config{Stage: "vert"}, `#version 450
		layout(location = 0) out vec4 before; layout(location = 1) out vec4 a[2]; layout(location = 3) out vec2 b;
		layout(location = 3, component = 2) out vec2 beside; layout(location = 4) out vec4 after;
		void main() { before = after = a[0] = a[1] = vec4(1); b = beside = vec2(2); }`)
	fragment := front(t, pipeline.Config{}, `#version 450
		layout(location = 1) in vec4 x[2]; layout(location = 3) in vec2 y; out vec4 o;
		void main() { o = x[1] + y.x; }`)
	var diags diag.List
	passes.Link(vertex, fragment, &diags)
	if got := globalNames(run(t, vertex, passes.Options{})); diags.HasErrors() || got != "a b beside" {
		t.Errorf("the globals are %s; %s", got, messages(diags.Items))
	}
}

func TestLinkErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"", "in vec4 a;", "has no such output"},
		{"out vec3 a;", "in vec4 a;", "'a' is vec4 here, but vec3 in the vertex shader"},
		{"layout(location = 1) out vec4 a;", "layout(location = 0) in vec4 a;", "has no such output"},
		{"out B { vec4 b; };", "in B { vec4 a; };", "other members"},
		{"uniform vec2 a;", "uniform vec4 a;", "'a' is vec4 here, but vec2 in the vertex shader"},
	} {
		if _, _, errors := link(t, c[0]+"void main() {}", c[1]+"void main() { o = a; }"); !strings.Contains(errors, c[2]) {
			t.Errorf("%s against %s gives %q", c[0], c[1], errors)
		}
	}
}
