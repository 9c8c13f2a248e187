package glsl

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// writer gathers indented lines and their marks.
type writer struct {
	text  []byte
	marks []ir.Mark
	// lines counts the finished lines.
	lines  int32
	indent int
}

func (w *writer) write(text string) { w.text = append(w.text, text...) }

func (w *writer) writeAll(texts ...string) {
	for _, text := range texts {
		w.write(text)
	}
}

func (w *writer) writeInt(n int) { w.text = strconv.AppendInt(w.text, int64(n), 10) }

// comma separates the items of a list, of which this is number i.
func (w *writer) comma(i int) {
	if i > 0 {
		w.write(", ")
	}
}

func (w *writer) startLine() {
	for range w.indent {
		w.write("    ")
	}
}

func (w *writer) endLine(text string) {
	w.text = append(append(w.text, text...), '\n')
	w.lines++
}

// paragraph leaves one empty line.
func (w *writer) paragraph() {
	if n := len(w.text); n == 0 || n > 1 && w.text[n-2] != '\n' {
		w.endLine("")
	}
}

func (w *writer) mark(at ir.Location, shown *ir.Value) {
	if at.Span.IsValid() {
		w.marks = append(w.marks, ir.Mark{Line: w.lines + 1, Location: at, Value: shown})
	}
}

// capture returns what print writes on the current line, and takes it back.
func (w *writer) capture(print func()) string {
	start := len(w.text)
	print()
	text := string(w.text[start:])
	w.text = w.text[:start]
	return text
}

// listing returns all that was written, after a header.
func (w *writer) listing(header string) ir.Listing {
	shift := int32(strings.Count(header, "\n"))
	for i := range w.marks {
		w.marks[i].Line += shift
	}
	return ir.Listing{Text: header + string(w.text), Marks: w.marks}
}
