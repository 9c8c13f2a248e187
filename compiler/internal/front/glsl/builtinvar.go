package glsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// builtinVariable returns the symbol of a built-in variable or constant, or nil if it is not available.
func (c *checker) builtinVariable(name string) *symbol {
	if s, met := c.builtin[name]; met {
		return s
	}
	v := c.target.Variable(name)
	if v == nil {
		return nil
	}
	if !c.tracked {
		v.Precision = types.NoPrecision
	} else if !c.version.IsES() && v.Type.TakesPrecision() {
		v.Precision = types.High
	}
	s := &symbol{Var: tree.Var{Name: name, Type: v.Type, Precision: v.Precision}}
	c.builtin[name] = s
	if v.Constant != nil {
		s.kind, s.value = constantSymbol, &tree.Const{Node: tree.Node{Type: v.Type, Precision: v.Precision}, Value: v.Constant}
		return s
	}
	c.addGlobal(s, v.Space, v.Qualifiers)
	if s.Global.IsPerVertex(c.stage) {
		c.trackSize(s)
	} else if s.Type.IsRuntimeArray() {
		s.growing = c.grow(s, wholeVariable, builtinBound(v.Builtin))
	}
	if block := s.Type.Innermost(); block.Block {
		for i := range block.Fields {
			if block.Fields[i].Type.IsRuntimeArray() {
				c.growMember(s, i)
			}
		}
	}
	return s
}

// builtinBound returns the greatest size of a built-in array, or 0 if only the device knows it.
func builtinBound(builtin types.Builtin) int {
	switch builtin {
	case types.BuiltinClipDistance:
		return builtins.Limit("gl_MaxClipDistances")
	case types.BuiltinCullDistance:
		return builtins.Limit("gl_MaxCullDistances")
	case types.BuiltinTexCoord:
		return builtins.Limit("gl_MaxTextureCoords")
	}
	return 0
}

// requirePointSize asks for the extension by which ES has gl_PointSize after the vertex stage.
func (c *checker) requirePointSize(builtin types.Builtin, span diag.Span) {
	switch {
	case builtin != types.BuiltinPointSize || c.stage == types.Vertex:
	case c.stage == types.Geometry:
		c.require(span, "gl_PointSize in this stage", geometryPointSize)
	default:
		c.require(span, "gl_PointSize in this stage", tessellationPointSize)
	}
}

// workGroupSize returns gl_WorkGroupSize, which is a constant made of the layout.
func (c *checker) workGroupSize(s *symbol, span diag.Span) tree.Expr {
	modes := &c.module.Modes
	isSpecialised := modes.LocalSizeID != [3]types.Optional{}
	if modes.LocalSize == [3]int{} && !isSpecialised {
		return c.fail(span, "gl_WorkGroupSize has no value before the local size is declared")
	}
	node, size := tree.Node{Type: s.Type, Precision: s.Precision, Span: span}, ir.Zero(s.Type)
	for axis, n := range modes.LocalSize {
		size.Bits[axis] = uint64(max(n, 1))
	}
	if !isSpecialised {
		return &tree.Const{Node: node, Value: size}
	}
	if c.specialisedSize == nil {
		axes := make([]*ir.Spec, len(size.Bits))
		for axis := range axes {
			axes[axis] = &ir.Spec{Op: ir.OpConst, Default: size.Member(axis), ID: modes.LocalSizeID[axis], Span: span}
		}
		c.specialisedSize = c.publish(&ir.Spec{Name: s.Name, Op: ir.OpConstruct, Default: size, Args: axes, Span: span})
	}
	return &tree.SpecConst{Node: node, Spec: c.specialisedSize}
}

// redeclarable returns the qualifiers that declaring a built-in variable again may add, if that is allowed.
func (c *checker) redeclarable(builtin types.Builtin) (extra words, allowed bool) {
	modern := c.version.AtLeast(130, 0) || c.version.IsES() && c.has(ioBlocks)
	switch builtin {
	case types.BuiltinTexCoord:
		return interpolationWords | auxiliaryWords, true
	case types.BuiltinFragCoord:
		return layoutWord, c.has(coordConventions) || c.version.IsES() && modern
	case types.BuiltinFragDepth:
		return layoutWord, c.has(conservativeDepth) || c.version.IsES() && modern
	case types.BuiltinClipDistance, types.BuiltinCullDistance, types.BuiltinSampleMask, types.BuiltinLayer:
		return layoutWord, modern
	case types.BuiltinFrontColor, types.BuiltinBackColor, types.BuiltinFrontSecondaryColor, types.BuiltinBackSecondaryColor:
		return interpolationWords, modern
	case types.BuiltinColor, types.BuiltinSecondaryColor:
		return interpolationWords, modern && c.stage == types.Fragment
	case types.BuiltinPosition, types.BuiltinPointSize, types.BuiltinClipVertex, types.BuiltinFogFragCoord:
		return 0, modern && c.version.Number <= 140 && c.target.Has(builtins.ARB_separate_shader_objects)
	}
	return 0, false
}

