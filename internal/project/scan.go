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
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		return end
	}
	return len(rest)
}

// outline is what conventions need to know of a text.
type outline struct {
	// mentions holds the offset where each name first occurs outside a comment.
	mentions map[string]int
	// uniforms holds the names that occur in a uniform declaration.
	uniforms map[string]bool
	// version and extensions are those directives, where no #if encloses them.
	version    token
	extensions []token
	// hasMain and mayHaveMain report a main function outside every #if, and anywhere.
	hasMain, mayHaveMain bool
	// pastes reports a ##, which can spell names that the text never mentions.
	pastes bool
}

func outlineOf(text string) *outline {
	o := &outline{mentions: map[string]int{}, uniforms: map[string]bool{}}
	var previous token
	conditionals, inUniform, inBlock := 0, false, false
	for t := range tokens(text) {
		switch {
		case t.kind == comment:
			continue
		case t.text == "{" || t.text == "}":
			inBlock = inUniform && t.text == "{"
		case t.text == ";":
			inUniform = inBlock
		case t.text == "#" && previous.text == "#":
			o.pastes = true
		case t.kind == word && previous.text == "#":
			line := text[previous.offset:]
			conditionals += o.directive(t.text, line, previous.offset, conditionals)
		case t.kind == word:
			if !o.has(t.text) {
				o.mentions[t.text] = t.offset
			}
			if inUniform = inUniform || t.text == "uniform"; inUniform {
				o.uniforms[t.text] = true
			}
		case t.text == "(" && previous.text == "main":
			o.mayHaveMain = true
			o.hasMain = o.hasMain || conditionals == 0
		}
		previous = t
	}
	return o
}

// directive notes the directive that rest begins with, and returns how it changes the depth of #if.
func (o *outline) directive(name, rest string, offset, conditionals int) int {
	switch name {
	case "if", "ifdef", "ifndef":
		return 1
	case "endif":
		return -1
	case "version", "extension":
		if conditionals != 0 {
			break
		}
		line, _, _ := strings.Cut(rest[:lineLength(rest)], "/")
		if name == "extension" {
			o.extensions = append(o.extensions, token{text: line, offset: offset})
		} else if o.version.text == "" {
			o.version = token{text: line, offset: offset}
		}
	}
	return 0
}

func (o *outline) has(name string) bool {
	_, ok := o.mentions[name]
	return ok
}
