package preprocess

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// scan returns the kind and size of the token that starts text.
func scan(text string, hlsl bool) (Kind, int) {
	c := text[0]
	switch {
	case classes[c]&letter != 0:
		return Ident, skip(text, 1, letter|digit)
	case classes[c]&digit != 0 || c == '.' && skip(text, 1, digit) > 1:
		return Number, numberSize(text, hlsl)
	case c == '"':
		return scanString(text, hlsl)
	case c == '\'' && hlsl:
		if _, size := characterLiteral(text); size > 0 {
			return Number, size
		}
	case c >= utf8.RuneSelf:
		_, size := diag.FirstCharacter(text)
		return stray, size
	}
	for _, kind := range punctuators[c] {
		spelling := spellings[kind]
		if len(spelling) == 1 || len(text) > 1 && text[1] == spelling[1] && strings.HasPrefix(text, spelling) && (hlsl || kind != ColonColon) {
			return kind, len(spelling)
		}
	}
	return stray, 1
}

// punctuators lists those that start with each character, longest first.
var punctuators = func() (table [utf8.RuneSelf][]Kind) {
	for size := len("<<="); size > 0; size-- {
		for kind := LParen; kind <= hashHash; kind++ {
			if spelling := spellings[kind]; len(spelling) == size {
				table[spelling[0]] = append(table[spelling[0]], kind)
			}
		}
	}
	return table
}()

func numberSize(text string, hlsl bool) int {
	end := skip(text, 0, digit)
	// In HLSL, 1.xxx is a swizzle and 1.#INF a number.
	if rest := text[end:]; strings.HasPrefix(rest, ".") && !(hlsl && len(rest) > 1 && (rest[1] == 'x' || rest[1] == 'r')) {
		if hlsl && strings.HasPrefix(rest, ".#INF") {
			return end + len(".#INF")
		}
		end = skip(text, end+1, digit)
	}
	if rest := text[end:]; len(rest) > 1 && rest[0]|lowerCase == 'e' && (rest[1] == '+' || rest[1] == '-') {
		end += 2
	}
	return skip(text, end, letter|digit)
}

// scanString takes a quote that is never closed, with the rest of its line, for one stray token.
func scanString(text string, escapes bool) (Kind, int) {
	escaped := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' || c == '\r':
			return stray, i
		case c == '"' && !escaped:
			return String, i + 1
		default:
			escaped = escapes && c == '\\' && !escaped
		}
	}
	return stray, len(text)
}

// characterLiteral reads HLSL's 'a' or '\n'. Its size is zero when text starts with neither.
func characterLiteral(text string) (value rune, size int) {
	// Go's own syntax has every escape but these.
	switch {
	case strings.HasPrefix(text, `'\0'`):
		return 0, len(`'\0'`)
	case strings.HasPrefix(text, `'\?'`), strings.HasPrefix(text, `'\"'`):
		return rune(text[2]), len(`'\?'`)
	}
	value, _, rest, err := strconv.UnquoteChar(text[1:], '\'')
	if err != nil || !strings.HasPrefix(rest, "'") || lineEndingSize(text[1:]) > 0 {
		return 0, 0
	}
	return value, len(text) - len(rest) + 1
}

const lowerCase = 'a' - 'A'

type charClass uint8

const (
	digit charClass = 1 << iota
	hexDigit
	letter
	blank
	punctuation

	startsPlain = digit | letter | punctuation
)

var classes = func() (table [256]charClass) {
	for class, members := range map[charClass]string{
		digit:    "0123456789",
		hexDigit: "0123456789abcdefABCDEF",
		letter:   "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
		blank:    " \t\v\f",
		// A slash may start a comment, and a hash a directive.
		punctuation: "()[]{}.,:;?+-*%<>=!&^|~",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()

// skip returns the first index from i on whose byte is outside the class.
func skip(text string, i int, class charClass) int {
	for i < len(text) && classes[text[i]]&class != 0 {
		i++
	}
	return i
}
