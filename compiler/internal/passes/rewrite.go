package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file is the forward walk that most passes are written on, and the builder that they use.

// A visitor sees an instruction whose operands are resolved. What it builds goes before that
// instruction, and is like it. It returns the replacement, v itself if it changed v in place or
// removed it, or nil.
type visitor func(b *builder, v *ir.Value) *ir.Value

// builder is an ir.Builder that folds what it can as it goes.
type builder struct {
	ir.Builder
	// depth counts the control instructions around the place of building.
	depth int32
	// words is the budget for folding.
	words *budget
	// visited holds the ops that a rewrite shows to its visitor.
	visited ir.OpSet
	changed bool
}

// rewrite visits the instructions of f that have certain ops, in order, a control instruction before its regions.
func (c *context) rewrite(f *ir.Func, ops ir.OpSet, visit visitor) bool {
	b := c.newBuilder(f)
	b.visited = ops
	b.rewrite(f.Body, visit)
	return b.changed
}

func (b *builder) rewrite(r *ir.Region, visit visitor) {
	// The builder's region is a stack, on which r is rebuilt once it differs from what it was.
	stack := b.Region
	start, rebuilding := len(stack.Values), false
	for i, v := range r.Values {
		if b.changed {
			v.ResolveArgs()
		}
		if b.visited.Has(v.Op) {
			b.Like(v)
			if with := visit(b, v); with != nil {
				b.changed = true
				if with != v {
					replace(v, with)
				}
			}
			if !rebuilding && (v.IsGone() || len(stack.Values) > start) {
				stack.Values, rebuilding = slices.Insert(stack.Values, start, r.Values[:i]...), true
			}
		}
		if rebuilding && !v.IsGone() {
			stack.Values = append(stack.Values, v)
		}
		if v.Op.Is(ir.OwnsRegions) {
			b.depth++
			for _, inner := range v.Control().Regions {
				b.rewrite(inner, visit)
			}
			b.depth--
		}
	}
	if rebuilding {
		b.moveInto(r, start)
		b.changed = true
	}
}

func isReplaced(v *ir.Value) bool { return v.Op == ir.OpForward }

// remove takes an instruction without uses out of its region, as the result of a visitor.
func remove(v *ir.Value) *ir.Value {
	v.Reset(ir.OpRemoved, 0)
	return v
}

func (b *builder) op(op ir.Op, args ...*ir.Value) *ir.Value { return b.fold(b.Op(op, args...)) }

func (b *builder) construct(t *types.Type, parts ...*ir.Value) *ir.Value {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	return b.fold(b.Construct(t, parts...))
}

// build returns a value of type t from a function that makes each direct part. A scalar is its own part.
func (b *builder) build(t *types.Type, part func(i int) *ir.Value) *ir.Value {
	if t.IsScalar() {
		return part(0)
	}
	parts := make([]*ir.Value, t.Members())
	for i := range parts {
		parts[i] = part(i)
	}
	return b.construct(t, parts...)
}

// part returns a direct part of a value, without an instruction where the part is at hand.
func (b *builder) part(v *ir.Value, i int) *ir.Value {
	v, i = tracePart(v, i)
	switch {
	case i == whole:
		return v
	case v.Op == ir.OpUndef:
		return b.Func.Undef(v.Type.Member(i))
	}
	return b.Extract(v, i)
}

func (b *builder) integer(n int) *ir.Value { return b.Func.Number(types.IntType, float64(n)) }
