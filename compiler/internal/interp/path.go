package interp

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds the variables that a host names.

// The host names a variable by a path as GLSL spells it, such as "lights[1].color". A block goes by its
// instance name or its block name, and a member of a block without an instance name by its own.

// place is where a path leads.
type place struct {
	address pointer
	t       *types.Type
}

// index lists the names that a path may start with. Of two variables with one name, the first has it.
func (m *memory) index() {
	m.named, m.blocks = map[string]place{}, map[string]place{}
	for i := len(m.variables) - 1; i >= 0; i-- {
		v := &m.variables[i]
		if v.IsBlock() {
			m.blocks[v.Type.Innermost().Name] = place{v.address, v.Type}
		}
		if v.Space == types.Private {
			continue
		}
		m.named[v.Name] = (place{v.address, v.Type})
		if v.Name == "" {
			for n, field := range v.Type.Fields {
				m.named[field.Name] = place{m.part(v.address, v.Type, uint64(n)), field.Type}
			}
		}
	}
}

// find tries block names last, since in HLSL a block often shares its name with a member.
func (m *memory) find(path string) (place, bool) {
	if m.named == nil {
		m.index()
	}
	name, rest := cutName(path)
	return m.follow(cmp.Or(m.named[name], m.blocks[name]), rest)
}

func cutName(path string) (name, rest string) {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end], path[end:]
	}
	return path, ""
}

func (m *memory) follow(at place, path string) (place, bool) {
	for path != "" && at.t != nil {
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
	return at, at.t != nil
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
