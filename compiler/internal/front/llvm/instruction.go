package llvm

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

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
	if f.values[result] = v; v.ID >= known && !v.Op.Is(ir.Floats) {
		f.annotate(v)
	}
}

func (f *function) translate(instruction lir.Instruction) *ir.Value {
	switch in := instruction.(type) {
	case *lir.InstAlloca:
		f.require(in.NElems == nil, "an alloca makes one value; give it an array type")
		t := f.memberType(in.ElemType, f.hint())
		f.requireValueType(t)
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

// part reads the instructions that take vectors and aggregates apart and put them together.
func (f *function) part(instruction lir.Instruction) *ir.Value {
	switch in := instruction.(type) {
	case *lir.InstExtractElement:
		vector, index := f.hinted(in.X, f.hint()), f.index(in.Index)
		if lane, ok := constantLane(vector, index); ok {
			return f.typed(ir.OpExtract, vector.Type, lane, vector)
		}
		return f.op(ir.OpExtractDynamic, vector, index)
	case *lir.InstInsertElement:
		vector := f.as(in.X, f.typeOf(in.Type(), f.linked(in.X, in.Elem)))
		scalar, index := f.as(in.Elem, vector.Type.Elem), f.index(in.Index)
		if lane, ok := constantLane(vector, index); ok {
			return f.typed(ir.OpInsert, vector.Type, lane, vector, scalar)
		}
		return f.op(ir.OpInsertDynamic, vector, scalar, index)
	case *lir.InstExtractValue:
		v := f.hinted(in.X, hint{leaf: f.hint().leaf})
		for _, i := range in.Indices {
			v = f.extract(v, i)
		}
		return v
	case *lir.InstInsertValue:
		return f.insert(f.hinted(in.X, f.hint()), in.Elem, in.Indices)
	case *lir.InstShuffleVector:
		return f.shuffle(in)
	}
	return nil
}

func constantLane(vector, index *ir.Value) (uint32, bool) {
	if c := index.Constant(); c != nil && vector.Type.Kind == types.Vector && c.Type.Kind.IsInteger() && c.Bits[0] < uint64(vector.Type.Len) {
		return uint32(c.Bits[0]), true
	}
	return 0, false
}

func (f *function) requirePart(t *types.Type, i uint64) {
	f.require(i < uint64(t.Members()), "%s has no part %d", t, int64(i))
}

func (f *function) extract(composite *ir.Value, i uint64) *ir.Value {
	f.requirePart(composite.Type, i)
	return f.typed(ir.OpExtract, composite.Type, uint32(i), composite)
}

func (f *function) insert(composite *ir.Value, part value.Value, path []uint64) *ir.Value {
	f.requirePart(composite.Type, path[0])
	var member *ir.Value
	if len(path) == 1 {
		member = f.as(part, composite.Type.Member(int(path[0])))
	} else {
		member = f.insert(f.extract(composite, path[0]), part, path[1:])
	}
	return f.typed(ir.OpInsert, composite.Type, uint32(path[0]), composite, member)
}

func (f *function) shuffle(in *lir.InstShuffleVector) *ir.Value {
	h := f.linked(in.X, in.Y)
	t, result := f.typeOf(in.X.Type(), h), f.typeOf(in.Type(), h)
	f.require(t.Kind == types.Vector, "shufflevector takes vectors")
	sources := [2]*ir.Value{f.as(in.X, t), f.as(in.Y, t)}
	var lanes []*ir.Value
	for _, i := range f.indices(in.Mask, 2*t.Len) {
		lanes = append(lanes, f.extract(sources[i/t.Len], uint64(i%t.Len)))
	}
	return f.typed(ir.OpConstruct, result, 0, lanes...)
}

// indices reads a constant vector of lane numbers.
func (f *function) indices(v value.Value, bound int) (lanes []int) {
	t := f.ownType(v)
	f.require(isLiteral(v) && t.Kind == types.Vector && t.Scalar == types.Int, "the lanes must be a constant vector of i32")
	for _, lane := range f.constantOf(v.(constant.Constant), t).Bits {
		f.require(lane < uint64(bound), "there is no lane %d", int32(lane))
		lanes = append(lanes, int(lane))
	}
	return lanes
}
