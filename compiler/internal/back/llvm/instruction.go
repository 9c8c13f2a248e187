package llvm

import (
	"cmp"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	ltypes "github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// instruction prints a plain instruction: as its parts, as an intrinsic, or as LLVM's own.
func (f *function) instruction(v *ir.Value) {
	if last := f.split(v); last != nil {
		f.bind(v, f.operand(last))
		return
	}
	var instruction lir.Instruction
	if intrinsic := gla.IntrinsicFor(v); intrinsic != nil {
		instruction = f.intrinsicCall(v, intrinsic)
	} else {
		instruction = f.native(v)
	}
	f.finish(v, instruction)
}

func (f *function) bind(v *ir.Value, result value.Value) {
	if v == f.origin {
		f.values[v.ID] = result
	} else {
		f.parts[v] = result
	}
}

// finish names an instruction, attaches what its text does not tell, and adds it to the block.
func (f *function) finish(v *ir.Value, instruction lir.Instruction) {
	var attachments lir.Metadata
	attach := func(tag string, node *metadata.Tuple) {
		attachments = append(attachments, &metadata.Attachment{Name: tag, Node: node})
	}
	if v.Op == ir.OpLoad || v.Op == ir.OpStore {
		if g := v.Args[0].Root().Global(); g != nil && gla.ListOf(g.Space) == gla.UniformsList {
			attach(gla.UniformTag, f.variables[g].node)
		}
	}
	if v.Type != types.VoidType {
		result := instruction.(value.Named)
		f.bind(v, result)
		if v.Name != "" || f.steady {
			result.SetName(f.localName(cmp.Or(v.Name, "t")))
		}
		if !gla.IsPlain(v.Type) && !impliesType(v) {
			attach(gla.TypeTag, f.typeNode(v.Type))
		}
		if gla.HasPrecision(v) && v.Precision != gla.ImpliedPrecision(v) {
			attach(gla.PrecisionTag, f.metadata.precision(v.Precision))
		}
		if exact := v.Flags & (ir.Precise | ir.Invariant); exact != 0 {
			attach(gla.FlagsTag, inline(flagNames(exact)...))
		}
	}
	f.add(instruction, attachments)
}

// impliesType reports whether a reader gets v's type from its opcode or operands.
func impliesType(v *ir.Value) bool {
	linked := v.Args
	switch v.Op {
	case ir.OpVar, ir.OpPhi, ir.OpBitcast, ir.OpCombine, ir.OpClock, ir.OpReadSlot:
		return false
	case ir.OpConvert:
		return v.Args[0].Type.Scalar.IsFloat()
	case ir.OpCall, ir.OpBallot, ir.OpPackUnorm2x16, ir.OpPackSnorm2x16, ir.OpPackUnorm4x8, ir.OpPackSnorm4x8, ir.OpPackHalf2x16:
		return true
	case ir.OpShl, ir.OpShr, ir.OpExtract, ir.OpExtractDynamic, ir.OpReadInvocation:
		linked = linked[:1]
	case ir.OpInsert, ir.OpInsertDynamic:
		linked = linked[:2]
		if v.Type.Kind != types.Vector {
			linked = linked[:1]
		}
	case ir.OpSelect:
		linked = linked[1:]
	case ir.OpBitfieldExtract, ir.OpBitfieldInsert:
		linked = linked[:len(linked)-2]
	}
	for _, operand := range linked {
		if !gla.IsLiteral(operand) {
			return true
		}
	}
	return false
}

// native returns LLVM's own instruction for v.
func (f *function) native(v *ir.Value) lir.Instruction {
	t, args := f.typeOf(v.Type), make([]value.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = f.operand(arg)
	}
	switch v.Op {
	case ir.OpMember:
		return f.address(v, args[0], i32(int(v.Imm)))
	case ir.OpIndex:
		return f.address(v, args[0], args[1])
	case ir.OpLoad:
		return &lir.InstLoad{ElemType: t, Src: args[0]}
	case ir.OpStore:
		return &lir.InstStore{Src: args[1], Dst: args[0]}
	case ir.OpCall:
		return f.call(f.funcs[v.Callee()], args)
	case ir.OpExtract, ir.OpInsert:
		return part(v, t, args)
	case ir.OpExtractDynamic:
		return &lir.InstExtractElement{X: args[0], Index: args[1], Typ: t}
	case ir.OpInsertDynamic:
		return lir.NewInsertElement(args[0], args[1], args[2])
	case ir.OpSelect:
		return &lir.InstSelect{Cond: args[0], ValueTrue: args[1], ValueFalse: args[2], Typ: t}
	case ir.OpConvert:
		return conversion(v.Args[0].Type.Scalar, v.Type.Scalar, args[0], t)
	case ir.OpBitcast:
		return lir.NewBitCast(args[0], t)
	case ir.OpNeg:
		if v.Type.Scalar.IsFloat() {
			return lir.NewFNeg(args[0])
		}
		return lir.NewSub(f.constant(ir.Zero(v.Type)), args[0])
	case ir.OpNot:
		return lir.NewXor(args[0], f.constant(ir.Number(gla.WithSign(v.Type, false), -1)))
	}
	return operator(v.Op, v.Args[0].Type.Scalar, args[0], args[1])
}

// address stays in its base's address space, even where it goes from a uniform struct to a sampler.
func (f *function) address(v *ir.Value, base, index value.Value) lir.Instruction {
	from := base.Type().(*ltypes.PointerType)
	return &lir.InstGetElementPtr{ElemType: from.ElemType, Src: base, Indices: []value.Value{i32(0), index},
		Typ: pointerTo(f.typeOf(v.Type.Elem), from.AddrSpace)}
}

func (f *function) call(callee *lir.Func, args []value.Value) lir.Instruction {
	for i, arg := range args {
		if wanted, ok := callee.Params[i].Typ.(*ltypes.PointerType); ok && wanted.AddrSpace != arg.Type().(*ltypes.PointerType).AddrSpace {
			cast := lir.NewAddrSpaceCast(arg, wanted)
			f.add(cast, nil)
			args[i] = cast
		}
	}
	return &lir.InstCall{Callee: callee, Args: args, CallingConv: enum.CallingConvFast}
}

func part(v *ir.Value, t ltypes.Type, args []value.Value) lir.Instruction {
	switch isLane := v.Args[0].Type.Kind == types.Vector; {
	case isLane && v.Op == ir.OpExtract:
		return &lir.InstExtractElement{X: args[0], Index: i32(int(v.Imm)), Typ: t}
	case isLane:
		return lir.NewInsertElement(args[0], args[1], i32(int(v.Imm)))
	case v.Op == ir.OpExtract:
		return &lir.InstExtractValue{X: args[0], Indices: []uint64{uint64(v.Imm)}, Typ: t}
	}
	return &lir.InstInsertValue{X: args[0], Elem: args[1], Indices: []uint64{uint64(v.Imm)}, Typ: t}
}
