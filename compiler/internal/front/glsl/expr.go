package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// bad stands for any expression in which an error was reported.
var bad tree.Expr = &tree.Sequence{Node: tree.Node{Type: invalid}}

func typeOf(e tree.Expr) *types.Type { return e.Info().Type }

func isBad(e tree.Expr) bool { return typeOf(e) == invalid }

func (c *checker) fail(span diag.Span, format string, args ...any) tree.Expr {
	c.errorf(span, format, args...)
	return bad
}

// expr checks an expression, which may turn out to be a place that cannot be read.
func (c *checker) expr(x syntax.Expr) tree.Expr {
	switch x := x.(type) {
	case *syntax.Ident:
		return c.identifier(x)
	case *syntax.Literal:
		return c.literal(x)
	case *syntax.Paren:
		return c.expr(x.X)
	case *syntax.Unary:
		return c.unary(x)
	case *syntax.Binary:
		return c.binaryChain(x)
	case *syntax.Assign:
		return c.assignment(x)
	case *syntax.Conditional:
		return c.conditional(x)
	case *syntax.Index:
		return c.index(x)
	case *syntax.Field:
		return c.field(x)
	case *syntax.Call:
		return c.call(x)
	}
	return bad
}

// value checks an expression that is read.
func (c *checker) value(x syntax.Expr) tree.Expr { return c.read(c.expr(x), x.Extent()) }

func (c *checker) read(e tree.Expr, span diag.Span) tree.Expr {
	t := typeOf(e)
	switch {
	case t.IsAggregate() && isUnsized(t):
		return c.fail(span, "an array without a size cannot be used whole")
	case t.IsAggregate() && t.Innermost().Block:
		return c.fail(span, "a block cannot be used whole")
	case t.Scalars() > diag.MaxScalars:
		return c.fail(span, "this is too large to use whole: a value may have at most %d components", diag.MaxScalars)
	case c.hasWriteOnlyBuffers && !t.HasOpaque() && c.memoryOf(e)&types.WriteOnly != 0:
		return c.fail(span, "this is writeonly, and cannot be read")
	}
	return e
}

// effects checks an expression whose value is dropped.
func (c *checker) effects(x syntax.Expr) tree.Expr {
	e := c.expr(x)
	if t := typeOf(e); t.IsAggregate() && (isUnsized(t) || t.Innermost().Block || t.Scalars() > diag.MaxScalars) {
		return sequence(indexEffects(e), nil, e.Info().Span)
	}
	return e
}

func evaluate(e tree.Expr) tree.Stmt { return &tree.Evaluate{At: tree.At{Span: e.Info().Span}, X: e} }

// sequence runs statements and then yields a value, which may be nil.
func sequence(before []tree.Stmt, value tree.Expr, span diag.Span) tree.Expr {
	node := tree.Node{Type: types.VoidType, Span: span}
	if value != nil {
		node.Type, node.Precision = typeOf(value), precisionOf(value)
	}
	return &tree.Sequence{Node: node, Before: before, Value: value}
}

func (c *checker) identifier(x *syntax.Ident) tree.Expr {
	s := c.lookup(x.Text)
	if s == nil {
		return c.notAVariable(syntax.Name{Text: x.Text, Span: x.Span})
	}
	c.outline.use(x.Span, s)
	switch s.kind {
	case constantSymbol:
		return constantAt(s.value, x.Span)
	case memberSymbol:
		s.used = true
		return c.member(c.use(s.block, x.Span), s.field, x.Span)
	case variableSymbol:
		if s.Global != nil && s.Global.Builtin == types.BuiltinWorkGroupSize {
			return c.workGroupSize(s, x.Span)
		}
		return c.use(s, x.Span)
	case blockSymbol:
		return c.fail(x.Span, "'%s' is the name of a block, not of a variable", x.Text)
	}
	return c.notAVariable(syntax.Name{Text: x.Text, Span: x.Span})
}

func (c *checker) notAVariable(name syntax.Name) tree.Expr {
	switch {
	case c.typeNamed(name) != nil:
		c.errorf(name.Span, "'%s' is a type, not a value", name.Text)
	case c.functions[name.Text] != nil || c.target.HasFunction(name.Text):
		c.errorf(name.Span, "'%s' is a function, and needs its arguments in parentheses", name.Text)
	default:
		c.undeclared(name, "name")
	}
	return bad
}

// use refers to a variable. A built-in one joins the module by this.
func (c *checker) use(s *symbol, span diag.Span) tree.Expr {
	s.used = true
	if s.Global != nil {
		if !s.Global.Span.IsValid() {
			s.Global.Span = span
		}
		c.requirePointSize(s.Global.Builtin, span)
		c.keep(s)
	}
	return c.reference(s, span)
}

// constantAt returns a named constant as it is used at one place.
func constantAt(value tree.Expr, span diag.Span) tree.Expr {
	switch value := value.(type) {
	case *tree.Const:
		used := *value
		used.Span = span
		return &used
	case *tree.SpecConst:
		used := *value
		used.Span = span
		return &used
	}
	return bad
}

// condition checks the expression that a statement or ?: tests.
func (c *checker) condition(x syntax.Expr) tree.Expr { return c.checkCondition(c.value(x), x.Extent()) }

func (c *checker) checkCondition(e tree.Expr, span diag.Span) tree.Expr {
	t := typeOf(e)
	if t == types.BoolType || t == invalid {
		return e
	}
	d := c.errorf(span, "a condition must be a bool, not %s", t)
	if t.Scalar == types.Bool {
		d.Note("use any() or all()")
	} else if t.IsScalar() {
		d.Note("compare it with zero")
	}
	return bad
}

// checkWholeValue reports whether values of a type can be assigned, compared and chosen among.
func (c *checker) checkWholeValue(t *types.Type, span diag.Span, operator string) bool {
	if t.HasOpaque() {
		c.errorf(span, "'%s' does not apply to %s", operator, t)
		return false
	}
	return !t.IsAggregate() || c.has(arrayValues) || !t.Contains(isArray) || c.require(span, "'"+operator+"' on an array", arrayValues)
}
