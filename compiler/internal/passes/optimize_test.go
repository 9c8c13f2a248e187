package passes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

const large = `float large(float x) { x = sin(x) * cos(x * 3.0) + tan(x); x = sin(x) * cos(x * 5.0) + exp(x * 0.1);
	x = sin(x) * cos(x * 7.0) + fract(x); x = sin(x) * cos(x * 9.0) + floor(x); return sin(x) * cos(x * 2.0) + abs(x); }`

// Each case is what one pass should make of a shader.
var improvements = []struct {
	pass, text string
	want       counts
}{
	{"parameters", large + "void main() { o = vec4(large(X), large(Y), large(u.x), large(u.y)); }", counts{ir.OpCall: 4, ir.OpVar: 0}},
	{"inline", "float twice(float x) { return x + x; } void main() { o = vec4(twice(X), twice(Y), 0, 1); }", counts{ir.OpCall: 0}},
	{"inline", large + "void main() { o = vec4(large(X)); }", counts{ir.OpCall: 0}},
	{"privates", "float g; void main() { g = X; if (Y > 0.0) g += 1.0; o = vec4(g); }", counts{ir.OpStore: 1}},
	{"privates", "float g;" + strings.Replace(large, "tan(x)", "g * 2.0", 1) + "void main() { g = 3.0; o = vec4(large(X), large(Y), large(u.x), large(u.y)); }", counts{ir.OpStore: 1, ir.OpCall: 4}},
	{"outputs", "o = u; o.x = X; if (Y > 0.0) o *= 2.0;", counts{ir.OpStore: 1}},
	{"split", "float a[3]; a[0] = X; a[2] = Y; if (X > Y) a[1] = a[0]; o = vec4(a[0], a[1], a[2], 1);", counts{ir.OpVar: 0}},
	{"promote", "float a = X, b = Y; for (int i = 0; i < n; i++) { float c = a; a = b; b = c; } o = vec4(a, b, 0, 1);", counts{ir.OpVar: 0}},
	{"sccp", "int k = 1; for (int i = 0; i < n; i++) if (k != 1) k = 2; o = vec4(k);", counts{ir.OpLoop: 0, ir.OpConvert: 0}},
	{"branches", "int k = 2; switch (k) { case 1: o = u; break; case 2: o = v; default: o += 1.0; }", counts{ir.OpSwitch: 0, ir.OpBlock: 0}},
	{"algebra", "o = -(-u) * 1.0 - 0.0;", counts{ir.OpNeg: 0, ir.OpMul: 0, ir.OpSub: 0}},
	{"algebra", "bool b = X > 0.0; o = vec4(float(b) != 0.0, int(b) == 1, int(b) == 0, any(bvec2(b)) && all(bvec3(b))) + mix(u, v, bvec4(b));",
		counts{ir.OpEq: 0, ir.OpNe: 0, ir.OpAny: 0, ir.OpAll: 0, ir.OpSplat: 0}},
	{"gvn", "o = sin(u + v) * sin(v + u);", counts{ir.OpSin: 1, ir.OpAdd: 1}},
	{"gvn", "float a[4]; a[n & 3] = X; o = vec4(a[n & 3]);", counts{ir.OpVar: 0}},
	{"dce", "float s = X; for (int i = 0; i < n; i++) s += sin(s); o = u;", counts{ir.OpLoop: 0}},
	{"dse", "float a[3]; a[0] = X; a[1] = Y; a[2] = u.x; o = vec4(a[n % 3]);", counts{ir.OpStore: 2}},
	{"tables", "float a[3] = float[](1.0, 2.0, 4.0); o = vec4(a[n % 3]);", counts{ir.OpVar: 0}},
	{"tables", "uniform float w[3]; float at(float a[3]) { return a[n % 3]; } void main() { o = vec4(at(w)); }", counts{ir.OpVar: 0}},
	{"lanes", "vec4 c = vec4(X, Y, sin(X), 1) * u + v; o = c.xyxy;", counts{ir.OpSin: 0}},
	{"coalesce", "vec4 c = u; c.x = v.w; c.z = v.y; o = c;", counts{ir.OpMultiInsert: 1, ir.OpInsert: 0}},
	{"coalesce", "o = vec4(u.w, u.z, u.x, u.x);", counts{ir.OpSwizzle: 1, ir.OpExtract: 0}},
	{"vectorize", "o = vec4(u.x * v.x, u.y * v.y, u.z * v.z, u.w * v.w);", counts{ir.OpMul: 1}},
	{"flatten", "o = X > 0.0 && Y > 0.0 ? u : v * 2.0;", counts{ir.OpIf: 0, ir.OpAnd: 1, ir.OpSelect: 1}},
	{"hoist", "if (X > 0.0) o = texture(tex, u.xy * 3.0); else o = texture(tex, u.xy * 3.0 + 1.0);", counts{ir.OpMul: 1}},
	{"unroll", "float s = 0.0; for (int i = 0; i < 8; i++) s += float(i); o = vec4(s);", counts{ir.OpLoop: 0, ir.OpAdd: 0}},
	{"unroll", "vec4 s = u; for (int i = 0; i < 3; i++) { if (i == 1) continue; s *= v; } o = s;", counts{ir.OpLoop: 0}},
	{"idioms", "o = min(max(u, 0.0), 1.0) + max(min(v, 3.0), -3.0);", counts{ir.OpSaturate: 1, ir.OpClamp: 1, ir.OpMin: 0}},
	{"idioms", "if (X < 0.0) discard; o = u;", counts{ir.OpDiscardIf: 1, ir.OpIf: 0}},
}

