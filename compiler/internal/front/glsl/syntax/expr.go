package syntax

import pp "github.com/selenite/selenite/compiler/internal/front/preprocess"

// precedence of the binary operators; a higher one binds tighter.
var precedence = [pp.KindCount]uint8{
	pp.OrOr: 1, pp.XorXor: 2, pp.AndAnd: 3, pp.Pipe: 4, pp.Caret: 5, pp.Amp: 6,
	pp.Equal: 7, pp.NotEqual: 7,
	pp.Less: 8, pp.Greater: 8, pp.LessEqual: 8, pp.GreaterEqual: 8,
	pp.Shl: 9, pp.Shr: 9, pp.Plus: 10, pp.Minus: 10, pp.Star: 11, pp.Slash: 11, pp.Percent: 11,
}

func isAssignment(kind pp.Kind) bool { return pp.Assign <= kind && kind <= pp.PipeAssign }

func (p *parser) operator() Operator {
	token := p.next()
	return Operator{token.Kind, token.Span}
}

func (p *parser) expression() Expr {
	first := p.at
	x := p.assignment()
	if p.kind() != pp.Comma {
		return x
	}
	mark := p.steps.begin()
	for p.kind() == pp.Comma {
		op := p.operator()
		p.steps.push(Step{op, p.assignment()})
	}
	return p.binaries.New(Binary{p.exprFrom(first), x, p.steps.end(mark)})
}

func (p *parser) assignment() Expr {
	first := p.at
	return p.assignmentTo(p.conditional(), first)
}

func (p *parser) assignmentTo(target Expr, first int) Expr {
	if !isAssignment(p.kind()) {
		return target
	}
	op := p.operator()
	p.enter()
	value := p.assignment()
	p.depth--
	return p.assigns.New(Assign{p.exprFrom(first), op, target, value})
}

func (p *parser) conditional() Expr {
	first := p.at
	x := p.binary(1)
	if p.kind() != pp.Question {
		return x
	}
	var arms []Arm
	last := first
	p.enter()
	for p.accept(pp.Question) {
		arms = append(arms, Arm{x, p.expression()})
		p.expect(pp.Colon)
		last = p.at
		x = p.binary(1)
	}
	x = p.assignmentTo(x, last)
	p.depth--
	return &Conditional{p.exprFrom(first), arms, x}
}

// binary reads the operators of at least a precedence. Each step's right operand takes all that
// binds tighter, so the steps apply from left to right whatever their precedence.
func (p *parser) binary(lowest uint8) Expr {
	first := p.at
	x := p.unary()
	if precedence[p.kind()] < lowest {
		return x
	}
	mark := p.steps.begin()
	for precedence[p.kind()] >= lowest {
		op := p.operator()
		p.steps.push(Step{op, p.binary(precedence[op.Kind] + 1)})
	}
	return p.binaries.New(Binary{p.exprFrom(first), x, p.steps.end(mark)})
}

func (p *parser) unary() Expr {
	switch p.kind() {
	case pp.Plus, pp.Minus, pp.Bang, pp.Tilde, pp.Inc, pp.Dec:
		first := p.at
		op := p.operator()
		p.enter()
		x := p.unary()
		p.depth--
		return &Unary{expr: p.exprFrom(first), Op: op, X: x}
	}
	return p.postfix()
}

func (p *parser) postfix() Expr {
	first, depth := p.at, p.depth
	x := p.primary()
	for {
		switch p.kind() {
		case pp.LBracket:
			p.enter()
			index := p.size().X
			x = &Index{p.exprFrom(first), x, index}
		case pp.LParen:
			p.enter()
			args := p.arguments()
			x = p.calls.New(Call{p.exprFrom(first), x, args})
		case pp.Dot:
			p.at++
			p.enter()
			name := p.name()
			x = p.fields.New(Field{p.exprFrom(first), x, name})
		case pp.Inc, pp.Dec:
			p.enter()
			op := p.operator()
			x = &Unary{p.exprFrom(first), op, true, x}
		default:
			p.depth = depth
			return x
		}
	}
}

func (p *parser) arguments() []Expr {
	p.at++
	if p.emptyParentheses() {
		return nil
	}
	mark := p.exprs.begin()
	for more := true; more; more = p.accept(pp.Comma) {
		p.exprs.push(p.assignment())
	}
	if !p.accept(pp.RParen) {
		p.unexpected("',' or ')'")
	}
	return p.exprs.end(mark)
}

// emptyParentheses takes the rest of "()" or "(void)".
func (p *parser) emptyParentheses() bool {
	if p.kind() == pp.Ident && p.token().Text == "void" && p.kindAt(p.at+1) == pp.RParen {
		p.at++
	}
	return p.accept(pp.RParen)
}

func (p *parser) primary() Expr {
	first := p.at
	switch role := p.role(); {
	case p.kind() == pp.Number || role == True || role == False:
		token := p.next()
		return p.literals.New(Literal{expr{node{token.Span}}, token.Text})
	case p.kind() == pp.Ident && (role == none || role == typeName):
		token := p.next()
		return p.idents.New(Ident{expr{node{token.Span}}, token.Text})
	case role == reserved:
		p.reservedWord()
		p.at++
	case p.kind() == pp.LParen:
		return p.parenthesised()
	default:
		p.unexpected("an expression")
	}
	return &BadExpr{p.exprFrom(first)}
}

func (p *parser) parenthesised() Expr {
	first := p.at
	p.at++
	if p.role() == typeName && p.kindAt(p.at+1) == pp.RParen {
		p.fail(p.token().Span, "GLSL has no casts").Note("write %s(x)", p.token().Text)
	}
	p.enter()
	x := p.expression()
	p.depth--
	p.expect(pp.RParen)
	return p.parens.New(Paren{p.exprFrom(first), x})
}

func (p *parser) initialiser() Expr {
	first := p.at
	if !p.accept(pp.LBrace) {
		return p.assignment()
	}
	p.enter()
	mark := p.exprs.begin()
	for more := true; more; more = p.accept(pp.Comma) && p.kind() != pp.RBrace {
		p.exprs.push(p.initialiser())
	}
	p.depth--
	p.expect(pp.RBrace)
	return &List{p.exprFrom(first), p.exprs.end(mark)}
}
