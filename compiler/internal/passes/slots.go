package passes

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// With physical I/O the shader works on a private shadow of each input and output. Inputs are read from
// their slots as the entry point starts, and outputs are written as it returns or emits a vertex. A slot
// is a location, or is counted from 1024 where the author gave none. A control shader's outputs are
// shared between invocations, and so stay as they are.
var physicalIO = &pass{
	Info:     Info{"slots", "For physical I/O, reads inputs from numbered slots and writes outputs to them."},
	onModule: moveThroughSlots,
}

const (
	firstUnassignedSlot = 1024
	// maxSlots is far above what hardware has. A larger variable stays logical.
	maxSlots = 1024
	allMask  = -1
)

func hasPhysicalIO(c *context) bool { return c.Target.PhysicalIO }

type slotted struct {
	global, shadow *ir.Global
	first          int
}

type slotter struct {
	*context
	// inputs and outputs are in the order of their declarations, and byGlobal holds both.
	inputs, outputs []*slotted
	byGlobal        map[*ir.Global]*slotted
}

func moveThroughSlots(c *context) bool {
	s, m := slotter{context: c, byGlobal: map[*ir.Global]*slotted{}}, c.module
	shadows := s.declareShadows()
	for _, f := range m.Funcs {
		c.rewrite(f, opsBetween(ir.OpInterpolateAtCentroid, ir.OpInterpolateAtOffset), s.interpolate)
	}
	moveGlobals(m, shadows)
	for _, f := range m.Funcs {
		c.respell(f, func(b *builder, v *ir.Value) *ir.Value {
			if f == m.Entry() && v == f.Body.Values[0] {
				s.transfer(b, s.inputs)
			}
			if f == m.Entry() && v.Op == ir.OpReturn && m.Stage != types.Geometry || v.Op == ir.OpEmitVertex {
				s.transfer(b, s.outputs)
			}
			return nil
		})
	}
	clear(c.settled)
	c.summaries = nil
	return len(shadows) > 0
}

// declareShadows gives slots to the inputs and outputs, and returns the shadows of those that will move.
func (s *slotter) declareShadows() map[*ir.Global]*ir.Global {
	m, shadows := s.module, map[*ir.Global]*ir.Global{}
	uses, next := globalUses(m), firstUnassignedSlot
	for _, g := range m.Globals {
		if g.Space != types.Input && g.Space != types.Output || s.slots(g.Space, g.Type) > maxSlots {
			continue
		}
		first := g.Location.Or(next)
		if !g.Location.IsSet() {
			next += s.slots(g.Space, g.Type)
		}
		if _, used := uses[g]; !used || g.Space == types.Output && m.Stage == types.TessControl || g.Type.IsRuntimeArray() {
			continue
		}
		v := &slotted{g, privateLike(g), first}
		v.shadow.Name = strings.TrimPrefix(v.shadow.Name, "gl_") + "_shadow"
		m.Globals, shadows[g], s.byGlobal[g] = append(m.Globals, v.shadow), v.shadow, v
		if g.Space == types.Input {
			s.inputs = append(s.inputs, v)
		} else {
			s.outputs = append(s.outputs, v)
		}
	}
	return shadows
}

func (s *slotter) slots(space types.Space, t *types.Type) int {
	return t.Locations(space == types.Input && s.module.Stage == types.Vertex)
}

func (s *slotter) transfer(b *builder, variables []*slotted) {
	start := b.Func.NumValues()
	for _, v := range variables {
		if b.Func.NumValues()-start > maxSpelling {
			// The caller is about to refuse the shader.
			return
		}
		b.Loc = locate(s.module, v.global)
		s.transferPart(b, v.global.Space, b.Func.Global(v.shadow), v.global.Type, v.global.Qualifiers, v.first)
	}
}

