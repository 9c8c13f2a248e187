package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Extracts, inserts, swizzles and constructors only move lanes, so any arrangement that takes each
// lane from the same place is the same value. This pass traces every lane to its source and then
// picks the shortest arrangement: the source itself, a swizzle, a multiInsert or a constructor.
// parts.go does the same for matrices, arrays and structs.
var coalesce = &pass{
	Info:   Info{"coalesce", "Turns chains of extracts and inserts into one swizzle, multiInsert or constructor."},
	onFunc: coalesceLanes,
}

type coalescer struct {
	uses useCounts
	// inner marks, by id, the inserts that only the next insert of a chain uses.
	inner []bool
	// swizzles says whether the target takes Swizzle and MultiInsert.
	swizzles bool
	// few has room for the lanes of the vector in hand.
	few [4]lane
}

var coalescedOps = opsBetween(ir.OpConstruct, ir.OpMultiInsert, ir.OpLoad)

func coalesceLanes(c *context, f *ir.Func) bool {
	k := newCoalescer(c, f)
	return c.rewrite(f, coalescedOps, k.visit)
}

func newCoalescer(c *context, f *ir.Func) coalescer {
	k := coalescer{uses: zeroed(&c.scratch.uses, f), inner: zeroed(&c.scratch.marks, f), swizzles: c.hasSwizzles()}
	k.survey(f.Body)
	return k
}

func (k *coalescer) survey(r *ir.Region) {
	for _, v := range r.Values {
		for _, arg := range v.Args {
			k.uses[arg.ID]++
		}
		if isInsert(v) && isInsert(v.Args[0]) {
			k.inner[v.Args[0].ID] = true
		}
		for _, inner := range regionsOf(v) {
			k.survey(inner)
		}
	}
}

// hasSwizzles is true until the pass that takes swizzles away from such a target has run.
func (c *context) hasSwizzles() bool { return !c.tailored || !c.Target.NoSwizzle && !c.Target.Scalar }

func isInsert(v *ir.Value) bool { return v.Op == ir.OpInsert || v.Op == ir.OpMultiInsert }

func (k *coalescer) visit(b *builder, v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.OpLoad:
		return widenLoad(b, v)
	case v.Op == ir.OpExtract:
		return extractPart(b, v)
	case v.Op == ir.OpExtractDynamic || v.Op == ir.OpInsertDynamic:
		return fixLane(b, v)
	case !isShuffle(v) || k.inner[v.ID] && k.uses.once(v):
		return nil
	case v.Type.Kind != types.Vector:
		return k.gatherParts(b, v)
	case v.Op == ir.OpSplat:
		return b.folded(v)
	}
	built := len(b.Region.Values)
	with := k.arrange(b, v)
	if with != nil && isSameShuffle(with, v) {
		b.Region.Values = b.Region.Values[:built]
		return nil
	}
	return with
}

// isSameShuffle reports whether two values are made in the same way from the same sources.
func isSameShuffle(a, b *ir.Value) bool {
	return a == b || (isShuffle(a) || a.Op == ir.OpExtract) && a.Op == b.Op && a.Imm == b.Imm && a.Type == b.Type &&
		a.ID > b.ID && slices.EqualFunc(a.Args, b.Args, isSameShuffle)
}

func traceLanes(lanes run, v *ir.Value, open func(*ir.Value) bool) run {
	for i := range v.Type.Len {
		lanes = append(lanes, traceLane(v, i, open))
	}
	return lanes
}

