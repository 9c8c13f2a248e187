package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// form is what SPIR-V counts as part of a type, and the IR as part of a declaration. So one IR type
// may become several. Computed values have the zero form.
type form struct {
	// packing and major lay out what lies in a block in memory.
	packing types.Packing
	major   types.Majorness
	format  types.Format
	// hosted says that the host or another stage sees the value, so that a bool is a uint.
	hosted bool
	// owner is the variable whose block this is.
	owner *ir.Global
}

type typeKey struct {
	t    *types.Type
	form form
}

// contents are the sorts of part that a type has at any depth.
type contents struct{ bools, matrices, specLengths, rowMajorFields bool }

func (e *emitter) contentsOf(t *types.Type) contents {
	if !t.IsAggregate() {
		return contents{bools: t.Scalar == types.Bool, matrices: t.Kind == types.Matrix}
	}
	found, known := e.contents[t]
	if !known {
		found = contents{
			bools:       t.Contains(func(part *types.Type) bool { return part.Kind == types.Bool }),
			matrices:    t.Contains(func(part *types.Type) bool { return part.Kind == types.Matrix }),
			specLengths: t.Contains(func(part *types.Type) bool { return part.SpecLen != nil }),
			rowMajorFields: t.Contains(func(part *types.Type) bool {
				return slices.ContainsFunc(part.Fields, func(f types.Field) bool { return f.Majorness == types.RowMajor })
			}),
		}
		e.contents[t] = found
	}
	return found
}

// narrow drops from a form what makes no difference to t, so that equal forms mean equal types.
func (e *emitter) narrow(f form, t *types.Type) form {
	if f == (form{}) {
		return f
	}
	has, inner := e.contentsOf(t), t.Innermost()
	narrowed := form{hosted: f.hosted && has.bools}
	if t.IsAggregate() && f.packing != types.DefaultPacking {
		narrowed.packing = f.packing
		if has.matrices {
			narrowed.major = f.major.Or(types.ColumnMajor)
		}
	}
	if inner.Kind == types.Opaque {
		narrowed.format = f.format
	}
	if inner.Block {
		narrowed.owner = f.owner
	}
	return narrowed
}

// memberForm returns the form of a direct part of a t that is held in f.
func (e *emitter) memberForm(f form, t *types.Type, i int) form {
	if t.Kind == types.Struct {
		field := &t.Fields[i]
		f.major, f.format, f.owner = field.Majorness.Or(f.major), field.Format, nil
		f.hosted = f.hosted && field.Builtin != types.BuiltinFrontFacing
	}
	return e.narrow(f, t.Member(i))
}

func (e *emitter) plainType(t *types.Type) uint32 { return e.typeID(t, form{}) }

// typeID declares t in a narrowed form.
func (e *emitter) typeID(t *types.Type, f form) uint32 {
	key := typeKey{t, f}
	id := e.typeIDs[key]
	if id == 0 {
		id = e.declareType(t, f)
		e.typeIDs[key] = id
	}
	return id
}

func (e *emitter) sharedType(op spv.Op, operands ...uint32) uint32 {
	n, _ := e.share(&e.globals, 0, op, 0, operands...)
	return n.Result
}

func (e *emitter) pointerType(class uint32, t *types.Type, f form) uint32 {
	return e.sharedType(spv.OpTypePointer, class, e.typeID(t, f))
}

func (e *emitter) declareType(t *types.Type, f form) uint32 {
	width := uint32(8 * t.Kind.Bytes())
	switch t.Kind {
	case types.Void:
		return e.sharedType(spv.OpTypeVoid)
	case types.Bool:
		if f.hosted {
			return e.plainType(types.UintType)
		}
		return e.sharedType(spv.OpTypeBool)
	case types.Float, types.Double:
		return e.sharedType(spv.OpTypeFloat, width)
	case types.Vector:
		return e.sharedType(spv.OpTypeVector, e.typeID(t.Elem, f), uint32(t.Len))
	case types.Matrix:
		return e.sharedType(spv.OpTypeMatrix, e.plainType(t.Elem), uint32(t.Len))
	case types.Array:
		return e.arrayType(t, f)
	case types.Struct:
		return e.structType(t, f)
	case types.Opaque:
		return e.opaqueType(t.Resource, f.format)
	}
	return e.sharedType(spv.OpTypeInt, width, wordOf(t.Kind.IsSigned()))
}

