package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// BottomForSPIRV returns the Bottom IR from which SPIR-V is assembled.
func (c *Compilation) BottomForSPIRV() (*ir.Module, Report) {
	return c.bottom(c.passOptions(ir.Target{CombinedSamplers: c.Top.Env == types.OpenGL}))
}
