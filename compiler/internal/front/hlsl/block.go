package hlsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file declares the blocks of constants: cbuffers, $Global, ConstantBuffers and push constants.

// block is a cbuffer, a tbuffer or $Global. Its members may be used before it has them all, and
// packoffset may change their order, so their uses are completed at the end.
type block struct {
	name     string
	variable *tree.Var
	global   *ir.Global
	fieldList
	uses []*tree.Member
	// places is set at the end, and gives each field its number in the tree's type.
	places []int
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
	c.braced(func() { c.bufferMember(target, m.Majorness) })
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

func (c *checker) addMember(target *block, d declarator) variable {
	d.name.Text = c.qualified(d.name)
	index := c.addField(&target.fieldList, &d)
	stored := c.storedType(&target.fields[index])
	target.fields[index].t = stored
	return func(b *builder) operand {
		member := &tree.Member{Node: b.node(stored), X: &tree.Ref{Node: tree.Node{Type: target.global.Type, Span: b.span}, Var: target.variable}}
		if target.places != nil {
			member.Field = target.places[index]
		} else {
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
	g.Type, target.places = c.blockType(target.name, target.fields, g)
	target.variable.Type = g.Type
	for _, use := range target.uses {
		use.Field = target.places[use.Field]
		use.X.Info().Type = g.Type
	}
}

// constantsVariable declares a ConstantBuffer, a TextureBuffer or push constants: a named block
// with the members of a struct.
func (c *checker) constantsVariable(d *declarator) variable {
	inner := d.t.innermost()
	if inner.class == structClass {
		inner = &Type{typeKey: typeKey{class: constantsClass, elem: inner}, ir: inner.ir}
	}
	if inner.class != constantsClass || !inner.elem.isData() || inner.count() == 0 || d.is(pushConstant) && d.t.class == arrayClass {
		c.fail(d.name.Span, "a block must be a struct of numbers, not %s", d.t)
	}
	v := c.addGlobal(c.qualified(d.name), nil, types.Uniform, d.name.Span)
	c.placeBlock(v.Global, &d.modifiers, inner.name == "TextureBuffer")
	c.spend(len(inner.fields())*fieldWords, d.name.Span)
	block := &Type{typeKey: inner.typeKey}
	block.ir, block.places = c.blockType(c.joined(inner.elem.name+"_", v.Name, d.name.Span), inner.fields(), v.Global)
	t := c.withInnermost(d.t, block)
	v.Type, v.Global.Type = t.ir, t.ir
	return func(b *builder) operand { return b.ref(v, t, false) }
}

func (c *checker) withInnermost(t, inner *Type) *Type {
	if t.class != arrayClass {
		return inner
	}
	return c.arrayOf(c.withInnermost(t.elem, inner), t.length, t.spec)
}
