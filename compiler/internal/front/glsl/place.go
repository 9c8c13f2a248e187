package glsl

import (
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// container returns what a member, element or swizzle is a part of, or nil.
func container(e tree.Expr) tree.Expr {
	switch e.(type) {
	case *tree.Member, *tree.Index, *tree.Swizzle:
		return tree.Spine(e)
	}
	return nil
}

func outermost(e tree.Expr) tree.Expr {
	for container(e) != nil {
		e = container(e)
	}
	return e
}

// rootOf returns the symbol of the variable that e is a part of. It is nil for a plain local variable too.
func (c *checker) rootOf(e tree.Expr) *symbol {
	if ref, isRef := outermost(e).(*tree.Ref); isRef {
		return c.variables[ref.Var]
	}
	return nil
}

// spaceOfPlace returns the space of the global that e is a part of, and otherwise Function.
func spaceOfPlace(e tree.Expr) types.Space {
	if ref, isRef := outermost(e).(*tree.Ref); isRef && ref.Var.Global != nil {
		return ref.Var.Global.Space
	}
	return types.Function
}

// memoryOf returns the memory qualifiers that apply to a place.
func (c *checker) memoryOf(e tree.Expr) (flags types.Flags) {
	if root := c.rootOf(e); root != nil {
		flags = root.memory
	}
	for ; e != nil; e = container(e) {
		if member, isMember := e.(*tree.Member); isMember {
			flags |= typeOf(member.X).Fields[member.Field].Flags
		}
	}
	return flags & types.MemoryFlags
}

// checkWritable reports whether e is a place that may be written.
func (c *checker) checkWritable(e tree.Expr, span diag.Span) bool {
	reason := c.whyNotWritable(e)
	if reason != "" {
		c.errorf(span, "cannot assign to %s", reason)
	}
	return reason == ""
}

func (c *checker) whyNotWritable(e tree.Expr) string {
	for part := e; part != nil; part = container(part) {
		if swizzle, isSwizzle := part.(*tree.Swizzle); isSwizzle && bits.OnesCount8(swizzle.Lanes.Mask()) != swizzle.Lanes.Len() {
			return "a swizzle that repeats a component"
		}
	}
	switch outermost(e).(type) {
	case *tree.Const, *tree.SpecConst:
		return "a constant"
	case *tree.Ref:
	default:
		return "the result of an expression"
	}
	switch root, t := c.rootOf(e), typeOf(e); {
	case t.HasOpaque():
		return "a value of type " + t.String()
	case isUnsized(t):
		return "an array without a size"
	case t.Innermost().Block:
		return "a whole block"
	case root == nil:
		return ""
	case root.isConst:
		return "the constant '" + root.Name + "'"
	case root.Global == nil:
		return ""
	default:
		return c.whyGlobalNotWritable(e, root.Global)
	}
}

func (c *checker) whyGlobalNotWritable(e tree.Expr, g *ir.Global) string {
	switch {
	case g.Space == types.Input:
		return "an input"
	case g.Space.IsReadOnly():
		return "a uniform"
	case g.Space == types.Buffer && c.memoryOf(e)&types.ReadOnly != 0:
		return "a readonly buffer variable"
	case g.Builtin == types.BuiltinFragDepth && c.module.Modes.EarlyFragmentTests && c.version.IsES():
		return "gl_FragDepth under early_fragment_tests"
	case g.IsPerVertex(c.stage) && !isOwnVertex(e):
		return "the outputs of another vertex: the index must be gl_InvocationID"
	}
	return ""
}

// isOwnVertex reports whether a control shader's per-vertex output is indexed by gl_InvocationID.
func isOwnVertex(e tree.Expr) bool {
	for ; container(e) != nil; e = container(e) {
		if index, isIndex := e.(*tree.Index); isIndex && container(index.X) == nil {
			ref, isRef := index.Index.(*tree.Ref)
			return isRef && ref.Var.Global != nil && ref.Var.Global.Builtin == types.BuiltinInvocationID
		}
	}
	return true
}
