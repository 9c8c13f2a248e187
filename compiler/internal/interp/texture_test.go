package interp

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/types"
)

// numbered returns a texture of three levels whose texels hold their own x, y, z and level.
func numbered(height, depth int, sampler Sampler) *Texture {
	t := &Texture{Samples: 1, Sampler: sampler}
	for level := range 3 {
		t.Levels = append(t.Levels, NewTexture(8>>level, max(height>>level, 1), depth, func(x, y, z int) Texel {
			return FloatTexel([4]float64{float64(x), float64(y), float64(z), float64(level)})
		}).Levels[0])
	}
	return t
}

func TestLookups(t *testing.T) {
	mipmap := Sampler{Filter: Mipmap}
	multisample := NewTexture(4, 1, 1, func(x, _, _ int) Texel { return Texel{uint32(-x)} })
	multisample.Samples, multisample.Levels[0].Size[0] = 2, 2
	textures := []struct {
		kind, name string
		*Texture
	}{
		{"sampler2D", "plane", numbered(8, 1, mipmap)}, {"sampler2D", "tiled", numbered(8, 1, Sampler{Nearest, Repeat})},
		{"sampler2D", "mirrored", numbered(8, 1, Sampler{Linear, Mirror})}, {"sampler1D", "line", numbered(1, 1, mipmap)},
		{"sampler1DArray", "lines", numbered(1, 3, mipmap)}, {"sampler2DArray", "layers", numbered(8, 3, mipmap)},
		{"sampler3D", "volume", numbered(8, 8, mipmap)}, {"samplerCube", "cube", numbered(8, 6, mipmap)},
		{"samplerCubeArray", "cubes", numbered(8, 12, mipmap)}, {"sampler2DRect", "rect", numbered(8, 1, Sampler{})},
		{"samplerBuffer", "texels", numbered(1, 1, Sampler{})}, {"isampler2DMS", "multi", multisample},
		{"sampler2DShadow", "shadow", numbered(8, 1, mipmap)}, {"sampler1DShadow", "lineShadow", numbered(1, 1, mipmap)},
		{"samplerCubeArrayShadow", "cubeShadow", numbered(8, 12, mipmap)}, {"sampler2DArrayShadow", "layerShadow", numbered(8, 3, mipmap)},
	}
	// At the pixel, uv is (0.25, 0.5) and moves two texels a pixel; mid is the same point, standing still.
	lookups := [][2]string{
		{"texture(plane, mid)", "(1.5, 3.5, 0, 0)"},
		{"texture(plane, uv)", "(0.5, 1.5, 0, 1)"},
		{"texture(plane, uv, -0.5)", "(1, 2.5, 0, 0.5)"},
		{"textureProj(plane, vec3(uv * 4.0, 4))", "(0.5, 1.5, 0, 1)"},
		{"textureProjOffset(plane, vec4(mid * 2.0, 9, 2), ivec2(1, -2))", "(2.5, 1.5, 0, 0)"},
		{"textureLod(plane, mid, 7.0)", "(0, 0.5, 0, 2)"},
		{"textureGrad(plane, mid, vec2(0), vec2(0, 0.5))", "(0, 0.5, 0, 2)"},
		{"textureProjGradOffset(plane, vec3(mid, 1), vec2(0.25, 0), vec2(0), ivec2(1))", "(1.5, 2.5, 0, 1)"},
		{"texture(tiled, mid - 1.5)", "(6, 0, 0, 0)"},
		{"texture(mirrored, mid + 1.0)", "(5.5, 3.5, 0, 0)"},
		{"texture(plane, mid + 9.0)", "(7, 7, 0, 0)"},
		{"texelFetchOffset(plane, ivec2(1, 2), 1, ivec2(1))", "(2, 3, 0, 1)"},
		{"textureGather(plane, mid)", "(1, 2, 2, 1)"},
		{"textureGatherOffset(plane, mid, ivec2(0, 1), 1)", "(5, 5, 4, 4)"},
		{"textureGatherOffsets(plane, mid, ivec2[](ivec2(0), ivec2(1), ivec2(3), ivec2(-1)))", "(1, 2, 4, 0)"},
		{"texture(line, mid.x)", "(1.5, 0, 0, 0)"},
		{"texture(lines, vec2(mid.x, 1.6))", "(1.5, 0, 2, 0)"},
		{"texelFetch(lines, ivec2(3, 1), 0)", "(3, 0, 1, 0)"},
		{"texture(layers, vec3(uv, 9))", "(0.5, 1.5, 2, 1)"},
		{"textureProjLod(volume, vec4(mid, 0.75, 1) * 2.0, 0.0)", "(1.5, 3.5, 5.5, 0)"},
		{"texture(cube, vec3(-1, mid))", "(5.5, 2.5, 1, 0)"},
		{"texture(cube, vec3(1, 0, 1))", "(3.5, 3.5, 2, 0)"},
		{"textureGrad(cube, vec3(0, 2, 0), vec3(1, 0, 0), vec3(0))", "(1.5, 1.5, 2, 1)"},
		{"texture(cubes, vec4(mid, -1, 1))", "(2.5, 1.5, 11, 0)"},
		{"texture(rect, mid * 4.0)", "(0.5, 1.5, 0, 0)"},
		{"texelFetch(texels, 5)", "(5, 0, 0, 0)"},
		{"texelFetch(multi, ivec2(1, 0), 1)", "(-3, 0, 0, 0)"},
		{"texture(shadow, vec3(mid, 1.5)), textureProj(shadow, vec4(mid, 2.5, 1) * 2.0), texture(lineShadow, vec3(mid.x, 9, 1)), 0", "(0.5, 0, 1, 0)"},
		{"texture(cubeShadow, vec4(mid, -1, 1), 2.5), texture(layerShadow, vec4(mid, 0, 2)), 0, 0", "(0.5, 0.5, 0, 0)"},
		{"textureGather(shadow, mid, 2.0)", "(0, 1, 1, 0)"},
		{"textureSize(cubes, 1), textureSamples(multi)", "(4, 4, 2, 2)"},
		{"textureSize(lines, 0), textureQueryLevels(plane), textureSize(texels)", "(8, 3, 3, 8)"},
		{"textureQueryLod(plane, uv), textureQueryLod(plane, uv * 8.0)", "(1, 1, 2, 4)"},
	}
	var source strings.Builder
	fmt.Fprintf(&source, "#version 450\nin vec2 uv;\nuniform vec2 mid;\nbuffer Results { vec4 results[%d]; };\n", len(lookups))
	for _, texture := range textures {
		fmt.Fprintf(&source, "uniform %s %s;\n", texture.kind, texture.name)
	}
	source.WriteString("void main() {\n")
	for i, lookup := range lookups {
		fmt.Fprintf(&source, "results[%d] = vec4(%s);\n", i, lookup[0])
	}
	everyForm(t, "frag", source.String()+"}\n", func(t *testing.T, m *Machine) {
		for _, texture := range textures {
			m.Bind(texture.name, texture.Texture)
		}
		m.Set("mid", 0.25, 0.5)
		m.Vary("uv", func(x, y float64) [4]float64 { return [4]float64{(x - 0.5) / 4, (y - 0.5) / 4} })
		in, err := m.Pixel(1, 2)
		for i, lookup := range lookups {
			if got := in.Get("results").Member(i).String(); err != nil || got != lookup[1] {
				t.Errorf("%s is %s, want %s (%v)", lookup[0], got, lookup[1], err)
			}
		}
	})
}

