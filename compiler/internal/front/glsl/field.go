package glsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// field checks a member selection or a swizzle.
func (c *checker) field(x *syntax.Field) tree.Expr {
	base := c.expr(x.X)
	t, name := typeOf(base), x.Name
	c.outline.selection(x, t)
	switch {
	case t == invalid || name.Text == "":
		return bad
	case name.Text == "length" && t.Elem != nil:
		return c.fail(name.Span, "length is a method, and needs its parentheses")
	case t.IsScalarOrVector():
		return c.swizzle(base, x)
	}
	if i := t.FieldIndex(name.Text); i >= 0 {
		return c.member(base, i, x.Span)
	}
	if !c.file.MayBeLost(name) {
		suggest(c.errorf(name.Span, "%s has no member '%s'", t, name.Text), name.Text, func(yield func(string) bool) {
			for i := 0; i < len(t.Fields) && yield(t.Fields[i].Name); i++ {
			}
		})
	}
	return bad
}

func (c *checker) member(base tree.Expr, i int, span diag.Span) tree.Expr {
	field := &typeOf(base).Fields[i]
	c.requirePointSize(field.Builtin, span)
	node := tree.Node{Type: field.Type, Span: span}
	if c.tracked {
		node.Precision = field.Precision
	}
	if whole := constantOf(base); whole != nil {
		return &tree.Const{Node: node, Value: whole.Member(i)}
	}
	return &tree.Member{Node: node, X: base, Field: i}
}

// SwizzleSets are the three ways to name a vector's components.
var SwizzleSets = [...]string{"xyzw", "rgba", "stpq"}

func (c *checker) swizzle(base tree.Expr, x *syntax.Field) tree.Expr {
	t := typeOf(base)
	if t.IsScalar() && !c.require(x.Name.Span, "a swizzle of a scalar", pack420) {
		return bad
	}
	lanes, ok := c.lanesNamed(x.Name, t)
	if !ok {
		return bad
	}
	node := tree.Node{Type: types.VectorOf(t.Scalar, lanes.Len()), Precision: precisionOf(base), Span: x.Span}
	whole := constantOf(base)
	if whole == nil {
		return &tree.Swizzle{Node: node, X: base, Lanes: lanes}
	}
	picked := ir.Zero(node.Type)
	for i := range picked.Bits {
		picked.Bits[i] = whole.Bits[lanes.At(i)]
	}
	return &tree.Const{Node: node, Value: picked}
}

func (c *checker) lanesNamed(name syntax.Name, t *types.Type) (lanes ir.Lanes, ok bool) {
	set := ""
	for _, letters := range SwizzleSets {
		if strings.IndexByte(letters, name.Text[0]) >= 0 {
			set = letters
		}
	}
	for i := range len(name.Text) {
		switch letter, lane := name.Text[i:i+1], strings.IndexByte(set, name.Text[i]); {
		case lane < 0 && strings.Trim(name.Text, strings.Join(SwizzleSets[:], "")) == "":
			c.errorf(name.Span, "a swizzle cannot mix the letters of xyzw, rgba and stpq")
		case lane < 0:
			c.errorf(name.Span, "%s has no member '%s'", t, name.Text)
		case lane >= t.Scalars():
			c.errorf(name.Span, "%s has no component '%s'", t, letter)
		case i == len(set):
			c.errorf(name.Span, "a swizzle has at most four components")
		default:
			lanes = lanes.Append(lane)
			continue
		}
		return 0, false
	}
	return lanes, true
}
