package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads what stands before the type in a declaration.

// modifiers is all that a declaration says around its type and name.
type modifiers struct {
	types.Qualifiers
	storage   storage
	primitive ir.Primitive
	// semantic is in upper case and without its number, which is semanticIndex.
	semantic      string
	semanticIndex int
	// packOffset comes from packoffset or a c register.
	packOffset                 types.Optional
	constantID, counterBinding types.Optional
	// attributes are those that describe a function or a statement.
	attributes []attribute
}

type storage uint16

const (
	static storage = 1 << iota
	constant
	uniform
	groupShared
	in
	out
	pushConstant
)

func (m *modifiers) is(s storage) bool { return m.storage&s != 0 }

// modifiers reads the attributes and words before a type. Most of those words may also name a
// variable, so each counts only when another word follows.
func (c *checker) modifiers() (m modifiers) {
	for {
		switch {
		case c.at(preprocess.LBracket):
			c.attributeList(&m)
		case c.peek().Text == "layout" && c.ahead(1).Kind == preprocess.LParen:
			c.layout(&m)
		case c.modifierAhead(0) && m.addWord(c.peek().Text):
			c.take()
		default:
			return m
		}
	}
}

func (c *checker) modifierAhead(n int) bool {
	next := c.ahead(n + 1)
	followed := next.Kind == preprocess.Ident || next.Kind == preprocess.LBracket && c.ahead(n+2).Kind == preprocess.LBracket
	return c.ahead(n).Kind == preprocess.Ident && followed && new(modifiers).addWord(c.ahead(n).Text)
}

func (m *modifiers) addWord(word string) bool {
	switch word {
	case "static":
		m.storage |= static
	case "const":
		m.storage |= constant
	case "uniform":
		m.storage |= uniform
	case "groupshared":
		m.storage |= groupShared
	case "in":
		m.storage |= in
	case "out":
		m.storage |= out
	case "inout":
		m.storage |= in | out
	case "row_major":
		m.Majorness = types.ColumnMajor
	case "column_major":
		m.Majorness = types.RowMajor
	case "precise":
		m.Flags |= types.Precise
	case "globallycoherent":
		m.Flags |= types.Coherent
	case "extern", "inline", "shared", "volatile", "snorm", "unorm", "linear", "export":
	default:
		return m.addInterfaceWord(word)
	}
	return true
}

func (m *modifiers) addInterfaceWord(word string) bool {
	switch word {
	case "nointerpolation":
		m.Interpolation = types.Flat
	case "noperspective":
		m.Interpolation = types.NoPerspective
	case "centroid":
		m.Flags |= types.Centroid
	case "sample":
		m.Flags |= types.PerSample
	case "point":
		m.primitive = ir.Points
	case "line":
		m.primitive = ir.Lines
	case "lineadj":
		m.primitive = ir.LinesAdjacency
	case "triangle":
		m.primitive = ir.Triangles
	case "triangleadj":
		m.primitive = ir.TrianglesAdjacency
	default:
		return false
	}
	return true
}

// defaultMajor is the order of a matrix declared here without one: column_major, unless a pragma says otherwise.
func (c *checker) defaultMajor() types.Majorness {
	for ; len(c.pragmas) > 0 && c.pragmas[0].Before < c.next; c.pragmas = c.pragmas[1:] {
		c.pragma(c.pragmas[0].Tokens, c.pragmas[0].Span)
	}
	return c.major.Or(types.RowMajor)
}

func (c *checker) pragma(words []token, span diag.Span) {
	// The words are pack_matrix, a bracket, the order and a bracket.
	if len(words) != 4 || !strings.EqualFold(words[0].Text, "pack_matrix") {
		return
	}
	var m modifiers
	m.addWord(strings.ToLower(words[2].Text))
	if m.Majorness == types.InheritedMajor {
		c.errors.Warnf(span, "pack_matrix takes row_major or column_major")
	}
	c.major = m.Majorness
}
