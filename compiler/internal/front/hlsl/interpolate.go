package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the EvaluateAttribute intrinsics, which need an input itself where HLSL passes a copy.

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

// snappedOffset counts sixteenths of a pixel.
func (b *builder) snappedOffset(offset operand) operand {
	t := offset.t.withScalar(types.Float)
	return b.op(ir.OpMul, t, b.convert(b.signedNibbles(offset), t), b.number(t, 1.0/16))
}

// traceInterpolations points each reachable interpolation at the input that its operand was copied from.
func (e *entry) traceInterpolations(sites []callSite) {
	if len(e.interpolations) == 0 {
		return
	}
	callsOf := map[*function][]callSite{}
	for _, site := range sites {
		callsOf[site.callee] = append(callsOf[site.callee], site)
	}
	for _, use := range e.interpolations {
		if use.within != nil && use.within.visit != reached {
			continue
		}
		operand := use.operation.Args[0]
		if input := e.origin(use.within, operand, callsOf); input != nil && input.variable.Type == use.operation.Type {
			use.operation.Args[0] = &tree.Ref{Node: *operand.Info(), Var: input.variable}
		} else {
			e.errors.Errorf(operand.Info().Span, "only an input of the entry point can be evaluated again").
				Note("it may be passed to other functions as an argument, if every call passes the same input")
		}
	}
}

// origin follows a part of a parameter of f up through the calls of f, to the entry point.
func (e *entry) origin(f *function, x tree.Expr, callsOf map[*function][]callSite) *varying {
	e.spend(len(e.varyings), x.Info().Span)
	v, path := constantPath(x, nil)
	for v != nil && f != nil && f != e.main {
		index := slices.Index(f.tree.Params, v)
		if index < 0 {
			return nil
		}
		e.spend(len(callsOf[f])*nodeWords, x.Info().Span)
		var caller *function
		var outer *tree.Var
		var outerPath []int
		for _, site := range callsOf[f] {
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
