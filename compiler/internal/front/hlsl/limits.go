package hlsl

import "github.com/selenite/selenite/compiler/internal/diag"

// Limits that keep the work in proportion to the source. Package diag has those that all languages share.
const (
	// maxParameters is SPIR-V's limit.
	maxParameters = 255
	// maxFlattened bounds the components of what is taken apart into one variable a member.
	maxFlattened = 4096
	// maxBlockSize keeps offsets within 31 bits, though each component may take a register.
	maxBlockSize = diag.MaxBlockScalars / 2
	// maxNameLength bounds a name with those of the namespaces and structs around it, as for one token.
	maxNameLength = 1000
	// lastLocation, lastBinding and lastOffset are the largest that the GLSL front end reads back.
	lastLocation = 4094
	lastBinding  = 1<<16 - 2
	lastOffset   = 1 << 24
)

// A short cast can fill a huge type, and a short call stand for hundreds of operations, so all that is
// built is paid for from one budget, counted in words of memory.
const (
	maxWork = 8 * diag.MaxScalars
	// nodeWords is the price of a node of the tree, and partWords that of each part of a value that is gathered or split.
	nodeWords = 16
	partWords = 32
	// globalWords is the price of a variable that the source does not declare one by one.
	globalWords = 1024
	// fieldWords is the price of a field that a struct inherits, or that a block takes from its struct.
	fieldWords = 128
)

func (c *checker) spend(words int, span diag.Span) {
	if c.work += words; c.work > maxWork {
		c.fail(span, "the shader is too large once its casts, initialisers, calls and interface are written out")
	}
}

// givenUp reports whether a limit has ended the reading.
func (c *checker) givenUp() bool { return c.errors.Full() || c.work > maxWork }

// joined is the name of something inside a namespace or an aggregate.
func (c *checker) joined(prefix, name string, span diag.Span) string {
	if prefix != "" && len(prefix)+len(name) > maxNameLength {
		c.fail(span, "with the names around it, this name has more than %d characters", maxNameLength)
	}
	return prefix + name
}

// bounded refuses a type that is too large or too deep.
func (c *checker) bounded(t *Type, span diag.Span) *Type {
	if t.length > diag.MaxScalars || t.size() > diag.MaxScalars {
		c.fail(span, "this type has more than %d components", diag.MaxScalars)
	}
	if t.ir.Depth() > diag.MaxNesting {
		c.fail(span, "this type is nested more than %d levels deep", diag.MaxNesting)
	}
	return t
}

// size is count, except that an empty struct takes one place, as it does in both targets.
func (t *Type) size() int64 {
	switch t.class {
	case arrayClass:
		return int64(max(t.length, 1)) * t.elem.size()
	case structClass:
		return max(t.record.size, 1)
	}
	return int64(max(t.count(), 1))
}
