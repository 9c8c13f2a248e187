package interp

import (
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file runs the instructions that touch resources and shared memory.

// effect runs an instruction that is not pure, but needs no other invocation. Invocations take turns,
// so memory barriers and interlocks have nothing to do.
func (in *Invocation) effect(i *instruction) {
	m, out, args := in.machine, in.result(i), in.args(i)
	switch i.op {
	case ir.OpArrayLength:
		out.Bits[0] = uint64(m.arrayLength(pointer(args[0].Bits[0])))
	case ir.OpInterpolateAtCentroid, ir.OpInterpolateAtSample:
		in.interpolate(out, pointer(args[0].Bits[0]), 0, 0)
	case ir.OpInterpolateAtOffset:
		in.interpolate(out, pointer(args[0].Bits[0]), args[1].Float(0), args[1].Float(1))
	case ir.OpCombine:
		out.Bits[0] = args[0].Bits[0] | args[1].Bits[0]<<samplerShift
	case ir.OpSample:
		l := m.lookupOf(i, args)
		l.write(out)
	case ir.OpQuerySize, ir.OpQueryLevels, ir.OpQuerySamples:
		m.texture(args[0]).query(i.op, out, args)
	case ir.OpImageLoad, ir.OpImageStore, ir.OpImageAtomic:
		in.image(i, out, args)
	case ir.OpAtomic:
		p := pointer(args[0].Bits[0])
		m.load(in.words, p, out.Type, out.Bits)
		in.store(p, ir.Constant{Type: out.Type, Bits: []uint64{atomic(i, out.Bits[0], args)}})
	case ir.OpCounter:
		counter := &m.resources[args[0].Bits[0]].counter
		out.Bits[0] = *counter
		if !in.helper {
			*counter = atomic(i, *counter, args)
		}
		if ir.Atomic(i.imm) == ir.AtomicDecrement {
			out.Bits[0] = *counter
		}
	case ir.OpClock:
		clear(out.Bits)
		out.Bits[0] = uint64(uint32(in.Steps))
	case ir.OpReadSlot:
		in.readSlot(out, args)
	case ir.OpWriteSlot:
		if p, found := m.slotAddress(types.Output, args); found {
			in.store(p, args[2])
		}
	case ir.OpEmitVertex, ir.OpEndPrimitive:
		in.halt(i.value, "the interpreter cannot run "+i.op.String())
	}
}

// interpolate reads an input, or a lane of one, at an offset from the pixel's centre.
func (in *Invocation) interpolate(out ir.Constant, p pointer, dx, dy float64) {
	in.machine.load(in.words, p, out.Type, out.Bits)
	for _, v := range in.machine.varyings {
		if v.address <= p && p < v.address+pointer(v.t.Scalars()) {
			lanes := v.at(in.x+dx, in.y+dy)
			convert(out.Bits, out.Type, lanes[p-v.address:])
		}
	}
}

var atomicOps = [...]ir.Op{ir.AtomicAdd: ir.OpAdd, ir.AtomicMin: ir.OpMin, ir.AtomicMax: ir.OpMax, ir.AtomicAnd: ir.OpAnd,
	ir.AtomicOr: ir.OpOr, ir.AtomicXor: ir.OpXor, ir.AtomicSubtract: ir.OpSub, ir.AtomicIncrement: ir.OpAdd, ir.AtomicDecrement: ir.OpSub}

// atomic returns what an atomic instruction leaves in a place that held old.
func atomic(i *instruction, old uint64, args []ir.Constant) uint64 {
	operation, data := ir.Atomic(i.imm), args[len(args)-1].Bits[0]
	switch operation {
	case ir.AtomicLoad:
		return old
	case ir.AtomicExchange:
		return data
	case ir.AtomicCompSwap:
		if old == args[len(args)-2].Bits[0] {
			return data
		}
		return old
	case ir.AtomicIncrement, ir.AtomicDecrement:
		data = 1
	}
	return eval.Lane(atomicOps[operation], i.t.Scalar, old, data, 0)
}

// image loads, stores or updates a texel. Outside the image, loads give zero and nothing is stored.
func (in *Invocation) image(i *instruction, out ir.Constant, args []ir.Constant) {
	r, rest := args[0].Type.Resource, args[1:]
	at, sample := [3]int{int(in.x), int(in.y)}, 0
	if r.Class == types.Image {
		at, rest = texelAddress(r, rest[0]), rest[1:]
	}
	if r.Multisample {
		sample = int(rest[0].Int(0))
	}
	texel := in.machine.texture(args[0]).find(0, at, sample)
	clear(out.Bits)
	if texel == nil {
		return
	}
	for lane := range out.Bits {
		out.Bits[lane] = uint64(texel[lane])
	}
	switch {
	case in.helper:
	case i.op == ir.OpImageStore:
		*texel = stored(in.machine.resources[args[0].Bits[0]].format, args[len(args)-1])
	case i.op == ir.OpImageAtomic:
		texel[0] = uint32(atomic(i, out.Bits[0], args))
	}
}