func TestSeparateSamplers(t *testing.T) {
	everyForm(t, "frag", `#version 450
		layout(binding = 0) uniform texture2D picture;
		layout(binding = 1) uniform sampler how[2];
		layout(binding = 2, input_attachment_index = 0) uniform subpassInput behind;
		layout(location = 0) out vec4 color;
		float red(texture2D t, sampler s) { return texture(sampler2D(t, s), vec2(1.25)).x; }
		void main() { color = vec4(red(picture, how[0]), red(picture, how[1]), subpassLoad(behind).xy); }`,
		func(t *testing.T, m *Machine) {
			m.Bind("picture", numbered(8, 1, Sampler{}))
			m.Bind("behind", numbered(8, 1, Sampler{}))
			m.Bind("how[1]", &Texture{Sampler: Sampler{Nearest, Repeat}})
			in, err := m.Pixel(3, 4)
			expect(t, in, err, "color", "(7, 2, 3, 4)")
		})
}

func TestImages(t *testing.T) {
	everyForm(t, "comp", `#version 450
		layout(local_size_x = 1) in;
		layout(r32i) uniform iimage2D signs;
		layout(r32ui) coherent uniform uimage1DArray bits;
		layout(rgba32f) readonly uniform imageCube cube;
		buffer Results { int olds[8]; ivec4 sizes; vec4 loaded; uint greatest; };
		void main() {
			ivec2 p = ivec2(1, 0);
			imageStore(signs, p, ivec4(5));
			olds = int[](imageAtomicAdd(signs, p, 2), imageAtomicMin(signs, p, -3), imageAtomicMax(signs, p, 6), imageAtomicAnd(signs, p, 3),
				imageAtomicOr(signs, p, 8), imageAtomicXor(signs, p, 3), imageAtomicExchange(signs, p, 4), imageAtomicCompSwap(signs, p, 4, 1));
			imageAtomicMax(bits, ivec2(0, 1), 0xFFFFFFFFu);
			imageAtomicMin(bits, ivec2(0, 1), 0x80000000u);
			greatest = imageLoad(bits, ivec2(0, 1)).x;
			sizes = ivec4(imageSize(bits), imageSize(cube).x, imageLoad(signs, p).x);
			loaded = imageLoad(cube, ivec3(1, 2, 5)) + imageLoad(cube, ivec3(-1));
		}`, func(t *testing.T, m *Machine) {
		m.Bind("signs", NewTexture(2, 2, 1, func(_, _, _ int) Texel { return Texel{} }))
		m.Bind("bits", NewTexture(3, 1, 2, func(_, _, _ int) Texel { return Texel{} }))
		m.Bind("cube", numbered(8, 6, Sampler{}))
		in, err := m.Dispatch(1, 1, 1)
		expect(t, in, err, "olds", "(5, 7, -3, 6, 2, 10, 9, 4)", "greatest", "2147483648", "sizes", "(3, 2, 8, 1)", "loaded", "(1, 2, 5, 0)")
	})
}

