package glsl

import "github.com/selenite/selenite/compiler/internal/diag"

// Limits that keep the work in proportion to the source. Package diag has those that all languages share.
const (
	// maxOverloads bounds the functions of one name.
	maxOverloads = 256
	// maxFoldedWords bounds the components that constant expressions make or compare, since a few lines can name a great many.
	maxFoldedWords = 8 * diag.MaxScalars
)