// transferPart moves a part of a shadow whose declared type is t, slot by slot.
func (s *slotter) transferPart(b *builder, space types.Space, pointer *ir.Value, t *types.Type, q types.Qualifiers, slot int) {
	if !t.IsScalarOrVector() {
		for i := range t.Members() {
			s.transferPart(b, space, b.Member(pointer, i), t.Member(i), inherit(q, t, i), s.slotOfPart(space, t, i, slot))
		}
		return
	}
	b.Precision = pointer.Precision
	mode, place := s.mode(space, t, q), []*ir.Value{b.integer(slot), b.integer(laneMask(t, q))}
	if space == types.Input {
		b.Store(pointer, b.Typed(ir.OpReadSlot, t, mode, place...))
	} else {
		b.Typed(ir.OpWriteSlot, types.VoidType, mode, append(place, b.Load(pointer))...)
	}
}

func inherit(q types.Qualifiers, t *types.Type, i int) types.Qualifiers {
	if t.Kind == types.Struct {
		field := &t.Fields[i]
		q.Interpolation, q.Builtin = cmp.Or(field.Interpolation, q.Interpolation), cmp.Or(field.Builtin, q.Builtin)
		q.Flags, q.Component = q.Flags|field.Flags, field.Component
	}
	return q
}

func (s *slotter) slotOfPart(space types.Space, t *types.Type, i, first int) int {
	if t.Kind != types.Struct {
		return first + i*s.slots(space, t.Elem)
	}
	for k := range i {
		first = t.Fields[k].Location.Or(first) + s.slots(space, t.Fields[k].Type)
	}
	return t.Fields[i].Location.Or(first)
}

func laneMask(t *types.Type, q types.Qualifiers) int {
	if !q.Component.IsSet() {
		return allMask
	}
	return (1<<t.Scalars() - 1) << q.Component.Value()
}

// The parts of the dialect's interpolation mode.
const (
	flatMethod = iota
	smoothMethod
	noPerspectiveMethod
	atSample   = 1 << 8
	atCentroid = 2 << 8
)

func (s *slotter) mode(space types.Space, t *types.Type, q types.Qualifiers) uint32 {
	if space != types.Input || s.module.Stage != types.Fragment || t.Scalar != types.Float {
		return ir.NotInterpolated
	}
	mode := uint32(smoothMethod)
	switch {
	case q.Interpolation == types.Flat:
		return flatMethod
	case q.Interpolation == types.NoPerspective || q.Builtin == types.BuiltinFragCoord:
		mode = noPerspectiveMethod
	}
	switch {
	case q.Has(types.PerSample):
		mode |= atSample
	case q.Has(types.Centroid):
		mode |= atCentroid
	}
	return mode
}

// interpolate reads the slot again, since the shadow holds only the value at the fragment.
func (s *slotter) interpolate(b *builder, v *ir.Value) *ir.Value {
	path := appendPath(nil, v.Args[0])
	input := s.byGlobal[path[0].Global()]
	if input == nil {
		return nil
	}
	t, q, first, offset := input.global.Type, input.global.Qualifiers, input.first, b.integer(0)
	for path = path[1:]; !t.IsScalarOrVector(); path = path[1:] {
		i, fixed := partIndex(path[0])
		if !fixed {
			i = 0
			offset = b.op(ir.OpAdd, offset, b.op(ir.OpMul, b.Convert(types.Int, path[0].Args[1]), b.integer(s.slots(types.Input, t.Elem))))
		}
		t, q, first = t.Member(i), inherit(q, t, i), s.slotOfPart(types.Input, t, i, first)
	}
	q.Flags &^= types.PerSample | types.Centroid
	if v.Op == ir.OpInterpolateAtCentroid {
		q.Flags |= types.Centroid
	}
	args := append([]*ir.Value{b.op(ir.OpAdd, offset, b.integer(first)), b.integer(laneMask(t, q))}, v.Args[1:]...)
	read := b.Typed(ir.OpReadSlot, t, s.mode(types.Input, t, q), args...)
	if len(path) > 0 {
		return b.Op(ir.OpExtractDynamic, read, path[0].Args[1])
	}
	return read
}
