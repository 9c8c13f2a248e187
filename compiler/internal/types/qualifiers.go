package types

// Space is where a variable lives.
type Space uint8

// The spaces. Plain uniforms, uniform blocks and all opaque variables are Uniform.
const (
	Function Space = iota
	Private
	Input
	Output
	Uniform
	Buffer
	PushConstant
	Shared
)

func (s Space) String() string {
	return [...]string{"function", "private", "in", "out", "uniform", "buffer", "push_constant", "shared"}[s]
}

// IsInterface reports whether the host or another stage sees variables of the space.
func (s Space) IsInterface() bool { return Input <= s && s <= PushConstant }

// IsReadOnly reports whether no shader can write the space.
func (s Space) IsReadOnly() bool { return s == Input || s == Uniform || s == PushConstant }

// Precision is an ES precision qualifier. Higher is wider, and NoPrecision adds nothing to an operation.
type Precision uint8

// The precisions.
const (
	NoPrecision Precision = iota
	Low
	Medium
	High
)

func (p Precision) String() string { return [...]string{"", "lowp", "mediump", "highp"}[p] }

// Interpolation is how an input varies over a primitive.
type Interpolation uint8

// The interpolations. The default acts as Smooth, but was not written.
const (
	DefaultInterpolation Interpolation = iota
	Smooth
	Flat
	NoPerspective
)

func (i Interpolation) String() string { return [...]string{"", "smooth", "flat", "noperspective"}[i] }

// Packing is the rule that lays a block out in memory.
type Packing uint8

// The packings. HLSLConstants is a cbuffer's: std140, except that a member needs only not to straddle
// 16 bytes. HLSLStructured is std430 with the same freedom.
const (
	DefaultPacking Packing = iota
	SharedPacking
	Packed
	Std140
	Std430
	HLSLConstants
	HLSLStructured
)

func (p Packing) String() string {
	return [...]string{"", "shared", "packed", "std140", "std430", "cbuffer", "structured"}[p]
}

// Majorness is the order of a matrix in memory, in GLSL's terms.
type Majorness uint8

// The orders. InheritedMajor takes the enclosing member's or block's, and at last ColumnMajor.
const (
	InheritedMajor Majorness = iota
	ColumnMajor
	RowMajor
)

func (m Majorness) String() string { return [...]string{"", "column_major", "row_major"}[m] }

// Or returns m, or outer when m is inherited.
func (m Majorness) Or(outer Majorness) Majorness {
	if m == InheritedMajor {
		return outer
	}
	return m
}

// Flags are the qualifiers that are either present or not.
type Flags uint16

// The flags. The first five are in the order of the dialect's qualifier mask.
const (
	WriteOnly Flags = 1 << iota
	ReadOnly
	Volatile
	Restrict
	Coherent
	Centroid
	PerSample
	Patch
	Invariant
	Precise
	// Redeclared marks a built-in variable or block that the source declares again.
	Redeclared

	MemoryFlags = WriteOnly | ReadOnly | Volatile | Restrict | Coherent
)

var flagWords = [...]struct {
	flag Flags
	word string
}{
	{Centroid, "centroid"}, {PerSample, "sample"}, {Patch, "patch"}, {Invariant, "invariant"}, {Precise, "precise"},
	{Coherent, "coherent"}, {Volatile, "volatile"}, {Restrict, "restrict"}, {ReadOnly, "readonly"}, {WriteOnly, "writeonly"},
}

// Words spells the flags as GLSL does.
func (f Flags) Words() (words []string) {
	for _, row := range flagWords {
		if f&row.flag != 0 {
			words = append(words, row.word)
		}
	}
	return words
}

// Optional is a number from 0 that may be absent, which is its zero value.
type Optional uint32

// Some returns a present number.
func Some(n int) Optional { return Optional(n + 1) }

// IsSet reports whether the number is present.
func (o Optional) IsSet() bool { return o != 0 }

// Value returns the number, or -1 when it is absent.
func (o Optional) Value() int { return int(o) - 1 }

// Or returns the number, or fallback when it is absent.
func (o Optional) Or(fallback int) int {
	if o == 0 {
		return fallback
	}
	return o.Value()
}

// Qualifiers is all that a declaration says besides its name, type and space, with the defaults of
// precision and layout statements applied. The zero value says nothing.
type Qualifiers struct {
	Precision     Precision
	Interpolation Interpolation
	Packing       Packing
	Majorness     Majorness
	Format        Format
	Builtin       Builtin
	Flags         Flags

	Location, Component, Index Optional
	Set, Binding               Optional
	// Offset is that of a block member or an atomic counter.
	Offset, Align                   Optional
	XfbBuffer, XfbOffset, XfbStride Optional
	Stream                          Optional
	InputAttachment                 Optional
}

// Has reports whether any of the flags is present.
func (q *Qualifiers) Has(flags Flags) bool { return q.Flags&flags != 0 }
