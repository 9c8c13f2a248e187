package interp

import (
	"cmp"
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file keeps four invocations in step for derivatives and votes.

// A quad's lanes are numbered x + 2y. A quad is also the subgroup that votes and ballots see.
const (
	quadLanes = 4
	acrossX   = 1
	acrossY   = 2
)

type quad [quadLanes]Invocation

// lanes has a bit for each lane of a quad.
type lanes uint8

func (l lanes) has(lane int) bool { return l>>lane&1 != 0 }
func (l lanes) first() int        { return bits.TrailingZeros8(uint8(l)) }

// run goes on until every lane has ended or is at a barrier. Lanes that wait for their quad go in the
// order of the code, so those that parted at a branch are together again after it.
func (q *quad) run() {
	for {
		for lane := range q {
			if q[lane].state == running {
				q[lane].run()
			}
		}
		active := q.hindmost()
		if active == 0 {
			return
		}
		q.together(active)
	}
}

func (q *quad) hindmost() (active lanes) {
	for lane := range q {
		if q[lane].state != waitingForQuad {
			continue
		}
		order := -1
		if active != 0 {
			order = compareProgress(&q[lane], &q[active.first()])
		}
		if order < 0 {
			active = 0
		}
		if order <= 0 {
			active |= 1 << lane
		}
	}
	return active
}

func compareProgress(a, b *Invocation) int {
	position := func(in *Invocation, depth int) int32 {
		if depth < len(in.calls) {
			return in.calls[depth]
		}
		return in.pc
	}
	for depth := range min(len(a.calls), len(b.calls)) + 1 {
		if order := cmp.Compare(position(a, depth), position(b, depth)); order != 0 {
			return order
		}
	}
	return 0
}

// together runs the instruction that the active lanes wait at.
func (q *quad) together(active lanes) {
	m := q[active.first()].machine
	i := &m.code[q[active.first()].pc-1]
	for lane := range q {
		if !active.has(lane) {
			continue
		}
		in := &q[lane]
		in.state = running
		switch {
		case i.value == nil:
		case i.op <= ir.OpFwidth:
			q.derivative(i, lane, active)
		case i.op <= ir.OpQueryLod:
			q.sample(i, lane, active)
		default:
			q.vote(i, lane, active)
		}
		if m.Trace != nil && !in.helper {
			in.trace(i)
		}
	}
}

// neighbours returns the two lanes whose difference is a derivative along an axis. Where control flow
// has parted those that it should use, it takes the other pair, and failing that one lane twice.
func neighbours(lane, axis int, fineness ir.Fineness, active lanes) (from, to int) {
	if fineness == ir.Fine {
		from = lane &^ axis
	}
	for _, start := range [...]int{from, from ^ (acrossX + acrossY - axis)} {
		if active.has(start) && active.has(start|axis) {
			return start, start | axis
		}
	}
	return lane, lane
}

func (q *quad) derivative(i *instruction, lane int, active lanes) {
	for k := range i.count {
		along := func(axis int) uint64 {
			from, to := neighbours(lane, axis, ir.Fineness(i.imm), active)
			return eval.Lane(ir.OpSub, i.kind, q[to].words[i.a+k], q[from].words[i.a+k], 0)
		}
		out := &q[lane].words[i.out+k]
		switch i.op {
		case ir.OpDFdx:
			*out = along(acrossX)
		case ir.OpDFdy:
			*out = along(acrossY)
		default:
			*out = eval.Lane(ir.OpAdd, i.kind, eval.Lane(ir.OpAbs, i.kind, along(acrossX), 0, 0), eval.Lane(ir.OpAbs, i.kind, along(acrossY), 0, 0), 0)
		}
	}
}

// sample does a lookup, or a query, whose level comes from the neighbours' coordinates.
func (q *quad) sample(i *instruction, lane int, active lanes) {
	in := &q[lane]
	l := in.machine.lookupOf(i, in.args(i))
	coordinate := in.machine.operands[i.first+1]
	at := func(lane int) [4]float64 {
		return l.project(ir.Constant{Type: coordinate.t, Bits: q[lane].words[coordinate.at:][:coordinate.t.Scalars()]})
	}
	for n, axis := range [...]int{acrossX, acrossY} {
		from, to := neighbours(lane, axis, ir.Coarse, active)
		start, end := at(from), at(to)
		for k := range l.gradients[n] {
			l.gradients[n][k] = end[k] - start[k]
		}
	}
	if i.op == ir.OpQueryLod {
		l.writeLod(in.result(i))
	} else {
		l.write(in.result(i))
	}
}

func (q *quad) vote(i *instruction, lane int, active lanes) {
	var ayes lanes
	for other := range q {
		if active.has(other) && q[other].words[i.a] != 0 {
			ayes |= 1 << other
		}
	}
	w, source := q[lane].words, active.first()
	switch i.op {
	case ir.OpVoteAny:
		w[i.out] = truth(ayes != 0)
	case ir.OpVoteAll:
		w[i.out] = truth(ayes == active)
	case ir.OpVoteEqual:
		w[i.out] = truth(ayes == 0 || ayes == active)
	case ir.OpBallot:
		w[i.out] = uint64(ayes)
	default:
		if asked := int(w[i.b]); i.op == ir.OpReadInvocation && active.has(asked) {
			source = asked
		}
		copy(w[i.out:][:i.count], q[source].words[i.a:])
	}
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
