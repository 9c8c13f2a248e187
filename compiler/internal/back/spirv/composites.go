package spirv

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// lane is where a scalar can be found: on its own, in a vector, or both. Following lanes to their
// sources lets a whole tree of swizzles, inserts and constructors become one instruction. A source is
// an operand of the tree, so it dominates that instruction and costs nothing more.
type lane struct {
	scalar, vector *node
	index          int
}

func (l lane) isConstant() bool { return l.scalar != nil && l.scalar.constant != nil }

func (e *emitter) laneOf(n *node, i int) lane {
	switch {
	case n.lanes != nil:
		return n.lanes[i]
	case n.t.IsScalar():
		return lane{scalar: n}
	case n.Op == spv.OpConstantComposite || n.Op == spv.OpSpecConstantComposite:
		return lane{scalar: e.operand(n, i)}
	}
	return lane{vector: n, index: i}
}

func (e *emitter) lanesOf(parts ...*node) (lanes [4]lane) {
	count := 0
	for _, part := range parts {
		for i := range part.t.Scalars() {
			lanes[count] = e.laneOf(part, i)
			count++
		}
	}
	return lanes
}

// extract returns a direct part of a value. A scalar is its own part.
func (e *emitter) extract(n *node, i int) *node {
	if !n.t.IsScalarOrVector() {
		return e.extractMember(n, i)
	}
	l := e.laneOf(n, i)
	if l.scalar == nil {
		l.scalar = e.extractMember(l.vector, l.index)
		l.scalar.lanes = &[4]lane{l}
	}
	return l.scalar
}

func (e *emitter) extractMember(n *node, i int) *node {
	t, f := n.t.Member(i), e.memberForm(n.form, n.t, i)
	path := append(make([]uint32, 0, 8), n.Result)
	switch {
	case n.Op == spv.OpCompositeExtract:
		path = append(path[:0], n.Operands...)
	case n.t.Kind == types.Vector:
	case n.Op == spv.OpCompositeConstruct || n.Op == spv.OpConstantComposite || n.Op == spv.OpSpecConstantComposite:
		return e.operand(n, i)
	case n.Op == spv.OpConstantNull:
		return e.zero(t, f)
	case n.Op == spv.OpCompositeInsert && len(n.Operands) == 3 && n.Operands[2] == uint32(i):
		return e.operand(n, 0)
	}
	return e.pureIn(spv.OpCompositeExtract, t, f, append(path, uint32(i))...)
}

func (e *emitter) insert(whole, part *node, i int) *node {
	operands := []uint32{part.Result, whole.Result, uint32(i)}
	if whole.t.Kind == types.Vector {
		lanes := e.lanesOf(whole)
		lanes[i] = e.laneOf(part, 0)
		return e.gather(whole.t, lanes, spv.OpCompositeInsert, operands)
	}
	// A part that was taken from here and changed in one place is changed where it lies.
	if part.Op == spv.OpCompositeInsert {
		if old := e.operand(part, 1); old.Op == spv.OpCompositeExtract && slices.Equal(old.Operands, e.pathTo(whole, i)) {
			operands = append([]uint32{part.Operands[0], whole.Result, uint32(i)}, part.Operands[2:]...)
		}
	}
	return e.pureIn(spv.OpCompositeInsert, whole.t, form{}, operands...)
}

// pathTo returns the operands of the instruction that extracts a part.
func (e *emitter) pathTo(whole *node, i int) []uint32 {
	if whole.Op == spv.OpCompositeExtract {
		return append(slices.Clip(whole.Operands), uint32(i))
	}
	return []uint32{whole.Result, uint32(i)}
}

func (e *emitter) construct(t *types.Type, parts ...*node) *node {
	operands := appendIDs(make([]uint32, 0, 4), parts...)
	if t.Kind == types.Vector {
		return e.gather(t, e.lanesOf(parts...), spv.OpCompositeConstruct, operands)
	}
	return e.pureIn(spv.OpCompositeConstruct, t, form{}, operands...)
}

// splat spreads a scalar over a scalar, vector or matrix type.
func (e *emitter) splat(t *types.Type, scalar *node) *node {
	if t.IsScalar() {
		return scalar
	}
	part := e.splat(t.Elem, scalar)
	return e.construct(t, []*node{part, part, part, part}[:t.Len]...)
}

// splatted returns the scalar that fills a vector or matrix and has been computed anyway, or nil.
func (e *emitter) splatted(n *node) *node {
	if n.t.Kind == types.Matrix && (n.Op == spv.OpCompositeConstruct || n.constant != nil) &&
		!slices.ContainsFunc(n.Operands, func(id uint32) bool { return id != n.Operands[0] }) {
		n = e.operand(n, 0)
	}
	if n.t.Kind != types.Vector {
		return nil
	}
	lanes := e.lanesOf(n)
	if slices.ContainsFunc(lanes[:n.t.Len], func(l lane) bool { return l != lanes[0] }) {
		return nil
	}
	return lanes[0].scalar
}

