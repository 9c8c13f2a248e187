package hlsl

import (
	"strconv"
	"sync"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has HLSL's types.

type class uint8

const (
	voidClass class = iota
	scalarClass
	vectorClass
	matrixClass
	arrayClass
	structClass
	samplerClass
	// textureClass has every texture, typed buffer and subpass input, writable or not.
	textureClass
	// bufferClass has the structured and byte-address buffers.
	bufferClass
	// constantsClass is a block that has the members of the struct elem, such as ConstantBuffer<T>.
	constantsClass
	streamClass
	stringClass
)

// Type is an HLSL type. It tells apart more than the tree's does: float, float1 and float1x1 are one
// type there, and a matrix with one row or column is a vector.
type Type struct {
	typeKey
	ir *types.Type
	// places gives each field of a constantsClass its number in ir, since offsets may change their order.
	places []int
}

type typeKey struct {
	class class
	// name is that of a struct, an object's template or a patch; or a scalar's other name, such as half.
	name   string
	scalar types.Kind
	// A scalar or vector has one row.
	rows, columns int
	// major is written with the type, in the tree's terms: row_major is ColumnMajor.
	major types.Majorness
	// elem is an array's element, or a template's argument.
	elem   *Type
	length int
	spec   *ir.Spec
	record *record
}

// record is what a struct declares.
type record struct {
	fieldList
	// members has the fields, methods, static variables and types.
	members *scope
	// generations counts the bases above this struct.
	generations int
	// open says that the members are still being read, so that the struct can appear in signatures alone.
	open bool
}

// fieldList is the members of a struct or block.
type fieldList struct {
	fields []field
	// numbers finds a field by its name.
	numbers map[string]int
	// size adds up the sizes of the fields, and nested counts them with their own, to any depth.
	size   int64
	nested int
}

type field struct {
	name string
	t    *Type
	span diag.Span
	modifiers
}

var (
	voidType   = &Type{ir: types.VoidType}
	stringType = &Type{typeKey: typeKey{class: stringClass, name: "string"}, ir: types.VoidType}
	boolType   = &numericTypes[types.Bool][0][0]
	intType    = &numericTypes[types.Int][0][0]
	uintType   = &numericTypes[types.Uint][0][0]
	floatType  = &numericTypes[types.Float][0][0]
)

// numericTypes is indexed by kind, rows and columns. Row 0 holds the vectors, and its column 0 the scalar.
// Check fills it, so that a program which reads no HLSL does not.
var (
	numericTypes     [types.Double + 1][5][5]Type
	numericTypesOnce sync.Once
)

func fillNumericTypes() {
	for kind := types.Bool; kind <= types.Double; kind++ {
		fill := func(t *Type, class class, rows, columns int) {
			t.typeKey = typeKey{class: class, scalar: kind, rows: rows, columns: columns}
			if rows == 1 || columns == 1 {
				t.ir = types.VectorOf(kind, rows*columns)
			} else {
				t.ir = types.MatrixOf(kind, rows, columns)
			}
		}
		fill(scalarOf(kind), scalarClass, 1, 1)
		for columns := 1; columns <= 4; columns++ {
			fill(&numericTypes[kind][0][columns], vectorClass, 1, columns)
			for rows := 1; rows <= 4; rows++ {
				fill(matrixOf(kind, rows, columns), matrixClass, rows, columns)
			}
		}
	}
}

func scalarOf(kind types.Kind) *Type { return &numericTypes[kind][0][0] }

// vectorOf gives the scalar for one component.
func vectorOf(kind types.Kind, components int) *Type {
	if components == 1 {
		return scalarOf(kind)
	}
	return &numericTypes[kind][0][components]
}

func matrixOf(kind types.Kind, rows, columns int) *Type { return &numericTypes[kind][rows][columns] }

// numericFrom returns the HLSL type of one of the tree's scalars, vectors or matrices.
func numericFrom(t *types.Type) *Type {
	if t.Kind == types.Matrix {
		return matrixOf(t.Scalar, t.Len, t.Rows())
	}
	return vectorOf(t.Scalar, t.Scalars())
}

func (t *Type) isNumeric() bool { return t.scalar != types.Void }

func (t *Type) isAggregate() bool { return t.class == arrayClass || t.class == structClass }

// isValue reports whether a variable of the tree can hold the type.
func (t *Type) isValue() bool { return t.class != voidClass && t.innermost().class <= textureClass }

// isData reports whether the type is made of numbers alone.
func (t *Type) isData() bool { return t.isValue() && !t.ir.HasOpaque() }

func (t *Type) count() int { return t.ir.Scalars() }

func (t *Type) withScalar(kind types.Kind) *Type {
	switch t.class {
	case matrixClass:
		return matrixOf(kind, t.rows, t.columns)
	case vectorClass:
		return &numericTypes[kind][0][t.columns]
	}
	return scalarOf(kind)
}

func (t *Type) innermost() *Type {
	for t.class == arrayClass {
		t = t.elem
	}
	return t
}

// parts counts the elements of an array, the fields of a struct or the rows of a matrix.
func (t *Type) parts() int { return t.ir.Members() }

func (t *Type) part(i int) *Type {
	if t.class == arrayClass {
		return t.elem
	}
	return t.fields()[i].t
}

func (t *Type) fields() []field { return t.declared().fields }

// declared returns the record of a struct, or of the struct whose members a block has.
func (t *Type) declared() *record {
	if t.class == constantsClass {
		return t.elem.record
	}
	return t.record
}

// sameAs reports whether two types differ at most in what does not change a value: half for float,
// the order of a matrix in memory, or a patch for an array.
func (t *Type) sameAs(other *Type) bool {
	switch {
	case t == other:
		return true
	case t.ir != other.ir || t.class != other.class:
		return false
	case t.isNumeric():
		return t.rows == other.rows
	}
	return (t.class == arrayClass || t.name == other.name) && (t.elem == other.elem || t.elem.sameAs(other.elem))
}

func (c *checker) intern(key typeKey, build func() *types.Type) *Type {
	if c.interned[key] == nil {
		c.interned[key] = &Type{typeKey: key, ir: build()}
	}
	return c.interned[key]
}

// variant returns t with a change that leaves the tree's type alone.
func (c *checker) variant(t *Type, change func(*typeKey)) *Type {
	key := t.typeKey
	change(&key)
	return c.intern(key, func() *types.Type { return t.ir })
}

func (c *checker) arrayOf(elem *Type, length int, spec *ir.Spec) *Type {
	return c.intern(typeKey{class: arrayClass, elem: elem, length: length, spec: spec}, func() *types.Type {
		if spec != nil {
			return spec.ArrayOf(elem.ir)
		}
		return types.ArrayOf(elem.ir, length)
	})
}

func (t *Type) String() string {
	switch {
	case t.class == voidClass:
		return "void"
	case t.isNumeric():
		return t.numericName()
	case t.class == arrayClass && t.name != "":
		return t.name + "<" + t.elem.String() + ", " + strconv.Itoa(t.length) + ">"
	case t.class == arrayClass:
		dimensions := ""
		for ; t.class == arrayClass && t.name == ""; t = t.elem {
			dimensions += "[" + strconv.Itoa(t.length) + "]"
		}
		return t.String() + dimensions
	case t.name == "" && t.elem != nil:
		return t.elem.String()
	case t.name == "":
		return "an unnamed struct"
	case t.elem != nil && !t.isByteAddress():
		return t.name + "<" + t.elem.String() + ">"
	}
	return t.name
}

func (t *Type) numericName() string {
	name := t.name
	if name == "" {
		name = types.ScalarOf(t.scalar).String()
	}
	switch t.class {
	case vectorClass:
		return name + strconv.Itoa(t.columns)
	case matrixClass:
		return name + strconv.Itoa(t.rows) + "x" + strconv.Itoa(t.columns)
	}
	return name
}
