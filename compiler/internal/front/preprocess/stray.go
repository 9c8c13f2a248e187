package preprocess

import (
	"unicode/utf8"

	"github.com/selenite/selenite/compiler/internal/diag"
)

func (p *preprocessor) reportStray(token Token) {
	switch r := token.Text[0]; {
	case r == '"' && p.HLSL:
		p.errors.Errorf(token.Span, "this string is never closed")
	case r == '"':
		p.errors.Errorf(token.Span, "GLSL has no strings")
	case r == '#':
		p.errors.Errorf(token.Span, "unexpected '%s': a directive must start its line", token.Text)
	case r == '\\':
		p.errors.Errorf(token.Span, "a backslash continues a line only as its very last character")
	default:
		p.errors.Errorf(token.Span, "%s is not allowed outside comments", diag.CharacterName(token.Text))
	}
	if p.errors.Full() {
		p.result.Abandoned = true
	}
}

// unexpected reports a token in a directive, naming the cause when it is a foreign character.
func (p *preprocessor) unexpected(token Token, wanted string) {
	if token.Kind == stray && token.Text[0] >= utf8.RuneSelf {
		p.reportStray(token)
		return
	}
	p.errors.Errorf(token.Span, "expected %s, found %s", wanted, token.describe())
}
