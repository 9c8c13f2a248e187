package spirv_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/back/spirv"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

func start(t *testing.T, s testkit.Shader, config pipeline.Config) *pipeline.Compilation {
	t.Helper()
	config.Parts, config.Stage, config.Env = []pipeline.Part{{Name: s.Name, Text: s.Text}}, s.Stage.Extension(), s.Env().String()
	config.Passes.Verify = true
	c, err := pipeline.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, c, c.Report)
	return c
}

func succeed(t *testing.T, c *pipeline.Compilation, report pipeline.Report) {
	t.Helper()
	if report.Fault != nil {
		t.Fatal(report.Fault)
	} else if report.Failed() {
		t.Fatal(c.Sources.Render(report.Diagnostics[0]))
	}
}

// emit returns a binary that spirv-val has accepted.
func emit(t *testing.T, s testkit.Shader, config pipeline.Config) *spirv.Binary {
	t.Helper()
	c := start(t, s, config)
	b, report := c.SPIRV()
	succeed(t, c, report)
	testkit.ValidateSPIRV(t, b.Bytes(), s.Env())
	return b
}

// expect holds the disassembly against the patterns in the shader's "want" and "never" remarks.
func expect(t *testing.T, s testkit.Shader) {
	text := emit(t, s, pipeline.Config{}).Listing().Text
	for key, wanted := range map[string]bool{"want": true, "never": false} {
		for _, pattern := range s.Remarks(key) {
			if regexp.MustCompile("(?m)"+pattern).MatchString(text) != wanted {
				t.Errorf("%s: %s", key, pattern)
			}
		}
	}
	if t.Failed() {
		t.Log(text)
	}
}

func TestInstructions(t *testing.T) {
	for _, s := range testkit.Shaders(t, "compiler/testdata/spirv/*") {
		t.Run(s.Name, func(t *testing.T) { expect(t, s) })
	}
}

func TestValidForEveryTarget(t *testing.T) {
	unoptimised := pipeline.Config{DebugLines: true}
	unoptimised.Passes.NoOptimize = true
	for _, s := range append(testkit.Pitfalls(t), testkit.Shaders(t, "compiler/testdata/spirv/*")...) {
		t.Run(s.Name, func(t *testing.T) {
			for _, config := range []pipeline.Config{{}, unoptimised, {Target: "scalar"}, {Target: "minimal"}} {
				emit(t, s, config)
			}
		})
	}
}

func TestLegacyBuiltins(t *testing.T) {
	for _, s := range []testkit.Shader{
		{Name: "vertex", Stage: types.Vertex, Text: `#version 120
			void main() {
				gl_Position = ftransform();       // want: OpDecorate %gl_Vertex Location 0
				gl_ClipVertex = gl_Vertex;        // want: OpDecorate %gl_ClipVertex Location 29
				gl_FrontColor = gl_Color;         // want: OpDecorate %gl_FrontColor Location 24
				gl_TexCoord[1] = gl_MultiTexCoord1 * gl_LightSource[0].diffuse; // want: OpDecorate %gl_MultiTexCoord1 Location 9
			}`},
		{Name: "geometry", Stage: types.Geometry, Text: `#version 150 compatibility
			layout(points) in;
			layout(points, max_vertices = 1) out;
			void main() {
				gl_Position = gl_in[0].gl_Position + gl_in[0].gl_FrontColor; // want: OpDecorate %gl_FrontColor Location 24
				EmitVertex();                                                // never: gl_BackColor
			}`},
		{Name: "bounding box", Stage: types.TessControl, Text: `#version 320 es
			layout(vertices = 1) out;
			void main() { gl_BoundingBox[1] = gl_in[0].gl_Position; } // want: OpDecorate %gl_BoundingBox Location 30`},
		{Name: "draw buffers", Stage: types.Fragment, Text: `#version 120
			void main() { gl_FragData[2] = vec4(1.0); } // want: %gl_FragData = OpVariable %_ptr_Output__arr_v4float_uint_3 `},
		{Name: "fragment", Stage: types.Fragment, Text: `#version 120
			uniform vec2 weights[2] = vec2[](vec2(1.0), vec2(2.0)); // want: %weights = OpVariable %\w+ UniformConstant %\w+
			uniform float after;                                    // want: OpDecorate %after Location 2
			void main() {
				gl_FragColor = gl_Color * weights[1].x * after; // want: OpDecorate %gl_Color Location 24
			}                                                   // want: OpDecorate %gl_FragColor Location 0`},
	} {
		t.Run(s.Name, func(t *testing.T) { expect(t, s) })
	}
}

