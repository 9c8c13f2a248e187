package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// access rewrites an instruction that goes through a pointer.
func (r *raiser) access(v *ir.Value) *ir.Value {
	pointer := v.Args[0]
	if v.Op == ir.OpAtomic && !r.isSource {
		// An extension brings them earlier, but not to Khronos's compiler.
		r.span = r.module.Location(v.Loc).Span
		r.need(&memoryAtomics)
	}
	if g := pointer.Root().Global(); g != nil {
		state := r.globals[g]
		if r.hasNoValue(pointer, state) && v.Op != ir.OpArrayLength {
			return r.accessByMembers(v)
		}
		if state.parts != nil {
			return r.accessMoved(v, state)
		}
	}
	if v.Op == ir.OpStore && (r.storeInsertions(v) || r.joinLaneStore(v)) {
		return nil
	}
	return v
}

// hasNoValue reports whether GLSL cannot name the whole of what a pointer points at: a block, or an
// array whose length the declaration leaves open.
func (r *raiser) hasNoValue(pointer *ir.Value, g *global) bool {
	t := pointer.Type.Elem
	if t.Kind != types.Array {
		return t.Block
	}
	return t.Innermost().Block || pointer.Op == ir.OpGlobal && g.IsPerVertex(r.module.Stage) || pointer.Qualifiers().Builtin != types.NotBuiltin
}

// accessByMembers loads or stores an aggregate through pointers to its direct parts.
func (r *raiser) accessByMembers(v *ir.Value) *ir.Value {
	pointer := v.Args[0]
	if !r.affordParts(v, pointer.Type.Elem.Members()) {
		return v
	}
	parts := make([]*ir.Value, pointer.Type.Elem.Members())
	for i := range parts {
		part := r.Func.NewValue(v.Op, types.VoidType, v.Loc, r.Member(pointer, i))
		if v.Op == ir.OpStore {
			part.Args = append(part.Args, r.Extract(v.Args[1], i))
		} else {
			part.Type, part.Precision = v.Type.Member(i), part.Args[0].Precision
		}
		r.noteNewValues(v)
		r.instruction(part)
		parts[i] = part.Resolve()
	}
	if v.Op == ir.OpStore {
		r.note(v.Args[1]).operandOf++
		return nil
	}
	return r.Typed(ir.OpConstruct, v.Type, 0, parts...)
}

// samePlace reports whether two pointers are surely equal.
func samePlace(a, b *ir.Value) bool {
	for ; a != b; a, b = a.Args[0], b.Args[0] {
		if a.Op != b.Op || a.Imm != b.Imm || a.Op != ir.OpMember && (a.Op != ir.OpIndex || a.Args[1] != b.Args[1]) {
			return false
		}
	}
	return true
}

// maxLookBack bounds the search for the instruction that a store completes.
const maxLookBack = 64

// recent returns the last instructions of the current region, the latest first, up to and including a write.
func (r *raiser) recent(yield func(*ir.Value) bool) {
	values := r.Region.Values
	for _, v := range slices.Backward(values[max(len(values)-maxLookBack, 0):]) {
		if !yield(v) || v.Op.Is(ir.Writes|ir.OwnsRegions) {
			return
		}
	}
}

// storeInsertions stores only the parts that change, when a place is loaded, changed and stored back.
func (r *raiser) storeInsertions(store *ir.Value) bool {
	pointer, whole := store.Args[0], store.Args[1]
	var insertions []*ir.Value
	for ; isInsert(whole) && r.note(whole).operandOf == 1; whole = whole.Args[0] {
		insertions = append(insertions, whole)
	}
	if len(insertions) == 0 || store.Imm != 0 || whole.Op != ir.OpLoad || !samePlace(whole.Args[0], pointer) || !slices.Contains(slices.Collect(r.recent), whole) {
		return false
	}
	r.note(whole).operandOf--
	for _, insertion := range slices.Backward(insertions) {
		part := r.Func.NewValue(ir.OpStore, types.VoidType, store.Loc, pointer, insertion.Args[1])
		switch insertion.Op {
		case ir.OpInsert:
			part.Args[0] = r.Member(pointer, int(insertion.Imm))
		case ir.OpInsertDynamic:
			part.Args[0] = r.Index(pointer, insertion.Args[2])
		default:
			part.Imm = insertion.Imm
		}
		insertion.Op = ir.OpRemoved
		r.noteNewValues(store)
		r.instruction(part)
	}
	return true
}

// storedLanes returns the vector that a store writes some lanes of, and those lanes.
func storedLanes(store *ir.Value) (*ir.Value, ir.Lanes) {
	pointer := store.Args[0]
	if store.Imm != 0 {
		return pointer, ir.Lanes(store.Imm)
	}
	if pointer.Op == ir.OpIndex && pointer.Args[0].Type.Elem.Kind == types.Vector {
		if lane := pointer.Args[1].Constant(); lane != nil && lane.Bits[0] < uint64(pointer.Args[0].Type.Elem.Len) {
			return pointer.Args[0], ir.LanesOf(int(lane.Bits[0]))
		}
	}
	return nil, 0
}

// joinLaneStore adds a lane to the store before it, when one assignment in the source made both.
func (r *raiser) joinLaneStore(store *ir.Value) bool {
	vector, lane := storedLanes(store)
	if lane.Len() != 1 {
		return false
	}
	var previous *ir.Value
	for previous = range r.recent {
		if previous.Op.Is(ir.Pinned) {
			break
		}
	}
	if previous == nil || previous.Op != ir.OpStore || r.module.Location(previous.Loc) != r.module.Location(store.Loc) {
		return false
	}
	other, lanes := storedLanes(previous)
	if other == nil || !samePlace(other, vector) || lanes.Mask()&lane.Mask() != 0 {
		return false
	}
	previous.Op = ir.OpRemoved
	joined := r.Store(vector, r.appendLane(previous.Args[1], store.Args[1]))
	if lanes = lanes.Append(lane.At(0)); lanes != ir.FirstLanes(vector.Type.Elem.Len) {
		joined.Imm = uint32(lanes)
	}
	return true
}

// appendLane returns the vector of some lanes and one more, as a constant or a swizzle if it can.
func (r *raiser) appendLane(first, last *ir.Value) *ir.Value {
	t := types.VectorOf(last.Type.Scalar, first.Type.Scalars()+1)
	if a, b := first.Constant(), last.Constant(); a != nil && b != nil {
		return r.Func.Const(&ir.Constant{Type: t, Bits: slices.Concat(a.Bits, b.Bits)})
	}
	source, lanes := first, ir.FirstLanes(first.Type.Scalars())
	if first.Op == ir.OpSwizzle {
		source, lanes = first.Args[0], ir.Lanes(first.Imm)
	} else if first.Op == ir.OpExtract && first.Args[0].Type.Kind == types.Vector {
		source, lanes = first.Args[0], ir.LanesOf(int(first.Imm))
	}
	switch {
	case last.Op == ir.OpExtract && last.Args[0] == source:
		r.note(source).operandOf++
		return r.Swizzle(source, lanes.Append(int(last.Imm)))
	case first == last, first.Op == ir.OpSplat && first.Args[0] == last:
		return r.Splat(t, last)
	}
	return r.Construct(t, first, last)
}
