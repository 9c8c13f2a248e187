package shadergen

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// stimulus is the inputs that every form of one shader is run with.
type stimulus struct {
	paths   []string
	numbers [][]float64
}

var picture = func() *interp.Texture {
	t := interp.NewTexture(8, 8, 1, func(x, y, _ int) interp.Texel {
		return interp.FloatTexel([4]float64{float64(x) / 8, float64(y) / 8, float64(x*y%5) / 4, float64((x + y) % 2)})
	})
	t.AddMipmaps(false)
	t.Sampler = interp.Sampler{Filter: interp.Mipmap, Wrap: interp.Repeat}
	return t
}()

// pixels lie in different quads, and at each place within one.
var pixels = [][2]int{{0, 0}, {3, 0}, {4, 7}, {9, 5}}

func slopes(x, y float64) [4]float64 {
	return [4]float64{0.37*x - 0.21*y - 0.9, 1.3 - 0.13*x - 0.29*y, 0.1 * x, 1}
}

// stimulusFor derives each input from its name alone, so that it stays the same while a shader is reduced.
func stimulusFor(m *interp.Machine) (s stimulus) {
	for _, leaf := range append(m.Leaves(types.Uniform), m.Leaves(types.Buffer)...) {
		var seed [32]byte
		copy(seed[:], leaf.Path)
		random := rand.New(rand.NewChaCha8(seed))
		numbers := make([]float64, leaf.Type.Scalars())
		for i := range numbers {
			switch x := (random.Float64() - 0.5) * InputBound; leaf.Type.Scalar {
			case types.Bool:
				numbers[i] = float64(random.IntN(2))
			case types.Uint:
				numbers[i] = math.Floor(math.Abs(2 * x))
			default:
				numbers[i] = x
			}
		}
		s.paths, s.numbers = append(s.paths, leaf.Path), append(s.numbers, numbers)
	}
	return s
}

// behaviour is all that can be seen of a shader's runs.
type behaviour struct {
	// outputs has none for a pixel that was discarded.
	outputs [][]interp.Output
	store   []byte
}

func (s *stimulus) run(m *interp.Machine) (b behaviour, err error) {
	m.MaxSteps = 1_000_000
	for i, path := range s.paths {
		if !m.Set(path, s.numbers[i]...) {
			m.Bind(path, picture)
		}
	}
	for _, leaf := range m.Leaves(types.Input) {
		if leaf.Path != "gl_FragCoord" {
			m.Vary(leaf.Path, slopes)
		}
	}
	for _, at := range pixels {
		in, err := m.Pixel(at[0], at[1])
		if err != nil {
			return b, err
		}
		b.outputs = append(b.outputs, nil)
		if !in.Discarded {
			b.outputs[len(b.outputs)-1] = in.Outputs()
		}
	}
	if store := m.Buffer("Store"); store != nil {
		b.store = *store
	}
	return b, nil
}

// differenceFrom describes the first way in which b is not as wanted, if there is one.
func (b behaviour) differenceFrom(want behaviour) string {
	for i, outputs := range want.outputs {
		if (outputs == nil) != (b.outputs[i] == nil) {
			return fmt.Sprintf("pixel %v: discarded is %v", pixels[i], outputs != nil)
		}
		for _, output := range outputs {
			if got := named(b.outputs[i], output); !agree(got, output) {
				return fmt.Sprintf("pixel %v: %s is %v, want %v", pixels[i], output.Name, got, output.Value)
			}
		}
	}
	if !bytes.Equal(unsignedZeros(b.store), unsignedZeros(want.store)) {
		return fmt.Sprintf("the buffer holds %x, want %x", b.store, want.store)
	}
	return ""
}

// named finds an output. A lone one has different names in different versions.
func named(outputs []interp.Output, want interp.Output) *ir.Constant {
	for _, output := range outputs {
		if output.Name == want.Name || len(outputs) == 1 {
			return output.Value
		}
	}
	return ir.Zero(want.Value.Type)
}

// agree asks for the very same numbers, though GLSL does not tell the two zeros apart.
func agree(got *ir.Constant, want interp.Output) bool {
	numbers := interp.Numbers(*got)
	for i, x := range interp.Numbers(*want.Value) {
		tolerance := 0.0
		if want.Name == RoughOutput {
			tolerance = 2e-3 * (1 + math.Abs(x))
		}
		if !(math.Abs(numbers[i]-x) <= tolerance) {
			return false
		}
	}
	return true
}

func unsignedZeros(buffer []byte) []byte {
	buffer = bytes.Clone(buffer)
	for i := 0; i < len(buffer); i += 4 {
		if bytes.Equal(buffer[i:i+4], []byte{0, 0, 0, 0x80}) {
			buffer[i+3] = 0
		}
	}
	return buffer
}
