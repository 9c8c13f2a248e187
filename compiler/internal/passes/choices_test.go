package passes_test

import (
	"testing"

	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/pipeline/pipelinetest"
)

func TestHandlesChosenAtRunTime(t *testing.T) {
	// The left texel of each texture holds its value, and the right one ten times that.
	values := map[string]float64{"a": 1, "b": 2, "many[0]": 3, "many[1]": 4, "many[2]": 5}
	const globals = `Texture2D<float> a, b, many[3]; SamplerState clamps, repeats; RWTexture2D<uint> first, second; int n;
		struct Material { Texture2D<float> map; float gain; };
		float look(Texture2D<float> t) { return t.Sample(clamps, 0); }`
	for body, want := range map[string][3]float64{
		"Texture2D<float> t = a; if (n > 0) t = b; return look(t);":                                                  {1, 2, 2},
		"return (n == 1 ? a : b).Sample(n == 2 ? repeats : clamps, 1.25);":                                           {20, 10, 2},
		"Texture2D<float> t[] = {b, many[2], a}; return t[n][uint2(1, 0)];":                                          {20, 50, 10},
		"Texture2D<float> t[3] = many; t[n] = a; return look(t[1]);":                                                 {4, 1, 4},
		"Texture2D<float> t = a; if (n > 0) t = many[n]; return look(t);":                                            {1, 4, 5},
		"Material m[2] = {a, 100, b, 7}; Material c = m[n % 2]; return look(c.map) * c.gain;":                        {100, 14, 100},
		"Texture2D<float> t = a, u = b, v; for (int i = 0; i < n; i++) { v = t; t = u; u = v; } return look(t);":     {1, 2, 1},
		"RWTexture2D<uint> i = n == 1 ? first : second; i[uint2(0, 0)] = 5; return first[uint2(0, 0)] + look(a);":    {1, 6, 1},
		"uint old; first[0] = 3; InterlockedAdd((n == 1 ? first : second)[0], 4, old); return old * 10 + second[0];": {4, 30, 4},
	} {
		config := pipeline.Config{Language: pipeline.HLSL, Parts: []pipeline.Part{{Text: globals + "float main() : SV_Target {" + body + "}"}}}
		for _, config.Passes.NoOptimize = range []bool{false, true} {
			pipelinetest.Sound(t, config)
			module := run(t, front(t, pipeline.Config{Language: pipeline.HLSL}, config.Parts[0].Text), passes.Options{NoOptimize: config.Passes.NoOptimize})
			for n := range want {
				m, err := interp.New(module)
				if err != nil {
					t.Fatal(err)
				}
				for name, value := range values {
					m.Bind(name, interp.NewTexture(2, 1, 1, func(x, _, _ int) interp.Texel { return interp.FloatTexel([4]float64{value * float64(1+9*x)}) }))
				}
				m.Bind("clamps", &interp.Texture{})
				m.Bind("repeats", &interp.Texture{Sampler: interp.Sampler{Wrap: interp.Repeat}})
				m.Set("n", float64(n))
				if in, err := m.Pixel(0, 0); err != nil || in.Color()[0] != want[n] {
					t.Errorf("%s\ngives %v for n = %d, want %v (%v)", body, in.Color()[0], n, want[n], err)
				}
			}
		}
	}
}
