package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// excerptReach is how many bytes of a long line are shown on each side of the error.
const excerptReach = 80

// Render formats a diagnostic for a terminal: its place and message, the line with a caret, and notes.
func (s *Sources) Render(d *Diagnostic) string {
	var out strings.Builder
	at := s.Position(d.Span.Start)
	fmt.Fprintf(&out, "%s:%d:%d: %s: %s\n", at.File.Name, at.Line, at.Column, d.Severity, printable(d.Message))
	if d.Span.IsValid() && !at.File.Binary {
		text, marks := excerpt(at, d)
		fmt.Fprintf(&out, "%5d | %s\n      | %s\n", at.Line, text, marks)
	}
	for _, note := range d.Notes {
		fmt.Fprintf(&out, "  note: %s\n", printable(note))
	}
	return out.String()
}

func excerpt(at Position, d *Diagnostic) (text, marks string) {
	file := at.File
	line := file.LineSpan(at.PhysicalLine)
	start := max(file.Offset(line.Start), file.Offset(d.Span.Start)-excerptReach)
	end := min(file.Offset(line.End), file.Offset(d.Span.Start)+excerptReach)
	for start < end && !utf8.RuneStart(file.Text[start]) {
		start++
	}
	shown := file.Text[start:max(start, end)]
	var under []byte
	for i, r := range shown + " " {
		under = append(under, markAt(file.Span(start+i, start+i+1), r, d))
	}
	return printable(shown), strings.TrimRight(string(under), " \t")
}

func markAt(here Span, r rune, d *Diagnostic) byte {
	if here.Start == d.Span.Start {
		return '^'
	}
	if d.Span.Contains(here) {
		return '~'
	}
	for _, related := range d.Related {
		if related.Contains(here) {
			return '~'
		}
	}
	if r == '\t' {
		return '\t'
	}
	return ' '
}

// printable keeps a shader's bytes from acting as terminal controls.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
