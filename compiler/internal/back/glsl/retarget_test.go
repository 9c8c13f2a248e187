package glsl_test

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

const portableVertex = `#version 330
layout(location = 0) in vec4 position;
uniform mat3 pose;
uniform sampler2D heights;
out vec2 uv;
invariant gl_Position;
void main() {
    uv = (transpose(pose) * inverse(pose) * position.xyz).xy;
    gl_Position = position + textureLod(heights, round(uv), 1.0);
}`

const portableFragment = `#version 330
uniform sampler2D layers[2];
uniform sampler2DShadow depths;
uniform int n;
in vec2 uv;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 motion;
void main() {
    float weights[3] = float[](0.25, 0.5, uv.x);
    float copy[3] = weights;
    colour = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        switch ((n + i) % 3) {
        case 0: continue;
        case 1: copy[i] *= fwidth(uv.y);
        default: colour += texture(layers[1], uv * copy[i]);
        }
    }
    colour.a = texture(depths, colour.xyz) * float(abs(n));
    motion = mix(uv, uv.yx, lessThan(uv, colour.xy));
    gl_FragDepth = trunc(uv.x);
}`

func TestEveryVersionPassesGlslang(t *testing.T) {
	for _, version := range pipeline.GLSLVersions {
		t.Run(version, func(t *testing.T) {
			config := pipeline.Config{Version: version}
			testkit.ValidateGLSL(t, regenerate(t, "a.vert", portableVertex, config), types.Vertex, types.OpenGL)
			testkit.ValidateGLSL(t, regenerate(t, "a.frag", portableFragment, config), types.Fragment, types.OpenGL)
		})
	}
}

func TestRareFeaturesPassGlslang(t *testing.T) {
	const fixedFunction = `#version 450 compatibility
out gl_PerVertex { vec4 gl_Position; vec4 gl_ClipVertex; vec4 gl_TexCoord[3]; };
uniform int k;
void main() { gl_Position = gl_ClipVertex = gl_TexCoord[k] = gl_Vertex; }`
	for _, test := range []struct{ name, version, text string }{
		{"a.vert", "140", fixedFunction},
		{"a.vert", "100", "#version 330\nuniform vec4 GL_ES, GL_;\nvoid main() { gl_Position = GL_ES + GL_; }"},
		{"a.vert", "410", fixedFunction},
		{"a.frag", "410", `#version 450 compatibility
in gl_PerFragment { flat vec4 gl_Color; };
void main() { gl_FragColor = gl_Color; }`},
		{"a.frag", "320es", `#version 450
in vec4 v; out float o; uniform int k;
void main() { o = interpolateAtSample(v.y, 1) + interpolateAtCentroid(v[k]); }`},
		{"a.frag", "310es", `#version 450
layout(set = 0, binding = 0) uniform texture2D pictures[2];
layout(set = 0, binding = 1) uniform sampler filters[3];
layout(location = 0) flat in ivec2 k; layout(location = 0) out vec4 o;
vec4 look(texture2D t) { return texture(sampler2D(t, filters[k.y]), vec2(0.5)); }
void main() { o = look(pictures[k.x]); }`},
		{"a.frag", "330", `#version 450
in vec2 v; out vec4 o; uniform sampler2D s;
void main() { o = textureGather(s, v, 1) + textureGather(s, v); }`},
		{"shadows.frag.hlsl", "450", `TextureCubeArray lights; SamplerComparisonState nearer;
float main(float4 ray : RAY) : SV_Target { return lights.SampleCmpLevelZero(nearer, ray, 0.5); }`},
		{"specialised.frag", "450", `#version 450
layout(constant_id = 0) const int N = 2;
layout(location = 0) out float o;
layout(location = 0) flat in int k;
struct Row { float cells[N]; };
float[N] filled() { float a[N]; a[k] = 1.0; return a; }
float bumped(float a[N], Row row) { a[k] += 1.0; return a[1] + row.cells[k]; }
void main() { Row row; row.cells[k] = 2.0; o = bumped(filled(), row) + bumped(row.cells, row); }`},
	} {
		t.Run(test.name+test.version, func(t *testing.T) {
			c := start(t, test.name, test.text, pipeline.Config{Version: test.version})
			testkit.ValidateGLSL(t, regenerate(t, test.name, test.text, pipeline.Config{Version: test.version}), c.Top.Stage, c.Top.Env)
		})
	}
}

