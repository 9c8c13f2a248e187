package interp

import (
	"encoding/binary"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file lays out the globals, and loads and stores through addresses.

// pointer is an address. With no shape it counts the invocation's own words; with one, it counts the
// bytes of a buffer. The shape travels with the address because one type may be laid out in several ways.
type pointer uint64

const (
	shapeShift  = 32
	bufferShift = 48
	maxNumbered = 1<<16 - 1
)

func (p pointer) offset() int { return int(uint32(p)) }
func (p pointer) shape() int  { return int(uint16(p >> shapeShift)) }
func (p pointer) buffer() int { return int(p >> bufferShift) }

func bufferPointer(buffer, shape, offset int) pointer {
	return pointer(buffer)<<bufferShift | pointer(shape)<<shapeShift | pointer(min(offset, maxBytes))
}

// shape is how a value lies in a buffer.
type shape struct {
	// parts are the shapes of a struct's fields, or the one shape of every element, column or lane.
	parts   []int
	offsets []int
	stride  int
	// buffers is the stride of an array of blocks, each of which has a buffer to itself.
	buffers int
}

// variable is a global with its address.
type variable struct {
	ir.Global
	address pointer
}

// memory is where the globals are.
type memory struct {
	variables []variable
	// named has the places that a host's paths start from, once it has asked for any.
	named, blocks map[string]place
	builtins      [types.LastBuiltin + 1]place
	// initial is what an invocation's words start as. The first of them, up to changing, may be
	// written; uniforms and constants follow, and then registers, up to size.
	initial        []uint64
	changing, size int
	buffers        [][]byte
	// bytes is what the buffers start with, all together.
	bytes  int
	shapes []shape
	// resources are named by handles. The first is what a handle that was never set reads.
	resources []resource
	tooLarge  bool
}

// resource is what one opaque uniform stands for.
type resource struct {
	texture *Texture
	format  types.Format
	counter uint64
}

func inBuffer(g *ir.Global) bool {
	return g.Space == types.Shared || g.Space == types.Buffer || g.IsBlock() && g.Space != types.Input && g.Space != types.Output
}

func (m *memory) placeGlobals(globals []*ir.Global) {
	m.variables, m.shapes, m.resources = make([]variable, len(globals)), make([]shape, 1), make([]resource, 1)
	for _, constant := range [...]bool{false, true} {
		m.changing = len(m.initial)
		for i, g := range globals {
			if !m.tooLarge && constant == (g.Space == types.Uniform || g.Space == types.Private && g.Has(types.ReadOnly)) {
				m.variables[i] = variable{*g, m.placeGlobal(g)}
			}
		}
	}
}

func (m *memory) placeGlobal(g *ir.Global) pointer {
	if inBuffer(g) {
		return bufferPointer(len(m.buffers), m.addBuffers(g, g.Type, 1), 0)
	}
	// An array without a length is given room for the one element that any index then picks.
	size := g.Type.Scalars()
	if g.Type.IsRuntimeArray() {
		size = g.Type.Elem.Scalars()
	}
	if len(m.initial)+size > maxWords {
		m.tooLarge = true
		return 0
	}
	at := len(m.initial)
	m.initial = append(m.initial, make([]uint64, size)...)
	if g.Init != nil {
		copy(m.initial[at:], g.Init.Bits)
	}
	m.addHandles(g.Type, at, g.Format)
	if g.Space == types.Input && g.Builtin != types.NotBuiltin {
		m.builtins[g.Builtin] = place{pointer(at), g.Type}
	}
	return pointer(at)
}

func (m *memory) addHandles(t *types.Type, at int, format types.Format) {
	switch {
	case t.Kind == types.Opaque:
		m.initial[at] = uint64(len(m.resources))
		m.resources = append(m.resources, resource{format: format})
	case t.HasOpaque():
		for i := range max(t.Members(), 1) {
			m.addHandles(t.Member(i), at, format)
			at += t.Member(i).Scalars()
		}
	}
}

// addBuffers makes the buffers for some copies of t, which is g's type or an element of it, and returns its shape.
func (m *memory) addBuffers(g *ir.Global, t *types.Type, copies int) int {
	if t.Kind == types.Array && g.IsBlock() {
		first, count := len(m.buffers), min(copies*max(t.Len, 1), maxNumbered)
		elem := m.addBuffers(g, t.Elem, count)
		return m.addShape(shape{parts: []int{elem}, buffers: (len(m.buffers) - first) / count})
	}
	layout := types.LayoutOf(t, types.BlockPacking(g.Packing, g.Space), g.Majorness)
	if len(m.buffers)+copies >= maxNumbered || m.bytes+copies*layout.Size > maxBytes {
		m.tooLarge = true
		return 0
	}
	m.bytes += copies * layout.Size
	for range copies {
		m.buffers = append(m.buffers, make([]byte, layout.Size))
	}
	return m.shapeOf(&layout)
}

func (m *memory) addShape(s shape) int {
	if len(m.shapes) == maxNumbered {
		m.tooLarge = true
		return 0
	}
	m.shapes = append(m.shapes, s)
	return len(m.shapes) - 1
}

func (m *memory) shapeOf(layout *types.Layout) int {
	repeated := func(part, stride int) int { return m.addShape(shape{parts: []int{part}, stride: stride}) }
	switch t := layout.Type; t.Kind {
	case types.Struct:
		var s shape
		for i := range layout.Fields {
			s.parts, s.offsets = append(s.parts, m.shapeOf(&layout.Fields[i])), append(s.offsets, layout.Fields[i].Offset)
		}
		return m.addShape(s)
	case types.Array:
		return repeated(m.shapeOf(layout.Elem), layout.Stride)
	case types.Matrix:
		lane, column := t.Scalar.Bytes(), layout.Stride
		if layout.RowMajor {
			lane, column = column, lane
		}
		return repeated(repeated(m.addShape(shape{}), lane), column)
	case types.Vector:
		return repeated(m.addShape(shape{}), t.Scalar.Bytes())
	}
	return m.addShape(shape{})
}

// part returns the address of a direct part of the t at p. An index past a known length picks the last part.
func (m *memory) part(p pointer, t *types.Type, index uint64) pointer {
	if !t.IsRuntimeArray() || p.shape() == 0 || m.shapes[p.shape()].buffers > 0 {
		index = min(index, uint64(max(t.Members(), 1)-1))
	}
	i := int(min(index, maxBytes))
	if p.shape() == 0 {
		return p + pointer(t.MemberStart(i))
	}
	s := &m.shapes[p.shape()]
	if t.Kind == types.Struct {
		return bufferPointer(p.buffer(), s.parts[i], p.offset()+s.offsets[i])
	}
	return bufferPointer(p.buffer()+i*s.buffers, s.parts[0], p.offset()+i*s.stride)
}

// arrayLength counts the elements of a run-time array that fit in its buffer.
func (m *memory) arrayLength(p pointer) int {
	if stride := m.shapes[p.shape()].stride; stride > 0 {
		return max(len(m.buffers[p.buffer()])-p.offset(), 0) / stride
	}
	return 1
}

// load reads the t at p. What lies past the end of a buffer is zero.
func (m *memory) load(words []uint64, p pointer, t *types.Type, out []uint64) {
	if p.shape() == 0 {
		copy(out, words[p:])
		return
	}
	clear(out)
	m.eachScalar(p, t, out, func(kind types.Kind, bytes []byte, word *uint64) {
		if kind.Bytes() == 8 {
			*word = binary.LittleEndian.Uint64(bytes)
		} else {
			*word = ir.IntBits(kind, int64(binary.LittleEndian.Uint32(bytes)))
		}
	})
}

// store writes the t at p. What lies past the end of a buffer is dropped.
func (m *memory) store(words []uint64, p pointer, t *types.Type, in []uint64) {
	if p.shape() == 0 {
		copy(words[p:], in)
		return
	}
	m.eachScalar(p, t, in, func(kind types.Kind, bytes []byte, word *uint64) {
		if kind.Bytes() == 8 {
			binary.LittleEndian.PutUint64(bytes, *word)
		} else {
			binary.LittleEndian.PutUint32(bytes, uint32(*word))
		}
	})
}

// eachScalar pairs the scalars of a value in a buffer with those of the value laid flat.
func (m *memory) eachScalar(p pointer, t *types.Type, flat []uint64, visit func(types.Kind, []byte, *uint64)) {
	if !t.IsScalar() {
		for i := 0; i < t.Members() && t.Scalars() > 0; i++ {
			m.eachScalar(m.part(p, t, uint64(i)), t.Member(i), flat, visit)
			flat = flat[t.Member(i).Scalars():]
		}
	} else if bytes := m.buffers[p.buffer()]; p.offset()+t.Kind.Bytes() <= len(bytes) {
		visit(t.Kind, bytes[p.offset():], &flat[0])
	}
}
