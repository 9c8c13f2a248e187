package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// declaredType is a type as SPIR-V has it: with the layout and format that the IR keeps elsewhere.
type declaredType struct {
	*types.Type
	source *entity
	// parts are an array's element, a struct's members or a pointer's target.
	parts []*declaredType
	// nested counts the members of a struct at every depth, without repeating an array's.
	nested int
	format types.Format
	// orders has a bit for each majorness of the matrices inside.
	orders uint8
	// qualifiers are those that a block's type gives to its variables.
	qualifiers types.Qualifiers
}

func (r *reader) typeOf(id uint32) *declaredType {
	t := r.id(id).t
	if t == nil {
		r.fail("%s needs a type, and %%%d is none", r.in.Op, id)
	}
	return t
}

// dataType returns a type that memory can hold.
func (r *reader) dataType(id uint32) *declaredType {
	t := r.typeOf(id)
	r.require(t.Kind != types.Void && t.Kind != types.Pointer, "cannot hold void or a pointer")
	return t
}

// requireValueType checks that a value of a type could be held whole.
func (r *reader) requireValueType(t *types.Type) {
	if t.Scalars() > diag.MaxScalars {
		r.fail("a value of type %s has more than %d scalars", t, diag.MaxScalars)
	}
	r.require(!t.IsAggregate() || !t.Contains((*types.Type).IsRuntimeArray), "cannot hold an array of no length")
}

func (r *reader) declareType() {
	operands := r.in.Operands
	t := &declaredType{source: r.id(r.in.Result)}
	switch r.in.Op {
	case spv.OpTypeVoid:
		t.Type = types.VoidType
	case spv.OpTypeBool:
		t.Type = types.BoolType
	case spv.OpTypeInt:
		integer := r.scalarType(types.Int, types.Int64)
		t.Type = types.ScalarOf(kindWithSign(operands[1] != 0, integer.Kind))
	case spv.OpTypeFloat:
		t.Type = r.scalarType(types.Float, types.Double)
	case spv.OpTypeVector:
		lane := r.typeOf(operands[0])
		r.require(lane.IsScalar() && 2 <= operands[1] && operands[1] <= 4, "must have two to four scalars")
		t.Type = types.VectorOf(lane.Kind, int(operands[1]))
	case spv.OpTypeMatrix:
		column := r.typeOf(operands[0])
		r.require(column.Kind == types.Vector && column.Scalar.IsFloat() && 2 <= operands[1] && operands[1] <= 4, "must have two to four vectors of floats")
		t.Type = types.MatrixOf(column.Scalar, int(operands[1]), column.Len)
	case spv.OpTypeSampler:
		t.Type = types.OpaqueOf(types.Resource{Class: types.Sampler})
	case spv.OpTypeImage:
		r.imageType(t)
	case spv.OpTypeSampledImage:
		r.sampledImageType(t)
	case spv.OpTypeArray, spv.OpTypeRuntimeArray:
		r.arrayType(t)
	case spv.OpTypeStruct:
		r.structType(t)
	case spv.OpTypePointer:
		r.pointerType(t)
	}
	if t.Depth() > diag.MaxNesting {
		r.fail("types are nested more than %d deep", diag.MaxNesting)
	}
	t.source.t = t
}

// scalarType chooses a kind by the width that the instruction declares.
func (r *reader) scalarType(narrow, wide types.Kind) *types.Type {
	width := r.in.Operands[0]
	if width != 32 && width != 64 {
		r.fail("numbers of %d bits are not supported, only of 32 and 64", width)
	}
	if width == 64 {
		return types.ScalarOf(wide)
	}
	return types.ScalarOf(narrow)
}

// The operands of OpTypeImage.
const (
	imageTexel = iota
	imageDim
	imageDepth
	imageArrayed
	imageMultisample
	imageUse
	imageFormat
)

func (r *reader) imageType(t *declaredType) {
	const storageUse = 2
	operands := r.in.Operands
	dim, known := spv.Dims.Value(operands[imageDim])
	resource := types.Resource{Class: types.Texture, Dim: dim, Texel: r.typeOf(operands[imageTexel]).Kind,
		Arrayed: operands[imageArrayed] != 0, Multisample: operands[imageMultisample] != 0}
	if operands[imageDim] == spv.DimSubpassData {
		resource.Class, resource.Dim, known = types.Subpass, types.Dim2D, true
	} else if operands[imageUse] == storageUse {
		resource.Class, t.format = types.Image, types.Format(max(slices.Index(spv.Formats[:], operands[imageFormat]), 0))
	}
	mayBeArrayed := dim <= types.Dim2D || dim == types.DimCube
	r.require(known && (!resource.Arrayed || mayBeArrayed) && (!resource.Multisample || resource.Dim == types.Dim2D), "has a shape that no image has")
	r.require(resource.Texel == types.Float || resource.Texel == types.Int || resource.Texel == types.Uint, "must have texels of 32-bit numbers")
	t.Type = types.OpaqueOf(resource)
}

