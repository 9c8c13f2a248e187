// Package preprocess turns GLSL or HLSL source into tokens, with directives obeyed and macros expanded.
package preprocess

import "github.com/selenite/selenite/compiler/internal/diag"

// Input is a source, with all that it takes to read it.
type Input struct {
	// Sources receives included files and the uses of macros.
	Sources *diag.Sources
	// Parts are read as one text, in order. A host's wrapper comes as parts around the user's.
	Parts []*diag.File
	// Defines are NAME or NAME=VALUE, as on the command line.
	Defines []string
	// Include finds the file that an #include in from names. Without it, #include is an error.
	Include func(name string, from *diag.File) (path, text string, err error)
}

// Options is an input and the dialect to read it in.
type Options struct {
	Input
	HLSL bool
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

	body     []Token
	variadic bool
	origin   origin
	// rewrites is set when the body has a parameter or an operator, and so cannot be read in place.
	rewrites bool
	// active is set while the macro's expansion is being read.
	active bool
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

// Run preprocesses a source. The result is whole, as far as it can be, even after errors.
func Run(options Options, errors *diag.List) *Result {
	p := &preprocessor{Options: options, errors: errors, macros: map[string]*Macro{}, onlyOnce: map[string]bool{}, budget: diag.MaxTokens}
	p.result.Version = Version{Number: 100, ES: true}
	for _, part := range options.Parts {
		p.admit(part)
	}
	p.result.Tokens = make([]Token, 0, min(p.sourceBytes, diag.MaxTokens)/3+1)
	p.begin()
	for {
		p.copyPlainTokens()
		token := p.expanded()
		if token.Kind == EOF {
			break
		}
		p.emit(token)
	}
	p.reportOpenConditionals()
	last := options.Parts[len(options.Parts)-1]
	p.result.Tokens = append(p.result.Tokens, Token{Span: last.Span(len(last.Text), len(last.Text))})
	return &p.result
}

type preprocessor struct {
	Options
	errors *diag.List
	result Result

	// lexer reads the innermost file, and includers wait for it. nextPart follows them all.
	lexer       *lexer
	includers   []*lexer
	nextPart    int
	sourceBytes int
	onlyOnce    map[string]bool

	conditionals []conditional
	// line is the buffer for a directive's tokens.
	line []Token

	macros map[string]*Macro
	// lengths has, for each first byte, a bit for each length of a macro's name: most names need no look-up.
	lengths     [128]uint32
	contexts    []context
	nesting     int
	inCondition bool
	budget      int
}

func (p *preprocessor) emit(token Token) {
	switch {
	case token.Kind >= hash || token.Kind == String && !p.HLSL:
		p.reportStray(token)
	case len(token.Text) > maxTokenLength && token.Kind != String:
		p.errors.Errorf(token.Span, "a name or number may have at most %d characters", maxTokenLength)
		token.Text = token.Text[:maxTokenLength]
		fallthrough
	default:
		p.result.Tokens = append(p.result.Tokens, token)
	}
}

// spend charges tokens to the budget, and reports whether work may go on.
func (p *preprocessor) spend(tokens int, at diag.Span) bool {
	if p.budget -= tokens; p.budget < 0 {
		p.abandon(at, "the source has more than %d tokens once macros are expanded", diag.MaxTokens)
	}
	return !p.result.Abandoned
}

func (p *preprocessor) abandon(at diag.Span, format string, args ...any) {
	if !p.result.Abandoned {
		p.errors.Errorf(at, format, args...)
	}
	p.result.Abandoned = true
}

// strict reports whether the stricter rules of GLSL ES apply.
func (p *preprocessor) strict() bool { return p.result.Version.ES && !p.HLSL }
