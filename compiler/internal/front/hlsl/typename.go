package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reads the names of types, their templates and array sizes.

// scalarKind knows the names of scalars. The narrow types are computed in 32 bits, as HLSL allows.
func scalarKind(name string) (kind types.Kind, narrow bool) {
	switch name {
	case "bool":
		return types.Bool, false
	case "int", "int32_t":
		return types.Int, false
	case "uint", "dword", "uint32_t":
		return types.Uint, false
	case "int64_t":
		return types.Int64, false
	case "uint64_t":
		return types.Uint64, false
	case "float", "float32_t":
		return types.Float, false
	case "double", "float64_t":
		return types.Double, false
	case "half", "min16float", "min10float":
		return types.Float, true
	case "min16int", "min12int":
		return types.Int, true
	case "min16uint":
		return types.Uint, true
	}
	return types.Void, false
}

// numericNamed reads a name such as float, int3 or half2x4. It gives nil for any other.
func (c *checker) numericNamed(name string) *Type {
	isSize := func(i int) bool { return i > 0 && name[i] >= '1' && name[i] <= '4' }
	rows, columns := 0, 0
	if last := len(name) - 1; isSize(last) {
		columns = int(name[last] - '0')
		if isSize(last-2) && name[last-1] == 'x' {
			rows, last = int(name[last-2]-'0'), last-2
		}
		name = name[:last]
	}
	kind, narrow := scalarKind(name)
	if kind == types.Void {
		return nil
	}
	t := &numericTypes[kind][rows][columns]
	if narrow {
		return c.variant(t, func(key *typeKey) { key.name = name })
	}
	return t
}

// objectClass gives the class of the type that a predefined name other than a numeric one starts.
func objectClass(name string) (class, bool) {
	switch name {
	case "void":
		return voidClass, true
	case "unsigned":
		return scalarClass, true
	case "vector":
		return vectorClass, true
	case "matrix":
		return matrixClass, true
	case "InputPatch", "OutputPatch":
		return arrayClass, true
	case "SamplerState", "SamplerComparisonState", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE":
		return samplerClass, true
	case "StructuredBuffer", "RWStructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer", "ByteAddressBuffer", "RWByteAddressBuffer":
		return bufferClass, true
	case "ConstantBuffer", "TextureBuffer":
		return constantsClass, true
	case "PointStream", "LineStream", "TriangleStream":
		return streamClass, true
	case "string":
		return stringClass, true
	}
	_, isTexture := textureNamed(name)
	return textureClass, isTexture
}

func textureNamed(name string) (r types.Resource, ok bool) {
	r.Class = types.Texture
	if rest, writable := strings.CutPrefix(name, "RW"); writable {
		r.Class, name = types.Image, rest
	}
	name, r.Arrayed = strings.CutSuffix(name, "Array")
	name, r.Multisample = strings.CutSuffix(name, "MS")
	switch name {
	case "Texture1D":
		r.Dim, ok = types.Dim1D, !r.Multisample
	case "Texture2D":
		r.Dim, ok = types.Dim2D, true
	case "Texture3D":
		r.Dim, ok = types.Dim3D, !r.Multisample && !r.Arrayed
	case "TextureCube":
		r.Dim, ok = types.DimCube, !r.Multisample && r.Class == types.Texture
	case "Buffer":
		r.Dim, ok = types.DimBuffer, !r.Multisample && !r.Arrayed
	case "SubpassInput":
		ok = !r.Arrayed && r.Class == types.Texture
		r.Class, r.Dim = types.Subpass, types.Dim2D
	}
	return r, ok
}

// typeAhead reports whether a type starts n tokens on, and counts the tokens of its name.
// A variable hides a type of the same name, unless another name follows.
func (c *checker) typeAhead(n int) (size int, isType bool) {
	first := c.ahead(n)
	if first.Kind != preprocess.Ident && first.Kind != preprocess.ColonColon {
		return 0, false
	}
	found, size := c.resolveAhead(n, anySymbol)
	if c.ahead(n+size).Kind == preprocess.Ident {
		found, _ = c.resolveAhead(n, typeSymbol)
	} else if found != nil && found.variable != nil {
		return 0, false
	}
	if found != nil || size != 1 {
		return size, found != nil && found.t != nil
	}
	_, isObject := objectClass(first.Text)
	return 1, isObject || c.numericNamed(first.Text) != nil
}

// typeName reads a type, or a struct's definition.
func (c *checker) typeName() *Type {
	start := c.peek().Span
	return c.complete(c.typeOrOpenStruct(), start)
}

func (c *checker) typeOrOpenStruct() *Type {
	start := c.peek()
	if c.acceptWord("struct") || c.acceptWord("class") {
		return c.structType(start)
	}
	if found, size := c.resolveAhead(0, typeSymbol); found != nil {
		c.next += size
		return found.t
	}
	if start.Kind != preprocess.Ident || isKeyword(start.Text) && start.Text != "void" {
		c.unexpected("a type")
	}
	c.take()
	if t := c.numericNamed(start.Text); t != nil {
		return t
	}
	class, known := objectClass(start.Text)
	if !known {
		c.unknownType(start)
	}
	c.descend()
	defer c.ascend()
	return c.objectType(class, start)
}

