// Package gla holds the vocabulary of the LLVM dialect that both IR levels are printed in: address
// spaces, labels, intrinsics and metadata. The printer and the reader share these tables, and
// Explain puts them into words. docs/ir.md describes the dialect.
package gla

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// AddressSpace is the number after addrspace.
type AddressSpace uint8

// The address spaces.
const (
	DefaultSpace AddressSpace = iota
	ResourceSpace
	UniformSpace
	BufferSpace
	SharedSpace
	SpecSpace
)

// AddressSpaceOf returns the address space of a variable.
func AddressSpaceOf(t *types.Type, space types.Space) AddressSpace {
	switch space {
	case types.Uniform, types.PushConstant:
		if leaf := t.Innermost(); leaf.Kind == types.Opaque && leaf.Resource.Class != types.Counter {
			return ResourceSpace
		}
		return UniformSpace
	case types.Buffer:
		return BufferSpace
	case types.Shared:
		return SharedSpace
	}
	return DefaultSpace
}

// Space returns where a variable of the address space lives, unless metadata says more.
func (a AddressSpace) Space(otherwise types.Space) types.Space {
	switch a {
	case ResourceSpace, UniformSpace:
		return types.Uniform
	case BufferSpace:
		return types.Buffer
	case SharedSpace:
		return types.Shared
	}
	return otherwise
}

// The labels that end the entry point.
const (
	EpilogueLabel = "stage-epilogue"
	ExitLabel     = "stage-exit"
)

// The attachments of instructions and functions.
const (
	PrecisionTag = "gla.precision" // {precision}, where it is not ImpliedPrecision
	TypeTag      = "gla.type"      // a type node, where neither LLVM's type nor the operands tell
	FlagsTag     = "gla.flags"     // FlagNames
	UniformTag   = "gla.uniform"   // the variable node of what is loaded or stored
	MergeTag     = "gla.merge"     // {label}
	LoopTag      = "gla.loop"      // {merge label, continue label}, on the branch that enters a loop
	SignatureTag = "gla.signature" // {result node, parameter nodes}; each is {precision, type node or null, space, FlagNames}
)

// The named lists, besides those of Modes.
const (
	EntryList       = "gla.entrypoint" // {name, EntryPoint}
	ShaderList      = "gla.shader"     // {level, stage, environment, language, version, default float precision}
	ExtensionsList  = "gla.extensions" // {names}
	InputsList      = "gla.inputs"
	OutputsList     = "gla.outputs"
	UniformsList    = "gla.uniforms"
	PrivatesList    = "gla.privates"
	SharedList      = "gla.shared" // {pointer, variable node}
	InvariantList   = "gla.invariant"
	NoStaticUseList = "gla.noStaticUse"
	StructsList     = "gla.structs"       // {null pointer, aggregate node}, for structs that no global holds
	SpecsList       = "gla.specConstants" // {name, global or constant, type node or null, precision, id, op, immediate, operand nodes}
)

// ListOf returns the named list of a space's variables.
func ListOf(space types.Space) string {
	switch space {
	case types.Private:
		return PrivatesList
	case types.Input:
		return InputsList
	case types.Output:
		return OutputsList
	case types.Shared:
		return SharedList
	}
	return UniformsList
}

// LevelNames spells each ir.Level.
var LevelNames = [...]string{ir.Top: "Top", ir.Between: "Intermediate", ir.Bottom: "Bottom"}

// FlagNames spells the bits of ir.Flags, from the lowest.
var FlagNames = [...]string{"precise", "invariant", "in", "out", "unroll", "keep"}
