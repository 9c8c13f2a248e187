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

// DefaultPrecision returns the precision that GLSL ES predeclares for the type. Most have none.
func (r Resource) DefaultPrecision() Precision {
	plain := Resource{Class: r.Class, Dim: r.Dim, Texel: Float}
	switch {
	case r.Class == Counter:
		return High
	case r == plain && r.Class <= Texture && (r.Dim == Dim2D || r.Dim == DimCube || r.Dim == DimExternal):
		return Low
	}
	return NoPrecision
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
