package lower

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// typed is a value with the tree's type for it.
type typed struct {
	value *ir.Value
	t     *types.Type
}

// leafOperation evaluates an operation that has no operands, or takes the address of its first.
func (l *lowering) leafOperation(e *tree.Operation) *ir.Value {
	if len(e.Args) == 0 {
		return l.operation(e, nil)
	}
	place := l.evaluate(e.Args[0])
	l.atNode(place.node)
	if place.pointer == nil {
		place.pointer = l.inMemory(e.Args[0], place)
	}
	if place.lanes.Len() < 2 || place.dynamic != nil {
		return l.operation(e, l.arguments(operand{node: place.node, value: l.address(place)}, e.Args[1:]))
	}
	// Several lanes have no address, so the whole input is interpolated and then swizzled.
	whole := *e
	whole.Type = place.pointer.Type.Elem
	return l.Swizzle(l.operation(&whole, l.arguments(operand{node: place.node, value: place.pointer}, e.Args[1:])), place.lanes)
}

func (l *lowering) operation(e *tree.Operation, args []typed) *ir.Value {
	if len(e.Outs) == 0 {
		l.atNode(&e.Node)
		return l.apply(e.Op, e.Imm, e.Type, args)
	}
	outs := make([]operand, len(e.Outs))
	for i, out := range e.Outs {
		outs[i] = l.evaluate(out)
	}
	l.atNode(&e.Node)
	pair := l.WithImm(e.Op, e.Imm, values(nil, args)...)
	firstOut := 2 - len(outs)
	for i, out := range outs {
		part := l.Extract(pair, firstOut+i)
		l.write(out, l.convert(out.node.Type, typed{part, part.Type}))
	}
	if firstOut == 0 {
		return nil
	}
	return l.Extract(pair, 0)
}

func values(list []*ir.Value, args []typed) []*ir.Value {
	for _, arg := range args {
		list = append(list, arg.value)
	}
	return list
}

// apply does an op by the rules of tree.Operation.
func (l *lowering) apply(op ir.Op, imm uint32, result *types.Type, args []typed) *ir.Value {
	var buffer [4]*ir.Value
	operands := values(buffer[:0], args)
	byLanes := op.Is(ir.Lanewise) || op == ir.OpSelect && !args[0].t.IsScalar()
	switch {
	case byLanes && result.Kind == types.Matrix && !takesWhole(op, result, args):
		return l.byColumns(op, imm, result, args)
	case byLanes:
		for i, operand := range operands {
			operands[i] = l.Splat(result, operand)
		}
	case (op == ir.OpAny || op == ir.OpAll) && args[0].t.IsScalar():
		return operands[0]
	}
	if (op == ir.OpConvert || op == ir.OpBitcast) && operands[0].Type == result {
		return operands[0]
	}
	return l.Typed(op, l.irType(result), imm, operands...)
}

// takesWhole reports whether a component-wise op works on these matrices as they are.
func takesWhole(op ir.Op, result *types.Type, args []typed) bool {
	switch op {
	case ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpConvert:
		return result.Scalar.IsFloat() && !slices.ContainsFunc(args, func(arg typed) bool { return !arg.t.Scalar.IsFloat() })
	}
	return false
}

func (l *lowering) byColumns(op ir.Op, imm uint32, result *types.Type, args []typed) *ir.Value {
	columns := make([]*ir.Value, result.Len)
	for i := range columns {
		columnArgs := slices.Clone(args)
		for j, arg := range args {
			if arg.t.Kind == types.Matrix {
				columnArgs[j] = typed{l.Extract(arg.value, i), arg.t.Elem}
			}
		}
		columns[i] = l.apply(op, imm, result.Elem, columnArgs)
	}
	return l.Construct(l.irType(result), columns...)
}

func (l *lowering) comparison(e *tree.Equal, x, y *ir.Value) *ir.Value {
	const instructionsPerScalar = 4
	l.expectInstructions(instructionsPerScalar*x.Type.Scalars(), e.Span)
	l.atNode(&e.Node)
	l.Precision = max(l.Precision, e.X.Info().Precision, e.Y.Info().Precision)
	return l.equal(x, y, e.Negated)
}

// equal compares two whole values, part by part.
func (l *lowering) equal(x, y *ir.Value, negated bool) *ir.Value {
	compare, reduce, join := ir.OpEq, ir.OpAll, ir.OpAnd
	if negated {
		compare, reduce, join = ir.OpNe, ir.OpAny, ir.OpOr
	}
	switch {
	case x.Type.IsScalar():
		return l.Op(compare, x, y)
	case x.Type.Kind == types.Vector:
		return l.plain(reduce, l.Op(compare, x, y))
	case x.Type.Members() == 0:
		return l.Func.Const(ir.Boolean(!negated))
	}
	var result *ir.Value
	precision := l.Precision
	for i := range x.Type.Members() {
		a, b := l.Extract(x, i), l.Extract(y, i)
		l.Precision = max(precision, a.Precision, b.Precision)
		if part := l.equal(a, b, negated); result == nil {
			result = part
		} else {
			result = l.plain(join, result, part)
		}
	}
	return result
}

// plain does an op on bools, which have no precision.
func (l *lowering) plain(op ir.Op, args ...*ir.Value) *ir.Value {
	v := l.Op(op, args...)
	v.Precision = types.NoPrecision
	return v
}
