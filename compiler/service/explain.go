package service

import (
	"github.com/selenite/selenite/compiler/internal/gla"
)

// Explanation puts a stretch of LLVM text into words. From and To are in the editor's units.
type Explanation struct {
	From, To int
	Title    string
	Details  []string
}

// Explain decodes what stands at an offset in LLVM text. It needs no compilation, so the page calls it directly.
func Explain(text string, offset int) (Explanation, bool) {
	units := newOffsets(text)
	e, ok := gla.Explain(text, units.toBytes(offset))
	return Explanation{units.toEditor(e.Start), units.toEditor(e.End), e.Title, e.Details}, ok
}
