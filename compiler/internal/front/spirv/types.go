package spirv

import (
	"fmt"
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

func (r *reader) declareType() {
	operands := r.in.Operands
	t := &declaredType{source: r.id(r.in.Result)}
	switch r.in.Op {
	case spv.OpTypeVoid:
		t.Type = types.VoidType
	case spv.OpTypeBool:
		t.Type = types.BoolType
	case spv.OpTypeInt:
		t.Type = r.scalarType(types.Uint-types.Kind(min(operands[1], 1)), operands[0])
	case spv.OpTypeFloat:
		t.Type = r.scalarType(types.Float, operands[0])
	case spv.OpTypeVector:
		lane := r.typeOf(operands[0])
		r.require(lane.IsScalar() && 2 <= operands[1] && operands[1] <= 4, "must have two to four scalars")
		t.Type = types.VectorOf(lane.Kind, int(operands[1]))
	case spv.OpTypeMatrix:
		column := r.typeOf(operands[0])
		r.require(column.Kind == types.Vector && column.Scalar.IsFloat() && 2 <= operands[1] && operands[1] <= 4, "must have two to four vectors of floats")
		t.Type = types.MatrixOf(column.Scalar, int(operands[1]), column.Len)
	case spv.OpTypeImage, spv.OpTypeSampler, spv.OpTypeSampledImage:
		r.opaqueType(t)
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

func (r *reader) scalarType(narrow types.Kind, width uint32) *types.Type {
	if width != 32 && width != 64 {
		r.fail("numbers of %d bits are not supported, only of 32 and 64", width)
	}
	switch {
	case width == 32:
		return types.ScalarOf(narrow)
	case narrow == types.Float:
		return types.DoubleType
	}
	return types.ScalarOf(narrow - types.Int + types.Int64)
}

func (r *reader) opaqueType(t *declaredType) {
	operands, resource := r.in.Operands, types.Resource{Class: types.Sampler}
	switch r.in.Op {
	case spv.OpTypeSampledImage:
		image := r.typeOf(operands[0])
		r.require(image.Kind == types.Opaque && image.Resource.Class == types.Texture, "needs an image that can be sampled")
		resource = image.Resource
		resource.Class, resource.Shadow = types.Combined, image.source.definition.Operands[2] == 1 || t.source.compared
	case spv.OpTypeImage:
		dim, known := spv.Dims.Value(operands[1])
		resource = types.Resource{Class: types.Texture, Dim: dim, Texel: r.typeOf(operands[0]).Kind, Arrayed: operands[3] != 0, Multisample: operands[4] != 0}
		if operands[1] == spv.DimSubpassData {
			resource.Class, resource.Dim, known = types.Subpass, types.Dim2D, true
		} else if operands[5] == 2 {
			resource.Class, t.format = types.Image, types.Format(max(slices.Index(spv.Formats[:], operands[6]), 0))
		}
		r.require(known && (!resource.Arrayed || dim <= types.Dim2D || dim == types.DimCube) && (!resource.Multisample || resource.Dim == types.Dim2D),
			"has a shape that no image has")
		r.require(resource.Texel == types.Float || resource.Texel == types.Int || resource.Texel == types.Uint, "must have texels of 32-bit numbers")
	}
	t.Type = types.OpaqueOf(resource)
}

func (r *reader) arrayType(t *declaredType) {
	elem := r.dataType(r.in.Operands[0])
	t.parts = []*declaredType{elem}
	t.nested, t.format, t.orders, t.qualifiers = elem.nested, elem.format, elem.orders, elem.qualifiers
	r.require(!elem.IsRuntimeArray(), "cannot have elements of no length")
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

func (r *reader) structType(t *declaredType) {
	fields, name := r.fieldsOf(t), identifier(t.source.name, "Struct", r.in.Result)
	isBlock := t.source.has(spv.DecorationBlock) || t.source.has(spv.DecorationBufferBlock)
	inMemory := t.source.class != spv.StorageClassInput && t.source.class != spv.StorageClassOutput
	t.setMajorness(fields, isBlock)
	if isBlock {
		t.qualifyMembers(fields, inMemory)
	}
	if inMemory && t.source.member(0).has(spv.DecorationOffset) {
		r.reproduceLayout(t, fields, isBlock)
	}
	if isBlock {
		t.Type = types.NewBlock(name, fields)
	} else {
		t.Type = r.sharedStruct(name, fields)
	}
}

// fieldsOf reads a struct's members as the parts of t, and returns them without their layout.
func (r *reader) fieldsOf(t *declaredType) []types.Field {
	fields := make([]types.Field, len(r.in.Operands))
	for i, id := range r.in.Operands {
		part, notes := r.dataType(id), t.source.member(uint32(i))
		fields[i] = types.Field{Name: identifier(notes.name, "member", uint32(i)), Type: part.Type}
		fields[i].Precision, fields[i].Format = r.precisionOf(notes, part.Type), part.format
		t.parts, t.nested = append(t.parts, part), t.nested+1+part.nested
		t.orders |= t.ordersOf(i)
		if i == diag.MaxMembers || t.nested > diag.MaxNestedMembers {
			r.fail("too many members: a struct may have %d, and %d with those of its structs", diag.MaxMembers, diag.MaxNestedMembers)
		}
	}
	r.spend(partCost * t.nested)
	return fields
}

// sharedStruct returns one type for all the copies that a struct has for its layouts.
func (r *reader) sharedStruct(name string, fields []types.Field) *types.Type {
	key := []byte(name)
	for _, field := range fields {
		key = fmt.Appendf(key, " %s %p %d %d %d", field.Name, field.Type, field.Precision, field.Majorness, field.Offset)
	}
	if r.structs[string(key)] == nil {
		r.structs[string(key)] = types.NewStruct(name, fields)
	}
	return r.structs[string(key)]
}

// qualifyMembers gives a block's fields their qualifiers. The flags that all have go to the block.
func (t *declaredType) qualifyMembers(fields []types.Field, inMemory bool) {
	common := types.MemoryFlags | types.Patch
	for i := range fields {
		notes := t.source.member(uint32(i))
		if qualify(&fields[i].Qualifiers, notes); !inMemory {
			fields[i].XfbOffset = notes.number(spv.DecorationOffset)
		}
		if !t.source.has(spv.DecorationBufferBlock) && t.source.class != spv.StorageClassStorageBuffer {
			fields[i].Flags &^= types.MemoryFlags
		}
		common &= fields[i].Flags
	}
	for i := range fields {
		fields[i].Flags &^= common
		t.qualifiers.Flags = common
	}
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
