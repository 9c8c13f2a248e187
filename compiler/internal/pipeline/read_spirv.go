//go:build !lean

package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
)

func init() { frontEnds[SPIRV] = readSPIRV }

func readSPIRV(c *Compilation, diags *diag.List) {
	c.Parts[0].Binary = true
	c.Top = spirv.Read(c.Parts[0], spirv.Options{Entry: c.Config.Entry, Env: c.env}, diags)
}
