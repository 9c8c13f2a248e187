package glsl

import (
	"iter"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
)

// undeclared reports a name that means nothing here, with the likeliest reason.
func (c *checker) undeclared(name syntax.Name, role string) {
	if c.file.MayBeLost(name) || name.Text == "" {
		return
	}
	if s, met := c.builtin[name.Text]; met && s == nil {
		c.errorf(name.Span, "'%s' is not among the members of the redeclared block", name.Text)
	} else if how := c.Unlock(name.Text); how != "" {
		c.errorf(name.Span, "%s", how).Note("this is a %s shader in %s", c.stage, c.version.Title())
	} else {
		suggest(c.errorf(name.Span, "unknown %s '%s'", role, name.Text), name.Text, c.namesInReach)
	}
}

// namesInReach yields the user's latest names from the innermost out, and then the built-in ones.
func (c *checker) namesInReach(yield func(string) bool) {
	const latest = 4096
	for _, s := range slices.Backward(c.declared[max(len(c.declared)-latest, 0):]) {
		if s.kind != blockSymbol && !yield(s.Name) {
			return
		}
	}
	for name := range c.target.Names() {
		if !yield(name) {
			return
		}
	}
}

// suggest notes the first of the candidates that are nearest to a misspelt word, if any is near.
func suggest(d *diag.Diagnostic, word string, candidates iter.Seq[string]) {
	const longestWord = 64
	if len(word) > longestWord {
		return
	}
	best, bestDistance := "", len(word)/3+1
	for candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) >= bestDistance {
			continue
		}
		if distance := editDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	if best != "" {
		d.Note("did you mean '%s'?", best)
	}
}

// editDistance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	n := len(b) + 1
	cells := make([]int, 3*n)
	older, old, row := cells[:n], cells[n:2*n], cells[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j < n; j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
