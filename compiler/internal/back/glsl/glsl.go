// Package glsl prints Bottom IR as GLSL of any version.
package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options choose the GLSL to print.
type Options struct {
	// Version is the module's when zero.
	Version types.Version
	// Env is the module's when zero.
	Env types.Env
	// Obfuscate asks for short names and no spare white space. The interface keeps its names.
	Obfuscate bool
}

// Output is printed GLSL.
type Output struct {
	ir.Listing
	Renamed *ir.Renames
}

// Print writes m, which it leaves unchanged. What the version cannot express is reported to diags.
func Print(m *ir.Module, o Options, diags *diag.List) Output {
	diags.Errorf(diag.Span{}, "GLSL cannot be printed yet")
	return Output{}
}

// Target returns what the passes must leave for Print with the same options.
func Target(m *ir.Module, o Options) ir.Target { return ir.Target{} }
