package syntax

import pp "github.com/selenite/selenite/compiler/internal/front/preprocess"

func (p *parser) block() *Block {
	first := p.at
	p.expect(pp.LBrace)
	if p.lost {
		return &Block{stmt: p.stmtFrom(first)}
	}
	mark := p.stmts.begin()
	for p.kind() != pp.RBrace && p.kind() != pp.EOF && !p.errors.Full() && !p.atFunctionDefinition() {
		start := p.at
		p.stmts.push(p.statement())
		p.recover(start)
	}
	// A block that is left open reaches to whatever ends it.
	extent := p.stmtFrom(first)
	extent.Span = extent.Span.To(p.token().Span)
	switch {
	case p.accept(pp.RBrace):
	case p.kind() != pp.EOF:
		p.report(p.token().Span, "a function cannot be defined inside another").Note("is a '}' missing before this line?")
	case !p.file.Broken:
		p.report(p.tokens[first].Span, "this '{' is never closed")
	}
	return &Block{extent, p.stmts.end(mark)}
}

// atFunctionDefinition spots "type name(...) {", which ends any blocks left open.
func (p *parser) atFunctionDefinition() bool {
	return (p.role() == none || p.role() == typeName) && p.kind() == pp.Ident &&
		p.kindAt(p.at+1) == pp.Ident && p.roles[p.at+1] == none && p.kindAt(p.at+2) == pp.LParen &&
		p.kindAt(p.pastGroup(p.at+2, pp.LParen, pp.RParen)) == pp.LBrace
}

// pastGroup returns the index after the bracket that closes the one at index.
func (p *parser) pastGroup(index int, opening, closing pp.Kind) int {
	for depth := 0; ; index++ {
		switch p.kindAt(index) {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return index + 1
			}
		case pp.EOF, pp.Semicolon:
			return index
		}
	}
}

func (p *parser) statement() Stmt {
	first := p.at
	switch p.role() {
	case IfKeyword:
		return p.ifStatement()
	case For, While, Do:
		return p.loop()
	case SwitchKeyword:
		p.at++
		x := p.condition()
		p.enter()
		body := p.block()
		p.depth--
		return &Switch{p.stmtFrom(first), x, body}
	case Case, Default:
		return p.label()
	case Break, Continue, Discard, Return:
		return p.jump()
	case Else:
		p.fail(p.token().Span, "this else belongs to no if")
	}
	if p.kind() == pp.LBrace {
		p.enter()
		block := p.block()
		p.depth--
		return block
	}
	return p.simpleStatement()
}

// simpleStatement reads what may also start a for loop.
func (p *parser) simpleStatement() Stmt {
	first := p.at
	switch {
	case p.accept(pp.Semicolon):
		return &Empty{p.stmtFrom(first)}
	case p.kind() == pp.LBracket && p.kindAt(p.at+1) == pp.LBracket:
		p.fail(p.token().Span, "attributes (GL_EXT_control_flow_attributes) are not supported")
	case p.role() == reserved && p.kindAt(p.at+1) == pp.LParen:
		p.reservedWord()
		p.lost = true
	case p.atDeclaration():
		return p.declaration()
	}
	if p.lost {
		return &BadStmt{p.stmtFrom(first)}
	}
	x := p.expression()
	p.semicolon()
	return p.exprStmts.New(ExprStmt{p.stmtFrom(first), x})
}

func (p *parser) atDeclaration() bool {
	role := p.role()
	if role.isQualifier() || role == StructKeyword || role == Precision {
		return true
	}
	if p.kind() != pp.Ident || role > reserved {
		return false
	}
	after := p.at + 1
	for p.kindAt(after) == pp.LBracket {
		after = p.pastGroup(after, pp.LBracket, pp.RBracket)
	}
	return p.kindAt(after) == pp.Ident || role == typeName && p.kindAt(after) != pp.LParen
}

// body reads the statement that an if or a loop controls. Its braces are no further nesting.
func (p *parser) body() (body Stmt) {
	p.enter()
	if p.kind() == pp.LBrace {
		body = p.block()
	} else {
		body = p.statement()
	}
	p.depth--
	return body
}

func (p *parser) condition() Expr {
	p.expect(pp.LParen)
	x := p.expression()
	p.expect(pp.RParen)
	return x
}

func (p *parser) ifStatement() Stmt {
	first, s := p.at, &If{}
	for {
		start := p.at
		p.at++
		cond := p.condition()
		header := p.since(start)
		s.Branches = append(s.Branches, Branch{header, cond, p.body()})
		if p.role() != Else {
			break
		}
		p.at++
		if p.role() != IfKeyword {
			s.Else = p.body()
			break
		}
	}
	s.stmt = p.stmtFrom(first)
	return s
}

func (p *parser) loop() Stmt {
	first, s := p.at, &Loop{Keyword: p.role()}
	p.at++
	if s.Keyword == Do {
		s.Body = p.body()
		if p.role() == While {
			p.at++
		} else {
			p.unexpected("'while'")
		}
		s.Cond = p.condition()
		p.semicolon()
	} else {
		p.loopHeader(s)
		s.Body = p.body()
	}
	s.stmt = p.stmtFrom(first)
	return s
}

func (p *parser) loopHeader(s *Loop) {
	p.expect(pp.LParen)
	if s.Keyword == While {
		p.loopCondition(s)
	} else {
		s.Init = p.simpleStatement()
		if p.kind() != pp.Semicolon {
			p.loopCondition(s)
		}
		p.expect(pp.Semicolon)
		if p.kind() != pp.RParen {
			s.Next = p.expression()
		}
	}
	p.expect(pp.RParen)
}

func (p *parser) loopCondition(s *Loop) {
	if !p.atDeclaration() {
		s.Cond = p.expression()
		return
	}
	first := p.at
	qualifiers, typ, name := p.qualifierList(), p.typeSpecifier(), p.name()
	p.expect(pp.Assign)
	declarators := []Declarator{{Name: name, Init: p.initialiser()}}
	s.CondDecl = &VarDecl{p.stmtFrom(first), qualifiers, typ, declarators}
}

func (p *parser) label() Stmt {
	first, keyword := p.at, p.role()
	p.at++
	var value Expr
	if keyword == Case {
		value = p.expression()
	}
	p.expect(pp.Colon)
	return &Label{p.stmtFrom(first), value}
}

func (p *parser) jump() Stmt {
	first, keyword := p.at, p.role()
	p.at++
	var value Expr
	if keyword == Return && p.kind() != pp.Semicolon {
		value = p.expression()
	}
	p.semicolon()
	return &Jump{p.stmtFrom(first), keyword, value}
}
