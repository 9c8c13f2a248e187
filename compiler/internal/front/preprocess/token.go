package preprocess

import "github.com/selenite/selenite/compiler/internal/diag"

// Kind classifies a token. Keywords are identifiers here: which words are keywords depends on the version.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	Ident
	// Number is an integer or floating-point literal, possibly malformed: ParseNumber reads it.
	Number
	// String is a quoted string, quotes included. Only HLSL's output has them.
	String

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Dot
	Comma
	Colon
	ColonColon // HLSL only
	Semicolon
	Question
	Plus
	Minus
	Star
	Slash
	Percent
	Shl
	Shr
	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	Amp
	Caret
	Pipe
	AndAnd
	XorXor
	OrOr
	Bang
	Tilde
	Inc
	Dec
	Assign
	PlusAssign
	MinusAssign
	StarAssign
	SlashAssign
	PercentAssign
	ShlAssign
	ShrAssign
	AmpAssign
	CaretAssign
	PipeAssign

	// The remaining kinds never leave the preprocessor.
	hash
	hashHash
	newline
	stray
	parameter

	// KindCount is the length of a table indexed by Kind.
	KindCount
)

var spellings = [KindCount]string{
	EOF: "the end of the file", Ident: "a name", Number: "a number", String: "a string",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}",
	Dot: ".", Comma: ",", Colon: ":", ColonColon: "::", Semicolon: ";", Question: "?",
	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", Shl: "<<", Shr: ">>",
	Less: "<", Greater: ">", LessEqual: "<=", GreaterEqual: ">=", Equal: "==", NotEqual: "!=",
	Amp: "&", Caret: "^", Pipe: "|", AndAnd: "&&", XorXor: "^^", OrOr: "||", Bang: "!", Tilde: "~",
	Inc: "++", Dec: "--", Assign: "=", PlusAssign: "+=", MinusAssign: "-=", StarAssign: "*=",
	SlashAssign: "/=", PercentAssign: "%=", ShlAssign: "<<=", ShrAssign: ">>=",
	AmpAssign: "&=", CaretAssign: "^=", PipeAssign: "|=", hash: "#", hashHash: "##",
}

// String returns a punctuator's spelling, or a description of any other kind.
func (k Kind) String() string { return spellings[k] }

// Token is one word, number or punctuator. A token from a macro's body has the span of the outermost
// use of a macro; a token from an argument keeps its own.
type Token struct {
	Text string
	Span diag.Span
	Kind Kind

	flags tokenFlags
	// index is the position of a parameter in its macro's list.
	index uint16
}

type tokenFlags uint8

const (
	afterSpace tokenFlags = 1 << iota
	startsLine
	// fromBody marks a token that a macro's body supplied.
	fromBody
	// painted marks a macro's name met inside that macro's own expansion, which never expands.
	painted

	spacing = afterSpace | startsLine
)

// describe names a token in a message.
func (t Token) describe() string {
	if t.Kind == EOF {
		return "the end of the line"
	}
	return "'" + t.Text + "'"
}
