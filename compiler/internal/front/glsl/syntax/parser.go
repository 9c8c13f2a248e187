package syntax

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/arena"
	"github.com/selenite/selenite/compiler/internal/diag"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
)

// Vocabulary says what words mean in the language being read.
type Vocabulary interface {
	// Classify is called for each identifier in order, with the index of its token.
	Classify(word string, token int) Class
	// Unlock returns what would make a free or reserved word a keyword or a type, or "".
	Unlock(word string) string
}

type parser struct {
	tokens     []pp.Token
	roles      []Keyword
	at         int
	vocabulary Vocabulary
	errors     *diag.List
	file       *File
	depth      int
	// lost is set from a syntax error until the next statement. Meanwhile the input reads as
	// ended, so every rule unwinds with what it has, and reports nothing more.
	lost bool

	idents    arena.Of[Ident]
	literals  arena.Of[Literal]
	parens    arena.Of[Paren]
	binaries  arena.Of[Binary]
	assigns   arena.Of[Assign]
	fields    arena.Of[Field]
	calls     arena.Of[Call]
	exprStmts arena.Of[ExprStmt]
	varDecls  arena.Of[VarDecl]

	steps       lists[Step]
	exprs       lists[Expr]
	stmts       lists[Stmt]
	declarators lists[Declarator]
	qualifiers  lists[Qualifier]
	params      lists[Param]
}

// Parse reads a whole shader. It always returns a tree, with what could be made of faulty parts.
func Parse(tokens []pp.Token, vocabulary Vocabulary, errors *diag.List) *File {
	p := &parser{tokens: tokens, roles: make([]Keyword, len(tokens)), vocabulary: vocabulary, errors: errors, file: &File{}}
	for i := range tokens {
		if token := &tokens[i]; token.Kind == pp.Ident {
			p.roles[i] = role(token.Text, vocabulary.Classify(token.Text, i))
		}
	}
	for p.kind() != pp.EOF && !errors.Full() && !p.file.Abandoned {
		first := p.at
		p.file.Decls = append(p.file.Decls, p.topLevel())
		p.recover(first)
	}
	return p.file
}

func (p *parser) kind() pp.Kind {
	if p.lost {
		return pp.EOF
	}
	return p.tokens[p.at].Kind
}

func (p *parser) role() Keyword {
	if p.lost {
		return none
	}
	return p.roles[p.at]
}

// kindAt looks at any token ahead.
func (p *parser) kindAt(index int) pp.Kind { return p.tokens[min(index, len(p.tokens)-1)].Kind }

func (p *parser) token() *pp.Token { return &p.tokens[p.at] }

func (p *parser) next() *pp.Token {
	token := p.token()
	if token.Kind != pp.EOF {
		p.at++
	}
	return token
}

