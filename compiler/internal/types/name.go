package types

import (
	"slices"
	"strconv"
)

var (
	scalarNames    = [...]string{Void: "void", Bool: "bool", Int: "int", Uint: "uint", Int64: "int64_t", Uint64: "uint64_t", Float: "float", Double: "double"}
	scalarPrefixes = [...]string{Bool: "b", Int: "i", Uint: "u", Int64: "i64", Uint64: "u64", Float: "", Double: "d"}
	classNames     = [...]string{Combined: "sampler", Texture: "texture", Sampler: "sampler", Image: "image", Subpass: "subpassInput", Counter: "atomic_uint"}
	dimNames       = [...]string{Dim1D: "1D", Dim2D: "2D", Dim3D: "3D", DimCube: "Cube", DimRect: "2DRect", DimBuffer: "Buffer", DimExternal: "ExternalOES"}
)

// numericNames is filled once, since printers ask for these names all the time.
var numericNames = func() (names [Double + 1][4][4]string) {
	const digits = "1234"
	for kind := Bool; kind <= Double; kind++ {
		names[kind][0][0] = scalarNames[kind]
		for row := 1; row < 4; row++ {
			names[kind][0][row] = scalarPrefixes[kind] + "vec" + digits[row:row+1]
			for column := 1; column < 4; column++ {
				name := scalarPrefixes[kind] + "mat" + digits[column:column+1]
				if row != column {
					name += "x" + digits[row:row+1]
				}
				names[kind][column][row] = name
			}
		}
	}
	return names
}()

// String spells the type as GLSL does.
func (t *Type) String() string {
	switch t.Kind {
	case Vector:
		return numericNames[t.Scalar][0][t.Len-1]
	case Matrix:
		return numericNames[t.Scalar][t.Len-1][t.Elem.Len-1]
	case Array:
		return t.Innermost().String() + t.dimensions()
	case Struct:
		if t.Name == "" {
			return "struct"
		}
		return t.Name
	case Opaque:
		return t.Resource.String()
	case Pointer:
		return t.Space.String() + " " + t.Elem.String() + "*"
	}
	return scalarNames[t.Kind]
}

func (t *Type) dimensions() (text string) {
	for ; t.Kind == Array; t = t.Elem {
		if t.Len == 0 {
			text += "[]"
		} else {
			text += "[" + strconv.Itoa(t.Len) + "]"
		}
	}
	return text
}

// String spells the opaque type as GLSL does.
func (r Resource) String() string {
	name := scalarPrefixes[r.Texel] + classNames[r.Class]
	if r.Class == Combined || r.Class == Texture || r.Class == Image {
		name += dimNames[r.Dim]
	}
	if r.Multisample {
		name += "MS"
	}
	if r.Arrayed {
		name += "Array"
	}
	if r.Shadow {
		name += "Shadow"
	}
	return name
}

// named finds the member of an enumeration from the table of its names.
func named[T ~uint8](names []string, name string) (T, bool) {
	index := slices.Index(names, name)
	return T(max(index, 0)), index >= 0
}
