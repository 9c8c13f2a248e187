package hlsl

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file parses expressions.

type precedence uint8

const (
	logicalOr precedence = iota + 1
	logicalAnd
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	equality
	relational
	shift
	additive
	multiplicative
)

type binaryOperator struct {
	op ir.Op
	precedence
}

var binaryOperators = [preprocess.KindCount]binaryOperator{
	preprocess.OrOr: {ir.OpOr, logicalOr}, preprocess.AndAnd: {ir.OpAnd, logicalAnd},
	preprocess.Pipe: {ir.OpOr, bitwiseOr}, preprocess.Caret: {ir.OpXor, bitwiseXor}, preprocess.Amp: {ir.OpAnd, bitwiseAnd},
	preprocess.Equal: {ir.OpEq, equality}, preprocess.NotEqual: {ir.OpNe, equality},
	preprocess.Less: {ir.OpLt, relational}, preprocess.Greater: {ir.OpGt, relational},
	preprocess.LessEqual: {ir.OpLe, relational}, preprocess.GreaterEqual: {ir.OpGe, relational},
	preprocess.Shl: {ir.OpShl, shift}, preprocess.Shr: {ir.OpShr, shift},
	preprocess.Plus: {ir.OpAdd, additive}, preprocess.Minus: {ir.OpSub, additive},
	preprocess.Star: {ir.OpMul, multiplicative}, preprocess.Slash: {ir.OpDiv, multiplicative}, preprocess.Percent: {ir.OpRem, multiplicative},
}

// compounded gives the operator inside each compound assignment, ++ and --.
var compounded = [preprocess.KindCount]preprocess.Kind{
	preprocess.PlusAssign: preprocess.Plus, preprocess.MinusAssign: preprocess.Minus, preprocess.StarAssign: preprocess.Star,
	preprocess.SlashAssign: preprocess.Slash, preprocess.PercentAssign: preprocess.Percent,
	preprocess.ShlAssign: preprocess.Shl, preprocess.ShrAssign: preprocess.Shr,
	preprocess.AmpAssign: preprocess.Amp, preprocess.CaretAssign: preprocess.Caret, preprocess.PipeAssign: preprocess.Pipe,
	preprocess.Inc: preprocess.Plus, preprocess.Dec: preprocess.Minus,
}

func (c *checker) expression() operand {
	x := c.assignment()
	if !c.at(preprocess.Comma) {
		return x
	}
	b := c.builderAt(x.span)
	for c.accept(preprocess.Comma) {
		if x.constant() == nil {
			b.run(x)
		}
		x = c.assignment()
	}
	b.span = c.since(b.span)
	return b.finish(x.asValue())
}

func (c *checker) assignment() operand {
	c.descend()
	x := c.assignmentTo(c.conditional())
	c.ascend()
	return x
}

// assignmentTo reads the operator and the value of an assignment, if one follows x.
func (c *checker) assignmentTo(x operand) operand {
	operator := c.peek()
	if operator.Kind < preprocess.Assign || operator.Kind > preprocess.PipeAssign {
		return x
	}
	c.take()
	y := c.assignment()
	b := c.builderAt(x.span.To(y.span))
	if operator.Kind == preprocess.Assign {
		return b.assign(x, y)
	}
	return b.update(operator, x, y, false)
}

// conditional reads a chain of ?: with a loop.
func (c *checker) conditional() operand {
	x := c.binary(logicalOr)
	if !c.at(preprocess.Question) {
		return x
	}
	start := x.span
	var arms []choice
	for c.accept(preprocess.Question) {
		arms = append(arms, choice{x, c.expression()})
		c.expect(preprocess.Colon)
		x = c.assignmentTo(c.binary(logicalOr))
	}
	return c.builderAt(c.since(start)).selectChain(arms, x)
}

func (c *checker) binary(least precedence) operand {
	x := c.unary()
	for binaryOperators[c.peek().Kind].precedence >= least {
		operator := c.take()
		y := c.binary(binaryOperators[operator.Kind].precedence + 1)
		x = c.builderAt(x.span.To(y.span)).binary(operator, x, y)
	}
	return x
}

func (c *checker) unary() operand {
	switch operator := c.peek(); operator.Kind {
	case preprocess.Plus, preprocess.Minus, preprocess.Bang, preprocess.Tilde, preprocess.Inc, preprocess.Dec:
		c.take()
		if operator.Kind == preprocess.Minus && c.peek().Text == "2147483648" {
			// Without its sign, this literal would be a uint.
			return c.builderAt(operator.Span.To(c.take().Span)).number(intType, math.MinInt32)
		}
		x := c.nestedUnary()
		b := c.builderAt(operator.Span.To(x.span))
		if compounded[operator.Kind] != preprocess.EOF {
			return b.update(operator, x, b.number(intType, 1), false)
		}
		return b.unary(operator, x)
	case preprocess.LParen:
		if t := c.castType(); t != nil {
			x := c.nestedUnary()
			return c.builderAt(operator.Span.To(x.span)).cast(x, t)
		}
	}
	return c.postfix(c.primary())
}

