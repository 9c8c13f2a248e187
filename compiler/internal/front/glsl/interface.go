package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// interfaces is what the declarations of inputs, outputs and resources have settled so far.
type interfaces struct {
	// blockDefaults are those of uniform blocks and of buffer blocks.
	blockDefaults [2]types.Qualifiers
	// blockNames has a bit for each space in which a block has the name.
	blockNames      map[string]uint16
	perVertexArrays []*symbol
	locations       []locationClaim
	counters        map[types.Optional]*counterBuffer
	constantIDs     map[types.Optional]bool
	feedback

	derivativeGroupAt diag.Span
	// specialisedSize is gl_WorkGroupSize, if that has ids and was used.
	specialisedSize *ir.Spec
	// hasWriteOnlyBuffers spares other shaders a search at each read.
	hasWriteOnlyBuffers bool
}

// checkGlobal applies the rules of a global variable's space.
func (c *checker) checkGlobal(d *declared) {
	allowed := storageWords | valueWords | layoutWord
	switch d.space {
	case types.Input, types.Output:
		c.checkVarying(d)
		c.checkPerVertex(d)
		return
	case types.Uniform:
		c.checkUniform(d)
		if isOpaque(d.typ, types.Image) {
			allowed |= memoryWords
		}
	case types.Buffer:
		c.errorf(d.name.Span, "a buffer variable must be a member of a block")
	case types.Shared:
		allowed |= wordOf(syntax.Coherent) | wordOf(syntax.Volatile)
	}
	c.ignore(&d.qualifiers, auxiliaryWords&^wordOf(syntax.Patch)|interpolationWords, "what is no input or output")
	c.allowOnly(&d.qualifiers, allowed, "this variable")
}

// checkVarying judges an input or output, or a member of a block of them.
func (c *checker) checkVarying(d *declared) {
	subject, span := "an "+d.space.String()+"put", d.name.Span
	c.allowOnly(&d.qualifiers, storageWords|valueWords|layoutWord|varyingWords, subject)
	if d.Has(types.Invariant) {
		c.checkInvariant(d.space, span)
	}
	if d.Has(types.Patch) {
		c.checkPatch(d)
	}
	inexact := func(k types.Kind) bool { return k != types.Float && k != types.Bool }
	switch t := d.typ.Innermost(); {
	case c.stage == types.Compute:
		c.errorf(span, "a compute shader has no %sputs", d.space)
	case t.Scalar == types.Bool:
		c.errorf(span, "%s cannot be %s", subject, t)
	case t.IsNumeric() && inexact(t.Scalar) && c.version == types.ES100:
		c.require(span, subject+" of type "+t.String(), integerBits)
	case d.space == types.Input && c.stage == types.Vertex:
		c.checkAttribute(d)
	case d.space == types.Output && c.stage == types.Fragment:
		c.checkFragmentOutput(d)
	case d.Interpolation != types.Flat && c.isInterpolated(d.space) && holdsScalar(t, inexact):
		d.Interpolation = types.Flat
		if d.isMember {
			c.errors.Warnf(span, "%s of type %s should be flat, and is taken to be", subject, d.typ)
		} else {
			c.errorf(span, "%s of type %s must be flat", subject, d.typ)
		}
	case !d.isMember && (c.stage == types.Vertex || c.stage == types.Fragment):
		c.checkRasterised(d, subject)
	}
}

// isInterpolated reports whether variables of the space are known to pass through the rasteriser.
func (c *checker) isInterpolated(space types.Space) bool {
	return space == types.Input && c.stage == types.Fragment || c.stage == types.Vertex && c.version == types.ES300
}

func (c *checker) checkPatch(d *declared) {
	if !(c.stage == types.TessControl && d.space == types.Output || c.stage == types.TessEvaluation && d.space == types.Input) {
		c.errorf(d.name.Span, "only a control shader's output or an evaluation shader's input can be 'patch'")
	} else if d.words&interpolationWords != 0 {
		c.allowOnly(&d.qualifiers, ^interpolationWords, "a patch variable")
	}
}

