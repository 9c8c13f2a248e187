package interp

import (
	"math"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file runs the flat instructions of one invocation.

func float(word uint64) float32 { return math.Float32frombits(uint32(word)) }

// run executes instructions until the invocation ends or has to wait. This loop is where all the time
// goes, so the commonest actions are written out in it.
func (in *Invocation) run() {
	m, w := in.machine, in.words
	code, traced := m.code, m.Trace != nil && !in.helper
	for in.state == running {
		i := &code[in.pc]
		in.pc++
		in.Steps++
		switch i.action {
		case doCopy:
			for k := range i.count {
				w[i.out+k] = w[i.a+k]
			}
		case doAddFloat:
			for k := range i.count {
				w[i.out+k] = eval.FloatWord(float(w[i.a+k]) + float(w[i.b+k]))
			}
		case doSubFloat:
			for k := range i.count {
				w[i.out+k] = eval.FloatWord(float(w[i.a+k]) - float(w[i.b+k]))
			}
		case doMulFloat:
			for k := range i.count {
				w[i.out+k] = eval.FloatWord(float(w[i.a+k]) * float(w[i.b+k]))
			}
		case doDivFloat:
			for k := range i.count {
				w[i.out+k] = eval.FloatWord(float(w[i.a+k]) / float(w[i.b+k]))
			}
		case doSplat:
			for k := range i.count {
				w[i.out+k] = w[i.a]
			}
		case doSwizzle:
			for k := range i.count {
				w[i.out+k] = w[i.a+int32(ir.Lanes(i.imm).At(int(k)))]
			}
		case doLanes:
			for k := range i.count {
				w[i.out+k] = eval.Lane(i.op, i.kind, w[i.a+k], w[i.b+k], w[i.c+k])
			}
		case doEval:
			eval.Apply(i.op, i.imm, in.result(i), in.args(i))
		case doJump:
			in.pc = i.b
		case doUnless:
			if w[i.a] == 0 {
				in.pc = i.b
			}
		default:
			in.runRare(i)
		}
		if traced && i.action != doTogether {
			in.trace(i)
		}
	}
}

func (in *Invocation) runRare(i *instruction) {
	m, w := in.machine, in.words
	switch i.action {
	case doPart:
		w[i.out] = uint64(m.part(pointer(w[i.a]), i.t, w[i.b]))
	case doLoad:
		m.load(w, pointer(w[i.a]), i.t, in.result(i).Bits)
	case doStore:
		in.store(pointer(w[i.a]), in.result(i))
	case doEffect:
		in.effect(i)
	case doRepeat:
		in.pc = i.b
		in.checkSteps(i)
	case doSwitch:
		table := &m.switches[i.b]
		if target, found := table.targets[w[i.a]]; found {
			in.pc = target
		} else {
			in.pc = table.fallback
		}
	case doCall:
		in.calls, in.pc = append(in.calls, in.pc), i.b
		in.checkSteps(i)
	case doReturn:
		if last := len(in.calls) - 1; last >= 0 {
			in.calls, in.pc = in.calls[:last], in.calls[last]
		} else {
			in.state = finished
		}
	case doDiscard:
		if w[i.a] != 0 {
			in.state, in.Discarded = finished, true
		}
	case doUnreachable:
		in.halt(i.value, "the shader reached code that it says is unreachable")
	case doTogether:
		in.state = waitingForQuad
	case doBarrier:
		in.state = waitingForGroup
	case doCharge:
		in.Steps += int(i.a)
		in.checkSteps(i)
	}
}

// checkSteps is needed only at loops, calls and large values, since nothing else takes long.
func (in *Invocation) checkSteps(i *instruction) {
	if limit := in.machine.MaxSteps; in.Steps > limit {
		in.halt(i.value, "the shader is still running after "+strconv.Itoa(limit)+" steps")
	}
}

func (in *Invocation) result(i *instruction) ir.Constant {
	return ir.Constant{Type: i.t, Bits: in.words[i.out : i.out+i.count]}
}

// args returns the instruction's operands, in a slice that the next call reuses.
func (in *Invocation) args(i *instruction) []ir.Constant {
	m := in.machine
	m.scratch = m.scratch[:0]
	for _, o := range m.operands[i.first:i.last] {
		m.scratch = append(m.scratch, ir.Constant{Type: o.t, Bits: in.words[o.at:][:wordsIn(o.t)]})
	}
	return m.scratch
}

// store keeps a helper from changing what others see.
func (in *Invocation) store(p pointer, value ir.Constant) {
	if !in.helper || p.shape() == 0 {
		in.machine.store(in.words, p, value.Type, value.Bits)
	}
}

func (in *Invocation) trace(i *instruction) {
	if i.value == nil || i.action == doCharge {
		return
	}
	step := Step{Value: i.value, Depth: len(in.calls)}
	if i.t != nil && i.t != types.VoidType && !i.t.HasOpaque() {
		step.Result = in.result(i)
	}
	// A call and a return both belong to the function that they stand in.
	if i.action == doCall {
		step.Depth--
	} else if i.action == doReturn && in.state == running {
		step.Depth++
	}
	in.machine.Trace(step)
}
