package syntax

import pp "github.com/selenite/selenite/compiler/internal/front/preprocess"

func (p *parser) topLevel() Stmt {
	first := p.at
	role := p.role()
	switch {
	case p.accept(pp.Semicolon):
		return &Empty{p.stmtFrom(first)}
	case p.kind() != pp.Ident || role > reserved && !p.atDeclaration():
		p.unexpected("a declaration")
	case role <= reserved && p.kindAt(p.at+1) == pp.LParen:
		p.missingResultType()
	case role == none && isAssignment(p.kindAt(p.at+1)):
		p.fail(p.token().Span, "an assignment must be inside a function")
	default:
		return p.declaration()
	}
	return &BadStmt{p.stmtFrom(first)}
}

func (p *parser) missingResultType() {
	token := p.token()
	if _, isKeyword := KeywordOf(token.Text); isKeyword {
		p.unavailableKeyword()
		return
	}
	p.fail(token.Span, "expected a type before '"+token.Text+"'")
}

func (p *parser) unavailableKeyword() {
	token := p.token()
	p.explain(p.fail(token.Span, "'"+token.Text+"' is not available in this version"), token.Text)
}

func (p *parser) declaration() Stmt {
	first := p.at
	if p.role() == Precision {
		return p.precisionDeclaration()
	}
	qualifiers := p.qualifierList()
	if len(qualifiers) > 0 {
		isName := p.kind() == pp.Ident && p.role() == none
		switch after := p.kindAt(p.at + 1); {
		case p.kind() == pp.Semicolon, isName && (after == pp.Semicolon || after == pp.Comma):
			return p.qualifierDeclaration(first, qualifiers)
		case isName && after == pp.LBrace:
			return p.blockDeclaration(first, qualifiers)
		}
	}
	typ := p.typeSpecifier()
	if p.kind() == pp.Ident && p.kindAt(p.at+1) == pp.LParen {
		return p.function(first, qualifiers, typ)
	}
	var declarators []Declarator
	if p.kind() != pp.Semicolon {
		p.accept(pp.Comma) // The grammar lets the first declarator go without a name.
		declarators = p.declaratorList()
	}
	p.semicolon()
	return p.varDecls.New(VarDecl{p.stmtFrom(first), qualifiers, typ, declarators})
}

func (p *parser) precisionDeclaration() Stmt {
	first := p.at
	p.at++
	precision := Qualifier{Keyword: p.role(), Span: p.token().Span}
	if precision.Keyword < Lowp || precision.Keyword > Highp {
		p.unexpected("lowp, mediump or highp")
		return &BadStmt{p.stmtFrom(first)}
	}
	p.at++
	typ := p.typeSpecifier()
	p.semicolon()
	return &PrecisionDecl{p.stmtFrom(first), precision, typ}
}

func (p *parser) qualifierDeclaration(first int, qualifiers []Qualifier) Stmt {
	var names []Name
	for more := p.kind() != pp.Semicolon; more; more = p.accept(pp.Comma) {
		names = append(names, p.name())
	}
	p.semicolon()
	return &QualifierDecl{p.stmtFrom(first), qualifiers, names}
}

func (p *parser) blockDeclaration(first int, qualifiers []Qualifier) Stmt {
	d := &BlockDecl{Qualifiers: qualifiers, Name: p.name()}
	d.Members = p.members()
	if p.kind() == pp.Ident && p.kindAt(p.at+1) != pp.Ident {
		d.Instance = Declarator{Name: p.name(), Sizes: p.sizes()}
	}
	p.semicolon()
	d.stmt = p.stmtFrom(first)
	return d
}

func (p *parser) members() (members []*VarDecl) {
	p.expect(pp.LBrace)
	if p.kind() == pp.RBrace {
		p.report(p.token().Span, "a struct or block needs at least one member")
	}
	p.enter()
	for p.kind() != pp.RBrace && p.kind() != pp.EOF {
		first := p.at
		qualifiers, typ, declarators := p.qualifierList(), p.typeSpecifier(), p.declaratorList()
		p.semicolon()
		members = append(members, p.varDecls.New(VarDecl{p.stmtFrom(first), qualifiers, typ, declarators}))
	}
	p.depth--
	p.expect(pp.RBrace)
	return members
}

