// Package glsl checks GLSL of every version and stage, and builds the typed tree.
//
// One pass over the syntax tree does it, since GLSL declares everything before its use. Files are
// named for the construct that they check. A faulty expression or type becomes invalid, about
// which nothing more is said, so that one mistake gives one error.
package glsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options is a shader and how to read it.
type Options struct {
	pp.Input
	Stage types.Stage
	// Env may be AnyEnv, which means Vulkan for a source that needs it and otherwise OpenGL.
	Env types.Env
}

// Check preprocesses, parses and checks a shader. It returns nil when it has reported an error.
func Check(options Options, errors *diag.List) *tree.Unit {
	unit := run(options, errors, nil)
	if errors.HasErrors() {
		return nil
	}
	return unit
}

type checker struct {
	errors *diag.List
	file   *syntax.File
	dialect
	version types.Version
	stage   types.Stage
	unit    *tree.Unit
	module  *ir.Module
	// outline is nil unless an editor asked for it.
	outline *Outline

	nodes
	scopes
	precisions
	interfaces
	// variables leads from the tree back to the symbols of all but plain local variables.
	variables map[*tree.Var]*symbol
	globals   []*symbol
	// growing are the arrays that take their size from the indices used on them.
	growing []*growingArray

	functions map[string][]*function
	// prototyped lists the functions in the order of their first declarations.
	prototyped []*function
	// prologue stands for the initialisers of globals, as a caller.
	prologue function
	body     bodyState
	// overloads are the built-in functions looked up while the extensions were overloadsFor.
	overloads    map[string][]*builtins.Function
	overloadsFor builtins.ExtensionSet

	specs         map[*ir.Spec]bool
	derivedSpecs  map[string]*ir.Spec
	foldedWords   int
	nestedMembers map[*types.Type]int
}

func run(options Options, errors *diag.List, outline *Outline) *tree.Unit {
	defer sortDiagnostics(errors, len(errors.Items))
	source, env := preprocessFor(options, errors)
	c := newChecker(source, options.Stage, env, errors)
	c.outline = outline
	if outline != nil {
		outline.Target, outline.Macros = c.target, source.Macros
	}
	if source.Abandoned || !c.checkDirectives(source) {
		return nil
	}
	source.Tokens[len(source.Tokens)-1].Span = endOfText(options.Parts[len(options.Parts)-1])
	vocabulary := newDialect(source, c.stage, env)
	c.file = syntax.Parse(source.Tokens, &vocabulary, errors)
	c.initPrecisions(source.Tokens)
	c.body.function = &c.prologue
	for _, decl := range c.file.Decls {
		if errors.Full() {
			return nil
		}
		c.advanceTo(decl.FirstToken())
		c.topLevel(decl)
	}
	c.advanceTo(len(source.Tokens))
	c.finish(source)
	return c.unit
}

// endOfText runs from the last character that shows, so that an error about the end has a line to display.
func endOfText(file *diag.File) diag.Span {
	return file.Span(max(len(strings.TrimRight(file.Text, " \t\r\n"))-1, 0), len(file.Text))
}

// tokensPerName is about how many tokens a shader has for each name that it declares.
const tokensPerName = 24

func newChecker(source *pp.Result, stage types.Stage, env types.Env, errors *diag.List) *checker {
	version := versionOf(source.Version)
	module := &ir.Module{Stage: stage, Env: env, Version: version, Language: "GLSL"}
	return &checker{
		errors: errors, dialect: newDialect(source, stage, env), version: version, stage: stage,
		unit: &tree.Unit{Module: module}, module: module,
		scopes:    scopes{visible: make(map[string]*symbol, min(len(source.Tokens)/tokensPerName, 1024)), builtin: map[string]*symbol{}},
		variables: map[*tree.Var]*symbol{}, functions: map[string][]*function{}, nestedMembers: map[*types.Type]int{},
	}
}

func (c *checker) topLevel(decl syntax.Stmt) {
	if _, isEmpty := decl.(*syntax.Empty); isEmpty && !c.has(straySemicolons) {
		c.errorf(decl.Extent(), "this ';' ends nothing")
	}
	c.unit.Init = c.declaration(c.unit.Init, decl)
}

// declaration appends the statements that a declaration needs to run.
func (c *checker) declaration(list []tree.Stmt, decl syntax.Stmt) []tree.Stmt {
	switch decl := decl.(type) {
	case *syntax.VarDecl:
		return c.variableDeclaration(list, decl)
	case *syntax.FuncDecl:
		c.functionDeclaration(decl)
	case *syntax.BlockDecl:
		c.blockDeclaration(decl)
	case *syntax.PrecisionDecl:
		c.precisionDeclaration(decl)
	case *syntax.QualifierDecl:
		c.qualifierDeclaration(decl)
	}
	return list
}

func (c *checker) errorf(span diag.Span, format string, args ...any) *diag.Diagnostic {
	return c.errors.Errorf(span, format, args...)
}

// sortDiagnostics puts the messages of the three phases in source order. The notice that there were
// too many stays last.
func sortDiagnostics(list *diag.List, from int) {
	items := list.Items[from:]
	if list.Full() && len(items) > 0 {
		items = items[:len(items)-1]
	}
	slices.SortStableFunc(items, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}
