package project

import (
	"iter"
	"strings"
)

type tokenKind uint8

const (
	word tokenKind = iota // an identifier, or a run of digits and letters
	mark                  // one byte of punctuation
	comment
	newline
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

// tokens splits shader text just finely enough to tell names from comments. It never fails:
// the compiler, not this, judges whether the text is valid.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for at := 0; at < len(text); {
			if c := text[at]; c == ' ' || c == '\t' || c >= 0x80 {
				at++
				continue
			}
			kind, length := nextToken(text[at:])
			if !yield(token{kind, text[at : at+length], at}) {
				return
			}
			at += length
		}
	}
}

func nextToken(rest string) (tokenKind, int) {
	switch {
	case isWordByte(rest[0]):
		length := 1
		for length < len(rest) && isWordByte(rest[length]) {
			length++
		}
		return word, length
	case rest[0] == '\n' || rest[0] == '\r':
		return newline, 1
	case strings.HasPrefix(rest, "//"):
		return comment, lineLength(rest)
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			return comment, end + 4
		}
		return comment, len(rest)
	}
	return mark, 1
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func lineLength(rest string) int {
	for i := range len(rest) {
		if rest[i] == '\n' || rest[i] == '\r' {
			return i
		}
	}
	return len(rest)
}
