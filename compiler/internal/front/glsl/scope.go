package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

type symbolKind uint8

const (
	variableSymbol symbolKind = iota
	// memberSymbol is a member of a block without an instance name.
	memberSymbol
	constantSymbol
	structSymbol
	functionSymbol
	// blockSymbol only keeps a block's name from other uses.
	blockSymbol
)

// symbol is what a name stands for. The embedded Var has the name, place and type of every kind,
// and is the tree's variable for a variableSymbol.
type symbol struct {
	tree.Var
	kind     symbolKind
	depth    int
	shadowed *symbol

	// value is a constant's: a *tree.Const or a *tree.SpecConst.
	value tree.Expr
	// block and field place a memberSymbol.
	block *symbol
	field int

	// isConst marks a const variable whose value is not known until it runs.
	isConst bool
	// restsOnSpecs marks one that only specialisation constants keep from being known.
	restsOnSpecs bool
	memory       types.Flags
	used         bool
	// kept marks a global that is in the module.
	kept bool
	// growing is set for an array without a size, and growingMembers for those that are a block's members.
	growing        *growingArray
	growingMembers map[int]*growingArray
}

// scopes keeps every visible name in one map, and undoes a scope's declarations as it closes.
type scopes struct {
	visible map[string]*symbol
	// builtin holds the built-in variables met so far. A nil entry is one that a redeclared block left out.
	builtin  map[string]*symbol
	declared []*symbol
	depth    int
}

type scopeMark struct{ declared, defaults int }

func (c *checker) openScope() scopeMark {
	c.depth++
	return scopeMark{len(c.declared), len(c.defaults)}
}

// closeScope ends the scope that covers a span.
func (c *checker) closeScope(mark scopeMark, span diag.Span) {
	for _, s := range slices.Backward(c.declared[mark.declared:]) {
		c.visible[s.Name] = s.shadowed
		c.outline.endScope(s, span.End)
	}
	c.declared, c.defaults = c.declared[:mark.declared], c.defaults[:mark.defaults]
	c.depth--
}

func (c *checker) isGlobalScope() bool { return c.depth == 0 }

// inThisScope returns the symbol that the innermost scope has for a name, or nil.
func (c *checker) inThisScope(name string) *symbol {
	if s := c.visible[name]; s != nil && s.depth == c.depth {
		return s
	}
	return nil
}

// declare adds a symbol to the innermost scope. Of two with one name, the first stays.
func (c *checker) declare(s *symbol) {
	c.checkName(s.Name, s.Span)
	if c.inThisScope(s.Name) != nil {
		c.errorf(s.Span, "'%s' is already declared in this scope", s.Name)
		return
	}
	c.bind(s)
}

func (c *checker) bind(s *symbol) {
	s.depth, s.shadowed = c.depth, c.visible[s.Name]
	c.visible[s.Name] = s
	c.declared = append(c.declared, s)
	c.outline.declare(s)
}

const builtinPrefix = "gl_"

func isBuiltinName(name string) bool { return strings.HasPrefix(name, builtinPrefix) }

// checkName refuses the names that the language keeps for itself.
func (c *checker) checkName(name string, span diag.Span) {
	switch {
	case isBuiltinName(name):
		c.errorf(span, "names that start with 'gl_' are reserved")
	case c.version == types.ES100 && strings.Contains(name, "__"):
		c.errorf(span, "names that contain '__' are reserved")
	}
}

// lookup returns what a name means here, or nil.
func (c *checker) lookup(name string) *symbol {
	if s := c.visible[name]; s != nil || !isBuiltinName(name) {
		return s
	}
	return c.builtinVariable(name)
}
