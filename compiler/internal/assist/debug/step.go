package debug

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file moves through a trace by lines and calls.

// Stride is how far one step goes.
type Stride string

// The strides. All but Instruction end where a source line has done its work.
const (
	Instruction Stride = "instruction"
	// Into follows calls, Over stays out of them, and Out leaves the current one.
	Into Stride = "into"
	Over Stride = "over"
	Out  Stride = "out"
	// Again goes to the current line's next or previous run, as in another turn of a loop.
	Again Stride = "again"
)

// isVisible leaves out the jumps and merges, whose spans are those of whole statements.
func (e *Event) isVisible() bool {
	op := e.Value.Op
	return e.line != 0 && op != ir.OpPhi && op != ir.OpLoop && !op.Is(ir.Branches) && (op != ir.OpReturn || len(e.Value.Args) > 0)
}

// endsLine reports whether an event is the last of one run of a source line.
func (t *Trace) endsLine(position int) bool {
	e := &t.Events[position]
	if !e.isVisible() {
		return false
	}
	for i := position + 1; i < len(t.Events); i++ {
		if next := &t.Events[i]; next.isVisible() || next.Value.Op == ir.OpLoop {
			return next.line != e.line || next.Depth != e.Depth || next.Value.Op == ir.OpLoop
		}
	}
	return true
}

// Step returns the position one stride forwards (1) or backwards (-1), or the same if there is none.
func (t *Trace) Step(position, direction int, stride Stride) int {
	for i := position + direction; 0 <= i && i < len(t.Events); i += direction {
		if stride == Instruction || t.endsLine(i) && (stride == Into || t.suits(position, i, stride)) {
			return i
		}
	}
	return position
}

func (t *Trace) suits(from, to int, stride Stride) bool {
	here, there := &t.Events[from], &t.Events[to]
	switch stride {
	case Over:
		return there.Depth <= here.Depth && !t.beginsCall(to)
	case Out:
		return there.Depth < here.Depth
	}
	return there.Value == here.Value || there.line == here.line && !t.endsLine(from)
}

func (t *Trace) beginsCall(position int) bool {
	return position+1 < len(t.Events) && t.Events[position+1].Depth > t.Events[position].Depth
}

// First returns the position after the first of the user's lines.
func (t *Trace) First() int { return max(t.Step(-1, 1, Into), 0) }

// Last returns the position after the last of the user's lines.
func (t *Trace) Last() int { return min(t.Step(len(t.Events), -1, Into), len(t.Events)-1) }

// Line returns the events with results that the source line at a position has had in its current run, in order.
func (t *Trace) Line(position int) (events []int) {
	here, seen := &t.Events[position], map[*ir.Value]bool{}
	for i := position; i >= 0; i-- {
		e := &t.Events[i]
		if e.Depth < here.Depth || e.Depth == here.Depth && (e.Value.Op == ir.OpLoop || e.isVisible() && e.line != here.line) {
			break
		}
		if e.Depth == here.Depth && e.line == here.line && e.Result.Type != nil && !seen[e.Value] {
			events, seen[e.Value] = append(events, i), true
		}
	}
	slices.Reverse(events)
	return events
}
