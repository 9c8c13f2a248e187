package interp

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
)

func TestVertex(t *testing.T) {
	everyForm(t, "vert", `#version 450
		struct Light { vec3 color; float power[2]; };
		uniform Light lights[2];
		uniform float scale = 2.0;
		uniform mat2 turn;
		in vec2 position;
		out Data { float power; } data;
		void main() {
			gl_Position = vec4(turn * position * scale, gl_VertexID, 1);
			data.power = lights[gl_VertexID].power[1];
		}`, func(t *testing.T, m *Machine) {
		m.Set("turn", 0, 1, -1, 0)
		m.Set("position", 3, 4)
		m.Set("gl_VertexID", 1)
		if !m.Set("lights[1].power", 5, 6) || m.Set("lights[2].power") || m.Set("lights[0].x") || m.Set("lights[") {
			t.Error("a path must be found exactly when it names something")
		}
		in, err := m.Run()
		expect(t, in, err, "gl_Position", "(-8, 6, 1, 1)", "data.power", "6", "Data.power", "6")
	})
}

func TestDerivatives(t *testing.T) {
	everyForm(t, "frag", `#version 450
		layout(location = 0) out vec4 slopes;
		layout(location = 1) out vec3 parted;
		float slope(float v) { return dFdx(v); }
		void main() {
			vec2 p = floor(gl_FragCoord.xy);
			float v = p.x * p.y;
			slopes = vec4(dFdxFine(v), dFdxCoarse(v), dFdyFine(v), fwidthFine(-v));
			float sum = 0.0;
			for (int i = 0; i < int(p.x); i++) sum += 1.0 + 0.0 * slope(sum);
			parted.x = slope(sum * 10.0);
			parted.y = p.y == 3.0 ? dFdxFine(v) : -1.0;
			if (p.x == 4.0) discard;
			parted.z = gl_HelperInvocation ? 1.0 : 2.0;
		}`, func(t *testing.T, m *Machine) {
		in, err := m.Pixel(5, 3)
		expect(t, in, err, "slopes", "(3, 2, 5, 8)", "parted", "(10, 3, 2)")
		if in, _ = m.Pixel(4, 3); !in.Discarded {
			t.Error("the pixel was not discarded")
		}
	})
}

func TestOnlyCoveredPixelsWrite(t *testing.T) {
	everyForm(t, "frag", `#version 450
		layout(binding = 0) buffer Tally { uint pixels; };
		layout(binding = 0) uniform atomic_uint counter;
		in vec2 uv;
		out vec4 color;
		void main() {
			color = vec4(dFdx(uv.x), interpolateAtOffset(uv, vec2(0.25, 0)), 1);
			atomicAdd(pixels, 1u);
			atomicCounterIncrement(counter);
		}`, func(t *testing.T, m *Machine) {
		m.Vary("uv", func(x, y float64) [4]float64 { return [4]float64{2 * x, y} })
		visited := 0
		err := m.Draw(Rect{1, 1, 3, 2}, func(x, y int, in *Invocation) {
			visited++
			if in.Color() != [4]float64{2, 2*float64(x) + 1.5, float64(y) + 0.5, 1} {
				t.Errorf("pixel %d, %d is %v", x, y, in.Color())
			}
		})
		if err != nil || visited != 6 {
			t.Errorf("visited %d pixels: %v", visited, err)
		}
		in, err := m.Pixel(0, 0)
		expect(t, in, err, "pixels", "7", "counter", "7")
	})
}

func TestWorkgroups(t *testing.T) {
	everyForm(t, "comp", `#version 460
		layout(local_size_x = 4, local_size_y = 2) in;
		layout(binding = 0) buffer In { int values[]; };
		layout(binding = 1) buffer Out { int least; uint votes; int count; int sums[2]; };
		shared int partial[8];
		void main() {
			uint i = gl_LocalInvocationIndex;
			partial[i] = values[8u * gl_WorkGroupID.x + i];
			atomicMin(least, partial[i]);
			if (anyInvocation(gl_GlobalInvocationID == uvec3(5, 1, 0))) atomicAdd(votes, 1u);
			for (uint span = 4u; span > 0u; span /= 2u) {
				barrier();
				if (i < span) partial[i] += partial[i + span];
			}
			if (i == 0u) { sums[gl_WorkGroupID.x] = partial[0]; count = values.length(); }
		}`, func(t *testing.T, m *Machine) {
		m.Set("values", 1, 2, 3, 4, 5, 6, 7, 8, 10, 20, -30, 40, 50)
		in, err := m.Dispatch(2, 1, 1)
		expect(t, in, err, "sums", "(36, 90)", "least", "-30", "count", "13", "votes", "4")
	})
}

