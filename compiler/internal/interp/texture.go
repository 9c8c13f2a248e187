package interp

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file holds textures and their samplers.

// Texel holds four floats or integers as bits. The type of the shader's handle says which.
type Texel [4]uint32

// FloatTexel returns the texel with some lanes.
func FloatTexel(lanes [4]float64) (t Texel) {
	for i, x := range lanes {
		t[i] = math.Float32bits(float32(x))
	}
	return t
}

func (t Texel) floats() (lanes [4]float64) {
	for i, bits := range t {
		lanes[i] = float64(math.Float32frombits(bits))
	}
	return lanes
}

// Level is one level of detail. Its third axis is depth, or layers, or six faces for each layer of a cube.
type Level struct {
	Size [3]int
	// Texels run by sample, then x, then y, then the third axis.
	Texels []Texel
}

// Filter is how a sampler blends texels.
type Filter uint8

// The filters. Mipmap is linear within and between levels; the others read the first level alone.
const (
	Linear Filter = iota
	Nearest
	Mipmap
)

// Wrap is what a sampler finds beyond an edge.
type Wrap uint8

// The wrappings.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Sampler is how a texture is read. A depth comparison passes when the reference is no greater.
type Sampler struct {
	Filter Filter
	Wrap   Wrap
}

// SamplerNamed reads the filter and the wrapping of a document's channel.
func SamplerNamed(filter, wrap string) Sampler {
	return Sampler{map[string]Filter{"nearest": Nearest, "mipmap": Mipmap}[filter], map[string]Wrap{"repeat": Repeat, "mirror": Mirror}[wrap]}
}

// Texture is a texture or image of any shape.
type Texture struct {
	Levels []Level
	// Samples is at least 1.
	Samples int
	Sampler
}

// NewTexture returns a texture of one level and one sample.
func NewTexture(width, height, depth int, texel func(x, y, z int) Texel) *Texture {
	level := Level{[3]int{width, height, depth}, make([]Texel, width*height*depth)}
	for i := range level.Texels {
		level.Texels[i] = texel(i%width, i/width%height, i/width/height)
	}
	return &Texture{Levels: []Level{level}, Samples: 1}
}

// AddMipmaps averages float texels into ever smaller levels. The third axis shrinks only for a volume.
func (t *Texture) AddMipmaps(volume bool) {
	for {
		last := len(t.Levels) - 1
		from := t.Levels[last].Size
		size := [3]int{max(from[0]/2, 1), max(from[1]/2, 1), from[2]}
		if volume {
			size[2] = max(from[2]/2, 1)
		}
		if size == from {
			return
		}
		// One linear lookup at the centre of the smaller texel averages those that it covers.
		l := lookup{texture: t, resource: types.Resource{Dim: types.Dim3D, Texel: types.Float}}
		t.Levels = append(t.Levels, NewTexture(size[0], size[1], size[2], func(x, y, z int) Texel {
			for axis, n := range [...]int{x, y, z} {
				l.coordinate[axis] = (float64(n) + 0.5) / float64(size[axis])
			}
			return FloatTexel(l.filtered(last))
		}).Levels[0])
	}
}

// find returns a texel, or nil if the texture has none there.
func (t *Texture) find(level int, at [3]int, sample int) *Texel {
	if uint(level) >= uint(len(t.Levels)) || uint(sample) >= uint(t.Samples) {
		return nil
	}
	l := &t.Levels[level]
	for axis, n := range at {
		if uint(n) >= uint(l.Size[axis]) {
			return nil
		}
	}
	return &l.Texels[((at[2]*l.Size[1]+at[1])*l.Size[0]+at[0])*t.Samples+sample]
}

// texelAddress puts the layer of a one-dimensional array on the third axis, where all layers are.
func texelAddress(r types.Resource, coordinate ir.Constant) (at [3]int) {
	for axis := range coordinate.Bits[:min(len(coordinate.Bits), r.Coordinates(), 3)] {
		at[axis] = int(coordinate.Int(axis))
	}
	if r.Dim == types.Dim1D {
		at[1], at[2] = 0, at[1]
	}
	return at
}

// samplerShift is where a combined handle keeps its sampler.
const samplerShift = 32

func (m *memory) texture(handle ir.Constant) *Texture {
	r := &m.resources[uint32(handle.Bits[0])]
	if r.texture == nil {
		kind := handle.Type.Resource.Texel
		black := Texel{3: uint32(eval.Convert(kind, types.Int, 1))}
		r.texture = NewTexture(1, 1, 1, func(_, _, _ int) Texel { return black })
	}
	return r.texture
}

func (t *Texture) query(op ir.Op, out ir.Constant, args []ir.Constant) {
	switch r := args[0].Type.Resource; op {
	case ir.OpQueryLevels:
		out.Bits[0] = uint64(len(t.Levels))
	case ir.OpQuerySamples:
		out.Bits[0] = uint64(t.Samples)
	default:
		size := t.Levels[0].Size
		if len(args) > 1 {
			size = t.Levels[min(args[1].Bits[0], uint64(len(t.Levels)-1))].Size
		}
		if r.Dim == types.Dim1D {
			size[1] = size[2]
		} else if r.Dim == types.DimCube {
			size[2] /= cubeFaces
		}
		for axis := range out.Bits {
			out.Bits[axis] = uint64(size[axis])
		}
	}
}
