package glsl

import (
	"fmt"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// specBuilder turns an expression into specs. Its methods return nil for what SPIR-V cannot specialise.
type specBuilder struct {
	span  diag.Span
	depth int
	// made interns specs, so that arrays sized by the same expression have the same type.
	made map[string]*ir.Spec
}

func (b specBuilder) of(e tree.Expr) *ir.Spec {
	if b.depth++; b.depth > diag.MaxNesting {
		return nil
	}
	t := typeOf(e)
	switch e := e.(type) {
	case *tree.Const:
		return b.plain(e.Value)
	case *tree.SpecConst:
		return e.Spec
	case *tree.Operation:
		return b.operation(e)
	case *tree.Construct:
		return b.construct(e)
	case *tree.Member:
		return b.apply(ir.OpExtract, uint32(e.Field), t, b.of(e.X))
	case *tree.Index:
		if at := constantOf(e.Index); at != nil && at.Int(0) < int64(typeOf(e.X).Len) {
			return b.apply(ir.OpExtract, uint32(at.Int(0)), t, b.of(e.X))
		}
	case *tree.Swizzle:
		return b.swizzle(e)
	case *tree.Logical:
		return b.apply(pick(e.Or, ir.OpOr, ir.OpAnd), 0, t, b.of(e.X), b.of(e.Y))
	case *tree.Equal:
		if operand := typeOf(e.X); operand.IsScalar() && !operand.Kind.IsFloat() {
			return b.apply(pick(e.Negated, ir.OpNe, ir.OpEq), 0, t, b.of(e.X), b.of(e.Y))
		}
	case *tree.Conditional:
		if t.IsScalarOrVector() && len(e.Arms) <= diag.MaxNesting {
			spec := b.of(e.Else)
			for _, arm := range slices.Backward(e.Arms) {
				spec = b.apply(ir.OpSelect, 0, t, b.spread(b.of(arm.Condition), t), b.of(arm.Value), spec)
			}
			return spec
		}
	}
	return nil
}

func pick(first bool, a, b ir.Op) ir.Op {
	if first {
		return a
	}
	return b
}

func (b specBuilder) plain(value *ir.Constant) *ir.Spec {
	spec := &ir.Spec{Op: ir.OpConst, Default: value, Span: b.span}
	if !value.Type.IsScalar() {
		return spec
	}
	return b.intern(fmt.Sprint(value.Type, value.Bits), spec)
}

func (b specBuilder) intern(key string, spec *ir.Spec) *ir.Spec {
	if b.made[key] == nil {
		b.made[key] = spec
	}
	return b.made[key]
}

// apply returns nil if any operand is.
func (b specBuilder) apply(op ir.Op, imm uint32, t *types.Type, args ...*ir.Spec) *ir.Spec {
	if slices.Contains(args, nil) {
		return nil
	}
	defaults, isPlain := make([]*ir.Constant, len(args)), true
	for i, arg := range args {
		defaults[i], isPlain = arg.Default, isPlain && arg.Op == ir.OpConst && !arg.ID.IsSet()
	}
	value := eval.Fold(op, imm, t, defaults...)
	if isPlain {
		return b.plain(value)
	}
	key := fmt.Appendf(nil, "%d %d %p", op, imm, t)
	for _, arg := range args {
		key = fmt.Appendf(key, " %p", arg)
	}
	return b.intern(string(key), &ir.Spec{Op: op, Imm: imm, Args: args, Default: value, Span: b.span})
}

func (b specBuilder) operation(e *tree.Operation) *ir.Spec {
	if e.Op < ir.OpNeg || e.Op > ir.OpGe || e.Op == ir.OpMod || typeOf(e.Args[0]).Scalar.IsFloat() {
		return nil
	}
	args := make([]*ir.Spec, len(e.Args))
	for i, arg := range e.Args {
		args[i] = b.spread(b.of(arg), e.Type)
	}
	return b.apply(e.Op, e.Imm, e.Type, args...)
}

// spread repeats a scalar in each lane of a vector's shape.
func (b specBuilder) spread(spec *ir.Spec, shape *types.Type) *ir.Spec {
	if spec == nil || !spec.Default.Type.IsScalar() || shape.IsScalar() {
		return spec
	}
	return b.apply(ir.OpConstruct, 0, shape.WithScalar(spec.Default.Type.Kind), slices.Repeat([]*ir.Spec{spec}, shape.Len)...)
}

func (b specBuilder) swizzle(e *tree.Swizzle) *ir.Spec {
	whole := b.of(e.X)
	if e.Type.IsScalar() {
		return b.component(whole, e.Lanes.At(0))
	}
	if typeOf(e.X).IsScalar() {
		return b.spread(whole, e.Type)
	}
	return b.apply(ir.OpSwizzle, uint32(e.Lanes), e.Type, whole)
}

// component returns a scalar of a numeric value that is laid flat.
func (b specBuilder) component(spec *ir.Spec, i int) *ir.Spec {
	for spec != nil && !spec.Default.Type.IsScalar() {
		part := spec.Default.Type.Elem
		spec, i = b.apply(ir.OpExtract, uint32(i/part.Scalars()), part, spec), i%part.Scalars()
	}
	return spec
}

// convert changes a scalar's kind, which SPIR-V cannot do between floats and the rest.
func (b specBuilder) convert(spec *ir.Spec, to *types.Type) *ir.Spec {
	if spec == nil || spec.Default.Type == to {
		return spec
	}
	converted := b.apply(ir.OpConvert, 0, to, spec)
	if converted.Op == ir.OpConvert && to.Kind.IsFloat() != spec.Default.Type.Kind.IsFloat() {
		return nil
	}
	return converted
}

func (b specBuilder) construct(e *tree.Construct) *ir.Spec {
	t, args := e.Type, make([]*ir.Spec, len(e.Args))
	for i, arg := range e.Args {
		args[i] = b.of(arg)
	}
	if t.IsAggregate() {
		return b.apply(ir.OpConstruct, 0, t, args...)
	}
	scalarType, parts := types.ScalarOf(t.Scalar), make([]*ir.Spec, t.Scalars())
	for i := range parts {
		if arg, component, filler := sourceOfComponent(t, e.Args, i); arg < 0 {
			parts[i] = b.plain(ir.Number(scalarType, float64(filler)))
		} else {
			parts[i] = b.convert(b.component(args[arg], component), scalarType)
		}
	}
	if t.IsScalar() {
		return parts[0]
	}
	if t.Kind == types.Matrix {
		var columns []*ir.Spec
		for column := range slices.Chunk(parts, t.Rows()) {
			columns = append(columns, b.apply(ir.OpConstruct, 0, t.Elem, column...))
		}
		parts = columns
	}
	return b.apply(ir.OpConstruct, 0, t, parts...)
}
