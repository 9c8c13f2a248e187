package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// The families below rely on the order of the ops in ir/op.go.

func between(op, first, last ir.Op) bool { return first <= op && op <= last }

// opsBetween returns the set of a range of ops, and of any others.
func opsBetween(first, last ir.Op, others ...ir.Op) ir.OpSet {
	set := ir.OpsOf(others...)
	for op := first; op <= last; op++ {
		set.Add(op)
	}
	return set
}

// opsWith returns the set of the ops that have any of some traits.
func opsWith(traits ir.Effects) (set ir.OpSet) {
	for op := range ir.NumOps {
		if op.Is(traits) {
			set.Add(op)
		}
	}
	return set
}

var (
	everyOp    = opsBetween(ir.OpIf, ir.NumOps-1)
	pinnedOps  = opsWith(ir.Pinned)
	pointerOps = opsWith(ir.TakesPointer)
)

func isTranscendental(op ir.Op) bool {
	return between(op, ir.OpSin, ir.OpInverseSqrt) || between(op, ir.OpPow, ir.OpAtan2)
}

// worksOnBits reports whether an op takes a number's representation apart or puts one together.
func worksOnBits(op ir.Op) bool {
	return between(op, ir.OpBitReverse, ir.OpUnpackHalf2x16) && op != ir.OpModf
}

// mixesLanes reports whether an arithmetic op computes a lane from several lanes of an operand.
func mixesLanes(op ir.Op) bool {
	return op == ir.OpAny || op == ir.OpAll || between(op, ir.OpLength, ir.OpFixedTransform)
}

func readsTexture(op ir.Op) bool { return between(op, ir.OpSample, ir.OpQuerySamples) }

// cost is a rough measure of the time that one lane of v takes.
func cost(v *ir.Value) int {
	switch {
	case v.Op.Is(ir.Terminates) || between(v.Op, ir.OpVar, ir.OpLoad) || isShuffle(v) || v.Op == ir.OpExtract:
		return 0
	case between(v.Op, ir.OpStore, ir.OpBitfieldInsert) && v.Op != ir.OpCall && v.Op != ir.OpSmoothStep && !isTranscendental(v.Op), v.Op == ir.OpDot:
		return 1
	}
	return 4
}

// weight is the instructions that v is likely to become in a back end's output.
func weight(v *ir.Value) int {
	return truth(!v.Op.Is(ir.Terminates) && v.Op != ir.OpVar && v.Op != ir.OpBlock && v.Op != ir.OpSplat)
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
