package compiler_test

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/compiler/internal/diag"
)

// numbered repeats a text, with #i as the number of the repeat and #j as the one after it.
func numbered(count int, format string) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.NewReplacer("#i", fmt.Sprint(i), "#j", fmt.Sprint(i+1)).Replace(format))
	}
	return out.String()
}

func fragment(globals, body string) string {
	return "#version 300 es\nprecision highp float;\nuniform float u; uniform int n; out vec4 colour;\n" +
		globals + "\nvoid main() { float x = u;\n" + body + "\ncolour = vec4(x); }\n"
}

// smallStack makes a walker that recurses along a chain crash here, as it would in a Worker.
func smallStack(t *testing.T) {
	previous := debug.SetMaxStack(512 << 10)
	t.Cleanup(func() { debug.SetMaxStack(previous) })
}

func TestLongIsNotDeep(t *testing.T) {
	smallStack(t)
	for name, source := range map[string]string{
		"sum":           fragment("", "x = u"+numbered(5000, " + u * #j.5")+";"),
		"else if":       fragment("", numbered(1000, "if (n == #i) x = sin(u + #i.0); else ")+"x = 0.0;"),
		"else if break": fragment("", "for (int i = 0; i < n; i++) {"+numbered(1000, "if (x < #i.0) { x = sin(x); if (u > #i.0) break; } else ")+"continue; x++; }"),
		"returns":       fragment("float f() {"+numbered(1000, "if (n == #i) return sin(u + #i.0);")+"return 0.0; }", "x = f();"),
		"?:":            fragment("", "x = "+numbered(1000, "n == #i ? sin(u + #i.0) : ")+"0.0;"),
		"&&":            fragment("", "if ("+numbered(2000, "sin(u) != #i.0 && ")+"true) x = 0.0;"),
		"comma":         fragment("", numbered(5000, "x = sin(x), ")+"x++;"),
		"cases":         fragment("", "switch (n) {"+numbered(1000, "case #i: x = sin(x);")+"}"),
		"calls":         fragment("float f0(float v) { return v; }"+numbered(2000, "float f#j(float v) { return sin(f#i(v)); }"), "x = f2000(x);"),
		"table":         fragment("const float table[10000] = float[]("+numbered(9999, "#i.5,")+"0.0);", "x = table[n];"),
		"one line":      fragment("", numbered(10000, "x=fract(x*u+#i.5);")),
	} {
		t.Run(name, func(t *testing.T) {
			result := mustCompile(t, compiler.Options{Source: source, Emit: everything &^ compiler.Passes})
			if !strings.Contains(result.GLSL, "colour") {
				t.Error("the output was lost")
			}
		})
	}
}

func TestNestingUpToTheLimitCompiles(t *testing.T) {
	const depth = diag.MaxNesting/2 - 2
	nested := numbered(depth, "if (x > #i.0) { x = sin(x);") + strings.Repeat("}", depth)
	brackets := "x = " + strings.Repeat("(u + ", depth) + "x" + strings.Repeat(")", depth) + ";"
	if got := mustCompile(t, compiler.Options{Source: fragment("", nested+brackets)}).GLSL; strings.Count(got, "sin(") != depth {
		t.Errorf("got\n%s", got)
	}
}

func TestHostileShadersEnd(t *testing.T) {
	smallStack(t)
	const either = ""
	for name, c := range map[string]struct{ source, refusal string }{
		"doubling macro":  {fragment("#define M0 u\n"+numbered(40, "#define M#j M#i + M#i\n"), "x = M40;"), "tokens"},
		"doubling calls":  {fragment("float f0(float v) { return sin(v); }"+numbered(40, "float f#j(float v) { return f#i(f#i(v)); }"), "x = f40(x);"), either},
		"doubling struct": {fragment("struct S0 { float v; };"+numbered(40, "struct S#j { S#i a, b; };"), "S40 s;"), either},
		"long loop":       {fragment("", "for (int i = 0; i < 2000000000; i++) x += 1.0;"), either},
		"open brackets":   {fragment("", "x = "+strings.Repeat("(", 100000)), "nest"},
		"open braces":     {fragment("", strings.Repeat("{", 100000)), "nest"},
		"prefixes":        {fragment("", "x = "+strings.Repeat("- ", 100000)+"u;"), either},
		"swizzles":        {fragment("", "x = vec2(u, n)"+strings.Repeat(".yx", 100000)+".x;"), either},
		"assignments":     {fragment("", strings.Repeat("x = ", 100000)+"u;"), either},
		"huge array":      {fragment("", "float a[2000000000]; x = a[n];"), either},
		"huge source":     {fragment("", strings.Repeat(" ", diag.MaxSourceBytes)), "larger than 8 MB"},
		"endless errors":  {fragment("", numbered(10000, "x = missing#i;\n")), "missing0"},
	} {
		t.Run(name, func(t *testing.T) {
			result := compiler.Compile(compiler.Options{Source: c.source, Emit: compiler.GLSL | compiler.SPIRV})
			switch {
			case result.Err == nil && c.refusal == either:
			case !errors.Is(result.Err, compiler.ErrShader) || !strings.Contains(result.Err.Error(), c.refusal):
				t.Errorf("got %.300v, want a refusal that says %q", result.Err, c.refusal)
			case len(result.Diagnostics) > 2*diag.MaxErrors+1:
				t.Errorf("got %d diagnostics", len(result.Diagnostics))
			}
		})
	}
}
