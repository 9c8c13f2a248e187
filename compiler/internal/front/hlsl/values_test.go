package hlsl_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// valueCase is the body of a pixel shader that has the input v = (1, 2, 3, 4). Any declarations come before a '@'.
type valueCase struct {
	name, body string
	want       [4]float64
}

func (c valueCase) source() string {
	declarations, body, found := strings.Cut(c.body, "@")
	if !found {
		declarations, body = "", c.body
	}
	return declarations + "\nfloat4 main(float4 v : V) : SV_Target {" + body + "}"
}

type four = [4]float64

var valueCases = []valueCase{
	{"lit is a power", "return lit(v.y, v.z, v.w);", four{1, 2, 81, 1}},
	{"lit facing away", "return lit(-v.y, v.z, v.w);", four{1, 0, 0, 1}},
	{"lit without a highlight", "return lit(v.y, -v.z, 2);", four{1, 2, 0, 1}},
	{"dst", "return dst(v, v * 10);", four{1, 40, 3, 40}},
	{"f32tof16", "return float4(f32tof16(v.x), f32tof16(-v.yzw));", four{0x3C00, 0xC000, 0xC200, 0xC400}},
	{"f16tof32", "return float4(f16tof32(0xFFFF3800u * uint(v.x)), f16tof32(f32tof16(v.yzw)));", four{0.5, 2, 3, 4}},
	{"fmod truncates", "return float4(fmod(-7 * v.x, v.z), fmod(7, -v.z), -7.5 % v.y, -7 % int(v.z));", four{-1, 1, -1.5, -1}},
	{"round to even", "return round(v + 0.5);", four{2, 2, 4, 4}},
	{"sign and abs", "return float4(sign(v.x - 2) / 2, sign(uint(v.z)), abs(-int(v.y)), rcp(v.w));", four{0, 1, 2, 0.25}},
	{"modf and frexp", "float i, e; float f = modf(-v.z / 2, i), m = frexp(v.z * 4, e); return float4(f, i, m, e);", four{-0.5, -1, 0.75, 4}},
	{"sincos into its argument", "float x = v.x - 1, c; sincos(x, c, x); return float4(c, x, ldexp(v.z, v.y), mad(v.y, v.z, 1));", four{0, 1, 12, 7}},
	{"bits", "uint u = v.z * 4; return float4(countbits(u), firstbithigh(u), firstbitlow(u), reversebits(u) >> 28);", four{2, 3, 2, 3}},
	{"reinterpretation", "uint lo, hi; asuint(double(v.y), lo, hi); return float4(asuint(v.x) >> 23, asfloat(0x40400000), hi >> 30, asdouble(lo, hi));", four{127, 3, 1, 2}},
	{"shift counts wrap", "return 1 << int4(v + 31);", four{1, 2, 4, 8}},
	{"colour to bytes", "return D3DCOLORtoUBYTE4(v / 255);", four{3, 2, 1, 4}},
	{"msad4", "return msad4(0x00000500u * uint(v.x), uint2(0x04030201, 0x08070605), 10);", four{13, 12, 11, 10}},
	{"classification", "return float4(isfinite(v.x), isfinite(v.x * 1.#INF), any(float2x2(0, 0, 0, v.x)), all(v - 1));", four{1, 0, 1, 0}},

	{"truncation and splat", "float2 a = v; float4 b = v.w; return float4(a + v.zwx, b.yz);", four{4, 6, 4, 4}},
	{"promotion", "bool b = v.x; return float4(b + b, 7 / 2 * v.x, -1 < 1u, (int)-v.z / 2);", four{2, 3, 0, -1}},
	{"literals", "return float4(-2147483648 / 65536, 0x80000000 >> 31, 010 + 'A', (vector<float, 1>(1.5h)) * 2.0L);", four{-32768, 1, 73, 3}},
	{"logic by components", "return (v > 1 && v < 4) ? v : -v;", four{-1, 2, 3, -4}},
	{"both sides run", "int n = 0; bool b = v.x < 0 && ++n; float c = b ? ++n : ++n; return float4(n, b, c, v.x > 5 ? 1 : v.y > 1 ? 2 : 3);", four{3, 0, 3, 2}},
	{"compound assignment", "int i = 5; i *= v.z / 2; float4 a = v; a.zx -= 1; return float4(i, a.xz, a.w++);", four{7, 0, 2, 4}},

	{"rows", "float2x3 m = float2x3(v, 5, 6); return float4(m[1], m[0][2]);", four{4, 5, 6, 3}},
	{"matrix swizzles", "float2x3 m = float2x3(v, 5, 6); m._m01_m12 = m._21_11; return float4(m[0], m._23);", four{1, 4, 3, 1}},
	{"matrix times column", "return float4(mul(float2x3(v, 5, 6), float3(1, 10, 100)), 0, 0);", four{321, 654, 0, 0}},
	{"row times matrix", "return float4(mul(float2(1, 10), float2x3(v, 5, 6)), 0);", four{41, 52, 63, 0}},
	{"matrix product", "return float4(mul(float2x2(v), float2x2(0, 1, 10, 0)));", four{20, 1, 40, 3}},
	{"integer product", "return float4(mul(int2x2(v), transpose(int2x2(0, 10, 1, 0))));", four{20, 1, 40, 3}},
	{"outer product", "return float4(mul(float2x1(v.xy), float1x2(v.zw)));", four{3, 4, 6, 8}},
	{"star is by components", "float2x2 m = v; return float4(m * m + 1);", four{2, 5, 10, 17}},
	{"matrix truncation", "float3x3 m = {v, 5, 6, 7, 8, 9}; return float4(((float2x2)m)[1], ((float3x1)m)._21_31);", four{4, 5, 4, 7}},
	{"scalar fills a matrix", "float2x2 m = v.z; int2x2 n = v.y; return float4(max(m, n * 2) - saturate(m));", four{3, 3, 3, 3}},

	{"flattened initialisers", "struct S { float a; int2 b[2]; }; @ S s = {v.xyz, {v.w * 1.9, 9}}; float t[] = {s, 6}; return float4(s.b[0], s.b[1].x, t.Length);", four{2, 3, 7, 6}},
	{"a short list keeps its braces", "struct S { float2 a; int b; }; @ S s[2] = {{v.x}, {{v.y}, 7}}; float2x2 m = {{v.z}, {v.w}}; return float4(s[0].b + m[0].y, s[1].a.x, s[1].b, m[1].x);", four{0, 2, 7, 4}},
	{"struct casts", "struct S { float a; int2 b; }; struct T { float2 p; }; @ S s = (S)(v.z / 2); T t = (T)s; return float4(t.p, s.b);", four{1.5, 1, 1, 1}},
	{"methods", "struct C { float n; void add(float x) { n += twice(x); } float twice(float x) { return 2 * x; } static float one() { return 1; } float get(); };" +
		"float C::get() { return this.n; } @ C c = {v.x}; c.add(v.y); const C k = c; return float4(c.n, k.get(), C::one(), c.twice(4));", four{5, 5, 1, 8}},
	{"inheritance", "struct A { float a; void bump() { a++; } }; struct B : A { float b; }; @ B x = {v.xy}; x.bump(); return float4(x.a, x.b, ((A)x).a, 0);", four{2, 2, 2, 0}},
	{"namespaces and typedefs", "namespace N { typedef float2 pair[2]; static float k = 3; namespace M { float f() { return k; } } } static float k = 9;" +
		"@ N::pair p = {v}; return float4(p[1], N::M::f(), ::k);", four{3, 4, 3, 9}},
	{"defaults and overloads", "float f(int a, float b = 10) { return a + b; } float f(float2 a) { return -a.y; } float g(half h) { return 1; } float g(float x) { return 2; }" +
		"@ return float4(f(uint(v.x)), f(v.xy), g(half(v.x)), g(v.x));", four{11, -2, 1, 2}},
	{"overloading an intrinsic", "struct S { float x; }; float max(S a, S b) { return -1; } @ S s = {v.x}; return float4(max(s, s), max(v.x, v.y), 0, 0);", four{-1, 2, 0, 0}},
	{"outputs convert", "void f(out float3 a, inout int b) { a = float3(7, 8, 9); b *= 2; } @ f(v.xy, v.z); return v;", four{7, 8, 6, 4}},
	{"static locals", "float next(float first) { static float n = first; return n++; } @ float a = next(v.z); return float4(a, next(0), 0, 0);", four{3, 4, 0, 0}},
	{"switch", "float r = 0; for (int i = 0; i < 4; i++) switch (i) { case 0: r += 1; case 1: case 2: r += 10; break; default: r += 100; } return r;", four{131, 131, 131, 131}},
	{"a loop's counter lives on", "int k = 9; for (int i = 0; i < v.z; i++); for (int k = 0; k < 2; k++); int first = i; for (int i = 5; i < 7; i++); return float4(first, i, k, 0);", four{3, 7, 9, 0}},
	{"a later case sees what an earlier one declares", "switch (int(v.x)) { case 1: int a = 2, b = 3; for (int i = 0; i < 4; i++); case 2: return float4(a, b, i, 0); } return 9;", four{2, 3, 4, 0}},
	{"headers declare", "float r = 0; if (const float a = v.y) r = a; switch (int k = v.z) { case 3: r += k; } while (vector<int, 1> left = r < 7) r++; return r;", four{7, 7, 7, 7}},
	{"?: assigns and calls", "static int n; void bump() { n++; } @ float a = 0, b = 0; v.x > 0 ? a = 1 : b = 2; v.y > 0 ? bump() : bump(); return float4(a, b, n, 0);", four{1, 2, 2, 0}},
	{"a derived struct is its base", "struct A { float a; float f() { return a; } }; struct B : A { float b; float f() { return A::f() + A::a + b; } }; float g(A x) { return x.f(); }" +
		"@ B b = {v.yz}; A a = b; return float4(g(b), a.a, b.f(), 0);", four{2, 2, 7, 0}},
	{"a cast is assigned to", "float4 a = v; (float2)a = 9; return a;", four{9, 9, 3, 4}},
	{"a swizzle of another shape is inout", "void f(inout float2 p) { p.x += p.y; } @ float4 a = v; float2x2 m = v; f(a.z); f(m._22); return float4(a.xyz, m[1].y);", four{1, 2, 6, 8}},
	{"an object is evaluated for its static member", "struct S { static const int k = 5; }; static int n; S f() { n++; return (S)0; } @ int k = f().k; return float4(k, n, 0, 0);", four{5, 1, 0, 0}},
	{"effect states and local prototypes", "BlendState B { BlendEnable[0] = TRUE; }; float g() { float f(float); return f(2); } float f(float x) { return x; } @ return g();", four{2, 2, 2, 2}},
	{"words that are also names", "float sample = v.x, line = v.y; vector<int, 2> point = v.zw; return float4(sample, line, point);", four{1, 2, 3, 4}},
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-5*(1+math.Abs(b)) }

