package spirv_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

func contents(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// fromGlslang compiles a shader with Khronos's reference compiler.
func fromGlslang(t testing.TB, s testkit.Shader, flags ...string) []byte {
	mode := []string{"-G", "--aml", "--amb"}
	if s.Env() == types.Vulkan {
		mode = []string{"-V", "--amb"}
	}
	output := testkit.File(t, "shader.spv", nil)
	testkit.Tool(t, "glslangValidator", slices.Concat(mode, flags, []string{"-o", output, testkit.File(t, s.Name, []byte(s.Text))})...)
	return contents(t, output)
}

func optimised(t testing.TB, data []byte) []byte {
	path := testkit.File(t, "shader.spv", data)
	testkit.Tool(t, "spirv-opt", "-O", path, "-o", path)
	return contents(t, path)
}

func assemble(t testing.TB, text string) []byte {
	output := testkit.File(t, "shader.spv", nil)
	testkit.Tool(t, "spirv-as", "-o", output, testkit.File(t, "shader.txt", []byte(text)))
	return contents(t, output)
}

// translate compiles a text in a language to one of the forms of --emit.
func translate(t testing.TB, config pipeline.Config, text, form string) string {
	t.Helper()
	config.Parts, config.Passes.Verify = []pipeline.Part{{Name: "shader", Text: text}}, true
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	output, report := "", c.Report
	if !report.Failed() {
		output, report = pipeline.Emitters[slices.IndexFunc(pipeline.Emitters, func(e pipeline.Emitter) bool { return e.Name == form })].Emit(c)
	}
	if report.Fault != nil {
		t.Fatal(report.Fault)
	} else if report.Failed() {
		t.Fatal(c.Sources.Render(report.Diagnostics[0]))
	}
	return output
}

func fromSelenite(t testing.TB, s testkit.Shader) []byte {
	return []byte(translate(t, pipeline.Config{Stage: s.Stage.Extension(), Env: s.Env().String(), DebugLines: true}, s.Text, "spirv"))
}

func read(data []byte, o spirv.Options) (*ir.Module, string) {
	var sources diag.Sources
	var diags diag.List
	file := sources.Add("shader.spv", string(data))
	file.Binary = true
	m, messages := spirv.Read(file, o, &diags), ""
	for _, d := range diags.Items {
		messages += sources.Render(d)
	}
	return m, messages
}

// Each shader's "glsl" remarks are what the GLSL regenerated from its binaries must contain.
func TestRegeneratesWhatEachProducerWrites(t *testing.T) {
	for _, s := range testkit.Shaders(t, "compiler/testdata/spirv/*") {
		binaries := map[string][]byte{"selenite": fromSelenite(t, s), "glslang": fromGlslang(t, s)}
		binaries["spirv-opt"] = optimised(t, binaries["glslang"])
		if s.Env() == types.Vulkan {
			binaries["1.6 with debug info"] = fromGlslang(t, s, "--target-env", "vulkan1.3", "-g")
		}
		for producer, data := range binaries {
			t.Run(s.Name+"/"+producer, func(t *testing.T) {
				config := pipeline.Config{Language: pipeline.SPIRV, Env: s.Env().String()}
				testkit.ValidateSPIRV(t, []byte(translate(t, config, string(data), "spirv")), s.Env())
				text := translate(t, config, string(data), "glsl")
				for _, wanted := range s.Remarks("glsl") {
					if !strings.Contains(text, wanted) {
						t.Errorf("no %q in\n%s", wanted, text)
					}
				}
				testkit.ValidateGLSL(t, text, s.Stage, s.Env())
				if m, _ := read(data, spirv.Options{}); producer == "selenite" && m.Env != s.Env() && s.Stage != types.TessControl {
					t.Errorf("the environment is taken to be %s", m.Env)
				}
			})
		}
	}
}

func TestLegacyBuiltinsComeBack(t *testing.T) {
	s := testkit.Shader{Stage: types.Fragment, Text: "#version 120\nvoid main() { gl_FragColor = gl_Color * gl_Fog.density; }"}
	text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(fromSelenite(t, s)), "glsl")
	if !strings.Contains(text, "gl_FragColor = gl_Color * gl_Fog.density;") {
		t.Error(text)
	}
}

