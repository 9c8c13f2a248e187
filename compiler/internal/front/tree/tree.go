// Package tree is the typed tree that the GLSL and HLSL checkers produce and lowering reads. It holds
// only valid programs: names are resolved, overloads chosen, implicit conversions written out as
// Construct, and constant expressions folded.
//
// A chain is never deep where a walker has to recurse: else-if and ?: chains are lists, and
// everything else that is long (a+b+c, a&&b&&c, v.xy.yx, a[i][j]) grows through Spine, which
// walkers follow with a loop.
package tree

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Unit is a checked shader.
type Unit struct {
	// Module has everything but functions: stage, version, modes, globals and specs. Lowering completes
	// it, and sets StaticUse on the globals that any function refers to.
	Module *ir.Module
	// Funcs are all the functions with bodies, in source order.
	Funcs []*Func
	// Entry is one of Funcs, without parameters or a result. HLSL's is a wrapper that moves the
	// inputs and outputs and calls the author's function.
	Entry *Func
	// Init assigns the globals whose initialisers are not constant, before Entry runs.
	Init []Stmt
}

// Func is a function.
type Func struct {
	Name      string
	Params    []*Var
	Result    *types.Type
	Precision types.Precision
	// Precise makes the returned value precise.
	Precise bool
	Body    *Block
	// Span is that of the name in the definition.
	Span diag.Span
}

// Passing is how an argument reaches a parameter.
type Passing uint8

// The ways of passing. An In parameter that holds opaque values refers to its argument when that is
// a uniform, as it always is in GLSL.
const (
	In Passing = iota
	Out
	InOut
	// Alias makes the parameter another name for its argument, a place in the parameter's Space.
	// HLSL passes buffers, streams and this so.
	Alias
)

// Var is a local variable, a parameter or a global.
type Var struct {
	Name      string
	Type      *types.Type
	Precision types.Precision
	Precise   bool
	Passing   Passing
	// Space is where the argument of an Alias parameter lives.
	Space types.Space
	// Global is nil for locals and parameters. Its Type counts over the Var's, so that an array may
	// get its size after it was used.
	Global *ir.Global
	// Address is where lowering has put a local or a parameter.
	Address *ir.Value
	Span    diag.Span
}
