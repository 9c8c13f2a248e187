package llvm

import (
	"cmp"
	"strconv"

	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/types"
)

var scalarTypes = [...]ltypes.Type{types.Void: ltypes.Void, types.Bool: ltypes.I1, types.Int: ltypes.I32, types.Uint: ltypes.I32,
	types.Int64: ltypes.I64, types.Uint64: ltypes.I64, types.Float: ltypes.Float, types.Double: ltypes.Double}

func (p *printer) typeOf(t *types.Type) ltypes.Type {
	if t.Kind <= types.Double {
		return scalarTypes[t.Kind]
	}
	if p.types[t] == nil {
		p.types[t] = p.newType(t)
	}
	return p.types[t]
}

func (p *printer) newType(t *types.Type) ltypes.Type {
	switch t.Kind {
	case types.Vector:
		return ltypes.NewVector(uint64(t.Len), p.typeOf(t.Elem))
	case types.Matrix, types.Array:
		return ltypes.NewArray(uint64(t.Len), p.typeOf(t.Elem))
	case types.Pointer:
		return pointerTo(p.typeOf(t.Elem), ltypes.AddrSpace(gla.AddressSpaceOf(t.Elem, t.Space)))
	case types.Opaque:
		return ltypes.I32
	}
	made := &ltypes.StructType{Fields: make([]ltypes.Type, len(t.Fields))}
	for i := range t.Fields {
		made.Fields[i] = p.typeOf(t.Fields[i].Type)
	}
	if !gla.IsPair(t) {
		made.TypeName = p.typeNames.unique(cmp.Or(t.Name, "anon"))
		p.structs = append(p.structs, t)
	}
	return made
}

func pointerTo(elem ltypes.Type, space ltypes.AddrSpace) *ltypes.PointerType {
	return &ltypes.PointerType{ElemType: elem, AddrSpace: space}
}

// appendSuffix spells a type as part of an intrinsic's name.
func appendSuffix(name []byte, t ltypes.Type) []byte {
	switch t := t.(type) {
	case *ltypes.IntType:
		return strconv.AppendUint(append(name, 'i'), t.BitSize, 10)
	case *ltypes.VectorType:
		return appendSuffix(strconv.AppendUint(append(name, 'v'), t.Len, 10), t.ElemType)
	case *ltypes.ArrayType:
		return appendSuffix(strconv.AppendUint(append(name, 'a'), t.Len, 10), t.ElemType)
	case *ltypes.PointerType:
		return appendSuffix(strconv.AppendUint(append(name, 'p'), uint64(t.AddrSpace), 10), t.ElemType)
	case *ltypes.StructType:
		if t.TypeName == "" {
			return appendSuffix(append(appendSuffix(name, t.Fields[0]), '.'), t.Fields[1])
		}
		return append(append(name, "s_"...), t.TypeName...)
	}
	if t == ltypes.Double {
		return append(name, "f64"...)
	}
	return append(name, "f32"...)
}
