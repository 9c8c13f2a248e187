package llvm

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// listing gathers lines and their marks.
type listing struct {
	text  strings.Builder
	lines int32
	marks []ir.Mark
	// inParagraph says that the last line was not blank.
	inParagraph bool
}

func (l *listing) line(text string) {
	l.text.WriteString(text)
	l.text.WriteByte('\n')
	l.lines += 1 + int32(strings.Count(text, "\n"))
	l.inParagraph = text != ""
}

func (l *listing) paragraph() {
	if l.inParagraph {
		l.line("")
	}
}

// mark ties the next line to its source.
func (l *listing) mark(location ir.Location, v *ir.Value) {
	l.marks = append(l.marks, ir.Mark{Line: l.lines + 1, Location: location, Value: v})
}

func (l *listing) declaration(span diag.Span) {
	if span.IsValid() {
		l.mark(ir.Location{Span: span}, nil)
	}
}
