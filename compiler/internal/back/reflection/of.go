package reflection

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Of describes a module of any level. renamed, which may be nil, is what a back end had to rename.
func Of(m *ir.Module, renamed *ir.Renames) Reflection {
	if renamed == nil {
		renamed = &ir.Renames{}
	}
	r := Reflection{Stage: m.Stage.Extension(), Env: m.Env.String(), Version: m.Version.String()}
	d := describer{renamed: renamed, budget: maxMembers}
	declared := m.Globals
	if m.Env == types.Vulkan {
		declared = m.GlobalsWithSlots()
	}
	for i, g := range declared {
		if g.Space.IsInterface() {
			list := r.listFor(g)
			*list = append(*list, d.variable(g, m.Globals[i]))
		}
	}
	for _, s := range m.Specs {
		if s.ID.IsSet() {
			r.SpecConstants = append(r.SpecConstants, SpecConstant{Name: s.Name, OutputName: renamed.Specs[s], ID: s.ID.Value(),
				Type: s.Default.Type.String(), Default: appendNumbers(nil, s.Default)[0]})
		}
	}
	if m.Stage == types.Compute {
		r.describeWorkgroup(&m.Modes)
	}
	return r
}

func (r *Reflection) listFor(g *ir.Global) *[]Variable {
	t := g.Type.Innermost()
	switch {
	case g.Space == types.Input:
		return &r.Inputs
	case g.Space == types.Output:
		return &r.Outputs
	case g.Space == types.Buffer:
		return &r.BufferBlocks
	case g.Space == types.PushConstant:
		return &r.PushConstants
	case t.Block:
		return &r.UniformBlocks
	case t.Kind != types.Opaque:
		return &r.Uniforms
	case t.Resource.Class == types.Counter:
		return &r.Counters
	case t.Resource.Class == types.Image || t.Resource.Class == types.Subpass:
		return &r.Images
	}
	return &r.Samplers
}

func (r *Reflection) describeWorkgroup(modes *ir.Modes) {
	for axis, size := range modes.LocalSize {
		r.LocalSize = append(r.LocalSize, max(size, 1))
		if modes.LocalSizeID != [3]types.Optional{} {
			r.LocalSizeIDs = append(r.LocalSizeIDs, optional(modes.LocalSizeID[axis]))
		}
	}
}

// maxMembers bounds the members listed for one module, since structs that each hold two of the last
// multiply without end.
const maxMembers = 1 << 16

type describer struct {
	renamed *ir.Renames
	budget  int
}

// variable describes g, which is original or a copy of it.
func (d *describer) variable(g, original *ir.Global) Variable {
	v := Variable{Set: optional(g.Set), Binding: optional(g.Binding), Index: optional(g.Index),
		InputAttachment: optional(g.InputAttachment), StaticUse: g.StaticUse}
	var layout *types.Layout
	if g.IsBlock() && g.Space != types.Input && g.Space != types.Output {
		whole := g.Layout()
		layout, v.Packing = &whole, types.BlockPacking(g.Packing, g.Space).String()
	}
	v.Member = d.member(g.Name, g.Type, &g.Qualifiers, layout)
	v.OutputName, v.Offset = d.renamed.Globals[original], optional(g.Offset)
	if name, changed := d.renamed.Blocks[original]; changed {
		v.OutputType = name
	}
	if g.Init != nil {
		v.Default = appendNumbers(nil, g.Init)
	}
	return v
}

// member describes a declaration. layout is nil outside memory.
func (d *describer) member(name string, t *types.Type, q *types.Qualifiers, layout *types.Layout) Member {
	m := Member{Name: name, Builtin: q.Builtin != types.NotBuiltin, Precision: q.Precision.String(), Format: q.Format.String(),
		Qualifiers: qualifierWords(q), Location: optional(q.Location), Component: optional(q.Component)}
	if layout != nil {
		m.Offset, m.Size = new(layout.Offset), layout.Size
	}
	for ; t.Kind == types.Array; t = t.Elem {
		m.Array = append(m.Array, t.Len)
		if layout != nil && layout.Elem != nil {
			m.ArrayStrides, layout = append(m.ArrayStrides, layout.Stride), layout.Elem
		}
	}
	m.Type = t.String()
	switch {
	case t.Kind == types.Struct:
		m.Type, m.OutputType, m.Members = t.Name, d.renamed.Structs[t], d.fields(t, layout)
	case t.IsNumeric():
		m.Scalar, m.Columns, m.Rows = types.ScalarOf(t.Scalar).String(), t.Scalars()/t.Rows(), t.Rows()
		if t.Kind == types.Matrix && layout != nil {
			m.MatrixStride, m.RowMajor = layout.Stride, layout.RowMajor
		}
	}
	return m
}

func (d *describer) fields(t *types.Type, layout *types.Layout) []Member {
	if d.budget -= len(t.Fields); d.budget < 0 {
		return nil
	}
	members := make([]Member, len(t.Fields))
	for i := range t.Fields {
		field := &t.Fields[i]
		var placed *types.Layout
		if layout != nil {
			placed = &layout.Fields[i]
		}
		members[i] = d.member(field.Name, field.Type, &field.Qualifiers, placed)
		members[i].OutputName = d.renamed.Fields[field]
	}
	return members
}

func qualifierWords(q *types.Qualifiers) (words []string) {
	if q.Interpolation > types.Smooth {
		words = append(words, q.Interpolation.String())
	}
	return append(words, (q.Flags &^ types.Precise).Words()...)
}

func optional(n types.Optional) *int {
	if !n.IsSet() {
		return nil
	}
	return new(n.Value())
}
