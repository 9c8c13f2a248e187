package diag

import "fmt"

// Severity says whether a diagnostic stops the compilation.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// Diagnostic is one located message.
type Diagnostic struct {
	Severity Severity
	Span     Span
	Message  string
	// Related spans, such as an operator's operands, are underlined when they share Span's line.
	Related []Span
	Notes   []string
}

// Note adds a line of explanation or advice.
func (d *Diagnostic) Note(format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
	return d
}

// Underline adds related spans.
func (d *Diagnostic) Underline(spans ...Span) *Diagnostic {
	d.Related = append(d.Related, spans...)
	return d
}

// List collects diagnostics, up to MaxErrors of each severity. The zero value is empty and ready.
type List struct {
	Items  []*Diagnostic
	counts [2]int
}

// Errorf reports an error.
func (l *List) Errorf(span Span, format string, args ...any) *Diagnostic {
	return l.add(Error, span, format, args)
}

// Warnf reports a warning.
func (l *List) Warnf(span Span, format string, args ...any) *Diagnostic {
	return l.add(Warning, span, format, args)
}

// HasErrors reports whether any error was reported.
func (l *List) HasErrors() bool { return l.counts[Error] > 0 }

// Full reports whether further errors are dropped, so that a front end may stop.
func (l *List) Full() bool { return l.counts[Error] > MaxErrors }

func (l *List) add(severity Severity, span Span, format string, args []any) *Diagnostic {
	d := &Diagnostic{Severity: severity, Span: span}
	l.counts[severity]++
	switch count := l.counts[severity]; {
	case count <= MaxErrors:
		d.Message = fmt.Sprintf(format, args...)
		l.Items = append(l.Items, d)
	case count == MaxErrors+1 && severity == Error:
		l.Items = append(l.Items, &Diagnostic{Span: span, Message: fmt.Sprintf("more than %d errors; stopping here", MaxErrors)})
	}
	return d
}
