package service

import (
	"sort"
	"unicode/utf16"
	"unicode/utf8"
)

// offsets converts between the compiler's byte offsets in a text and the editor's, which count
// UTF-16 code units, take CR LF as one, and lack a byte order mark. It records only the places
// after which the two drift apart.
type offsets struct{ bytes, editor []int }

func newOffsets(text string) *offsets {
	o := &offsets{bytes: []int{0}, editor: []int{0}}
	for at, units := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == '\r' && at+1 < len(text) && text[at+1] == '\n' {
			size = 2
		}
		if at > 0 || r != '\uFEFF' {
			units += utf16.RuneLen(r)
		}
		at += size
		if size > 1 {
			o.bytes, o.editor = append(o.bytes, at), append(o.editor, units)
		}
	}
	return o
}

func (o *offsets) toEditor(offset int) int { return convert(offset, o.bytes, o.editor) }

func (o *offsets) toBytes(offset int) int { return convert(offset, o.editor, o.bytes) }

func convert(offset int, from, to []int) int {
	last := max(sort.SearchInts(from, offset+1)-1, 0)
	return to[last] + offset - from[last]
}
