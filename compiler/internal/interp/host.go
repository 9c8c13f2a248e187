package interp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The host names a variable by a path as GLSL spells it, such as "lights[1].color". A block goes by its
// instance name or its block name, and a member of a block without an instance name by its own.

// place is where a path leads.
type place struct {
	address pointer
	t       *types.Type
}

// find tries block names last, since in HLSL a block often shares its name with a member.
func (m *memory) find(path string) (place, bool) {
	name, rest := cutName(path)
	for i := range m.variables {
		switch v := &m.variables[i]; {
		case v.Space == types.Private:
		case v.Name == name:
			return m.follow(place{v.address, v.Type}, rest)
		case v.Name == "" && v.Type.FieldIndex(name) >= 0:
			return m.follow(place{v.address, v.Type}, "."+path)
		}
	}
	return m.findBlock(path)
}

func (m *memory) findBlock(path string) (place, bool) {
	name, rest := cutName(path)
	for i := range m.variables {
		if v := &m.variables[i]; v.IsBlock() && v.Type.Innermost().Name == name {
			return m.follow(place{v.address, v.Type}, rest)
		}
	}
	return place{}, false
}

func cutName(path string) (name, rest string) {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end], path[end:]
	}
	return path, ""
}

func (m *memory) follow(at place, path string) (place, bool) {
	for path != "" {
		index := -1
		if path[0] == '.' {
			var name string
			name, path = cutName(path[1:])
			index = at.t.FieldIndex(name)
		} else if digits, rest, closed := strings.Cut(path[1:], "]"); closed && path[0] == '[' && at.t.Elem != nil {
			if n, err := strconv.Atoi(digits); err == nil && (n < at.t.Len || at.t.IsRuntimeArray()) {
				index, path = n, rest
			}
		}
		if index < 0 {
			return place{}, false
		}
		at = place{m.part(at.address, at.t, uint64(index)), at.t.Member(index)}
	}
	return at, true
}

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
			numbers = convert(words[t.MemberStart(i):], t.Member(i), numbers)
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
	for _, find := range [...]func(string) (place, bool){m.find, m.findBlock} {
		if at, found := find(path); found && at.t.Block && at.address.shape() != 0 {
			return &m.buffers[at.address.buffer()]
		}
	}
	return nil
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

// Leaf is a scalar, vector, matrix or handle among a shader's variables.
type Leaf struct {
	Path string
	Type *types.Type
}

// maxLeaves keeps the list of a huge array's elements short.
const maxLeaves = 1 << 16

// Leaves takes the variables of a space apart, in order. A run-time array has the elements that its buffer holds.
func (m *Machine) Leaves(space types.Space) (leaves []Leaf) {
	var add func(path string, at place)
	add = func(path string, at place) {
		if !at.t.IsAggregate() {
			leaves = append(leaves, Leaf{strings.TrimPrefix(path, "."), at.t})
			return
		}
		count := at.t.Members()
		if at.t.IsRuntimeArray() {
			count = m.arrayLength(at.address)
		}
		for i := 0; i < count && len(leaves) < maxLeaves; i++ {
			step := "[" + strconv.Itoa(i) + "]"
			if at.t.Kind == types.Struct {
				step = "." + at.t.Fields[i].Name
			}
			add(path+step, place{m.part(at.address, at.t, uint64(i)), at.t.Member(i)})
		}
	}
	for _, v := range m.variables {
		if v.Space == space {
			add(v.Name, place{v.address, v.Type})
		}
	}
	return leaves
}
