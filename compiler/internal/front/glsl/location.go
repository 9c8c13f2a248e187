package glsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// locationClaim is a run of locations that a declaration fills.
type locationClaim struct {
	name       string
	space      types.Space
	first, end int
	// components has a bit for each that is filled.
	components uint8
	index      int
	scalar     types.Kind
}

const allComponents = 0b1111

// placeVariable claims the locations, counter offsets and feedback offsets that a global variable names.
func (c *checker) placeVariable(s *symbol) {
	g, t := s.Global, s.Type
	if t == invalid {
		return
	}
	if g.IsPerVertex(c.stage) {
		t = t.Elem
	}
	c.claimLocations(s.Name, s.Span, g.Space, t, &g.Qualifiers)
	if g.Space == types.Output {
		c.inheritOutputDefaults(&g.Qualifiers)
		c.capture(s.Span, s.Type, &g.Qualifiers, g.XfbBuffer)
	}
	if isOpaque(t, types.Counter) && g.Binding.IsSet() {
		c.placeCounter(s)
	}
}

func (c *checker) claimLocations(name string, span diag.Span, space types.Space, t *types.Type, q *types.Qualifiers) {
	if !q.Location.IsSet() {
		if q.Component.IsSet() || q.Index.IsSet() {
			c.errorf(span, "a component or an index needs a location")
		}
		return
	}
	isAttribute := space == types.Input && c.stage == types.Vertex
	count := t.Locations(isAttribute)
	if space == types.Uniform {
		count = uniformLocationCount(t)
	}
	claim := locationClaim{name, space, q.Location.Value(), q.Location.Value() + count,
		c.componentsOf(t, q, span), q.Index.Or(0), t.Innermost().Scalar}
	if space == types.Uniform {
		claim.components = allComponents
	}
	// Desktop OpenGL lets attributes share a location, so long as a run reads only one.
	if isAttribute && !c.version.IsES() && c.module.Env == types.OpenGL {
		return
	}
	if t.Kind == types.Vector && t.Len == 3 && count == 2 {
		// A dvec3 leaves half of its second location free.
		tail := claim
		claim.end, tail.first, tail.components = claim.first+1, claim.first+1, 0b0011
		c.stake(tail, span)
	}
	c.stake(claim, span)
}

func (c *checker) stake(claim locationClaim, span diag.Span) {
	for _, other := range c.locations {
		if other.clashes(&claim) {
			c.errorf(span, "location %d is already used by '%s'", max(claim.first, other.first), other.name)
			return
		}
	}
	c.locations = append(c.locations, claim)
}

func (a *locationClaim) clashes(b *locationClaim) bool {
	return a.space == b.space && a.index == b.index && a.first < b.end && b.first < a.end &&
		(a.components&b.components != 0 || a.scalar.IsFloat() != b.scalar.IsFloat() || a.scalar.Bytes() != b.scalar.Bytes())
}

func (c *checker) componentsOf(t *types.Type, q *types.Qualifiers, span diag.Span) uint8 {
	t = t.Innermost()
	first, width := q.Component.Or(0), t.Scalars()*t.Scalar.Bytes()/4
	switch {
	case t.IsScalarOrVector() && first+width <= 4 && (t.Scalar.Bytes() == 4 || first%2 == 0):
		return (1<<width - 1) << first
	case q.Component.IsSet() && t != invalid:
		c.errorf(span, "%s cannot start at component %d", t, first)
	}
	return allComponents
}

// uniformLocationCount counts one for each scalar, vector, matrix or opaque value in t.
func uniformLocationCount(t *types.Type) int {
	switch t.Kind {
	case types.Array:
		return max(t.Len, 1) * uniformLocationCount(t.Elem)
	case types.Struct:
		total := 0
		for i := range t.Fields {
			total += uniformLocationCount(t.Fields[i].Type)
		}
		return total
	}
	return 1
}

// byteRanges are the parts of a buffer that are taken.
type byteRanges [][2]int

// claim takes a range, and reports whether it was free.
func (r *byteRanges) claim(start, size int) bool {
	at, _ := slices.BinarySearchFunc(*r, start, func(taken [2]int, start int) int { return cmp.Compare(taken[1], start+1) })
	if at < len(*r) && (*r)[at][0] < start+size {
		return false
	}
	*r = slices.Insert(*r, at, [2]int{start, start + size})
	return true
}

// counterBuffer is one binding of atomic counters.
type counterBuffer struct {
	next  int
	taken byteRanges
}

const counterBytes = 4

func (c *checker) counterBuffer(binding types.Optional) *counterBuffer {
	if c.counters[binding] == nil {
		if c.counters == nil {
			c.counters = map[types.Optional]*counterBuffer{}
		}
		c.counters[binding] = &counterBuffer{}
	}
	return c.counters[binding]
}

func (c *checker) placeCounter(s *symbol) {
	buffer := c.counterBuffer(s.Global.Binding)
	offset, size := s.Global.Offset.Or(buffer.next), counterBytes*s.Type.Scalars()
	switch {
	case c.requireSized(s.Type, s.Span) == invalid:
	case offset%counterBytes != 0:
		c.errorf(s.Span, "an atomic counter's offset must be a multiple of %d", counterBytes)
	case !buffer.taken.claim(offset, size):
		c.errorf(s.Span, "another atomic counter is already at offset %d of this binding", offset)
	}
	s.Global.Offset, buffer.next = types.Some(offset), offset+size
}
