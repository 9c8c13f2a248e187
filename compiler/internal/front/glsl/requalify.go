package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/types"
)

// qualifierDeclaration is "invariant gl_Position;", "precise x;" or "layout(...) in;".
func (c *checker) qualifierDeclaration(decl *syntax.QualifierDecl) {
	q := c.qualifiersOf(decl.Qualifiers)
	if len(decl.Names) == 0 {
		c.defaultsDeclaration(&q, decl.Span)
		return
	}
	for _, name := range decl.Names {
		switch s := c.lookup(name.Text); {
		case s == nil:
			c.undeclared(name, "name")
		case s.kind == structSymbol && len(decl.Names) == 1:
			// A type and no variables.
		case s.kind == constantSymbol && isBuiltinName(s.Name) && c.isGlobalScope():
			c.specialiseBuiltin(s, q, name.Span)
		case s.kind > memberSymbol:
			c.errorf(name.Span, "'%s' is not a variable", name.Text)
		default:
			c.allowOnly(&q, wordOf(syntax.Invariant)|wordOf(syntax.Precise), "a variable that is already declared")
			c.requalify(s, q.Flags&(types.Invariant|types.Precise), name.Span)
		}
	}
}

func (c *checker) requalify(s *symbol, flags types.Flags, span diag.Span) {
	c.outline.use(span, s)
	owner := s
	if s.kind == memberSymbol {
		owner = s.block
	}
	switch {
	case flags&types.Invariant != 0 && (!c.isGlobalScope() || owner.Global == nil):
		c.errorf(span, "a variable can only be made invariant outside functions")
	case s.used && owner.Global != nil && owner.Global.Space.IsInterface():
		c.errorf(span, "'%s' cannot be qualified after it was used", s.Name)
	case flags&types.Invariant != 0:
		c.checkInvariant(owner.Global.Space, span)
	}
	s.Precise = s.Precise || flags&types.Precise != 0
	if s.kind == memberSymbol {
		owner.Type.Fields[s.field].Flags |= flags
	} else if s.Global != nil {
		s.Global.Flags |= flags
		c.keep(s)
	}
}

func (c *checker) checkInvariant(space types.Space, span diag.Span) {
	inputsToo := !c.version.AtLeast(420, 300) && c.stage != types.Vertex
	if space != types.Output && (space != types.Input || !inputsToo) {
		c.errorf(span, "only an output can be invariant")
	}
}
