package hlsl_test

import (
	"errors"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

// extreme is a pixel shader for testkit.Expand: any globals and a '@', and then statements that work on x.
func extreme(template string) string {
	globals, body, found := strings.Cut(template, "@")
	if !found {
		globals, body = "", template
	}
	return testkit.Expand("float u; int n;\n" + globals + "\nfloat4 main() : SV_Target { float x = u;\n" + body + "\nreturn x; }")
}

// compileOnSmallStack makes a walker that recurses along a chain crash, as it would in a Worker.
func compileOnSmallStack(source string) compiler.Result {
	defer debug.SetMaxStack(debug.SetMaxStack(512 << 10))
	return compiler.Compile(compiler.Options{Source: source, Language: "hlsl", Emit: compiler.GLSL | compiler.SPIRV})
}

var longShaders = map[string]string{
	"sum":             "x = u<%5000 + u * #j.5%>;",
	"matrix sum":      "float2x2 m = u; x = determinant(m<%5000 + m * #j%>);",
	"&&":              "if (<%2000 sin(u) != #i &&%> true) x = 0;",
	"comma":           "<%5000 x = sin(x),%> x++;",
	"?:":              "x = <%1000 n == #i ? sin(u + #i) :%> 0;",
	"else if":         "<%1000 if (n == #i) x = sin(u + #i); else%> x = 0;",
	"[branch] if":     "<%1000 [branch] if (n == #i) x = sin(u + #i); else%> x = 0;",
	"cases":           "switch (n) {<%1000 case #i: x = sin(x);%>}",
	"calls":           "float f0(float v) { return v; }<%2000 float f#j(float v) { return sin(f#i(v)); }%> @ x = f2000(x);",
	"table":           "static const float table[] = {<%10000 #i.5,%>}; @ x = table[n];",
	"vector table":    "static const float4 table[] = {<%10000 {#i, 1, 2, 3},%>}; @ x = table[n].x;",
	"one line":        "<%10000x=frac(x*u+#i.5);%>",
	"swizzles":        "float2 v = {u, n}; x = v<%20000.yx%>.x;",
	"inout swizzles":  "void f(inout float2 a) { a++; } @ f(x<%20000.x%>);",
	"uniforms":        "cbuffer C {<%2000 float4 c#i;%>} @ <%2000 x += c#i.y;%>",
	"methods":         "struct S {<%1000 float a#i; float get#i() { return a#i; }%>}; @ S s = (S)u; x = s.get999();",
	"counted buffers": "<%2000 RWStructuredBuffer<int> b#i : register(u#i);%> @ <%2000 x += b#i.IncrementCounter();%>",
	"strings":         `string s = <%100000 "some words"%>; @`,
}

func TestLongIsNotDeep(t *testing.T) {
	for name, template := range longShaders {
		t.Run(name, func(t *testing.T) {
			if result := compileOnSmallStack(extreme(template)); result.Err != nil || !strings.Contains(result.GLSL, "out_target = ") {
				t.Errorf("the output was lost: %.300v", result.Err)
			}
		})
	}
}

const tooLarge, tooDeep = "the shader is too large", "nested more than"

// hostileShaders have the words of their refusal, or none if they may compile too.
var hostileShaders = map[string]struct{ template, refusal string }{
	"doubling macro":    {"#define M0 u\n<%40#define M#j M#i + M#i\n%> @ x = M40;", "tokens"},
	"doubling calls":    {"float f0(float v) { return sin(v); }<%40 float f#j(float v) { return f#i(f#i(v)); }%> @ x = f40(x);", ""},
	"doubling struct":   {"struct S0 { float v; };<%40 struct S#j { S#i a, b; };%> @ S40 s;", "too many members"},
	"doubling nothing":  {"struct S0 {};<%40 struct S#j { S#i a, b; };%> S40 s; @", "too many members"},
	"arrays of nothing": {"struct E {}; E e[1000000][1000000]; @", "more than 1048576 components"},
	"long loop":         {"[unroll] for (int i = 0; i < 2000000000; i++) x += 1;", ""},
	"huge array":        {"float a[2000000000]; x = a[n];", "more than 1048576 components"},
	"huge block":        {"cbuffer C {<%2000 float a#i[1000000];%>} @", "a block may have at most"},
	"huge casts":        {"struct S { float a[1000000]; }; @ (S)x; (S)x;", tooLarge},
	"huge zeros":        {"struct S { float a[1000000]; }; @ <%1000 (S)0;%>", tooLarge},
	"huge comparisons":  {"float a[1000000], b[1000000]; <%1000 x += a == b;%>", tooLarge},
	"huge constants":    {"static const float a[1000000] = {1}; void f(float b[1000000]) {} @ <%10000 f(a); x += a[n];%>", ""},
	"huge source":       {"<%1100000        %>", "larger than"},
	"integer products":  {"int4x4 m = n; <%50000 m = mul(m, m);%> x = m[0][0];", tooLarge},
	"default arguments": {"void f(<%250 int a#i = 1,%> int z = 1) {} @ <%100000 f();%>", tooLarge},
	"overloads":         {"<%1000 void f(int a[#j]) {}%> @", "overloads"},
	"parameters":        {"void f(<%1000 int a#i,%> int z) {} @", "parameters"},
	"open brackets":     {"x = <%100000(%>", tooDeep},
	"open braces":       {"<%100000{%>", tooDeep},
	"open initialisers": {"float a = <%100000{%>", tooDeep},
	"open templates":    {"<%100000 Buffer<%> @", tooDeep},
	"open namespaces":   {"<%100000 namespace N {%> @", tooDeep},
	"open structs":      {"<%100000 struct {%> @", tooDeep},
	"struct struct":     {"<%100000 struct%> S s; @", tooDeep},
	"open attributes":   {"<%100000 [a(%> @", ""},
	"dimensions":        {"float a<%100000[1]%>;", tooDeep},
	"typedefs":          {"typedef float T0;<%1000 typedef T#i T#j[1];%> @", tooDeep},
	"bases":             {"struct S0 {};<%10000 struct S#j : S#i {};%> @", tooDeep},
	"heirs":             {"struct S {<%2000 float a#i;%>};<%50000 struct T#i : S {};%> @", tooLarge},
	"blocks of structs": {"struct S0 { float v; };<%14 struct S#j { S#i a, b; };%><%10000 ConstantBuffer<S14> c#i;%> @", tooLarge},
	"flattened handles": {"struct S { Texture2D t; };<%10000 S s#i[4000];%> @", tooLarge},
	"long names":        {"<%100 namespace aNameThatIsNotShort {%> static float a; <%100}%> @", "this name has more than"},
	"prefixes":          {"x = <%100000- %>u;", tooDeep},
	"casts":             {"x = <%100000(int)%>u;", tooDeep},
	"assignments":       {"<%100000 x =%> u;", tooDeep},
	"method chain":      {"struct S { S f() { return this; } }; @ S s; s<%100000.f()%>;", tooDeep},
	"busy indices":      {"int i = 0; x = x<%100000[i++]%>;", tooDeep},
	"declaring ifs":     {"<%10000 if (int a = n) x++; else%>;", tooDeep},
	"endless defaults":  {"switch (n) {<%50000 case #i: x++;%><%50000 default: x++;%>}", "already has a default"},
	"endless errors":    {"<%10000 x = missing#i;%>", "missing0"},
	"endless warnings":  {"float2 v = u; <%50000 x = v;%>", ""},
}

func TestHostileShadersEnd(t *testing.T) {
	for name, c := range hostileShaders {
		t.Run(name, func(t *testing.T) {
			result := compileOnSmallStack(extreme(c.template))
			switch {
			case len(result.Diagnostics) > 2*diag.MaxErrors+1:
				t.Errorf("got %d diagnostics", len(result.Diagnostics))
			case result.Err == nil && c.refusal == "":
			case !errors.Is(result.Err, compiler.ErrShader) || !strings.Contains(result.Err.Error(), c.refusal):
				t.Errorf("got %.300v, want a refusal that says %q", result.Err, c.refusal)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "#define GAIN \\\n 2\n// A tint.\nfloat4 tint;\nfloat4 main() : SV_Target {\n\treturn tint * GAIN;\n}\n"
	want := compileOnSmallStack(clean).GLSL
	for name, source := range map[string]string{
		"BOM": "\uFEFF" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline": strings.TrimSpace(clean), "Latin-1": strings.Replace(clean, "A tint", "Caf\xE9", 1),
	} {
		if got := compileOnSmallStack(source); got.Err != nil || got.GLSL != want {
			t.Errorf("%s gives %v\n%s", name, got.Err, got.GLSL)
		}
	}
	for cause, source := range map[string]string{
		"UTF-16":         "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"no-break space": strings.Replace(clean, "return ", "return\u00A0", 1),
		"curly quote":    "string s = “tint”;\n" + clean,
	} {
		if got := compileOnSmallStack(source); got.GLSL != want && (got.Err == nil || !strings.Contains(got.Err.Error(), cause)) {
			t.Errorf("a file with %s gives %v", cause, got.Err)
		}
	}
}
