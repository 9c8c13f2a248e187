package compiler_test

import (
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

const everything = compiler.Passes<<1 - 1

func mustCompile(t *testing.T, options compiler.Options) compiler.Result {
	t.Helper()
	options.Verify = true
	result := compiler.Compile(options)
	if result.Err != nil {
		t.Fatal(result.Err)
	}
	return result
}

func TestPitfallsSatisfyIndependentValidators(t *testing.T) {
	for _, shader := range testkit.Pitfalls(t) {
		t.Run(shader.Name, func(t *testing.T) {
			t.Parallel()
			result := mustCompile(t, compiler.Options{Name: shader.Name, Source: shader.Text, Emit: everything &^ compiler.Passes})
			testkit.ValidateGLSL(t, result.GLSL, shader.Stage, types.OpenGL)
			testkit.ValidateSPIRV(t, result.SPIRV, types.OpenGL)
			testkit.ValidateLLVM(t, result.Top)
			testkit.ValidateLLVM(t, result.Bottom)
		})
	}
}

func TestEachOutputBitFillsItsOwnField(t *testing.T) {
	source := testkit.Pitfalls(t)[0].Text
	for bit, want := range map[compiler.Output][2]string{
		compiler.GLSL: {"GLSL", "#version 300 es"}, compiler.SPIRV: {"SPIRV", "\x03\x02\x23\x07"}, compiler.SPIRVText: {"SPIRVText", "OpEntryPoint"},
		compiler.Top: {"Top", "alloca"}, compiler.Bottom: {"Bottom", "!gla.entrypoint"}, compiler.AST: {"AST", "function main"},
		compiler.Reflection: {"Reflection", `"u_time"`}, compiler.Passes: {"Passes", "*** After "},
	} {
		result := reflect.ValueOf(mustCompile(t, compiler.Options{Source: source, Emit: bit}))
		for field, value := range result.Fields() {
			if field.Name == want[0] && !strings.Contains(value.Convert(reflect.TypeFor[string]()).String(), want[1]) {
				t.Errorf("%s lacks %q", field.Name, want[1])
			}
			if field.Name != want[0] && !value.IsZero() {
				t.Errorf("asking for %s filled %s", want[0], field.Name)
			}
		}
	}
}

func TestConcurrentCompilationsAgree(t *testing.T) {
	for _, shader := range testkit.Pitfalls(t) {
		var results [3]compiler.Result
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() {
				results[i] = compiler.Compile(compiler.Options{Source: shader.Text, Emit: everything &^ compiler.Passes})
			})
		}
		group.Wait()
		if results[0].Err != nil || !reflect.DeepEqual(results[0], results[1]) || !reflect.DeepEqual(results[0], results[2]) {
			t.Errorf("%s does not compile to one result: %v", shader.Name, results[0].Err)
		}
	}
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for _, options := range []compiler.Options{
		{Language: "wrong"}, {Stage: "wrong"}, {Env: "wrong"}, {GLSLVersion: "wrong"}, {Target: "wrong"}, {Convention: "wrong"},
		{Enable: []string{"wrong"}}, {Disable: []string{"wrong"}},
	} {
		options.Source = "void main() {}"
		if err := compiler.Compile(options).Err; !errors.Is(err, compiler.ErrOptions) || !strings.Contains(err.Error(), `"wrong"`) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}

func TestAnErrorInAWrappedShaderIsOnTheUsersLine(t *testing.T) {
	for source, line := range map[string]int{
		"void mainImage(out vec4 colour, vec2 pixel) {\n    colour = vec4(iTime);\n    colour = missing;\n}": 3,
		"\nvoid mainImage(out vec4 colour, vec2 pixel, int extra) { colour = vec4(1); }":                     2,
	} {
		result := compiler.Compile(compiler.Options{Name: "toy.frag", Source: source})
		if !errors.Is(result.Err, compiler.ErrShader) || result.Diagnostics[0].File != "toy.frag" || result.Diagnostics[0].Line != line {
			t.Errorf("got %v, want an error on line %d", result.Err, line)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "#version 300 es\n// cafe\nprecision highp float;\nout vec4 colour;\n#define HALF \\\n  0.5\nvoid main() { colour = vec4(HALF); }\n"
	want := mustCompile(t, compiler.Options{Source: clean}).GLSL
	for name, source := range map[string]string{
		"BOM": "\uFEFF" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline": strings.TrimSpace(clean), "Latin-1": strings.Replace(clean, "cafe", "caf\xe9", 1),
	} {
		if result := compiler.Compile(compiler.Options{Source: source}); result.GLSL != want {
			t.Errorf("%s: %v\n%s", name, result.Err, result.GLSL)
		}
	}
	for cause, source := range map[string]string{
		"UTF-16":         "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"no-break space": strings.Replace(clean, "out vec4", "out\u00a0vec4", 1),
		"colour code":    strings.Replace(clean, "out vec4", "\x1b[32mout vec4", 1),
		"curly":          strings.Replace(clean, "(HALF)", "(\u201cHALF\u201d)", 1),
	} {
		result := compiler.Compile(compiler.Options{Source: source})
		if result.GLSL != want && (result.Err == nil || !strings.Contains(result.Diagnostics[0].Text, cause)) {
			t.Errorf("%s: got %v", cause, result.Err)
		}
	}
}
