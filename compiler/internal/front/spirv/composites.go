package spirv

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Vectors and aggregates: taking them apart, putting them together, and changing their sign or declaration.

// adapt returns a value as a type that SPIR-V may use in its place: with integers of the other sign,
// or as another declaration of an aggregate.
func (r *reader) adapt(v *ir.Value, t *types.Type) *ir.Value {
	switch from := v.Type; {
	case from == t:
		return v
	case from.Scalar.IsInteger() && t.Scalar.IsInteger() && from.Len == t.Len && from.Scalar.Bytes() == t.Scalar.Bytes():
		return r.convert(t.Scalar, v)
	case from.IsAggregate() && from.Kind == t.Kind && from.Members() == t.Members():
		return r.byParts(t, func(i int) *ir.Value { return r.b.Extract(v, i) })
	case v.Op == ir.OpCombine && t.Kind == types.Opaque:
		return r.typed(ir.OpCombine, t, v.Args...)
	}
	r.fail("%s has a %s where it needs a %s", r.in.Op, v.Type, t)
	return nil
}

func (r *reader) byParts(t *types.Type, part func(i int) *ir.Value) *ir.Value {
	r.unfold(partCost * t.Members())
	parts := make([]*ir.Value, t.Members())
	for i := range parts {
		parts[i] = r.adapt(part(i), t.Member(i))
	}
	return r.typed(ir.OpConstruct, t, parts...)
}

// convert returns a scalar or vector with another kind of component.
func (r *reader) convert(kind types.Kind, v *ir.Value) *ir.Value {
	if !v.Type.IsScalarOrVector() || !kind.IsScalar() {
		r.illTyped(v)
	}
	if c := v.Constant(); c != nil && kind != v.Type.Scalar {
		return r.b.Func.Const(eval.Fold(ir.OpConvert, 0, v.Type.WithScalar(kind), c))
	}
	return r.b.Convert(kind, v)
}

// kindWithSign returns the signed or unsigned integer of a kind's width. Other kinds stay as they are.
func kindWithSign(signed bool, kind types.Kind) types.Kind {
	switch {
	case kind.IsUnsigned() && signed:
		return kind - 1
	case kind.IsSigned() && !signed:
		return kind + 1
	}
	return kind
}

func (r *reader) withSign(signed bool, v *ir.Value) *ir.Value {
	if !v.Type.Scalar.IsInteger() {
		return v
	}
	return r.convert(kindWithSign(signed, v.Type.Scalar), v)
}

// resize returns the first lanes of a scalar or vector, with zeros where it has too few.
func (r *reader) resize(v *ir.Value, lanes int) *ir.Value {
	if !v.Type.IsScalarOrVector() || lanes < 1 || lanes > 4 {
		r.illTyped(v)
	}
	missing := lanes - v.Type.Scalars()
	if missing <= 0 {
		return r.b.Swizzle(v, ir.FirstLanes(lanes))
	}
	return r.join(v, r.b.Func.Number(types.VectorOf(v.Type.Scalar, missing), 0))
}

// join returns the vector of the lanes of some scalars and vectors.
func (r *reader) join(parts ...*ir.Value) *ir.Value {
	lanes := 0
	for _, part := range parts {
		lanes += part.Type.Scalars()
	}
	if !parts[0].Type.IsScalarOrVector() || lanes > 4 {
		r.illTyped(parts...)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return r.typed(ir.OpConstruct, types.VectorOf(parts[0].Type.Scalar, lanes), parts...)
}

func (r *reader) composite(t *types.Type) *ir.Value {
	operands := r.in.Operands
	switch r.in.Op {
	case spv.OpVectorExtractDynamic:
		return r.op(ir.OpExtractDynamic, r.operand(0), r.asIndex(r.operand(1)))
	case spv.OpVectorInsertDynamic:
		return r.op(ir.OpInsertDynamic, r.operand(0), r.operand(1), r.asIndex(r.operand(2)))
	case spv.OpVectorShuffle:
		return r.shuffle(r.operand(0), r.operand(1), operands[2:])
	case spv.OpCompositeConstruct:
		r.requireValueType(t)
		parts := r.valuesOf(operands)
		if t.Kind == types.Vector && len(parts) == t.Len && !slices.ContainsFunc(operands, func(id uint32) bool { return id != operands[0] }) {
			return r.typed(ir.OpSplat, t, parts[0])
		}
		return r.typed(ir.OpConstruct, t, parts...)
	case spv.OpCompositeExtract:
		path := r.walk(r.operand(0), operands[1:])
		return path[len(path)-1]
	}
	return r.insert(r.operand(1), r.operand(0), operands[2:])
}

// walk returns a value, and the part that each index leads to in turn.
func (r *reader) walk(v *ir.Value, indices []uint32) []*ir.Value {
	path := []*ir.Value{v}
	for _, i := range indices {
		if int64(i) >= int64(v.Type.Members()) {
			r.fail("the index %d is outside %s", i, v.Type)
		}
		v = r.b.Extract(v, int(i))
		path = append(path, v)
	}
	return path
}

func (r *reader) insert(whole, part *ir.Value, indices []uint32) *ir.Value {
	r.require(len(indices) > 0, "needs an index")
	for depth, outer := range slices.Backward(r.walk(whole, indices[:len(indices)-1])) {
		part = r.emit(ir.OpInsert, indices[depth], outer.Type, outer, part)
	}
	return part
}

// shuffle makes a swizzle of each run of lanes that come from one vector.
func (r *reader) shuffle(a, b *ir.Value, picks []uint32) *ir.Value {
	const unspecified = math.MaxUint32
	if a.Type.Kind != types.Vector || b.Type.Kind != types.Vector || len(picks) < 2 || len(picks) > 4 {
		r.illTyped(a, b)
	}
	var parts []*ir.Value
	var lanes ir.Lanes
	source := a
	for _, pick := range picks {
		r.require(pick == unspecified || pick < uint32(a.Type.Len+b.Type.Len), "picks a lane that neither vector has")
		from, lane := a, int(pick)
		if pick == unspecified {
			from, lane = source, 0
		} else if lane >= a.Type.Len {
			from, lane = b, lane-a.Type.Len
		}
		if from != source && lanes.Len() > 0 {
			parts, lanes = append(parts, r.b.Swizzle(source, lanes)), 0
		}
		source, lanes = from, lanes.Append(lane)
	}
	return r.join(append(parts, r.b.Swizzle(source, lanes))...)
}
