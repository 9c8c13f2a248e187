package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// An op that the target lacks is spelt with others, and those in turn, until the target has them all.
// Most have a line in formulas.go; the rest are here and in decompose_*.go. Results stay within the
// accuracy that GLSL asks of the op. This runs late, so that constants have folded as the op itself.
var decompose = &pass{
	Info:   Info{"decompose", "Spells each operation that the target lacks with ones that it has."},
	onFunc: decomposeLacking,
}

type decomposer struct {
	*context
	*builder
}

func isLacking(c *context) bool {
	t := &c.Target
	return t.Lacks != ir.OpSet{} || t.Scalar || t.NoProjection || t.NoSwizzle || t.NoSelectLanes
}

func decomposeLacking(c *context, f *ir.Func) bool {
	c.tailored = true
	d := decomposer{context: c}
	return c.respell(f, func(b *builder, v *ir.Value) *ir.Value {
		d.builder = b
		return d.expand(v)
	})
}

// expand returns what replaces an instruction, or nil if the target has it or nothing can spell it.
func (d *decomposer) expand(v *ir.Value) *ir.Value {
	switch {
	case len(v.Args) == 0:
		return nil
	case v.Op == ir.OpExtract:
		return takeFromPair(v)
	case v.Op == ir.OpSample && d.Target.NoProjection:
		return d.project(v)
	case v.Op == ir.OpBitcast:
		return d.bitcast(v)
	case !d.lacks(v.Op, v.Args[0].Type):
		return nil
	case worksOnBits(v.Op):
		d.needFullPrecision()
	case d.Precision == types.Low:
		// The steps of a formula may pass the range of lowp even where its result does not.
		d.Precision = types.Medium
	}
	if with := d.special(v); with != nil {
		return with
	}
	return d.byFormula(v)
}

// needFullPrecision keeps the steps that work on a value's bits from being done in fewer.
func (d *decomposer) needFullPrecision() {
	if d.module.Version.IsES() || d.Precision != types.NoPrecision {
		d.Precision = types.High
	}
}

// do builds an op, or its decomposition. It spreads scalars beside vectors.
func (d *decomposer) do(op ir.Op, args ...*ir.Value) *ir.Value {
	if wide := slices.IndexFunc(args, func(arg *ir.Value) bool { return !arg.Type.IsScalar() }); wide >= 0 && op.Is(ir.Lanewise) {
		shape := args[wide].Type
		for i, arg := range args {
			args[i] = d.Splat(shape, arg)
		}
	}
	return d.finish(d.Op(op, args...))
}

// finish folds or decomposes the instruction that was built last, if it can or must.
func (d *decomposer) finish(last *ir.Value) *ir.Value {
	if constant := d.fold(last); constant != last {
		return constant
	}
	d.Region.Values = d.Region.Values[:len(d.Region.Values)-1]
	if with := d.expand(last); with != nil {
		return with
	}
	return d.Append(last)
}

func (d *decomposer) number(like *ir.Value, x float64) *ir.Value { return d.Func.Number(like.Type, x) }

// with builds an op whose second operand is a number.
func (d *decomposer) with(op ir.Op, a *ir.Value, x float64) *ir.Value {
	return d.do(op, a, d.number(a, x))
}

// pick returns some lanes of a vector.
func (d *decomposer) pick(v *ir.Value, lanes ...int) *ir.Value {
	t := types.VectorOf(v.Type.Scalar, len(lanes))
	if t.IsScalar() || d.lacks(ir.OpSwizzle, v.Type) {
		return d.build(t, func(i int) *ir.Value { return d.part(v, lanes[i]) })
	}
	return d.Swizzle(v, ir.LanesOf(lanes...))
}

// reduce combines the lanes of a scalar or vector from left to right.
func (d *decomposer) reduce(op ir.Op, v *ir.Value) *ir.Value {
	all := d.part(v, 0)
	for i := 1; i < v.Type.Len; i++ {
		all = d.do(op, all, d.part(v, i))
	}
	return all
}

func (d *decomposer) special(v *ir.Value) *ir.Value {
	a, b := v.Args[0], v.Args[len(v.Args)-1]
	switch v.Op {
	case ir.OpMin, ir.OpMax:
		return d.besideConstant(v)
	case ir.OpNot, ir.OpSelect:
		return d.byLane(v)
	case ir.OpSwizzle, ir.OpMultiInsert:
		return d.build(v.Type, func(i int) *ir.Value { return d.part(v, i) })
	case ir.OpAny:
		return d.reduce(ir.OpOr, a)
	case ir.OpAll:
		return d.reduce(ir.OpAnd, a)
	case ir.OpDot:
		return d.reduce(ir.OpAdd, d.do(ir.OpMul, a, b))
	case ir.OpLength:
		if a.Type.IsScalar() {
			return d.do(ir.OpAbs, a)
		}
	case ir.OpCross:
		return d.do(ir.OpSub, d.do(ir.OpMul, d.pick(a, 1, 2, 0), d.pick(b, 2, 0, 1)), d.do(ir.OpMul, d.pick(b, 1, 2, 0), d.pick(a, 2, 0, 1)))
	case ir.OpNormalize3D:
		return d.do(ir.OpDiv, a, d.do(ir.OpLength, d.pick(a, 0, 1, 2)))
	case ir.OpLit:
		return d.lit(a)
	case ir.OpFwidth:
		return d.do(ir.OpAdd, d.do(ir.OpAbs, d.WithImm(ir.OpDFdx, v.Imm, a)), d.do(ir.OpAbs, d.WithImm(ir.OpDFdy, v.Imm, a)))
	case ir.OpMatMul, ir.OpOuterProduct, ir.OpTranspose, ir.OpDeterminant, ir.OpInverse:
		return d.matrixOp(v, a, b)
	case ir.OpDiscardIf:
		return d.discardIf(v)
	case ir.OpSwitch:
		return d.switchToIfs(v)
	}
	return d.numberFormat(v)
}