func TestRelaxedValuesLowerNoOthers(t *testing.T) {
	data := fromGlslang(t, testkit.Shader{Name: "relaxed.frag", Stage: types.Fragment, Text: `#version 450
		// env: vulkan
		layout(location = 0) in mediump vec2 m;
		layout(location = 0) out vec4 o;
		void main() { float h = m.x, far = 70000.0; o = vec4(m.x * m.x, h * h, m.y * far, 0.0); }`})
	text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(data), "glsl")
	if strings.Contains(text, "mediump float") || strings.Contains(text, "* 70000.0") {
		t.Error(text)
	}
}

func TestUnboundedTextureArraysStayUnbounded(t *testing.T) {
	const source = `Texture2D layers[];
		float4 main(nointerpolation int k : LAYER) : SV_Target { return layers[k].Load(int3(0, 0, 0)); }`
	data := translate(t, pipeline.Config{Language: pipeline.HLSL, Stage: "frag"}, source, "spirv")
	testkit.ValidateSPIRV(t, []byte(data), types.Vulkan)
	text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, data, "glsl")
	testkit.ValidateGLSL(t, text, types.Fragment, types.Vulkan)
	if !strings.Contains(text, "layers[];") {
		t.Error(text)
	}
}

func TestBoolUniformsRaiseAnOldVersion(t *testing.T) {
	s := testkit.Shader{Stage: types.Fragment, Text: "uniform bool lit; void main() { gl_FragColor = vec4(lit); }"}
	text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(fromSelenite(t, s)), "glsl")
	testkit.ValidateGLSL(t, text, s.Stage, types.OpenGL)
	if !strings.HasPrefix(text, "#version 300 es") {
		t.Error(text)
	}
}

// fragment returns a module whose entry point runs some code, and stores %result in an output of a type.
func fragment(resultType, declarations, code string) string {
	return `OpCapability Shader
		%glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %out
		OpExecutionMode %main OriginUpperLeft
		%file = OpString "original.frag"
		OpName %out "o"
		OpDecorate %out Location 0
		%void = OpTypeVoid
		%fn = OpTypeFunction %void
		%bool = OpTypeBool
		%int = OpTypeInt 32 1
		%uint = OpTypeInt 32 0
		%float = OpTypeFloat 32
		%vec2 = OpTypeVector %float 2
		%ptr = OpTypePointer Output ` + resultType + `
		%out = OpVariable %ptr Output
		%minus7 = OpConstant %int -7
		%three = OpConstant %uint 3
		%big = OpConstant %uint 4294967289
		%zero = OpConstant %float 0
		%one = OpConstant %float 1
		%nan = OpConstant %float 0x1.8p+128
		` + declarations + `
		%main = OpFunction %void None %fn
		%start = OpLabel
		` + code + `
		OpStore %out %result
		OpReturn
		OpFunctionEnd`
}

func TestValues(t *testing.T) {
	const asFloat = "\n%result = OpSelect %float %holds %one %zero"
	for _, c := range []struct {
		resultType, declarations, code string
		want                           float64
	}{
		{"%int", "", "%result = OpSMod %int %minus7 %three", 2},
		{"%int", "", "%result = OpSRem %int %big %three", -1},
		{"%int", "", "%result = OpShiftRightLogical %int %minus7 %three", 536870911},
		{"%uint", "", "%result = OpShiftRightArithmetic %uint %big %three", 4294967295},
		{"%int", "", "%result = OpExtInst %int %glsl UMin %minus7 %three", 3},
		{"%float", "", "%result = OpConvertSToF %float %big", -7},
		{"%float", "", "%holds = OpULessThan %bool %minus7 %three" + asFloat, 0},
		{"%float", "", "%holds = OpFUnordLessThan %bool %nan %one" + asFloat, 1},
		{"%float", "", "%holds = OpFOrdNotEqual %bool %nan %one" + asFloat, 0},
		{"%float", "", "%result = OpExtInst %float %glsl NMax %nan %one", 1},
		{"%float", "%fine = OpConstant %float 1.0001", "%result = OpQuantizeToF16 %float %fine", 1},
		{"%uint", "%pair = OpTypeStruct %uint %uint", "%both = OpUMulExtended %pair %big %three\n%result = OpCompositeExtract %uint %both 1", 2},
		{"%int", "%s = OpSpecConstant %int 5\n%result = OpSpecConstantOp %int IAdd %s %three", "", 8},
	} {
		m, messages := read(assemble(t, fragment(c.resultType, c.declarations, c.code)), spirv.Options{})
		if m == nil {
			t.Fatal(messages)
		}
		machine, _ := interp.New(m)
		run, err := machine.Pixel(0, 0)
		if got := interp.Numbers(*run.Get("o"))[0]; err != nil || got != c.want {
			t.Errorf("%s gives %v (%v), want %v", c.code, got, err, c.want)
		}
	}
}

