package glsl

import (
	"math"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// scalarNode holds a literal's node and value in one allocation.
type scalarNode struct {
	node  tree.Const
	value ir.Constant
	bits  [1]uint64
}

func scalar(kind types.Kind, bits uint64, span diag.Span) *tree.Const {
	s := &scalarNode{bits: [1]uint64{bits}}
	s.value = ir.Constant{Type: types.ScalarOf(kind), Bits: s.bits[:]}
	s.node = tree.Const{Node: tree.Node{Type: s.value.Type, Span: span}, Value: &s.value}
	return &s.node
}

func (c *checker) literal(x *syntax.Literal) tree.Expr {
	switch x.Text {
	case "true":
		return scalar(types.Bool, 1, x.Span)
	case "false":
		return scalar(types.Bool, 0, x.Span)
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
		return scalar(kind, ir.FloatBits(kind, number.Float(8*kind.Bytes())), x.Span)
	}
	return scalar(kind, number.Int, x.Span)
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