// arrange builds the best arrangement of a vector's lanes, or returns nil if v is plainly that.
func (k *coalescer) arrange(b *builder, v *ir.Value) *ir.Value {
	lanes := traceLanes(k.few[:0], v, anyShuffle)
	if lanes.isOneRun() && (k.swizzles || lanes.isFree()) {
		first := lanes.first()
		switch {
		case v.Op == ir.OpSwizzle && v.Args[0] == first.source && !lanes.isFree() && !lanes.isUniform():
			return nil
		case first.index != whole && !lanes.isFree() && lanes.isUniform():
			// As a splat, the lane can stand beside a vector in a product without being spread.
			return b.Splat(v.Type, b.Extract(first.source, first.index))
		}
		return b.gather(lanes)
	}
	// A shuffle that others use stays anyway, so it is a source like any other.
	lanes = traceLanes(k.few[:0], v, func(s *ir.Value) bool {
		return s == v || s.Op == ir.OpSwizzle || s.Op == ir.OpSplat || k.uses.once(s) || !k.swizzles
	})
	if !k.swizzles {
		return b.build(v.Type, func(i int) *ir.Value { return b.gather(lanes[i : i+1]) })
	}
	if v.Op == ir.OpConstruct && !slices.ContainsFunc(v.Args, isRearranged) {
		return nil
	}
	return b.assemble(v.Type, lanes, isInsert(v))
}

// assemble builds a vector of any lanes. Between inserts and a constructor that are as short, it keeps to
// what the author wrote.
func (b *builder) assemble(t *types.Type, lanes run, preferInserts bool) *ir.Value {
	if lanes.isOneRun() {
		return b.gather(lanes)
	}
	var fewRuns [4]run
	runs, runsCost := splitRuns(fewRuns[:0], lanes)
	if base, insertsCost := bestBase(lanes, t); base != nil && (insertsCost < runsCost || insertsCost == runsCost && preferInserts) {
		return insertLanes(b, base, lanes)
	}
	var parts [4]*ir.Value
	for i, r := range runs {
		parts[i] = b.gather(r)
	}
	return b.construct(t, parts[:len(runs)]...)
}

func isRearranged(v *ir.Value) bool {
	return isShuffle(v) || v.Op == ir.OpExtract || v.Op == ir.OpUndef
}

// splitRuns returns the operands of a constructor, and the instructions that it takes in all.
func splitRuns(runs []run, lanes run) (_ []run, cost int) {
	cost = 1
	for start, i := 0, 1; start < len(lanes); i++ {
		if r := lanes[start:i]; i == len(lanes) || !r.gainsBy(lanes[i]) {
			runs, start, cost = append(runs, r), i, cost+truth(!r.isFree())
		}
	}
	// Two vectors, or one and constants, are a single shuffle to a back end.
	if len(runs) == 2 && !slices.ContainsFunc(lanes, isComputedScalar) {
		cost = 1
	}
	return runs, cost
}

func isComputedScalar(l lane) bool { return l.index == whole && !l.isConstant() && !l.isUndefined() }

// nextInsert takes from pending, a mask, the lanes that one instruction can insert.
func nextInsert(from run, lanes run, pending *uint8) (_ run, into ir.Lanes) {
	for i, l := range lanes {
		if *pending&(1<<i) != 0 && (len(from) == 0 || from.joins(l)) {
			from, into = append(from, l), into.Append(i)
			*pending &^= 1 << i
		}
	}
	return from, into
}

// misplaced returns a mask of the lanes that a vector does not hold in their place already.
func misplaced(base *ir.Value, lanes run) (mask uint8) {
	for i, l := range lanes {
		if l != (lane{base, i}) && !l.isUndefined() {
			mask |= 1 << i
		}
	}
	return mask
}

// bestBase returns the vector that needs the fewest inserts to hold the lanes, and their number.
func bestBase(lanes run, t *types.Type) (best *ir.Value, fewest int) {
	for i, l := range lanes {
		if l.index != i || l.source.Type != t || l.isConstant() || l.isUndefined() {
			continue
		}
		count := 0
		for pending := misplaced(l.source, lanes); pending != 0; count++ {
			var few [4]lane
			nextInsert(few[:0], lanes, &pending)
		}
		if best == nil || count < fewest {
			best, fewest = l.source, count
		}
	}
	return best, fewest
}

func insertLanes(b *builder, base *ir.Value, lanes run) *ir.Value {
	for pending := misplaced(base, lanes); pending != 0; {
		var few [4]lane
		if from, into := nextInsert(few[:0], lanes, &pending); len(from) == 1 {
			base = b.Insert(base, b.gather(from), into.At(0))
		} else {
			base = b.Typed(ir.OpMultiInsert, base.Type, uint32(into), base, b.gather(from))
		}
	}
	return base
}
