package service

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// disassemble is set in every build that reads SPIR-V.
var disassemble func(*diag.File) ir.Listing

// disassembly is what the editor shows in place of a SPIR-V binary.
type disassembly struct {
	ir.Listing
	lines []protocol.Range
}

func newDisassembly(file *diag.File) *disassembly {
	d := &disassembly{Listing: disassemble(file)}
	start := 0
	for line := range strings.SplitSeq(d.Text, "\n") {
		end := start + len(utf16.Encode([]rune(line)))
		d.lines = append(d.lines, protocol.Range{Tab: project.Main, From: start, To: end})
		start = end + 1
	}
	return d
}

// line returns the number of the line whose instruction holds a position, or is the last before it.
func (d *disassembly) line(at diag.Pos) int {
	after := sort.Search(len(d.Marks), func(i int) bool { return d.Marks[i].Span.Start > at })
	if after == 0 {
		return 1
	}
	return int(d.Marks[after-1].Line)
}
