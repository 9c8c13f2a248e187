package ir

import "github.com/selenite/selenite/compiler/internal/types"

// Renames holds the names that a printer gave to declarations, where they differ from the module's.
type Renames struct {
	Globals map[*Global]string
	// Blocks holds block names, by the block's variable.
	Blocks  map[*Global]string
	Structs map[*types.Type]string
	Fields  map[*types.Field]string
	Specs   map[*Spec]string
}
