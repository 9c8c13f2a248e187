package preprocess

import (
	"errors"
	"strconv"
	"strings"
)

// Literal is the value of a Number token. The language decides which suffixes it has, and the range.
type Literal struct {
	IsFloat bool
	// Decimal marks an integer that is neither octal nor hexadecimal.
	Decimal bool
	Int     uint64
	// Digits is a floating-point literal without its suffix: Float reads it at the width wanted.
	Digits string
	// Suffix is whatever follows the digits, as written: "", "u", "UL", "f", "lf", or nonsense.
	Suffix string
}

// Float returns the value rounded once to 32 or 64 bits. Too large a value is infinite.
func (l Literal) Float(bits int) float64 {
	value, _ := strconv.ParseFloat(l.Digits, bits)
	return value
}

// ParseNumber reads the text of a Number token. Its errors are fit to show.
func ParseNumber(text string) (Literal, error) {
	if len(text) > 1 && text[0] == '0' && text[1]|lowerCase == 'x' {
		end := skip(text, 2, hexDigit)
		if end == 2 {
			return Literal{}, errors.New("a hexadecimal number needs a digit after 0x")
		}
		return integer(text[2:end], 16, text[end:])
	}
	whole := skip(text, 0, digit)
	end := whole
	if strings.HasPrefix(text[end:], ".") {
		end = skip(text, end+1, digit)
	}
	if end < len(text) && text[end]|lowerCase == 'e' {
		first := end + 1
		if first < len(text) && (text[first] == '+' || text[first] == '-') {
			first++
		}
		if end = skip(text, first, digit); end == first {
			return Literal{}, errors.New("an exponent needs a digit")
		}
	}
	switch {
	case end > whole:
		return Literal{IsFloat: true, Digits: text[:end], Suffix: text[end:]}, nil
	case text[0] == '0' && end > 1:
		return integer(text[:end], 8, text[end:])
	}
	return integer(text[:end], 10, text[end:])
}

func integer(digits string, base int, suffix string) (Literal, error) {
	value, err := strconv.ParseUint(digits, base, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return Literal{}, errors.New("this integer does not fit in 64 bits")
	case err != nil:
		return Literal{}, errors.New("an integer that starts with 0 is octal, and has no digit 8 or 9")
	}
	return Literal{Int: value, Decimal: base == 10, Digits: digits, Suffix: suffix}, nil
}
