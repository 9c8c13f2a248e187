// Package diag holds source files, positions in them, and the messages that point at them.
package diag

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Pos is a byte offset into the files of one compilation, laid end to end. Zero is nowhere.
type Pos uint32

// Span is the half-open range of bytes from Start to End.
type Span struct{ Start, End Pos }

// IsValid reports whether the span points anywhere.
func (s Span) IsValid() bool { return s.Start != 0 }

// To returns the smallest span that covers both s and other.
func (s Span) To(other Span) Span {
	if !s.IsValid() {
		return other
	}
	if !other.IsValid() {
		return s
	}
	return Span{min(s.Start, other.Start), max(s.End, other.End)}
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// File is one input, byte for byte as the user gave it.
type File struct {
	Name string
	Text string
	// Binary marks a SPIR-V module, which is one line with a column for each word.
	Binary bool

	base       Pos
	lineStarts []int32
	renumbered []renumbering
}

// renumbering is a #line directive: the physical line from is presented as line to.
type renumbering struct{ from, to int }

// Span returns the span of Text[start:end].
func (f *File) Span(start, end int) Span { return Span{f.base + Pos(start), f.base + Pos(end)} }

// Offset returns the index in Text of a position in this file.
func (f *File) Offset(p Pos) int { return int(p - f.base) }

// Line returns the physical line, from 1, that holds the offset. CR, LF and CR LF each end a line.
func (f *File) Line(offset int) int {
	starts := f.starts()
	return sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
}

// LineSpan returns the span of a physical line without its ending or a byte order mark.
func (f *File) LineSpan(line int) Span {
	starts := f.starts()
	line = min(max(line, 1), len(starts))
	start, end := int(starts[line-1]), len(f.Text)
	if line < len(starts) {
		end = int(starts[line])
	}
	text := f.Text[start:end]
	if line == 1 {
		text = strings.TrimPrefix(text, "\uFEFF")
		start = end - len(text)
	}
	return f.Span(start, start+len(strings.TrimRight(text, "\r\n")))
}

// Renumber records that the physical line from, and those after it, count on from to.
// Calls come in source order.
func (f *File) Renumber(from, to int) { f.renumbered = append(f.renumbered, renumbering{from, to}) }

// PresentedLine returns the number that #line directives give to a physical line.
func (f *File) PresentedLine(line int) int {
	after := sort.Search(len(f.renumbered), func(i int) bool { return f.renumbered[i].from > line })
	if after == 0 {
		return line
	}
	r := f.renumbered[after-1]
	return r.to + line - r.from
}

func (f *File) starts() []int32 {
	if f.lineStarts != nil {
		return f.lineStarts
	}
	f.lineStarts = []int32{0}
	for i := 0; i < len(f.Text) && !f.Binary; i++ {
		if c := f.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n") {
			f.lineStarts = append(f.lineStarts, int32(i+1))
		}
	}
	return f.lineStarts
}

// Expansion is one use of a macro. Tokens from the macro's body have the span Use, which for a
// macro used inside another is the outermost use.
type Expansion struct{ Use, Definition Span }

// Sources is the set of files in one compilation. The zero value is empty and ready.
type Sources struct {
	Files      []*File
	Expansions []Expansion
}

// Add appends a file.
func (s *Sources) Add(name, text string) *File {
	base := Pos(1)
	if n := len(s.Files); n > 0 {
		last := s.Files[n-1]
		base = last.base + Pos(len(last.Text)) + 1
	}
	file := &File{Name: name, Text: text, base: base}
	s.Files = append(s.Files, file)
	return file
}

// File returns the file that holds p, or nil when p is nowhere.
func (s *Sources) File(p Pos) *File {
	after := sort.Search(len(s.Files), func(i int) bool { return s.Files[i].base > p })
	if after == 0 {
		return nil
	}
	return s.Files[after-1]
}

// Position is a place as people name it. Columns count characters from 1.
type Position struct {
	File *File
	// Line follows #line directives; PhysicalLine is the line in an editor.
	Line, PhysicalLine int
	Column             int
}

// Position resolves p. Nowhere resolves to the start of the first file, so every message has a place.
func (s *Sources) Position(p Pos) Position {
	file := s.File(p)
	if file == nil {
		return Position{File: s.Files[0], Line: 1, PhysicalLine: 1, Column: 1}
	}
	offset := min(file.Offset(p), len(file.Text))
	if file.Binary {
		return Position{File: file, Line: 1, PhysicalLine: 1, Column: offset/4 + 1}
	}
	line := file.Line(offset)
	start := min(file.Offset(file.LineSpan(line).Start), offset)
	column := utf8.RuneCountInString(file.Text[start:offset]) + 1
	return Position{File: file, Line: file.PresentedLine(line), PhysicalLine: line, Column: column}
}
