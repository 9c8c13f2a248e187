//go:build !lean

package service

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
	"github.com/selenite/selenite/compiler/internal/ir"
)

func init() {
	// What is wrong with the module has been reported by its reader.
	disassemble = func(file *diag.File) ir.Listing { return spirv.Listing(file, new(diag.List)) }
}
