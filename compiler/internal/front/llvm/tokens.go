package llvm

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/llir/ll"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// llir's parser skips what is no token, and its time and memory are many times its lexer's. So one
// pass over the tokens first refuses what is foreign or too large.

// maxNumberLength keeps llir's arithmetic on literals, which is exact, short.
const maxNumberLength = 1024

func admit(file *diag.File, text string) {
	switch {
	case diag.IsUTF16(text):
		refuse(file.Span(0, 0), "this file is saved as UTF-16; save it as UTF-8")
	case len(text) > diag.MaxSourceBytes:
		refuse(file.LineSpan(1), "the source is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	count, depth := 0, 0
	eachToken(text, func(token ll.Token, start, end int) {
		span := file.Span(start, end)
		if count++; count > diag.MaxTokens {
			refuse(span, "the text has more than %d tokens", diag.MaxTokens)
		}
		switch token {
		case ll.INVALID_TOKEN:
			refuseStray(file, start)
		case ll.INT_LIT_TOK, ll.FLOAT_LIT_TOK:
			checkNumber(span, text[start:end])
		case ll.LPAREN, ll.LBRACK, ll.LBRACE, ll.LT:
			if depth++; depth > maxSyntaxDepth {
				refuse(span, "brackets are nested too deeply")
			}
		case ll.RPAREN, ll.RBRACK, ll.RBRACE, ll.GT:
			depth--
		}
	})
}

// refuseStray reports the word at an offset. If it has a character that is not printable ASCII, that is the cause.
func refuseStray(file *diag.File, start int) {
	word := file.Text[start:min(start+maxQuoted, len(file.Text))]
	if end := strings.IndexAny(word[1:], " \t\r\n"); end >= 0 {
		word = word[:1+end]
	}
	if at := strings.IndexFunc(word, func(r rune) bool { return r < ' ' || r >= utf8.RuneSelf }); at >= 0 {
		refuse(file.Span(start+at, start+at+1), "%s is not allowed outside comments and strings", diag.CharacterName(file.Text[start+at:]))
	}
	refuse(file.Span(start, start+len(word)), "unexpected %q", word)
}

func checkNumber(span diag.Span, number string) {
	if len(number) > maxNumberLength {
		refuse(span, "a number is longer than %d characters", maxNumberLength)
	}
	if _, err := strconv.ParseFloat(number, 64); errors.Is(err, strconv.ErrRange) {
		refuse(span, "the number is out of range")
	}
}

// maxQuoted is the most bytes of the text that a message repeats.
const maxQuoted = 40

func eachToken(text string, visit func(token ll.Token, start, end int)) {
	var lexer ll.Lexer
	lexer.Init(text)
	for token := lexer.Next(); token != ll.EOI; token = lexer.Next() {
		start, end := lexer.Pos()
		visit(token, start, end)
	}
}
