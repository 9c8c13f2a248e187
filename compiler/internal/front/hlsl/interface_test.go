package hlsl_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
)

func describe(g *ir.Global) string {
	words := []string{g.Space.String(), g.Interpolation.String(), g.Format.String(), g.Type.String(), g.Name}
	if g.Has(types.Patch) {
		words = append(words, "patch")
	}
	if g.Location.IsSet() {
		words = append(words, fmt.Sprint("@", g.Location.Value()))
	}
	if g.Binding.IsSet() {
		words = append(words, fmt.Sprint(g.Set.Value(), ":", g.Binding.Value()))
	}
	if g.IsBlock() && g.Space != types.Input && g.Space != types.Output {
		for i, field := range g.Layout().Fields {
			words = append(words, fmt.Sprint(g.Type.Innermost().Fields[i].Name, "+", field.Offset))
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestInterface(t *testing.T) {
	for _, c := range []struct {
		stage  types.Stage
		source string
		want   []string
	}{
		{types.Vertex, `struct Out { float4 p : SV_Position; float2 far : SV_ClipDistance1; float near : SV_ClipDistance0; nointerpolation bool b : B; };
			Out main(float3x4 m : M, [[vk::location(3)]] float a : A, float4 p : SV_Position, uint id : SV_VertexID) { return (Out)0; }`,
			[]string{"in int gl_VertexIndex", "in mat3x4 in_m @0", "in float in_a @3", "in vec4 in_p @4",
				"out vec4 gl_Position", "out float[3] gl_ClipDistance", "out flat uint out_b @0"}},
		{types.Vertex, `void main(double4 wide : W, [[vk::index(1)]] float a : A) {}`, []string{"in dvec4 in_wide @0", "in float in_a @2"}},
		{types.Compute, `struct S { Texture2D a[2]; float gain; SamplerState s; }; S s[2] : register(t4); [[spv::format_r8ui]] RWBuffer<int> b; void main() {}`,
			[]string{"uniform texture2D[2] s_0_a 0:4", "uniform $Global 0:0 s_0_gain+0 s_1_gain+4", "uniform sampler s_0_s 0:5",
				"uniform texture2D[2] s_1_a 0:6", "uniform sampler s_1_s 0:7", "uniform r32i iimageBuffer b 0:0"}},
		{types.Fragment, `void main(float4 p : SV_POSITION, int2 i[2] : I, out float4 b : SV_Target2, out float d : SV_DepthLessEqual, out float3 a : SV_TARGET) {}`,
			[]string{"in vec4 gl_FragCoord", "in flat ivec2 in_i0 @0", "in flat ivec2 in_i1 @1", "out float gl_FragDepth", "out vec4 out_b @2", "out vec3 out_a @0"}},
		{types.TessEvaluation, `struct P { float e[3] : SV_TessFactor; float k : K; }; struct V { float4 p : SV_Position; float n : N; };
			[domain("tri")] float4 main(P patch, OutputPatch<V, 3> v) : SV_Position { return v[0].p; }`,
			[]string{"in float[4] gl_TessLevelOuter patch", "in gl_PerVertex[32] gl_in", "in float[32] in_n @0", "in float in_k patch @1", "out vec4 gl_Position"}},
		{types.Compute, `Texture2D t : register(t3, space1); [[vk::binding(4, 2)]] RWTexture1D<uint2> u : register(u9); float g; float3 h;
			cbuffer A : register(b1) { float2 a; float3 b; float c; float d[2]; }
			cbuffer B : register(b2) { float late : packoffset(c1.y); float2 early : packoffset(c0.z); }
			struct S { [[vk::offset(8)]] float x; }; [[vk::push_constant]] S push;
			RWStructuredBuffer<float> list : register(u0);
			[numthreads(1, 1, 1)] void main() { list.IncrementCounter(); }`,
			[]string{"uniform texture2D t 1:3", "uniform rg32ui uimage1D u 2:4", "uniform $Global 0:0 g+0 h+4", "uniform A 0:1 a+0 b+16 c+28 d+32",
				"uniform B 0:2 early+8 late+20", "push_constant S_push push x+8", "buffer RWStructuredBuffer_float list 0:0 data+0", "buffer Counter list_count 0:3 count+0"}},
	} {
		var got []string
		for _, g := range compile(t, c.stage, c.source).Globals {
			got = append(got, describe(g))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the %s shader has\n%s\nwant\n%s", c.stage, strings.Join(got, "\n"), strings.Join(c.want, "\n"))
		}
	}
}

func TestBarriers(t *testing.T) {
	for name, orders := range map[string]ir.Barrier{
		"AllMemoryBarrier": ir.OrdersAll, "DeviceMemoryBarrier": ir.OrdersBuffers | ir.OrdersImages, "GroupMemoryBarrier": ir.OrdersShared | ir.WorkgroupScope,
	} {
		found := instructions(compile(t, types.Compute, "void main() { "+name+"(); "+name+"WithGroupSync(); }"), ir.OpBarrier)
		if len(found) != 2 || ir.Barrier(found[0].Imm) != orders || ir.Barrier(found[1].Imm) != orders|ir.Synchronise {
			t.Errorf("%s gives %v", name, found)
		}
	}
}

func TestInterpolationNamesTheInput(t *testing.T) {
	m := compile(t, types.Fragment, "float2 main(float a : A, float3 b : B) : SV_Target { return EvaluateAttributeAtCentroid(a) + EvaluateAttributeAtSample(b.zx, 1); }")
	for op, input := range map[ir.Op]string{ir.OpInterpolateAtCentroid: "in_a", ir.OpInterpolateAtSample: "in_b"} {
		if found := instructions(m, op); len(found) != 1 || found[0].Args[0].Global().Name != input {
			t.Errorf("%s does not read %s", op, input)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ stage, source, want string }{
		{"vert", "float f(float x) {\nreturn ddx(x); }\nfloat4 main() : SV_Position { return f(1); }", "2: ddx needs a pixel shader, and this is a vertex shader"},
		{"comp", "void main() {\nclip(1); }", "2: clip needs a pixel shader"},
		{"vert", "void main() {\ndiscard; }", "2: discard needs a pixel shader"},
		{"", "void main() {\nGroupMemoryBarrierWithGroupSync(); }", "2: GroupMemoryBarrierWithGroupSync needs a compute shader"},
		{"", "groupshared int n; void main() {\nn++; }", "2: groupshared memory needs a compute shader"},
		{"", "void main() { float2 a;\nfloat3 b = a; b++; }", "2: cannot convert float2 to float3"},
		{"", "void main() { float3 a = float3(1, 2); }", "1: float3 has 3 components, but is given 2"},
		{"", "float u; void main() { u = 1; }", "1: a uniform cannot be changed"},
		{"", "void main() { float2 a; a.xx = 1; }", "1: this cannot be assigned to"},
		{"", "StructuredBuffer<int> b; void main() { b[0] = 1; }", "1: this cannot be assigned to"},
		{"", "void main() { int n; InterlockedAdd(n, 1); }", "1: InterlockedAdd needs a place in groupshared memory"},
		{"", "void main() { float2 a; if (a) return; }", "1: a condition must be a scalar"},
		{"", "void main() { float a[2]; a[2]; }", "1: the index 2 is outside 0 to 1"},
		{"", "void main() { float2x2 m; m._31; }", "1: float2x2 has no member '_31'"},
		{"", "void main() { 1.0 & 2; }", "1: '&' cannot be applied to float and int"},
		{"", "void f(int a, float b) {} void f(float a, int b) {} void main() { f(1, 1); }", "1: the call of 'f' with (int, int) is ambiguous"},
		{"", "void f(); void g() { f(); }\nvoid f() { g(); } void main() { f(); }", "1: 'f' calls itself"},
		{"", "void f();\nvoid main() { f(); }", "2: 'f' is declared, but has no body"},
		{"", "float4 PS() : SV_Target { return 0; }", "1: there is no function named 'main'"},
		{"", "void main() { float a; EvaluateAttributeAtCentroid(a); }", "1: only an input of the entry point"},
		{"", "cbuffer C { float4 a : packoffset(c0);\nfloat b : packoffset(c0.w); } void main() {}", "2: 'b', at byte 12, overlaps"},
		{"", "sampler2D s; void main() { tex2D(s, 0); }", "1: tex2D belongs to Direct3D 9"},
		{"", "void main() { struct S { struct T { S s; } t; }; }", "1: S is not complete yet"},
		{"", "struct S { float a; void f(S all[2]) {} }; void main() {}", "1: S is not complete yet"},
		{"", "struct S { float a; static float f() { return a; } }; void main() {}", "1: the member 'a' needs an object"},
		{"", "struct S { void f() {} void f() {} }; void main() {}", "1: 'f' is already defined"},
		{"", "void main() { void f() {} }", "1: a function cannot be defined inside another"},
		{"", "struct S { float4x4 m;\n[[vk::offset(16)]] float4 c; }; cbuffer C { S s; } void main() {}", "2: 'c', at byte 16, overlaps"},
		{"", "double main() : SV_Target { return 1; }", "1: a render target cannot hold double"},
		{"", "[[vk::index(2)]] float main() : SV_Target { return 1; }", "1: the index of a render target"},
		{"", "void main([[vk::location(4093)]] float3x3 m : M) {}", "1: this would lie past location 4094"},
		{"", "void main(float a[5000] : A) {}", "1: an input or an output may have at most 4096"},
		{"", "Texture2D t : register(t70000); void main() {}", "1: a register, space, binding or attachment must be"},
		{"", "struct S { float a; }; const ConstantBuffer<S> p = missing; void main() { p.a; }", "1: 'missing' is not declared"},
		{"", "void main() { while (bool b = false); b; }", "1: 'b' is not declared"},
		{"comp", "groupshared Texture2D t; void main() {}", "1: groupshared memory holds numbers"},
		{"geom", "void main(triangle float4 p[3] : P) {}", "1: a geometry shader needs the attribute [maxvertexcount]"},
	} {
		stage, _ := types.StageNamed(cmp.Or(c.stage, "frag"))
		if _, errors := check(t, stage, c.source); len(errors) != 1 || !strings.HasPrefix(errors[0], c.want) {
			t.Errorf("%.80q gives %q, want only %q", c.source, errors, c.want)
		}
	}
}

func TestUnreachedCodeMayBelongToAnotherStage(t *testing.T) {
	m := compile(t, types.Vertex, "SubpassInput s; float4 pixel() : SV_Target { return ddx(s.SubpassLoad()); } float4 main() : SV_Position { return 1; }")
	if found := instructions(m, ir.OpDFdx); found != nil || len(m.Globals) != 1 {
		t.Errorf("the vertex shader has the derivatives %v and %d globals", found, len(m.Globals))
	}
}

func TestEveryErrorIsReported(t *testing.T) {
	_, errors := check(t, types.Fragment, `struct S { floot a; float b; };
		float4 main(S s) : SV_Target {
			float x = missing + 1;
			if (x +) { x = s.c; } else x = 2
			;for (int i = 0; i < nothing; i++) { break; }
			return x * s.b + other;
		}`)
	var lines string
	for _, e := range errors {
		lines += e[:1]
	}
	if lines != "134456" {
		t.Errorf("got\n%s", strings.Join(errors, "\n"))
	}
}

func TestStreamsOfOneType(t *testing.T) {
	c, err := pipeline.Start(configOf(types.Geometry, `struct V { float p : P; };
		void put(inout PointStream<V> to, V v) { to.Append(v); }
		[maxvertexcount(4)] void main(point V v[1], inout PointStream<V> a, inout PointStream<V> b) { put(b, v[0]); put(a, (V)7); b.RestartStrip(); }`))
	if err != nil || c.Failed() {
		t.Fatal(err, c.Report)
	}
	output, _ := c.GLSL(c.Output())
	const want = "EmitStreamVertex(1); out_p = 7.0; EmitStreamVertex(0); EndStreamPrimitive(1); }"
	if got := strings.Join(strings.Fields(output.Text), " "); !strings.HasSuffix(got, want) || !strings.Contains(got, "stream = 1) out float out_p_2;") {
		t.Errorf("got\n%s", output.Text)
	}
}

func TestArithmeticOnSpecialisationConstantsSizesArrays(t *testing.T) {
	m := compile(t, types.Compute, "[[vk::constant_id(1)]] const int n = 3; static const int twice = n * 2; groupshared int a[twice]; void main() { a[0] = a.Length; }")
	if array := m.Globals[0].Type; array.Len != 6 || array.SpecLen == nil || instructions(m, ir.OpConvert)[0].Args[0].Op != ir.OpSpec {
		t.Errorf("the array or its length is fixed:\n%v", m)
	}
}
