package project

import (
	"math"
	"strconv"
	"strings"
)

// Hint is what a comment says about the uniform declared before it:
//
//	uniform float gain; // = 2.0 [0, 10]
//	uniform vec3 sky /* = vec3(0.2, 0.5, 1.0) color */;
type Hint struct {
	Default []float64
	// Range is the least and the greatest value, or nil.
	Range []float64
	Color bool
}

// Hints returns the hints in a text, by the name of the variable or member.
func Hints(text string) map[string]Hint {
	hints := map[string]Hint{}
	var declared []string
	var previous token
	functionDepth, inBuffer := 0, false
	for t := range tokens(text) {
		switch {
		case t.text == "{" && (functionDepth > 0 || previous.text == ")" && !inBuffer):
			functionDepth++
		case functionDepth > 0:
			if t.text == "}" {
				functionDepth--
			}
		case t.text == "cbuffer" || t.text == "}":
			inBuffer = t.text != "}"
		case t.kind == newline || t.text == "{":
			declared = declared[:0]
		case t.kind == comment || t.kind == mark && strings.Contains(";,[:", t.text):
			if previous.kind == word {
				declared = append(declared, previous.text)
			}
			if hint, ok := parseHint(t); ok {
				for _, name := range declared {
					hints[name] = hint
				}
				declared, previous = declared[:0], t
			}
		}
		if t.kind == word || t.kind == mark {
			previous = t
		}
	}
	return hints
}

func parseHint(t token) (hint Hint, ok bool) {
	if t.kind != comment {
		return hint, false
	}
	text := strings.TrimSpace(strings.TrimSuffix(t.text[2:], "*/"))
	if before, rest, found := strings.Cut(text, "["); found {
		inside, after, _ := strings.Cut(rest, "]")
		if bounds := leadingNumbers(inside); len(bounds) == 2 && bounds[0] < bounds[1] {
			hint.Range, text = bounds, strings.TrimSpace(before+after)
		}
	}
	if value, found := strings.CutPrefix(text, "="); found {
		hint.Default = leadingNumbers(value)
	}
	hint.Color = strings.HasSuffix(text, "color") || strings.HasSuffix(text, "colour")
	return hint, hint.Default != nil || hint.Range != nil || hint.Color
}

// leadingNumbers reads the numbers of a literal or constructor, and stops where prose begins.
func leadingNumbers(text string) []float64 {
	var numbers []float64
	text = strings.NewReplacer("(", "( ", "true", "1", "false", "0").Replace(text)
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,);", r) }) {
		if strings.HasSuffix(field, "(") {
			continue
		}
		number, err := strconv.ParseFloat(strings.TrimRight(field, "fFuU"), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// Value returns the default for one element of a uniform (element 0 when it is no array), in
// column order. One number fills a vector or a matrix's diagonal, as in a constructor. Without a
// default, a matrix is the identity and all else is zero.
func (h Hint) Value(columns, rows, element int) []float64 {
	size := columns * rows
	value := make([]float64, size)
	switch numbers := h.Default; {
	case len(numbers) >= (element+1)*size:
		copy(value, numbers[element*size:])
	case len(numbers) > 1:
		copy(value, numbers)
	case columns > 1:
		for i := range min(columns, rows) {
			value[i*rows+i] = append(numbers, 1)[0]
		}
	case len(numbers) == 1:
		for i := range value {
			value[i] = numbers[0]
		}
	}
	return value
}
