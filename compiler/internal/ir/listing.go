package ir

import "github.com/selenite/selenite/compiler/internal/types"

// This file holds what printers return besides their text.

// Listing is printed text, with the origin of its lines.
type Listing struct {
	Text string
	// Marks are in line order. A line has one for each instruction or declaration that it shows.
	Marks []Mark
}

// Mark ties a line of a listing to what it shows.
type Mark struct {
	// Line counts from 1.
	Line int32
	Location
	// Value is the instruction, or nil for a declaration.
	Value *Value
}

// Renames holds the names that a printer gave to declarations, where they differ from the module's.
type Renames struct {
	Globals map[*Global]string
	// Blocks holds block names, by the block's variable.
	Blocks  map[*Global]string
	Structs map[*types.Type]string
	Fields  map[*types.Field]string
	Specs   map[*Spec]string
}
