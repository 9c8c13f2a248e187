//go:build !lean

package service

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/internal/protocol"
)

// opKind is a row of the table of counts.
type opKind int

const (
	arithmeticOps opKind = iota
	textureOps
	branchOps
	memoryOps
	callOps
	moveOps
	otherOps
	// uncountedOps only close a region or a function.
	uncountedOps
)

var opKindTitles = [uncountedOps]string{"Arithmetic", "Texture", "Branch", "Memory", "Call", "Swizzle and construct", "Other"}

func kindOf(v *ir.Value) opKind {
	switch op := v.Op; {
	case op == ir.OpIf || op == ir.OpSwitch || op == ir.OpLoop || op == ir.OpDiscard || op == ir.OpDiscardIf:
		return branchOps
	case op == ir.OpBlock || op.Is(ir.Terminates):
		return uncountedOps
	case op == ir.OpCall:
		return callOps
	case ir.OpVar <= op && op <= ir.OpArrayLength || op == ir.OpAtomic || op == ir.OpCounter || op == ir.OpReadSlot || op == ir.OpWriteSlot:
		return memoryOps
	case ir.OpConstruct <= op && op <= ir.OpMultiInsert:
		return moveOps
	case ir.OpSelect <= op && op <= ir.OpFwidth:
		return arithmeticOps
	case ir.OpSample <= op && op <= ir.OpImageStore || op == ir.OpImageAtomic:
		return textureOps
	}
	return otherOps
}

// opCounts counts instructions as they stand in the code, however often each runs.
type opCounts [uncountedOps + 1]int

func countOps(m *ir.Module) (counts opCounts) {
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) { counts[kindOf(v)]++ })
	}
	return counts
}

func (counts opCounts) total() (total int) {
	for _, count := range counts[:uncountedOps] {
		total += count
	}
	return total
}

func countTables(top, bottom *ir.Module) []protocol.Table {
	table := protocol.Table{Caption: "Operations in the code, each counted once", Head: []string{"Kind", "Top IR", "Bottom IR"}}
	before, after := countOps(top), countOps(bottom)
	for kind, title := range opKindTitles {
		table.Rows = append(table.Rows, []string{title, strconv.Itoa(before[kind]), strconv.Itoa(after[kind])})
	}
	table.Rows = append(table.Rows, []string{"All", strconv.Itoa(before.total()), strconv.Itoa(after.total())})
	return []protocol.Table{table}
}
