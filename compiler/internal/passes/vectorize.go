package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// When lanes of a vector are each made by the same scalar op, one vector op makes them all, from
// operands that are gathered in the same way. Each lane is computed just as before, at the highest
// precision of them all. This is done only where it saves instructions, and within one region.
var vectorize = &pass{
	Info:   Info{"vectorize", "Joins scalar operations that fill the lanes of one vector into a vector operation."},
	onFunc: vectorizeLanes,
}

// maxVectorDepth bounds how many operations deep a group of lanes is followed.
const maxVectorDepth = 6

type vectorizer struct {
	coalescer
	*builder
	// depths holds, by id, the depth of each instruction that the walk has passed.
	depths []int32
}

func vectorizeLanes(c *context, f *ir.Func) bool {
	z := vectorizer{coalescer: newCoalescer(c, f), depths: zeroed(&c.scratch.numbers, f)}
	return c.rewrite(f, everyOp, func(b *builder, v *ir.Value) *ir.Value {
		z.builder, z.depths[v.ID] = b, b.depth
		if v.Type.Kind != types.Vector || v.Op != ir.OpConstruct && !isInsert(v) || z.inner[v.ID] && z.uses.once(v) {
			return nil
		}
		return z.join(v)
	})
}

func (z *vectorizer) join(v *ir.Value) *ir.Value {
	lanes, joined := traceLanes(z.few[:0], v, func(s *ir.Value) bool { return s == v || z.uses.once(s) }), false
	for start, end := 0, 1; start < len(lanes); start, end = end, end+1 {
		for end < len(lanes) && z.areAlike(lanes[start:end+1]) {
			end++
		}
		// Filling the whole vector saves its constructor too.
		if group := lanes[start:end]; len(group) > 1 && z.opCost(group, 0) < truth(len(group) == len(lanes)) {
			vector := z.vector(group, 0)
			for i := range group {
				group[i] = lane{vector, i}
			}
			joined = true
		}
	}
	if !joined {
		return nil
	}
	z.Like(v)
	return z.assemble(v.Type, lanes, isInsert(v))
}

// areAlike reports whether lanes are one op on operands of one type, and have no other use.
func (z *vectorizer) areAlike(group run) bool {
	first := group[0].source
	if !first.Op.Is(ir.Lanewise) || first.Op.Is(ir.NeedsQuad) || first.Args[0].Type == types.BoolType && first.Op != ir.OpConvert {
		return false
	}
	return !slices.ContainsFunc(group, func(l lane) bool {
		v := l.source
		return l.index != whole || v.Op != first.Op || int(v.ID) >= len(z.depths) || z.depths[v.ID] != z.depth || !z.uses.once(v) ||
			!slices.EqualFunc(v.Args, first.Args, func(a, b *ir.Value) bool { return a.Type == b.Type })
	})
}

// operands returns operand i of each lane, and counts the extracts that gathering them would remove.
func (z *vectorizer) operands(into, group run, i int) (_ run, freed int) {
	for _, l := range group {
		arg := l.source.Args[i]
		traced := traceLane(arg, whole, anyShuffle)
		into, freed = append(into, traced), freed+truth(traced.source != arg && z.uses.once(arg))
	}
	return into, freed
}

// opCost is the instructions that making alike lanes with one vector op adds; it is negative for a saving.
func (z *vectorizer) opCost(group run, depth int) int {
	total := 1 - len(group)
	for i := range group[0].source.Args {
		var few [4]lane
		lanes, freed := z.operands(few[:0], group, i)
		switch {
		case lanes.isOneRun() && lanes.first().index == whole && !lanes.first().isConstant():
			total += truth(group[0].source.Op != ir.OpMul)
		case lanes.isOneRun():
			total += truth(!lanes.isFree()) - freed
		case depth < maxVectorDepth && z.areAlike(lanes):
			total += min(1, z.opCost(lanes, depth+1))
		default:
			total++
		}
	}
	return total
}

func (z *vectorizer) vector(group run, depth int) *ir.Value {
	first, precision, flags := group[0].source, types.NoPrecision, ir.Flags(0)
	for _, l := range group {
		precision, flags = max(precision, l.source.Precision), flags|l.source.Flags
	}
	args := make([]*ir.Value, len(first.Args))
	for i := range args {
		lanes, _ := z.operands(nil, group, i)
		if !lanes.isOneRun() && depth < maxVectorDepth && z.areAlike(lanes) && z.opCost(lanes, depth+1) < 1 {
			args[i] = z.vector(lanes, depth+1)
			continue
		}
		z.Loc, z.Precision, z.Flags = first.Loc, precision, 0
		for _, l := range lanes {
			z.Precision = max(z.Precision, l.source.Precision)
		}
		args[i] = z.assemble(types.VectorOf(first.Args[i].Type.Scalar, len(group)), lanes, false)
	}
	z.Loc, z.Precision, z.Flags = first.Loc, precision, flags
	return z.Typed(first.Op, types.VectorOf(first.Type.Scalar, len(group)), 0, args...)
}
