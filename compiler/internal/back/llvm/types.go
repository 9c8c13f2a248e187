package llvm

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/constant"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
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

// literal is a scalar constant that is spelled already. llir's own would print some integers in
// hexadecimal, and would lose the bits of a NaN.
type literal struct {
	typ  ltypes.Type
	text string
}

func (l *literal) Type() ltypes.Type { return l.typ }
func (l *literal) Ident() string     { return l.text }
func (l *literal) String() string    { return l.typ.String() + " " + l.text }
func (l *literal) IsConstant()       {}

func i32(n int) *literal { return &literal{ltypes.I32, strconv.Itoa(n)} }

func i1(b bool) *literal { return &literal{ltypes.I1, strconv.FormatBool(b)} }

func (p *printer) constant(c *ir.Constant) constant.Constant {
	t := p.typeOf(c.Type)
	switch {
	case c.Type.Kind.IsFloat():
		return &literal{t, floatText(c.Float(0))}
	case c.Type.IsScalar():
		return &literal{t, c.String()}
	case c.IsZero():
		return constant.NewZeroInitializer(t)
	}
	parts := make([]constant.Constant, c.Type.Members())
	for i := range parts {
		parts[i] = p.constant(c.Member(i))
	}
	switch t := t.(type) {
	case *ltypes.VectorType:
		return &constant.Vector{Typ: t, Elems: parts}
	case *ltypes.ArrayType:
		return &constant.Array{Typ: t, Elems: parts}
	}
	return &constant.Struct{Typ: t.(*ltypes.StructType), Fields: parts}
}

// exactDigits is the most digits that a number is printed with in decimal.
const exactDigits = 12

// floatText spells a number in decimal if a short one is exact as a double, which is how LLVM reads
// it, and otherwise as the bits of that double.
func floatText(x float64) string {
	digits, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	if len(digits) > exactDigits+1 || math.IsInf(x, 0) || math.IsNaN(x) {
		bits := strings.ToUpper(strconv.FormatUint(math.Float64bits(x), 16))
		return "0x" + strings.Repeat("0", 16-len(bits)) + bits
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(x, 'g', -1, 64), "e")
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if scientific {
		return mantissa + "e" + exponent
	}
	return mantissa
}

// maxDecimals is the most numbers that a line's comment gives.
const maxDecimals = 4

// withDecimals adds a comment that gives a line's hexadecimal floats as an author would write them.
func withDecimals(line string) string {
	var decimals []string
	for rest, found := line, true; found; {
		if _, rest, found = strings.Cut(rest, " 0x"); found && len(rest) >= 16 {
			if decimal, ok := gla.Decimal(rest[:16]); ok && !slices.Contains(decimals, decimal) {
				decimals = append(decimals, decimal)
			}
		}
		if len(decimals) > maxDecimals {
			return line + " ; " + strings.Join(decimals[:maxDecimals], ", ") + ", ..."
		}
	}
	if len(decimals) == 0 {
		return line
	}
	return line + " ; " + strings.Join(decimals, ", ")
}
