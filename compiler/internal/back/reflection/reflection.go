// Package reflection describes a shader's interface as plain data: what a host binds, feeds and reads.
// docs/output.md documents the JSON form.
package reflection

// Reflection is the interface of one shader. Lists are in declaration order and include what is never used.
type Reflection struct {
	Stage   string `json:"stage"`
	Env     string `json:"env"`
	Version string `json:"version"`

	Inputs  []Variable `json:"inputs,omitempty"`
	Outputs []Variable `json:"outputs,omitempty"`
	// Uniforms are those outside blocks, except the opaque ones and arrays of them, which follow.
	Uniforms []Variable `json:"uniforms,omitempty"`
	// Samplers are combined samplers, and Vulkan's separate textures and samplers.
	Samplers []Variable `json:"samplers,omitempty"`
	// Images include subpass inputs.
	Images   []Variable `json:"images,omitempty"`
	Counters []Variable `json:"counters,omitempty"`

	UniformBlocks []Variable `json:"uniformBlocks,omitempty"`
	BufferBlocks  []Variable `json:"bufferBlocks,omitempty"`
	PushConstants []Variable `json:"pushConstants,omitempty"`

	SpecConstants []SpecConstant `json:"specConstants,omitempty"`
	// LocalSize is a compute shader's workgroup size, and LocalSizeIDs the constants that specialise it.
	LocalSize    []int  `json:"localSize,omitempty"`
	LocalSizeIDs []*int `json:"localSizeIds,omitempty"`
}

// Variable is a declaration at global scope.
type Variable struct {
	Member
	Set             *int `json:"set,omitempty"`
	Binding         *int `json:"binding,omitempty"`
	Index           *int `json:"index,omitempty"`
	InputAttachment *int `json:"inputAttachment,omitempty"`
	// Packing is the rule by which a block in memory is laid out.
	Packing string `json:"packing,omitempty"`
	// Default holds the scalars of a uniform's initialiser, laid flat.
	Default []Number `json:"default,omitempty"`
	// StaticUse says that the source refers to the variable.
	StaticUse bool `json:"staticUse"`
}

// Member is a variable, or a part of a struct or block.
type Member struct {
	// Name is the source's, and is empty for a block without an instance name.
	Name string `json:"name"`
	// OutputName is the name in the generated GLSL, where that differs.
	OutputName string `json:"outputName,omitempty"`
	// Type is the GLSL type without array dimensions; for a struct or block, its name.
	Type string `json:"type"`
	// OutputType is the struct's or block's name in the generated GLSL, where that differs.
	OutputType string `json:"outputType,omitempty"`
	// Scalar, Columns and Rows give the shape of a scalar, vector or matrix. A vector is one column.
	Scalar  string `json:"scalar,omitempty"`
	Columns int    `json:"columns,omitempty"`
	Rows    int    `json:"rows,omitempty"`
	// Array holds the lengths, the outermost first; 0 is a length known only at run time.
	Array []int `json:"array,omitempty"`

	Builtin   bool   `json:"builtin,omitempty"`
	Precision string `json:"precision,omitempty"`
	Format    string `json:"format,omitempty"`
	// Qualifiers are those of interpolation, invariance and memory access.
	Qualifiers []string `json:"qualifiers,omitempty"`
	Location   *int     `json:"location,omitempty"`
	Component  *int     `json:"component,omitempty"`

	// Offset counts bytes from the start of the enclosing struct or block, or of a counter's buffer.
	Offset *int `json:"offset,omitempty"`
	// Size is in bytes. For an array of blocks it is that of one block.
	Size int `json:"size,omitempty"`
	// ArrayStrides has an entry for each of Array.
	ArrayStrides []int `json:"arrayStrides,omitempty"`
	MatrixStride int   `json:"matrixStride,omitempty"`
	RowMajor     bool  `json:"rowMajor,omitempty"`

	Members []Member `json:"members,omitempty"`
}

// SpecConstant is a specialisation constant.
type SpecConstant struct {
	Name       string `json:"name"`
	OutputName string `json:"outputName,omitempty"`
	ID         int    `json:"id"`
	Type       string `json:"type"`
	Default    Number `json:"default"`
}
