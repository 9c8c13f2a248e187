package diag

// Limits on input. Each is far above what real shaders need, and past each comes a located error.
const (
	// MaxSourceBytes bounds all files of one compilation together.
	MaxSourceBytes = 8 << 20
	// MaxNesting bounds brackets, statements, types, conditionals and macro arguments inside one another.
	// Chains, such as a long sum or else-if after else-if, are not nesting.
	MaxNesting = 128
	// MaxTokens bounds the tokens that preprocessing produces, intermediate macro results included.
	MaxTokens = 1_000_000
	// MaxInstructions bounds the Top IR that a source is lowered to.
	MaxInstructions = 500_000
	// MaxIncludeDepth bounds #include inside #include.
	MaxIncludeDepth = 32
	// MaxScalars bounds the scalars in one value. Blocks, which are never copied whole, may be larger.
	MaxScalars = 1 << 20
	// MaxTotalScalars bounds the scalars in all variables together, and apart from that, those that
	// constant expressions make or compare. A few lines can name a great many.
	MaxTotalScalars = 8 * MaxScalars
	// MaxBlockScalars keeps every offset in a block within 32 bits.
	MaxBlockScalars = 1 << 27
	// MaxMembers bounds the members of a struct or block, and MaxNestedMembers those with theirs, to any depth.
	MaxMembers       = 2048
	MaxNestedMembers = 1 << 16
	// MaxOverloads bounds the functions of one name.
	MaxOverloads = 256
	// MaxErrors bounds the errors that one compilation reports.
	MaxErrors = 100
)
