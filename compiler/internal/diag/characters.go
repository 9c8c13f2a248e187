package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// FirstCharacter decodes UTF-8, and takes a byte that is not UTF-8 for Latin-1.
func FirstCharacter(text string) (rune, int) {
	r, size := utf8.DecodeRuneInString(text)
	if r == utf8.RuneError && size == 1 {
		return rune(text[0]), 1
	}
	return r, size
}

// IsUTF16 reports whether a file starts as one saved in that encoding does.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") ||
		len(text) >= 2 && (text[0] == 0) != (text[1] == 0)
}

func isInvisible(r rune) bool {
	return r >= '\u200B' && r <= '\u200F' || r == '\u2060' || r == '\uFEFF' || r == '\u00AD'
}

// isCurlyQuote knows the quotes of Unicode and of Windows-1252.
func isCurlyQuote(r rune) bool { return r >= '\u2018' && r <= '\u201F' || r >= 0x91 && r <= 0x94 }

// IsOddSpace reports whether a character that is not ASCII looks like a space, or like nothing.
func IsOddSpace(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// CharacterName names the first character of text, so that its author can find what looks like another.
func CharacterName(text string) string {
	r, _ := FirstCharacter(text)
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
