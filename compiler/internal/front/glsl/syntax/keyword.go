package syntax

// Class is what the language's version and extensions make of a word.
type Class uint8

// The classes of word.
const (
	Free Class = iota
	IsKeyword
	IsType
	IsReserved
)

// Keyword names a word with a role in the grammar.
type Keyword uint8

// The keywords. Those from Const on are qualifiers.
const (
	none Keyword = iota
	typeName
	reserved
	Break
	Case
	Continue
	Default
	Discard
	Do
	Else
	False
	For
	IfKeyword
	Precision
	Return
	StructKeyword
	SwitchKeyword
	True
	While

	Const
	In
	Out
	InOut
	Attribute
	Varying
	Uniform
	Buffer
	Shared
	Centroid
	Sample
	Patch
	Smooth
	Flat
	NoPerspective
	Lowp
	Mediump
	Highp
	Coherent
	Volatile
	Restrict
	ReadOnly
	WriteOnly
	Invariant
	Precise
	Layout
	Subroutine

	// KeywordCount is the length of a table indexed by Keyword.
	KeywordCount
)

var spellings = [KeywordCount]string{
	Break: "break", Case: "case", Continue: "continue", Default: "default", Discard: "discard", Do: "do",
	Else: "else", False: "false", For: "for", IfKeyword: "if", Precision: "precision", Return: "return",
	StructKeyword: "struct", SwitchKeyword: "switch", True: "true", While: "while",
	Const: "const", In: "in", Out: "out", InOut: "inout", Attribute: "attribute", Varying: "varying",
	Uniform: "uniform", Buffer: "buffer", Shared: "shared", Centroid: "centroid", Sample: "sample",
	Patch: "patch", Smooth: "smooth", Flat: "flat", NoPerspective: "noperspective", Lowp: "lowp",
	Mediump: "mediump", Highp: "highp", Coherent: "coherent", Volatile: "volatile", Restrict: "restrict",
	ReadOnly: "readonly", WriteOnly: "writeonly", Invariant: "invariant", Precise: "precise",
	Layout: "layout", Subroutine: "subroutine",
}

func (k Keyword) String() string { return spellings[k] }

func (k Keyword) isQualifier() bool { return k >= Const }

// KeywordOf returns the keyword that has the spelling in some version of the language.
func KeywordOf(text string) (Keyword, bool) {
	for k := Break; k < KeywordCount; k++ {
		if spellings[k] == text {
			return k, true
		}
	}
	return none, false
}

func role(text string, class Class) Keyword {
	switch class {
	case IsType:
		return typeName
	case IsReserved:
		return reserved
	case IsKeyword:
		if k, ok := KeywordOf(text); ok {
			return k
		}
		return reserved
	}
	return none
}
