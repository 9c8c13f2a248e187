package lower_test

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func start(t *testing.T, source string) *pipeline.Compilation {
	t.Helper()
	c, err := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: "test", Text: source}}, Passes: passes.Options{Verify: true}})
	if err != nil {
		t.Fatal(err)
	}
	if c.Failed() {
		t.Fatal(c.Fault, c.Diagnostics[0].Message)
	}
	return c
}

// Each body works on variables, so the front end cannot fold it; the optimiser then gives its value.
func TestMeaning(t *testing.T) {
	const functions = `
		ivec3 three(int a, int b, int c) { return ivec3(a, b, c); }
		void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
		void unwritten(out int a) {}`
	for body, want := range map[string]string{
		"int n = 1; v = three(n, n++, ++n);":                                                    "ivec3(3, 1, 3)",
		"int n = 1; v = three(n + 0, n++, n + 0);":                                              "ivec3(1, 1, 2)",
		"int i = 0; int a[2] = int[](5, 7); a[i++] += 2; v = ivec3(a[0], a[1], i);":             "ivec3(7, 7, 1)",
		"v = ivec3(1, 2, 3); swap(v.z, v.yx.y);":                                                "ivec3(3, 2, 1)",
		"v = ivec3(1, 2, 3); int i = 1; v.zx[i] = 9;":                                           "ivec3(9, 2, 3)",
		"v = ivec3(4); unwritten(v.y);":                                                         "ivec3(4, 0, 4)",
		"float x = 2.0; mat3 m = mat3(mat2(x)); v = ivec3(m[0][0], m[1][0], m[2][2]);":          "ivec3(2, 0, 1)",
		"vec3 p = vec3(1, 2, 3); mat2 m = mat2(p, p); v = ivec3(m[1], m);":                      "ivec3(3, 1, 1)",
		"int s = 1; switch (s) { case 0: int k = 5; case 1: k += 2; v.x = k; default: v.y++; }": "ivec3(2, 1, 0)",
		"bool no = false; if (no && v.x++ > 0 || !no || v.y++ > 0) v.z = 1;":                    "ivec3(0, 0, 1)",
		"float whole, x = 2.5; v.x = int(4.0 * modf(x, whole)); v.z = int(whole);":              "ivec3(2, 0, 2)",
	} {
		c := start(t, "#version 450\nout ivec3 result;"+functions+"void main() { ivec3 v; "+body+" result = v; }")
		if got, _ := c.GLSL(c.Output()); !strings.Contains(got.Text, "result = "+want) {
			t.Errorf("%s\nwant %s, got\n%s", body, want, got.Text)
		}
	}
}

func TestPreciseReachesOnlyWhatFeedsIt(t *testing.T) {
	c := start(t, `#version 450
		in float x; precise out float exact; out float loose;
		void square(float v, out float r) { r = v * v; }
		void main() { float t; square(x + 1.0, t); exact = t; loose = x - 2.0; }`)
	precise := map[ir.Op]bool{}
	for _, f := range c.Top.Funcs {
		f.Body.Walk(func(v *ir.Value) { precise[v.Op] = v.Flags&ir.Precise != 0 })
	}
	if !precise[ir.OpMul] || !precise[ir.OpAdd] || precise[ir.OpSub] {
		t.Errorf("got %v in\n%s", precise, c.Top)
	}
}

func TestEveryInstructionPointsAtItsSource(t *testing.T) {
	const source = "#version 450\nin float x; out float y;\nvoid main() { for (int i = 0; i < 3; i++) y += x > 0.0 ? sin(x) : 1.0; }"
	c := start(t, source)
	texts := map[ir.Op]string{}
	c.Top.Entry().Body.Walk(func(v *ir.Value) {
		span := c.Top.Location(v.Loc).Span
		if !span.IsValid() {
			t.Fatal("no span on", v.Describe())
		}
		texts[v.Op] = source[c.Parts[0].Offset(span.Start):c.Parts[0].Offset(span.End)]
	})
	if texts[ir.OpSin] != "sin(x)" || texts[ir.OpLt] != "i < 3" || texts[ir.OpReturn] != "}" {
		t.Errorf("got %q", texts)
	}
}

func TestALongChainIsFlat(t *testing.T) {
	c := start(t, "#version 450\nin float x; out float y; void main() {"+strings.Repeat("if (x > y) y++; else ", 500)+"y--; }")
	if depth := c.Top.Entry().Body.Depth(); depth != 2 {
		t.Errorf("the chain is %d deep", depth)
	}
}
