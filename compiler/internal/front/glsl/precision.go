package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// precisions is the state of precision qualifiers, which mean something in ES and in Vulkan.
type precisions struct {
	tracked bool
	// defaults are the precision statements in force, the latest last.
	defaults []defaultPrecision
}

type defaultPrecision struct {
	subject   *types.Type
	precision types.Precision
	depth     int
}

// setDefaultPrecision replaces any that this scope has set, which keeps the list short.
func (c *checker) setDefaultPrecision(subject *types.Type, precision types.Precision) {
	c.defaults = slices.DeleteFunc(c.defaults, func(d defaultPrecision) bool { return d.subject == subject && d.depth == c.depth })
	c.defaults = append(c.defaults, defaultPrecision{subject, precision, c.depth})
}

func (c *checker) initPrecisions(tokens []pp.Token) {
	c.tracked = c.version.IsES() || c.module.Env == types.Vulkan &&
		slices.ContainsFunc(tokens, func(t pp.Token) bool { return t.Text == "mediump" || t.Text == "lowp" })
}

// precisionSubject returns the type whose default precision applies to t.
func precisionSubject(t *types.Type) *types.Type {
	t = t.Innermost()
	switch {
	case t.Scalar == types.Float:
		return types.FloatType
	case t.Scalar.IsInteger():
		return types.IntType
	}
	return t
}

// defaultPrecision returns the precision of a declaration that names none. There may be none.
func (c *checker) defaultPrecision(t *types.Type) types.Precision {
	subject := precisionSubject(t)
	for _, d := range slices.Backward(c.defaults) {
		if d.subject == subject {
			return d.precision
		}
	}
	switch {
	case !c.version.IsES():
		return types.High
	case subject.Kind == types.Opaque:
		return subject.Resource.DefaultPrecision()
	case c.stage != types.Fragment:
		return types.High
	case subject == types.IntType:
		return types.Medium
	}
	return types.NoPrecision
}

// declaredPrecision returns the precision of a declaration of type t.
func (c *checker) declaredPrecision(written types.Precision, t *types.Type, span diag.Span) types.Precision {
	switch {
	case !c.tracked || t == invalid:
		return types.NoPrecision
	case !t.TakesPrecision():
		if written != types.NoPrecision && c.version.IsES() {
			c.errorf(span, "%s cannot have a precision", t)
		}
		return types.NoPrecision
	case written != types.NoPrecision:
		c.checkCounterPrecision(written, t, span)
		return written
	}
	precision := c.defaultPrecision(t)
	if precision == types.NoPrecision {
		subject := precisionSubject(t)
		c.errorf(span, "%s has no default precision in this shader", subject).Note("write 'precision highp %s;' before this", subject)
		// Saying it once is enough.
		c.setDefaultPrecision(subject, types.High)
	}
	return precision
}

func (c *checker) checkCounterPrecision(written types.Precision, t *types.Type, span diag.Span) {
	if isOpaque(t, types.Counter) && written != types.High {
		c.errorf(span, "atomic_uint can only be highp")
	}
}

func precisionNamed(keyword syntax.Keyword) types.Precision {
	return types.Low + types.Precision(keyword-syntax.Lowp)
}

func (c *checker) precisionDeclaration(decl *syntax.PrecisionDecl) {
	t, precision := c.typeOf(&decl.Type), precisionNamed(decl.Precision.Keyword)
	if t != types.FloatType && t != types.IntType && t.Kind != types.Opaque {
		if t != invalid {
			c.errorf(decl.Type.Name.Span, "a default precision is for float, int or an opaque type, not %s", t)
		}
		return
	}
	c.checkCounterPrecision(precision, t, decl.Span)
	c.setDefaultPrecision(t, precision)
	if t == types.FloatType && c.isGlobalScope() && c.tracked {
		c.module.FloatPrecision = precision
	}
}

// precisionOf returns what an operand adds to the precision of its operation.
func precisionOf(e tree.Expr) types.Precision {
	if node := e.Info(); node.Precision != types.NoPrecision && node.Type.TakesPrecision() {
		return node.Precision
	}
	return types.NoPrecision
}

// operationPrecision returns the highest precision among operands, and gives it to those without any.
func (c *checker) operationPrecision(operands ...tree.Expr) (highest types.Precision) {
	if !c.tracked {
		return types.NoPrecision
	}
	for _, operand := range operands {
		highest = max(highest, precisionOf(operand))
	}
	for _, operand := range operands {
		inherit(operand, highest)
	}
	return highest
}

// inherit gives a consumer's precision to the operations in e whose own operands gave them none,
// such as float(b) * 2.0. Those that no consumer reaches keep none, and so lose no bits.
func inherit(e tree.Expr, precision types.Precision) {
	if precision == types.NoPrecision || !lacksPrecision(e) {
		return
	}
	tree.Inspect(e, func(node any) bool {
		inner, isExpr := node.(tree.Expr)
		if !isExpr || !lacksPrecision(inner) {
			return false
		}
		inner.Info().Precision = precision
		return true
	})
}

func lacksPrecision(e tree.Expr) bool {
	switch e.(type) {
	case *tree.Operation, *tree.Construct, *tree.Conditional:
		return e.Info().Precision == types.NoPrecision && e.Info().Type.TakesPrecision()
	}
	return false
}
