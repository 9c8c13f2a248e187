package ir

import "github.com/selenite/selenite/compiler/internal/types"

// Modes are the layout qualifiers that belong to a whole stage. The zero value says nothing.
type Modes struct {
	// InputPrimitive is a geometry shader's input or the tessellated domain.
	InputPrimitive, OutputPrimitive Primitive
	// Vertices is a control shader's vertices, or a geometry shader's max_vertices.
	Vertices    types.Optional
	Invocations types.Optional
	Spacing     Spacing
	Order       Order
	PointMode   bool

	// LocalSize is 0 on an axis that the source leaves out, which means 1.
	LocalSize [3]int
	// LocalSizeID holds local_size_x_id and its like.
	LocalSizeID [3]types.Optional
	Derivatives DerivativeGroup

	// Xfb says that transform feedback is declared; XfbStrides are those of the buffers, declared or implied.
	Xfb        bool
	XfbStrides [4]types.Optional

	// OriginUpperLeft is set where the source writes it. Vulkan implies it.
	OriginUpperLeft, PixelCenterInteger bool
	EarlyFragmentTests                  bool
	Depth                               DepthLayout
	Interlock                           Interlock
	// BlendEquations has a bit for each of BlendEquationNames.
	BlendEquations uint16
}

// Primitive is a primitive's topology, numbered as in the dialect.
type Primitive uint8

// The primitives.
const (
	NoPrimitive Primitive = iota
	Points
	Lines
	LinesAdjacency
	LineStrip
	Triangles
	TrianglesAdjacency
	TriangleStrip
	Quads
	Isolines
)

// String returns the GLSL layout name, as for the other enumerations in this file.
func (p Primitive) String() string {
	return [...]string{"", "points", "lines", "lines_adjacency", "line_strip", "triangles", "triangles_adjacency", "triangle_strip", "quads", "isolines"}[p]
}

// Vertices counts the vertices of a geometry shader's input primitive.
func (p Primitive) Vertices() int {
	return [Isolines + 1]int{Points: 1, Lines: 2, LinesAdjacency: 4, Triangles: 3, TrianglesAdjacency: 6}[p]
}

// Spacing is how tessellation divides an edge.
type Spacing uint8

// The spacings.
const (
	NoSpacing Spacing = iota
	EqualSpacing
	FractionalEvenSpacing
	FractionalOddSpacing
)

func (s Spacing) String() string {
	return [...]string{"", "equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"}[s]
}

// Order is the winding of tessellated triangles.
type Order uint8

// The windings.
const (
	NoOrder Order = iota
	Clockwise
	CounterClockwise
)

func (o Order) String() string { return [...]string{"", "cw", "ccw"}[o] }

// DerivativeGroup is how a compute shader's invocations form quads.
type DerivativeGroup uint8

// The groupings.
const (
	NoDerivativeGroup DerivativeGroup = iota
	DerivativeQuads
	DerivativeLinear
)

func (d DerivativeGroup) String() string {
	return [...]string{"", "derivative_group_quadsNV", "derivative_group_linearNV"}[d]
}

// DepthLayout is the promise made on gl_FragDepth.
type DepthLayout uint8

// The promises.
const (
	NoDepthLayout DepthLayout = iota
	DepthAny
	DepthGreater
	DepthLess
	DepthUnchanged
)

func (d DepthLayout) String() string {
	return [...]string{"", "depth_any", "depth_greater", "depth_less", "depth_unchanged"}[d]
}

// Interlock is the extent and order of a fragment shader's critical section.
type Interlock uint8

// The interlocks.
const (
	NoInterlock Interlock = iota
	PixelInterlockOrdered
	PixelInterlockUnordered
	SampleInterlockOrdered
	SampleInterlockUnordered
)

func (i Interlock) String() string {
	return [...]string{"", "pixel_interlock_ordered", "pixel_interlock_unordered", "sample_interlock_ordered", "sample_interlock_unordered"}[i]
}

// BlendEquationNames follow "blend_support_" in a layout, in the order of the dialect's bits.
var BlendEquationNames = [...]string{"multiply", "screen", "overlay", "darken", "lighten", "colordodge", "colorburn", "hardlight",
	"softlight", "difference", "exclusion", "hsl_hue", "hsl_saturation", "hsl_color", "hsl_luminosity", "all_equations"}