func TestShiftCountsHave32Bits(t *testing.T) {
	wantInOrder(t, regenerate(t, "a.frag", `#version 450
#extension GL_ARB_gpu_shader_int64 : enable
uniform int64_t a, b; out int o;
void main() { o = int((a << b) >> 40l); }`, pipeline.Config{}), "a << int(b)", ">> 40)")
}

func TestPairThatOnlyDeadCodeReads(t *testing.T) {
	var config pipeline.Config
	config.Passes.Disable = []string{"dce"}
	wantSamePicture(t, "a.frag", fragment("", "float whole, part = modf(u, whole); colour = p.xyxy;"), config)
}

func TestRetargetingUsesTheTargetsWords(t *testing.T) {
	for version, pieces := range map[string][]string{
		"100":   {"GL_EXT_draw_buffers", "varying vec2 uv;", "texture2D(layers[1]", "shadow2DEXT(", "gl_FragData[1].xy = ", "gl_FragDepthEXT = "},
		"120":   {"varying vec2 uv;", "shadow2D(depths, ", ").x", "gl_FragDepth = "},
		"140":   {"GL_ARB_explicit_attrib_location", "layout(location = 1) out vec2 motion;"},
		"300es": {"precision highp float;", "uniform highp sampler2DShadow depths;", "switch ("},
	} {
		wantInOrder(t, regenerate(t, "a.frag", portableFragment, pipeline.Config{Version: version}), pieces...)
	}
}

func TestReservedNamesAreChangedAndReported(t *testing.T) {
	const source = `precision mediump float;
struct layout { float smooth; };
uniform layout centroid;
uniform sampler2D texture;
uniform float texture_, fragColor;
void main() { gl_FragColor = texture2D(texture, vec2(centroid.smooth, texture_)) * fragColor; }`
	wantInOrder(t, regenerate(t, "a.frag", source, pipeline.Config{}), "struct layout", "float smooth;", "layout centroid;", "sampler2D texture;")

	c := start(t, "a.frag", source, pipeline.Config{Version: "300es"})
	output, _ := c.GLSL(c.Output())
	testkit.ValidateGLSL(t, output.Text, types.Fragment, types.OpenGL)
	bottom, _ := c.Bottom(c.Output())
	r := reflection.Of(bottom, output.Renamed)
	got := []string{r.Uniforms[0].OutputName, r.Uniforms[0].OutputType, r.Uniforms[0].Members[0].OutputName,
		r.Samplers[0].OutputName, r.Uniforms[1].OutputName, r.Uniforms[2].OutputName, r.Outputs[0].OutputName}
	if want := "centroid_ layout_ smooth_ texture2   fragColor_"; strings.Join(got, " ") != want {
		t.Errorf("the new names are %q, not %q", got, want)
	}
}

