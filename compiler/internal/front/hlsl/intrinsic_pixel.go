package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func pixelIntrinsic(name string) intrinsic {
	switch name {
	case "ddx", "ddx_coarse", "ddx_fine":
		return func(v *invocation) operand { return v.derivative(ir.OpDFdx) }
	case "ddy", "ddy_coarse", "ddy_fine":
		return func(v *invocation) operand { return v.derivative(ir.OpDFdy) }
	case "fwidth":
		return func(v *invocation) operand { return v.derivative(ir.OpFwidth) }
	case "clip":
		return (*invocation).clip
	case "EvaluateAttributeAtCentroid", "EvaluateAttributeCentroid", "EvaluateAttributeAtSample", "EvaluateAttributeSnapped":
		return (*invocation).evaluateAttribute
	}
	return nil
}

func (v *invocation) derivative(op ir.Op) operand {
	v.restrict(v.name, types.Fragment)
	fineness := ir.AnyFineness
	if strings.HasSuffix(v.name, "_fine") {
		fineness = ir.Fine
	} else if strings.HasSuffix(v.name, "_coarse") {
		fineness = ir.Coarse
	}
	t := v.unify(1, floats)
	return v.opWith(op, uint32(fineness), t, v.args[0])
}

func (v *invocation) clip() operand {
	v.restrict(v.name, types.Fragment)
	t := v.unify(1, numbers)
	return v.op(ir.OpDiscardIf, voidType, v.reduce(v.op(ir.OpLt, t.withScalar(types.Bool), v.args[0], v.number(t, 0)), false))
}

// interpolation is a use of EvaluateAttribute. Its operand is a copy of an input until the entry
// point is known, and then becomes the input itself.
type interpolation struct {
	operation *tree.Operation
	within    *function
}

func (v *invocation) evaluateAttribute() operand {
	v.restrict(v.name, types.Fragment)
	op, rest := ir.OpInterpolateAtCentroid, []operand(nil)
	switch v.name {
	case "EvaluateAttributeAtSample":
		v.takes(2, 2)
		op, rest = ir.OpInterpolateAtSample, []operand{v.arg(1, intType)}
	case "EvaluateAttributeSnapped":
		v.takes(2, 2)
		op, rest = ir.OpInterpolateAtOffset, []operand{v.snappedOffset(v.arg(1, vectorOf(types.Int, 2)))}
	default:
		v.takes(1, 1)
	}
	input, lanes := v.args[0], ir.Lanes(0)
	if input.t.scalar != types.Float || input.t.ir.Kind == types.Matrix {
		v.mismatch()
	}
	if swizzle, ok := input.expr.(*tree.Swizzle); ok {
		input, lanes = v.value(swizzle.X, numericFrom(swizzle.X.Info().Type)), swizzle.Lanes
	}
	operation := &tree.Operation{Node: v.node(input.t), Op: op, Args: append([]tree.Expr{input.expr}, expressions(rest)...)}
	v.interpolations = append(v.interpolations, interpolation{operation, v.function})
	if lanes != 0 {
		return v.swizzle(v.value(operation, input.t), lanes)
	}
	return v.value(operation, input.t)
}

// snappedOffset takes the low four bits of each lane as a signed count of sixteenths of a pixel.
func (b *builder) snappedOffset(offset operand) operand {
	const unusedBits, steps = 28, 16
	unused, t := b.number(offset.t, unusedBits), offset.t.withScalar(types.Float)
	extended := b.op(ir.OpShr, offset.t, b.op(ir.OpShl, offset.t, offset, unused), unused)
	return b.op(ir.OpMul, t, b.convert(extended, t), b.number(t, 1.0/steps))
}

// traceInterpolations points each reachable interpolation at the input that its operand was copied from.
func (e *entry) traceInterpolations(sites []callSite) {
	for _, use := range e.interpolations {
		if use.within != nil && use.within.visit != reached {
			continue
		}
		operand := use.operation.Args[0]
		if input := e.origin(use.within, operand, sites); input != nil && input.variable.Type == use.operation.Type {
			use.operation.Args[0] = &tree.Ref{Node: *operand.Info(), Var: input.variable}
		} else {
			e.errors.Errorf(operand.Info().Span, "only an input of the entry point can be evaluated again").
				Note("it may be passed to other functions as an argument, if every call passes the same input")
		}
	}
}

// origin follows a part of a parameter of f up through the calls of f, to the entry point.
func (e *entry) origin(f *function, x tree.Expr, sites []callSite) *varying {
	v, path := constantPath(x, nil)
	for v != nil && f != nil && f != e.main {
		index := slices.Index(f.tree.Params, v)
		var caller *function
		var outer *tree.Var
		var outerPath []int
		for _, site := range sites {
			if site.callee != f || index < 0 {
				continue
			}
			root, sitePath := constantPath(site.call.Args[index], path)
			if root == nil || outer != nil && (root != outer || !slices.Equal(sitePath, outerPath)) {
				return nil
			}
			caller, outer, outerPath = site.caller, root, sitePath
		}
		f, v, path = caller, outer, outerPath
	}
	for _, input := range e.varyings {
		if v != nil && input.space == types.Input && input.parameter == v && slices.Equal(input.path, path) && input.builtin == types.NotBuiltin {
			return input
		}
	}
	return nil
}

// constantPath returns the variable that x is in, and the indices from there to x and on along rest.
func constantPath(x tree.Expr, rest []int) (*tree.Var, []int) {
	for path := slices.Clone(rest); ; x = tree.Spine(x) {
		switch n := x.(type) {
		case *tree.Ref:
			return n.Var, path
		case *tree.Member:
			path = slices.Insert(path, 0, n.Field)
		case *tree.Index:
			index, known := n.Index.(*tree.Const)
			if !known {
				return nil, nil
			}
			path = slices.Insert(path, 0, int(index.Value.Int(0)))
		default:
			return nil, nil
		}
	}
}
