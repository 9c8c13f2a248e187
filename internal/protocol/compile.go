package protocol

import "github.com/selenite/selenite/internal/project"

// Compile takes every shader of a program as far as the preview needs.
const Compile Kind[project.Program, Build] = "compile"

// Build is the reply to Compile.
type Build struct {
	Detected, Convention project.Convention
	Diagnostics          []Diagnostic
	// Passes draw the picture, in order. There are none after an error.
	Passes []Pass
	// Unavailable says why a program without errors has no passes.
	Unavailable string
	// Hazard says why the passes must not be drawn until the user insists.
	Hazard   string
	Controls []Control
	Samplers []Sampler
	// Disassembly is the text to show for a program that is a SPIR-V binary.
	Disassembly string
}

// Pass is one draw call. It goes to the preview as it is; web/preview/scene.ts is its other half.
type Pass struct {
	// Name is that of the fragment shader's project.Unit.
	Name string `json:"name"`
	// Vertex and Fragment are GLSL ES 3.00: regenerated, or made up for a stage that the program lacks.
	Vertex   string `json:"vertex"`
	Fragment string `json:"fragment"`
	// Mesh is what the program's own vertex shader draws; without one, the pass covers the picture.
	Mesh string `json:"mesh,omitempty"`
	// TopDown says that the shader counts rows from the top, as in Vulkan and Direct3D. It is drawn
	// as it is, and its picture is turned over on the way to the screen.
	TopDown bool `json:"topDown,omitempty"`
	// Attributes gives the project.Attribute of each vertex input, by its name in Vertex.
	Attributes map[string]string `json:"attributes,omitempty"`
	Uniforms   []Uniform         `json:"uniforms,omitempty"`
}

// Uniform is a scalar, vector, matrix or sampler. Arrays, structs and blocks are taken apart.
type Uniform struct {
	// Name is the path in the source, and GLName the one that WebGL reports for the regenerated GLSL.
	Name   string `json:"name"`
	GLName string `json:"glName"`
	project.Feed
	// Member is set for a member of a block. It is placed by its bytes and not by GLName, since the
	// regenerated block keeps the source's layout but may split or pad members to do so.
	Member *Member `json:"member,omitempty"`
}

// Member is a place in a uniform block.
type Member struct {
	// Block is the name that WebGL reports for the block.
	Block  string `json:"block"`
	Offset int    `json:"offset"`
	// Scalar is "float", "int", "uint" or "bool".
	Scalar       string `json:"scalar"`
	Columns      int    `json:"columns"`
	Rows         int    `json:"rows"`
	MatrixStride int    `json:"matrixStride"`
	RowMajor     bool   `json:"rowMajor"`
}

// Control describes a uniform that the user sets.
type Control struct {
	Name string
	// Scalar is "float", "int", "uint" or "bool".
	Scalar        string
	Default       []float64
	Min, Max      float64
	Color, Matrix bool
}

// Sampler describes a sampler uniform of one pass.
type Sampler struct {
	Pass string
	Tab  project.Tab
	Name string
	// Sources lists what it can read.
	Sources []string
	Default project.Channel
}
