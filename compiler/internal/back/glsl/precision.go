package glsl

import (
	"cmp"
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// keepPrecision makes every operation run at its precision at least. In ES an operation takes the
// highest precision of its operands, so when a highp variable has been folded to a literal, or
// replaced by the mediump value that it held, one operand has to go through a variable again.
func (f *function) keepPrecision() {
	if !f.version.IsES() && !f.isVulkan() {
		return
	}
	for _, param := range f.code.Params {
		f.note(param).held = declared(param)
	}
	(&raiser{function: f, Builder: ir.Builder{Func: f.code}}).keepPrecisionIn(f.code.Body)
}

// declared returns the precision of a variable that holds v.
func declared(v *ir.Value) types.Precision { return cmp.Or(v.Precision, types.High) }

func (r *raiser) keepPrecisionIn(region *ir.Region) {
	for _, phi := range region.Params {
		r.note(phi).held = declared(phi)
	}
	values := region.Values
	region.Values = r.valueArena.List(len(values))[:0]
	for _, v := range values {
		r.Region = region
		r.keepPrecisionOf(v)
		r.Append(v)
		if control := v.Control(); control != nil {
			for _, inner := range control.Regions {
				r.keepPrecisionIn(inner)
			}
			r.settleResults(v)
		}
	}
}

// settleResults allows for an If that is printed as ?:, which has only the precision of its choices.
func (r *raiser) settleResults(control *ir.Value) {
	for _, result := range control.Control().Results {
		held := declared(result)
		if control.Op == ir.OpIf && len(control.Control().Results) == 1 && result.Name == "" {
			choices := types.NoPrecision
			for _, arm := range control.Control().Regions {
				if exit := arm.Terminator(); exit.Target() == control {
					choices = max(choices, r.heldBy(exit.Args[0]))
				}
			}
			held = min(held, choices)
		}
		r.note(result).held = held
	}
}

func (r *raiser) heldBy(v *ir.Value) types.Precision {
	switch {
	case v.Type.Scalar == types.Bool:
		return types.NoPrecision
	case v.Op == ir.OpSpec:
		return declared(v)
	}
	return r.note(v).held
}

// precisionSources returns the operands whose precision an operation takes, or nil if it has its own.
func precisionSources(v *ir.Value) []*ir.Value {
	switch {
	case v.Op == ir.OpShl, v.Op == ir.OpShr, v.Op == ir.OpBitfieldExtract, v.Op == ir.OpExtractDynamic:
		return v.Args[:1]
	case v.Op == ir.OpBitfieldInsert:
		return v.Args[:2]
	case v.Op < ir.OpConstruct, v.Op > ir.OpFwidth, v.Op == ir.OpFixedTransform, v.Op == ir.OpBitcast && v.Type.Scalar.IsFloat() != v.Args[0].Type.Scalar.IsFloat(),
		v.Op == ir.OpLdexp, v.Op == ir.OpFrexp, ir.OpBitReverse <= v.Op && v.Op <= ir.OpFindMSB,
		ir.OpAddCarry <= v.Op && v.Op <= ir.OpUnpackHalf2x16, isInsert(v), isHold(v), v.Type.IsAggregate() && !isPair(v),
		v.Op == ir.OpExtract && v.Args[0].Type.IsAggregate():
		return nil
	}
	return v.Args
}

// mayRound reports whether v may lose something if it is done at a precision that holds its variable
// operands. What only moves values does so when a constant among them needs more.
func mayRound(v *ir.Value, at types.Precision) bool {
	switch from := v.Args[0].Type.Scalar; v.Op {
	case ir.OpConvert:
		return from != types.Bool && v.Type.Scalar != types.Bool && from != v.Type.Scalar
	case ir.OpConstruct, ir.OpSelect:
		return slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return arg.Op == ir.OpConst && !fits(arg.Constant(), at) })
	default:
		return v.Op >= ir.OpNeg && from != types.Bool
	}
}

