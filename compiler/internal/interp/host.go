package interp

import (
	"math"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file is how a host feeds a shader and reads its results.

// Type returns the type of what a path names, or nil if the shader has no such thing.
func (m *Machine) Type(path string) *types.Type {
	at, _ := m.find(path)
	return at.t
}

// Set gives numbers to the scalars of an input, uniform or buffer variable in order, matrices by column.
// Scalars beyond the last number stay as they are, and a run-time array grows to hold them all.
// It reports whether the shader has such a variable.
func (m *Machine) Set(path string, numbers ...float64) bool {
	at, found := m.find(path)
	if !found || at.t.HasOpaque() {
		return false
	}
	if at.t.IsRuntimeArray() && at.address.shape() != 0 {
		m.grow(at, (len(numbers)+at.t.Elem.Scalars()-1)/max(at.t.Elem.Scalars(), 1))
	}
	at = m.sized(at)
	value := m.read(m.initial, at)
	convert(value.Bits, at.t, numbers)
	m.store(m.initial, at.address, at.t, value.Bits)
	m.revision++
	return true
}

func (m *memory) grow(array place, length int) {
	buffer := &m.buffers[array.address.buffer()]
	size := min(array.address.offset()+length*m.shapes[array.address.shape()].stride, maxBytes)
	*buffer = append(*buffer, make([]byte, max(size-len(*buffer), 0))...)
}

// sized gives a run-time array the length that it has now.
func (m *memory) sized(at place) place {
	if at.t.IsRuntimeArray() {
		at.t = types.ArrayOf(at.t.Elem, m.arrayLength(at.address))
	}
	return at
}

// convert fills the words of a t from numbers, and returns those that are left.
func convert(words []uint64, t *types.Type, numbers []float64) []float64 {
	if !t.IsNumeric() {
		for i := range t.Members() {
			numbers, words = convert(words, t.Member(i), numbers), words[t.Member(i).Scalars():]
		}
		return numbers
	}
	count := min(t.Scalars(), len(numbers))
	for i, x := range numbers[:count] {
		words[i] = eval.Convert(t.Scalar, types.Double, ir.FloatBits(types.Double, x))
	}
	return numbers[count:]
}

func (m *memory) read(words []uint64, at place) *ir.Constant {
	value := ir.Zero(at.t)
	m.load(words, at.address, at.t, value.Bits)
	return value
}

// Get returns the value of a variable as the invocation left it, or nil if there is none at the path.
// An atomic counter's is its count.
func (in *Invocation) Get(path string) *ir.Constant {
	at, found := in.machine.find(path)
	if !found {
		return nil
	}
	value := in.machine.read(in.words, in.machine.sized(at))
	if at.t.Kind == types.Opaque && at.t.Resource.Class == types.Counter {
		return ir.Fill(types.UintType, in.machine.resources[value.Bits[0]].counter)
	}
	return value
}

// Output is a value that an invocation hands on.
type Output struct {
	Name  string
	Value *ir.Constant
}

// Outputs lists the invocation's outputs as they are declared, with blocks taken apart.
func (in *Invocation) Outputs() (outputs []Output) {
	for _, v := range in.machine.variables {
		if v.Space != types.Output {
			continue
		}
		value := in.machine.read(in.words, place{v.address, v.Type})
		if !v.Type.Block {
			outputs = append(outputs, Output{v.Name, value})
			continue
		}
		for i, field := range v.Type.Fields {
			outputs = append(outputs, Output{strings.TrimPrefix(v.Name+"."+field.Name, "."), value.Member(i)})
		}
	}
	return outputs
}

// Buffer returns the bytes of a block, which may be changed or replaced, or nil if there is no such block.
func (m *Machine) Buffer(path string) *[]byte {
	at, found := m.find(path)
	if name, rest := cutName(path); !found || !at.t.Block {
		at, found = m.follow(m.blocks[name], rest)
	}
	if !found || !at.t.Block || at.address.shape() == 0 {
		return nil
	}
	return &m.buffers[at.address.buffer()]
}

// Bind makes a sampler, texture or image use t, and reports whether the shader has one at the path.
// A sampler that stands alone takes only t.Sampler.
func (m *Machine) Bind(path string, t *Texture) bool {
	at, found := m.find(path)
	if !found || at.t.Kind != types.Opaque {
		return false
	}
	m.resources[m.initial[at.address]].texture = t
	return true
}

// Varying gives a fragment input's lanes at a point in window coordinates.
type Varying func(x, y float64) [4]float64

type varying struct {
	place
	at Varying
}

// Vary makes a scalar or vector input differ from pixel to pixel, and reports whether the shader has one at the path.
func (m *Machine) Vary(path string, at Varying) bool {
	input, found := m.find(path)
	if !found || !input.t.IsScalarOrVector() || input.address >= pointer(m.changing) {
		return false
	}
	m.varyings = slices.DeleteFunc(m.varyings, func(v varying) bool { return v.place == input })
	m.varyings = append(m.varyings, varying{input, at})
	return true
}

func (in *Invocation) setBuiltin(b types.Builtin, numbers ...float64) {
	if at := in.machine.builtins[b]; at.t != nil {
		convert(in.words[at.address:], at.t, numbers)
	}
}

// Color returns what a fragment wrote to its first colour output. Missing lanes are those of opaque black.
func (in *Invocation) Color() [4]float64 {
	var first *variable
	for i := range in.machine.variables {
		v := &in.machine.variables[i]
		isColor := v.Builtin == types.NotBuiltin || v.Builtin == types.BuiltinFragColor || v.Builtin == types.BuiltinFragData
		if v.Space == types.Output && isColor && (first == nil || v.Location.Or(0) < first.Location.Or(0)) {
			first = v
		}
	}
	color := [4]float64{3: 1}
	if first != nil && first.Type.Innermost().IsScalarOrVector() {
		t := first.Type.Innermost()
		copy(color[:t.Scalars()], Numbers(ir.Constant{Type: t, Bits: in.words[first.address:][:t.Scalars()]}))
	}
	return color
}

// Numbers returns the scalars of a value, laid flat.
func Numbers(c ir.Constant) []float64 {
	numbers := make([]float64, 0, len(c.Bits))
	if !c.Type.IsNumeric() {
		for i := range c.Type.Members() {
			numbers = append(numbers, Numbers(*c.Member(i))...)
		}
		return numbers
	}
	for i := range c.Bits {
		numbers = append(numbers, number(c, i))
	}
	return numbers
}

func number(c ir.Constant, i int) float64 {
	return math.Float64frombits(eval.Convert(types.Double, c.Type.Scalar, c.Bits[i]))
}
