package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// builtin rewrites an operation for which GLSL, or this version, has no function or operator.
func (r *raiser) builtin(v *ir.Value) *ir.Value {
	t := v.Type
	r.span = r.module.Location(v.Loc).Span
	switch v.Op {
	case ir.OpSaturate:
		return r.Op(ir.OpClamp, v.Args[0], r.Func.Number(t, 0), r.Func.Number(t, 1))
	case ir.OpRem:
		if t.Scalar.IsFloat() {
			turns := r.Op(ir.OpTrunc, r.Op(ir.OpDiv, v.Args...))
			return r.Op(ir.OpSub, v.Args[0], r.Op(ir.OpMul, v.Args[1], turns))
		}
	case ir.OpMod:
		if t.Scalar.IsSigned() {
			return r.signedModulus(v.Args[0], v.Args[1])
		}
	case ir.OpShl, ir.OpShr:
		if count := v.Args[1]; count.Type.Scalar.Bytes() == 8 {
			v.Args[1] = r.narrowCount(count)
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		if t.Kind == types.Vector && t.Scalar == types.Bool {
			return r.byLanes(v)
		}
	case ir.OpConstruct:
		if t.Kind == types.Matrix && r.version.AtLeast(120, 300) {
			return r.croppedMatrix(v)
		}
	case ir.OpBitcast:
		return r.bitcast(v.Args[0], t)
	case ir.OpDFdx, ir.OpDFdy, ir.OpFwidth:
		if r.version.IsES() || r.version.Number < 400 && !r.hasSpelling(v) {
			v.Imm = uint32(ir.AnyFineness)
		}
	case ir.OpEmitVertex, ir.OpEndPrimitive:
		if len(v.Args) > 0 && v.Args[0].Op == ir.OpConst {
			stream := v.Args[0].Constant()
			v.Args[0] = r.Func.Number(types.IntType, float64(stream.Int(0)))
			if stream.IsZero() && !r.has(&vertexStreams) {
				v.Args = nil
			} else if !r.isSource {
				r.need(&vertexStreams)
			}
		}
	case ir.OpInterpolateAtCentroid, ir.OpInterpolateAtSample, ir.OpInterpolateAtOffset:
		return r.interpolation(v)
	case ir.OpBarrier:
		return r.barrier(v)
	case ir.OpSample:
		return r.lookup(v)
	}
	return v
}

// signedModulus does without %, which GLSL leaves undefined for a negative operand.
func (r *raiser) signedModulus(x, y *ir.Value) *ir.Value {
	rest := r.Op(ir.OpSub, x, r.Op(ir.OpMul, y, r.Op(ir.OpDiv, x, y)))
	hasOtherSign := r.Op(ir.OpLt, r.Op(ir.OpMul, rest, r.Op(ir.OpSign, y)), r.Func.Number(x.Type, 0))
	return r.Op(ir.OpAdd, rest, r.Op(ir.OpMul, y, r.Convert(x.Type.Scalar, hasOtherSign)))
}

// narrowCount gives the count of a shift 32 bits, since Mesa takes no more.
func (r *raiser) narrowCount(count *ir.Value) *ir.Value {
	if c := count.Constant(); c != nil && c.IsUniform() {
		return r.Func.Number(count.Type.WithScalar(types.Int), float64(c.Bits[0]&63))
	}
	return r.Convert(types.Int, count)
}

func (r *raiser) byLanes(v *ir.Value) *ir.Value {
	lanes, args := make([]*ir.Value, v.Type.Len), make([]*ir.Value, len(v.Args))
	for lane := range lanes {
		for i, arg := range v.Args {
			args[i] = r.Extract(arg, lane)
		}
		lanes[lane] = r.Op(v.Op, args...)
	}
	r.noteNewValues(v)
	for _, arg := range v.Args {
		r.note(arg).operandOf += 2
	}
	return r.Construct(v.Type, lanes...)
}

// croppedMatrix restores mat3(m), where each column is the top of the same column of a larger matrix.
func (r *raiser) croppedMatrix(v *ir.Value) *ir.Value {
	var whole *ir.Value
	for i, column := range v.Args {
		if column.Op != ir.OpSwizzle || ir.Lanes(column.Imm) != ir.FirstLanes(v.Type.Rows()) {
			return v
		}
		from := matrixOfColumn(column.Args[0], i)
		if from == nil || whole != nil && !samePlace(from, whole) {
			return v
		}
		whole = from
	}
	if whole.Type.Kind == types.Pointer {
		whole = r.Load(whole)
	}
	return r.Typed(ir.OpConvert, v.Type, 0, whole)
}

// matrixOfColumn returns the matrix that v is column i of, or the address of one that never changes, or nil.
func matrixOfColumn(v *ir.Value, i int) *ir.Value {
	switch {
	case v.Op == ir.OpExtract && int(v.Imm) == i:
	case v.Op == ir.OpLoad && v.Effects()&ir.Reads == 0 && v.Args[0].Op == ir.OpIndex && v.Args[0].Args[1].Op == ir.OpConst &&
		v.Args[0].Args[1].Constant().Int(0) == int64(i):
		v = v.Args[0]
	default:
		return nil
	}
	if valueType(v.Args[0]).Kind != types.Matrix {
		return nil
	}
	return v.Args[0]
}

// bitcast reinterprets in the steps that GLSL has functions for: widths change only through uvec2.
func (r *raiser) bitcast(x *ir.Value, t *types.Type) *ir.Value {
	from := x.Type
	switch {
	case from == t:
		return x
	case from.Scalar.Bytes() == t.Scalar.Bytes():
		return r.Typed(ir.OpBitcast, t, 0, x)
	}
	pair := types.VectorOf(types.Uint, 2)
	var parts []*ir.Value
	if from.Scalar.Bytes() == 8 {
		for lane := range from.Scalars() {
			parts = append(parts, r.Typed(ir.OpBitcast, pair, 0, r.unsignedIfInteger(r.Extract(x, lane))))
		}
		return r.bitcast(r.Construct(t.WithScalar(types.Uint), parts...), t)
	}
	wide, words := types.ScalarOf(types.Uint64), r.bitcast(x, from.WithScalar(types.Uint))
	if t.Scalar == types.Double {
		wide = types.DoubleType
	}
	for lane := range t.Scalars() {
		parts = append(parts, r.Typed(ir.OpBitcast, wide, 0, r.Swizzle(words, ir.LanesOf(2*lane, 2*lane+1))))
	}
	return r.bitcast(r.Construct(t.WithScalar(wide.Kind), parts...), t)
}

func (r *raiser) unsignedIfInteger(x *ir.Value) *ir.Value {
	if x.Type.Kind == types.Int64 {
		return r.Convert(types.Uint64, x)
	}
	return x
}

// interpolation takes a whole vector and then picks the lane, since only from 4.40 may the operand be a lane.
func (r *raiser) interpolation(v *ir.Value) *ir.Value {
	lane := v.Args[0]
	if r.version.AtLeast(440, 0) || lane.Op != ir.OpIndex || lane.Args[0].Type.Elem.Kind != types.Vector {
		return v
	}
	return r.Op(ir.OpExtractDynamic, r.Op(v.Op, append(lane.Args[:1:1], v.Args[1:]...)...), lane.Args[1])
}

// barrier orders at least the memory that was asked for, with the barriers that GLSL has.
func (r *raiser) barrier(v *ir.Value) *ir.Value {
	if r.spell(v).Name != "" {
		return v
	}
	asked, isCompute := ir.Barrier(v.Imm), r.module.Stage == types.Compute
	add := func(b ir.Barrier) { r.WithImm(ir.OpBarrier, uint32(b)) }
	switch memory := asked & ir.OrdersAll; {
	case memory == 0:
	case isCompute && memory == ir.OrdersShared:
		add(ir.OrdersShared)
	case isCompute && asked&ir.WorkgroupScope != 0:
		add(ir.GroupMemoryBarrier)
	case memory&ir.OrdersShared != 0:
		add(ir.OrdersAll)
	default:
		for _, kind := range [...]ir.Barrier{ir.OrdersBuffers, ir.OrdersImages, ir.OrdersCounters} {
			if memory&kind != 0 {
				add(kind)
			}
		}
	}
	if asked&ir.Synchronise != 0 && isCompute {
		add(ir.ComputeBarrier)
	} else if asked&ir.Synchronise != 0 {
		add(ir.Synchronise)
	}
	return nil
}