func (e *emitter) swizzle(n *node, picked ir.Lanes) *node {
	if picked.Len() == 1 {
		return e.extract(n, picked.At(0))
	}
	var lanes [4]lane
	operands := append(make([]uint32, 0, 6), n.Result, n.Result)
	for i := range picked.Len() {
		lanes[i], operands = e.laneOf(n, picked.At(i)), append(operands, uint32(picked.At(i)))
	}
	return e.gather(types.VectorOf(n.t.Scalar, picked.Len()), lanes, spv.OpVectorShuffle, operands)
}

func (e *emitter) multiInsert(whole, part *node, written ir.Lanes) *node {
	lanes, operands := e.lanesOf(whole), []uint32{whole.Result, part.Result, 0, 1, 2, 3}[:2+whole.t.Len]
	for i := range written.Len() {
		lanes[written.At(i)], operands[2+written.At(i)] = e.laneOf(part, i), uint32(whole.t.Len+i)
	}
	return e.gather(whole.t, lanes, spv.OpVectorShuffle, operands)
}

// gather returns the vector of some lanes, straight from their sources if one instruction can do that,
// and else by the given one.
func (e *emitter) gather(t *types.Type, all [4]lane, op spv.Op, operands []uint32) *node {
	lanes := all[:t.Len]
	if !slices.ContainsFunc(lanes, func(l lane) bool { return !l.isConstant() }) {
		return e.constantLanes(t, lanes)
	}
	if source := lanes[0].vector; source != nil && source.t == t && countInPlace(lanes, source) == t.Len {
		return source
	}
	parts, extracts := asParts(lanes)
	if shuffle := e.asShuffle(t, lanes); shuffle != nil && (parts == nil || extracts) {
		op, operands = spv.OpVectorShuffle, shuffle
	} else if parts != nil {
		op, operands = spv.OpCompositeConstruct, parts
	} else if insertion := asInsertion(t, lanes); insertion != nil {
		op, operands = spv.OpCompositeInsert, insertion
	}
	n := e.pureIn(op, t, form{}, operands...)
	if n.lanes == nil {
		n.lanes = new(all)
	}
	return n
}

// constantLanes returns the vector that has the constant lanes in their places, and zero in the others.
func (e *emitter) constantLanes(t *types.Type, lanes []lane) *node {
	c := ir.Zero(t)
	for i, l := range lanes {
		if l.isConstant() {
			c.Bits[i] = l.scalar.constant.Bits[0]
		}
	}
	return e.constant(c)
}

// countInPlace counts the lanes that are where a vector has them.
func countInPlace(lanes []lane, vector *node) (count int) {
	for i, l := range lanes {
		if l.vector == vector && l.index == i {
			count++
		}
	}
	return count
}

// asShuffle returns a shuffle's operands if the lanes lie in two vectors, the constants counting as one.
func (e *emitter) asShuffle(t *types.Type, lanes []lane) []uint32 {
	var sources [2]*node
	operands := make([]uint32, 2, 6)
	for i, l := range lanes {
		if l.isConstant() {
			l.vector, l.index = e.constantLanes(t, lanes), i
		}
		switch {
		case l.vector == nil:
			return nil
		case sources[0] == nil || sources[0] == l.vector:
			sources[0], operands = l.vector, append(operands, uint32(l.index))
		case sources[1] == nil || sources[1] == l.vector:
			sources[1], operands = l.vector, append(operands, uint32(sources[0].t.Len+l.index))
		default:
			return nil
		}
	}
	operands[0], operands[1] = sources[0].Result, cmp.Or(sources[1], sources[0]).Result
	return operands
}

// asParts returns a constructor's operands if the lanes are whole vectors and scalars, and whether one
// of those is an extract, which a shuffle might spare.
func asParts(lanes []lane) (operands []uint32, extracts bool) {
	for len(lanes) > 0 {
		part := lanes[0].scalar
		if v := lanes[0].vector; v != nil && v.t.Len <= len(lanes) && countInPlace(lanes, v) == v.t.Len {
			part = v
		} else if part == nil {
			return nil, false
		} else if v != nil {
			extracts = true
		}
		operands, lanes = append(operands, part.Result), lanes[part.t.Scalars():]
	}
	return operands, extracts
}

// asInsertion returns an insert's operands if the lanes are a vector's but for one scalar.
func asInsertion(t *types.Type, lanes []lane) []uint32 {
	for i, l := range lanes {
		v := lanes[(i+1)%len(lanes)].vector
		if l.scalar != nil && v != nil && v.t == t && (l.vector != v || l.index != i) && countInPlace(lanes, v) == t.Len-1 {
			return []uint32{l.scalar.Result, v.Result, uint32(i)}
		}
	}
	return nil
}