func TestWhatAVersionLacksIsALocatedError(t *testing.T) {
	for _, test := range []struct{ name, version, line, message string }{
		{"a.frag", "100", "uniform Block { float b; };", "GLSL 100 cannot express a uniform block"},
		{"a.frag", "120", "uniform int k; void f() { colour = vec4(k << 2); }", "an operator on bits"},
		{"a.frag", "300es", "uniform sampler1D line;", "sampler1D"},
		{"a.frag", "300es", "uniform double d;", "double"},
		{"a.frag", "300es", "noperspective in vec2 uv;", "noperspective"},
		{"a.frag", "300es", "uniform sampler2D s; void f() { colour = textureGather(s, vec2(0.5)); }", "textureGather(sampler2D, vec2)"},
		{"a.frag", "310es", "layout(rg8) readonly uniform image2D picture;", "the image format rg8"},
		{"a.frag", "310es", "layout(early_fragment_tests) in; void f() { gl_FragDepth = 0.5; }", "gl_FragDepth beside early fragment tests"},
		{"a.frag", "110", "void f() { colour = gl_PointCoord.xyxy; }", "gl_PointCoord"},
		{"a.frag", "330", "uniform sampler2D s[100000]; flat in int k; void f() { colour = texture(s[k], vec2(0.5)); }", "written out element by element"},
		{"a.frag", "400", "buffer B { uint count; }; void f() { atomicAdd(count, 1u); }", "an atomic operation on memory"},
		{"a.frag", "330", "uniform float grid[2][2];", "an array of arrays"},
	} {
		if !strings.Contains(test.line, "void f") {
			test.line += " void f() {}"
		}
		c := start(t, test.name, "#version 450\nout vec4 colour;\n"+test.line+"\nvoid main() { f(); }", pipeline.Config{Version: test.version})
		_, report := c.GLSL(c.Output())
		if len(report.Diagnostics) != 1 || !report.Failed() {
			t.Errorf("%s: %d diagnostics, and the fault %v", test.line, len(report.Diagnostics), report.Fault)
		} else if d := report.Diagnostics[0]; !strings.HasSuffix(d.Message, test.message) || c.Sources.Position(d.Span.Start).Line != 3 {
			t.Errorf("%s: line %d: %s", test.line, c.Sources.Position(d.Span.Start).Line, d.Message)
		}
	}
}

func TestArraysGoByPartsInES100(t *testing.T) {
	source := fragment(`struct Parts { float first; vec2 rest[12]; };
float calls;
Parts take(vec2 p) { Parts parts; parts.first = ++calls; parts.rest[3] = p; return parts; }
float[2] swapped(float pair[2]) { return float[](pair[1], pair[0]); }`,
		"Parts a = take(p), b = take(a.rest[3].yx); colour = vec4(b.rest[3], b.first + calls, swapped(swapped(float[](1.0, 2.0)))[0]);")
	for way, config := range everyWay() {
		t.Run(way, func(t *testing.T) {
			config.Version = "100"
			testkit.ValidateGLSL(t, wantSamePicture(t, "a.frag", source, config), types.Fragment, types.OpenGL)
		})
	}
}

func TestBlocksKeepTheirBytes(t *testing.T) {
	for name, source := range map[string]string{
		"tight.frag.hlsl": `cbuffer Light { float range; float3 tint; float2 spot; float gain; };
float4 main(float4 p : SV_Position) : SV_Target { return float4(tint, range) + tint[int(p.y) % 3] * gain + spot.xyxy; }`,
		"offsets.frag.hlsl": `cbuffer Sparse { float2 late : packoffset(c5.z); float early : packoffset(c1.y); };
float4 main() : SV_Target { return float4(late, early, 1); }`,
		"nested.frag.hlsl": `struct Part { float a; float2 b; row_major float2x3 byRows; column_major float2x3 byColumns; };
cbuffer Whole { float first; Part parts[2]; };
float4 main(float4 p : SV_Position) : SV_Target {
    Part part = parts[int(p.x) & 1];
    return float4(part.byRows[1] + 100 * parts[1].byColumns[int(p.y) & 1], part.b.y + part.a * first);
}`,
		"push.frag": `#version 450
layout(push_constant) uniform Push { float weights[3]; mat2 turn; layout(offset = 64) vec2 late; } push;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(push.turn * push.late, push.weights[int(gl_FragCoord.x) % 3], push.turn[1].x); }`,
	} {
		for _, version := range []string{"300es", "450"} {
			t.Run(name+version, func(t *testing.T) {
				output, env := wantSamePicture(t, name, source, pipeline.Config{Version: version}), types.Vulkan
				if version == "300es" {
					env = types.OpenGL
				}
				testkit.ValidateGLSL(t, output, types.Fragment, env)
			})
		}
	}
}