func (r *reader) sampledImageType(t *declaredType) {
	image := r.typeOf(r.in.Operands[0])
	r.require(image.Kind == types.Opaque && image.Resource.Class == types.Texture, "needs an image that can be sampled")
	resource := image.Resource
	resource.Class, resource.Shadow = types.Combined, image.source.definition.Operands[imageDepth] == 1 || t.source.compared
	t.Type = types.OpaqueOf(resource)
}

func (r *reader) arrayType(t *declaredType) {
	elem := r.dataType(r.in.Operands[0])
	t.parts = []*declaredType{elem}
	t.nested, t.format, t.orders, t.qualifiers = elem.nested, elem.format, elem.orders, elem.qualifiers
	endsOpen := elem.Kind == types.Struct && !elem.Block && len(elem.Fields) > 0 && elem.Fields[len(elem.Fields)-1].Type.IsRuntimeArray()
	r.require(!elem.IsRuntimeArray() && !endsOpen, "cannot have elements that are or end in an array of no length")
	if r.in.Op == spv.OpTypeRuntimeArray {
		t.Type = types.ArrayOf(elem.Type, 0)
	} else if length, spec := r.defaultCount(r.in.Operands[1]), r.id(r.in.Operands[1]).spec; spec != nil {
		t.Type = spec.ArrayOf(elem.Type)
	} else {
		t.Type = types.ArrayOf(elem.Type, length)
	}
}

var spaces = spv.Table[types.Space]{
	{Value: types.Function, Word: spv.StorageClassFunction}, {Value: types.Private, Word: spv.StorageClassPrivate},
	{Value: types.Input, Word: spv.StorageClassInput}, {Value: types.Output, Word: spv.StorageClassOutput},
	{Value: types.Uniform, Word: spv.StorageClassUniform}, {Value: types.Uniform, Word: spv.StorageClassUniformConstant},
	{Value: types.Uniform, Word: spv.StorageClassAtomicCounter}, {Value: types.Uniform, Word: spv.StorageClassImage},
	{Value: types.Buffer, Word: spv.StorageClassStorageBuffer}, {Value: types.PushConstant, Word: spv.StorageClassPushConstant},
	{Value: types.Shared, Word: spv.StorageClassWorkgroup},
}

func (r *reader) pointerType(t *declaredType) {
	class, target := r.in.Operands[0], r.dataType(r.in.Operands[1])
	space, known := spaces.Value(class)
	if !known {
		r.fail("the storage class %s is not supported", spv.KindStorageClass.Name(class))
	}
	if space == types.Uniform && target.innermost().source.has(spv.DecorationBufferBlock) {
		space = types.Buffer
	}
	t.parts, t.Type = []*declaredType{target}, types.PointerTo(target.Type, space)
	if class == spv.StorageClassAtomicCounter {
		t.Type = types.PointerTo(target.WithInnermost(types.OpaqueOf(types.Resource{Class: types.Counter})), space)
	}
}

func (t *declaredType) innermost() *declaredType {
	for t.Kind == types.Array {
		t = t.parts[0]
	}
	return t
}

// qualify adds the qualifiers that a variable and a member have alike.
func qualify(q *types.Qualifiers, notes *annotations) {
	for _, number := range spv.Numbered(q) {
		*number.Value = notes.number(number.Word)
	}
	for _, words := range notes.decorations {
		flag, _ := spv.Flags.Value(words[0])
		interpolation, _ := spv.Interpolations.Value(words[0])
		q.Flags, q.Interpolation = q.Flags|flag, max(q.Interpolation, interpolation)
	}
}

// precisionOf returns mediump for what is relaxed, and highp for the rest if precisions count.
func (r *reader) precisionOf(notes *annotations, t *types.Type) types.Precision {
	switch {
	case !t.TakesPrecision():
		return types.NoPrecision
	case notes.has(spv.DecorationRelaxedPrecision):
		return types.Medium
	}
	return r.m.FloatPrecision
}
