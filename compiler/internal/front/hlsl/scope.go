package hlsl

import "github.com/selenite/selenite/compiler/internal/front/preprocess"

// This file looks names up in blocks, namespaces and structs.

type scope struct {
	parent *scope
	names  map[string]*symbol
	// prefix goes before the names of the functions and globals of a namespace or struct.
	prefix string
	// base is the scope of the struct that this one's inherits from.
	base *scope
}

// symbol is all that one name stands for in one scope.
type symbol struct {
	variable  variable
	t         *Type
	functions []*function
	namespace *scope
	// leaked marks the variable of a for loop that has ended, which a new declaration may replace.
	leaked bool
}

// variable builds a fresh expression for what a name reads: a variable, a constant, or a member of a block or of this.
type variable func(b *builder) operand

func anySymbol(*symbol) bool        { return true }
func typeSymbol(s *symbol) bool     { return s.t != nil }
func variableSymbol(s *symbol) bool { return s.variable != nil }
func functionSymbol(s *symbol) bool { return s.functions != nil }
func lastingSymbol(s *symbol) bool  { return !s.leaked }
func scopeSymbol(s *symbol) bool    { return s.inner() != nil }

func (s *symbol) inner() *scope {
	if s.t != nil && s.t.class == structClass {
		return s.t.record.members
	}
	return s.namespace
}

// own finds a name in this scope alone, or in those that it inherits.
func (s *scope) own(name string, wanted func(*symbol) bool) *symbol {
	for ; s != nil; s = s.base {
		if found := s.names[name]; found != nil && wanted(found) {
			return found
		}
	}
	return nil
}

func (s *scope) lookup(name string, wanted func(*symbol) bool) *symbol {
	for ; s != nil; s = s.parent {
		if found := s.own(name, wanted); found != nil {
			return found
		}
	}
	return nil
}

func (s *scope) entry(name string) *symbol {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	if s.names[name] == nil {
		s.names[name] = &symbol{}
	}
	return s.names[name]
}

func (s *scope) outermost() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (c *checker) openScope() { c.scope = &scope{parent: c.scope, prefix: c.scope.prefix} }

func (c *checker) closeScope() { c.scope = c.scope.parent }

// resolveAhead looks up the name, perhaps with A::B:: before it, that starts n tokens on, and counts its tokens.
func (c *checker) resolveAhead(n int, wanted func(*symbol) bool) (found *symbol, size int) {
	within, size := c.qualifierAhead(n)
	name := c.ahead(n + size).Text
	if size == 0 {
		return c.scope.lookup(name, wanted), 1
	}
	return within.own(name, wanted), size + 1
}

// qualifierAhead resolves any A::B:: that starts n tokens on. The scope is nil if a name is unknown.
func (c *checker) qualifierAhead(n int) (within *scope, size int) {
	if c.ahead(n).Kind == preprocess.ColonColon {
		within, size = c.scope.outermost(), 1
	}
	for c.ahead(n+size).Kind == preprocess.Ident && c.ahead(n+size+1).Kind == preprocess.ColonColon {
		find := within.own
		if size == 0 {
			find = c.scope.lookup
		}
		found := find(c.ahead(n+size).Text, scopeSymbol)
		within, size = nil, size+2
		if found != nil {
			within = found.inner()
		}
	}
	return within, size
}

// qualified is the name in the tree of what is declared in the current scope.
func (c *checker) qualified(name token) string { return c.joined(c.scope.prefix, name.Text, name.Span) }

func (c *checker) declare(name token, use variable) {
	entry := c.scope.entry(name.Text)
	if entry.variable != nil && !entry.leaked {
		c.errors.Errorf(name.Span, "'%s' is already declared in this scope", name.Text)
	}
	entry.variable, entry.leaked = use, false
}

// adopt lets a for loop's variables live on after it, as Direct3D's compilers do, where they hide nothing else.
func (s *scope) adopt(loop *scope) {
	for name, declared := range loop.names {
		if declared.variable != nil && s.lookup(name, lastingSymbol) == nil {
			*s.entry(name) = symbol{variable: declared.variable, leaked: true}
		}
	}
}

func (c *checker) declareType(name token, t *Type) {
	entry := c.scope.entry(name.Text)
	if entry.t != nil && entry.t != t {
		c.errors.Errorf(name.Span, "the type '%s' is already declared in this scope", name.Text)
	}
	entry.t = t
}
