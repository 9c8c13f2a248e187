package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Selection for the ops that only compute.

// compute selects a pure op.
func (e *emitter) compute(op ir.Op, imm uint32, t *types.Type, args []*node) *node {
	switch op {
	case ir.OpConstruct:
		return e.construct(t, args...)
	case ir.OpSplat:
		return e.splat(t, args[0])
	case ir.OpExtract:
		return e.extract(args[0], int(imm))
	case ir.OpInsert:
		return e.insert(args[0], args[1], int(imm))
	case ir.OpExtractDynamic:
		return e.pure(spv.OpVectorExtractDynamic, t, args[0], e.ignoringSign(args[1]))
	case ir.OpInsertDynamic:
		return e.pure(spv.OpVectorInsertDynamic, t, args[0], args[1], e.ignoringSign(args[2]))
	case ir.OpSwizzle:
		return e.swizzle(args[0], ir.Lanes(imm))
	case ir.OpMultiInsert:
		return e.multiInsert(args[0], args[1], ir.Lanes(imm))
	case ir.OpSelect:
		return e.choose(args[0], args[1], args[2])
	case ir.OpBitcast:
		return e.bitcast(t, args[0])
	case ir.OpMatMul:
		return e.product(t, args[0], args[1])
	case ir.OpMul:
		if scaled := e.scale(t, args); scaled != nil {
			return scaled
		}
	}
	switch {
	case t.Kind == types.Matrix && op.Is(ir.Lanewise):
		return e.byParts(t, func(i int) *node { return e.compute(op, imm, t.Elem, e.extractEach(args, i)) })
	case op == ir.OpConvert:
		return e.convert(t, args[0])
	}
	if n := e.expand(op, t, args); n != nil {
		return n
	}
	code := spv.Spell(op, args[0].t.Scalar)
	if code == 0 {
		e.refuse("SPIR-V has no " + op.String() + " of " + args[0].t.String())
		return e.undefined(t)
	}
	if takesEitherSign(code) {
		for i, arg := range args {
			args[i] = e.ignoringSign(arg)
		}
	}
	return e.pure(code, t, args...)
}

// apply is compute for an op without an immediate, whose result has the type of its first operand.
func (e *emitter) apply(op ir.Op, args ...*node) *node { return e.compute(op, 0, args[0].t, args) }

// partsToMake stops counting once link is sure to refuse the size, since more would only cost time.
func partsToMake(t *types.Type) int { return min(t.Members(), spv.MaxOperands+1) }

func (e *emitter) byParts(t *types.Type, part func(i int) *node) *node {
	parts := make([]*node, partsToMake(t))
	for i := range parts {
		parts[i] = part(i)
	}
	return e.construct(t, parts...)
}

func (e *emitter) extractEach(wholes []*node, i int) []*node {
	parts := make([]*node, len(wholes))
	for j, whole := range wholes {
		parts[j] = e.extract(whole, i)
	}
	return parts
}

func (e *emitter) choose(condition, ifTrue, ifFalse *node) *node {
	if condition.Op == spv.OpLogicalNot {
		condition, ifTrue, ifFalse = e.operand(condition, 0), ifFalse, ifTrue
	}
	switch t := ifTrue.t; {
	case condition.t.Kind == types.Vector:
	case t.IsScalarOrVector():
		condition = e.splat(t.WithScalar(types.Bool), condition)
	case e.specialising:
		return e.byParts(t, func(i int) *node { return e.choose(condition, e.extract(ifTrue, i), e.extract(ifFalse, i)) })
	default:
		return e.selectByBranch(condition, ifTrue, ifFalse)
	}
	return e.pure(spv.OpSelect, ifTrue.t, condition, ifTrue, ifFalse)
}

func (e *emitter) product(t *types.Type, a, b *node) *node {
	switch {
	case a.t.Kind == types.Vector:
		return e.pure(spv.OpVectorTimesMatrix, t, a, b)
	case b.t.Kind == types.Vector:
		return e.pure(spv.OpMatrixTimesVector, t, a, b)
	}
	return e.pure(spv.OpMatrixTimesMatrix, t, a, b)
}

// scale multiplies by a scalar without spreading it first, or returns nil.
func (e *emitter) scale(t *types.Type, factors []*node) *node {
	for i := 1; i >= 0 && t.Scalar.IsFloat(); i-- {
		switch scalar := e.splatted(factors[i]); {
		case scalar != nil && t.Kind == types.Matrix:
			return e.pure(spv.OpMatrixTimesScalar, t, factors[1-i], scalar)
		case scalar != nil && scalar.constant == nil:
			return e.pure(spv.OpVectorTimesScalar, t, factors[1-i], scalar)
		}
	}
	return nil
}

// fuse selects Fma for a sum with a product that nothing else uses, or returns nil. Without
// NoContraction, SPIR-V allows the same results of either form.
func (e *emitter) fuse(sum *ir.Value) *node {
	const fixed = ir.Precise | ir.Invariant
	if sum.Op != ir.OpAdd && sum.Op != ir.OpSub || !sum.Type.Scalar.IsFloat() || sum.Type.Kind == types.Matrix || sum.Flags&fixed != 0 {
		return nil
	}
	for i, product := range sum.Args {
		if product.Op != ir.OpMul || e.soleUser(product) == nil || product.Flags&fixed != 0 || product.Precision != sum.Precision {
			continue
		}
		// Spreading a scalar for this product alone would cost what fusing saves.
		if e.held(product).Op == spv.OpVectorTimesScalar && !slices.ContainsFunc(product.Args, e.isSharedSplat) {
			continue
		}
		operands := []*node{e.value(product.Args[0]), e.value(product.Args[1]), e.value(sum.Args[1-i])}
		if sum.Op == ir.OpAdd || i == 0 && e.negateOne(operands[2:]) || i == 1 && e.negateOne(operands[:2]) {
			return e.pure(spv.Extended+spv.GLSLFma, sum.Type, operands...)
		}
	}
	return nil
}

func (e *emitter) isSharedSplat(v *ir.Value) bool {
	return v.Op == ir.OpSplat && e.uses[v.ID].count > 1
}

// negateOne negates the first of some floats that it can without an instruction, if there is one.
func (e *emitter) negateOne(floats []*node) bool {
	for i, n := range floats {
		if n.Op == spv.OpFNegate {
			floats[i] = e.operand(n, 0)
			return true
		} else if n.constant != nil {
			negated := ir.Zero(n.t)
			for lane, bits := range n.constant.Bits {
				negated.Bits[lane] = bits ^ 1<<(8*n.t.Scalar.Bytes()-1)
			}
			floats[i] = e.constant(negated)
			return true
		}
	}
	return false
}
