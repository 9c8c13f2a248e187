//go:build !lean

package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/llvm"
)

func init() { frontEnds[IR] = readIR }

func readIR(c *Compilation, diags *diag.List) { c.Top = llvm.Read(c.Parts[0], diags) }
