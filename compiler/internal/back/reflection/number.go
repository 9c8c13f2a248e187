package reflection

import (
	"math"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Number is one scalar of a constant; a bool is 0 or 1.
type Number float64

// MarshalJSON writes null for an infinity or a NaN, which JSON has no word for.
func (n Number) MarshalJSON() ([]byte, error) {
	if x := float64(n); !math.IsInf(x, 0) && !math.IsNaN(x) {
		return strconv.AppendFloat(nil, x, 'f', -1, 64), nil
	}
	return []byte("null"), nil
}

// appendNumbers lays a constant flat.
func appendNumbers(list []Number, c *ir.Constant) []Number {
	switch kind := c.Type.Kind; {
	case kind.IsFloat():
		// Going by the shortest text gives 0.1 for a float, not 0.10000000149.
		x, _ := strconv.ParseFloat(strconv.FormatFloat(c.Float(0), 'g', -1, 8*kind.Bytes()), 64)
		return append(list, Number(x))
	case kind.IsSigned():
		return append(list, Number(c.Int(0)))
	case kind.IsScalar():
		return append(list, Number(c.Bits[0]))
	}
	for i := range c.Type.Members() {
		list = appendNumbers(list, c.Member(i))
	}
	return list
}
