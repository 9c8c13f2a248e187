package glsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// minify puts all but the directives on one line, with only the spaces that part tokens.
func minify(listing ir.Listing) ir.Listing {
	text, line := make([]byte, 0, len(listing.Text)), int32(1)
	for source := range strings.Lines(listing.Text) {
		if source[0] == '#' {
			text, line = append(text, source...), line+1
			continue
		}
		for word := range strings.FieldsSeq(source) {
			if before, after := text[len(text)-1], word[0]; isWordByte(before) && isWordByte(after) || before == after && (after == '+' || after == '-') {
				text = append(text, ' ')
			}
			text = append(text, word...)
		}
	}
	for i := range listing.Marks {
		listing.Marks[i].Line = line
	}
	return ir.Listing{Text: string(text) + "\n", Marks: listing.Marks}
}
