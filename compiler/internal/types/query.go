package types

// IsScalar reports whether t is a single bool or number.
func (t *Type) IsScalar() bool { return t.Kind.IsScalar() }

// IsScalarOrVector reports whether t has one to four lanes.
func (t *Type) IsScalarOrVector() bool { return t.Kind.IsScalar() || t.Kind == Vector }

// IsNumeric reports whether t is a scalar, vector or matrix, of bools too.
func (t *Type) IsNumeric() bool { return t.Scalar != Void }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == Array || t.Kind == Struct }

// IsRuntimeArray reports whether t is an array without a length.
func (t *Type) IsRuntimeArray() bool { return t.Kind == Array && t.Len == 0 }

// HasOpaque reports whether t is or holds a sampler, texture, image or counter.
func (t *Type) HasOpaque() bool { return t.hasOpaque }

// Depth counts the arrays and structs inside one another in t.
func (t *Type) Depth() int { return t.depth }

// Scalars counts the scalars in t laid flat, where an opaque value is one. It saturates near 2^31.
func (t *Type) Scalars() int { return t.scalars }

// Rows counts the lanes of a scalar, of a vector, or of one column of a matrix.
func (t *Type) Rows() int {
	if t.Kind == Matrix {
		return t.Elem.Len
	}
	return t.scalars
}

// Members counts the direct parts of a vector, matrix, array or struct.
func (t *Type) Members() int {
	if t.Kind == Struct {
		return len(t.Fields)
	}
	return t.Len
}

// Member returns the type of a direct part.
func (t *Type) Member(i int) *Type {
	if t.Kind == Struct {
		return t.Fields[i].Type
	}
	return t.Elem
}

// MemberStart counts the scalars that come before a direct part when t is laid flat.
func (t *Type) MemberStart(i int) int {
	if t.Kind != Struct {
		return i * t.Elem.scalars
	}
	start := 0
	for j := range i {
		start += t.Fields[j].Type.scalars
	}
	return start
}

// FieldIndex returns the index of the field with a name, or -1.
func (t *Type) FieldIndex(name string) int {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Innermost returns t without its array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// WithScalar returns the scalar, vector or matrix of t's shape and another component kind.
func (t *Type) WithScalar(kind Kind) *Type {
	if t.Kind == Matrix {
		return MatrixOf(kind, t.Len, t.Elem.Len)
	}
	return VectorOf(kind, t.scalars)
}

// WithElem returns the array as long as t, of other elements.
func (t *Type) WithElem(elem *Type) *Type {
	if t.SpecLen != nil {
		return t.SpecLen.ArrayOf(elem)
	}
	return ArrayOf(elem, t.Len)
}

// WithInnermost returns inner with the array dimensions of t, if that has any.
func (t *Type) WithInnermost(inner *Type) *Type {
	if t.Kind != Array {
		return inner
	}
	return t.WithElem(t.Elem.WithInnermost(inner))
}

// Contains reports whether t or any type inside it satisfies test.
func (t *Type) Contains(test func(*Type) bool) bool {
	// Structs may repeat one member type level after level, so each is visited once.
	var seen map[*Type]bool
	var visit func(t *Type, nested bool) bool
	visit = func(t *Type, nested bool) bool {
		if test(t) {
			return true
		}
		if t.Kind != Struct {
			return t.Elem != nil && visit(t.Elem, nested)
		}
		if nested {
			if seen[t] {
				return false
			}
			if seen == nil {
				seen = map[*Type]bool{}
			}
			seen[t] = true
		}
		for i := range t.Fields {
			if visit(t.Fields[i].Type, true) {
				return true
			}
		}
		return false
	}
	return visit(t, false)
}

// TakesPrecision reports whether a precision qualifier means anything on a value of type t.
func (t *Type) TakesPrecision() bool {
	t = t.Innermost()
	return t.Scalar == Float || t.Scalar == Int || t.Scalar == Uint || t.Kind == Opaque
}

// Locations counts the interface locations that t fills. A vertex input takes one for any vector.
func (t *Type) Locations(vertexInput bool) int {
	switch t.Kind {
	case Array, Matrix:
		return saturate(int64(max(t.Len, 1)) * int64(t.Elem.Locations(vertexInput)))
	case Struct:
		total := 0
		for i := range t.Fields {
			total = saturate(int64(total) + int64(t.Fields[i].Type.Locations(vertexInput)))
		}
		return total
	}
	if t.Len > 2 && t.Scalar.Bytes() == 8 && !vertexInput {
		return 2
	}
	return 1
}
