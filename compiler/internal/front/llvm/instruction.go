package llvm

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The choice of a reader for each instruction, and those that address memory or call.

// instruction reads anything but a phi. llir checks few types, so the one written is held against the result's.
func (f *function) instruction(instruction lir.Instruction) {
	known := int32(f.Func.NumValues())
	v := f.translate(instruction)
	result, ok := instruction.(value.Value)
	if !ok {
		return
	}
	f.require(f.fits(v.Type, result.Type()), "the instruction gives %s, not %s", v.Type, result.Type())
	if v.Type == types.VoidType {
		return
	}
	f.values[result] = v
	if v.ID >= known && !v.Op.Is(ir.Floats) {
		f.annotate(v)
	}
}

func (f *function) translate(instruction lir.Instruction) *ir.Value {
	switch in := instruction.(type) {
	case *lir.InstAlloca:
		f.require(in.NElems == nil, "an alloca makes one value; give it an array type")
		t := f.variableType(in.ElemType, f.hint(), types.Function)
		f.unfold(t.Scalars())
		f.Region = &f.variables.Code
		return f.typed(ir.OpVar, types.PointerTo(t, types.Function), 0)
	case *lir.InstLoad:
		if global, ok := in.Src.(*lir.Global); ok && f.specGlobals[global] != nil {
			return f.Func.Spec(f.specGlobals[global])
		}
		v := f.op(ir.OpLoad, f.operand(in.Src))
		f.requireValueType(v.Type)
		return v
	case *lir.InstStore:
		pointer := f.pointer(in.Dst)
		f.require(!pointer.Type.Space.IsReadOnly(), "a shader cannot store to its %s variables", pointer.Type.Space)
		return f.op(ir.OpStore, pointer, f.as(in.Src, pointer.Type.Elem))
	case *lir.InstGetElementPtr:
		return f.address(in)
	case *lir.InstAddrSpaceCast:
		return f.pointer(in.From)
	case *lir.InstFreeze:
		return f.operand(in.X)
	case *lir.InstCall:
		return f.call(in)
	case *lir.InstSelect:
		t := f.typeOf(in.Type(), f.linked(in.ValueTrue, in.ValueFalse))
		return f.op(ir.OpSelect, f.operand(in.Cond), f.as(in.ValueTrue, t), f.as(in.ValueFalse, t))
	case *lir.InstICmp:
		return f.compareIntegers(in)
	case *lir.InstFCmp:
		return f.compareFloats(in)
	}
	for _, family := range [...]func(lir.Instruction) *ir.Value{f.operator, f.part, f.conversion} {
		if v := family(instruction); v != nil {
			return v
		}
	}
	refuse(f.at, "shaders have no such instruction")
	return nil
}

func (f *function) pointer(v value.Value) *ir.Value {
	pointer := f.operand(v)
	f.require(pointer.Type.Kind == types.Pointer, "expected a pointer, not %s", pointer.Type)
	return pointer
}

func (f *function) address(in *lir.InstGetElementPtr) *ir.Value {
	pointer := f.pointer(in.Src)
	f.require(len(in.Indices) > 0 && f.number(in.Indices[0], "the first index") == 0, "the first index must be 0: a shader cannot step past a variable")
	for _, index := range in.Indices[1:] {
		if t := pointer.Type.Elem; t.Kind == types.Struct {
			pointer = f.typed(ir.OpMember, t, uint32(f.number(index, "a member's index")), pointer)
		} else {
			pointer = f.op(ir.OpIndex, pointer, f.index(index))
		}
	}
	return pointer
}

// index narrows the i64 that LLVM's own front ends index with.
func (f *function) index(v value.Value) *ir.Value {
	index := f.operand(v)
	switch {
	case !index.Type.Kind.IsInteger() || index.Type.Kind.Bytes() == 4:
		return index
	case index.Op == ir.OpConst:
		return f.Func.Number(types.IntType, float64(f.number(v, "an index")))
	}
	return f.typed(ir.OpConvert, types.IntType, 0, index)
}

func (f *function) call(in *lir.InstCall) *ir.Value {
	named, ok := in.Callee.(*lir.Func)
	f.require(ok, "a call must name its function")
	callee := f.funcs[named]
	if callee == nil {
		intrinsic := gla.IntrinsicNamed(named.GlobalName)
		f.require(intrinsic != nil, "%s is neither defined here nor one of the %s* intrinsics", named.Ident(), gla.Prefix)
		return f.intrinsic(intrinsic, in)
	}
	f.require(len(in.Args) == len(callee.Params), "%s takes %d arguments, not %d", callee.Name, len(callee.Params), len(in.Args))
	args := make([]*ir.Value, len(in.Args))
	for i, arg := range arguments(in) {
		args[i] = f.as(arg, callee.Params[i].Type)
	}
	return f.Call(callee, args...)
}

// arguments returns a call's operands without their attributes.
func arguments(in *lir.InstCall) []value.Value {
	args := make([]value.Value, len(in.Args))
	for i, arg := range in.Args {
		if attributed, ok := arg.(*lir.Arg); ok {
			arg = attributed.Value
		}
		args[i] = arg
	}
	return args
}
