// Package protocol holds the requests that the page sends to the compiler's service, and their
// replies. Both ends are always the same build, so the messages are free to change.
//
// Every request carries all that its answer depends on. The service keeps only caches, so a Worker
// can be replaced at any moment.
package protocol

import (
	"encoding"
	"encoding/json"

	"github.com/selenite/selenite/internal/project"
)

// Kind names a kind of request, and ties the request's type to its reply's.
type Kind[Request, Reply any] string

// Subject is the shader that a request is about: the one that stands for a tab of a program.
type Subject struct {
	Program project.Program
	Tab     project.Tab
}

// Range is a stretch of a tab's text in the editor's units: UTF-16 code units, with every line
// ending counted as one. The zero Range is nowhere, or in a wrapper.
type Range struct {
	Tab  project.Tab `json:"tab"`
	From int         `json:"from"`
	To   int         `json:"to"`
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Range
	// Line and Column count from 1, as the editor's gutter does.
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Severity string   `json:"severity"`
	Message  string   `json:"message"`
	Notes    []string `json:"notes,omitempty"`
}

// IsError reports whether the diagnostic is more than a warning.
func (d Diagnostic) IsError() bool { return d.Severity == "error" }

// Encode serialises a message: as JSON, unless it is large enough to have a form of its own.
func Encode(message any) ([]byte, error) {
	if m, ok := message.(encoding.BinaryMarshaler); ok {
		return m.MarshalBinary()
	}
	return json.Marshal(message)
}

// Decode reverses Encode.
func Decode(data []byte, message any) error {
	if m, ok := message.(encoding.BinaryUnmarshaler); ok {
		return m.UnmarshalBinary(data)
	}
	return json.Unmarshal(data, message)
}
