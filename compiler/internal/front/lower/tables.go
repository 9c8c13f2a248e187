package lower

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// tables holds the constants that are indexed at run time, as read-only globals, by their hashes.
type tables map[uint64][]*ir.Global

func (l *lowering) tableOf(c *ir.Constant, source *tree.Const) *ir.Global {
	hash := c.Hash()
	for _, g := range l.tables[hash] {
		if g.Precision == source.Precision && g.Init.Equal(c) {
			return g
		}
	}
	table := &ir.Global{Name: cmp.Or(source.Name, "table"), Type: c.Type, Space: types.Private, Init: c, Span: source.Span, StaticUse: true}
	table.Flags, table.Precision = types.ReadOnly, source.Precision
	l.tables[hash], l.module.Globals = append(l.tables[hash], table), append(l.module.Globals, table)
	return table
}