func TestSignedModulusInGLSL(t *testing.T) {
	const code = `%float7 = OpExtInst %float %glsl Pow %nan %one
		%varying = OpConvertFToS %int %float7
		%result = OpSMod %int %varying %three`
	plain := fragment("%int", "", code)
	for source, text := range map[string]string{"": plain, "GLSL": strings.Replace(plain, "OpName", "OpSource GLSL 450\nOpName", 1)} {
		output := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(assemble(t, text)), "glsl")
		if strings.Contains(output, " % ") != (source == "GLSL") {
			t.Errorf("from the source %q comes\n%s", source, output)
		}
	}
	for x, want := range map[string]float64{"%minus7 %three": 2, "%three %minus7": -4, "%minus7 %minus7": 0} {
		config := pipeline.Config{Language: pipeline.SPIRV}
		config.Passes.NoOptimize = true
		output := translate(t, config, string(assemble(t, fragment("%int", "", "%result = OpSMod %int "+x))), "glsl")
		c, _ := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: "shader.frag", Text: output}}})
		machine, _ := interp.New(c.Top)
		if run, _ := machine.Pixel(0, 0); interp.Numbers(*run.Get("o"))[0] != want {
			t.Errorf("the modulus of %s is not %v in\n%s", x, want, output)
		}
	}
}

func TestConstantsSelectLanesWithoutFunctions(t *testing.T) {
	const declarations = `%bvec2 = OpTypeVector %bool 2
		%ivec2 = OpTypeVector %int 2
		%s = OpSpecConstant %int 5
		%a = OpSpecConstantComposite %ivec2 %s %minus7
		%b = OpSpecConstantComposite %ivec2 %minus7 %s
		%less = OpSpecConstantOp %bvec2 SLessThan %a %b
		%least = OpSpecConstantOp %ivec2 Select %less %a %b`
	text := strings.Replace(fragment("%int", declarations, "%result = OpCompositeExtract %int %least 1"), "OpName", "OpName %least \"least\"\nOpName", 1)
	text = strings.Replace(text, "OpDecorate", "OpDecorate %s SpecId 0\nOpDecorate", 1)
	output := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(assemble(t, text)), "glsl")
	testkit.ValidateGLSL(t, output, types.Fragment, types.Vulkan)
}