func TestDerivativesWithoutQuadsAreZero(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Compute, Text: `#version 450
		#extension GL_NV_compute_shader_derivatives : enable
		layout(local_size_x = 4) in;
		uniform sampler2D s;
		buffer B { vec2 p; };
		void main() { p += dFdx(p) + textureQueryLod(s, p); } // never: OpDPdx|OpImageQueryLod`})
}

func TestSpecialisedArraysHaveNoNullConstant(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Compute, Text: `#version 450
		// env: vulkan
		layout(local_size_x = 4) in;
		layout(constant_id = 0) const int N = 2;
		layout(binding = 0) buffer B { int k; };
		void main() { int a[N]; a[k] = 1; k = a[1]; } // never: OpConstantNull`})
}

func TestLargeArraysAreCopiedInALoop(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Vertex, Text: `#version 450
		layout(std140) uniform U { bool a[70000]; };
		buffer B { bool b[70000]; };
		void main() { b = a; } // want: OpSLessThan %bool %\w+ %int_70000`})
}

func TestRefusals(t *testing.T) {
	for wanted, s := range map[string]testkit.Shader{
		"no arrays of arrays": {Stage: types.Fragment, Text: "#version 450\n// env: vulkan\nlayout(binding = 0) uniform sampler2D s[2][2]; void main() {}"},
		"too large for SPIR-V": {Stage: types.Vertex, Text: testkit.Expand("#version 450\nin float x; in int i;\n" +
			"void main() { float a[] = float[](<%70000 x,%> 1.0); gl_PointSize = a[i]; }")},
	} {
		c := start(t, s, pipeline.Config{})
		b, report := c.SPIRV()
		if b != nil || len(report.Diagnostics) != 1 {
			t.Fatalf("%s: got %+v", wanted, report)
		}
		if d := report.Diagnostics[0]; !strings.Contains(d.Message, wanted) || c.Sources.Position(d.Span.Start).Line != 3 {
			t.Errorf("want %q on line 3, got %s", wanted, c.Sources.Render(d))
		}
	}
}

func TestLinesLeadToTheSource(t *testing.T) {
	s := testkit.Shader{Name: "wave.frag", Stage: types.Fragment,
		Text: "#version 450\nin float x;\nout float y;\nvoid main() {\n  float wave = sin(x);\n  y = sqrt(wave);\n}\n"}
	c := start(t, s, pipeline.Config{DebugLines: true})
	b, _ := c.SPIRV()
	listing := b.Listing()
	lines, sourceLines := strings.Split(listing.Text, "\n"), map[string]int{}
	for _, mark := range listing.Marks {
		sourceLines[strings.TrimSpace(lines[mark.Line-1])] = c.Sources.Position(mark.Span.Start).Line
	}
	for pattern, line := range map[string]int{`^%wave = .* Sin `: 5, ` Sqrt %wave$`: 6, `^%x = OpVariable`: 2, `^OpDecorate %y Location`: 3, `^OpLine %\w+ 5 `: 5} {
		found := 0
		for text, at := range sourceLines {
			if regexp.MustCompile(pattern).MatchString(text) {
				found = at
			}
		}
		if found != line {
			t.Errorf("%s is marked with line %d, want %d\n%s", pattern, found, line, listing.Text)
		}
	}
	if !strings.Contains(listing.Text, `OpString "wave.frag"`) {
		t.Error("the file is not named")
	}
}

