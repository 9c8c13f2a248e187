package glsl

import (
	"math"
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) literal(x *syntax.Literal) tree.Expr {
	if x.Text == "true" || x.Text == "false" {
		return c.boolean(x.Text == "true", x.Span)
	}
	number, err := pp.ParseNumber(x.Text)
	if err != nil {
		return c.fail(x.Span, "%v", err)
	}
	kind, needs := literalKind(number)
	switch {
	case kind == types.Void:
		d := c.errorf(x.Span, "'%s' is not a number", x.Text)
		if number.Decimal && strings.EqualFold(number.Suffix, "f") {
			d.Note("write %s.0", number.Digits)
		}
		return bad
	case !c.has(needs):
		c.require(x.Span, "the suffix '"+number.Suffix+"'", needs)
	case kind.IsInteger() && kind.Bytes() == 4 && number.Int > math.MaxUint32:
		return c.fail(x.Span, "this integer does not fit in 32 bits")
	}
	if kind.IsFloat() {
		return c.scalar(kind, ir.FloatBits(kind, number.Float(8*kind.Bytes())), x.Span)
	}
	return c.scalar(kind, number.Int, x.Span)
}

// literalKind reads a number's suffix. The kind is Void if there is no such suffix.
func literalKind(number pp.Literal) (types.Kind, feature) {
	if number.IsFloat {
		switch number.Suffix {
		case "":
			return types.Float, always
		case "f", "F":
			return types.Float, floatSuffix
		case "lf", "LF":
			return types.Double, doubles
		}
		return types.Void, always
	}
	switch strings.ToLower(number.Suffix) {
	case "":
		return types.Int, always
	case "u":
		return types.Uint, integerBits
	case "l":
		return types.Int64, longIntegers
	case "ul":
		return types.Uint64, longIntegers
	}
	return types.Void, always
}
