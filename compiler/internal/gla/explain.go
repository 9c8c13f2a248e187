package gla

import (
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Explanation puts a piece of LLVM text into words.
type Explanation struct {
	// Start and End are the byte offsets of what is explained.
	Start, End int
	Title      string
	Details    []string
}

// Explain decodes what stands at a byte offset in a module's text: an intrinsic or one of its operands,
// a metadata name or node, an address space, or a float in hexadecimal. The text may be ill-formed.
func Explain(text string, offset int) (e Explanation, ok bool) {
	if offset < 0 || offset >= len(text) {
		return e, false
	}
	start := strings.LastIndexAny(text[:offset], "\r\n") + 1
	line := text[start:]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	column := offset - start
	if e = explainWord(text, line, column); e.Title == "" {
		e = explainOperand(line, column)
	}
	if id, _, isNode := strings.Cut(line, " = !{"); e.Title == "" && isNode && isNodeID(id) {
		e = newNodeIndex(text).explain(id, "")
		e.End = len(line)
	}
	e.Start, e.End = e.Start+start, e.End+start
	return e, e.Title != ""
}

func isInWord(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("_.!@%", c) >= 0
}

func explainWord(text, line string, column int) (e Explanation) {
	start, end := column, column
	for end < len(line) && isInWord(line[end]) {
		end++
	}
	for start > 0 && end > column && isInWord(line[start-1]) {
		start--
	}
	switch word := line[start:end]; {
	case strings.HasPrefix(word, "@"+Prefix):
		e = explainIntrinsic(word[1:])
	case strings.HasPrefix(word, "!gla."):
		e = explainName(word[1:])
	case isNodeID(word):
		e = newNodeIndex(text).explain(word, lastName(line[:start]))
	case strings.HasPrefix(word, "0x") && len(word) == 18:
		if decimal, ok := Decimal(word[2:]); ok {
			e = Explanation{Title: decimal, Details: []string{"LLVM writes a float as the bits of a double unless a decimal is exact."}}
		}
	case word == "addrspace" && len(line) >= end+3:
		if space, err := strconv.Atoi(line[end+1 : end+2]); err == nil && space < len(spaceWords) {
			e, end = Explanation{Title: "Address space " + line[end+1:end+2] + ": " + spaceWords[space]}, end+3
		}
	}
	e.Start, e.End = start, end
	return e
}

// lastName returns the last tag or list that some text names.
func lastName(text string) string {
	at := strings.LastIndex(text, "!gla.")
	if at < 0 {
		return ""
	}
	name, _, _ := strings.Cut(text[at+1:], " ")
	return name
}

func explainName(name string) Explanation {
	if mode := modeOf(name); mode != nil {
		return Explanation{Title: "A layout of the whole stage: " + mode.parts[0].key}
	}
	return Explanation{Title: nameWords[name]}
}

func explainIntrinsic(name string) Explanation {
	in := IntrinsicNamed(name)
	if in == nil {
		return Explanation{}
	}
	e := Explanation{Title: in.Name + "(" + strings.Join(in.operandNames(), ", ") + ")", Details: []string{in.meaning()}}
	if in.Operands != AnyKind {
		e.Details = append(e.Details, "This form is for "+in.Operands.String()+".")
	}
	if suffixes := name[len(Prefix)+len(in.Name):]; suffixes != "" {
		e.Details = append(e.Details, "The suffixes "+suffixes+" name the types of the result and then of the operands: v3f32 is three 32-bit floats.")
	}
	return e
}

// explainOperand names the operand of an intrinsic at a column, and decodes it if it is a code.
func explainOperand(line string, column int) Explanation {
	at := strings.Index(line, "@"+Prefix)
	open := strings.IndexByte(line[max(at, 0):], '(') + at
	if at < 0 || open < at {
		return Explanation{}
	}
	in := IntrinsicNamed(line[at+1 : open])
	if in == nil {
		return Explanation{}
	}
	start, names := open+1, in.operandNames()
	for i, operand := range splitOperands(line[start:]) {
		start += strings.Index(line[start:], operand)
		if end := start + len(operand); start <= column && column < end && i < len(names) {
			return Explanation{start, end, "Operand " + strconv.Itoa(i+1) + " of " + in.Name + ": " + names[i], operandWords(names[i], operand)}
		}
		start += len(operand)
	}
	return Explanation{}
}

// splitOperands returns the operands of a list, up to the bracket that closes it.
func splitOperands(list string) (operands []string) {
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(list) && depth >= 0; i++ {
		switch c := list[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case strings.IndexByte("([{<", c) >= 0:
			depth++
		case strings.IndexByte(")]}>", c) >= 0:
			depth--
		}
		if operand := strings.TrimSpace(list[start:i]); !quoted && (depth < 0 && operand != "" || depth == 0 && list[i] == ',') {
			operands, start = append(operands, operand), i+1
		}
	}
	return operands
}

// numberIn reads an operand such as "i32 3" or "i1 true".
func numberIn(operand string) (int, bool) {
	_, text, _ := strings.Cut(operand, " ")
	if truth := slices.Index([]string{"false", "true"}, text); truth >= 0 {
		return truth, true
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

func operandWords(name, operand string) []string {
	n, isNumber := numberIn(operand)
	switch {
	case strings.HasSuffix(operand, " undef"):
		return []string{"Not used here."}
	case name == "lanes":
		return []string{"The swizzle ." + laneLetters(operand)}
	case !isNumber:
		return nil
	}
	switch name {
	case "sampler type":
		return []string{wordAt(samplerTypeWords[:], n)}
	case "flags":
		if n == 0 {
			return []string{"No flags: a plain lookup."}
		}
		return BitNames(n, textureFlagWords[:])
	case "mask":
		return []string{"The lanes ." + strings.Join(BitNames(n, strings.Split("xyzw", "")), "")}
	case "its component":
		return []string{"The source's ." + wordAt(strings.Split("xyzw", ""), n)}
	case "mode":
		return []string{modeWords(n)}
	case "barrier":
		return BitNames(n, barrierWords[:])
	}
	return nil
}

func laneLetters(operand string) string {
	var lanes ir.Lanes
	for _, index := range splitOperands(operand[strings.LastIndexByte(operand, '<')+1:]) {
		if lane, ok := numberIn(index); ok && within(lane, 0, 3) && lanes.Len() < 4 {
			lanes = lanes.Append(lane)
		}
	}
	return lanes.String()
}

func wordAt(words []string, n int) string {
	if !within(n, 0, len(words)-1) {
		return "unknown"
	}
	return words[n]
}

func modeWords(mode int) string {
	return wordAt([]string{"flat", "smooth", "noperspective", "patch"}, mode%placeUnit) + wordAt([]string{"", ", at each sample", ", at the centroid"}, mode/placeUnit)
}
