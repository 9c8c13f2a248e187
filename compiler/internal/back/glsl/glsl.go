// Package glsl prints Bottom IR as GLSL of any version, in the way that a person would write it.
//
// Each function is copied, and then goes through these steps:
//
//	raise.go       rewrites what GLSL cannot say, and restores idioms that the IR lacks
//	precision.go   adds the variables that keep ES operations at their precision
//	plan.go        chooses the values that nest into expressions
//	variables.go   gives the others variables, as few as liveness.go allows
//	statements.go  builds statements; jumps.go and loops.go give them their usual forms
//	scopes.go      places declarations
//	body.go        prints the statements, and expression.go what is in them
package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/arena"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options choose the GLSL to print.
type Options struct {
	// Version is the module's when zero.
	Version types.Version
	// Env is the module's when zero, or OpenGL if Vulkan has no such version.
	Env types.Env
	// Obfuscate asks for short names and no spare white space. The interface keeps its names.
	Obfuscate bool
}

// Output is printed GLSL.
type Output struct {
	ir.Listing
	Renamed *ir.Renames
}

// printer holds what concerns the whole module.
type printer struct {
	writer
	dialect
	namer
	module *ir.Module
	// defaults are the precisions that go without saying, for ES.
	defaults struct{ float, integer types.Precision }
	// integerPrecisions counts the integer values of each precision.
	integerPrecisions [types.High + 1]int

	// scratch and cloner serve the copies of the functions.
	scratch   ir.Module
	cloner    ir.Cloner
	functions map[*ir.Func]*function
	globals   map[*ir.Global]*global
	// structs are all that the output needs, each after those that it holds.
	structs     []*types.Type
	structState map[*types.Type]structState
	// tables are the constants that are too large to repeat.
	tables       []*table
	tablesByHash map[uint64][]*table
	// startup lists the private variables that main must fill, since no initialiser can.
	startup []*ir.Global
	// spelledParts counts the elements of the accesses that had to be written out.
	spelledParts int
	// inFunction says that the declarations are over.
	inFunction bool

	variableArena  arena.Of[variable]
	statementArena arena.Of[statement]
	intervalArena  arena.Of[interval]
	liveSetArena   arena.Of[int32]
	valueArena     arena.Of[*ir.Value]
}

// Print writes m, which it leaves unchanged. What the version cannot express is reported to diags.
func Print(m *ir.Module, o Options, diags *diag.List) Output {
	p := &printer{module: m, dialect: newDialect(m, o, diags), namer: newNamer(o.Obfuscate),
		functions: map[*ir.Func]*function{}, globals: map[*ir.Global]*global{}, structState: map[*types.Type]structState{},
		tablesByHash: map[uint64][]*table{}}
	p.surveyGlobals()
	functions := make([]*function, len(m.Funcs))
	for i, original := range m.Funcs {
		f := p.newFunction(original)
		f.raise()
		functions[i], p.functions[original] = f, f
	}
	p.reserve(functions)
	p.nameDeclarations(functions)
	p.printDeclarations()
	for _, f := range functions {
		f.print()
	}
	listing := p.listing(p.header())
	if o.Obfuscate {
		listing = minify(listing)
	}
	return Output{listing, p.renamed}
}

// reserve makes room for the listing, at what an instruction usually takes.
func (p *printer) reserve(functions []*function) {
	const bytesPerValue = 12
	values := len(p.module.Globals)
	for _, f := range functions {
		values += len(f.notes)
	}
	p.text, p.marks = make([]byte, 0, values*bytesPerValue), make([]ir.Mark, 0, values)
}

// Resolved fills in the options that are left to the module.
func (o Options) Resolved(m *ir.Module) Options {
	o.Version = cmp.Or(o.Version, m.Version)
	if o.Env == types.AnyEnv {
		o.Env = m.Env
		if !o.Version.AtLeast(140, 310) {
			o.Env = types.OpenGL
		}
	}
	return o
}
