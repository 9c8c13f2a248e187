// Package types describes values and declarations for every language and IR level: interned types,
// qualifiers, memory layout, and the stage and version that a shader is written for.
package types

import "sync"

// Kind is the shape of a type.
type Kind uint8

// The kinds. The scalar kinds run from Bool to Double.
const (
	Void Kind = iota
	Bool
	Int
	Uint
	Int64
	Uint64
	Float
	Double
	Vector
	Matrix
	Array
	Struct
	Opaque
	Pointer
)

// IsScalar reports whether the kind is one of Bool to Double.
func (k Kind) IsScalar() bool { return Bool <= k && k <= Double }

// IsFloat reports whether the kind is Float or Double.
func (k Kind) IsFloat() bool { return k == Float || k == Double }

// IsInteger reports whether the kind is an integer of either sign and any width.
func (k Kind) IsInteger() bool { return Int <= k && k <= Uint64 }

// IsSigned reports whether the kind is Int or Int64.
func (k Kind) IsSigned() bool { return k == Int || k == Int64 }

// IsUnsigned reports whether the kind is Uint or Uint64.
func (k Kind) IsUnsigned() bool { return k == Uint || k == Uint64 }

// Bytes is the size of a scalar in a buffer, where a bool takes four.
func (k Kind) Bytes() int {
	if k == Int64 || k == Uint64 || k == Double {
		return 8
	}
	return 4
}

// Type is interned: two types are the same exactly when their pointers are. Only structs are nominal.
// A type is never changed once it is made.
type Type struct {
	Kind Kind
	// Scalar is the component kind of a scalar, vector or matrix, and Void otherwise.
	Scalar Kind
	// Space is where a pointer points.
	Space Space
	// Block marks a struct that is an interface block; Name is then the block's name.
	Block bool
	// Resource describes an opaque type.
	Resource Resource
	// Len counts a vector's components, a matrix's columns or an array's elements. It is 0 for an
	// array sized at run time, and the default value for one sized by a specialisation constant.
	Len int
	// Elem is a vector's scalar, a matrix's column, an array's element or a pointer's target.
	Elem *Type
	// SpecLen is the *ir.Spec that sizes an array, or nil.
	SpecLen Sizer
	// Name is a struct's name, which may be empty.
	Name   string
	Fields []Field

	scalars   int
	depth     int
	hasOpaque bool
	// derived interns the types built on this one, so that they are collected with it.
	derived map[derivation]*Type
}

// Sizer is a specialisation constant, which interns the arrays that it sizes.
type Sizer interface{ ArrayOf(elem *Type) *Type }

// Field is a member of a struct or block.
type Field struct {
	Name string
	Type *Type
	Qualifiers
}

type derivation struct {
	kind  Kind
	n     int
	other *Type
}

// derivedLock guards every derived map, since compilations may run at once and share the basic types.
var derivedLock sync.Mutex

// The types that are named most often.
var (
	VoidType   = &Type{Kind: Void}
	BoolType   = ScalarOf(Bool)
	IntType    = ScalarOf(Int)
	UintType   = ScalarOf(Uint)
	FloatType  = ScalarOf(Float)
	DoubleType = ScalarOf(Double)
)

// numeric holds every scalar, vector and matrix, by scalar kind, columns less one and rows less one.
var numeric = func() *[Double + 1][4][4]Type {
	var table [Double + 1][4][4]Type
	for kind := Bool; kind <= Double; kind++ {
		column := &table[kind][0]
		column[0] = Type{Kind: kind, Scalar: kind, scalars: 1}
		for rows := 2; rows <= 4; rows++ {
			column[rows-1] = Type{Kind: Vector, Scalar: kind, Len: rows, Elem: &column[0], scalars: rows}
			for columns := 2; columns <= 4; columns++ {
				table[kind][columns-1][rows-1] = Type{Kind: Matrix, Scalar: kind, Len: columns, Elem: &column[rows-1], scalars: rows * columns}
			}
		}
	}
	return &table
}()

// ScalarOf returns the scalar type of a kind.
func ScalarOf(kind Kind) *Type { return &numeric[kind][0][0] }

// VectorOf returns the vector of one to four components; a vector of one is the scalar.
func VectorOf(kind Kind, components int) *Type { return &numeric[kind][0][components-1] }

// MatrixOf returns the matrix of two to four columns and rows. Any scalar kind is allowed, for HLSL;
// lowering turns a matrix of other than floats into an array of columns.
func MatrixOf(kind Kind, columns, rows int) *Type { return &numeric[kind][columns-1][rows-1] }

// ArrayOf returns the array of a length, or the one sized at run time for 0.
func ArrayOf(elem *Type, length int) *Type {
	return elem.derive(derivation{kind: Array, n: length}, func() *Type { return newArray(elem, length) })
}

// NewSpecArray returns a new array type sized by spec. Call it through ir.Spec.ArrayOf, which interns it.
func NewSpecArray(elem *Type, defaultLength int, spec Sizer) *Type {
	array := newArray(elem, defaultLength)
	array.SpecLen = spec
	return array
}

func newArray(elem *Type, length int) *Type {
	return &Type{Kind: Array, Len: length, Elem: elem, scalars: saturate(int64(elem.scalars) * int64(saturate(int64(length)))),
		depth: elem.depth + 1, hasOpaque: elem.hasOpaque}
}

// PointerTo returns the type of an address in a space.
func PointerTo(elem *Type, space Space) *Type {
	return elem.derive(derivation{kind: Pointer, n: int(space)}, func() *Type {
		return &Type{Kind: Pointer, Elem: elem, Space: space}
	})
}

// PairOf returns the unnamed struct that an operation with two numeric results yields.
func PairOf(first, second *Type) *Type {
	return first.derive(derivation{kind: Struct, other: second}, func() *Type {
		return NewStruct("", []Field{{Name: "first", Type: first}, {Name: "second", Type: second}})
	})
}

// NewStruct returns a struct that differs from every other.
func NewStruct(name string, fields []Field) *Type {
	t := &Type{Kind: Struct, Name: name, Fields: fields}
	for i := range fields {
		member := fields[i].Type
		t.scalars = saturate(int64(t.scalars) + int64(member.scalars))
		t.depth = max(t.depth, member.depth+1)
		t.hasOpaque = t.hasOpaque || member.hasOpaque
	}
	return t
}

// NewBlock returns the type of an interface block.
func NewBlock(name string, fields []Field) *Type {
	t := NewStruct(name, fields)
	t.Block = true
	return t
}

func (t *Type) derive(key derivation, build func() *Type) *Type {
	derivedLock.Lock()
	defer derivedLock.Unlock()
	found := t.derived[key]
	if found == nil {
		if t.derived == nil {
			t.derived = map[derivation]*Type{}
		}
		found = build()
		t.derived[key] = found
	}
	return found
}

// saturate keeps counts of absurdly large types from overflowing.
func saturate(n int64) int { return int(min(n, 1<<31-1)) }