func (c *checker) unknownType(name token) {
	d := c.errors.Errorf(name.Span, "there is no type named '%s'", name.Text)
	if slices.Contains([]string{"vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "precision"}, name.Text) {
		d.Note("this looks like GLSL, but is being read as HLSL")
	}
	panic(abandoned{})
}

func (c *checker) objectType(class class, name token) *Type {
	switch class {
	case voidClass:
		return voidType
	case stringClass:
		return stringType
	case scalarClass:
		if t := c.numericNamed(c.peek().Text); t != nil && t.scalar == types.Int {
			c.take()
			return t.withScalar(types.Uint)
		}
		return uintType
	case vectorClass, matrixClass:
		return c.shapeTemplate(class)
	case samplerClass:
		r := types.Resource{Class: types.Sampler, Shadow: name.Text == "SamplerComparisonState"}
		if !r.Shadow {
			name.Text = "SamplerState"
		}
		return c.intern(typeKey{class: class, name: name.Text}, func() *types.Type { return types.OpaqueOf(r) })
	case textureClass:
		return c.textureType(name)
	case bufferClass:
		return c.bufferType(name)
	}
	c.expect(preprocess.Less)
	elem := c.templateArgument()
	if class == arrayClass {
		c.expect(preprocess.Comma)
		patch := c.arrayOf(elem, c.templateNumber(maxControlPoints), nil)
		c.expect(preprocess.Greater)
		return c.variant(patch, func(key *typeKey) { key.name = name.Text })
	}
	c.closeTemplate()
	if class == streamClass {
		return c.intern(typeKey{class: class, name: name.Text, elem: elem}, func() *types.Type { return types.IntType })
	}
	if elem.class != structClass {
		c.fail(c.since(name.Span), "%s holds a struct, not %s", name.Text, elem)
	}
	return &Type{typeKey: typeKey{class: class, name: name.Text, elem: elem}, ir: elem.ir}
}

func (c *checker) shapeTemplate(class class) *Type {
	kind, rows, columns := types.Float, 4, 4
	if c.accept(preprocess.Less) {
		start := c.peek().Span
		scalar := c.templateArgument()
		if scalar.class != scalarClass {
			c.fail(c.since(start), "a component must be a scalar, not %s", scalar)
		}
		c.expect(preprocess.Comma)
		kind, columns = scalar.scalar, c.templateNumber(4)
		if class == matrixClass {
			c.expect(preprocess.Comma)
			rows, columns = columns, c.templateNumber(4)
		}
		c.closeTemplate()
	}
	if class == vectorClass {
		rows = 0
	}
	return &numericTypes[kind][rows][columns]
}

func (c *checker) textureType(name token) *Type {
	elem := vectorOf(types.Float, 4)
	if c.accept(preprocess.Less) {
		elem = c.templateArgument()
		if c.accept(preprocess.Comma) {
			const maxSamples = 128
			c.templateNumber(maxSamples)
		}
		c.closeTemplate()
	}
	r, _ := textureNamed(name.Text)
	if r.Texel = texelKind(elem); r.Texel != types.Float && r.Texel != types.Int && r.Texel != types.Uint {
		c.fail(c.since(name.Span), "a texel is one to four floats, ints or uints, not %s", elem)
	}
	return c.intern(typeKey{class: textureClass, name: name.Text, elem: elem}, func() *types.Type { return types.OpaqueOf(r) })
}

// texelKind returns the kind of all of a texel's components, or Void.
func texelKind(t *Type) types.Kind {
	switch {
	case t.count() == 0 || t.count() > 4:
		return types.Void
	case t.class != structClass:
		return t.scalar
	}
	kind := t.part(0).scalar
	if slices.ContainsFunc(t.fields(), func(f field) bool { return f.t.scalar != kind }) {
		return types.Void
	}
	return kind
}

func (c *checker) templateArgument() *Type {
	start := c.peek().Span
	m := c.modifiers()
	t := c.ordered(c.typeName(), &m)
	if !t.isData() {
		c.fail(c.since(start), "%s cannot be a template's argument", t)
	}
	return t
}

func (c *checker) templateNumber(most int) int {
	x := c.binary(additive)
	n := c.constantInt(x)
	if n < 1 || n > most {
		c.fail(x.span, "this size must be from 1 to %d", most)
	}
	return n
}

// closeTemplate takes a '>', which may be the first half of '>>'.
func (c *checker) closeTemplate() {
	if t := &c.tokens[c.next]; t.Kind == preprocess.Shr {
		t.Kind, t.Text = preprocess.Greater, ">"
		return
	}
	c.expect(preprocess.Greater)
}

// ordered applies row_major or column_major to a matrix.
func (c *checker) ordered(t *Type, m *modifiers) *Type {
	switch {
	case m.Majorness == types.InheritedMajor:
	case t.class == arrayClass:
		return c.arrayOf(c.ordered(t.elem, m), t.length, t.spec)
	case t.class == matrixClass:
		return c.variant(t, func(key *typeKey) { key.major = m.Majorness })
	}
	return t
}

// dimensions reads any array sizes after a name. The first may be left out, which gives length 0.
func (c *checker) dimensions(elem *Type) *Type {
	start := c.peek().Span
	if !c.accept(preprocess.LBracket) {
		return elem
	}
	length, spec := 0, (*ir.Spec)(nil)
	if !c.at(preprocess.RBracket) {
		length, spec = c.arrayLength(c.expression())
	}
	c.expect(preprocess.RBracket)
	c.descend()
	elem = c.dimensions(c.complete(elem, start))
	c.ascend()
	if elem.ir.IsRuntimeArray() || elem.ir == types.VoidType || elem.class == streamClass {
		c.fail(c.since(start), "there can be no array of %s", elem)
	}
	return c.bounded(c.arrayOf(elem, length, spec), c.since(start))
}

func (c *checker) arrayLength(x operand) (length int, spec *ir.Spec) {
	if spec = c.specialised(x); spec != nil {
		length = int(spec.Default.Int(0))
	} else {
		length = c.constantInt(x)
	}
	if length < 1 {
		c.fail(x.span, "an array needs at least one element")
	}
	return length, spec
}
