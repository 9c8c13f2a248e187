package preprocess

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// maxTokenLength is the longest name or number that GLSL allows.
const maxTokenLength = 1024

// lexer splits one file into tokens. It reads a copy of the text from which line continuations are gone.
type lexer struct {
	file   *diag.File
	errors *diag.List
	text   string
	pos    int
	// splices are the continuations not yet passed, and shift the bytes that those passed took away.
	splices []splice
	shift   int

	hlsl bool
	// continuesComments says whether a backslash carries a // comment onto the next line.
	continuesComments bool
	// skipping silences complaints about characters, in text that a conditional leaves out.
	skipping    bool
	atLineStart bool
	// complained limits reports of odd spaces to one a line.
	complained bool
	// number is the value of __FILE__.
	number int
}

// splice is a backslash and line ending of the given size, removed before text[at].
type splice struct{ at, size int }

func newLexer(file *diag.File, errors *diag.List, hlsl bool) *lexer {
	l := &lexer{file: file, errors: errors, hlsl: hlsl, atLineStart: true, continuesComments: true}
	l.text, l.splices = removeContinuations(file.Text)
	if strings.HasPrefix(l.text, "\uFEFF") {
		l.pos = len("\uFEFF")
	}
	return l
}

func removeContinuations(text string) (string, []splice) {
	var out strings.Builder
	var splices []splice
	kept := 0
	for i := 0; ; {
		found := strings.IndexByte(text[i:], '\\')
		if found < 0 {
			break
		}
		i += found + 1
		if ending := lineEndingSize(text[i:]); ending > 0 {
			out.WriteString(text[kept : i-1])
			splices = append(splices, splice{out.Len(), ending + 1})
			kept = i + ending
		}
	}
	if splices == nil {
		return text, nil
	}
	out.WriteString(text[kept:])
	return out.String(), splices
}

func lineEndingSize(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

// offset returns where text[i] is in the file. Calls come in order.
func (l *lexer) offset(i int) int {
	for len(l.splices) > 0 && l.splices[0].at <= i {
		l.shift += l.splices[0].size
		l.splices = l.splices[1:]
	}
	return i + l.shift
}

// take consumes size bytes and returns their span.
func (l *lexer) take(size int) diag.Span {
	start := l.offset(l.pos)
	l.pos += size
	if size == 0 {
		return l.file.Span(start, start)
	}
	return l.file.Span(start, l.offset(l.pos-1)+1)
}

// next returns a token, a newline or EOF.
func (l *lexer) next() Token {
	start := l.pos
	commentEndedLine := l.skipBlanks()
	var token Token
	if l.pos > start {
		token.flags = afterSpace
	}
	rest := l.text[l.pos:]
	switch {
	case rest == "":
		token.Span = l.take(0)
	case commentEndedLine:
		token.Kind, token.Span = newline, l.take(0)
		token.Span.Start--
	case rest[0] == '\n' || rest[0] == '\r':
		token.Kind, token.Span = newline, l.take(lineEndingSize(rest))
	default:
		kind, size := scan(rest, l.hlsl)
		token.Kind, token.Text, token.Span = kind, rest[:size], l.take(size)
		if l.atLineStart {
			token.flags |= spacing
		}
		if kind == Number && rest[0] == '\'' {
			value, _ := characterLiteral(rest)
			token.Text = strconv.Itoa(int(value))
		}
	}
	if l.atLineStart = token.Kind == newline; l.atLineStart {
		l.complained = false
	}
	return token
}

// skipBlanks passes spaces and comments. It reports whether a comment ended at a backslash that
// this version does not take for a continuation, so that the line ends here.
func (l *lexer) skipBlanks() (endedLine bool) {
	for {
		l.pos = skip(l.text, l.pos, blank)
		rest := l.text[l.pos:]
		switch {
		case rest == "" || rest[0] != '/' && rest[0] < utf8.RuneSelf:
			return false
		case strings.HasPrefix(rest, "//"):
			return l.skipLineComment()
		case strings.HasPrefix(rest, "/*"):
			l.skipBlockComment()
		case !l.skipOddSpace():
			return false
		}
	}
}

func (l *lexer) skipLineComment() (endedLine bool) {
	l.offset(l.pos + 1)
	end := len(l.text)
	if !l.continuesComments && len(l.splices) > 0 {
		end = l.splices[0].at
	}
	for l.pos < end && l.text[l.pos] != '\n' && l.text[l.pos] != '\r' {
		l.pos++
	}
	return l.pos == end
}

func (l *lexer) skipBlockComment() {
	opening := l.take(2)
	size := strings.Index(l.text[l.pos:], "*/")
	if size < 0 {
		l.errors.Errorf(opening, "this comment is never closed")
		l.pos = len(l.text)
		return
	}
	l.pos += size + 2
}

// skipOddSpace reports a space that is not ASCII, and then treats it as one, so that it causes no more errors.
func (l *lexer) skipOddSpace() bool {
	rest := l.text[l.pos:]
	r, size := diag.FirstCharacter(rest)
	if !diag.IsOddSpace(r) {
		return false
	}
	span := l.take(size)
	if !l.skipping && !l.complained {
		l.complained = true
		l.errors.Errorf(span, "%s is not allowed outside comments", diag.CharacterName(rest)).
			Note("text pasted from a web page often has these; replace it with a plain space")
	}
	return true
}
