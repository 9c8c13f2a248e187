package service

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/internal/protocol"
)

const (
	// maxLeaves bounds the parts of one uniform. WebGL2's usual limit on all plain uniforms is this many vectors.
	maxLeaves = 4096
	// maxShaderLeaves bounds those of all together. Past it, a uniform keeps only its first part.
	maxShaderLeaves = 4 * maxLeaves
)

// leaf is a scalar, vector, matrix or sampler within a uniform.
type leaf struct {
	*reflection.Member
	name, glName string
	// element is its place in the innermost array, or 0.
	element int
	// block is WebGL's name for the block that holds it at offset, or empty.
	block  string
	offset int
	// initial is its part of the uniform's initialiser, if there is one.
	initial []reflection.Number
}

// leavesOf takes a shader's uniforms, samplers and blocks apart.
func leavesOf(r *reflection.Reflection) iter.Seq[leaf] {
	return func(yield func(leaf) bool) {
		plain, room := slices.Concat(r.Uniforms, r.Samplers), maxShaderLeaves
		for i, v := range slices.Concat(plain, r.UniformBlocks, r.PushConstants) {
			if v.Builtin {
				continue
			}
			root := leaf{Member: &v.Member, name: v.Name, glName: glName(v.Member)}
			if i >= len(plain) {
				root.block = cmp.Or(v.OutputType, v.Type)
			}
			s := splitter{limit: min(max(room, 1), maxLeaves), initial: v.Default}
			s.split(root, 0)
			room -= len(s.leaves)
			for _, l := range s.leaves {
				if !yield(l) {
					return
				}
			}
		}
	}
}

// splitter gathers the leaves of one uniform.
type splitter struct {
	leaves []leaf
	limit  int
	// initial is what the leaves so far have left of the initialiser.
	initial []reflection.Number
}

// split takes a value apart, of whose array dimensions some have been indexed already.
func (s *splitter) split(at leaf, indexed int) {
	switch {
	case indexed < len(at.Array):
		for i := 0; i < at.Array[indexed] && len(s.leaves) < s.limit; i++ {
			s.split(at.index(indexed, i), indexed+1)
		}
	case len(at.Members) > 0:
		for i := 0; i < len(at.Members) && len(s.leaves) < s.limit; i++ {
			s.split(at.field(&at.Members[i]), 0)
		}
	default:
		size := min(at.Columns*at.Rows, len(s.initial))
		at.initial, s.initial = s.initial[:size], s.initial[size:]
		s.leaves = append(s.leaves, at)
	}
}

func (l leaf) index(dimension, i int) leaf {
	index := "[" + strconv.Itoa(i) + "]"
	l.name, l.glName, l.element = l.name+index, l.glName+index, i
	if isBlock := l.Offset == nil && l.block != ""; isBlock {
		l.block += index
	} else if dimension < len(l.ArrayStrides) {
		l.offset += i * l.ArrayStrides[dimension]
	}
	return l
}

func (l leaf) field(m *reflection.Member) leaf {
	field := leaf{Member: m, name: joinPath(l.name, m.Name), glName: joinPath(l.glName, glName(*m)), block: l.block, offset: l.offset}
	if m.Offset != nil {
		field.offset += *m.Offset
	}
	return field
}

func joinPath(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }

func (l leaf) member() *protocol.Member {
	if l.block == "" {
		return nil
	}
	return &protocol.Member{
		Block: l.block, Offset: l.offset, Scalar: l.Scalar, Columns: l.Columns, Rows: l.Rows, MatrixStride: l.MatrixStride, RowMajor: l.RowMajor,
	}
}
