package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// liveSet lists variables by index.
type liveSet []int32

// interval is a half-open stretch of time. Time runs backwards through the text.
type interval struct{ from, to int32 }

// liveness finds when each variable holds a value that is still needed, and which variables had
// better be one. Structured control flow lets one backward walk do it: what a branch needs is known
// from its destination, and a loop needs throughout whatever it needs from outside.
type liveness struct {
	*function
	now, requests int32
	live          liveSet
	states        []liveState
	read          func(*variable)

	affinities []affinity
	switches   []dispatch
}

// affinity is a copy that vanishes if its two variables are one.
type affinity struct {
	to, from *variable
	weight   int
}

// dispatch is the moment at which a switch chooses its case.
type dispatch struct {
	control *ir.Value
	at      int32
}

// liveState is what liveness knows of one variable.
type liveState struct {
	// slot is its place in the live set, counted from 1, or 0.
	slot int32
	// since is when it became live, and wanted when a set that has it was last asked for.
	since, wanted int32
}

func (f *function) findLiveness() *liveness {
	l := &liveness{function: f, states: make([]liveState, len(f.variables))}
	l.read = func(v *variable) { l.set(v.index, true) }
	l.region(f.code.Body)
	l.define(f.code.Params...)
	return l
}

func (l *liveness) set(index int, live bool) {
	if index < 0 || (l.states[index].slot != 0) == live {
		return
	}
	state, v := &l.states[index], l.variables[index]
	if live {
		l.live = append(l.live, int32(index))
		state.slot, state.since = int32(len(l.live)), l.now
		return
	}
	moved := l.live[len(l.live)-1]
	l.live[state.slot-1], l.states[moved].slot = moved, state.slot
	l.live, state.slot = l.live[:len(l.live)-1], 0
	if last := len(v.intervals) - 1; last >= 0 && v.intervals[last].to == state.since {
		v.intervals[last].to = l.now
	} else if state.since < l.now {
		v.intervals = append(v.intervals, interval{state.since, l.now})
	}
}

func (l *liveness) addAll(set liveSet) {
	for _, index := range set {
		l.set(int(index), true)
	}
}

// become makes a set the live one.
func (l *liveness) become(wanted liveSet) {
	l.requests++
	for _, index := range wanted {
		l.states[index].wanted = l.requests
	}
	for _, index := range slices.Backward(l.live) {
		if l.states[index].wanted != l.requests {
			l.set(int(index), false)
		}
	}
	l.addAll(wanted)
}

func (l *liveness) setAll(values []*ir.Value, live bool) {
	for _, v := range values {
		if variable := l.note(v).variable; variable != nil {
			l.set(variable.index, live)
		}
	}
}

// define gives values one moment together, even if they are never read.
func (l *liveness) define(values ...*ir.Value) {
	l.setAll(values, true)
	l.now++
	l.setAll(values, false)
}

func (l *liveness) readOperands(v *ir.Value) {
	l.eachOperandRead(v, l.read)
	l.now++
}

func (l *liveness) region(r *ir.Region) {
	for _, v := range slices.Backward(r.Values) {
		switch role := l.note(v).role; {
		case role != standalone && role != stored:
		case v.Op.Is(ir.OwnsRegions):
			l.control(v)
		case v.Op.Is(ir.Branches):
			l.branch(v)
		case v.Op.Is(ir.Terminates):
			l.become(nil)
			l.readOperands(v)
		default:
			l.instruction(v)
		}
	}
}

func (l *liveness) instruction(v *ir.Value) {
	if v.Op == ir.OpConstruct && l.isAssignedByParts(v.Type) {
		l.eachOperandRead(v, l.read)
	}
	l.define(v)
	l.readOperands(v)
	if isInsert(v) {
		l.attract(v, v.Args[0], int(l.note(v).loops))
	}
}

func (l *liveness) attract(to, from *ir.Value, weight int) {
	if source := l.note(from).variable; source != nil && source.index >= 0 {
		l.affinities = append(l.affinities, affinity{l.note(to).variable, source, weight})
	}
}

func (l *liveness) branch(v *ir.Value) {
	target := l.note(v.Target()).flow
	destination, weight := len(target.live)-1, int(l.note(v).loops)
	switch {
	case v.Op == ir.OpContinue:
		destination = ir.Continuing
	case v.Op == ir.OpNext:
		destination = ir.Body
	case v.Op == ir.OpFallthrough:
		destination = int(v.Imm)
	case v == target.test:
		// A copy here would keep the condition out of the loop's header.
		weight = ir.MaxDepth + 1
	}
	l.become(target.live[destination])
	l.feed(v, *v.Destination(), weight)
}

func (l *liveness) feed(v *ir.Value, phis []*ir.Value, weight int) {
	l.define(phis...)
	l.readOperands(v)
	for i, phi := range phis {
		l.attract(phi, v.Args[i], weight)
	}
}

func (l *liveness) control(v *ir.Value) {
	regions, flow := v.Control().Regions, l.note(v).flow
	flow.live = make([]liveSet, len(regions)+1)
	flow.live[len(regions)] = l.liveSetArena.Copy(l.live)
	if v.Op == ir.OpLoop {
		flow.live[ir.Body] = l.neededThroughout(v)
	}
	for i, region := range slices.Backward(regions) {
		l.region(region)
		flow.live[i] = l.liveSetArena.Copy(l.live)
	}
	if v.Op == ir.OpLoop {
		l.feed(v, regions[ir.Body].Params, int(l.note(v).loops))
	} else {
		l.enter(v, flow.live[:len(regions)])
	}
	flow.live = nil
}

// enter passes the moment at which one of a control instruction's regions is chosen.
func (l *liveness) enter(v *ir.Value, needed []liveSet) {
	for _, other := range needed[1:] {
		l.addAll(other)
	}
	if v.Op == ir.OpSwitch {
		for _, region := range v.Control().Regions {
			l.setAll(region.Params, false)
		}
		l.switches = append(l.switches, dispatch{v, l.now})
	}
	l.readOperands(v)
}

// neededThroughout returns the variables from before a loop that are read in it or after it.
func (l *liveness) neededThroughout(loop *ir.Value) liveSet {
	first := l.note(loop).flow.firstVariable
	l.setAll(loop.Control().Results, false)
	read := func(v *variable) {
		if v.index < first {
			l.set(v.index, true)
		}
	}
	for _, region := range loop.Control().Regions {
		region.Walk(func(v *ir.Value) {
			if role := l.note(v).role; role == standalone || role == stored {
				l.eachOperandRead(v, read)
			}
		})
	}
	return l.liveSetArena.Copy(l.live)
}
