// Package editor answers what an editor asks about a place in GLSL source: what may be typed there,
// what the name there means, and where it was declared. The answers come from the checker and the
// built-in tables, so they suit the shader's version and stage, and they survive errors in it.
package editor

import (
	"iter"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
)

// Shader is a source that was read once, to answer any number of questions.
type Shader struct {
	sources *diag.Sources
	outline *glsl.Outline
}

// Open reads a shader.
func Open(options glsl.Options) *Shader { return &Shader{options.Sources, glsl.Survey(options)} }

// cursor is a place in a file, with the word that touches it.
type cursor struct {
	at diag.Pos
	// before is the file's text up to the word.
	before, word string
	span         diag.Span
}

func (s *Shader) cursorAt(at diag.Pos) (c cursor, inCode bool) {
	file := s.sources.File(at)
	if file == nil || file.Offset(at) > len(file.Text) {
		return c, false
	}
	offset := file.Offset(at)
	start := len(strings.TrimRightFunc(file.Text[:offset], isWordRune))
	end := len(file.Text) - len(strings.TrimLeftFunc(file.Text[offset:], isWordRune))
	c = cursor{at, file.Text[:start], file.Text[start:end], file.Span(start, end)}
	return c, !endsInComment(c.before) && !startsWithDigit(c.word)
}

func isWordRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, isWordRune)):] }

func endsInComment(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "/")
		end := 0
		switch {
		case !found:
			return false
		case strings.HasPrefix(rest, "/"):
			end = strings.IndexAny(rest, "\r\n")
		case strings.HasPrefix(rest, "*"):
			if rest = rest[1:]; !strings.Contains(rest, "*/") {
				return true
			}
			end = strings.Index(rest, "*/") + len("*/")
		}
		if end < 0 {
			return true
		}
		text = rest[end:]
	}
}

// visible yields the user's definitions that are in scope, the innermost first.
func (s *Shader) visible(at diag.Pos) iter.Seq[*glsl.Definition] {
	return func(yield func(*glsl.Definition) bool) {
		for _, d := range slices.Backward(s.outline.Definitions) {
			// An included file lies after the others, wherever it was included.
			declared := d.Scope.Start < at || s.sources.File(d.Scope.Start) != s.sources.File(at)
			if d.Scope.End == 0 && declared || d.Scope.Start < at && at < d.Scope.End || at == d.Scope.End && s.isEnd(at) {
				if !yield(d) {
					return
				}
			}
		}
	}
}

func (s *Shader) isEnd(at diag.Pos) bool {
	file := s.sources.File(at)
	return file.Offset(at) == len(file.Text)
}

// variableNamed returns the variable or constant that a name means at a place, or nil.
func (s *Shader) variableNamed(name string, at diag.Pos) *glsl.Definition {
	for d := range s.visible(at) {
		if d.Name == name && d.Kind != glsl.Function {
			return d
		}
	}
	return glsl.BuiltinVariable(s.outline.Target, name)
}
