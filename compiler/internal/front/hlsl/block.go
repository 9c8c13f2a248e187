package hlsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// block is a cbuffer, a tbuffer or $Global. Its members may be used before it has them all, and
// packoffset may change their order, so their uses are completed at the end.
type block struct {
	name     string
	variable *tree.Var
	global   *ir.Global
	fields   []field
	uses     []*tree.Member
}

func (c *checker) newBlock(name string, m *modifiers, isTexture bool, span diag.Span) *block {
	v := c.addGlobal("", types.NewBlock(name, nil), types.Uniform, span)
	c.placeBlock(v.Global, m, isTexture)
	return &block{name: name, variable: v, global: v.Global}
}

func (c *checker) placeBlock(g *ir.Global, m *modifiers, isTexture bool) {
	g.Packing = types.HLSLConstants
	switch {
	case m.is(pushConstant):
		if c.hasPushConstants {
			c.errors.Errorf(g.Span, "a shader has at most one block of push constants")
		}
		g.Space, g.Packing, c.hasPushConstants = types.PushConstant, types.HLSLStructured, true
	case isTexture:
		g.Space, g.Packing, g.Flags = types.Buffer, types.HLSLStructured, types.ReadOnly
		fallthrough
	default:
		c.bind(g, m)
	}
	g.Packing = cmp.Or(m.Packing, g.Packing)
}

func (c *checker) looseBlock() *block {
	if c.loose == nil {
		c.loose = c.newBlock("$Global", &modifiers{}, false, c.peek().Span)
	}
	return c.loose
}

func (c *checker) constantBuffer(m modifiers) {
	keyword := c.take()
	name := keyword
	if c.at(preprocess.Ident) {
		name = c.name()
	}
	c.annotations(&m)
	target := c.newBlock(name.Text, &m, keyword.Text == "tbuffer", name.Span)
	c.expect(preprocess.LBrace)
	for !c.at(preprocess.RBrace) && !c.at(preprocess.EOF) {
		c.recovering(func() { c.bufferMember(target, m.Majorness) })
	}
	c.expect(preprocess.RBrace)
	c.finishBlock(target)
}

func (c *checker) bufferMember(target *block, major types.Majorness) {
	if c.accept(preprocess.Semicolon) {
		return
	}
	m := c.modifiers()
	m.Majorness = m.Majorness.Or(major)
	c.declaration(m, func(base *Type, m modifiers) bool {
		if m.is(static) || !base.isData() || c.ahead(1).Kind == preprocess.LParen {
			return c.outerDeclarator(base, m)
		}
		d := c.declarator(base, m)
		c.declare(d.name, c.addMember(target, d))
		return false
	})
}

func (c *checker) addMember(target *block, d declarator) func(*builder) operand {
	d.name.Text = c.scope.prefix + d.name.Text
	target.fields = c.addField(target.fields, &d)
	index := len(target.fields) - 1
	stored := c.storedType(&target.fields[index])
	target.fields[index].t = stored
	return func(b *builder) operand {
		member := &tree.Member{Node: b.node(stored), X: &tree.Ref{Node: tree.Node{Type: target.global.Type, Span: b.span}, Var: target.variable}}
		if member.Field = target.global.Type.FieldIndex(d.name.Text); member.Field < 0 {
			member.Field, target.uses = index, append(target.uses, member)
		}
		return b.fromStored(b.value(member, stored), d.t)
	}
}

// storedType is the type of a member in memory. A matrix that the tree does not have as a matrix is
// stored as an array of its registers.
func (c *checker) storedType(f *field) *Type {
	t := f.t
	if t.class != matrixClass || t.ir.Kind == types.Matrix && t.scalar.IsFloat() {
		return t
	}
	switch byColumns := f.Majorness == types.RowMajor; {
	case byColumns && t.columns > 1:
		return c.arrayOf(vectorOf(t.scalar, t.rows), t.columns, nil)
	case !byColumns && t.columns == 1 && t.rows > 1:
		return c.arrayOf(scalarOf(t.scalar), t.rows, nil)
	}
	return t
}

