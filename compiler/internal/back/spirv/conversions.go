package spirv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// convert returns a scalar or vector with another kind of component, by value.
func (e *emitter) convert(t *types.Type, n *node) *node {
	from, to := n.t.Scalar, t.Scalar
	switch {
	case from == types.Bool:
		return e.choose(n, e.number(t, 1), e.number(t, 0))
	case to == types.Bool:
		return e.compute(ir.OpNe, 0, t, []*node{n, e.number(n.t, 0)})
	case from.IsFloat() && to.IsFloat():
		return e.pure(spv.OpFConvert, t, n)
	case from.IsFloat() && to.IsSigned():
		return e.pure(spv.OpConvertFToS, t, n)
	case from.IsFloat():
		return e.pure(spv.OpConvertFToU, t, n)
	case to.IsFloat() && from.IsSigned():
		return e.pure(spv.OpConvertSToF, t, e.ignoringSign(n))
	case to.IsFloat():
		return e.pure(spv.OpConvertUToF, t, e.ignoringSign(n))
	case from.Bytes() == to.Bytes():
		return e.bitcast(t, n)
	}
	// The width changes first, keeping the sign.
	resized := otherWidth[from]
	if from.IsSigned() {
		return e.bitcast(t, e.pure(spv.OpSConvert, t.WithScalar(resized), n))
	}
	return e.bitcast(t, e.pure(spv.OpUConvert, t.WithScalar(resized), n))
}

var otherWidth = [...]types.Kind{types.Int: types.Int64, types.Uint: types.Uint64, types.Int64: types.Int, types.Uint64: types.Uint}

func (e *emitter) bitcast(t *types.Type, n *node) *node {
	halves := types.VectorOf(types.Uint, 2)
	switch {
	case n.t == t:
		return n
	case n.t == halves && t == types.DoubleType:
		return e.pure(spv.Extended+spv.GLSLPackDouble2x32, t, n)
	case n.t == types.DoubleType && t == halves:
		return e.pure(spv.Extended+spv.GLSLUnpackDouble2x32, t, n)
	case differOnlyInSign(n.t, t) && takesEitherSign(n.Op):
		// The instruction can yield the other sign itself.
		return e.pureIn(n.Op, t, form{}, n.Operands...)
	}
	return e.pure(spv.OpBitcast, t, n)
}

func differOnlyInSign(a, b *types.Type) bool {
	return a.Scalar.IsInteger() && b.Scalar.IsInteger() && a.Len == b.Len && a.Scalar.Bytes() == b.Scalar.Bytes()
}

// takesEitherSign reports whether an instruction's integers may be of either sign, whatever it makes of them.
func takesEitherSign(op spv.Op) bool {
	switch op {
	case spv.OpIAdd, spv.OpISub, spv.OpIMul, spv.OpBitwiseAnd, spv.OpBitwiseOr, spv.OpBitwiseXor:
		return true
	}
	return spv.OpIEqual <= op && op <= spv.OpSLessThanEqual
}

// ignoringSign returns an integer from before a change of its sign.
func (e *emitter) ignoringSign(n *node) *node {
	if n.Op == spv.OpBitcast && differOnlyInSign(n.t, e.operand(n, 0).t) {
		return e.operand(n, 0)
	}
	return n
}