func TestMajornessIsInheritedToAnyDepth(t *testing.T) {
	everyForm(t, "comp", `#version 450
		layout(local_size_x = 1) in;
		struct Inner { mat2x3 m; };
		struct Outer { Inner inner[1]; };
		layout(std140, row_major, binding = 0) uniform Source { Outer rows; layout(column_major) Outer columns; } source[2];
		layout(std430, binding = 0) buffer Copy { Outer fromRows; layout(row_major) Outer fromColumns; vec3 column; };
		uniform int which;
		void main() {
			fromRows = source[1].rows;
			fromColumns = source[1].columns;
			column = source[1].rows.inner[0].m[which];
		}`, func(t *testing.T, m *Machine) {
		for i, source := 0, *m.Buffer("source[1]"); i < len(source); i += 4 {
			binary.LittleEndian.PutUint32(source[i:], math.Float32bits(float32(i/4)))
		}
		m.Set("which", 1)
		in, err := m.Dispatch(1, 1, 1)
		expect(t, in, err, "column", "(1, 5, 9)")
		for word, want := range []float32{0, 4, 8, 0, 1, 5, 9, 0, 12, 16, 13, 17, 14, 18} {
			if got := math.Float32frombits(binary.LittleEndian.Uint32((*m.Buffer("Copy"))[4*word:])); got != want {
				t.Errorf("word %d of the copy is %v, want %v", word, got, want)
			}
		}
	})
}

func TestStepLimit(t *testing.T) {
	everyForm(t, "frag", "#version 330\nout vec4 c;\nvoid main() { c = vec4(0); while (c.x >= 0.0) c.x = fract(c.x + 0.1); }", func(t *testing.T, m *Machine) {
		m.MaxSteps = 1000
		_, err := m.Pixel(0, 0)
		if stop, ok := errors.AsType[*Stop](err); !ok || stop.At.Op != ir.OpLoop {
			t.Errorf("got %v, want a stop at the loop", err)
		}
	})
}

func TestHugeVariablesAreRefused(t *testing.T) {
	for _, text := range []string{
		"layout(local_size_x = 1) in; buffer B { float a[100000000]; }; void main() { a[1] = 1.0; }",
		"layout(local_size_x = 1024) in; float a[500000]; void main() { a[1] = 1.0; }",
	} {
		if _, err := New(compile(t, "comp", "", "#version 450\n"+text).Top); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func BenchmarkRayMarch(b *testing.B) {
	c := compile(b, "frag", "", `#version 330
		out vec4 color;
		float scene(vec3 p) { return min(length(mod(p, 4.0) - 2.0) - 1.0, p.y + 1.0 + 0.1 * sin(p.x)); }
		void main() {
			vec3 ray = normalize(vec3(gl_FragCoord.xy / 32.0 - 1.0, 1));
			float t = 0.0;
			for (int i = 0; i < 32; i++) t += scene(ray * t);
			color = vec4(exp(-0.1 * t));
		}`)
	bottom, _ := c.Bottom(c.Output())
	m, steps := machine(b, bottom), 0
	for b.Loop() {
		if err := m.Draw(Rect{Width: 64, Height: 64}, func(_, _ int, in *Invocation) { steps += in.Steps }); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
}

func TestSlowStepsCountForMore(t *testing.T) {
	for want, text := range map[string]string{
		"shader is still running":    "layout(local_size_x = 1) in; buffer B { float a[500000], b[500000]; }; void main() { while (true) a = b; }",
		"workgroup is still running": "layout(local_size_x = 1024) in; void main() { while (true) barrier(); }",
	} {
		m := machine(t, compile(t, "comp", "", "#version 450\n"+text).Top)
		m.MaxSteps = 100_000
		if _, err := m.Dispatch(1, 1, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
