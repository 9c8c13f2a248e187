package llvm

import (
	"cmp"
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	ltypes "github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Calls of the llvm.gla intrinsics, and a declaration for each overload.

// attributeGroups are for intrinsics that touch no memory, and for the rest.
var attributeGroups = [...]lir.AttrGroupDef{
	{ID: 0, FuncAttrs: []lir.FuncAttribute{enum.FuncAttrNoUnwind, enum.FuncAttrReadNone}},
	{ID: 1, FuncAttrs: []lir.FuncAttribute{enum.FuncAttrNoUnwind}},
}

var undefInt = constant.NewUndef(ltypes.I32)

func (f *function) intrinsicCall(v *ir.Value, intrinsic *gla.Intrinsic) lir.Instruction {
	var args []value.Value
	switch intrinsic.Op {
	case ir.OpSwizzle:
		args = f.swizzleOperands(v)
	case ir.OpMultiInsert:
		args = f.multiInsertOperands(v)
	case ir.OpSample:
		args = f.textureOperands(v)[:len(intrinsic.Shape)-1]
	default:
		if gla.TakesSamplerType(v.Op) {
			args = append(args, i32(gla.SamplerType(v.Args[0].Type.Resource)))
		}
		for _, arg := range v.Args {
			args = append(args, f.operand(arg))
		}
		if intrinsic.ImmAt.IsSet() {
			args = slices.Insert(args, intrinsic.ImmAt.Value(), value.Value(i32(int(int32(v.Imm)))))
		}
	}
	result := f.typeOf(v.Type)
	return &lir.InstCall{Callee: f.declareIntrinsic(intrinsic, result, args), Args: args, Typ: result}
}

// declareIntrinsic returns the overload for a call's types.
func (p *printer) declareIntrinsic(intrinsic *gla.Intrinsic, result ltypes.Type, args []value.Value) *lir.Func {
	name, fixed := append(append(make([]byte, 0, 96), gla.Prefix...), intrinsic.Name...), make([]byte, 0, 32)
	suffix := func(operand int, t ltypes.Type) {
		if _, overloaded := intrinsic.Slot(operand); overloaded {
			name = appendSuffix(append(name, '.'), t)
		} else {
			fixed = appendSuffix(append(fixed, '.'), t)
		}
	}
	if result != ltypes.Void {
		suffix(-1, result)
	}
	for i, arg := range args {
		suffix(i, arg.Type())
	}
	signature := append(append(name, ' '), fixed...)
	if declared := p.intrinsics[string(signature)]; declared != nil {
		return declared
	}
	// Where the dialect takes a type for fixed and it is not, all types go into the later overloads' names.
	if p.globalNames[string(name)]++; p.globalNames[string(name)] > 1 {
		name = append(slices.Clip(name), fixed...)
	}
	params := make([]*lir.Param, len(args))
	for i, arg := range args {
		params[i] = &lir.Param{Typ: arg.Type()}
	}
	declared := lir.NewFunc(string(name), result, params...)
	declared.FuncAttrs = []lir.FuncAttribute{&attributeGroups[0]}
	if intrinsic.Op.Is(ir.Reads | ir.Writes | ir.Kills | ir.Convergent | ir.TakesPointer) {
		declared.FuncAttrs[0] = &attributeGroups[1]
	}
	p.intrinsics[string(signature)], p.declarations = declared, append(p.declarations, declared)
	return declared
}

func (f *function) swizzleOperands(v *ir.Value) []value.Value {
	indices := &constant.Vector{Typ: f.typeOf(v.Type.WithScalar(types.Int)).(*ltypes.VectorType)}
	for _, lane := range lanesOf(v) {
		indices.Elems = append(indices.Elems, i32(lane.component))
	}
	return []value.Value{f.operand(v.Args[0]), indices}
}

func (f *function) multiInsertOperands(v *ir.Value) []value.Value {
	args, mask := []value.Value{constant.NewUndef(f.typeOf(v.Type)), nil}, 0
	if v.Op == ir.OpMultiInsert {
		args[0] = f.operand(v.Args[0])
	}
	var lanes [4]lane
	copy(lanes[:], lanesOf(v))
	for i, lane := range lanes {
		if lane.source == nil {
			args = append(args, constant.NewUndef(f.typeOf(v.Type.Elem)), undefInt)
		} else {
			args, mask = append(args, f.operand(lane.source), i32(lane.component)), mask|1<<i
		}
	}
	args[1] = i32(mask)
	return args
}

// textureOperands returns the operands of the longest lookup, of which each intrinsic takes the first few.
func (f *function) textureOperands(v *ir.Value) []value.Value {
	o, form, resource := v.TextureOperands(), ir.Texturing(v.Imm), v.Args[0].Type.Resource
	orUndef := func(operand *ir.Value, t *types.Type) value.Value {
		if operand == nil {
			return constant.NewUndef(f.typeOf(t))
		}
		return f.operand(operand)
	}
	levelType := types.FloatType
	if form&(ir.TexFetch|ir.TexGather) != 0 {
		levelType = types.IntType
	}
	args := []value.Value{i32(gla.SamplerType(resource)), f.operand(o.Handle), i32(int(gla.TextureFlagsOf(form, resource))), f.operand(o.Coordinate),
		orUndef(cmp.Or(o.Bias, o.Lod, o.Sample, o.Component), levelType), orUndef(o.Reference, types.FloatType)}
	if form&ir.TexOffsets != 0 {
		for i := range o.Offset.Type.Len {
			args = append(args, f.operand(f.extract(o.Offset, i)))
		}
		return args
	}
	return append(args, orUndef(o.Offset, types.IntType), orUndef(o.DPdx, types.FloatType), orUndef(o.DPdy, types.FloatType))
}
