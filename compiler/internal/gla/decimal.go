package gla

import (
	"math"
	"strconv"
)

// Decimal returns the shortest decimal for the sixteen hexadecimal digits of an LLVM float or double.
func Decimal(digits string) (string, bool) {
	bits, err := strconv.ParseUint(digits, 16, 64)
	x, width := math.Float64frombits(bits), 64
	if float64(float32(x)) == x {
		width = 32
	}
	return strconv.FormatFloat(x, 'g', -1, width), err == nil
}
