package passes_test

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func withHandles(t *testing.T, declarations, body string) *ir.Module {
	return front(t, pipeline.Config{Language: pipeline.HLSL}, "Texture2D a, b, many[4]; SamplerState s, samplers[17]; int n;"+
		"struct Material { Texture2D map; float gain; };"+declarations+"float4 main(float2 uv : UV) : SV_Target {"+body+"}")
}

// textureOf names the uniform that the shader's only lookup reads.
func textureOf(m *ir.Module) string {
	return find(m, ir.OpSample)[0].Args[0].Args[0].Args[0].Root().Global().Name
}

func TestHandlesAreTraced(t *testing.T) {
	for _, c := range []struct{ name, declarations, body, want string }{
		{"variable", "", "Texture2D t = a; t = b; return t.Sample(s, uv);", "b"},
		{"struct", "Material make() { Material m; m.map = b; m.gain = 2; return m; }", "Material m = make(); return m.map.Sample(s, uv) * m.gain;", "b"},
		{"static", "static Texture2D t; float4 look(float2 p) { return t.Sample(s, p); }", "t = b; return look(uv);", "b"},
		{"constant choice", "Texture2D pick(bool first) { if (first) return a; return b; }", "return pick(false).Sample(s, uv);", "b"},
		{"same in both arms", "", "Texture2D t; if (uv.x > 0) { t = b; uv *= 2; } else t = b; return t.Sample(s, uv);", "b"},
		{"copied array", "", "Texture2D t[4] = many; return t[n].Sample(s, uv);", "many"},
		{"through a loop", "", "Material m = {b, 1}; for (int i = 0; i < n; i++) m.gain *= 2; return m.map.Sample(s, uv) * m.gain;", "b"},
		{"offsets", "float4 at(float2 p, int2 o) { return a.Sample(s, p, o); } float4 near(float2 p, int x, int y) { return at(p, int2(x, y)); }",
			"float4 sum = 0; for (int x = -1; x <= 1; x++) for (int y = -1; y <= x; y++) for (int z = 0; z < 2; z++) sum += near(uv, x + z, y); return sum;", "a"},
		{"unrolled", "", "Texture2D t[2] = {a, b}; float4 sum = 0; for (int i = 0; i < 2; i++) sum += t[i].Sample(s, uv); return sum;", "a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, unoptimized := range []bool{false, true} {
				if m := run(t, withHandles(t, c.declarations, c.body), passes.Options{NoOptimize: unoptimized}); textureOf(m) != c.want {
					t.Errorf("the lookup reads %s:\n%v", textureOf(m), m)
				}
			}
		})
	}
}

func TestUntraceableHandlesAreRefused(t *testing.T) {
	for body, want := range map[string]string{
		"Texture2D t[4] = many; SamplerState all[17] = samplers; t[n] = a; all[n] = s; return t[n / 2].Sample(all[n / 2], uv);": "cannot tell at compile time",
		"return a.Sample(s, uv, int2(n, 0));":  "a texel offset must be constant",
		"Texture2D t; return t.Sample(s, uv);": "before it is assigned",
	} {
		var diags diag.List
		err := passes.Run(withHandles(t, "", body), passes.Options{Verify: true}, &diags)
		if err != nil || !strings.Contains(messages(diags.Items), want) || !diags.Items[0].Span.IsValid() {
			t.Errorf("%s gives %v and %q", body, err, messages(diags.Items))
		}
	}
}

func TestUnusedLooseUniformsGo(t *testing.T) {
	for body, want := range map[string]int{"return uv.x;": 0, "return n;": 1} {
		m := run(t, withHandles(t, "", body), passes.Options{})
		if got := strings.Count(m.String(), "uniform $Global @"); got != want {
			t.Errorf("%s keeps %d blocks:\n%v", body, got, m)
		}
	}
}
