package gla

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The numbers in variable and layout nodes, and their meaning as qualifiers.

// Role is the second operand of a variable node: the dialect's EMdInputOutput.
type Role int

// The roles.
const (
	NoRole Role = iota
	PipeIn
	VertexID
	InstanceID
	VertexIndex
	InstanceIndex
	FragmentFace
	FragmentCoord
	PointCoord
	PipeOut
	VertexPosition
	PointSize
	ClipVertex
	FragmentDepth
	DefaultUniform
	UniformBlock
	BufferBlock
	EntryPoint
	PipeOutBlock
	PipeInBlock
	BufferBlockArrayed
	PushConstantBlock
)

// roles gives each role's variables. A later row is more particular than an earlier one that fits too.
var roles = [...]struct {
	space   types.Space
	builtin types.Builtin
	block   bool
}{
	NoRole: {space: types.Private}, PipeIn: {space: types.Input}, PipeOut: {space: types.Output}, DefaultUniform: {space: types.Uniform},
	VertexID: {types.Input, types.BuiltinVertexID, false}, InstanceID: {types.Input, types.BuiltinInstanceID, false},
	VertexIndex: {types.Input, types.BuiltinVertexIndex, false}, InstanceIndex: {types.Input, types.BuiltinInstanceIndex, false},
	FragmentFace: {types.Input, types.BuiltinFrontFacing, false}, FragmentCoord: {types.Input, types.BuiltinFragCoord, false},
	PointCoord: {types.Input, types.BuiltinPointCoord, false}, VertexPosition: {types.Output, types.BuiltinPosition, false},
	PointSize: {types.Output, types.BuiltinPointSize, false}, ClipVertex: {types.Output, types.BuiltinClipVertex, false},
	FragmentDepth: {types.Output, types.BuiltinFragDepth, false},
	UniformBlock:  {space: types.Uniform, block: true}, BufferBlock: {space: types.Buffer, block: true},
	PipeOutBlock: {space: types.Output, block: true}, PipeInBlock: {space: types.Input, block: true},
	BufferBlockArrayed: {space: types.Buffer, block: true}, PushConstantBlock: {space: types.PushConstant, block: true},
}

// RoleOf returns the role of a global.
func RoleOf(g *ir.Global) (role Role) {
	fields := g.Type.Innermost().Fields
	arrayed := len(fields) > 0 && fields[len(fields)-1].Type.IsRuntimeArray()
	for i, row := range roles {
		if row.space == g.Space && row.block == g.IsBlock() && (row.builtin == types.NotBuiltin || row.builtin == g.Builtin) &&
			(Role(i) != BufferBlockArrayed || arrayed) {
			role = Role(i)
		}
	}
	return role
}

// Decode returns where a variable of the role lives, and whether it is a block.
func (r Role) Decode() (space types.Space, block, ok bool) {
	if r < 0 || int(r) >= len(roles) || r == EntryPoint {
		return types.Private, false, false
	}
	return roles[r].space, roles[r].block, true
}

// TypeLayout is the first operand of a layout node: what LLVM's type leaves out.
type TypeLayout int

// The type layouts.
const (
	NoLayout TypeLayout = iota
	Unsigned
	RowMajorMatrix
	ColumnMajorMatrix
	Aggregate
	SamplerLayout
	SharedLayout
	Std140Layout
	Std430Layout
	PackedLayout
	AtomicUint
	ConstantsLayout
	StructuredLayout
)

var packingLayouts = [...]TypeLayout{types.DefaultPacking: Aggregate, types.SharedPacking: SharedLayout, types.Packed: PackedLayout,
	types.Std140: Std140Layout, types.Std430: Std430Layout, types.HLSLConstants: ConstantsLayout, types.HLSLStructured: StructuredLayout}

// FirstAssignedLocation and those above it were not written by the author.
const FirstAssignedLocation = 1024

// Layout is a layout node. The operands come in this order, with the sampler node or null after Location.
type Layout struct {
	Type                                 TypeLayout
	Precision, Location                  int
	Mode, Builtin, Binding, Mask, Offset int
	Sampler                              Sampler
	// Extras follow as pairs of a string and a number. They say what the fixed operands cannot.
	Extras []Extra
}

// Extra is a named qualifier at the end of a layout node.
type Extra struct {
	Key   string
	Value int
}

// TypeKey is followed by a type node rather than a number. It is there for arrays sized by a specialisation constant.
const TypeKey = "type"

// LayoutOf describes a declaration inside others of a majorness. It has the location unassigned if it writes none.
func LayoutOf(t *types.Type, q types.Qualifiers, outer types.Majorness, unassigned int) Layout {
	l := Layout{Precision: int(q.Precision), Location: q.Location.Or(unassigned), Mode: interpolationMode(&q),
		Builtin: int(q.Builtin), Binding: q.Binding.Value(), Offset: q.Offset.Value()}
	switch leaf := t.Innermost(); {
	case leaf.Kind == types.Struct:
		l.Type = packingLayouts[q.Packing]
	case leaf.Kind == types.Matrix && q.Majorness.Or(outer) == types.RowMajor:
		l.Type = RowMajorMatrix
	case leaf.Kind == types.Matrix:
		l.Type = ColumnMajorMatrix
	case leaf.Kind == types.Opaque && leaf.Resource.Class == types.Counter:
		l.Type = AtomicUint
	case leaf.Kind == types.Opaque:
		l.Type, l.Sampler = SamplerLayout, samplerOf(leaf.Resource, q.Format)
	case leaf.Scalar.IsUnsigned():
		l.Type = Unsigned
	}
	told, _ := l.Qualifiers(outer)
	l.Mask = int(q.Flags &^ told.Flags)
	for _, extra := range extras() {
		if value := extra.get(&q); value != extra.get(&told) {
			l.Extras = append(l.Extras, Extra{extra.key, value})
		}
	}
	return l
}