func (b *builder) fromStored(x operand, t *Type) operand {
	if x.t == t {
		return x
	}
	return b.matrix(t, func(row, column int) operand {
		if t.columns == 1 {
			return b.part(x, row)
		}
		return b.lane(b.part(x, column), row)
	})
}

func (c *checker) finishBlock(target *block) {
	g := target.global
	if len(target.fields) == 0 {
		c.removeGlobal(g)
		return
	}
	g.Type = c.blockType(target.name, target.fields, g)
	target.variable.Type = g.Type
	for _, use := range target.uses {
		use.Field = g.Type.FieldIndex(target.fields[use.Field].name)
		use.X.Info().Type = g.Type
	}
}

// blockType orders the members by their offsets, when any is given.
func (c *checker) blockType(name string, fields []field, g *ir.Global) *types.Type {
	members, explicit := treeFields(fields), false
	for i := range members {
		members[i].Offset = cmp.Or(members[i].Offset, fields[i].packOffset)
		explicit = explicit || members[i].Offset.IsSet()
	}
	if !explicit {
		return types.NewBlock(name, members)
	}
	layout := types.LayoutOf(types.NewBlock(name, members), g.Packing, g.Majorness)
	order := make([]int, len(members))
	for i := range order {
		order[i], members[i].Offset = i, types.Some(layout.Fields[i].Offset)
	}
	slices.SortStableFunc(order, func(a, b int) int { return layout.Fields[a].Offset - layout.Fields[b].Offset })
	sorted, end := make([]types.Field, len(members)), 0
	for i, index := range order {
		placed := &layout.Fields[index]
		c.checkOffset(&fields[index], placed, end, g.Packing)
		sorted[i], end = members[index], placed.Offset+placed.Size
	}
	return types.NewBlock(name, sorted)
}

func (c *checker) checkOffset(f *field, placed *types.Layout, firstFree int, packing types.Packing) {
	aligned := placed.Offset%placed.Align == 0
	if t := placed.Type; t.Kind == types.Vector && packing >= types.HLSLConstants {
		aligned = aligned || placed.Offset%t.Scalar.Bytes() == 0 && placed.Offset%registerBytes+placed.Size <= registerBytes
	}
	switch {
	case placed.Offset < firstFree:
		c.errors.Errorf(f.span, "'%s', at byte %d, overlaps another member", f.name, placed.Offset)
	case !aligned:
		c.errors.Errorf(f.span, "a member of type %s cannot start at byte %d", f.t, placed.Offset)
	}
}

// constantsVariable declares a ConstantBuffer, a TextureBuffer or push constants: a named block
// with the members of a struct.
func (c *checker) constantsVariable(d *declarator) func(*builder) operand {
	inner := d.t.innermost()
	if inner.class == structClass {
		inner = &Type{typeKey{class: constantsClass, elem: inner}, inner.ir}
	}
	if inner.class != constantsClass || !inner.elem.isData() || inner.count() == 0 || d.is(pushConstant) && d.t.class == arrayClass {
		c.fail(d.name.Span, "a block must be a struct of numbers, not %s", d.t)
	}
	v := c.addGlobal(c.scope.prefix+d.name.Text, nil, types.Uniform, d.name.Span)
	c.placeBlock(v.Global, &d.modifiers, inner.name == "TextureBuffer")
	t := c.withInnermost(d.t, &Type{inner.typeKey, c.blockType(inner.elem.name+"_"+v.Name, inner.fields(), v.Global)})
	v.Type, v.Global.Type = t.ir, t.ir
	return func(b *builder) operand { return b.ref(v, t, false) }
}

func (c *checker) withInnermost(t, inner *Type) *Type {
	if t.class != arrayClass {
		return inner
	}
	return c.arrayOf(c.withInnermost(t.elem, inner), t.length, t.spec)
}
