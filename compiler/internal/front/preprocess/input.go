package preprocess

import (
	"github.com/selenite/selenite/compiler/internal/diag"
)

// admit checks a file's encoding, and its size together with all before it.
func (p *preprocessor) admit(file *diag.File) {
	p.sourceBytes += len(file.Text)
	switch {
	case diag.IsUTF16(file.Text):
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

// copyPlainTokens is a short cut for what most of a source is: tokens that no macro, directive,
// comment or error concerns. It stops before any other, and may stop earlier.
func (p *preprocessor) copyPlainTokens() {
	l := p.lexer
	if len(p.contexts) > 0 || len(l.splices) > 0 || l.atLineStart || p.result.Abandoned {
		return
	}
	for ; p.budget > 0; p.budget-- {
		start, flags := skip(l.text, l.pos, blank), tokenFlags(0)
		if start > l.pos {
			flags = afterSpace
		}
		rest := l.text[start:]
		if rest == "" || classes[rest[0]]&startsPlain == 0 {
			return
		}
		kind, size := scan(rest, p.HLSL)
		if size > maxTokenLength || kind == Ident && p.mayBeMacro(rest[:size]) {
			return
		}
		l.pos = start + size
		span := l.file.Span(start+l.shift, l.pos+l.shift)
		p.result.Tokens = append(p.result.Tokens, Token{Text: rest[:size], Span: span, Kind: kind, flags: flags})
	}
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