func TestErrorsNameTheWordAndTheCause(t *testing.T) {
	sound := fragment("%float", "", "%result = OpFAdd %float %one %one")
	for want, text := range map[string]string{
		`:1:6: error: word 5: the capability RayTracingKHR is not supported`: strings.Replace(sound, "Shader", "RayTracingKHR", 1),
		`OpFAdd cannot take operands of these types: float, int\n  note: .* line 12 of original.frag`: fragment("%float", "",
			"OpLine %file 12 1\n%result = OpFAdd %float %one %minus7"),
		`OpStore has a float where it needs a int`: fragment("%int", "", "%result = OpFAdd %float %one %one"),
		`OpFAdd needs a value, and %\d+ is none`:   fragment("%float", "", "%result = OpFAdd %float %one %result"),
		`the index 2 is outside vec2`:              fragment("%float", "%v = OpConstantNull %vec2", "%result = OpCompositeExtract %float %v 2"),
		`OpFunctionCall is recursive`:              fragment("%float", "", "%result = OpFunctionCall %void %main"),
		`numbers of 16 bits are not supported`:     fragment("%float", "%half = OpTypeFloat 16", ""),
		`has more than \d+ scalars`:                fragment("%float", "%huge = OpTypeArray %vec2 %n\n%x = OpConstantNull %huge", ""),
		`end in an array of no length`:             fragment("%float", "%open = OpTypeRuntimeArray %float %s = OpTypeStruct %open %all = OpTypeRuntimeArray %s", ""),
		`cannot choose its level`: fragment("%float", "%image = OpTypeImage %float 2D 0 0 0 1 Unknown %sampled = OpTypeSampledImage %image %s = OpUndef %sampled",
			"%result = OpImageSampleImplicitLod %float %s %one Bias|Lod %one %one"),
		`truncated: it ends inside a function`: strings.TrimSuffix(sound, "OpFunctionEnd"),
		`the module has no entry point`:        "OpCapability Shader",
		`not defined on every path`: fragment("%float", "%c = OpSpecConstantTrue %bool",
			"OpSelectionMerge %end None\nOpBranchConditional %c %then %end\n%then = OpLabel\n%result = OpFAdd %float %one %one\nOpBranch %end\n%end = OpLabel"),
	} {
		text = strings.Replace(text, "%three =", "%n = OpConstant %uint 2000000000\n%three =", 1)
		if m, messages := read(assemble(t, text), spirv.Options{}); m != nil || !regexp.MustCompile(want).MatchString(messages) || !strings.Contains(messages, "error: word ") {
			t.Errorf("want %s, got %s", want, messages)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := fromSelenite(t, testkit.Shaders(t, "compiler/testdata/spirv/patches.tesc")[0])
	for size := range len(data) {
		if m, messages := read(data[:size], spirv.Options{}); m != nil || !strings.Contains(messages, "error: word ") {
			t.Fatalf("%d of %d bytes: %s", size, len(data), messages)
		}
	}
}

func TestEntryPoints(t *testing.T) {
	var paths []string
	for name, s := range map[string]testkit.Shader{
		"place": {Name: "a.vert", Text: "#version 450\n// env: vulkan\nlayout(location = 0) in vec4 corner; void main() { gl_Position = corner; }"},
		"shade": {Name: "a.frag", Text: "#version 450\n// env: vulkan\nlayout(location = 0) out vec4 colour; void main() { colour = vec4(1); }"},
	} {
		data := fromGlslang(t, s, "-e", name, "--source-entrypoint", "main")
		paths = append(paths, testkit.File(t, name+".spv", data))
	}
	linked := testkit.File(t, "linked.spv", nil)
	testkit.Tool(t, "spirv-link", append(paths, "-o", linked)...)
	if m, messages := read(contents(t, linked), spirv.Options{Entry: "shade"}); m == nil || m.Stage != types.Fragment || len(m.Globals) != 1 || m.Globals[0].Name != "colour" {
		t.Errorf("got %v %s", m, messages)
	}
	if m, messages := read(contents(t, linked), spirv.Options{Entry: "main"}); m != nil || !strings.Contains(messages, "shade") || !strings.Contains(messages, "place") {
		t.Errorf("the error does not list the entry points: %s", messages)
	}
}

func TestListingMarksTheSpansOfInstructions(t *testing.T) {
	var sources diag.Sources
	var diags diag.List
	file := sources.Add("shader.spv", string(assemble(t, fragment("%float", "", "%result = OpFSub %float %one %zero"))))
	m, listing := spirv.Read(file, spirv.Options{}, &diags), spirv.Listing(file, &diags)
	span := m.Location(m.Entry().Body.Values[0].Loc).Span
	mark := listing.Marks[slices.IndexFunc(listing.Marks, func(mark ir.Mark) bool { return mark.Span == span })]
	if line := strings.Split(listing.Text, "\n")[mark.Line-1]; !strings.HasSuffix(line, "OpFSub %float %float_1 %float_0") {
		t.Errorf("the subtraction is marked as %q", line)
	}
}

func TestCoordinatesKeepTheirPrecision(t *testing.T) {
	m, messages := read(fromSelenite(t, testkit.Shader{Stage: types.Fragment, Text: `#version 300 es
		uniform lowp sampler2DShadow s;
		in highp vec3 p;
		out lowp float o;
		void main() { o = texture(s, p); }`}), spirv.Options{})
	if m == nil {
		t.Fatal(messages)
	}
	code := m.Entry().Body.Values
	lookup := code[slices.IndexFunc(code, func(v *ir.Value) bool { return v.Op == ir.OpSample })]
	if lookup.Precision != types.Medium || lookup.Args[1].Precision != types.High {
		t.Error(lookup.Describe())
	}
}

func TestHullShaderFromGlslang(t *testing.T) {
	data := fromGlslang(t, testkit.Shader{Name: "hull.tesc", Text: `// env: vulkan
		struct Point { float4 position : SV_Position; float2 uv : TEXCOORD0; };
		struct Levels { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
		Levels levels() { Levels l = { { 1, 2, 3 }, 4 }; return l; }
		[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("levels")]
		Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }`}, "-D", "-e", "main")
	text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(optimised(t, data)), "glsl")
	testkit.ValidateGLSL(t, text, types.TessControl, types.Vulkan)
	if !strings.Contains(text, "gl_out[gl_InvocationID].gl_Position =") || !strings.Contains(text, "gl_TessLevelInner[0] = 4.0;") {
		t.Error(text)
	}
}
