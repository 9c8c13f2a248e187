package hlsl

import "github.com/selenite/selenite/compiler/internal/diag"

// Limits that HLSL adds to those of package diag. The first two are SPIR-V's.
const (
	mostParameters = 255
	mostMembers    = 16383
	mostOverloads  = 1024
	// mostFlattened bounds what is taken apart into one variable a member.
	mostFlattened = 4096
	// mostWork bounds the words that casts and initialisers build, since a short one can fill a huge type.
	mostWork = 16 * diag.MaxScalars
	// wordsPerPart is about what one part of a value costs, when it is an expression of its own.
	wordsPerPart = 32
)

func (c *checker) spend(words int, span diag.Span) {
	if c.work += words; c.work > mostWork {
		c.fail(span, "the shader's casts and initialisers build too many values")
	}
}

// givenUp reports whether a limit has ended the reading.
func (c *checker) givenUp() bool { return c.errors.Full() || c.work > mostWork }
