package spirv

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// expand selects the ops that SPIR-V lacks, or lacks for these operands. It returns nil for the others.
func (e *emitter) expand(op ir.Op, t *types.Type, args []*node) *node {
	x := args[0]
	switch scalar, unsigned := x.t.IsScalar(), x.t.Scalar.IsUnsigned(); {
	case (op == ir.OpAny || op == ir.OpAll) && scalar, op == ir.OpAbs && unsigned:
		return x
	case op == ir.OpSign && unsigned:
		return e.apply(ir.OpMin, x, e.number(t, 1))
	case op == ir.OpDot && scalar:
		return e.apply(ir.OpMul, args...)
	case (op == ir.OpAddCarry || op == ir.OpSubBorrow) && !unsigned:
		uints := x.t.WithScalar(types.Uint)
		pair := e.compute(op, 0, types.PairOf(uints, uints), []*node{e.bitcast(uints, x), e.bitcast(uints, args[1])})
		return e.byParts(t, func(i int) *node { return e.bitcast(x.t, e.extract(pair, i)) })
	}
	switch op {
	case ir.OpSaturate:
		return e.apply(ir.OpClamp, x, e.number(t, 0), e.number(t, 1))
	case ir.OpExp10:
		return e.apply(ir.OpPow, e.number(t, 10), x)
	case ir.OpLog10:
		return e.apply(ir.OpMul, e.apply(ir.OpLog2, x), e.number(t, math.Ln2/math.Ln10))
	case ir.OpPowi:
		return e.integerPower(x, args[1])
	case ir.OpNormalize3D:
		return e.apply(ir.OpDiv, x, e.splat(t, e.pure(spv.Extended+spv.GLSLLength, t.Elem, e.swizzle(x, ir.FirstLanes(3)))))
	case ir.OpLit:
		return e.lit(x)
	case ir.OpFixedTransform:
		return e.product(t, args[1], x)
	case ir.OpMulExtended:
		lowThenHigh := e.pure(spv.Spell(op, x.t.Scalar), t, args...)
		return e.byParts(t, func(i int) *node { return e.extract(lowThenHigh, 1-i) })
	}
	return nil
}

func (e *emitter) compare(op ir.Op, n *node, with float64) *node {
	return e.compute(op, 0, n.t.WithScalar(types.Bool), []*node{n, e.number(n.t, with)})
}

// integerPower raises the magnitude, since Pow is undefined for a negative base and for 0 to the 0.
func (e *emitter) integerPower(base, exponent *node) *node {
	magnitude := e.apply(ir.OpPow, e.apply(ir.OpAbs, base), e.convert(base.t, exponent))
	odd := e.compare(ir.OpNe, e.apply(ir.OpAnd, exponent, e.number(exponent.t, 1)), 0)
	signed := e.choose(e.apply(ir.OpAnd, odd, e.compare(ir.OpLt, base, 0)), e.apply(ir.OpNeg, magnitude), magnitude)
	return e.choose(e.compare(ir.OpEq, exponent, 0), e.number(base.t, 1), signed)
}

func (e *emitter) lit(x *node) *node {
	diffuse, specular := e.extract(x, 0), e.extract(x, 1)
	zero, one := e.number(types.FloatType, 0), e.number(types.FloatType, 1)
	unlit := e.apply(ir.OpOr, e.compare(ir.OpLt, diffuse, 0), e.compare(ir.OpLt, specular, 0))
	return e.construct(x.t, one, e.apply(ir.OpMax, diffuse, zero), e.choose(unlit, zero, e.apply(ir.OpPow, specular, e.extract(x, 3))), one)
}
