package compiler

import (
	"fmt"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// Diagnostic is an error or a warning about a shader.
type Diagnostic struct {
	// Severity is "error" or "warning".
	Severity string
	File     string
	// Line and Column count from 1. Line follows #line directives, and Column counts characters;
	// in a SPIR-V module it counts words.
	Line, Column int
	Message      string
	Notes        []string
	// Text is the whole diagnostic as the command line prints it, with the line of source and a caret.
	Text string
}

// String returns FILE:LINE:COLUMN: severity: message.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message)
}

func publicDiagnostics(sources *diag.Sources, list []*diag.Diagnostic) (public []Diagnostic) {
	for _, d := range list {
		at := sources.Position(d.Span.Start)
		public = append(public, Diagnostic{d.Severity.String(), at.File.Name, at.Line, at.Column, d.Message, d.Notes, sources.Render(d)})
	}
	return public
}

func firstError(list []Diagnostic) Diagnostic {
	return list[slices.IndexFunc(list, func(d Diagnostic) bool { return d.Severity == diag.Error.String() })]
}
