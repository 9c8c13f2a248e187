// Package reduce shrinks a shader while some condition on it holds.
//
// It works on tokens and brackets, never on a checked tree, so that it also serves shaders that do not
// compile, in any language that looks like C. Most candidates are wrong; the condition weeds those out.
package reduce

import (
	"cmp"
	"slices"
	"strings"
)

// Reduction is the whole state of a search. It is plain data, so whoever judges the candidates may take
// as long as it likes, keep the state elsewhere, or give up and take Best.
type Reduction struct {
	// Best is the smallest text so far that meets the condition.
	Best string
	// Candidate is the text to judge next.
	Candidate string
	// Done says that no edit makes Best smaller, and that there is no candidate.
	Done bool
	// Tried counts the candidates that were judged.
	Tried int
	// Phase and Edit number the kind of edit, and the one of that kind, that made the candidate.
	Phase, Edit int
	// Fruitless counts the phases that have started since Best last changed.
	Fruitless int
}

// phases list their edits from coarse to fine. Each edit removes text or names, so the search ends.
var phases = [...]func(*source) []edit{
	func(s *source) []edit { return s.runsOf(32) }, func(s *source) []edit { return s.runsOf(8) }, func(s *source) []edit { return s.runsOf(1) },
	(*source).unwrappings, (*source).plainValues, func(s *source) []edit { return s.runsOf(2) },
	(*source).listItems, (*source).operands, (*source).comments, (*source).blankLines,
}

// Start begins with a text that meets the condition.
func Start(text string) Reduction {
	r := Reduction{Best: text}
	r.propose()
	return r
}

// Answer says whether the candidate meets the condition, and moves on to the next.
func (r *Reduction) Answer(holds bool) {
	r.Tried++
	if holds {
		// The edits that follow move up into the place of the one that was made.
		r.Best, r.Fruitless = r.Candidate, 0
	} else {
		r.Edit++
	}
	r.propose()
}

func (r *Reduction) propose() {
	s := parse(r.Best)
	for ; r.Fruitless <= len(phases); r.Phase, r.Edit, r.Fruitless = (r.Phase+1)%len(phases), 0, r.Fruitless+1 {
		if edits := phases[r.Phase](s); r.Edit < len(edits) {
			// From the end, uses go before their declarations; and the whole goes before its parts.
			slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(b.end()-a.end(), a[0].start-b[0].start) })
			r.Candidate = edits[r.Edit].apply(r.Best)
			return
		}
	}
	r.Candidate, r.Done = "", true
}

// Run reduces a text to the end.
func Run(text string, holds func(candidate string) bool) string {
	r := Start(text)
	for !r.Done {
		r.Answer(holds(r.Candidate))
	}
	return r.Best
}

// Lines counts the lines of a text.
func Lines(text string) int { return strings.Count(strings.TrimRight(text, "\r\n"), "\n") + 1 }

// cut replaces the bytes from start to end. A phase lists all its edits to make one, so the new text,
// if there is any, is worked out only then.
type cut struct {
	start, end int
	with       func() string
}

// edit is some cuts, in order and apart.
type edit []cut

func (e edit) end() int { return e[len(e)-1].end }

func (e edit) apply(text string) string {
	var out strings.Builder
	kept := 0
	for _, c := range e {
		out.WriteString(text[kept:c.start])
		if c.with != nil {
			out.WriteString(c.with())
		}
		kept = c.end
	}
	out.WriteString(text[kept:])
	return out.String()
}
