package preprocess

import (
	"github.com/selenite/selenite/compiler/internal/diag"
)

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
