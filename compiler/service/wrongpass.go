//go:build wrongpass && !lean

package service

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
)

// The browser tests build the page once more with this miscompile in it, for the comparison to find.
func init() {
	wrongPass = &passes.Extra{
		Info:  passes.Info{Name: "sine-to-cosine", Description: "Takes every sine for a cosine."},
		After: "gvn",
		Run: func(m *ir.Module) (changed bool) {
			m.Entry().Body.Walk(func(v *ir.Value) {
				if v.Op == ir.OpSin {
					v.Op, changed = ir.OpCos, true
				}
			})
			return changed
		},
	}
}
