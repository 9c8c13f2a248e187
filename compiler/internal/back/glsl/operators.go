package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// operator is an infix operator with its operands.
type operator struct {
	symbol      string
	binds       precedence
	left, right *ir.Value
	// leftScalar and rightScalar say that an operand is printed as the scalar that is spread over it.
	leftScalar, rightScalar bool
	// subtracts says that the right operand is a negative constant, printed without its sign.
	subtracts bool
}

type infix struct {
	symbol string
	binds  precedence
}

var (
	infixes = [ir.NumOps]infix{
		ir.OpAdd: {"+", additive}, ir.OpSub: {"-", additive}, ir.OpMul: {"*", multiplicative}, ir.OpMatMul: {"*", multiplicative},
		ir.OpDiv: {"/", multiplicative}, ir.OpRem: {"%", multiplicative}, ir.OpMod: {"%", multiplicative},
		ir.OpAnd: {"&", bitAnd}, ir.OpOr: {"|", bitOr}, ir.OpXor: {"^", bitXor}, ir.OpShl: {"<<", shift}, ir.OpShr: {">>", shift},
		ir.OpEq: {"==", equality}, ir.OpNe: {"!=", equality},
		ir.OpLt: {"<", relational}, ir.OpLe: {"<=", relational}, ir.OpGt: {">", relational}, ir.OpGe: {">=", relational},
	}
	logicalInfixes = [...]infix{ir.OpAnd: {"&&", logicalAnd}, ir.OpOr: {"||", logicalOr}, ir.OpXor: {"^^", logicalXor}}
	// opposites negate a comparison, though for floats only those of equality do.
	opposites = [...]ir.Op{ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq, ir.OpLt: ir.OpGe, ir.OpLe: ir.OpGt, ir.OpGt: ir.OpLe, ir.OpGe: ir.OpLt}
	// mirrors compare the same with the operands exchanged.
	mirrors = [...]ir.Op{ir.OpEq: ir.OpEq, ir.OpNe: ir.OpNe, ir.OpLt: ir.OpGt, ir.OpLe: ir.OpGe, ir.OpGt: ir.OpLt, ir.OpGe: ir.OpLe}
)

func (i infix) between(operands []*ir.Value) operator {
	return operator{symbol: i.symbol, binds: i.binds, left: operands[0], right: operands[1]}
}

// comparisonIn returns the comparison that a bool is printed as, which for whole vectors lies under Any or All.
func (f *function) comparisonIn(v *ir.Value) *ir.Value {
	switch {
	case isComparison(v) && v.Type.IsScalar():
		return v
	case v.Op != ir.OpAll && v.Op != ir.OpAny || !f.isExpression(v.Args[0]):
	case v.Op == ir.OpAll && v.Args[0].Op == ir.OpEq, v.Op == ir.OpAny && v.Args[0].Op == ir.OpNe:
		return v.Args[0]
	}
	return nil
}

// asOperator reports whether v is printed with an infix operator.
func (f *function) asOperator(v *ir.Value) (operator, bool) {
	if comparison := f.comparisonIn(v); comparison != nil {
		return infixes[comparison.Op].between(comparison.Args), true
	}
	switch {
	case infixes[v.Op].symbol == "", isComparison(v), v.Op == ir.OpMod && v.Type.Scalar.IsFloat():
		return operator{}, false
	case v.Type == types.BoolType:
		return logicalInfixes[v.Op].between(v.Args), true
	}
	op := infixes[v.Op].between(v.Args)
	if op.binds < additive || op.symbol == "%" {
		f.need(&bitOperators)
	}
	if v.Op != ir.OpMatMul {
		op.rightScalar = f.isSpread(op.right)
		op.leftScalar = f.isSpread(op.left) && op.binds != shift && !op.rightScalar
	}
	if c := op.right.Constant(); v.Op == ir.OpAdd && c != nil && c.IsUniform() && isNegative(c) {
		op.symbol, op.subtracts = "-", true
	}
	// Between two matrices, * is the linear product.
	return op, v.Op != ir.OpMul || v.Type.Kind != types.Matrix || op.leftScalar || op.rightScalar
}

