package glsl_test

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// everyWay returns the configurations that give the printer most different IR.
func everyWay() map[string]pipeline.Config {
	var plain, promoted pipeline.Config
	plain.Passes.NoOptimize = true
	promoted.Passes.NoOptimize, promoted.Passes.Enable = true, []string{"promote"}
	return map[string]pipeline.Config{"optimised": {}, "obfuscated": {Obfuscate: true}, "O0": plain, "promoted": promoted, "scalar": {Target: "scalar"}}
}

func TestPitfallsDrawTheSame(t *testing.T) {
	for _, shader := range testkit.Pitfalls(t) {
		for way, config := range everyWay() {
			t.Run(shader.Name+"/"+way, func(t *testing.T) { wantSamePicture(t, shader.Name, shader.Text, config) })
		}
	}
}

func TestHardCasesDrawTheSame(t *testing.T) {
	const globals = "float total; float bump(float by) { for (int i = 0; i < n; i++) total += by; return total; }"
	for name, body := range map[string]string{
		"crossed updates":     "float a = p.x, b = p.y; for (int i = 0; i < n; i++) { float c = a + b; b = a - b; a = c; } colour = vec4(a, b, 0, 1);",
		"previous counter":    "int last = -1, i = 0; for (; i < n; i++) { if (float(i) > p.x) break; last = i; } colour = vec4(last, i, 0, 1);",
		"two results of one":  "float a = 0.0, b = 0.0; for (int i = 0; i < n; i++) { if (a > p.x) { b = -1.0; break; } a += u; b = a; } colour = vec4(a, b, 0, 1);",
		"steps with continue": "float s = 0.0; for (int i = 0, j = 9; i < j; i++, j -= i) { if (p.x > float(j)) continue; s += sin(float(j)); if (s > u) continue; s *= 2.0; } colour = vec4(s);",
		"long step": "float s = p.x; for (int i = 0; i < n; i++, s = s > 2.0 ? bump(s) : " + strings.Repeat("sin(s + ", 30) + "u" + strings.Repeat(")", 30) +
			") { if (s > p.y) continue; s += cos(s); if (s < u) continue; s = sqrt(s); } colour = vec4(s);",
		"load before store":  "float a[4] = float[](1.0, 2.0, 3.0, 4.0); int k = int(p.x) & 3; float r = (a[k] + 1.0) * (a[int(p.y)] = 9.0); colour = vec4(r, a[k], 0, 1);",
		"calls in order":     "colour = vec4(total + bump(p.x), bump(1.0) - bump(p.y), p.x > 3.0 && bump(u) > 9.0 ? total : -total, total);",
		"insert from itself": "vec4 a = p.xyxy, b = a.wzyx * u; for (int i = 0; i < n; i++) { vec4 c = a; c.y = b.x + b.y; b = c; } colour = a + b;",
		"fall through":       "float a = 1.0, b = a; switch (int(p.x)) { case 0: a = sin(u); case 1: b = a + b; default: a += b; break; case 5: b = 7.0; } colour = vec4(a, b, u, 1);",
		"two results":        "float whole; float part = modf(p.x * u, whole); colour = vec4(whole, part, -(-part), u - -1.0);",
		"not less":           "float nan = (p.x - p.x) / (u - u); colour = vec4(0); if (nan < 1.0) {} else { colour.x = sin(u); }",
		"matrix by scalar":   "mat2 m = mat2(p, p.yx); m = matrixCompMult(m, m) * u + 1.0; m *= mat2(1, 2, 3, 4); colour = vec4(m);",
	} {
		for way, config := range everyWay() {
			t.Run(name+"/"+way, func(t *testing.T) { wantSamePicture(t, "a.frag", fragment(globals, body), config) })
		}
	}
}

func TestDerivativesStayOutOfBranches(t *testing.T) {
	for _, shader := range testkit.Pitfalls(t) {
		if shader.Name == "derivative_before_branch.frag" {
			wantInOrder(t, regenerate(t, shader.Name, shader.Text, pipeline.Config{Obfuscate: true}), "dFdx(", "dFdy(", "if(")
		}
	}
	// Obfuscation drops the names that would otherwise keep these values in variables.
	for use, branch := range map[string]string{
		"colour.x = p.x > u ? d : 0.5;":              "?",
		"colour.x = float(p.x > u && d > 0.5);":      "&&",
		"colour.x = float(p.x > u || d > 0.5);":      "||",
		"if (p.x > u) discard; colour.x = d;":        "discard",
		"for (int i = 0; i < n; i++) colour[i] = d;": "for(",
		"if (p.x > u) { colour.x = d; discard; }":    "if(",
	} {
		for call, value := range map[string]string{"dFdx(": "dFdx(p.x * p.y)", "texture(": "texture(s, p).x"} {
			output := regenerate(t, "a.frag", fragment("uniform sampler2D s;", "float d = "+value+"; "+use), pipeline.Config{Obfuscate: true})
			wantInOrder(t, output, call, ";", branch)
		}
	}
}

