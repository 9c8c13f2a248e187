package llvm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/constant"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
)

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
