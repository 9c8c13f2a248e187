package llvm

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// split prints an instruction that takes several lines, and returns the part that has its value. For
// any other it returns nil.
func (f *function) split(v *ir.Value) *ir.Value {
	b := f.scratch
	b.Like(v)
	var last *ir.Value
	switch {
	case v.Op == ir.OpConvert && v.Type.Scalar == types.Bool:
		last = b.Typed(ir.OpNe, v.Type, 0, v.Args[0], b.Func.Const(ir.Zero(v.Args[0].Type)))
	case (v.Op == ir.OpShl || v.Op == ir.OpShr) && v.Args[1].Type.Scalar.Bytes() != v.Type.Scalar.Bytes():
		count := b.Typed(ir.OpConvert, v.Type, 0, v.Args[1])
		f.instruction(count)
		last = b.Typed(v.Op, v.Type, 0, v.Args[0], count)
	case v.Op != ir.OpConstruct && v.Op != ir.OpSplat && v.Op != ir.OpSwizzle:
		return nil
	case v.Type.Kind == types.Vector && f.module.Level == ir.Bottom:
		return nil
	default:
		last = b.Func.Undef(v.Type)
		for i, member := range f.members(&b, v) {
			if i > 0 {
				f.instruction(last)
			}
			last = b.Typed(ir.OpInsert, v.Type, uint32(i), last, member)
		}
	}
	if last.Op != ir.OpUndef {
		last.Name = v.Name
		f.instruction(last)
	}
	return last
}

// members prints what it takes to get the direct parts of a construct, splat or swizzle, and returns them.
func (f *function) members(b *ir.Builder, v *ir.Value) (members []*ir.Value) {
	switch {
	case v.Type.Kind == types.Vector:
		for _, lane := range lanesOf(v) {
			members = append(members, f.extract(lane.source, lane.component))
		}
	case v.Op == ir.OpSplat:
		column := b.Typed(ir.OpSplat, v.Type.Elem, 0, v.Args[0])
		f.instruction(column)
		for range v.Type.Len {
			members = append(members, column)
		}
	default:
		members = v.Args
	}
	return members
}

// extract prints an extraction, unless the composite is a constant or a scalar.
func (f *function) extract(composite *ir.Value, i int) *ir.Value {
	b := f.scratch
	member := b.Extract(composite, i)
	if member != composite && member.Op == ir.OpExtract {
		f.instruction(member)
	}
	return member
}

// lane is where one component of a vector comes from.
type lane struct {
	source    *ir.Value
	component int
}

// lanesOf returns the lanes of a vector construct, splat or swizzle, and for a multiInsert those that it writes.
func lanesOf(v *ir.Value) []lane {
	lanes := make([]lane, 0, v.Type.Len)
	switch picked := ir.Lanes(v.Imm); v.Op {
	case ir.OpSplat:
		for range v.Type.Len {
			lanes = append(lanes, lane{v.Args[0], 0})
		}
	case ir.OpSwizzle:
		for i := range picked.Len() {
			lanes = append(lanes, lane{v.Args[0], picked.At(i)})
		}
	case ir.OpMultiInsert:
		lanes = lanes[:v.Type.Len]
		for i := range picked.Len() {
			lanes[picked.At(i)] = lane{v.Args[1], i}
		}
	default:
		for _, arg := range v.Args {
			for i := range arg.Type.Scalars() {
				lanes = append(lanes, lane{arg, i})
			}
		}
	}
	return lanes
}
