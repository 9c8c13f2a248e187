package types

import "strings"

// Format is an image's texel format. The order is the dialect's: its number is the Format plus one.
type Format uint8

// NoFormat is the format of an image that names none.
const NoFormat Format = 0

var formatNames = [...]string{"",
	"rgba32f", "rgba16f", "r32f", "rgba8", "rgba8_snorm", "rg32f", "rg16f", "r11f_g11f_b10f", "r16f", "rgba16",
	"rgb10_a2", "rg16", "rg8", "r16", "r8", "rgba16_snorm", "rg16_snorm", "rg8_snorm", "r16_snorm", "r8_snorm",
	"rgba32i", "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i", "r8i",
	"rgba32ui", "rgba16ui", "rgba8ui", "r32ui", "rg32ui", "rg16ui", "rg8ui", "r16ui", "r8ui", "rgb10_a2ui",
}

const (
	firstIntFormat  Format = 21
	firstUintFormat Format = 30
	// LastFormat is the highest Format; they start at 1.
	LastFormat = Format(len(formatNames) - 1)
)

// FormatNamed returns the format with a GLSL layout name, or NoFormat.
func FormatNamed(name string) Format {
	format, _ := named[Format](formatNames[:], name)
	return format
}

// String returns the GLSL layout name.
func (f Format) String() string { return formatNames[f] }

// Texel returns the kind that a texel of the format is read as.
func (f Format) Texel() Kind {
	switch {
	case f >= firstUintFormat:
		return Uint
	case f >= firstIntFormat:
		return Int
	}
	return Float
}

// IsOneWord reports whether a texel is a single 32-bit number, as atomics need.
func (f Format) IsOneWord() bool { return strings.HasPrefix(f.String(), "r32") }

// IsInES reports whether GLSL ES has the format.
func (f Format) IsInES() bool {
	const names = " rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i rgba32ui rgba16ui rgba8ui r32ui "
	return strings.Contains(names, " "+f.String()+" ")
}
