package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Constants and specialisation constants.

func (e *emitter) constant(c *ir.Constant) *node { return e.constantIn(c, form{}) }

// number returns the scalar, vector or matrix whose every component is x.
func (e *emitter) number(t *types.Type, x float64) *node { return e.constant(ir.Number(t, x)) }

func (e *emitter) unsigned(n uint32) *node { return e.constant(ir.Fill(types.UintType, uint64(n))) }

func (e *emitter) constantIn(c *ir.Constant, f form) *node {
	t := c.Type
	var n *node
	switch {
	case t.Kind == types.Bool && !f.hosted:
		n = e.staticValue(spv.OpConstantFalse-spv.Op(c.Bits[0]), t, f)
	case t.IsScalar():
		n = e.staticValue(spv.OpConstant, t, f, appendLiteral(make([]uint32, 0, 2), t.Kind, c.Bits[0])...)
	case t.IsAggregate() && c.IsZero():
		return e.zero(t, f)
	default:
		parts := make([]uint32, t.Members())
		for i := range parts {
			parts[i] = e.constantIn(c.Member(i), e.memberForm(f, t, i)).Result
		}
		n = e.staticValue(spv.OpConstantComposite, t, f, parts...)
	}
	n.constant = c
	return n
}

// zero returns the value whose every scalar is zero, without laying it flat.
func (e *emitter) zero(t *types.Type, f form) *node {
	if t.IsAggregate() {
		return e.staticValue(spv.OpConstantNull, t, f)
	}
	return e.constantIn(ir.Zero(t), f)
}

func (e *emitter) staticValue(op spv.Op, t *types.Type, f form, operands ...uint32) *node {
	// A hosted bool and a uint are one SPIR-V type and two of ours, so they must be two nodes.
	n, _ := e.share(&e.globals, wordOf(f.hosted), op, e.typeID(t, f), operands...)
	n.t, n.form = t, f
	n.traits |= static
	return n
}

func appendLiteral(words []uint32, kind types.Kind, bits uint64) []uint32 {
	if kind.Bytes() == 8 {
		return append(words, uint32(bits), uint32(bits>>32))
	}
	return append(words, uint32(bits))
}

// undefined returns a value that does not matter. Zero does no harm, but SPIRV-Cross cannot spell the
// zero of an array that specialisation sizes.
func (e *emitter) undefined(t *types.Type) *node {
	if !e.contentsOf(t).specLengths {
		return e.zero(t, form{})
	}
	n, _ := e.share(&e.globals, 0, spv.OpUndef, e.plainType(t))
	n.t = t
	return n
}

// declareSpecs declares the specialisation constants, and the expressions on them that SPIR-V can
// evaluate ahead of time. Each function computes the others for itself.
func (e *emitter) declareSpecs() {
	e.scoped(func() {
		for _, s := range e.m.Specs {
			done := e.declaring(s.Span)
			n := e.evaluateSpec(s)
			if s.Name != "" && n.is(static) && n.constant == nil {
				n.origin = e.origin
				e.name(target{id: n.Result}, s.Name)
			}
			done()
		}
	})
	e.code = nil
}

func (e *emitter) computeRemainingSpecs() {
	for _, s := range e.m.Specs {
		if !e.specs[s].is(static) {
			done := e.declaring(s.Span)
			e.evaluateSpec(s)
			done()
		}
	}
}

func (e *emitter) evaluateSpec(s *ir.Spec) (n *node) {
	switch {
	case s.Op != ir.OpConst:
		args := make([]*node, len(s.Args))
		for i, arg := range s.Args {
			args[i] = e.spec(arg)
		}
		e.specialising = true
		n = e.compute(s.Op, s.Imm, s.Default.Type, args)
		e.specialising = false
	case s.ID.IsSet():
		n = e.specConstant(s.Default, s.ID)
	default:
		n = e.constant(s.Default)
	}
	e.specs[s] = n
	return n
}

func (e *emitter) spec(s *ir.Spec) *node {
	if n := e.specs[s]; n != nil {
		return n
	}
	return e.evaluateSpec(s)
}

func (e *emitter) specConstant(value *ir.Constant, id types.Optional) (n *node) {
	t := value.Type
	if t == types.BoolType {
		n = e.add(&e.globals, spv.OpSpecConstantFalse-spv.Op(value.Bits[0]), e.plainType(t), true)
	} else {
		n = e.add(&e.globals, spv.OpSpecConstant, e.plainType(t), true, appendLiteral(nil, t.Kind, value.Bits[0])...)
	}
	n.t, n.traits = t, static
	e.decorate(target{id: n.Result}, spv.DecorationSpecId, uint32(id.Value()))
	return n
}

// specialised returns an instruction as a specialisation constant, or nil if SPIR-V has no such form.
func (e *emitter) specialised(op spv.Op, t *types.Type, operands []uint32) *node {
	in, allStatic := spv.Instruction{Op: op, Operands: slices.Clone(operands)}, true
	in.EachID(func(id *uint32) { allStatic = allStatic && e.definitions[*id].is(static) })
	if !allStatic {
		return nil
	}
	switch op {
	case spv.OpCompositeConstruct:
		if len(operands) == t.Members() {
			return e.staticValue(spv.OpSpecConstantComposite, t, form{}, operands...)
		}
	case spv.OpBitcast:
		if from := e.definitions[operands[0]].t; from.Scalar.IsInteger() && t.Scalar.IsInteger() && from.Len == t.Len {
			return e.specialised(spv.OpIAdd, t, []uint32{operands[0], e.number(t, 0).Result})
		}
	case spv.OpSConvert, spv.OpFConvert, spv.OpSNegate, spv.OpNot, spv.OpIAdd, spv.OpISub, spv.OpIMul, spv.OpUDiv, spv.OpSDiv,
		spv.OpUMod, spv.OpSRem, spv.OpSMod, spv.OpShiftRightLogical, spv.OpShiftRightArithmetic, spv.OpShiftLeftLogical,
		spv.OpBitwiseOr, spv.OpBitwiseXor, spv.OpBitwiseAnd, spv.OpVectorShuffle, spv.OpCompositeExtract, spv.OpCompositeInsert,
		spv.OpLogicalOr, spv.OpLogicalAnd, spv.OpLogicalNot, spv.OpLogicalEqual, spv.OpLogicalNotEqual, spv.OpSelect,
		spv.OpIEqual, spv.OpINotEqual, spv.OpULessThan, spv.OpSLessThan, spv.OpUGreaterThan, spv.OpSGreaterThan,
		spv.OpULessThanEqual, spv.OpSLessThanEqual, spv.OpUGreaterThanEqual, spv.OpSGreaterThanEqual:
		return e.staticValue(spv.OpSpecConstantOp, t, form{}, append([]uint32{uint32(op)}, operands...)...)
	}
	return nil
}
