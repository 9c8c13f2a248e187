package llvm

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// names counts the uses of each name in one namespace.
type names map[string]int

// unique returns the name, with a number after a dot from its second use on. A reader drops all from the dot.
func (n names) unique(name string) string {
	return n.counted(withoutSuffix(name))
}

func (n names) counted(name string) string {
	if n[name]++; n[name] > 1 {
		return name + "." + strconv.Itoa(n[name])
	}
	return name
}

// withoutSuffix changes a name so that no part of it is taken for a number.
func withoutSuffix(name string) string {
	if name = strings.ReplaceAll(name, ".", "_"); name == "" || '0' <= name[0] && name[0] <= '9' || name[0] == '-' {
		return "_" + name
	}
	return name
}

// mangle tells overloads apart in the way of glslang.
func mangle(f *ir.Func) string {
	name := f.Name + "("
	for _, param := range f.Params {
		name += mangleType(param.Type) + ";"
	}
	return name
}

func mangleType(t *types.Type) string {
	scalar := [...]string{"", "b", "i", "u", "i64", "u64", "f", "d"}[t.Scalar]
	switch t.Kind {
	case types.Pointer:
		return mangleType(t.Elem)
	case types.Array:
		return mangleType(t.Elem) + "[" + strconv.Itoa(t.Len) + "]"
	case types.Struct:
		return "struct-" + t.Name
	case types.Opaque:
		return t.String()
	case types.Matrix:
		return "m" + scalar + strconv.Itoa(t.Len) + strconv.Itoa(t.Rows())
	case types.Vector:
		return "v" + scalar + strconv.Itoa(t.Len)
	}
	return scalar + "1"
}
