package main

import (
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// typeEntry is a type, and the Go expression that makes it.
type typeEntry struct {
	*types.Type
	code string
}

var (
	kindNames  = []string{"Void", "Bool", "Int", "Uint", "Int64", "Uint64", "Float", "Double"}
	classNames = []string{"Combined", "Texture", "Sampler", "Image", "Subpass", "Counter"}
	dimNames   = []string{"Dim1D", "Dim2D", "Dim3D", "DimCube", "DimRect", "DimBuffer", "DimExternal"}
	precisions = map[string]string{"lowp": "types.Low", "mediump": "types.Medium", "highp": "types.High"}
)

// basicTypes has every numeric and opaque type that has a spelling, whether or not GLSL has it.
func basicTypes() map[string]typeEntry {
	all := map[string]typeEntry{
		"void":     {types.VoidType, "types.VoidType"},
		"ivec2[4]": {types.ArrayOf(types.VectorOf(types.Int, 2), 4), "types.ArrayOf(types.VectorOf(types.Int, 2), 4)"},
	}
	add := func(t *types.Type, format string, args ...any) {
		if _, known := all[t.String()]; !known {
			all[t.String()] = typeEntry{t, fmt.Sprintf(format, args...)}
		}
	}
	for kind := types.Bool; kind <= types.Double; kind++ {
		for rows := 1; rows <= 4; rows++ {
			add(types.VectorOf(kind, rows), "types.VectorOf(types.%s, %d)", kindNames[kind], rows)
			for columns := 2; columns <= 4 && rows > 1; columns++ {
				t := types.MatrixOf(kind, columns, rows)
				add(t, "types.MatrixOf(types.%s, %d, %d)", kindNames[kind], columns, rows)
				if rows == columns {
					all[fmt.Sprint(t, "x", rows)] = all[t.String()]
				}
			}
		}
	}
	for _, r := range resources() {
		add(types.OpaqueOf(r), "opaque(types.%s, types.%s, types.%s, %t, %t, %t)",
			classNames[r.Class], dimNames[r.Dim], kindNames[r.Texel], r.Arrayed, r.Shadow, r.Multisample)
	}
	return all
}

func resources() []types.Resource {
	all := []types.Resource{{Class: types.Sampler}, {Class: types.Sampler, Shadow: true}, {Class: types.Counter}}
	for _, texel := range []types.Kind{types.Float, types.Int, types.Uint} {
		for _, multisample := range []bool{false, true} {
			all = append(all, types.Resource{Class: types.Subpass, Dim: types.Dim2D, Texel: texel, Multisample: multisample})
		}
		for _, class := range []types.Class{types.Combined, types.Texture, types.Image} {
			for dim := types.Dim1D; dim <= types.DimExternal; dim++ {
				for flags := range 8 {
					all = append(all, types.Resource{Class: class, Dim: dim, Texel: texel,
						Arrayed: flags&1 != 0, Shadow: flags&2 != 0, Multisample: flags&4 != 0})
				}
			}
		}
	}
	return all
}

// expand replaces the names of lists, and types with a leading g, by what they stand for.
func (d *definitions) expand(names []string) (expanded []string) {
	for _, name := range names {
		if list, ok := d.lists[name]; ok {
			expanded = append(expanded, list...)
		} else if base := name[1:]; name[0] == 'g' && d.types[base].Type != nil {
			expanded = append(expanded, base, "i"+base, "u"+base)
		} else {
			expanded = append(expanded, name)
		}
	}
	return expanded
}

func (d *definitions) typeNamed(name string) typeEntry {
	entry, known := d.types[name]
	if !known {
		d.fail("there is no type %s", name)
	}
	return entry
}

// derive resolves a name in a signature whose generic type is t.
func (d *definitions) derive(name string, t *types.Type) typeEntry {
	switch _, concrete := d.types[name]; {
	case concrete || t == nil:
	case name == "T":
		name = t.String()
	case t.Kind == types.Opaque:
		name = deriveFromResource(name, t.Resource)
	default:
		name = deriveFromNumeric(name, t)
	}
	return d.typeNamed(name)
}

var laneKinds = map[string]types.Kind{"bools": types.Bool, "ints": types.Int, "uints": types.Uint,
	"floats": types.Float, "doubles": types.Double, "longs": types.Int64, "ulongs": types.Uint64}

func deriveFromNumeric(name string, t *types.Type) string {
	if kind, ok := laneKinds[name]; ok {
		return t.WithScalar(kind).String()
	}
	switch name {
	case "scalar":
		return types.ScalarOf(t.Scalar).String()
	case "column":
		return t.Elem.String()
	case "row":
		return types.VectorOf(t.Scalar, t.Len).String()
	case "transposed":
		return types.MatrixOf(t.Scalar, t.Rows(), t.Len).String()
	}
	return name
}

func deriveFromResource(name string, r types.Resource) string {
	coord, texel := r.Coordinates(), 4
	if r.Shadow {
		// The reference is never before the third lane, and a cube array has no lane left for it.
		coord, texel = min(max(coord+1, 3), 4), 1
	}
	shape, ok := map[string]struct {
		kind  types.Kind
		lanes int
	}{
		"texel": {r.Texel, texel}, "texel4": {r.Texel, 4}, "scalar": {r.Texel, 1},
		"place": {types.Float, r.Coordinates()}, "coord": {types.Float, coord}, "proj": {types.Float, coord + 1},
		"axes": {types.Float, r.Axes()}, "iaxes": {types.Int, r.Axes()},
		"icoord": {types.Int, min(r.Coordinates(), 3)}, "size": {types.Int, r.SizeComponents()},
	}[name]
	if !ok {
		return name
	}
	return types.VectorOf(shape.kind, shape.lanes).String()
}

func (d *definitions) addStruct(name string, fields []string) {
	qualifiers := ""
	if precision := cut(&fields, precisions); precision != "" {
		qualifiers = ", Qualifiers: types.Qualifiers{Precision: " + precision + "}"
	}
	var code strings.Builder
	for ; len(fields) >= 2; fields = fields[2:] {
		for field := range strings.SplitSeq(fields[1], ",") {
			fmt.Fprintf(&code, "{Name: %q, Type: %s%s},\n", field, d.typeNamed(fields[0]).code, qualifiers)
		}
	}
	d.types[name] = typeEntry{types.NewStruct(name, nil), fmt.Sprintf("types.NewStruct(%q, []types.Field{\n%s})", name, &code)}
	d.addWords("type", []string{name})
}
