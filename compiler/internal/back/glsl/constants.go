package glsl

import (
	"bytes"
	"math"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// table is a constant that is declared once, at global scope.
type table struct {
	value *ir.Constant
	name  string
}

// isLarge reports whether a constant is worth a name when it is needed more than once.
func isLarge(c *ir.Constant) bool {
	return len(c.Bits) > 4 && !c.IsZero() && !isDiagonal(c) && !(c.Type.Kind == types.Matrix && c.IsUniform())
}

func (p *printer) findTable(c *ir.Constant) *table {
	for _, t := range p.tablesByHash[c.Hash()] {
		if t.value.Equal(c) {
			return t
		}
	}
	return nil
}

func (p *printer) addTable(c *ir.Constant) {
	t, hash := &table{value: c}, c.Hash()
	p.tables, p.tablesByHash[hash] = append(p.tables, t), append(p.tablesByHash[hash], t)
}

// constant prints a constant by its name, if it has one.
func (p *printer) constant(c *ir.Constant, context precedence) {
	if len(c.Bits) > 4 {
		if t := p.findTable(c); t != nil && t.name != "" {
			p.write(t.name)
			return
		}
	}
	p.literal(c, context)
}

func (p *printer) literal(c *ir.Constant, context precedence) {
	t := c.Type
	if t.IsScalar() {
		p.scalar(t.Kind, c.Bits[0], context)
		return
	}
	p.printType(t)
	p.write("(")
	switch {
	case t.Kind == types.Vector && c.IsUniform(), isDiagonal(c):
		p.scalar(t.Scalar, c.Bits[0], anywhere)
	case t.IsNumeric():
		p.scalars(c)
	case t.Members() == 0:
		p.write("0")
	default:
		p.members(c)
	}
	p.write(")")
}

func (p *printer) scalars(c *ir.Constant) {
	for i, bits := range c.Bits {
		p.comma(i)
		p.scalar(c.Type.Scalar, bits, anywhere)
	}
}

// scalarsPerLine is where a long array is wrapped.
const scalarsPerLine = 8

func (p *printer) members(c *ir.Constant) {
	t, perLine := c.Type, 0
	if t.Kind == types.Array && len(c.Bits) > scalarsPerLine*3/2 {
		perLine = max(scalarsPerLine/t.Elem.Scalars(), 1)
	}
	p.indent++
	for i := range t.Members() {
		if perLine > 0 && i%perLine == 0 {
			p.endLine(","[:min(i, 1)])
			p.startLine()
		} else {
			p.comma(i)
		}
		p.literal(c.Member(i), anywhere)
	}
	p.indent--
}

func isDiagonal(c *ir.Constant) bool {
	if c.Type.Kind != types.Matrix {
		return false
	}
	rows := c.Type.Rows()
	for i, bits := range c.Bits {
		if onDiagonal := i/rows == i%rows; onDiagonal && bits != c.Bits[0] || !onDiagonal && bits != 0 {
			return false
		}
	}
	return true
}

var literalSuffixes = [...]string{types.Uint: "u", types.Int64: "l", types.Uint64: "ul", types.Double: "lf"}

func (p *printer) scalar(kind types.Kind, bits uint64, context precedence) {
	suffix := literalSuffixes[kind]
	if suffix != "" {
		p.typeName(types.ScalarOf(kind))
	}
	switch n := ir.IntValue(kind, bits); {
	case kind == types.Bool:
		p.write(strconv.FormatBool(bits != 0))
	case kind.IsFloat():
		p.float(kind, bits, context)
	case kind.IsUnsigned() && bits >= 0xFFFF && bits%100 != 0:
		p.write("0x")
		p.text = append(append(p.text, bytes.ToUpper(strconv.AppendUint(nil, bits, 16))...), suffix...)
	case kind.IsUnsigned():
		p.text = append(strconv.AppendUint(p.text, bits, 10), suffix...)
	case n == math.MinInt64 || kind == types.Int && n == math.MinInt32:
		// The least integer's magnitude is no literal.
		p.writeAll("(", strconv.FormatInt(n+1, 10), suffix, " - 1", suffix, ")")
	default:
		enclosed := n < 0 && p.open(prefix, context)
		p.text = append(strconv.AppendInt(p.text, n, 10), suffix...)
		p.close(enclosed)
	}
}

// float prints the shortest literal that gives the same bits.
func (p *printer) float(kind types.Kind, bits uint64, context precedence) {
	x := ir.FloatValue(kind, bits)
	if math.IsInf(x, 0) || math.IsNaN(x) {
		p.nonFinite(kind, bits, x)
		return
	}
	enclosed := math.Signbit(x) && p.open(prefix, context)
	if size := math.Abs(x); size == 0 || 1e-4 <= size && size < 1e9 {
		start := len(p.text)
		if p.text = strconv.AppendFloat(p.text, x, 'f', -1, 8*kind.Bytes()); bytes.IndexByte(p.text[start:], '.') < 0 {
			p.write(".0")
		}
	} else {
		p.scientific(kind, x)
	}
	p.write(literalSuffixes[kind])
	p.close(enclosed)
}

func (p *printer) scientific(kind types.Kind, x float64) {
	text := strconv.AppendFloat(nil, x, 'e', -1, 8*kind.Bytes())
	// Compilers read a double and round that, which takes a very few floats to their neighbours.
	if read, _ := strconv.ParseFloat(string(text), 64); kind == types.Float && float32(read) != float32(x) {
		text = strconv.AppendFloat(nil, x, 'e', 8, 64)
	}
	digits, exponent, _ := bytes.Cut(text, []byte("e"))
	power, _ := strconv.Atoi(string(exponent))
	p.text = append(append(p.text, digits...), 'e')
	p.writeInt(power)
}

// nonFinite gives the very bits where it may call a function. Initialisers at global scope may not.
func (p *printer) nonFinite(kind types.Kind, bits uint64, x float64) {
	if kind == types.Float && p.inFunction && p.version.AtLeast(330, 300) && !p.visible["uintBitsToFloat"] {
		p.write("uintBitsToFloat(")
		p.scalar(types.Uint, bits, anywhere)
		p.write(")")
		return
	}
	dividend := "0.0"
	if x > 0 {
		dividend = "1.0"
	} else if x < 0 {
		dividend = "-1.0"
	}
	p.writeAll("(", dividend, literalSuffixes[kind], " / 0.0", literalSuffixes[kind], ")")
}