// Qualifiers is the inverse of LayoutOf. It reports whether every number is in its range.
func (l *Layout) Qualifiers(outer types.Majorness) (q types.Qualifiers, ok bool) {
	if !within(int(l.Type), 0, int(StructuredLayout)) || !within(l.Precision, 0, int(types.High)) || !within(l.Builtin, 0, int(types.LastBuiltin)) ||
		!within(l.Mask, 0, 2*int(types.Redeclared)-1) || min(l.Location, l.Binding, l.Offset) < -1 {
		return q, false
	}
	q = types.Qualifiers{Precision: types.Precision(l.Precision), Builtin: types.Builtin(l.Builtin), Flags: types.Flags(l.Mask),
		Binding: types.Some(l.Binding), Offset: types.Some(l.Offset), Packing: types.Packing(max(slices.Index(packingLayouts[:], l.Type), 0))}
	if l.Location < FirstAssignedLocation {
		q.Location = types.Some(l.Location)
	}
	if l.Type == RowMajorMatrix && outer != types.RowMajor {
		q.Majorness = types.RowMajor
	} else if l.Type == ColumnMajorMatrix && outer == types.RowMajor {
		q.Majorness = types.ColumnMajor
	}
	_, q.Format, ok = l.Sampler.Decode()
	ok = ok && setInterpolationMode(&q, l.Mode)
	for _, given := range l.Extras {
		extra := extraNamed(given.Key)
		ok = ok && extra != nil && extra.set(&q, given.Value)
	}
	return q, ok
}

// An interpolation mode is a method, plus placeUnit times a place.
const (
	patchMethod = 3
	placeUnit   = 256
)

var (
	methods = [...]types.Interpolation{types.Flat, types.Smooth, types.NoPerspective, types.DefaultInterpolation}
	places  = [...]types.Flags{0, types.PerSample, types.Centroid}
)

func interpolationMode(q *types.Qualifiers) int {
	method, place := slices.Index(methods[:], q.Interpolation), max(slices.Index(places[:], q.Flags&(types.PerSample|types.Centroid)), 0)
	switch {
	case q.Has(types.Patch):
		method = patchMethod
	case method == patchMethod && place == 0:
		return -1
	case method == patchMethod:
		method = slices.Index(methods[:], types.Smooth)
	}
	return method + placeUnit*place
}

func setInterpolationMode(q *types.Qualifiers, mode int) bool {
	method, place := mode%placeUnit, mode/placeUnit
	if mode < 0 || method >= len(methods) || place >= len(places) {
		return mode == -1
	}
	q.Flags |= places[place]
	if method == patchMethod {
		q.Flags |= types.Patch
	}
	// Smooth beside a place is usually implied, and some versions could not write it.
	if methods[method] != types.Smooth || place == 0 {
		q.Interpolation = methods[method]
	}
	return true
}

type qualifiers = types.Qualifiers

func extraNamed(key string) *property[qualifiers] {
	if at := slices.IndexFunc(extras(), func(extra property[qualifiers]) bool { return extra.key == key }); at >= 0 {
		return &extras()[at]
	}
	return nil
}

// extras lists the qualifiers that may follow the fixed operands of a layout node.
func extras() []property[qualifiers] { return allExtras.get(listExtras) }

var allExtras lazy[[]property[qualifiers]]

func listExtras() []property[qualifiers] {
	return []property[qualifiers]{
		optional("location", func(q *qualifiers) *types.Optional { return &q.Location }),
		optional("component", func(q *qualifiers) *types.Optional { return &q.Component }),
		optional("index", func(q *qualifiers) *types.Optional { return &q.Index }),
		optional("set", func(q *qualifiers) *types.Optional { return &q.Set }),
		optional("align", func(q *qualifiers) *types.Optional { return &q.Align }),
		optional("xfb_buffer", func(q *qualifiers) *types.Optional { return &q.XfbBuffer }),
		optional("xfb_offset", func(q *qualifiers) *types.Optional { return &q.XfbOffset }),
		optional("xfb_stride", func(q *qualifiers) *types.Optional { return &q.XfbStride }),
		optional("stream", func(q *qualifiers) *types.Optional { return &q.Stream }),
		optional("input_attachment_index", func(q *qualifiers) *types.Optional { return &q.InputAttachment }),
		enumerated("interpolation", types.NoPerspective, func(q *qualifiers) *types.Interpolation { return &q.Interpolation }),
		enumerated("packing", types.HLSLStructured, func(q *qualifiers) *types.Packing { return &q.Packing }),
		enumerated("majorness", types.RowMajor, func(q *qualifiers) *types.Majorness { return &q.Majorness }),
		enumerated("format", types.LastFormat, func(q *qualifiers) *types.Format { return &q.Format }),
	}
}
