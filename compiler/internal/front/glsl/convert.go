package glsl

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// converted returns e as a type that it is known to convert to.
func (c *checker) converted(e tree.Expr, to *types.Type) tree.Expr {
	if typeOf(e) == to {
		return e
	}
	return c.build(to, []tree.Expr{e}, e.Info().Span)
}

// coerce converts e implicitly, or reports the complaint, which is a format for its type and the one wanted.
func (c *checker) coerce(e tree.Expr, to *types.Type, span diag.Span, complaint string) tree.Expr {
	switch from := typeOf(e); {
	case from == invalid || to == invalid:
	case c.target.Converts(from, to):
		return c.converted(e, to)
	default:
		d := c.errorf(span, complaint, from, to)
		if from.IsNumeric() && to.IsNumeric() {
			c.hintConversion(d, e, to)
		} else if from.String() == to.String() {
			d.Note("the two types have the same name, but are declared apart")
		}
	}
	return bad
}

// commonKind returns the kind of component that two numeric operands convert to, or Void.
func (c *checker) commonKind(a, b types.Kind) types.Kind {
	for _, kind := range [...]types.Kind{a, b, types.Double} {
		to := types.ScalarOf(kind)
		if c.target.Converts(types.ScalarOf(a), to) && c.target.Converts(types.ScalarOf(b), to) {
			return kind
		}
	}
	return types.Void
}

// hintConversion says how to write e as another numeric type, where that is simple.
func (c *checker) hintConversion(d *diag.Diagnostic, e tree.Expr, to *types.Type) {
	from := typeOf(e)
	switch {
	case from.Kind == types.Vector && to.IsScalarOrVector() && to.Scalars() < from.Len && from.Scalar == to.Scalar:
		d.Note("choose the components with a swizzle, such as .%s", ir.FirstLanes(to.Scalars()))
	case from.IsScalar() && !to.IsScalar():
		d.Note("write %s(...)", to)
	case from.WithScalar(to.Scalar) != to:
	case c.version.IsES() || c.version.Number == 110:
		language := "GLSL ES"
		if !c.version.IsES() {
			language = c.version.Title()
		}
		d.Note("%s has no implicit conversions; write %s", language, rewritten(e, to))
	default:
		d.Note("write %s", rewritten(e, to))
	}
}

// rewritten spells a whole-number literal as another kind, and anything else as a conversion.
func rewritten(e tree.Expr, to *types.Type) string {
	if literal, isConst := e.(*tree.Const); isConst && literal.Name == "" && literal.Type.Kind.IsInteger() {
		switch digits := strconv.FormatInt(literal.Value.Int(0), 10); to.Kind {
		case types.Float:
			return digits + ".0"
		case types.Uint:
			return digits + "u"
		}
	}
	return to.String() + "(...)"
}

// hintMixedKinds suggests converting the operand of the lesser kind, when the kinds differ.
func (c *checker) hintMixedKinds(d *diag.Diagnostic, x, y tree.Expr) {
	if typeOf(x).Scalar > typeOf(y).Scalar {
		x, y = y, x
	}
	if from, kind := typeOf(x), typeOf(y).Scalar; from.IsNumeric() && from.Scalar != kind && c.commonKind(from.Scalar, kind) == types.Void {
		c.hintConversion(d, x, from.WithScalar(kind))
	}
}
