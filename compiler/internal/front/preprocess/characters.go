package preprocess

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// firstCharacter decodes UTF-8, and takes a byte that is not UTF-8 for Latin-1.
func firstCharacter(text string) (rune, int) {
	r, size := utf8.DecodeRuneInString(text)
	if r == utf8.RuneError && size == 1 {
		return rune(text[0]), 1
	}
	return r, size
}

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") ||
		len(text) >= 2 && (text[0] == 0) != (text[1] == 0)
}

func isInvisible(r rune) bool {
	return r >= '\u200B' && r <= '\u200F' || r == '\u2060' || r == '\uFEFF' || r == '\u00AD'
}

// isCurlyQuote knows the quotes of Unicode and of Windows-1252.
func isCurlyQuote(r rune) bool { return r >= '\u2018' && r <= '\u201F' || r >= 0x91 && r <= 0x94 }

func characterName(r rune) string {
	name := "the character"
	switch {
	case r == '\u00A0' || r == '\u202F':
		name = "a no-break space"
	case r == '\uFEFF':
		name = "a byte order mark"
	case isInvisible(r):
		name = "an invisible character"
	case unicode.IsSpace(r):
		name = "a typographic space"
	case r == '\x1b':
		name = "a terminal's colour code"
	case isCurlyQuote(r):
		name = "a curly quote"
	case r >= '\u2010' && r <= '\u2015' || r == '\u2212':
		name = "a typographic dash"
	case r < utf8.RuneSelf && r > ' ':
		return fmt.Sprintf("the character '%c'", r)
	}
	return fmt.Sprintf("%s (%U)", name, r)
}

func (p *preprocessor) reportStray(token Token) {
	r, _ := firstCharacter(token.Text)
	switch {
	case r == '"' && p.HLSL:
		p.errors.Errorf(token.Span, "this string is never closed")
	case r == '"':
		p.errors.Errorf(token.Span, "GLSL has no strings")
	case r == '#':
		p.errors.Errorf(token.Span, "unexpected '%s': a directive must start its line", token.Text)
	case r == '\\':
		p.errors.Errorf(token.Span, "a backslash continues a line only as its very last character")
	default:
		p.errors.Errorf(token.Span, "%s is not allowed outside comments", characterName(r))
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
