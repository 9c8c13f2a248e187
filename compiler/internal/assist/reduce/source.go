package reduce

import (
	"slices"
	"strings"
	"text/scanner"
)

// This file finds the tokens, brackets and statements of any text.

// directive is the kind of a token that holds a whole preprocessor line.
const directive = '#'

type token struct {
	// kind is a character, or scanner.Ident, Int, Float or String.
	kind       rune
	start, end int
	// last is the index of the bracket that closes this one. Any other token is its own last.
	last int
}

// stretch is the tokens from first up to, but without, end.
type stretch struct{ first, end int }

type source struct {
	text    string
	tokens  []token
	remarks []cut
	// sequence holds the statements of the file and of each block.
	sequence [][]stretch
}

func parse(text string) *source {
	s := &source{text: text}
	var in scanner.Scanner
	in.Init(strings.NewReader(text))
	in.Mode, in.Error = scanner.ScanIdents|scanner.ScanFloats|scanner.ScanStrings|scanner.ScanComments, func(*scanner.Scanner, string) {}
	var open []int
	for kind := in.Scan(); kind != scanner.EOF; kind = in.Scan() {
		start := in.Offset
		if kind == directive {
			skipLine(&in)
		}
		if kind == scanner.Comment {
			s.remarks = append(s.remarks, cut{start: start, end: in.Pos().Offset})
			continue
		}
		n := len(s.tokens)
		s.tokens = append(s.tokens, token{kind, start, in.Pos().Offset, n})
		if strings.ContainsRune("([{", kind) {
			open = append(open, n)
		} else if strings.ContainsRune(")]}", kind) && len(open) > 0 {
			s.tokens[open[len(open)-1]].last, open = n, open[:len(open)-1]
		}
	}
	s.sequence = append(s.sequence, s.statements(stretch{0, len(s.tokens)}))
	for _, block := range s.groups('{') {
		s.sequence = append(s.sequence, s.statements(block))
	}
	return s
}

func skipLine(in *scanner.Scanner) {
	for continued := false; in.Peek() != scanner.EOF && (continued || in.Peek() != '\n'); {
		if c := in.Next(); c != '\r' {
			continued = c == '\\'
		}
	}
}

// is reports whether token i exists and is one of some characters.
func (s *source) is(i int, characters string) bool {
	return 0 <= i && i < len(s.tokens) && s.tokens[i].kind > 0 && strings.ContainsRune(characters, s.tokens[i].kind)
}

// word returns the name at token i, or nothing.
func (s *source) word(i int) string {
	if 0 <= i && i < len(s.tokens) && s.tokens[i].kind == scanner.Ident {
		return s.text[s.tokens[i].start:s.tokens[i].end]
	}
	return ""
}

// after returns the token that follows token i and all that it encloses.
func (s *source) after(i int) int { return s.tokens[i].last + 1 }

// groups returns what is inside each pair of brackets of a kind.
func (s *source) groups(bracket rune) (groups []stretch) {
	for i, t := range s.tokens {
		if t.kind == bracket && t.last > i {
			groups = append(groups, stretch{i + 1, t.last})
		}
	}
	return groups
}

// statements splits a block. An else and a case label count as statements, so that they can go alone.
func (s *source) statements(block stretch) (list []stretch) {
	first := block.first
	for i := first; i < block.end; i = s.after(i) {
		next, lead := s.after(i), s.word(first)
		// After the braces of a declaration, a name may follow.
		declares := s.word(i-1) != "" && s.word(i-1) != "else" && s.is(next+1, ";[") || s.is(next, ";")
		endsWithBlock := s.is(i, "{") && lead != "do" && !declares
		isLabel := s.is(i, ":") && (lead == "case" || lead == "default")
		if endsWithBlock || isLabel || s.is(i, ";#") || s.is(next, "#") || next >= block.end {
			list, first = append(list, stretch{first, next}), next
		}
	}
	return list
}

// split divides a stretch at the given characters, outside brackets. Parts may be empty.
func (s *source) split(whole stretch, separators string) (parts []stretch) {
	first := whole.first
	for i := first; i < whole.end; i = s.after(i) {
		if s.is(i, separators) {
			parts, first = append(parts, stretch{first, i}), i+1
		}
	}
	return append(parts, stretch{first, whole.end})
}

func (s *source) allStatements() []stretch { return slices.Concat(s.sequence...) }

// remove cuts some tokens out, with their lines if nothing else is there.
func (s *source) remove(first, end int) cut {
	return s.widen(cut{start: s.tokens[first].start, end: s.tokens[end-1].end})
}

func (s *source) widen(c cut) cut {
	before, after := strings.TrimRight(s.text[:c.start], " \t"), strings.TrimLeft(s.text[c.end:], " \t\r")
	switch {
	case (before == "" || strings.HasSuffix(before, "\n")) && strings.HasPrefix(after, "\n"):
		c.start, c.end = len(before), len(s.text)-len(after)+1
	case len(before) < c.start && strings.HasPrefix(s.text[c.end:], " "):
		c.end++
	}
	return c
}

// keepOnly cuts away all of outer but inner.
func (s *source) keepOnly(outer, inner stretch) edit {
	t := s.tokens
	return edit{{start: t[outer.first].start, end: t[inner.first].start}, {start: t[inner.end-1].end, end: t[outer.end-1].end}}
}

func (s *source) replace(old stretch, with func() string) edit {
	return edit{{s.tokens[old.first].start, s.tokens[old.end-1].end, with}}
}
