package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file makes the nodes of the tree, and folds those that are constant.

// operand is a checked expression.
type operand struct {
	// expr is nil for a string, which exists only at compile time.
	expr tree.Expr
	t    *Type
	span diag.Span
	// text is a string's.
	text     string
	writable bool
	// texel is set when the operand is a texel of a writable texture, or a part of one.
	texel *texel
	// counter gives the block that holds a buffer's counter, which comes to exist when first asked for.
	counter func() tree.Expr
}

func (x operand) constant() *ir.Constant {
	if c, ok := x.expr.(*tree.Const); ok {
		return c.Value
	}
	return nil
}

func (x operand) asValue() operand {
	x.writable, x.texel = false, nil
	return x
}

// builder makes the nodes of one source expression, folding constants as it goes. What must happen
// first, such as saving a value that is needed twice, collects in before until finish.
type builder struct {
	*checker
	span   diag.Span
	before []tree.Stmt
}

func (c *checker) builderAt(span diag.Span) *builder { return &builder{checker: c, span: span} }

func (b *builder) node(t *Type) tree.Node {
	b.spend(nodeWords, b.span)
	return tree.Node{Type: t.ir, Span: b.span}
}

func (b *builder) value(e tree.Expr, t *Type) operand { return operand{expr: e, t: t, span: b.span} }

func (b *builder) ref(v *tree.Var, t *Type, writable bool) operand {
	return operand{expr: &tree.Ref{Node: b.node(t), Var: v}, t: t, span: b.span, writable: writable}
}

func (b *builder) constant(value *ir.Constant, t *Type) operand {
	return b.value(&tree.Const{Node: b.node(t), Value: value}, t)
}

func (b *builder) number(t *Type, x float64) operand { return b.constant(ir.Number(t.ir, x), t) }

func (b *builder) zero(t *Type) operand {
	b.spend(t.count(), b.span)
	return b.constant(ir.Zero(t.ir), t)
}

func (b *builder) statement(x operand) tree.Stmt {
	if x.expr == nil {
		return nil
	}
	return &tree.Evaluate{At: tree.At{Span: b.span}, X: x.expr}
}

func (b *builder) when(condition operand, body []tree.Stmt) tree.Stmt {
	at := tree.At{Span: b.span}
	return &tree.If{At: at, Arms: []tree.Arm{{Condition: condition.expr, Body: &tree.Block{At: at, Stmts: body}}}}
}

func (b *builder) run(x operand) {
	if x.expr != nil {
		b.before = append(b.before, b.statement(x))
	}
}

// runEffects is run for a value that is dropped, and so matters only if it does something.
func (b *builder) runEffects(x operand) {
	if !isRepeatable(x.expr) {
		b.run(x)
	}
}

// finish puts what was collected before x.
func (b *builder) finish(x operand) operand {
	x.span = b.span
	if len(b.before) > 0 {
		x.expr = &tree.Sequence{Node: b.node(x.t), Before: b.before, Value: x.expr}
		b.before = nil
	}
	return x
}

// nothing finishes an expression that has no value.
func (b *builder) nothing() operand {
	e := &tree.Sequence{Node: b.node(voidType), Before: b.before}
	b.before = nil
	return b.value(e, voidType)
}

func expressions(args []operand) []tree.Expr {
	list := make([]tree.Expr, len(args))
	for i := range args {
		list[i] = args[i].expr
	}
	return list
}

// constants returns the operands' values, or nil unless they are all constant.
func constants(args []operand) []*ir.Constant {
	if slices.ContainsFunc(args, func(x operand) bool { return x.constant() == nil }) {
		return nil
	}
	values := make([]*ir.Constant, len(args))
	for i := range args {
		values[i] = args[i].constant()
	}
	return values
}

// op applies an op to operands that have the types it needs.
func (b *builder) op(op ir.Op, t *Type, args ...operand) operand { return b.opWith(op, 0, t, args...) }

func (b *builder) opWith(op ir.Op, imm uint32, t *Type, args ...operand) operand {
	if values := constants(args); len(values) > 0 && eval.Foldable(op) {
		if folded := fold(op, imm, t.ir, values); folded != nil {
			return b.constant(folded, t)
		}
	}
	return b.value(&tree.Operation{Node: b.node(t), Op: op, Imm: imm, Args: expressions(args)}, t)
}

// fold gives nil where the result is the implementation's to choose.
func fold(op ir.Op, imm uint32, t *types.Type, args []*ir.Constant) *ir.Constant {
	if t.Kind != types.Matrix || !op.Is(ir.Lanewise) && (op != ir.OpSelect || args[0].Type.IsScalar()) {
		result := eval.Fold(op, imm, t, args...)
		if result == nil || eval.Undefined(op, result, args...) {
			return nil
		}
		return result
	}
	result, columns := &ir.Constant{Type: t}, make([]*ir.Constant, len(args))
	for i := range t.Len {
		for j, arg := range args {
			columns[j] = arg.Member(i)
		}
		column := fold(op, imm, t.Elem, columns)
		if column == nil {
			return nil
		}
		result.Bits = append(result.Bits, column.Bits...)
	}
	return result
}

// construct makes an aggregate from exactly its parts, or a numeric value from the first components
// of the arguments. One scalar may fill a vector, but not a matrix.
func (b *builder) construct(t *Type, args ...operand) operand {
	values := constants(args)
	if values == nil || t.ir.HasOpaque() {
		return b.value(&tree.Construct{Node: b.node(t), Args: expressions(args)}, t)
	}
	b.spend(t.count(), b.span)
	bits := make([]uint64, 0, t.count())
	for _, value := range values {
		for _, word := range value.Bits {
			if t.isNumeric() {
				word = eval.Convert(t.scalar, value.Type.Scalar, word)
			}
			bits = append(bits, word)
		}
	}
	if len(bits) == 1 {
		return b.constant(ir.Fill(t.ir, bits[0]), t)
	}
	return b.constant(&ir.Constant{Type: t.ir, Bits: bits[:t.count()]}, t)
}

func (b *builder) gather(t *Type, count int, part func(i int) operand) operand {
	b.spend(count*partWords, b.span)
	parts := make([]operand, count)
	for i := range parts {
		parts[i] = part(i)
	}
	return b.construct(t, parts...)
}

func (b *builder) aggregate(t *Type, part func(i int) operand) operand {
	return b.gather(t, t.parts(), part)
}

// components builds a numeric value from its scalars, row by row.
func (b *builder) components(t *Type, scalar func(i int) operand) operand {
	return b.gather(t, t.count(), scalar)
}

func (b *builder) matrix(t *Type, cell func(row, column int) operand) operand {
	return b.components(t, func(i int) operand { return cell(i/t.columns, i%t.columns) })
}

func (b *builder) not(x operand) operand { return b.op(ir.OpNot, x.t, x) }

// store assigns a value of the right type to a place in memory.
func (b *builder) store(target, value operand) operand {
	return b.value(&tree.Assign{Node: b.node(target.t), Target: target.expr, Value: value.expr}, target.t)
}

// withOutput applies an op with two results, and stores the second.
func (b *builder) withOutput(op ir.Op, x, output operand) operand {
	return b.value(&tree.Operation{Node: b.node(x.t), Op: op, Args: []tree.Expr{x.expr}, Outs: []tree.Expr{output.expr}}, x.t)
}
