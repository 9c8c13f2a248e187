// Package preprocess turns GLSL or HLSL source into tokens, with directives obeyed and macros expanded.
package preprocess

import "github.com/selenite/selenite/compiler/internal/diag"

// Options is the input to Run.
type Options struct {
	// Sources receives included files and the uses of macros.
	Sources *diag.Sources
	// Parts are read as one text, in order. A host's wrapper comes as parts around the user's.
	Parts []*diag.File
	// Defines are NAME or NAME=VALUE, as on the command line.
	Defines []string
	// Include finds the file that an #include in from names. Without it, #include is an error.
	Include func(name string, from *diag.File) (path, text string, err error)
	HLSL    bool
	// Vulkan defines the macro VULKAN.
	Vulkan bool
	// HasExtension reports whether a version offers an extension, whose name is then a macro.
	HasExtension func(name string, version Version) bool
}

// Version is what #version says. Without the directive it is ES 1.00, and has no span.
// The number and profile are always a valid pair: a wrong one is reported and replaced by the nearest.
type Version struct {
	Number int
	ES     bool
	// Compatibility is set by the profile of that name, which versions from 150 may give.
	Compatibility bool
	Span          diag.Span
}

// Behavior is what an #extension directive asks for.
type Behavior uint8

// The behaviours.
const (
	Disable Behavior = iota
	Warn
	Enable
	Require
)

// Extension is a well-formed #extension directive. Whether the extension exists is left to the reader.
type Extension struct {
	// Name is an extension's, or "all" with Warn or Disable.
	Name     string
	Behavior Behavior
	Span     diag.Span
	// Before is the index of the first token after the directive.
	Before int
}

// Pragma is a #pragma directive. Its tokens are not expanded.
type Pragma struct {
	Tokens []Token
	Span   diag.Span
	// Before is the index of the first token after the directive.
	Before int
}

// Macro is one #define.
type Macro struct {
	Name string
	// Span is that of the name, and Definition that of the whole directive.
	Span, Definition diag.Span
	FunctionLike     bool
	Parameters       []string
}

// Result is a preprocessed source.
type Result struct {
	// Tokens ends with one EOF.
	Tokens     []Token
	Version    Version
	Extensions []Extension
	Pragmas    []Pragma
	// Macros lists every definition in order, those later undefined included.
	Macros []*Macro
	// Abandoned is set when a limit or an unreadable file ended the work early. The error is reported,
	// and parsing the tokens would only add noise.
	Abandoned bool
}