func machine(t *testing.T, stage types.Stage, source string) *interp.Machine {
	t.Helper()
	m, err := interp.New(compile(t, stage, source))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func colour(t *testing.T, m *interp.Machine, want four) {
	t.Helper()
	in, err := m.Pixel(0, 0)
	if err != nil {
		t.Fatal(err)
	}
	if got := in.Color(); !slices.EqualFunc(got[:], want[:], near) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// TestValues runs each case twice: on an input, and on a constant, which the checker folds.
func TestValues(t *testing.T) {
	for _, c := range valueCases {
		t.Run(c.name, func(t *testing.T) {
			m := machine(t, types.Fragment, c.source())
			m.Set("in_v", 1, 2, 3, 4)
			colour(t, m, c.want)
			if !strings.Contains(c.body, "f(v.xy, v.z)") {
				folded := strings.Replace(c.source(), "(float4 v : V) : SV_Target {", "() : SV_Target { const float4 v = {1, 2, 3, 4};", 1)
				colour(t, machine(t, types.Fragment, folded), c.want)
			}
		})
	}
}

func TestClip(t *testing.T) {
	m := machine(t, types.Fragment, "float4 main(float2 v : V) : SV_Target { clip(v); return 1; }")
	for y, discarded := range map[float64]bool{0: false, -1: true} {
		m.Set("in_v", 1, y)
		if in, err := m.Pixel(0, 0); err != nil || in.Discarded != discarded {
			t.Errorf("clip(1, %v): discarded is not %v (%v)", y, discarded, err)
		}
	}
}

func TestEvaluateAttribute(t *testing.T) {
	m := machine(t, types.Fragment, `struct In { float2 at : AT; };
		float2 snapped(In i, int2 offset) { return EvaluateAttributeSnapped(i.at, offset) - i.at; }
		float4 main(In i, int2 offset : OFFSET) : SV_Target { return float4(snapped(i, offset), snapped(i, int2(7, 0x1F))); }`)
	m.Set("in_offset", 8, 19)
	m.Vary("in_at", func(x, y float64) [4]float64 { return four{x, y} })
	colour(t, m, four{-0.5, 3.0 / 16, 7.0 / 16, -1.0 / 16})
}

func TestBuffersAndAtomics(t *testing.T) {
	m := machine(t, types.Compute, `
		RWStructuredBuffer<int> n : register(u0); RWByteAddressBuffer raw : register(u1); AppendStructuredBuffer<uint> list : register(u2);
		groupshared uint total;
		void push(AppendStructuredBuffer<uint> to, uint x) { to.Append(x); }
		[numthreads(1, 1, 1)] void main() {
			int old;
			InterlockedAdd(n[0], 5); InterlockedMin(n[1], -3, old); InterlockedMax(n[2], old); InterlockedAnd(n[3], 6);
			InterlockedOr(n[4], 8); InterlockedXor(n[5], 1); InterlockedExchange(n[6], 9, n[7]);
			InterlockedCompareExchange(n[8], 7, 1, old); InterlockedCompareStore(n[9], 0, 1);
			total = 2; InterlockedMax(total, -1);
			raw.Store2(4, raw.Load2(0) + 10); raw.InterlockedAdd(0, old);
			push(list, total >> 31); list.Append(raw.Load(8));
		}`)
	m.Set("n.data", 7, 7, 0, 7, 7, 7, 7, 0, 7, 7)
	m.Set("raw.data", 1, 2, 3)
	m.Set("list.data", 0, 0, 0)
	in, err := m.Dispatch(1, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][]float64{
		"n.data": {12, -3, 7, 6, 15, 6, 9, 7, 1, 7}, "raw.data": {8, 11, 12}, "list.data": {1, 12, 0}, "list_count.count": {2},
	} {
		if got := interp.Numbers(*in.Get(path)); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

func TestTexelsArePlaces(t *testing.T) {
	m := machine(t, types.Fragment, `RWTexture2D<float2> image;
		void twice(inout float x) { x *= 2; }
		float4 main() : SV_Target {
			int i = 0;
			image[int2(i++, 0)] = float2(1, 2); image[int2(--i, 0)].y += 3; image[int2(0, 0)][0]++; twice(image[int2(i++, 0)].y);
			return float4(image[int2(0, 0)], image.Load(int2(1, 0)).x, i);
		}`)
	m.Bind("image", interp.NewTexture(2, 1, 1, func(x, _, _ int) interp.Texel { return interp.FloatTexel(four{float64(7 * x)}) }))
	colour(t, m, four{2, 10, 7, 1})
}

func TestMatrixOrderInMemory(t *testing.T) {
	m := machine(t, types.Fragment, `cbuffer C { float2x2 a; row_major float2x2 b; int2x2 c; float1x2 d; };
		float4 main() : SV_Target { return float4(a._12, b._12, c._12, d._12); }`)
	memory := *m.Buffer("C")
	for offset := 0; offset < len(memory); offset += 4 {
		word := math.Float32bits(float32(offset))
		if offset >= 64 && offset < 96 {
			word = uint32(offset)
		}
		binary.LittleEndian.PutUint32(memory[offset:], word)
	}
	colour(t, m, four{16, 36, 80, 112})
}

func TestLocalBufferKeepsItsIndex(t *testing.T) {
	m := machine(t, types.Fragment, `StructuredBuffer<float> all[2];
		float4 main(int i : I) : SV_Target { StructuredBuffer<float> chosen = all[i]; i++; return chosen[0]; }`)
	m.Set("all[0].data", 5)
	m.Set("all[1].data", 6)
	colour(t, m, four{5, 5, 5, 5})
}

func TestTexelOffsetsWrap(t *testing.T) {
	m := machine(t, types.Fragment, `Texture1D<float> ramp; SamplerState s;
		float at(int offset) { return ramp.SampleLevel(s, 10.5 / 32, 0, offset); }
		float4 main() : SV_Target { return float4(ramp.Sample(s, 10.5 / 32, 12), at(-9), at(7), at(-8)); }`)
	m.Bind("ramp", interp.NewTexture(32, 1, 1, func(x, _, _ int) interp.Texel { return interp.FloatTexel(four{float64(x)}) }))
	colour(t, m, four{6, 17, 17, 2})
}

func TestLevelZeroOfACubeArraySurvivesGLSL(t *testing.T) {
	c, _ := pipeline.Start(configOf(types.Fragment, `TextureCubeArray<float> depths; SamplerComparisonState s;
		float main(float4 p : P) : SV_Target { return depths.SampleCmpLevelZero(s, p, 0.5); }`))
	output, report := c.GLSL(c.Output())
	again, err := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Text: output.Text}}, Env: "vulkan"})
	if report.Failed() || err != nil || again.Failed() {
		t.Fatal(report, err, output.Text)
	}
	testkit.ValidateGLSL(t, output.Text, types.Fragment, types.Vulkan)
	random := rand.New(rand.NewPCG(1, 2))
	depths := interp.NewTexture(8, 8, 12, func(_, _, _ int) interp.Texel { return interp.FloatTexel(four{random.Float64()}) })
	depths.AddMipmaps(false)
	run := func(module *ir.Module, direction four) four {
		m, _ := interp.New(module)
		m.Bind("depths", depths)
		m.Bind("s", &interp.Texture{Sampler: interp.Sampler{Filter: interp.Mipmap}})
		// Neighbours look far away, so that an implicit level would be a coarse one.
		m.Vary("in_p", func(x, _ float64) four { return four{direction[0] + 2*(x-0.5), direction[1], direction[2], 1} })
		in, _ := m.Pixel(0, 0)
		return in.Color()
	}
	for range 100 {
		direction := four{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		if got, want := run(again.Top, direction)[0], run(c.Top, direction)[0]; !near(got, want) {
			t.Errorf("towards %v the GLSL gives %v, want %v", direction, got, want)
		}
	}
}
