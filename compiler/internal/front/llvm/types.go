package llvm

import (
	"math"
	"strconv"
	"strings"

	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// From LLVM's types to the source's, with what metadata adds: signs, samplers, member names and layouts.

// hint is what a source type has beyond its LLVM type. The zero value gives the plain reading.
type hint struct {
	leaf *types.Type
	// sizes holds the specialisation constant, or nil, of the first few dimensions.
	sizes []*ir.Spec
}

func hintOf(t *types.Type) hint {
	h := hint{leaf: gla.Leaf(t)}
	for ; t.Kind == types.Array; t = t.Elem {
		spec, _ := t.SpecLen.(*ir.Spec)
		h.sizes = append(h.sizes, spec)
	}
	return h
}

// readHint reads a type node. A name that is not a built-in type's is a struct's, which LLVM's type gives.
func (r *reader) readHint(n node) hint {
	h := hint{leaf: gla.LeafNamed(n.text(0))}
	for i := 1; i < len(n.Fields); i++ {
		h.sizes = append(h.sizes, nil)
		if n.has(i) {
			h.sizes[i-1] = r.spec(n.node(i))
		}
	}
	return h
}

// hintAt reads an operand that is a type node or null.
func (r *reader) hintAt(n node, i int) hint {
	if !n.has(i) {
		return hint{}
	}
	return r.readHint(n.node(i))
}

// typeOf returns the source type of anything but a pointer.
func (r *reader) typeOf(t ltypes.Type, h hint) *types.Type {
	switch t := t.(type) {
	case *ltypes.VoidType:
		return types.VoidType
	case *ltypes.IntType:
		return r.integerType(t, h)
	case *ltypes.FloatType:
		r.require(t.Kind == ltypes.FloatKindFloat || t.Kind == ltypes.FloatKindDouble, "shaders have no %s", t)
		if t.Kind == ltypes.FloatKindDouble {
			return types.DoubleType
		}
		return types.FloatType
	case *ltypes.VectorType:
		elem := r.typeOf(t.ElemType, h)
		r.require(elem.IsScalar() && 2 <= t.Len && t.Len <= 4, "a vector has two to four numbers, unlike %s", t)
		return types.VectorOf(elem.Kind, int(t.Len))
	case *ltypes.ArrayType:
		return r.arrayType(t, h)
	case *ltypes.StructType:
		if t.TypeName != "" {
			return r.structType(t)
		}
		r.require(len(t.Fields) == 2, "a struct without a name must be a pair of results")
		first, second := r.typeOf(t.Fields[0], h), r.typeOf(t.Fields[1], h)
		r.require(first.IsScalarOrVector() && second.IsScalarOrVector(), "a struct without a name must be a pair of results")
		return types.PairOf(first, second)
	}
	refuse(r.at, "a shader cannot have %s here", t)
	return nil
}

func (r *reader) integerType(t *ltypes.IntType, h hint) *types.Type {
	unsigned := h.leaf != nil && h.leaf.Scalar.IsUnsigned()
	switch {
	case t.BitSize == 1:
		return types.BoolType
	case t.BitSize == 64:
		return gla.WithSign(types.ScalarOf(types.Int64), unsigned)
	case t.BitSize == 32 && h.leaf != nil && h.leaf.Kind == types.Opaque:
		return h.leaf
	}
	r.require(t.BitSize == 32, "shaders have no %s", t)
	return gla.WithSign(types.IntType, unsigned)
}

func (r *reader) arrayType(t *ltypes.ArrayType, h hint) *types.Type {
	defer r.nest()()
	var size *ir.Spec
	if len(h.sizes) > 0 {
		size, h.sizes = h.sizes[0], h.sizes[1:]
	}
	elem := r.memberType(t.ElemType, h)
	r.require(t.Len <= math.MaxInt32 && !elem.IsRuntimeArray(), "shaders have no such array as %s", t)
	if size != nil {
		r.require(size.Default.Type.Kind.IsInteger() && size.Default.Int(0) == int64(t.Len), "the length of %s is not its specialisation constant's value", t)
		return size.ArrayOf(elem)
	}
	array := types.ArrayOf(elem, int(t.Len))
	if gla.LooksLikeMatrix(array) && (h.leaf == nil || h.leaf.Kind == types.Matrix) {
		return types.MatrixOf(elem.Scalar, array.Len, elem.Len)
	}
	return array
}

func (r *reader) memberType(t ltypes.Type, h hint) *types.Type {
	member := r.typeOf(t, h)
	r.require(member != types.VoidType && !gla.IsPair(member), "an array, struct or variable cannot hold %s", t)
	r.require(member.Depth() < diag.MaxNesting, "types are nested more than %d deep", diag.MaxNesting)
	return member
}

// variableType is that of a local variable, or of what a parameter points at in a space.
func (r *reader) variableType(written ltypes.Type, h hint, space types.Space) *types.Type {
	t := r.memberType(written, h)
	if !space.IsInterface() {
		r.requireValueType(t)
		r.require(!t.Contains((*types.Type).IsRuntimeArray), "a local variable or a parameter cannot hold an array without a length")
	}
	return t
}

// fits reports whether t is printed as an LLVM type, whatever a pointer's address space.
func (r *reader) fits(t *types.Type, written ltypes.Type) bool {
	if pointer, ok := written.(*ltypes.PointerType); ok {
		return t.Kind == types.Pointer && r.fits(t.Elem, pointer.ElemType)
	}
	return r.typeOf(written, hintOf(t)) == t
}

// structInfo is a named struct, with the first aggregate node that describes it.
type structInfo struct {
	aggregate node
	// major is the majorness that reaches the struct where it is described.
	major types.Majorness
	block bool
	made  *types.Type
}

func innermost(t ltypes.Type) ltypes.Type {
	for {
		array, ok := t.(*ltypes.ArrayType)
		if !ok {
			return t
		}
		t = array.ElemType
	}
}

// describe notes the aggregate nodes of a struct and of those inside it. Types are made later, on
// demand, since they and specialisation constants can need each other.
func (r *reader) describe(t ltypes.Type, aggregate node, major types.Majorness, block bool) {
	named, ok := innermost(t).(*ltypes.StructType)
	if !ok || r.structs[named] != nil {
		return
	}
	defer r.nest()()
	r.structs[named] = &structInfo{aggregate: aggregate, major: major, block: block}
	aggregate.require(len(aggregate.Fields) == 2+2*len(named.Fields), "the node should name and describe the %d members of %s", len(named.Fields), named)
	for i, field := range named.Fields {
		member := aggregate.node(3 + 2*i)
		_, q := readLayout(member.node(1), major)
		r.describe(field, member, q.Majorness.Or(major), false)
	}
}

func (r *reader) structType(t *ltypes.StructType) *types.Type {
	if r.structs[t] == nil {
		r.structs[t] = &structInfo{}
	}
	info := r.structs[t]
	if info.made != nil {
		return info.made
	}
	defer r.nest()()
	name, fields := authorsName(t.TypeName), make([]types.Field, len(t.Fields))
	for i, field := range t.Fields {
		if n := info.aggregate; n.Tuple == nil {
			fields[i] = types.Field{Name: "member" + strconv.Itoa(i), Type: r.memberType(field, hint{})}
		} else {
			fields[i].Name = n.text(2 + 2*i)
			fields[i].Type, fields[i].Qualifiers = r.declared(field, n.node(3+2*i).node(1), info.major)
		}
		r.require(!fields[i].Type.IsRuntimeArray() || info.block && i == len(fields)-1, "only the last member of a block can be an array without a length")
	}
	if info.aggregate.Tuple != nil {
		name = info.aggregate.text(0)
	}
	info.made = types.NewStruct(name, fields)
	if info.block {
		info.made = types.NewBlock(name, fields)
	}
	r.countMembers(info.made)
	return info.made
}

func (r *reader) countMembers(t *types.Type) {
	nested := 0
	for i := range t.Fields {
		nested += 1 + r.nested[t.Fields[i].Type.Innermost()]
	}
	r.require(len(t.Fields) <= diag.MaxMembers && nested <= diag.MaxNestedMembers,
		"too many members: a struct may have %d, and %d with those of its structs", diag.MaxMembers, diag.MaxNestedMembers)
	r.nested[t] = nested
}

// authorsName takes off what the printer adds to a name, and is empty for a number.
func authorsName(name string) string {
	if name, _, _ = strings.Cut(name, "."); isNumber(name) {
		return ""
	}
	return identifier(name)
}
