package interp

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file turns structured control into jumps.

// construct is a control instruction that is being flattened, with the jumps that wait for their targets.
type construct struct {
	value            *ir.Value
	start            int32
	exits, continues []int32
}

func (f *flattener) land(jumps ...int32) {
	for _, jump := range jumps {
		f.code[jump].b = f.here()
	}
}

func (f *flattener) control(v *ir.Value) {
	c := &construct{value: v}
	f.open = append(f.open, c)
	switch v.Op {
	case ir.OpIf:
		skip := f.emit(f.showing(doUnless, v, v.Args[0]))
		f.region(v.Region(ir.Then))
		f.land(skip)
		f.region(v.Region(ir.Else))
	case ir.OpSwitch:
		f.cases(v)
	case ir.OpLoop:
		f.loop(c)
	default:
		f.region(v.Region(0))
	}
	f.land(c.exits...)
	f.open = f.open[:len(f.open)-1]
}

func (f *flattener) cases(v *ir.Value) {
	f.feed(v)
	choice, control := f.showing(doSwitch, v, v.Args[0]), v.Control()
	choice.b = int32(len(f.switches))
	f.emit(choice)
	f.switches = append(f.switches, switchTable{targets: map[uint64]int32{}})
	for i, region := range control.Regions {
		table := &f.switches[choice.b]
		for _, label := range control.Cases[i].Values {
			table.targets[label] = f.here()
		}
		if control.Cases[i].Default {
			table.fallback = f.here()
		}
		f.region(region)
	}
}

func (f *flattener) loop(c *construct) {
	f.feed(c.value)
	c.start = f.here()
	before := f.together
	f.region(c.value.Region(ir.Body))
	f.land(c.continues...)
	// Lanes meet at the end of each turn, so that none sees a neighbour's values from another turn.
	if f.together > before {
		f.emit(instruction{action: doTogether})
	}
	f.region(c.value.Region(ir.Continuing))
}

// feed sets the phis that v's operands go to. Only a loop's next turn can read the phis that it
// sets, so only there do operands that are phis go by way of a copy.
func (f *flattener) feed(v *ir.Value) {
	from := make([]int32, len(v.Args))
	v.Feeds(func(i int, phi *ir.Value) {
		arg := v.Args[i]
		from[i] = f.place(arg)
		if v.Op == ir.OpNext && arg.Op == ir.OpPhi && arg != phi {
			from[i] = f.reserve(wordsIn(arg.Type))
			f.move(from[i], f.place(arg), arg.Type, nil)
		}
	})
	v.Feeds(func(i int, phi *ir.Value) { f.move(f.place(phi), from[i], phi.Type, phi) })
}

func (f *flattener) terminator(v *ir.Value) {
	switch v.Op {
	case ir.OpReturn:
		leave := instruction{action: doReturn, value: v}
		if len(v.Args) > 0 {
			leave = f.showing(doReturn, v, v.Args[0])
			f.move(f.current.result, leave.a, leave.t, nil)
		}
		f.emit(leave)
	case ir.OpDiscard:
		f.emit(instruction{action: doDiscard, a: f.constant(1), value: v})
	case ir.OpUnreachable:
		f.emit(instruction{action: doUnreachable, value: v})
	default:
		f.branch(v)
	}
}

func (f *flattener) branch(v *ir.Value) {
	f.feed(v)
	target := f.open[slices.IndexFunc(f.open, func(c *construct) bool { return c.value == v.Target() })]
	switch v.Op {
	case ir.OpExit:
		target.exits = append(target.exits, f.emit(instruction{action: doJump, value: v}))
	case ir.OpContinue:
		target.continues = append(target.continues, f.emit(instruction{action: doJump, value: v}))
	case ir.OpNext:
		f.emit(instruction{action: doRepeat, b: target.start, value: target.value})
	}
}
