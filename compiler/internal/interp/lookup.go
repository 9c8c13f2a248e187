package interp

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file samples, fetches and gathers texels.

// lookup is one use of a texture, by the equations of the OpenGL specification.
type lookup struct {
	texture  *Texture
	sampler  Sampler
	resource types.Resource
	form     ir.Texturing

	// coordinate is after projection; texel is its counterpart for a fetch.
	coordinate [4]float64
	texel      [3]int
	reference  float64
	// lod is the level under TexLod, and otherwise the bias.
	lod       float64
	gradients [2][3]float64
	// offsets holds one offset, or under TexOffsets four.
	offsets           [4][3]int
	sample, component int
}

func (m *memory) lookupOf(i *instruction, args []ir.Constant) lookup {
	l := lookup{texture: m.texture(args[0]), resource: args[0].Type.Resource, form: ir.Texturing(i.imm)}
	l.sampler = l.texture.Sampler
	if separate := m.resources[args[0].Bits[0]>>samplerShift].texture; separate != nil && args[0].Bits[0]>>samplerShift != 0 {
		l.sampler = separate.Sampler
	}
	if l.resource.Texel != types.Float {
		l.sampler.Filter = Nearest
	}
	if l.form&ir.TexFetch != 0 {
		l.texel = texelAddress(l.resource, args[1])
	} else {
		l.coordinate = l.project(args[1])
		// A one-dimensional shadow lookup skips a lane.
		l.reference = l.coordinate[min(max(l.resource.Coordinates(), 2), 3)]
	}
	l.takeOperands(args[2:])
	return l
}

func (l *lookup) project(c ir.Constant) (coordinate [4]float64) {
	divisor := float32(1)
	if l.form&ir.TexProjective != 0 {
		divisor = float(c.Bits[len(c.Bits)-1])
	}
	for i, lane := range c.Bits {
		coordinate[i] = float64(float(lane) / divisor)
	}
	return coordinate
}

func (l *lookup) takeOperands(rest []ir.Constant) {
	take := func(flags ir.Texturing, use func(c ir.Constant)) {
		if l.form&flags != 0 {
			use(rest[0])
			rest = rest[1:]
		}
	}
	take(ir.TexReference, func(c ir.Constant) { l.reference = c.Float(0) })
	take(ir.TexLod, func(c ir.Constant) { l.lod = number(c, 0) })
	take(ir.TexSample, func(c ir.Constant) { l.sample = int(c.Int(0)) })
	for n := range l.gradients {
		take(ir.TexGradient, func(c ir.Constant) {
			for axis := range c.Bits {
				l.gradients[n][axis] = c.Float(axis)
			}
		})
	}
	take(ir.TexOffset|ir.TexOffsets, func(c ir.Constant) {
		for i, lane := range c.Bits {
			l.offsets[i/l.resource.Axes()][i%l.resource.Axes()] = int(int32(lane))
		}
	})
	take(ir.TexBias, func(c ir.Constant) { l.lod = c.Float(0) })
	take(ir.TexComponent, func(c ir.Constant) { l.component = int(c.Bits[0] & 3) })
}

func (l *lookup) write(out ir.Constant) {
	var result Texel
	switch {
	case l.form&ir.TexFetch != 0:
		for axis, offset := range l.offsets[0] {
			l.texel[axis] += offset
		}
		if texel := l.texture.find(int(l.lod), l.texel, l.sample); texel != nil {
			result = *texel
		}
	case l.form&ir.TexGather != 0:
		result = l.gather()
	case l.sampler.Filter == Nearest:
		f := l.footprint(0, 0)
		result = l.at(&f, l.offsets[0])
	default:
		result = FloatTexel(l.blended())
	}
	for lane := range out.Bits {
		out.Bits[lane] = uint64(result[lane])
	}
}

// writeLod answers textureQueryLod.
func (l *lookup) writeLod(out ir.Constant) {
	convert(out.Bits, out.Type, []float64{l.level(), l.levelOfDetail()})
}

func (l *lookup) levelOfDetail() float64 {
	if l.form&ir.TexLod != 0 {
		return l.lod
	}
	longest, size := 0.0, l.texture.Levels[0].Size
	for _, gradient := range l.gradients {
		if l.resource.Dim == types.DimCube {
			gradient = faceGradient([3]float64(l.coordinate[:]), gradient)
		}
		sum := 0.0
		for axis := range l.resource.Axes() {
			texels := gradient[axis] * float64(size[axis])
			sum += float64(texels * texels)
		}
		longest = max(longest, sum)
	}
	return float64(math.Log2(longest)/2) + l.lod
}