func TestEmitChangesNothing(t *testing.T) {
	for _, s := range testkit.Shaders(t, "compiler/testdata/spirv/*") {
		c := start(t, s, pipeline.Config{})
		bottom, _ := c.Bottom(c.Output())
		before, _ := c.LLVM(bottom)
		var diags diag.List
		first, second := spirv.Emit(bottom, spirv.Options{}, &diags), spirv.Emit(bottom, spirv.Options{}, &diags)
		if after, _ := c.LLVM(bottom); after.Text != before.Text || !slices.Equal(first.Words, second.Words) {
			t.Errorf("%s: the module changed, or gave two binaries", s.Name)
		}
	}
}

// The listing is the binary: Khronos's assembler makes the same instructions of it.
func TestListingAssembles(t *testing.T) {
	for _, s := range testkit.Shaders(t, "compiler/testdata/spirv/*") {
		b := emit(t, s, pipeline.Config{DebugLines: true})
		assembled := testkit.File(t, "assembled.spv", nil)
		testkit.Tool(t, "spirv-as", "--target-env", "spv1.0", "-o", assembled, testkit.File(t, "listing.txt", []byte(b.Listing().Text)))
		disassembled, again := testkit.File(t, "disassembled.txt", nil), testkit.File(t, "again.spv", nil)
		testkit.Tool(t, "spirv-dis", "--raw-id", "-o", disassembled, testkit.File(t, "ours.spv", b.Bytes()))
		testkit.Tool(t, "spirv-as", "--target-env", "spv1.0", "-o", again, disassembled)
		got, _ := os.ReadFile(assembled)
		if want, _ := os.ReadFile(again); len(want) == 0 || !bytes.Equal(got, want) {
			t.Errorf("%s: the listing assembles to another module", s.Name)
		}
	}
}

// SPIRV-Cross drops the copy into a phi on an edge that goes straight from a loop's test to its merge.
func TestLoopResultsHaveTheirOwnEdge(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Fragment, Text: `#version 450
		uniform int n;
		out float found;
		float find() {
			for (int i = 0; i < n; i++) { // want: OpSLessThan.*\n *OpSelectionMerge
				if (sin(float(i)) < 0.0) return float(i);
			}
			return -1.0;
		}
		void main() { found = find() * 2.0; }`})
}

func TestBoolsOfTheHostAreUints(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Vertex, Text: `#version 450
		struct Lamp { bvec2 lit; float power; };
		uniform bool enabled = true; // want: %enabled = OpVariable %_ptr_UniformConstant_uint UniformConstant %uint_1
		uniform Lamp lamp;           // want: OpTypeStruct %v2uint %float
		buffer Saved { Lamp saved; };
		void main() {
			if (enabled) saved = lamp; // want: OpINotEqual %v2bool.*\n.*OpSelect %v2uint
		}`})
}

func TestLoopWhoseStepNeverEnds(t *testing.T) {
	unoptimised := pipeline.Config{}
	unoptimised.Passes.NoOptimize = true
	for _, step := range []string{"while (true) {}", "if (x > 3.0) discard;"} {
		s := testkit.Shader{Stage: types.Fragment, Text: "#version 450\nin float limit; out float x;\nvoid advance() { x++; " + step + " }\n" +
			"void main() { for (x = 0.0; x < limit; advance()) { if (x == 2.0) continue; x *= 1.5; } }"}
		emit(t, s, pipeline.Config{})
		emit(t, s, unoptimised)
	}
}

func TestCoordinatesKeepTheirPrecision(t *testing.T) {
	expect(t, testkit.Shader{Stage: types.Fragment, Text: `#version 300 es
		uniform lowp sampler2D s;
		in highp vec4 p;
		out lowp vec4 o;
		// Only s, o, the load of s and the lookup are relaxed.
		// want: (.*RelaxedPrecision\n){4}
		// never: (.*RelaxedPrecision\n){5}
		void main() { o = textureProj(s, p); }`})
}