// redeclareBuiltin takes a declaration that sizes or qualifies a built-in variable, if it is one that allows it.
func (c *checker) redeclareBuiltin(d *declared) bool {
	s, span := c.builtinVariable(d.name.Text), d.name.Span
	if s == nil || s.Global == nil {
		return false
	}
	g := s.Global
	extra, allowed := c.redeclarable(g.Builtin)
	if !allowed {
		return false
	}
	c.allowOnly(&d.qualifiers, storageWords|valueWords|wordOf(syntax.Invariant)|extra, s.Name)
	if d.space != g.Space || d.typ != s.Type && !c.resizeArray(s, d) && d.typ != invalid {
		c.errorf(span, "'%s' is already declared as '%s %s'", s.Name, g.Space, s.Type)
	}
	if s.used && !g.Has(types.Redeclared) && !isArray(s.Type) {
		c.errorf(span, "'%s' cannot be declared again after it was used", s.Name)
	}
	c.redeclareLayout(s, d)
	g.Flags |= d.Flags | types.Redeclared
	g.Interpolation, g.Span = cmp.Or(d.Interpolation, g.Interpolation), span
	s.Precise = g.Has(types.Precise)
	c.keep(s)
	return true
}

func (c *checker) redeclareLayout(s *symbol, d *declared) {
	g, modes := s.Global, &c.module.Modes
	before := *modes
	switch g.Builtin {
	case types.BuiltinFragCoord:
		written := c.applyLayout(&d.qualifiers, onFragCoord)
		modes.OriginUpperLeft, modes.PixelCenterInteger = written.OriginUpperLeft, written.PixelCenterInteger
	case types.BuiltinFragDepth:
		modes.Depth = c.applyLayout(&d.qualifiers, onFragDepth).Depth
	default:
		c.applyLayout(&d.qualifiers, d.site())
		if d.Location.IsSet() {
			c.errorf(d.name.Span, "a built-in variable has no location")
		}
		g.XfbBuffer, g.XfbOffset, g.XfbStride, g.Stream = d.XfbBuffer, d.XfbOffset, d.XfbStride, d.Stream
		c.placeVariable(s)
	}
	if g.Has(types.Redeclared) && *modes != before {
		c.errorf(d.name.Span, "every declaration of '%s' must have the same layout", s.Name)
	}
}

// redeclareBlock takes gl_PerVertex or gl_PerFragment, declared with the members that the shader wants.
func (c *checker) redeclareBlock(decl *syntax.BlockDecl, d *declared, members *memberList) {
	original := c.target.BlockMembers(d.name.Text, d.space)
	if len(original) == 0 {
		c.errorf(d.name.Span, "a %s shader has no built-in block '%s %s'", c.stage, d.space, d.name.Text)
		return
	}
	if !c.checkBlockInstance(decl, d) || !c.replaceBuiltins(decl, original) {
		return
	}
	for i := range members.fields {
		c.matchBuiltinMember(d.name, &members.fields[i], members.spans[i], original)
	}
	if d.Location.IsSet() {
		c.errorf(d.name.Span, "a built-in block has no location")
	}
	if d.space == types.Output {
		c.captureBlock(&d.Qualifiers, members, d.name.Span)
	}
	d.Builtin, d.Flags = types.BuiltinPerVertex, d.Flags|types.Redeclared
	d.typ = c.arrayOf(types.NewBlock(d.name.Text, members.fields), decl.Instance.Sizes)
	s := c.declareBlock(decl, d, members.spans)
	s.Span = d.name.Span
	c.trackSize(s)
}

// checkBlockInstance asks for the instance name that a built-in block already has.
func (c *checker) checkBlockInstance(decl *syntax.BlockDecl, d *declared) bool {
	instance, written := "", decl.Instance.Name.Text
	if c.isPerVertex(d.space, &types.Qualifiers{}) {
		instance = builtinPrefix + d.space.String()
	}
	switch {
	case written == instance && (instance == "" || len(decl.Instance.Sizes) == 1):
		return true
	case instance == "":
		c.errorf(d.name.Span, "this built-in block has no instance name")
	default:
		c.errorf(d.name.Span, "this built-in block's instance must be '%s[]'", instance)
	}
	return false
}

// replaceBuiltins withdraws the variables that a redeclared block stands in for, none of which may have been used.
func (c *checker) replaceBuiltins(decl *syntax.BlockDecl, members []*builtins.Variable) bool {
	names := []string{decl.Instance.Name.Text}
	if names[0] == "" {
		names = names[:0]
		for _, member := range members {
			names = append(names, member.Name)
		}
	}
	for _, name := range names {
		if s, met := c.builtin[name]; met && (s == nil || s.kept) {
			c.errorf(decl.Name.Span, "a built-in block can be declared only once, and before any use of it")
			return false
		}
	}
	for _, name := range names {
		c.builtin[name] = nil
	}
	return true
}

func (c *checker) matchBuiltinMember(block syntax.Name, field *types.Field, span diag.Span, original []*builtins.Variable) {
	at := slices.IndexFunc(original, func(v *builtins.Variable) bool { return v.Name == field.Name })
	if at < 0 {
		c.errorf(block.Span, "%s has no member '%s'", block.Text, field.Name)
		return
	}
	v, t := original[at], field.Type
	switch {
	case t != v.Type && t != invalid && !(v.Type.IsRuntimeArray() && isArray(t) && t.Elem == v.Type.Elem):
		c.errorf(span, "'%s' must have the type %s", v.Name, v.Type)
	case isArray(t) && v.MaxLen > 0 && t.Len > v.MaxLen:
		c.errorf(span, "'%s' can have at most %d elements", v.Name, v.MaxLen)
	case cmp.Or(field.Location, field.Component).IsSet():
		c.errorf(span, "a built-in variable has no location")
	}
	field.Builtin = v.Builtin
	if c.tracked {
		field.Precision = cmp.Or(field.Precision, v.Precision, types.High)
	} else {
		field.Precision = types.NoPrecision
	}
}