func (c *checker) nestedUnary() operand {
	c.descend()
	x := c.unary()
	c.ascend()
	return x
}

// castType reads "(type)". It gives nil, and takes nothing, at any other parenthesis.
func (c *checker) castType() *Type {
	first := 1
	for c.modifierAhead(first) {
		first++
	}
	size, isType := c.typeAhead(first)
	if !isType || c.ahead(c.pastTemplate(first+size)).Kind == preprocess.LParen {
		return nil
	}
	c.next += first
	t := c.dimensions(c.typeName())
	c.expect(preprocess.RParen)
	return t
}

// pastTemplate skips any <arguments> that start n tokens on.
func (c *checker) pastTemplate(n int) int {
	if c.ahead(n).Kind != preprocess.Less {
		return n
	}
	for c.ahead(n).Kind != preprocess.Greater && c.ahead(n).Kind != preprocess.Semicolon && c.ahead(n).Kind != preprocess.EOF {
		n++
	}
	return n + 1
}

func (c *checker) postfix(x operand) operand {
	// Neither a method's object nor a sequence's value is on the tree's spine, and a texel's parts are a
	// chain of closures, so all count as nesting.
	defer func(depth int) { c.depth = depth }(c.depth)
	for {
		if _, isSequence := x.expr.(*tree.Sequence); isSequence || x.texel != nil {
			c.descend()
		}
		switch operator := c.peek(); operator.Kind {
		case preprocess.LBracket:
			index := c.subscript()
			x = c.builderAt(c.since(x.span)).index(x, index)
		case preprocess.Dot:
			c.take()
			x = c.selection(x, c.expect(preprocess.Ident))
		case preprocess.Inc, preprocess.Dec:
			b := c.builderAt(x.span.To(c.take().Span))
			x = b.update(operator, x, b.number(intType, 1), true)
		default:
			return x
		}
	}
}

func (c *checker) subscript() operand {
	c.expect(preprocess.LBracket)
	index := c.expression()
	c.expect(preprocess.RBracket)
	return index
}

func (c *checker) selection(x operand, name token) operand {
	switch {
	case c.at(preprocess.LParen):
		c.descend()
		args := c.arguments()
		return c.builderAt(c.since(x.span)).method(x, name, args)
	case x.t.class == textureClass && (name.Text == "mips" || name.Text == "sample"):
		c.descend()
		level := c.subscript()
		place := c.subscript()
		return c.builderAt(c.since(x.span)).texelAtLevel(x, name, level, place)
	}
	return c.builderAt(x.span.To(name.Span)).member(x, name)
}

func (c *checker) arguments() (args []operand) {
	c.expect(preprocess.LParen)
	c.list(preprocess.RParen, func() { args = append(args, c.assignment()) })
	return args
}

func (c *checker) primary() operand {
	switch start := c.peek(); start.Kind {
	case preprocess.Number:
		return c.literal(c.take())
	case preprocess.String:
		return c.stringLiteral()
	case preprocess.LParen:
		c.take()
		x := c.expression()
		x.span = start.Span.To(c.expect(preprocess.RParen).Span)
		return x
	case preprocess.Ident, preprocess.ColonColon:
		return c.named(start)
	}
	c.unexpected("an expression")
	return operand{}
}

func (c *checker) named(start token) operand {
	switch b := c.builderAt(start.Span); {
	case c.acceptWord("true"):
		return b.number(boolType, 1)
	case c.acceptWord("false"):
		return b.number(boolType, 0)
	case start.Text == "this" && c.function != nil && c.function.self != nil:
		c.take()
		return b.this()
	}
	found, size := c.resolveAhead(0, variableSymbol)
	name, called := c.ahead(size-1), c.ahead(size).Kind == preprocess.LParen
	if found != nil && !called {
		c.next += size
		return found.variable(c.builderAt(c.since(start.Span)))
	}
	overloads, _ := c.resolveAhead(0, functionSymbol)
	if overloads == nil && c.constructorAhead(name, size) {
		t := c.typeName()
		args := c.arguments()
		return c.builderAt(c.since(start.Span)).constructor(t, args)
	}
	if !called || size > 1 && overloads == nil {
		c.undeclared(name, overloads != nil)
	}
	c.next += size
	args := c.arguments()
	return c.builderAt(c.since(start.Span)).callNamed(name, overloads, args)
}

func (c *checker) constructorAhead(name token, size int) bool {
	declared, _ := c.resolveAhead(0, typeSymbol)
	return declared != nil || size == 1 && (c.numericNamed(name.Text) != nil || name.Text == "vector" || name.Text == "matrix")
}

func (c *checker) undeclared(name token, isFunction bool) {
	switch {
	case name.Kind != preprocess.Ident || isKeyword(name.Text):
		c.fail(name.Span, "expected an expression, found %s", describe(name))
	case isFunction:
		c.fail(name.Span, "the function '%s' needs arguments in parentheses", name.Text)
	}
	c.fail(name.Span, "'%s' is not declared", name.Text)
}
