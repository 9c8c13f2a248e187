package llvm

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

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
