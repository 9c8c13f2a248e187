package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// growingArray is an array declared without a size, which the largest index used on it will give.
type growingArray struct {
	owner *symbol
	// field is the index of the block's member that is the array, or wholeVariable.
	field int
	// needed is one more than the largest index so far.
	needed int
	// bound is the greatest size allowed, or 0.
	bound int
}

const wholeVariable = -1

func (c *checker) grow(owner *symbol, field, bound int) *growingArray {
	array := &growingArray{owner: owner, field: field, bound: bound}
	c.growing = append(c.growing, array)
	return array
}

// trackSize sees to it that a variable declared without a size gets one.
func (c *checker) trackSize(s *symbol) {
	if isArray(s.Type) && c.requireSized(s.Type.Elem, s.Span) == invalid {
		s.Type = invalid
		return
	}
	isPerVertex := s.Global != nil && s.Global.IsPerVertex(c.stage)
	if s.Type.IsRuntimeArray() {
		if c.version.IsES() && !isPerVertex && !c.isEvaluationOutput(s) {
			s.Type = c.requireSized(s.Type, s.Span)
			return
		}
		s.growing = c.grow(s, wholeVariable, 0)
	}
	if isPerVertex {
		c.perVertexArrays = append(c.perVertexArrays, s)
		c.sizePerVertexArray(s, s.Span)
	}
}

func (c *checker) isEvaluationOutput(s *symbol) bool {
	return c.stage == types.TessEvaluation && s.Global != nil && s.Global.Space == types.Output
}

func (s *symbol) setType(t *types.Type) {
	s.Type = t
	if s.Global != nil {
		s.Global.Type = t
	}
}

// sizePerVertexArray gives an array over a primitive's vertices their number, once that is known.
func (c *checker) sizePerVertexArray(s *symbol, span diag.Span) {
	vertices := builtins.Limit("gl_MaxPatchVertices")
	if c.stage == types.Geometry {
		vertices = c.module.Modes.InputPrimitive.Vertices()
	} else if s.Global.Space == types.Output {
		vertices = c.module.Modes.Vertices.Or(0)
	}
	switch {
	case vertices == 0 || s.Type == invalid || s.Type.Len == vertices:
	case s.Type.Len != 0:
		c.errorf(span, "'%s' has %d elements, but there are %d vertices", s.Name, s.Type.Len, vertices).Note("leave its size out")
		s.Type = invalid
	default:
		c.fixSize(s, types.ArrayOf(s.Type.Elem, vertices), span)
	}
}

// resizeArray takes a second declaration that gives an array the size that it lacked.
func (c *checker) resizeArray(earlier *symbol, d *declared) bool {
	if earlier.growing != nil && earlier.Type == d.typ && earlier.Global != nil && earlier.Global.Space == d.space && earlier.Global.IsPerVertex(c.stage) {
		// The stage's layout has given it this very size already.
		return true
	}
	if earlier.growing == nil || !earlier.Type.IsRuntimeArray() || !isArray(d.typ) || earlier.Type.Elem != d.typ.Elem ||
		earlier.Global != nil && earlier.Global.Space != d.space {
		return false
	}
	if d.typ.Len != 0 {
		c.fixSize(earlier, d.typ, d.name.Span)
	}
	if earlier.Global != nil && earlier.Global.IsPerVertex(c.stage) {
		c.sizePerVertexArray(earlier, d.name.Span)
	}
	return true
}

func (c *checker) fixSize(s *symbol, t *types.Type, span diag.Span) {
	switch array := s.growing; {
	case t.Len < array.needed:
		c.errorf(span, "'%s' cannot have %d elements: element %d was already used", s.Name, t.Len, array.needed-1)
	case array.bound > 0 && t.Len > array.bound:
		c.errorf(span, "'%s' can have at most %d elements", s.Name, array.bound)
	}
	s.setType(t)
}

// growingArrayAt returns the record of an array without a size, or nil if it is sized at run time.
func (c *checker) growingArrayAt(array tree.Expr) *growingArray {
	owner := c.rootOf(array)
	member, isMember := array.(*tree.Member)
	switch {
	case owner == nil:
		return nil
	case !isMember:
		return owner.growing
	}
	return owner.growingMembers[member.Field]
}

// settleSizes gives each array that still has no size the least that its indices need.
func (c *checker) settleSizes() {
	settledBlocks := map[*symbol]bool{}
	for _, array := range c.growing {
		switch s := array.owner; {
		case s.Type == invalid:
		case array.field != wholeVariable:
			if !settledBlocks[s] {
				settledBlocks[s] = true
				s.settleMembers()
			}
		case s.Type.IsRuntimeArray():
			s.setType(array.settled(s.Type))
			if s.Global == nil || !s.Global.IsBlock() {
				c.checkValueType(s.Type, syntax.Name{Text: s.Name, Span: s.Span})
			}
		}
	}
}

func (a *growingArray) settled(t *types.Type) *types.Type {
	return types.ArrayOf(t.Elem, max(a.needed, 1))
}

func (s *symbol) settleMembers() {
	block := s.Type.Innermost()
	fields := slices.Clone(block.Fields)
	for i, array := range s.growingMembers {
		fields[i].Type = array.settled(fields[i].Type)
	}
	s.setType(s.Type.WithInnermost(types.NewBlock(block.Name, fields)))
}