// level returns the level of detail within the levels that the sampler reads.
func (l *lookup) level() float64 {
	if l.sampler.Filter == Mipmap {
		if lod := l.levelOfDetail(); lod > 0 {
			return min(lod, float64(len(l.texture.Levels)-1))
		}
	}
	return 0
}

func (l *lookup) blended() [4]float64 {
	whole, fraction := math.Modf(l.level())
	color := l.filtered(int(whole))
	if fraction > 0 {
		for lane, coarser := range l.filtered(int(whole) + 1) {
			color[lane] += float64(fraction * (coarser - color[lane]))
		}
	}
	return color
}

// footprint is the texels around a coordinate: the first, and how far the coordinate is towards the next.
type footprint struct {
	level, axes int
	first       [3]int
	fraction    [3]float64
}

// footprint takes the texel under the coordinate once that is moved back by shift texels.
func (l *lookup) footprint(level int, shift float64) footprint {
	r, size, point := l.resource, l.texture.Levels[level].Size, [3]float64(l.coordinate[:])
	f := footprint{level: level, axes: r.Axes()}
	perLayer := 1
	if r.Dim == types.DimCube {
		f.first[2], point = onFace(point)
		f.axes, perLayer = 2, cubeFaces
	}
	if r.Arrayed {
		layer := whole(math.RoundToEven(l.coordinate[r.Axes()]))
		f.first[2] += perLayer * max(min(layer, size[2]/perLayer-1), 0)
	}
	for axis := range f.axes {
		if r.Dim != types.DimRect {
			point[axis] *= float64(size[axis])
		}
		position := float64(point[axis]) - shift
		f.first[axis] = whole(position)
		if math.Abs(position) < farAway {
			f.fraction[axis] = position - math.Floor(position)
		}
	}
	return f
}

const farAway = 1 << 30

// whole rounds down, and takes what is not a number or is far away as zero.
func whole(x float64) int {
	if math.Abs(x) < farAway {
		return int(math.Floor(x))
	}
	return 0
}

// at returns the texel at an offset from a footprint's first, after wrapping and any depth comparison.
func (l *lookup) at(f *footprint, offset [3]int) Texel {
	size, at := l.texture.Levels[f.level].Size, f.first
	for axis := range f.axes {
		at[axis] += offset[axis]
	}
	wrap := l.sampler.Wrap
	if l.resource.Dim == types.DimCube {
		at, wrap = acrossSeam(at, size[0]), Clamp
	}
	for axis := range at {
		at[axis] = wrap.apply(at[axis], size[axis])
	}
	texel := *l.texture.find(f.level, at, 0)
	if l.resource.Shadow {
		passes := float64(truth(l.reference <= texel.floats()[0]))
		return FloatTexel([4]float64{passes, passes, passes, 1})
	}
	return texel
}

func (w Wrap) apply(n, size int) int {
	switch {
	case uint(n) < uint(size):
		return n
	case w == Repeat:
		return (n%size + size) % size
	case w == Mirror:
		n = Repeat.apply(n, 2*size)
		return min(n, 2*size-1-n)
	}
	return min(max(n, 0), size-1)
}

func (l *lookup) filtered(level int) (color [4]float64) {
	f := l.footprint(level, 0.5)
	for corner := range 1 << f.axes {
		weight, offset := 1.0, l.offsets[0]
		for axis := range f.axes {
			if corner>>axis&1 == 0 {
				weight *= 1 - f.fraction[axis]
			} else {
				weight *= f.fraction[axis]
				offset[axis]++
			}
		}
		if weight > 0 {
			for lane, x := range l.at(&f, offset).floats() {
				color[lane] += float64(weight * x)
			}
		}
	}
	return color
}

func (l *lookup) gather() (lanes Texel) {
	f := l.footprint(0, 0.5)
	for lane, corner := range [...][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		offset := [3]int{l.offsets[0][0] + corner[0], l.offsets[0][1] + corner[1]}
		if l.form&ir.TexOffsets != 0 {
			offset = l.offsets[lane]
		}
		lanes[lane] = l.at(&f, offset)[l.component]
	}
	return lanes
}