func isNegative(c *ir.Constant) bool {
	if c.Type.Scalar.IsFloat() {
		return c.Float(0) < 0
	}
	return c.Type.Scalar.IsSigned() && c.Int(0) < 0 && c.Int(0) > -1<<31
}

// magnitude returns the word of a negative constant's first scalar, without its sign.
func magnitude(c *ir.Constant) uint64 {
	if c.Type.Scalar.IsFloat() {
		return ir.FloatBits(c.Type.Scalar, -c.Float(0))
	}
	return uint64(-c.Int(0))
}

func (f *function) binary(op operator, context precedence) {
	enclosed := f.open(op.binds, context)
	left, right := op.binds, op.binds+1
	switch {
	case op.binds <= logicalAnd:
		right = op.binds
	case op.binds <= bitAnd || op.binds == shift:
		// Few remember how these bind, so other operators inside them are enclosed.
		right = prefix
		if !f.isExpression(op.left) || infixes[op.left.Op].symbol != op.symbol {
			left = prefix
		}
	case op.binds == equality:
		left, right = shift, shift
	}
	f.maybeScalar(op.left, op.leftScalar, left)
	f.writeAll(" ", op.symbol, " ")
	f.rightOperand(op, right)
	f.close(enclosed)
}

func (f *function) rightOperand(op operator, context precedence) {
	if c := op.right.Constant(); op.subtracts {
		f.scalar(c.Type.Scalar, magnitude(c), context)
	} else {
		f.maybeScalar(op.right, op.rightScalar, context)
	}
}

func (f *function) unary(v *ir.Value, context precedence) {
	symbol, inner := "-", postfix
	switch {
	case v.Type == types.BoolType:
		f.negation(v.Args[0], context)
		return
	case v.Type.Scalar == types.Bool:
		f.call(v, context)
		return
	case v.Op == ir.OpNot:
		f.need(&bitOperators)
		symbol, inner = "~", prefix
	}
	enclosed := f.open(prefix, context)
	f.write(symbol)
	f.operand(v.Args[0], inner)
	f.close(enclosed)
}

// condition prints a bool, or its opposite.
func (f *function) condition(v *ir.Value, negated bool, context precedence) {
	if negated {
		f.negation(v, context)
	} else {
		f.operand(v, context)
	}
}

func (f *function) negation(v *ir.Value, context precedence) {
	if f.isExpression(v) {
		if v.Op == ir.OpNot {
			f.show(v)
			f.operand(v.Args[0], context)
			return
		}
		if c := f.comparisonIn(v); c != nil && (c.Op <= ir.OpNe || !c.Args[0].Type.Scalar.IsFloat()) {
			f.show(v)
			f.binary(infixes[opposites[c.Op]].between(c.Args), context)
			return
		}
	}
	enclosed := f.open(prefix, context)
	f.write("!")
	f.operand(v, prefix)
	f.close(enclosed)
}

// choice prints a Select as ?:, &&, || or mix.
func (f *function) choice(v *ir.Value, context precedence) {
	test, yes, no := v.Args[0], v.Args[1], v.Args[2]
	if !test.Type.IsScalar() {
		f.functionName(v)
		f.arguments([]*ir.Value{no, yes, test})
		return
	}
	if v.Type == types.BoolType && (yes.Op == ir.OpConst || no.Op == ir.OpConst) {
		f.shortCircuit(test, yes, no, context)
		return
	}
	enclosed := f.open(conditional, context)
	f.operand(test, logicalOr)
	f.write(" ? ")
	f.operand(yes, logicalOr)
	f.write(" : ")
	f.operand(no, conditional)
	f.close(enclosed)
}

// shortCircuit prints a choice between bools of which one is constant.
func (f *function) shortCircuit(test, yes, no *ir.Value, context precedence) {
	decided, other := no, yes
	if no.Op != ir.OpConst {
		decided, other = yes, no
	}
	op, negated := logicalInfixes[ir.OpAnd], decided == yes
	if !decided.Constant().IsZero() {
		op, negated = logicalInfixes[ir.OpOr], decided != yes
	}
	enclosed := f.open(op.binds, context)
	f.condition(test, negated, op.binds)
	f.writeAll(" ", op.symbol, " ")
	f.operand(other, op.binds)
	f.close(enclosed)
}
