package preprocess

import (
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
