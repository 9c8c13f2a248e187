package glsl

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// invalid is the type of whatever an error was reported in.
var invalid = &types.Type{Kind: types.Void}

// typeOf resolves a type, and declares it if it is a struct's definition.
func (c *checker) typeOf(spec *syntax.Type) *types.Type {
	var t *types.Type
	if spec.Struct != nil {
		t = c.structType(spec)
	} else if t = c.typeNamed(spec.Name); t == nil {
		if c.visible[spec.Name.Text] != nil {
			c.errorf(spec.Name.Span, "'%s' is not a type", spec.Name.Text)
		} else {
			c.undeclared(spec.Name, "type")
		}
		return invalid
	}
	if len(spec.Sizes) > 0 {
		c.require(spec.Sizes[0].Span, "an array size on a type", arrayValues)
	}
	return c.arrayOf(t, spec.Sizes)
}

// typeNamed returns the type that a name stands for here, or nil.
func (c *checker) typeNamed(name syntax.Name) *types.Type {
	if s := c.visible[name.Text]; s != nil {
		if s.kind != structSymbol {
			return nil
		}
		c.outline.use(name.Span, s)
		return s.Type
	}
	// A reserved word keeps the type that it names elsewhere, since the parser has reported it.
	if c.target.Word(name.Text) == builtins.Free {
		return nil
	}
	return builtins.TypeNamed(name.Text)
}

// arrayOf wraps elem in dimensions, of which the first is outermost.
func (c *checker) arrayOf(elem *types.Type, sizes []syntax.Size) *types.Type {
	if len(sizes) == 0 || elem == invalid {
		return elem
	}
	switch span := sizes[0].Span; {
	case elem == types.VoidType:
		c.errorf(span, "there are no arrays of void")
		return invalid
	case elem.Depth()+len(sizes) > diag.MaxNesting:
		c.errorf(span, "this type is nested more than %d levels deep", diag.MaxNesting)
		return invalid
	case len(sizes) > 1 || elem.Kind == types.Array:
		c.require(span, "an array of arrays", arraysOfArrays)
	}
	for _, size := range slices.Backward(sizes) {
		if elem = c.dimension(elem, size); elem == invalid {
			break
		}
	}
	return elem
}

func (c *checker) dimension(elem *types.Type, size syntax.Size) *types.Type {
	if size.X == nil {
		return types.ArrayOf(elem, 0)
	}
	e := withoutLengthEffects(size.X, c.value(size.X))
	if isBad(e) {
		return invalid
	}
	length, spec := constantOf(e), (*ir.Spec)(nil)
	if length == nil {
		if spec = c.specOf(e); spec != nil {
			length = spec.Default
		}
	}
	switch span := size.X.Extent(); {
	case !isIndexType(typeOf(e)):
		c.errorf(span, "an array's size must be an integer, not %s", typeOf(e))
	case length == nil:
		c.errorf(span, "an array's size must be a constant expression")
	case length.Int(0) <= 0 || length.Int(0) > math.MaxInt32:
		c.errorf(span, "an array's size must be from 1 to %d, not %d", math.MaxInt32, length.Int(0))
	case spec != nil:
		return spec.ArrayOf(elem)
	default:
		return types.ArrayOf(elem, int(length.Int(0)))
	}
	return invalid
}

func isIndexType(t *types.Type) bool { return t == types.IntType || t == types.UintType }

func isOpaque(t *types.Type, class types.Class) bool {
	t = t.Innermost()
	return t.Kind == types.Opaque && t.Resource.Class == class
}

func isArray(t *types.Type) bool { return t.Kind == types.Array }

// isUnsized reports whether any dimension of t lacks a size.
func isUnsized(t *types.Type) bool {
	for ; t.Kind == types.Array; t = t.Elem {
		if t.Len == 0 {
			return true
		}
	}
	return false
}

// holdsScalar reports whether a scalar of a kind that passes test is anywhere in t.
func holdsScalar(t *types.Type, test func(types.Kind) bool) bool {
	return t.Contains(func(part *types.Type) bool { return part.IsScalar() && test(part.Kind) })
}

// sizedLike fills in the sizes that t lacks from a type with the same dimensions.
func sizedLike(t, model *types.Type) *types.Type {
	if !isUnsized(t) || !isArray(model) {
		return t
	}
	if t.Len == 0 {
		return model.WithElem(sizedLike(t.Elem, model.Elem))
	}
	return t.WithElem(sizedLike(t.Elem, model.Elem))
}

// checkValueType returns t if a variable, parameter or result can hold it, and otherwise invalid.
func (c *checker) checkValueType(t *types.Type, name syntax.Name) *types.Type {
	switch {
	case t == types.VoidType:
		c.errorf(name.Span, "'%s' cannot be void", name.Text)
	case t.Scalars() > diag.MaxScalars:
		c.errorf(name.Span, "'%s' is too large: a value may have at most %d components", name.Text, diag.MaxScalars)
	default:
		return t
	}
	return invalid
}

// requireSized reports an array with a size missing.
func (c *checker) requireSized(t *types.Type, span diag.Span) *types.Type {
	if isUnsized(t) {
		c.errorf(span, "this array needs a size")
		return invalid
	}
	return t
}
