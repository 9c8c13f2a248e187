package types

// Class is what an opaque value is.
type Class uint8

// The classes of opaque type.
const (
	// Combined is a texture with its sampler, such as sampler2D.
	Combined Class = iota
	// Texture is a texture alone, such as Vulkan's texture2D.
	Texture
	// Sampler is a sampler alone: Vulkan's sampler, or with Shadow, samplerShadow.
	Sampler
	Image
	// Subpass is an input attachment, whose Dim is Dim2D.
	Subpass
	// Counter is atomic_uint.
	Counter
)

// Dim is the shape of a texture or image.
type Dim uint8

// The shapes. DimExternal is that of samplerExternalOES.
const (
	Dim1D Dim = iota
	Dim2D
	Dim3D
	DimCube
	DimRect
	DimBuffer
	DimExternal
)

// Resource describes an opaque type. An image's format is a qualifier, not a part of its type.
type Resource struct {
	Class Class
	Dim   Dim
	// Texel is Float, Int or Uint. It is Void for a Sampler and a Counter.
	Texel                        Kind
	Arrayed, Shadow, Multisample bool
}

// Axes counts the coordinates that address a texel when sampling, without the layer.
func (r Resource) Axes() int {
	switch r.Dim {
	case Dim1D, DimBuffer:
		return 1
	case Dim3D, DimCube:
		return 3
	}
	return 2
}

// Coordinates is Axes, and one more for the layer of an array.
func (r Resource) Coordinates() int {
	if r.Arrayed {
		return r.Axes() + 1
	}
	return r.Axes()
}

// SizeComponents counts the components of a size query's result.
func (r Resource) SizeComponents() int {
	if r.Dim == DimCube {
		return r.Coordinates() - 1
	}
	return r.Coordinates()
}

// OpaqueOf returns the opaque type with a description.
func OpaqueOf(r Resource) *Type {
	key := int(r.Class) | int(r.Dim)<<3 | int(r.Texel)<<6
	for i, flag := range [...]bool{r.Arrayed, r.Shadow, r.Multisample} {
		if flag {
			key |= 1 << (10 + i)
		}
	}
	return VoidType.derive(derivation{kind: Opaque, n: key}, func() *Type {
		return &Type{Kind: Opaque, Resource: r, scalars: 1, hasOpaque: true}
	})
}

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
