package hlsl

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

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

// annotations reads what may follow a name: a semantic, register, packoffset and <annotations>.
func (c *checker) annotations(m *modifiers) {
	for {
		switch {
		case c.accept(preprocess.Less):
			c.skipAnnotation()
		case !c.accept(preprocess.Colon):
			return
		case c.acceptWord("register"):
			c.register(m)
		case c.acceptWord("packoffset"):
			c.packOffset(m)
		case c.peek().Text == "layout" && c.ahead(1).Kind == preprocess.LParen:
			c.layout(m)
		default:
			name, index, _ := splitNumber(c.expect(preprocess.Ident).Text)
			m.semantic, m.semanticIndex = strings.ToUpper(name), index
		}
	}
}

func (c *checker) skipAnnotation() {
	for depth := 1; depth > 0; {
		switch c.take().Kind {
		case preprocess.Less:
			depth++
		case preprocess.Greater:
			depth--
		case preprocess.Shr:
			depth -= 2
		case preprocess.EOF:
			c.unexpected("'>'")
		}
	}
}

// largestSlot bounds bindings, locations and offsets, so that sums of them cannot overflow.
const largestSlot = 1 << 24

// splitNumber takes the digits off the end of a word such as t3 or TEXCOORD0.
func splitNumber(word string) (name string, number int, hasNumber bool) {
	name = strings.TrimRight(word, "0123456789")
	number, _ = strconv.Atoi(word[len(name):])
	return name, min(number, largestSlot), name != word
}

const registerBytes = 16

func (c *checker) register(m *modifiers) {
	c.expect(preprocess.LParen)
	// An attribute's binding overrides the register's, together with its space.
	bound := m.Binding.IsSet()
	c.list(preprocess.RParen, func() {
		word := c.expect(preprocess.Ident)
		kind, number, hasNumber := splitNumber(strings.ToLower(word.Text))
		if c.accept(preprocess.LBracket) {
			number += c.slotNumber(c.expression())
			hasNumber = true
			c.expect(preprocess.RBracket)
		}
		switch {
		case strings.Contains(kind, "_") || len(kind) == 2 && kind[1] == 's':
			// A profile, such as ps_5_0.
		case !hasNumber || kind != "space" && len(kind) != 1:
			c.fail(word.Span, "'%s' is not a register or a space", word.Text)
		case kind == "c":
			m.packOffset = types.Some(number * registerBytes)
			m.Binding = types.Some(m.Binding.Or(number))
		case bound:
		case kind == "space":
			m.Set = types.Some(number)
		default:
			m.Binding = types.Some(number)
		}
	})
}

func (c *checker) packOffset(m *modifiers) {
	c.expect(preprocess.LParen)
	word := c.expect(preprocess.Ident)
	kind, number, _ := splitNumber(word.Text)
	lane := 0
	if c.accept(preprocess.Dot) {
		lanes, ok := parseSwizzle(c.expect(preprocess.Ident).Text, 4)
		if lane = lanes.At(0); !ok {
			kind = ""
		}
	}
	if kind != "c" {
		c.fail(c.since(word.Span), "packoffset takes a place such as c2 or c2.y")
	}
	c.expect(preprocess.RParen)
	m.packOffset = types.Some(number*registerBytes + lane*types.Float.Bytes())
}

func (c *checker) slotNumber(x operand) int {
	n := c.constantInt(x)
	if n < 0 || n > largestSlot {
		c.fail(x.span, "this number must be from 0 to %d", largestSlot)
	}
	return n
}

// layout reads GLSL's qualifier, which sources written for Vulkan use in place of attributes.
func (c *checker) layout(m *modifiers) {
	c.take()
	c.expect(preprocess.LParen)
	c.list(preprocess.RParen, func() {
		name := c.expect(preprocess.Ident)
		a := attribute{name: strings.ToLower(name.Text), span: name.Span}
		if c.accept(preprocess.Assign) {
			a.args = []operand{c.conditional()}
		}
		if format := types.FormatNamed(a.name); format != types.NoFormat {
			m.Format = format
		} else if !m.addWord(a.name) {
			c.applyAttribute(m, a)
		}
	})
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
	if m.addWord(strings.ToLower(words[2].Text)); m.Majorness == types.InheritedMajor {
		c.errors.Warnf(span, "pack_matrix takes row_major or column_major")
	}
	c.major = m.Majorness
}