func (c *checker) checkAttribute(d *declared) {
	c.allowOnly(&d.qualifiers, ^varyingWords, "a vertex input")
	switch span := d.name.Span; {
	case d.typ.Innermost().Kind == types.Struct:
		c.errorf(span, "a vertex input cannot be a struct")
	case isArray(d.typ) && !c.require(span, "an array as a vertex input", attributeArrays):
	case d.typ.Innermost().Scalar == types.Double:
		c.require(span, "a vertex input of doubles", doubleAttributes)
	}
}

func (c *checker) checkFragmentOutput(d *declared) {
	c.allowOnly(&d.qualifiers, ^(auxiliaryWords | interpolationWords), "a fragment output")
	t := d.typ.Innermost()
	if t != invalid && (!t.IsScalarOrVector() || t.Scalar.Bytes() == 8 || c.version.IsES() && d.typ.Depth() > 1) {
		c.errorf(d.name.Span, "a fragment output cannot be %s", d.typ)
	}
}

// checkRasterised limits the aggregates that go from a vertex shader to a fragment shader.
func (c *checker) checkRasterised(d *declared, subject string) {
	if d.typ.Innermost().Kind == types.Struct && !c.require(d.name.Span, "a struct as "+subject, structVaryings) {
		return
	}
	if c.version.IsES() && d.typ.Depth() > 1 {
		c.errorf(d.name.Span, "in GLSL ES, %s cannot have arrays or structs inside one another", subject)
	}
}

// checkPerVertex asks for an array where a stage sees several vertices at once.
func (c *checker) checkPerVertex(d *declared) {
	if c.isPerVertex(d.space, &d.Qualifiers) && !isArray(d.typ) && d.typ != invalid {
		c.errorf(d.name.Span, "'%s' must be an array, with an element for each vertex", d.name.Text)
	}
}

func (c *checker) isPerVertex(space types.Space, q *types.Qualifiers) bool {
	probe := ir.Global{Type: types.ArrayOf(types.FloatType, 0), Space: space, Qualifiers: *q}
	return probe.IsPerVertex(c.stage)
}

func (c *checker) checkUniform(d *declared) {
	t, span := d.typ.Innermost(), d.name.Span
	isVulkan := c.module.Env == types.Vulkan
	switch {
	case t == invalid:
	case isVulkan && !t.HasOpaque():
		c.errorf(span, "in Vulkan, a uniform of type %s must be inside a block", t)
	case isVulkan && isOpaque(t, types.Counter):
		c.errorf(span, "Vulkan has no atomic counters")
	case d.Binding.IsSet() && t.Kind != types.Opaque && !isVulkan:
		c.errorf(span, "only a block or an opaque uniform has a binding")
	case d.Offset.IsSet() && !isOpaque(t, types.Counter):
		c.errorf(span, "only an atomic counter or a block's member has an offset")
	case d.InputAttachment.IsSet() != isOpaque(t, types.Subpass):
		c.errorf(span, "a subpass input, and nothing else, needs an input_attachment_index")
	case isOpaque(t, types.Image):
		c.checkImage(d, t.Resource)
	case d.Format != types.NoFormat:
		c.errorf(span, "only an image has a format")
	case isOpaque(t, types.Counter) && (!d.Binding.IsSet() || d.Location.IsSet()):
		c.errorf(span, "an atomic counter needs a binding, and has no location")
	}
}

func (c *checker) checkImage(d *declared, image types.Resource) {
	switch span := d.name.Span; {
	case d.Format == types.NoFormat && !d.Has(types.WriteOnly):
		c.errorf(span, "this image needs a format, such as layout(rgba8)").Note("only a writeonly image can do without")
	case d.Format != types.NoFormat && d.Format.Texel() != image.Texel:
		c.errorf(span, "the format %s does not suit %s", d.Format, image)
	case c.version.IsES() && !d.Format.IsOneWord() && !d.Has(types.ReadOnly|types.WriteOnly):
		c.errorf(span, "in GLSL ES, an image of format %s must be readonly or writeonly", d.Format)
	}
}
