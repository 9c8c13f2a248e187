package passes

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A visitor sees an instruction whose operands are resolved. What it builds goes before that
// instruction, and is like it. It returns the replacement, v itself if it changed v in place or
// removed it, or nil.
type visitor func(b *builder, v *ir.Value) *ir.Value

// builder is an ir.Builder that folds what it can as it goes.
type builder struct {
	ir.Builder
	// depth counts the control instructions around the place of building.
	depth   int32
	changed bool
}

// rewrite visits every instruction of f in order, a control instruction before its regions.
func (c *context) rewrite(f *ir.Func, visit visitor) bool {
	b := c.newBuilder(f)
	b.rewrite(f.Body, visit)
	return b.changed
}

func (b *builder) rewrite(r *ir.Region, visit visitor) {
	// The builder's region is a stack, on which r is rebuilt once it differs from what it was.
	stack := b.Region
	start, rebuilding := len(stack.Values), false
	for i, v := range r.Values {
		v.ResolveArgs()
		b.Like(v)
		if with := visit(b, v); with != nil {
			if b.changed = true; with != v {
				replace(v, with)
			}
		}
		gone := v.Op == ir.OpForward || v.Op == ir.OpRemoved
		if !rebuilding && (gone || len(stack.Values) > start) {
			stack.Values, rebuilding = slices.Insert(stack.Values, start, r.Values[:i]...), true
		}
		if rebuilding && !gone {
			stack.Values = append(stack.Values, v)
		}
		for _, inner := range regionsOf(v) {
			b.depth++
			b.rewrite(inner, visit)
			b.depth--
		}
	}
	if rebuilding {
		r.Values = append(r.Values[:0], stack.Values[start:]...)
		stack.Values, b.changed = stack.Values[:start], true
	}
}

// remove takes an instruction without uses out of its region, as the result of a visitor.
func remove(v *ir.Value) *ir.Value {
	v.Reset(ir.OpRemoved, 0)
	return v
}

// compute returns the constant that a pure op makes of constants, unless a GPU might make another.
func compute(op ir.Op, imm uint32, t *types.Type, args []*ir.Constant) *ir.Constant {
	result := eval.Fold(op, imm, t, args...)
	if result == nil || eval.Undefined(op, result, args...) || isWideAngle(op, args) {
		return nil
	}
	return result
}

// isWideAngle reports whether an op takes an angle of more than two turns. GPUs lose accuracy there, each
// in its own way, and such an angle is the mark of a hash, which must not be half folded and half run.
func isWideAngle(op ir.Op, args []*ir.Constant) bool {
	if op != ir.OpSin && op != ir.OpCos && op != ir.OpTan {
		return false
	}
	return slices.ContainsFunc(args[0].Bits, func(bits uint64) bool { return math.Abs(ir.FloatValue(types.Float, bits)) > 4*math.Pi })
}

// folded returns the constant that v comes to if its operands are constants, or nil.
func folded(f *ir.Func, v *ir.Value) *ir.Value {
	if !eval.Foldable(v.Op) || slices.ContainsFunc(v.Args, isVariable) {
		return nil
	}
	args := make([]*ir.Constant, 0, 4)
	for _, arg := range v.Args {
		args = append(args, arg.Constant())
	}
	if result := compute(v.Op, v.Imm, v.Type, args); result != nil {
		return f.Const(result)
	}
	return nil
}

func isVariable(v *ir.Value) bool { return v.Op != ir.OpConst }

// fold takes back the instruction that was built last, if it comes to a constant.
func (b *builder) fold(last *ir.Value) *ir.Value {
	if constant := folded(b.Func, last); constant != nil {
		b.Region.Values = b.Region.Values[:len(b.Region.Values)-1]
		return constant
	}
	return last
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