func wordOf(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (e *emitter) arrayType(t *types.Type, f form) uint32 {
	stride := uint32(0)
	if f.packing != types.DefaultPacking && f.owner == nil {
		stride = uint32(types.LayoutOf(t, f.packing, f.major).Stride)
	}
	op, operands := spv.OpTypeArray, []uint32{e.typeID(t.Elem, e.memberForm(f, t, 0))}
	switch spec, _ := t.SpecLen.(*ir.Spec); {
	case t.Len == 0 && e.m.Language != "GLSL" && e.forVulkan() && (t.Elem.Kind == types.Opaque || t.Elem.Block):
		// HLSL leaves the number of descriptors to the application.
		e.require(spv.CapabilityRuntimeDescriptorArray)
		op = spv.OpTypeRuntimeArray
	case spec != nil && e.specs[spec].is(static):
		operands = append(operands, e.specs[spec].Result)
	case spec != nil:
		done := e.declaring(spec.Span)
		e.refuse("SPIR-V cannot size an array by this expression: specialisation computes only with integers and bools")
		done()
		fallthrough
	case t.Len > 0 || stride == 0:
		// Outside a buffer, an array without a length is one that was never indexed.
		operands = append(operands, e.unsigned(uint32(max(t.Len, 1))).Result)
	default:
		op = spv.OpTypeRuntimeArray
	}
	n, isNew := e.share(&e.globals, stride, op, 0, operands...)
	if isNew && stride != 0 {
		e.decorate(target{id: n.Result}, spv.DecorationArrayStride, stride)
	}
	return n.Result
}

func (e *emitter) structType(t *types.Type, f form) uint32 {
	members := make([]uint32, len(t.Fields))
	for i := range members {
		members[i] = e.typeID(t.Member(i), e.memberForm(f, t, i))
	}
	n := e.add(&e.globals, spv.OpTypeStruct, 0, true, members...)
	n.traits = removable
	if f.owner == nil {
		n.origin = origin{}
	}
	if t.Name != "" {
		e.name(target{id: n.Result}, t.Name)
	}
	for i := range t.Fields {
		field, member := &t.Fields[i], target{n.Result, types.Some(i)}
		e.name(member, field.Name)
		if isRelaxed(field.Precision, field.Type) {
			e.decorate(member, spv.DecorationRelaxedPrecision)
		}
	}
	if f.packing != types.DefaultPacking {
		e.decorateLayout(n.Result, types.LayoutOf(t, f.packing, f.major))
	}
	if f.owner != nil {
		e.decorateBlock(n.Result, f.owner)
	}
	return n.Result
}

func (e *emitter) decorateLayout(id uint32, layout types.Layout) {
	for i := range layout.Fields {
		field, member := &layout.Fields[i], target{id, types.Some(i)}
		e.decorate(member, spv.DecorationOffset, uint32(field.Offset))
		for field.Elem != nil {
			field = field.Elem
		}
		if field.Type.Kind != types.Matrix {
			continue
		}
		if field.RowMajor {
			e.decorate(member, spv.DecorationRowMajor)
		} else {
			e.decorate(member, spv.DecorationColMajor)
		}
		e.decorate(member, spv.DecorationMatrixStride, uint32(field.Stride))
	}
}

func isRelaxed(p types.Precision, t *types.Type) bool {
	return (p == types.Low || p == types.Medium) && t.TakesPrecision()
}

func (e *emitter) opaqueType(r types.Resource, format types.Format) uint32 {
	switch r.Class {
	case types.Sampler:
		return e.sharedType(spv.OpTypeSampler)
	case types.Counter:
		return e.plainType(types.UintType)
	case types.Combined:
		r.Class = types.Texture
		return e.sharedType(spv.OpTypeSampledImage, e.opaqueType(r, format))
	}
	dim, _ := spv.Dims.Word(r.Dim)
	if r.Class == types.Subpass {
		dim = spv.DimSubpassData
	}
	if r.Class != types.Image {
		format = types.NoFormat
	}
	e.requireImage(r, spv.Formats[format])
	return e.sharedType(spv.OpTypeImage, e.plainType(types.ScalarOf(r.Texel)), dim, wordOf(r.Shadow), wordOf(r.Arrayed),
		wordOf(r.Multisample), 1+wordOf(r.Class != types.Texture), spv.Formats[format])
}

func (e *emitter) requireImage(r types.Resource, format uint32) {
	storage := r.Class == types.Image
	either := func(sampled, image uint32) { e.require([...]uint32{sampled, image}[wordOf(storage)]) }
	switch {
	case r.Class == types.Subpass:
		e.require(spv.CapabilityInputAttachment)
	case r.Dim == types.Dim1D:
		either(spv.CapabilitySampled1D, spv.CapabilityImage1D)
	case r.Dim == types.DimRect:
		either(spv.CapabilitySampledRect, spv.CapabilityImageRect)
	case r.Dim == types.DimBuffer:
		either(spv.CapabilitySampledBuffer, spv.CapabilityImageBuffer)
	case r.Dim == types.DimCube && r.Arrayed:
		either(spv.CapabilitySampledCubeArray, spv.CapabilityImageCubeArray)
	case r.Multisample && storage:
		e.require(spv.CapabilityStorageImageMultisample)
		if r.Arrayed {
			e.require(spv.CapabilityImageMSArray)
		}
	}
	basic := format <= spv.ImageFormatRgba8Snorm || spv.ImageFormatRgba32i <= format && format <= spv.ImageFormatR32i ||
		spv.ImageFormatRgba32ui <= format && format <= spv.ImageFormatR32ui
	if !basic {
		e.require(spv.CapabilityStorageImageExtendedFormats)
	}
}