func (p *parser) declaratorList() []Declarator {
	mark := p.declarators.begin()
	for more := true; more; more = p.accept(pp.Comma) {
		d := Declarator{Name: p.name(), Sizes: p.sizes()}
		if p.accept(pp.Assign) {
			d.Init = p.initialiser()
		}
		if d.Name.Text != "" {
			p.declarators.push(d)
		}
	}
	return p.declarators.end(mark)
}

func (p *parser) function(first int, qualifiers []Qualifier, result Type) Stmt {
	d := &FuncDecl{Qualifiers: qualifiers, Result: result, Name: p.name()}
	p.expect(pp.LParen)
	if !p.emptyParentheses() {
		mark := p.params.begin()
		for more := true; more; more = p.accept(pp.Comma) {
			p.params.push(p.parameter())
		}
		d.Params = p.params.end(mark)
		if !p.accept(pp.RParen) {
			p.unexpected("',' or ')'")
		}
	}
	if p.lost {
		return &BadStmt{p.stmtFrom(first)}
	}
	if p.kind() == pp.LBrace {
		p.enter()
		d.Body = p.block()
		p.depth--
	} else {
		p.semicolon()
	}
	d.stmt = p.stmtFrom(first)
	return d
}

func (p *parser) parameter() Param {
	param := Param{Qualifiers: p.qualifierList(), Type: p.typeSpecifier()}
	if p.kind() == pp.Ident {
		param.Name, param.Sizes = p.name(), p.sizes()
	}
	if p.kind() == pp.Assign {
		p.fail(p.token().Span, "a parameter cannot have a default value")
	}
	return param
}

func (p *parser) typeSpecifier() (t Type) {
	switch role := p.role(); {
	case role == StructKeyword:
		first := p.at
		p.at++
		if p.kind() == pp.Ident {
			t.Name = p.name()
		}
		members := p.members()
		t.Struct = &Struct{p.since(first), members}
	case p.kind() != pp.Ident || role > reserved:
		p.unexpected("a type")
	case role != typeName && p.atUnavailableQualifier():
		p.unavailableKeyword()
	case role == reserved:
		p.reservedWord()
		p.at++
	default:
		token := p.next()
		t.Name = Name{token.Text, token.Span}
	}
	t.Sizes = p.sizes()
	return t
}

// atUnavailableQualifier spots another version's qualifier where a type should be.
func (p *parser) atUnavailableQualifier() bool {
	if p.kindAt(p.at+1) != pp.Ident || p.roles[p.at+1] == none && p.kindAt(p.at+2) != pp.LBrace {
		return false
	}
	_, isKeyword := KeywordOf(p.token().Text)
	return isKeyword
}

func (p *parser) sizes() (sizes []Size) {
	depth := p.depth
	for p.kind() == pp.LBracket {
		p.enter()
		sizes = append(sizes, p.size())
	}
	p.depth = depth
	return sizes
}

func (p *parser) size() (size Size) {
	first := p.at
	p.expect(pp.LBracket)
	if p.kind() != pp.RBracket {
		size.X = p.expression()
	}
	p.expect(pp.RBracket)
	size.Span = p.since(first)
	return size
}

func (p *parser) qualifierList() []Qualifier {
	mark := p.qualifiers.begin()
	for p.role().isQualifier() {
		q := Qualifier{Keyword: p.role(), Span: p.next().Span}
		switch q.Keyword {
		case Layout:
			q.Layout = p.layoutItems()
		case Subroutine:
			p.fail(q.Span, "subroutines are not supported")
			p.file.Abandoned = true
		}
		p.qualifiers.push(q)
	}
	return p.qualifiers.end(mark)
}

func (p *parser) layoutItems() (items []LayoutItem) {
	p.expect(pp.LParen)
	for more := true; more; more = p.accept(pp.Comma) {
		if p.kind() != pp.Ident {
			p.unexpected("a layout qualifier")
			break
		}
		token := p.next()
		item := LayoutItem{Name: Name{token.Text, token.Span}}
		if p.accept(pp.Assign) {
			item.Value = p.conditional()
		}
		items = append(items, item)
	}
	p.expect(pp.RParen)
	return items
}