func (p *parser) accept(kind pp.Kind) bool {
	if p.kind() != kind {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(kind pp.Kind) {
	if !p.accept(kind) {
		p.unexpected("'" + kind.String() + "'")
	}
}

// semicolon ends a statement. A missing one is blamed on the statement that lacks it, and when
// a word follows, parsing goes on as though it were there.
func (p *parser) semicolon() {
	if p.accept(pp.Semicolon) || p.lost {
		return
	}
	if kind := p.kind(); kind != pp.Ident && kind != pp.RBrace && kind != pp.EOF {
		p.unexpected("';'")
		return
	}
	p.report(p.tokens[p.at-1].Span, "expected ';' after "+describe(&p.tokens[p.at-1])+", found "+describe(p.token()))
	p.lost = p.kind() == pp.Ident && p.kindAt(p.at+1) == pp.Semicolon && p.role() == none
}

// since returns the span from the token first to the last one taken.
func (p *parser) since(first int) diag.Span {
	return p.tokens[first].Span.To(p.tokens[max(first, p.at-1)].Span)
}

func (p *parser) exprFrom(first int) expr { return expr{node{p.since(first)}} }

func (p *parser) stmtFrom(first int) stmt { return stmt{node{p.since(first)}, first} }

func (p *parser) report(span diag.Span, message string) *diag.Diagnostic {
	if p.lost {
		return &diag.Diagnostic{}
	}
	p.file.Broken = true
	return p.errors.Errorf(span, "%s", message)
}

// fail reports an error that loses the parser its place.
func (p *parser) fail(span diag.Span, message string) *diag.Diagnostic {
	d := p.report(span, message)
	p.lost = true
	return d
}

func (p *parser) unexpected(wanted string) {
	p.fail(p.token().Span, "expected "+wanted+", found "+describe(p.token()))
}

func describe(token *pp.Token) string {
	switch token.Kind {
	case pp.EOF:
		return token.Kind.String()
	case pp.Ident, pp.Number, pp.String:
		return "'" + token.Text + "'"
	}
	return "'" + token.Kind.String() + "'"
}

// enter counts a level of nesting, which the caller gives back by decrementing depth.
func (p *parser) enter() {
	if p.depth++; p.depth > diag.MaxNesting {
		p.fail(p.token().Span, "this is nested more than "+strconv.Itoa(diag.MaxNesting)+" levels deep")
	}
}

// name reads an identifier that is being declared or selected.
func (p *parser) name() Name {
	if p.kind() != pp.Ident {
		p.unexpected("a name")
		return Name{}
	}
	token := p.token()
	switch p.role() {
	case none:
	case reserved:
		p.reservedWord()
	default:
		if next := p.kindAt(p.at + 1); next == pp.Ident || next == pp.EOF {
			p.unexpected("a name")
			return Name{}
		}
		p.report(token.Span, "'"+token.Text+"' is a keyword, and cannot be a name")
		p.skip(token)
	}
	p.at++
	return Name{token.Text, token.Span}
}

func (p *parser) reservedWord() {
	token := p.token()
	p.explain(p.report(token.Span, "'"+token.Text+"' is a reserved word"), token.Text)
	p.skip(token)
}

// explain notes what would give a word the meaning that its author seems to expect.
func (p *parser) explain(d *diag.Diagnostic, word string) {
	if how := p.vocabulary.Unlock(word); how != "" {
		d.Note("%s", how)
	}
}

func (p *parser) skip(token *pp.Token) {
	if _, known := p.file.skipped[token.Text]; known || token.Kind != pp.Ident {
		return
	}
	if p.file.skipped == nil {
		p.file.skipped = map[string]diag.Pos{}
	}
	p.file.skipped[token.Text] = token.Span.Start
}

// recover finds the end of the statement that began at the token first, if the parser lost its
// place there: a semicolon or a closing brace at the statement's own level.
func (p *parser) recover(first int) {
	if !p.lost {
		return
	}
	p.lost = false
	failedAt, braces, parens := p.at, 0, 0
	for p.at = first; p.kind() != pp.EOF; {
		passed := p.at >= failedAt
		if p.kind() == pp.RBrace && braces == 0 && passed && p.at > first {
			return
		}
		token := p.next()
		p.skip(token)
		switch token.Kind {
		case pp.LParen:
			parens++
		case pp.RParen:
			parens--
		case pp.LBrace:
			braces++
		case pp.RBrace:
			braces, parens = braces-1, 0
		}
		inHeader := parens > 0 && p.roles[first] == For
		ended := token.Kind == pp.RBrace && !p.continuesDeclaration() || token.Kind == pp.Semicolon && !inHeader
		if ended && passed && braces <= 0 && p.role() != Else {
			return
		}
	}
}

// continuesDeclaration reports whether the tokens after a closing brace belong to what it closed.
func (p *parser) continuesDeclaration() bool {
	return p.kind() == pp.Semicolon || p.kind() == pp.Ident && p.role() == none && p.kindAt(p.at+1) == pp.Semicolon
}