// besideConstant lets a constant win over a NaN, as GPUs do. The formulas let the second operand win.
func (d *decomposer) besideConstant(v *ir.Value) *ir.Value {
	a, b := v.Args[0], v.Args[1]
	switch {
	case a.Op != ir.OpConst:
		return nil
	case v.Op == ir.OpMin:
		return d.do(ir.OpSelect, d.do(ir.OpLt, b, a), b, a)
	}
	return d.do(ir.OpSelect, d.do(ir.OpGt, b, a), b, a)
}

func (d *decomposer) lit(a *ir.Value) *ir.Value {
	diffuse, specular := d.part(a, 0), d.part(a, 1)
	one := d.number(diffuse, 1)
	facing := d.do(ir.OpAnd, d.with(ir.OpGe, diffuse, 0), d.with(ir.OpGe, specular, 0))
	highlight := d.do(ir.OpSelect, facing, d.do(ir.OpPow, specular, d.part(a, 3)), d.number(diffuse, 0))
	return d.construct(a.Type, one, d.with(ir.OpMax, diffuse, 0), highlight, one)
}

// project divides the coordinate, and any depth reference within it, by its last lane.
func (d *decomposer) project(v *ir.Value) *ir.Value {
	if ir.Texturing(v.Imm)&ir.TexProjective == 0 {
		return nil
	}
	coordinate, resource := v.Args[1], v.Args[0].Type.Resource
	lanes := []int{0, 1, 2}
	if !resource.Shadow {
		lanes = lanes[:resource.Axes()]
	}
	// The lookup has the precision of its sampler, which says nothing of the coordinate's.
	d.Precision = max(d.Precision, coordinate.Precision)
	v.Args[1] = d.do(ir.OpDiv, d.pick(coordinate, lanes...), d.part(coordinate, coordinate.Type.Len-1))
	v.Imm &^= uint32(ir.TexProjective)
	return v
}

func (d *decomposer) discardIf(v *ir.Value) *ir.Value {
	test := d.Control(ir.OpIf, v.Args[0])
	test.Region(ir.Then).Values = []*ir.Value{d.Func.NewValue(ir.OpDiscard, types.VoidType, v.Loc)}
	test.Region(ir.Else).Values = []*ir.Value{d.Func.NewBranch(ir.OpExit, test, v.Loc)}
	return remove(v)
}

// switchToIfs turns a switch into a Block of one If a case. A case that falls through leaves its If,
// and the next If is entered because that one was.
func (d *decomposer) switchToIfs(v *ir.Value) *ir.Value {
	control, selector, args := v.Control(), v.Args[0], v.Args[1:]
	outer, body := d.Region, &ir.Region{}
	d.Region = body
	replacePhis(control.Regions[0].Params, args)
	args = args[len(control.Regions[0].Params):]
	var fallen *ir.Value
	for i, r := range control.Regions {
		var next []*ir.Value
		if i+1 < len(control.Regions) {
			next = control.Regions[i+1].Params
		}
		r.Params = nil
		if i == len(control.Regions)-1 {
			// Every selector that comes this far belongs to the last case.
			body.Values = append(body.Values, r.Values...)
			break
		}
		entered := d.selects(selector, control.Cases, i)
		if fallen != nil {
			entered = d.do(ir.OpOr, fallen, entered)
		}
		test := d.Control(ir.OpIf, entered)
		test.Control().Regions[ir.Then], test.Control().Results = r, next
		test.Region(ir.Else).Values = []*ir.Value{d.Func.NewBranch(ir.OpExit, test, v.Loc, args[:len(next)]...)}
		args, fallen = args[len(next):], nil
		if end := r.Terminator(); end.Op == ir.OpFallthrough {
			end.SetBranch(ir.OpExit, test)
			end.Imm, fallen = 0, entered
		}
	}
	d.Region = outer
	v.Op, v.Args, control.Regions, control.Cases = ir.OpBlock, nil, []*ir.Region{body}, nil
	return v
}

// selects builds the test for entering a case, given that no earlier case has taken the selector away.
func (d *decomposer) selects(selector *ir.Value, cases []ir.Case, i int) *ir.Value {
	compare, combine, named := ir.OpEq, ir.OpOr, cases[i:i+1]
	if cases[i].Default {
		compare, combine, named = ir.OpNe, ir.OpAnd, cases[i+1:]
	}
	var all *ir.Value
	for _, c := range named {
		for _, label := range c.Values {
			if test := d.do(compare, selector, d.Func.Const(ir.Fill(selector.Type, label))); all == nil {
				all = test
			} else {
				all = d.do(combine, all, test)
			}
		}
	}
	return all
}
