// Package debug looks inside a fragment shader: it records one pixel's run to step through, and
// rewrites the shader so that it draws one of its own values, or how much work it does.
package debug

import (
	"maps"
	"slices"

	"github.com/selenite/selenite/compiler/internal/arena"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
)

const (
	// MaxEvents bounds what is kept of a run. The run itself goes on to its end.
	MaxEvents = 500_000
	// maxShown bounds the scalars of a value that is kept.
	maxShown = 32
)

// Event is one executed instruction.
type Event struct {
	Value *ir.Value
	// Result has no type if there is none, or if it is too large to keep.
	Result ir.Constant
	Depth  int32
	// line tells source lines apart, and is zero for what the user does not step through.
	line int32
}

// Trace is the run of one pixel. A position in it is the index of the last event that has happened.
type Trace struct {
	Module *ir.Module
	Events []Event
	// Truncated says that there were more than MaxEvents.
	Truncated bool
	// Operations is what the heat map shows for the pixel.
	Operations int
	Color      [4]float64
	Discarded  bool
	// Stopped is why the pixel did not finish, or nil.
	Stopped error
	// FirstNonFinite is the event where a NaN or an infinity first arose, or -1.
	FirstNonFinite int
}

// Record runs one pixel on a machine that was made of the module. The function lineOf gives each source
// line a number of its own, or zero to text that is not the user's.
func Record(module *ir.Module, m *interp.Machine, x, y int, lineOf func(diag.Span) int) *Trace {
	t := &Trace{Module: module, FirstNonFinite: -1}
	lines := map[ir.Loc]int32{}
	var words arena.Of[uint64]
	m.Trace = func(step interp.Step) {
		if isOperation(step.Value) {
			t.Operations++
		}
		if t.Truncated = len(t.Events) == MaxEvents; t.Truncated {
			return
		}
		line, known := lines[step.Value.Loc]
		if !known {
			line = int32(lineOf(module.Location(step.Value.Loc).Span))
			lines[step.Value.Loc] = line
		}
		event := Event{Value: step.Value, Depth: int32(step.Depth), line: line}
		if result := step.Result; result.Type != nil && len(result.Bits) <= maxShown {
			event.Result = ir.Constant{Type: result.Type, Bits: words.Copy(result.Bits)}
			if t.FirstNonFinite < 0 && !eval.IsFinite(&result) {
				t.FirstNonFinite = len(t.Events)
			}
		}
		t.Events = append(t.Events, event)
	}
	in, err := m.Pixel(x, y)
	m.Trace = nil
	t.Color, t.Discarded, t.Stopped = in.Color(), in.Discarded, err
	return t
}

// isOperation leaves out what only works out an address or leads from one place to another.
func isOperation(v *ir.Value) bool {
	return v.Op == ir.OpIf || v.Op == ir.OpSwitch || v.Op > ir.OpIndex && v.Op != ir.OpCall
}

// Span returns the source of an event.
func (t *Trace) Span(position int) diag.Span {
	return t.Module.Location(t.Events[position].Value.Loc).Span
}

// Latest returns the last event up to a position of each instruction that has a result, in the order of time.
func (t *Trace) Latest(position int) []int {
	last := map[*ir.Value]int{}
	for i, e := range t.Events[:position+1] {
		if e.Result.Type != nil {
			last[e.Value] = i
		}
	}
	return slices.Sorted(maps.Values(last))
}

// Calls returns the events that began the calls under way at a position, the outermost first.
func (t *Trace) Calls(position int) []int {
	calls := make([]int, t.Events[position].Depth)
	for i, depth := position, len(calls)-1; depth >= 0; i-- {
		if int(t.Events[i].Depth) == depth {
			calls[depth] = i
			depth--
		}
	}
	return calls
}
