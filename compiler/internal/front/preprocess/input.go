package preprocess

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// admit checks a file's encoding, and its size together with all before it.
func (p *preprocessor) admit(file *diag.File) {
	p.sourceBytes += len(file.Text)
	switch {
	case isUTF16(file.Text):
		p.abandon(file.Span(0, 0), "this file is saved as UTF-16; save it as UTF-8")
	case p.sourceBytes > diag.MaxSourceBytes:
		p.abandon(file.Span(0, 0), "the source is larger than %d MB", diag.MaxSourceBytes>>20)
	}
}

func (p *preprocessor) open(file *diag.File) {
	p.lexer = newLexer(file, p.errors, p.HLSL)
	p.lexer.continuesComments = p.continuesComments()
}

func (p *preprocessor) continuesComments() bool {
	version := p.result.Version
	return p.HLSL || version.ES && version.Number >= 300 || version.Number >= 420
}

// advance moves on from a file that has ended, and reports whether there is more to read.
func (p *preprocessor) advance() bool {
	if n := len(p.includers); n > 0 {
		p.lexer, p.includers = p.includers[n-1], p.includers[:n-1]
		return true
	}
	if p.nextPart == len(p.Parts) {
		return false
	}
	p.open(p.Parts[p.nextPart])
	p.nextPart++
	return true
}

// fromSource returns the next token that is in no directive and that no conditional leaves out.
func (p *preprocessor) fromSource() Token {
	for !p.result.Abandoned {
		skipping := p.skipping()
		p.lexer.skipping = skipping
		token := p.lexer.next()
		switch {
		case token.Kind == newline:
		case token.Kind == EOF:
			if !p.advance() {
				return token
			}
		case token.Kind == hash && token.flags&startsLine != 0:
			p.directive(p.readLine(token))
		case !skipping && p.spend(1, token.Span):
			return token
		}
	}
	return Token{}
}

// line is the unread part of a directive.
type line struct {
	tokens []Token
	span   diag.Span
	// ending is where the line ends, which comments and continuations may put far from its last token.
	ending diag.Span
}

// readLine reads the rest of the line after first. The tokens last until the next call.
func (p *preprocessor) readLine(first Token) *line {
	l := &line{span: first.Span}
	p.line = p.line[:0]
	for {
		token := p.lexer.next()
		if token.Kind == newline || token.Kind == EOF || !p.spend(1, token.Span) {
			l.tokens, l.ending = p.line, token.Span
			return l
		}
		p.line = append(p.line, token)
		l.span.End = token.Span.End
	}
}

func (l *line) peek() Token {
	if len(l.tokens) == 0 {
		return Token{Span: diag.Span{Start: l.span.End, End: l.span.End}}
	}
	return l.tokens[0]
}

func (l *line) next() Token {
	token := l.peek()
	l.tokens = l.tokens[min(1, len(l.tokens)):]
	return token
}

func (l *line) accept(kind Kind) bool {
	if l.peek().Kind != kind {
		return false
	}
	l.next()
	return true
}

func (p *preprocessor) expect(l *line, kind Kind, wanted string) (Token, bool) {
	token := l.next()
	if token.Kind != kind {
		p.unexpected(token, wanted)
	}
	return token, token.Kind == kind
}

// expectEnd reports tokens left on a directive's line. HLSL compilers let them pass.
func (p *preprocessor) expectEnd(l *line) {
	switch {
	case len(l.tokens) == 0:
	case p.HLSL:
		p.errors.Warnf(l.peek().Span, "the rest of this line is ignored")
	default:
		p.unexpected(l.peek(), "the end of the directive")
	}
}

func (p *preprocessor) include(l *line) {
	name, ok := p.includedName(l)
	switch {
	case !ok:
		return
	case p.Include == nil:
		p.abandon(l.span, "cannot include %q: there are no files to include here", name)
		return
	case len(p.includers) == diag.MaxIncludeDepth:
		p.abandon(l.span, "#include is nested more than %d deep", diag.MaxIncludeDepth)
		return
	}
	path, text, err := p.Include(name, p.lexer.file)
	if err != nil {
		p.abandon(l.span, "cannot include %q: %v", name, err)
		return
	}
	// Charging each inclusion bounds files that include one another many times over.
	const tokensPerInclusion = 100
	if slices.Contains(p.onlyOnce, path) || !p.spend(tokensPerInclusion, l.span) {
		return
	}
	file := p.Sources.Add(path, text)
	p.admit(file)
	p.includers = append(p.includers, p.lexer)
	p.open(file)
}

func (p *preprocessor) includedName(l *line) (string, bool) {
	if l.peek().Kind == Ident {
		l.tokens = p.expandAll(l.tokens)
	}
	if quoted := l.peek(); l.accept(String) {
		p.expectEnd(l)
		return strings.Trim(quoted.Text, `"`), true
	}
	end := slices.IndexFunc(l.tokens, func(t Token) bool { return t.Kind == Greater })
	if l.peek().Kind != Less || end < 0 {
		p.unexpected(l.peek(), `"file" or <file>`)
		return "", false
	}
	name := spell(l.tokens[1:end])
	l.tokens = l.tokens[end+1:]
	p.expectEnd(l)
	return name, true
}
