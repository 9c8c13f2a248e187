// Package ir is the structured SSA form that Top IR and Bottom IR share.
//
// A function's body is a Region: a list of Values that ends in one terminator. The control
// instructions If, Switch, Loop and Block own further regions. A value is visible after its
// definition in its own region and in the regions nested there, and leaves only as an operand of a
// branch, which hands it to a phi: a result of a control instruction or a parameter of a region.
// Constants and addresses of globals are operands that stand in no region. There are no use lists:
// passes walk forwards, call ReplaceWith, and let Resolve follow the replacements.
//
// op.go documents every instruction.
package ir

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// MaxDepth bounds regions inside one another, so that walkers may recurse on them. Front ends keep
// long chains flat, and passes that add nesting stay within it.
const MaxDepth = 3 * diag.MaxNesting

// Level says which verifier profile a module meets.
type Level uint8

// The levels.
const (
	// Top is the whole meaning of the source.
	Top Level = iota
	// Between is a module on its way through the passes.
	Between
	// Bottom is what back ends accept; verify_bottom.go lists what that adds.
	Bottom
)

// Module is one shader.
type Module struct {
	Level Level
	Stage types.Stage
	Env   types.Env
	// Version is the source's, or 450 where the source names none.
	Version types.Version
	// Language is "GLSL", "HLSL" or "SPIR-V".
	Language string
	// Extensions are the GLSL extensions that the source enabled, in order.
	Extensions []string
	// FloatPrecision is the source's last global default precision for float.
	FloatPrecision types.Precision
	Modes          Modes

	// Globals are in declaration order. They include unused declarations, but only those built-ins
	// that are used or redeclared.
	Globals []*Global
	// Specs are ordered so that operands come before their users.
	Specs []*Spec
	// Funcs are ordered so that callees come before their callers. The last is the entry point.
	Funcs []*Func

	locations locations
	slabs     *slabs
}

// Entry returns the entry point, which takes and returns nothing.
func (m *Module) Entry() *Func { return m.Funcs[len(m.Funcs)-1] }

// Global is a variable outside any function.
type Global struct {
	// Name is empty for a block without an instance name.
	Name  string
	Type  *types.Type
	Space types.Space
	types.Qualifiers
	// Init is a uniform's default or a private variable's first value. A private variable without one
	// starts as zero; with the flag ReadOnly it is a constant table.
	Init *Constant
	Span diag.Span
	// StaticUse records that the source refers to the variable, whatever became of that code.
	StaticUse bool
}

// IsBlock reports whether the global is an interface block or an array of them.
func (g *Global) IsBlock() bool { return g.Type.Innermost().Block }

// Layout returns the memory layout of a uniform, buffer or push-constant block.
func (g *Global) Layout() types.Layout {
	return types.LayoutOf(g.Type.Innermost(), types.BlockPacking(g.Packing, g.Space), g.Majorness)
}

// IsPerVertex reports whether the global's outermost array runs over the vertices of a primitive.
func (g *Global) IsPerVertex(stage types.Stage) bool {
	if g.Has(types.Patch) || g.Type.Kind != types.Array || g.Builtin != types.NotBuiltin && g.Builtin != types.BuiltinPerVertex {
		return false
	}
	switch stage {
	case types.TessControl:
		return g.Space == types.Input || g.Space == types.Output
	case types.TessEvaluation, types.Geometry:
		return g.Space == types.Input
	}
	return false
}

// Spec is a specialisation constant, or a constant expression that depends on one.
type Spec struct {
	// Name is empty for an intermediate expression.
	Name      string
	Precision types.Precision
	// Default is the value when nothing is specialised, and gives the type.
	Default *Constant
	// ID is the constant_id of a specialisation constant.
	ID types.Optional
	// Op is OpConst for a specialisation constant and for a plain constant among Args. Otherwise the
	// value is that pure op, with Imm, applied to Args.
	Op   Op
	Imm  uint32
	Args []*Spec
	Span diag.Span

	arrays map[*types.Type]*types.Type
}

// ArrayOf returns the array type whose length is s.
func (s *Spec) ArrayOf(elem *types.Type) *types.Type {
	if s.arrays[elem] == nil {
		if s.arrays == nil {
			s.arrays = map[*types.Type]*types.Type{}
		}
		s.arrays[elem] = types.NewSpecArray(elem, int(s.Default.Int(0)), s)
	}
	return s.arrays[elem]
}
