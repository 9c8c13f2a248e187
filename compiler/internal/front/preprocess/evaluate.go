package preprocess

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

var precedences = [KindCount]uint8{
	OrOr: 1, AndAnd: 2, Pipe: 3, Caret: 4, Amp: 5, Equal: 6, NotEqual: 6,
	Less: 7, Greater: 7, LessEqual: 7, GreaterEqual: 7, Shl: 8, Shr: 8,
	Plus: 9, Minus: 9, Star: 10, Slash: 10, Percent: 10,
}

// evaluator computes the integer expression of an #if or #line, once its macros are expanded.
// Its methods' live is false in an operand that && or || makes irrelevant, where only syntax counts.
type evaluator struct {
	*preprocessor
	input  *line
	depth  int
	failed bool
}

func (p *preprocessor) evaluate(l *line) (value int64, ok bool) {
	e := evaluator{preprocessor: p, input: l, failed: p.result.Abandoned}
	value = e.choice(true)
	return value, !e.failed
}

func (e *evaluator) fail(at Token, format string, args ...any) int64 {
	if !e.failed {
		e.errors.Errorf(at.Span, format, args...)
	}
	e.failed = true
	return 0
}

func (e *evaluator) need(kind Kind) {
	if !e.failed {
		_, ok := e.expect(e.input, kind, "'"+kind.String()+"'")
		e.failed = !ok
	}
}

// nested evaluates an operand one level deeper.
func (e *evaluator) nested(at Token, operand func(bool) int64, live bool) int64 {
	if e.depth == diag.MaxNesting {
		return e.fail(at, "this expression is nested more than %d deep", diag.MaxNesting)
	}
	e.depth++
	value := operand(live)
	e.depth--
	return value
}

// choice evaluates ?:, which only HLSL has here.
func (e *evaluator) choice(live bool) int64 {
	value := e.binary(1, live)
	question := e.input.peek()
	if !e.HLSL || e.failed || !e.input.accept(Question) {
		return value
	}
	yes := e.nested(question, e.choice, live && value != 0)
	e.need(Colon)
	no := e.nested(question, e.choice, live && value == 0)
	if value != 0 {
		return yes
	}
	return no
}

func (e *evaluator) binary(least uint8, live bool) int64 {
	left := e.unary(live)
	for !e.failed && precedences[e.input.peek().Kind] >= least {
		operator := e.input.next()
		decided := operator.Kind == AndAnd && left == 0 || operator.Kind == OrOr && left != 0
		right := e.binary(precedences[operator.Kind]+1, live && !decided)
		switch kind := operator.Kind; {
		case !live:
		case right == 0 && (kind == Slash || kind == Percent):
			return e.fail(operator, "division by zero")
		case (right < 0 || right >= 64) && (kind == Shl || kind == Shr):
			return e.fail(operator, "a shift's count must be from 0 to 63")
		default:
			left = apply(kind, left, right)
		}
	}
	return left
}

func (e *evaluator) unary(live bool) int64 {
	if e.failed {
		return 0
	}
	switch token := e.input.next(); token.Kind {
	case Plus:
		return e.nested(token, e.unary, live)
	case Minus:
		return -e.nested(token, e.unary, live)
	case Tilde:
		return ^e.nested(token, e.unary, live)
	case Bang:
		return truth(e.nested(token, e.unary, live) == 0)
	case LParen:
		value := e.nested(token, e.choice, live)
		e.need(RParen)
		return value
	case Number:
		return e.number(token)
	case Ident:
		if live && e.strict() {
			return e.fail(token, "'%s' is not defined; GLSL ES does not take an undefined name for 0", token.Text)
		}
		return truth(e.HLSL && token.Text == "true")
	default:
		e.unexpected(token, "an integer expression")
		e.failed = true
		return 0
	}
}

func (e *evaluator) number(token Token) int64 {
	literal, err := ParseNumber(token.Text)
	switch {
	case err != nil:
		return e.fail(token, "%v", err)
	case literal.IsFloat || strings.Trim(literal.Suffix, "uUlL") != "":
		return e.fail(token, "the preprocessor computes only with integers, and '%s' is not one", token.Text)
	}
	return int64(literal.Int)
}

func apply(operator Kind, a, b int64) int64 {
	switch operator {
	case OrOr:
		return truth(a != 0 || b != 0)
	case AndAnd:
		return truth(a != 0 && b != 0)
	case Pipe:
		return a | b
	case Caret:
		return a ^ b
	case Amp:
		return a & b
	case Equal:
		return truth(a == b)
	case NotEqual:
		return truth(a != b)
	case Less:
		return truth(a < b)
	case Greater:
		return truth(a > b)
	case LessEqual:
		return truth(a <= b)
	case GreaterEqual:
		return truth(a >= b)
	case Shl:
		return a << uint64(b)
	case Shr:
		return a >> uint64(b)
	case Plus:
		return a + b
	case Minus:
		return a - b
	case Star:
		return a * b
	case Slash:
		return a / b
	}
	return a % b
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
