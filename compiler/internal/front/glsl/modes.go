package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// defaultsDeclaration is "layout(...) in;" and its like, which set the stage's modes and the defaults of later declarations.
func (c *checker) defaultsDeclaration(q *qualifiers, span diag.Span) {
	if !c.isGlobalScope() {
		c.errorf(span, "defaults can only be set outside functions")
		return
	}
	space := c.spaceOf(q)
	if !space.IsInterface() {
		c.errorf(span, "this declares nothing").Note("a layout alone needs in, out, uniform or buffer")
		return
	}
	c.allowOnly(q, storageWords|layoutWord, "a statement of defaults")
	modes := c.applyLayout(q, onInputs<<(space-types.Input))
	switch space {
	case types.Output:
		modes.InputPrimitive, modes.OutputPrimitive = ir.NoPrimitive, modes.InputPrimitive
		c.outputDefaults(q, span)
	case types.Uniform, types.Buffer:
		defaults := &c.blockDefaults[space-types.Uniform]
		defaults.Packing, defaults.Majorness = cmp.Or(q.Packing, defaults.Packing), q.Majorness.Or(defaults.Majorness)
	}
	before := c.module.Modes
	c.mergeModes(modes, span)
	if c.module.Modes != before {
		for _, s := range c.perVertexArrays {
			c.sizePerVertexArray(s, span)
		}
	}
}

func (c *checker) mergeModes(from ir.Modes, span diag.Span) {
	to := &c.module.Modes
	setOnce(c, span, "the input primitive", &to.InputPrimitive, from.InputPrimitive)
	setOnce(c, span, "the output primitive", &to.OutputPrimitive, from.OutputPrimitive)
	setOnce(c, span, "the number of vertices", &to.Vertices, from.Vertices)
	setOnce(c, span, "the number of invocations", &to.Invocations, from.Invocations)
	setOnce(c, span, "the spacing", &to.Spacing, from.Spacing)
	setOnce(c, span, "the winding", &to.Order, from.Order)
	setOnce(c, span, "the interlock", &to.Interlock, from.Interlock)
	setOnce(c, span, "the derivative group", &to.Derivatives, from.Derivatives)
	for axis := range to.LocalSize {
		setOnce(c, span, "the local size", &to.LocalSize[axis], from.LocalSize[axis])
		setOnce(c, span, "the local size's id", &to.LocalSizeID[axis], from.LocalSizeID[axis])
	}
	to.PointMode = to.PointMode || from.PointMode
	to.EarlyFragmentTests = to.EarlyFragmentTests || from.EarlyFragmentTests
	to.BlendEquations |= from.BlendEquations
	if from.Derivatives != ir.NoDerivativeGroup {
		c.derivativeGroupAt = span
	}
}

// setOnce sets a mode, which may be stated again but not changed.
func setOnce[T comparable](c *checker, span diag.Span, subject string, mode *T, value T) {
	var unset T
	switch {
	case value == unset:
	case *mode != unset && *mode != value:
		c.errorf(span, "%s was already set differently", subject)
	default:
		*mode = value
	}
}

// checkModes asks for the modes that the stage cannot do without.
func (c *checker) checkModes(span diag.Span) {
	modes := &c.module.Modes
	need := func(present bool, example string) {
		if !present {
			c.errorf(span, "a %s shader needs a declaration such as '%s'", c.stage, example)
		}
	}
	switch c.stage {
	case types.TessControl:
		need(modes.Vertices.IsSet(), "layout(vertices = 3) out;")
	case types.TessEvaluation:
		need(modes.InputPrimitive != ir.NoPrimitive, "layout(triangles) in;")
	case types.Geometry:
		need(modes.InputPrimitive != ir.NoPrimitive, "layout(triangles) in;")
		need(modes.OutputPrimitive != ir.NoPrimitive, "layout(triangle_strip) out;")
		need(modes.Vertices.IsSet(), "layout(max_vertices = 3) out;")
	}
	x, y, z := max(modes.LocalSize[0], 1), max(modes.LocalSize[1], 1), max(modes.LocalSize[2], 1)
	switch {
	case modes.LocalSizeID != [3]types.Optional{}:
	case modes.Derivatives == ir.DerivativeQuads && (x%2 != 0 || y%2 != 0):
		c.errorf(c.derivativeGroupAt, "%s needs a local size that is even in x and y", modes.Derivatives)
	case modes.Derivatives == ir.DerivativeLinear && x*y*z%4 != 0:
		c.errorf(c.derivativeGroupAt, "%s needs a workgroup whose size is a multiple of 4", modes.Derivatives)
	}
}

// requireStage reports a stage that the version lacks.
func (c *checker) requireStage(span diag.Span) {
	switch c.stage {
	case types.TessControl, types.TessEvaluation:
		c.require(span, "a tessellation shader", tessellationStage)
	case types.Geometry:
		c.require(span, "a geometry shader", geometryStage)
	case types.Compute:
		c.require(span, "a compute shader", computeStage)
	}
}