func TestEachPassImproves(t *testing.T) {
	for _, c := range improvements {
		t.Run(c.pass, func(t *testing.T) {
			with := optimize(t, c.text, passes.Options{})
			c.want.check(t, with)
			if without := optimize(t, c.text, passes.Options{Disable: []string{c.pass}}); without.String() == with.String() {
				t.Error("disabling the pass changes nothing")
			}
		})
	}
}

// Each case is something that the optimiser must leave alone.
var restraints = []struct {
	name, text string
	want       counts
}{
	{"inexact identities", "o = u * 0.0 + (v + 0.0) + (u * 3.0 * 5.0);", counts{ir.OpMul: 3, ir.OpAdd: 3}},
	{"undefined results", "float base = -2.0; o = X > 9.0 ? vec4(pow(base, 2.0)) : u;", counts{ir.OpPow: 1}},
	{"an output that a path leaves unwritten", "if (X > 0.0) o = u; else if (Y > 0.0) o = v;", counts{ir.OpStore: 2}},
	{"hashes", "float seed = 3.0; o = vec4(fract(sin(seed * 12.9898) * 43758.5), sin(seed), 0, 1);", counts{ir.OpSin: 1}},
	{"bounds out of order", "o = min(max(u, v), 1.0);", counts{ir.OpClamp: 0}},
	{"lookups under a condition", "o = u; if (X > 0.0) o = texture(tex, u.xy);", counts{ir.OpIf: 1}},
	{"guarded division", "int k = 0; if (n != 0) k = 7 / n; o = vec4(k);", counts{ir.OpIf: 1}},
	{"long loops", "vec4 s = u; for (int i = 0; i < 20; i++) s = sin(s) * v; o = s;", counts{ir.OpLoop: 1}},
	{"aliased elements", "float a[4]; a[n & 3] = X; a[(n + 4) & 3] = Y; o = vec4(a[n & 3]);", counts{ir.OpVar: 1}},
	{"discard in a loop's step", "int next(int i) { if (X > float(i)) discard; return i + 1; } void main() { for (int i = 0; i < n; i = next(i)) o += u; }", counts{ir.OpCall: 1}},
}

func TestRestraint(t *testing.T) {
	for _, c := range restraints {
		t.Run(c.name, func(t *testing.T) { c.want.check(t, optimize(t, c.text, passes.Options{})) })
	}
}

func TestEarlyExits(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want counts
	}{
		"guards nest":                    {"vec4 f() { if (X > 1.0) return texture(tex, u.xy); if (Y > 0.0) return texture(tex, v.xy); return u; } void main() { o = f() * 2.0; }", counts{ir.OpBlock: 0, ir.OpIf: 2}},
		"a return becomes a break":       {"int f() { for (int i = 0; i < n; i++) if (X < float(i)) return i; return -1; } void main() { o = vec4(f()); }", counts{ir.OpBlock: 0, ir.OpIf: 2}},
		"a return in tail position":      {"void f() { o = u; for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) { if (X < float(i + j)) return; o += v; } } o *= 2.0; } void main() { f(); }", counts{ir.OpBlock: 0, ir.OpIf: 3}},
		"a flag where nothing else does": {"float f() { for (int i = 0; i < n; i++) if (X < float(i)) return Y; return texture(tex, u.xy).x; } void main() { o = texture(tex, vec2(f())); }", counts{ir.OpBlock: 0, ir.OpIf: 3}},
		"continue in do-while":           {"int i = 0; do { i++; if (X > float(i)) continue; o += texture(tex, u.xy); if (Y > 0.0) break; } while (i < n);", counts{ir.OpBlock: 0}},
	} {
		t.Run(name, func(t *testing.T) {
			c.want.check(t, optimize(t, c.text, passes.Options{}))
			optimize(t, c.text, passes.Options{NoOptimize: true, Enable: []string{"inline"}})
		})
	}
}

func TestInvariantsLeaveLoops(t *testing.T) {
	m := optimize(t, "vec4 s = u; for (int i = 0; i < n; i++) s = s * sin(v) + cos(s); o = s;", passes.Options{})
	if top := m.Entry().Body.Values; !slices.Contains(top, find(m, ir.OpSin)[0]) || slices.Contains(top, find(m, ir.OpCos)[0]) {
		t.Errorf("only the sine should move:\n%v", m)
	}
}

