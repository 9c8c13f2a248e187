package eval

import "github.com/selenite/selenite/compiler/internal/ir"

// rearrange computes the ops that only move bits. An index out of range picks the last lane.
func rearrange(op ir.Op, imm uint32, out ir.Constant, args []ir.Constant) {
	if op == ir.OpConstruct {
		rest := out.Bits
		for i := range args {
			rest = rest[copy(rest, args[i].Bits):]
		}
		return
	}
	first, lanes := args[0].Bits, ir.Lanes(imm)
	switch op {
	case ir.OpSplat:
		for i := range out.Bits {
			out.Bits[i] = first[0]
		}
	case ir.OpExtract:
		copy(out.Bits, first[args[0].Type.MemberStart(int(imm)):])
	case ir.OpInsert:
		copy(out.Bits, first)
		copy(out.Bits[out.Type.MemberStart(int(imm)):], args[1].Bits)
	case ir.OpExtractDynamic:
		out.Bits[0] = first[min(args[1].Bits[0], uint64(len(first)-1))]
	case ir.OpInsertDynamic:
		copy(out.Bits, first)
		out.Bits[min(args[2].Bits[0], uint64(len(first)-1))] = args[1].Bits[0]
	case ir.OpSwizzle:
		for i := range out.Bits {
			out.Bits[i] = first[lanes.At(i)]
		}
	case ir.OpMultiInsert:
		copy(out.Bits, first)
		for i, lane := range args[1].Bits {
			out.Bits[lanes.At(i)] = lane
		}
	case ir.OpSelect:
		for i := range out.Bits {
			out.Bits[i] = args[2-first[min(i, len(first)-1)]&1].Bits[i]
		}
	case ir.OpBitcast:
		bitcast(out.Bits, first)
	}
}

func bitcast(out, in []uint64) {
	for i := range out {
		switch {
		case len(out) < len(in):
			out[i] = in[2*i] | in[2*i+1]<<32
		case len(out) > len(in):
			out[i] = uint64(uint32(in[i/2] >> (32 * (i % 2))))
		default:
			out[i] = in[i]
		}
	}
}