func TestOperationsKeepTheirPrecision(t *testing.T) {
	for name, test := range map[string]struct {
		body   string
		pieces []string
	}{
		"folded operand":   {"highp float origin = 8192.0; colour.x = fract(m + origin);", []string{"highp float tmp = 8192.0;", "fract(m + tmp)"}},
		"widened operand":  {"highp float wide = m; colour.x = fract(wide * m);", []string{"highp float tmp = m;", "m * tmp"}},
		"constants alone":  {"highp float big = m > 0.0 ? 1048577.0 : 3.0; colour.x = fract(big * 0.125);", []string{"highp float big = ", "big * 0.125"}},
		"constructor":      {"highp float far = 100000.0; highp vec2 v = vec2(m, far); colour.xy = fract(v);", []string{"highp float tmp = 100000.0;", "vec2(m, tmp)"}},
		"choice":           {"highp float step = 0.1; colour.x = fract((m > 0.0 ? m : step) * 999.0);", []string{"highp float tmp = 0.1;", "m : tmp"}},
		"conversion":       {"highp int wide = int(m); colour.x = fract(float(wide) * 0.001);", []string{"highp int wide = int(m);", "float(wide)"}},
		"no needless ones": {"colour.x = m * 2.0 + 1.0;", []string{"{\n    colour.x = m * 2.0 + 1.0;"}},
	} {
		t.Run(name, func(t *testing.T) {
			source := "#version 300 es\nprecision mediump float;\nuniform float m;\nout vec4 colour;\nvoid main() {" + test.body + "}"
			wantInOrder(t, regenerate(t, "a.frag", source, pipeline.Config{}), test.pieces...)
		})
	}
	for _, shader := range testkit.Pitfalls(t) {
		if shader.Name == "precision_of_constant.frag" {
			wantInOrder(t, regenerate(t, shader.Name, shader.Text, pipeline.Config{}), "precision highp float;", "  float column = ", "  float shifted = column + 8192.0;")
		}
	}
}

func TestPreciseParameterStaysPrecise(t *testing.T) {
	var config pipeline.Config
	config.Passes.Disable = []string{"inline"}
	wantInOrder(t, regenerate(t, "a.vert", `#version 450
uniform int n;
float f(precise float x) { for (int i = 0; i < n; i++) x = x * x + 1.0; return x; }
void main() { gl_Position = vec4(f(float(n))); }`, config), "precise float x2 = x;", "x2 = x2 * x2 + 1.0;")
}

func TestLiteralsKeepTheirBits(t *testing.T) {
	for written, printed := range map[string]string{
		"0.1": "0.1", "16777216.0": "16777216.0", "2.5e-30": "2.5e-30", "1e20": "1e20", "-0.0": "-0.0",
		"uintBitsToFloat(0x15AE43FDu)": "7.03853069e-26", "uintBitsToFloat(0xFF800000u)": "uintBitsToFloat(0xFF800000u)",
		"uintBitsToFloat(0x7FC00000u)": "uintBitsToFloat(0x7FC00000u)", "float(n | 0x80000000)": "float(n | (-2147483647 - 1))",
	} {
		wantInOrder(t, regenerate(t, "a.frag", fragment("", "colour.x = "+written+";"), pipeline.Config{}), "colour.x = "+printed+";")
	}
}

func TestLongSumsAreBrokenUp(t *testing.T) {
	output := wantSamePicture(t, "a.frag", fragment("", "colour.x = p.x"+strings.Repeat(" + u - p.y", 1000)+";"), pipeline.Config{})
	for line := range strings.Lines(output) {
		if terms := strings.Count(line, " + ") + strings.Count(line, " - "); terms > 40 {
			t.Fatalf("one expression has %d operators", terms)
		}
	}
}

func TestOutputHasWebGL1Forms(t *testing.T) {
	shader := input(t, "webgl1.frag")
	limits := testkit.File(t, "webgl1.conf", []byte(strings.NewReplacer(
		"nonInductiveForLoops 1", "nonInductiveForLoops 0", "hileLoops 1", "hileLoops 0", "Indexing 1", "Indexing 0",
	).Replace(testkit.Tool(t, "glslangValidator", "-c"))))
	for _, config := range everyWay() {
		output := regenerate(t, shader.Name, shader.Text, config)
		testkit.Tool(t, "glslangValidator", limits, testkit.File(t, "a.frag", []byte(output)))
	}
}

func TestResourcesKeepTheirQualifiers(t *testing.T) {
	for name, pieces := range map[string][]string{
		"images.comp": {"(rgba8, binding = 0) readonly uniform highp image2D", "restrict writeonly uniform mediump", "coherent uniform highp iimage2D",
			"volatile uniform highp uimage3D unused;", "readonly uint limit;", "coherent uint bins[];", "barrier();", "before = bins[0];", "atomicAdd(", "imageAtomicMin(lowest"},
		"textures.frag": {"texture(plain, p.xy, 0.5)", "textureProjLodOffset(", "textureGradOffset(", "texelFetchOffset(", "textureGatherOffsets(",
			"textureGatherOffset(depths, p.xy, p.z, at.xy)", "texture(cubes, p, 0.25)", "textureQueryLod(", "textureSamples("},
		"interface.vert": {"layout(std140, row_major, binding = 2)", "Bone byRows[2];", "layout(column_major) Bone byColumns;", "layout(offset = 320)",
			"uniform mat2 unusedMatrix;", "invariant vec4 gl_Position;"},
	} {
		wantInOrder(t, regenerate(t, name, input(t, name).Text, pipeline.Config{}), pieces...)
	}
}

func TestObfuscationKeepsOnlyTheInterface(t *testing.T) {
	output := regenerate(t, "march.frag", input(t, "march.frag").Text, pipeline.Config{Obfuscate: true})
	testkit.ValidateGLSL(t, output, types.Fragment, types.OpenGL)
	wantInOrder(t, output, "#version 300 es\n", "uniform int steps;out vec4 fragColor;")
	for _, secret := range []string{"halvings", "origin", "palette", "  ", " = "} {
		if strings.Contains(output, secret) || strings.Count(output, "\n") != 2 {
			t.Errorf("%q, or a line break, is left in\n%s", secret, output)
		}
	}
}