func TestIdleEndlessLoopGoes(t *testing.T) {
	m := run(t, front(t, pipeline.Config{}, shader("o = u; for (int i = 0; i < 10;) if (i != 0) i++;")), passes.Options{})
	counts{ir.OpLoop: 0, ir.OpStore: 1}.check(t, m)
}

func TestLoopsThatWaitForOthersStay(t *testing.T) {
	const waiting = `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Flags { coherent int ready; int plain; };
layout(r32i, binding = 0) volatile uniform iimage2D marks;
shared int turn;
void await() { while (turn != 1) {} }
void main() {
    while (ready == 0) {}
    while (imageLoad(marks, ivec2(0)).x == 0) {}
    while (plain == 0) {}
    await();
}`
	for _, o := range []passes.Options{{}, {Disable: []string{"inline"}}} {
		counts{ir.OpLoop: 3}.check(t, run(t, front(t, pipeline.Config{Stage: "comp"}, waiting), o))
	}
}

func TestInliningByName(t *testing.T) {
	m := optimize(t, large+"void main() { o = vec4(large(X), large(Y), large(u.x), large(u.y)); }", passes.Options{Enable: []string{"inline"}})
	counts{ir.OpCall: 0}.check(t, m)
}

func TestUnrollingByName(t *testing.T) {
	m := optimize(t, "vec4 s = u; for (int i = 0; i < 20; i++) { s = sin(s) * v; if (s.x > X) break; } o = s;", passes.Options{Enable: []string{"unroll"}})
	counts{ir.OpLoop: 0, ir.OpSin: 20}.check(t, m)
}

func TestFastMath(t *testing.T) {
	counts{ir.OpMul: 1, ir.OpAdd: 0}.check(t, optimize(t, "o = u * 0.0 + (v * 3.0 * 5.0 + 0.0);", passes.Options{FastMath: true}))
	counts{ir.OpAdd: 2}.check(t, optimize(t, "o = u + 1.0 + v + 2.0;", passes.Options{FastMath: true}))
	for _, declaration := range []string{"precise out", "invariant out"} {
		m := front(t, pipeline.Config{Stage: "vert"}, "#version 450\nin vec4 u;"+declaration+" vec4 o; void main() { o = u * 3.0 * 5.0 + 0.0; }")
		counts{ir.OpMul: 2, ir.OpAdd: 1}.check(t, run(t, m, passes.Options{FastMath: true}))
	}
}

func TestPrecisionSurvives(t *testing.T) {
	m := optimize(t, "mediump float x = X; highp float wide = x, big = 8192.0; mediump float a = x + 8192.0; o = vec4(a, wide + big, 0, 1);", passes.Options{})
	if sums := find(m, ir.OpAdd); !slices.ContainsFunc(sums, func(v *ir.Value) bool { return v.Precision == types.High }) {
		t.Errorf("the highp sum is gone:\n%v", m)
	}
}

func TestDerivativesStayOutsideBranches(t *testing.T) {
	m := optimize(t, "float d = dFdx(X * Y); o = u; if (X > 0.0) o = vec4(d, u.y * d, 0, 1) * texture(tex, u.xy);", passes.Options{})
	if !slices.Contains(m.Entry().Body.Values, find(m, ir.OpDFdx)[0]) {
		t.Errorf("the derivative has moved:\n%v", m)
	}
}

func TestNamesAndCallSitesSurvive(t *testing.T) {
	m := optimize(t, "float f(float x) { float wave = sin(x); return wave * wave; } void main() { o = vec4(f(X)); }", passes.Options{})
	if sine := find(m, ir.OpSin)[0]; sine.Name != "wave" || m.Location(sine.Loc).InlinedAt == 0 {
		t.Errorf("the sine is called %q, and is at %+v", sine.Name, m.Location(sine.Loc))
	}
}

func TestSharedMemoryIsReadAgain(t *testing.T) {
	m := run(t, front(t, pipeline.Config{Stage: "comp"}, `#version 450
		shared int s; buffer A { int a; }; buffer B { int b; }; volatile buffer C { int c; };
		void main() { s = 1; barrier(); a = s; b = 2; s = a; c = 1; c = 2; b = c; }`), passes.Options{})
	counts{ir.OpLoad: 3, ir.OpStore: 7}.check(t, m)
}

func TestPitfallsUnderEachPassAlone(t *testing.T) {
	for _, s := range testkit.Pitfalls(t) {
		t.Run(s.Name, func(t *testing.T) {
			for _, p := range passes.List() {
				optimize(t, s.Text, passes.Options{NoOptimize: true, Enable: []string{"promote", p.Name}, Disable: []string{"filter-inactive"}})
			}
		})
	}
}
