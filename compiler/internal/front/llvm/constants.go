package llvm

import (
	"math"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Constants and specialisation constants.

// constantOf reads a constant as a source type. An undef part is zero.
func (r *reader) constantOf(c constant.Constant, t *types.Type) *ir.Constant {
	r.requireValueType(t)
	r.require(!t.HasOpaque(), "a %s cannot be a constant", t)
	r.unfold(t.Scalars())
	whole := ir.Zero(t)
	r.fill(whole, c)
	return whole
}

func (r *reader) fill(into *ir.Constant, c constant.Constant) {
	r.require(r.fits(into.Type, c.Type()), "the constant is %s, where %s is needed", c.Type(), into.Type)
	var parts []constant.Constant
	switch c := c.(type) {
	case *constant.ZeroInitializer, *constant.Undef, *constant.Poison:
		return
	case *constant.Int:
		r.require(c.X.BitLen() <= int(c.Typ.BitSize), "%s does not fit in %s", c.X, c.Typ)
		into.Bits[0] = c.X.Uint64()
		if c.X.Sign() < 0 {
			into.Bits[0] = ir.IntBits(into.Type.Kind, c.X.Int64())
		}
		return
	case *constant.Float:
		x, _ := c.X.Float64()
		if c.NaN {
			x = math.Copysign(math.NaN(), x)
		}
		into.Bits[0] = ir.FloatBits(into.Type.Kind, x)
		return
	case *constant.Vector:
		parts = c.Elems
	case *constant.Array:
		parts = c.Elems
	case *constant.Struct:
		parts = c.Fields
	default:
		refuse(r.at, "a constant cannot be an expression; write instructions")
	}
	r.require(len(parts) == into.Type.Members(), "a %s has %d parts, not %d", into.Type, into.Type.Members(), len(parts))
	for i, part := range parts {
		r.fill(into.Member(i), part)
	}
}

// The operands of a specialisation constant's node. Those of its op come last.
const (
	specName = iota
	specValue
	specType
	specPrecision
	specID
	specOp
	specImmediate
	specArgs
)

// spec reads a specialisation constant's node, after those of its operands.
func (r *reader) spec(n node) *ir.Spec {
	if s := r.specs[n.Tuple]; s != nil {
		return s
	}
	defer r.nest()()
	defer func(at diag.Span) { r.at = at }(r.at)
	r.at = n.span
	value := n.value(specValue)
	global, isGlobal := value.(*lir.Global)
	if isGlobal {
		n.require(global.Init != nil, "a specialisation constant needs a default value")
		value = global.Init
	}
	s := &ir.Spec{
		Name:      n.text(specName),
		Default:   r.constantOf(value, r.memberType(value.Type(), r.hintAt(n, specType))),
		Precision: n.precision(specPrecision),
		ID:        types.Some(n.within(specID, -1, math.MaxInt32)),
		Span:      n.span,
	}
	r.readSpecOp(s, n)
	n.require(isGlobal || s.Op == ir.OpConst && !s.ID.IsSet(), "a specialisation constant, or what is computed from one, needs a global")
	r.specs[n.Tuple] = s
	if isGlobal {
		r.specGlobals[global], r.module.Specs = s, append(r.module.Specs, s)
	}
	return s
}

func (r *reader) readSpecOp(s *ir.Spec, n node) {
	op, known := ir.OpNamed(n.text(specOp))
	n.require(known && !op.Is(ir.Pinned), "a constant cannot be made by %q", n.text(specOp))
	s.Op, s.Imm = op, uint32(n.within(specImmediate, 0, math.MaxInt32))
	probe := ir.Value{Op: op, Imm: s.Imm, Type: s.Default.Type}
	for i := specArgs; i < len(n.Fields); i++ {
		arg := r.spec(n.node(i))
		s.Args, probe.Args = append(s.Args, arg), append(probe.Args, &ir.Value{Op: ir.OpSpec, Type: arg.Default.Type})
	}
	n.require(op == ir.OpConst && len(s.Args) == 0 || ir.InferType(&probe) == s.Default.Type, "the operands do not suit %q", op)
}
