package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) blockDeclaration(decl *syntax.BlockDecl) {
	d := declared{qualifiers: c.qualifiersOf(decl.Qualifiers), name: decl.Name}
	d.space = c.spaceOf(&d.qualifiers)
	if !c.checkBlockSpace(&d) {
		d.space = types.Uniform
		d.qualifiers = qualifiers{}
	}
	c.applyLayout(&d.qualifiers, onInputBlock<<(d.space-types.Input))
	members := c.blockMembers(decl, &d)
	if isBuiltinName(decl.Name.Text) {
		c.redeclareBlock(decl, &d, &members)
		return
	}
	for i, field := range members.fields {
		c.checkName(field.Name, members.spans[i])
	}
	if d.space == types.Output {
		c.captureBlock(&d.Qualifiers, &members, d.name.Span)
	}
	block := types.NewBlock(decl.Name.Text, members.fields)
	d.typ = c.arrayOf(block, decl.Instance.Sizes)
	if c.version.IsES() {
		c.checkESBlockArray(&d)
	}
	if d.space <= types.Output {
		c.checkPerVertex(&d)
		c.placeVaryingBlock(&d, block, members.spans)
	} else {
		c.checkStoredBlock(&d, block, members.spans)
	}
	c.claimBlockName(&d)
	c.checkName(decl.Instance.Name.Text, d.name.Span)
	c.trackSize(c.declareBlock(decl, &d, members.spans))
}

func (c *checker) checkESBlockArray(d *declared) {
	t := d.typ
	if isArray(t) && c.isPerVertex(d.space, &d.Qualifiers) {
		t = t.Elem
	}
	if isArray(t) && (t.Len == 0 || isArray(t.Elem)) {
		c.errorf(d.name.Span, "in GLSL ES, an array of blocks has one dimension, with a size")
		d.typ = invalid
	}
}

// checkBlockSpace reports whether a block can be of its space at all.
func (c *checker) checkBlockSpace(d *declared) bool {
	allowed, span := storageWords|layoutWord|valueWords, d.name.Span
	switch {
	case !c.isGlobalScope():
		c.errorf(span, "a block cannot be declared inside a function")
		return false
	case !d.space.IsInterface() || d.says(syntax.Attribute) || d.says(syntax.Varying):
		c.errorf(span, "a block must be in, out, uniform or buffer")
		return false
	case d.space == types.Uniform:
		c.require(span, "a uniform block", uniformBlocks)
	case d.space == types.Buffer:
		c.require(span, "a buffer block", bufferBlocks)
		allowed |= memoryWords
	case c.stage == types.Compute, c.stage == types.Vertex && d.space == types.Input, c.stage == types.Fragment && d.space == types.Output:
		c.errorf(span, "a %s shader has no %sput blocks", c.stage, d.space)
		return false
	default:
		c.require(span, "a block of inputs or outputs", ioBlocks)
		allowed |= wordOf(syntax.Patch)
		if d.Has(types.Patch) {
			c.checkPatch(d)
		}
	}
	c.allowOnly(&d.qualifiers, allowed&^precisionWords, "a block")
	return true
}

func (c *checker) blockMembers(decl *syntax.BlockDecl, block *declared) (members memberList) {
	for _, member := range decl.Members {
		shared := declared{qualifiers: c.qualifiersOf(member.Qualifiers), space: block.space, isMember: true}
		c.allowOnly(&shared.qualifiers, ^storageWords|block.words, "a member of this block")
		c.applyLayout(&shared.qualifiers, min(onInputMember<<(block.space-types.Input), onStoredMember))
		base := c.memberType(member)
		if !isBuiltinName(decl.Name.Text) {
			shared.Precision = c.declaredPrecision(shared.Precision, base, member.Type.Name.Span)
		}
		for i := range member.Declarators {
			declarator, d := &member.Declarators[i], shared
			d.name, d.typ = declarator.Name, c.arrayOf(base, declarator.Sizes)
			c.checkBlockMember(&d)
			c.hasWriteOnlyBuffers = c.hasWriteOnlyBuffers || d.Has(types.WriteOnly) || block.Has(types.WriteOnly)
			d.Align = cmp.Or(d.Align, block.Align)
			c.addMember(&members, declarator, d.typ, d.Qualifiers)
		}
	}
	return members
}

func (c *checker) checkBlockMember(d *declared) {
	const subject = "a member of this block"
	switch {
	case d.typ.HasOpaque():
		c.errorf(d.name.Span, "a block cannot hold %s", d.typ)
	case isArray(d.typ) && c.requireSized(d.typ.Elem, d.name.Span) == invalid:
		d.typ = invalid
	case d.space == types.Buffer:
		c.allowOnly(&d.qualifiers, ^varyingWords, subject)
	case d.space == types.Uniform:
		c.allowOnly(&d.qualifiers, ^(varyingWords | memoryWords), subject)
	default:
		d.typ = c.checkValueType(d.typ, d.name)
		c.checkVarying(d)
	}
}

// claimBlockName allows one block of a name in each space, and nothing else of that name.
func (c *checker) claimBlockName(d *declared) {
	name, space := d.name.Text, uint16(1)<<d.space
	switch {
	case c.blockNames[name]&space != 0:
		c.errorf(d.name.Span, "there is already a block '%s' of this kind (%s)", name, d.space)
	case c.blockNames[name] == 0:
		c.declare(c.symbolFor(d, blockSymbol))
	}
	if c.blockNames == nil {
		c.blockNames = map[string]uint16{}
	}
	c.blockNames[name] |= space
}

// declareBlock makes a block's variable, and the names by which it is reached.
func (c *checker) declareBlock(decl *syntax.BlockDecl, d *declared, spans []diag.Span) *symbol {
	s := c.symbolFor(d, variableSymbol)
	s.Name = decl.Instance.Name.Text
	c.addGlobal(s, d.space, d.Qualifiers)
	c.keep(s)
	block := d.typ.Innermost()
	c.outline.declareMembers(block, spans)
	bind := func(s *symbol) {
		if c.inThisScope(s.Name) != nil {
			c.errorf(d.name.Span, "this block declares '%s', which is already declared", s.Name).Underline(s.Span)
		} else {
			c.bind(s)
		}
	}
	if s.Name != "" {
		s.Span = decl.Instance.Name.Span
		bind(s)
	}
	for i, field := range block.Fields {
		if s.Name == "" {
			bind(&symbol{kind: memberSymbol, block: s, field: i, Var: tree.Var{Name: field.Name, Type: field.Type, Precision: field.Precision, Span: spans[i]}})
		}
		isRunTime := d.space == types.Buffer && i == len(block.Fields)-1
		if !field.Type.IsRuntimeArray() || isRunTime {
			continue
		}
		c.growMember(s, i)
		if c.version.IsES() && field.Builtin == types.NotBuiltin {
			c.errorf(spans[i], "this array needs a size").Note("only the last member of a buffer block can do without")
		}
	}
	return s
}

func (c *checker) growMember(block *symbol, field int) {
	if block.growingMembers == nil {
		block.growingMembers = map[int]*growingArray{}
	}
	block.growingMembers[field] = c.grow(block, field, builtinBound(block.Type.Innermost().Fields[field].Builtin))
}
