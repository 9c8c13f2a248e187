package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// scratch holds the tables that passes would otherwise allocate for every function on every run.
// Collecting those cost more than the passes themselves. Each is valid until the pass ends.
type scratch struct {
	builder builder
	stack   ir.Region
	cloner  ir.Cloner
	table   valueTable

	// These are indexed by id, and each pass gives them its own meaning.
	uses, numbers []int32
	marks         []bool
	masks         []uint8
	links         []*ir.Value
	constants     []*ir.Constant

	// These are lists that start empty.
	values []*ir.Value
	needs  []need
	locals []local
	joins  []join
}

// zeroed returns a table with an entry for each value of f, in a buffer that it grows as needed.
func zeroed[T any](buffer *[]T, f *ir.Func) []T { return resized(buffer, f.NumValues()) }

func resized[T any](buffer *[]T, size int) []T {
	if cap(*buffer) < size {
		*buffer = make([]T, size, max(size+size/2, 256))
	} else {
		*buffer = (*buffer)[:size]
		clear(*buffer)
	}
	return *buffer
}

// newBuilder returns a builder whose region is an empty stack.
func (c *context) newBuilder(f *ir.Func) *builder {
	c.scratch.stack.Values = c.scratch.stack.Values[:0]
	c.scratch.builder = builder{Builder: ir.Builder{Func: f, Region: &c.scratch.stack}, words: &c.budgets.words}
	return &c.scratch.builder
}

// moveInto makes what lies on the builder's stack from start on the content of a region.
func (b *builder) moveInto(r *ir.Region, start int) {
	// Comparing costs less than writing pointers, which the collector may have to be told of.
	if built := b.Region.Values[start:]; !slices.Equal(r.Values, built) {
		r.Values = append(r.Values[:0], built...)
	}
	b.Region.Values = b.Region.Values[:start]
}

// useCounts says how often each value was an operand when it was counted. It guides choices, never soundness.
type useCounts []int32

func (c *context) countUses(f *ir.Func) useCounts {
	uses := useCounts(zeroed(&c.scratch.uses, f))
	uses.add(f.Body)
	return uses
}

// lazyUses counts the uses in a function when it is first asked, which in most runs of a pass is never.
type lazyUses struct {
	c      *context
	f      *ir.Func
	counts useCounts
}

func (u *lazyUses) once(v *ir.Value) bool {
	if u.counts == nil {
		u.counts = u.c.countUses(u.f)
	}
	return u.counts.once(v)
}

func (u useCounts) add(r *ir.Region) {
	for _, v := range r.Values {
		for _, arg := range v.Args {
			u[arg.ID]++
		}
		for _, inner := range regionsOf(v) {
			u.add(inner)
		}
	}
}

func (u useCounts) once(v *ir.Value) bool { return int(v.ID) >= len(u) || u[v.ID] <= 1 }