// fits reports whether every device holds a constant exactly at lowp, or for any other precision at mediump.
func fits(c *ir.Constant, at types.Precision) bool {
	for i := range c.Bits {
		var exact bool
		if !c.Type.Scalar.IsFloat() {
			n := max(c.Int(i), -c.Int(i))
			exact = n < 1<<8 || at != types.Low && n < 1<<15
		} else if x := math.Abs(c.Float(i)); at == types.Low {
			exact = x < 2 && math.Mod(x, 0x1p-8) == 0
		} else {
			fraction, exponent := math.Frexp(x)
			exact = math.Mod(fraction, 0x1p-11) == 0 && -14 < exponent && exponent <= 14
		}
		if !exact {
			return false
		}
	}
	return true
}

func (r *raiser) keepPrecisionOf(v *ir.Value) {
	sources := precisionSources(v)
	held, wanted := types.NoPrecision, types.NoPrecision
	for _, source := range sources {
		held, wanted = max(held, r.heldBy(source)), max(wanted, r.note(source).wanted)
	}
	switch rounds := len(sources) > 0 && held != types.High && mayRound(v, held); {
	case sources == nil:
		r.satisfyOperands(v)
		held = declared(v)
	case rounds && held == types.NoPrecision && !isComparison(v) && !isPair(v):
		wanted = max(wanted, v.Precision)
	case rounds && held < v.Precision && (held != types.NoPrecision || r.defaultPrecision(sources[0].Type) < v.Precision):
		r.widenOperand(v, sources)
		held, wanted = v.Precision, types.NoPrecision
	case held != types.NoPrecision || v.Type.Scalar == types.Bool || isPair(v):
		// A pair cannot leave it to its user, since no variable can hold one.
		r.satisfyOperands(v)
		wanted = types.NoPrecision
	}
	held = min(held, declared(v))
	if v.Name != "" {
		held, wanted = declared(v), types.NoPrecision
	}
	n := r.note(v)
	n.held, n.wanted = held, wanted
}

// satisfyOperands gives a variable to each expression of constants that v would compute too coarsely.
func (r *raiser) satisfyOperands(v *ir.Value) {
	for i, arg := range v.Args {
		wanted := r.note(arg).wanted
		if wanted == types.NoPrecision {
			continue
		}
		context := r.defaultPrecision(arg.Type)
		if v.Op == ir.OpStore {
			context = declared(v.Args[0])
		} else if v.Op.Is(ir.Branches) {
			context = declared((*v.Destination())[i])
		} else if precisionSources(v) != nil {
			context = min(context, declared(v))
		}
		if context < wanted {
			v.Args[i] = r.holdAt(v, arg, wanted)
		}
	}
}

// widenOperand puts one operand in a variable of v's precision: a constant if there is one, as in the source.
func (r *raiser) widenOperand(v *ir.Value, sources []*ir.Value) {
	if counter := r.counterUnder(v); counter != nil {
		// A variable in its place would spoil the loop's header, or an index, for WebGL 1.
		counter.Precision = max(counter.Precision, v.Precision)
		return
	}
	chosen := 0
	for i, source := range sources {
		if source.Op == ir.OpConst || source.Name != "" && sources[chosen].Op != ir.OpConst {
			chosen = i
		}
	}
	source := sources[chosen]
	if source.Name != "" && source.Op != ir.OpParam && source.Op != ir.OpLoad {
		source.Precision, r.note(source).held = v.Precision, v.Precision
		return
	}
	if c := source.Constant(); c != nil && c.IsUniform() {
		source = r.Func.Const(ir.Fill(types.ScalarOf(c.Type.Scalar), c.Bits[0]))
	}
	v.Args[chosen] = r.Splat(sources[chosen].Type, r.holdAt(v, source, v.Precision))
	r.noteNewValues(v)
}

func (r *raiser) holdAt(user, v *ir.Value, precision types.Precision) *ir.Value {
	r.Loc, r.Precision = user.Loc, precision
	held := r.hold(v)
	r.noteNewValues(user)
	return held
}

// counterUnder returns the loop counter that v combines with constants, if it does.
func (r *raiser) counterUnder(v *ir.Value) *ir.Value {
	for range maxIndexTerms {
		at := slices.IndexFunc(v.Args, func(arg *ir.Value) bool { return arg.Op != ir.OpConst })
		if at < 0 || len(precisionSources(v)) <= at {
			break
		}
		if v = v.Args[at]; r.note(v).counter {
			return v
		}
		if v.Name != "" {
			break
		}
	}
	return nil
}
