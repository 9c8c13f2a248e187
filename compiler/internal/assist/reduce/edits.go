package reduce

import (
	"slices"
	"strings"
)

// This file has the kinds of edit that make a shader smaller.

// runsOf removes neighbouring statements, some at a time.
func (s *source) runsOf(count int) (edits []edit) {
	for _, list := range s.sequence {
		for end := len(list); end >= count; end -= max(count/2, 1) {
			edits = append(edits, edit{s.remove(list[end-count].first, list[end-1].end)})
		}
	}
	return edits
}

var controlWords = []string{"if", "else", "for", "while", "do", "switch"}

// unwrappings put the body of a conditional, loop or block in its place.
func (s *source) unwrappings() (edits []edit) {
	for _, statement := range s.allStatements() {
		body := statement.first
		for body+1 < statement.end && slices.Contains(controlWords, s.word(body)) {
			if body++; s.is(body, "(") {
				body = s.after(body)
			}
		}
		switch {
		case body >= statement.end:
		case s.is(body, "{") && s.tokens[body].last > body+1:
			edits = append(edits, s.unwrap(statement, stretch{body + 1, s.tokens[body].last}))
		case body > statement.first:
			edits = append(edits, s.unwrap(statement, stretch{body, statement.end}))
		}
	}
	return edits
}

// unwrap also takes back the indentation that the body had.
func (s *source) unwrap(statement, body stretch) edit {
	indent := func(i int) string {
		line := s.text[strings.LastIndexByte(s.text[:s.tokens[i].start], '\n')+1:]
		return "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	}
	return s.replace(statement, func() string {
		kept := s.text[s.tokens[body.first].start:s.tokens[body.end-1].end]
		if from, to := indent(body.first), indent(statement.first); len(to) < len(from) {
			return strings.ReplaceAll(kept, from, to)
		}
		return kept
	})
}

// plainValues give a declared variable a constant, and a condition true, which frees what they were made from.
func (s *source) plainValues() (edits []edit) {
	replace := func(value stretch, with string) {
		for i := value.first; i < value.end; i++ {
			if name := s.word(i); name != "" && !strings.HasPrefix(with, name) {
				edits = append(edits, s.replace(value, func() string { return with }))
				return
			}
		}
	}
	for _, statement := range s.allStatements() {
		sides := s.split(statement, "=")
		if equals := sides[0].end; len(sides) > 1 && equals-statement.first >= 2 && s.word(equals-1) != "" && s.word(equals-2) != "" {
			replace(stretch{equals + 1, statement.end - 1}, s.word(equals-2)+"(1)")
		}
	}
	for _, group := range s.groups('(') {
		if s.word(group.first-2) == "if" {
			replace(group, "true")
		}
	}
	return edits
}

// listItems remove one item from the brackets after every mention of a name: a parameter with its arguments.
func (s *source) listItems() (edits []edit) {
	type item struct {
		name     string
		position int
	}
	numbers := map[item]int{}
	for _, group := range s.groups('(') {
		name, items := s.word(group.first-2), s.split(group, ",")
		if name == "" || group.first == group.end || slices.Contains(controlWords, name) {
			continue
		}
		for position, part := range items {
			c := cut{start: s.tokens[part.first-1].start, end: s.tokens[part.end].start}
			if position == 0 {
				c = cut{start: s.tokens[part.first].start, end: s.tokens[min(part.end+1, group.end)].start}
			}
			number, known := numbers[item{name, position}]
			if !known {
				number, numbers[item{name, position}], edits = len(edits), len(edits), append(edits, nil)
			}
			edits[number] = withCut(edits[number], c)
		}
	}
	return edits
}

// withCut adds a cut to an edit, unless one that is there already covers it.
func withCut(e edit, c cut) edit {
	at, _ := slices.BinarySearchFunc(e, c, func(a, b cut) int { return a.start - b.start })
	if at > 0 && e[at-1].end > c.start {
		return e
	}
	return slices.Insert(e, at, c)
}

const operators = "+-*/%<>=!&|^?:,;"

// operands put a part of an expression in its place.
func (s *source) operands() (edits []edit) {
	expressions := slices.Concat(s.groups('('), s.groups('['))
	for _, group := range s.groups('(') {
		whole := stretch{group.first - 1, group.end + 1}
		if name := s.word(whole.first - 1); slices.Contains(controlWords, name) {
			continue
		} else if name != "" && name != "return" {
			whole.first--
		}
		for _, part := range s.split(group, ",") {
			if part.first < part.end {
				edits = append(edits, s.keepOnly(whole, part))
			}
		}
	}
	for _, statement := range s.allStatements() {
		if s.is(statement.end-1, ";") {
			expressions = append(expressions, stretch{statement.first, statement.end - 1})
		}
	}
	for _, expression := range expressions {
		edits = append(edits, s.lostOperands(expression)...)
	}
	return edits
}

// lostOperands drop each operator of an expression with the operand on either side, or ?: with two.
func (s *source) lostOperands(expression stretch) (edits []edit) {
	parts := slices.DeleteFunc(s.split(expression, operators), func(part stretch) bool { return part.first == part.end })
	if len(parts) > 0 && s.word(parts[0].first) == "return" {
		parts[0].first++
	}
	for i := 1; i < len(parts); i++ {
		left, right := parts[i-1], parts[i]
		if left.first == left.end {
			continue
		}
		both := stretch{left.first, right.end}
		if s.is(left.end, ":") && i > 1 && parts[i-2].first < parts[i-2].end {
			both.first = parts[i-2].first
		}
		edits = append(edits, s.keepOnly(both, left), s.keepOnly(both, right))
	}
	return edits
}

// comments removes all comments, or failing that each alone.
func (s *source) comments() (edits []edit) {
	var all edit
	for _, remark := range s.remarks {
		c := s.widen(remark)
		all, edits = withCut(all, c), append(edits, edit{c})
	}
	if len(all) > 1 {
		edits = append(edits, all)
	}
	return edits
}

func (s *source) blankLines() []edit {
	var all edit
	start := 0
	for line := range strings.Lines(s.text) {
		if strings.TrimSpace(line) == "" {
			all = append(all, cut{start: start, end: start + len(line)})
		}
		start += len(line)
	}
	if all == nil {
		return nil
	}
	return []edit{all}
}
