package hlsl

import (
	"math"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads numbers and strings.

func (c *checker) literal(t token) operand {
	b := c.builderAt(t.Span)
	literal, err := preprocess.ParseNumber(t.Text)
	if err != nil {
		c.fail(t.Span, "%v", err)
	}
	switch suffix := strings.ToLower(literal.Suffix); {
	case suffix == "#inf":
		return b.number(floatType, math.Inf(1))
	case (literal.IsFloat || literal.Decimal) && (suffix == "f" || suffix == "h"), literal.IsFloat && suffix == "":
		return b.number(floatType, literal.Float(32))
	case literal.IsFloat && (suffix == "l" || suffix == "lf"):
		return b.number(scalarOf(types.Double), literal.Float(64))
	case !literal.IsFloat:
		kind := c.integerKind(literal.Int, suffix, t.Span)
		return b.constant(ir.Fill(types.ScalarOf(kind), literal.Int), scalarOf(kind))
	}
	c.fail(t.Span, "a number cannot end in '%s'", literal.Suffix)
	return operand{}
}

func (c *checker) integerKind(value uint64, suffix string, span diag.Span) types.Kind {
	width := strings.Replace(suffix, "u", "", 1)
	if width != "" && width != "l" && width != "ll" {
		c.fail(span, "a number cannot end in '%s'", suffix)
	}
	switch unsigned := width != suffix; {
	case width != "ll" && !unsigned && value <= math.MaxInt32:
		return types.Int
	case width != "ll" && value <= math.MaxUint32:
		return types.Uint
	case !unsigned && value <= math.MaxInt64:
		return types.Int64
	}
	return types.Uint64
}

func (c *checker) constantInt(x operand) int {
	value := x.constant()
	if value == nil || !x.t.isNumeric() || x.t.count() != 1 {
		c.fail(x.span, "this must be a constant integer")
	}
	if x.t.scalar.IsFloat() {
		value = c.convert(x, intType).constant()
	}
	return int(value.Int(0))
}

// stringLiteral joins strings that stand side by side.
func (c *checker) stringLiteral() operand {
	start := c.peek().Span
	var text strings.Builder
	for c.at(preprocess.String) {
		text.WriteString(strings.Trim(c.take().Text, `"`))
	}
	return operand{t: stringType, span: c.since(start), text: text.String()}
}