func TestImageFormats(t *testing.T) {
	exact := map[string][4]float64{
		"rgba8": {0.2, 0, 1, 1}, "rg8_snorm": {25.0 / 127, -1, 0, 1}, "r16f": {0.199951171875, 0, 0, 1}, "rgb10_a2": {205.0 / 1023, 0, 1, 1},
		"r11f_g11f_b10f": {0.19921875, 0, 304, 1}, "rgba8i": {0, -2, 127, 5}, "rgb10_a2ui": {0, 2, 301, 3}, "rg32ui": {0, 2, 0, 1},
	}
	for format := types.Format(1); format <= types.LastFormat; format++ {
		prefix, value := strings.TrimSuffix(types.VectorOf(format.Texel(), 4).String(), "vec4"), "0.2, -2, 301, 5"
		if prefix == "u" {
			value = "0, 2, 301, 5"
		}
		source := fmt.Sprintf("#version 450\nlayout(%v) uniform %simage2D picture;\nout vec4 color;\n"+
			"void main() { imageStore(picture, ivec2(0), %[2]svec4(%s)); color = imageLoad(picture, ivec2(0)); }", format, prefix, value)
		everyForm(t, "frag", source, func(t *testing.T, m *Machine) {
			in, err := m.Pixel(0, 0)
			got, hasBlue := in.Color(), strings.Contains(format.String(), "b")
			if err != nil || (got[2] > 0) != hasBlue {
				t.Errorf("%v reads back as %v (%v)", format, got, err)
			}
			if want, listed := exact[format.String()]; listed {
				for lane := range want {
					if math.Abs(got[lane]-want[lane]) > 1e-7 {
						t.Errorf("%v reads back as %v, want %v", format, got, want)
					}
				}
			}
		})
	}
}
