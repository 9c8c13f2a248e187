package glsl

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) index(x *syntax.Index) tree.Expr {
	base := c.expr(x.X)
	if x.Index == nil {
		return c.fail(x.Span, "expected an index in the brackets")
	}
	index, t, span := c.value(x.Index), typeOf(base), x.Index.Extent()
	switch {
	case t == invalid || isBad(index):
		return bad
	case t.Elem == nil:
		return c.fail(x.Span, "%s cannot be indexed", t)
	case !isIndexType(typeOf(index)):
		d := c.errorf(span, "an index must be an integer, not %s", typeOf(index))
		if typeOf(index).IsScalar() {
			d.Note("write int(...)")
		}
		return bad
	}
	node := tree.Node{Type: t.Elem, Precision: precisionOf(base), Span: x.Span}
	if at := constantOf(index); at == nil {
		c.checkVariableIndex(base, index, span)
	} else if !c.checkConstantIndex(base, at.Int(0), span) {
		return bad
	} else if whole := constantOf(base); whole != nil && at.Int(0) < int64(t.Len) {
		return &tree.Const{Node: node, Value: whole.Member(int(at.Int(0)))}
	}
	return &tree.Index{Node: node, X: base, Index: index}
}

func (c *checker) checkConstantIndex(base tree.Expr, at int64, span diag.Span) bool {
	t := typeOf(base)
	if at < 0 || at > math.MaxInt32 || t.Len > 0 && at >= int64(t.Len) && t.SpecLen == nil {
		c.errorf(span, "index %d is outside %s", at, t)
		return false
	}
	if t.IsRuntimeArray() {
		if array := c.growingArrayAt(base); array != nil {
			if array.bound > 0 && at >= int64(array.bound) {
				c.errorf(span, "index %d is too large: this array can have at most %d elements", at, array.bound)
				return false
			}
			array.needed = max(array.needed, int(at)+1)
		}
	}
	return true
}

// checkVariableIndex refuses the arrays that only a constant may index.
func (c *checker) checkVariableIndex(base, index tree.Expr, span diag.Span) {
	t, space := typeOf(base), spaceOfPlace(base)
	if !isArray(t) {
		return
	}
	var builtin types.Builtin
	if ref, isRef := base.(*tree.Ref); isRef && ref.Var.Global != nil {
		builtin = ref.Var.Global.Builtin
	}
	switch elem := t.Innermost(); {
	case t.Len == 0 && builtin == types.BuiltinSampleMask:
	case t.Len == 0 && c.growingArrayAt(base) != nil:
		c.errorf(span, "an array needs a size before a variable can index it")
	case !c.version.AtLeast(130, 300) || c.restsOnSpecs(index):
	case elem.Kind == types.Opaque && elem.Resource.Class != types.Counter:
		c.require(span, "a variable index into an array of "+elem.String(), dynamicHandles)
	case !c.version.IsES():
	case elem.Block && space == types.Uniform:
		c.require(span, "a variable index into an array of uniform blocks", dynamicHandles)
	case elem.Block && space == types.Buffer:
		c.errorf(span, "in GLSL ES, only a constant can index an array of buffer blocks")
	case space == types.Output && c.stage == types.Fragment && builtin != types.BuiltinSampleMask:
		c.errorf(span, "in GLSL ES, only a constant can index an array of fragment outputs")
	}
}

// arrayLength is the length method.
func (c *checker) arrayLength(method *syntax.Field, call *syntax.Call) tree.Expr {
	base := c.expr(method.X)
	t, span := typeOf(base), method.Name.Span
	c.outline.selection(method, t)
	node := tree.Node{Type: types.IntType, Span: call.Span}
	switch {
	case t == invalid || method.Name.Text == "":
		return bad
	case method.Name.Text != "length":
		return c.fail(span, "there is no method '%s'; the only one is length()", method.Name.Text)
	case len(call.Args) > 0:
		return c.fail(span, "length() takes no arguments")
	case t.Elem == nil:
		return c.fail(span, "%s has no length()", t)
	case isArray(t) && !c.require(span, "length()", arrayValues), !isArray(t) && !c.require(span, "length() of a vector or matrix", vectorLength):
		return bad
	case t.Len == 0 && c.growingArrayAt(base) != nil:
		return c.fail(span, "an array needs a size before its length() can be taken")
	case t.Len == 0:
		if c.tracked {
			node.Precision = types.High
		}
		return &tree.Operation{Node: node, Op: ir.OpArrayLength, Args: []tree.Expr{base}}
	}
	var length tree.Expr = c.scalar(types.Int, uint64(t.Len), call.Span)
	if spec, isSpec := t.SpecLen.(*ir.Spec); isSpec {
		length = c.converted(&tree.SpecConst{Node: tree.Node{Type: spec.Default.Type, Span: call.Span}, Spec: spec}, types.IntType)
	}
	if before := indexEffects(base); before != nil {
		return sequence(before, length, call.Span)
	}
	return length
}

// withoutLengthEffects makes f().length() a constant expression, where one is needed, by not calling f.
func withoutLengthEffects(x syntax.Expr, e tree.Expr) tree.Expr {
	if call, isCall := x.(*syntax.Call); isCall {
		_, isMethod := call.Callee.(*syntax.Field)
		if run, hasRun := e.(*tree.Sequence); isMethod && hasRun && run.Value != nil {
			return run.Value
		}
	}
	return e
}

// indexEffects returns what must still run when a place is named but never read.
func indexEffects(e tree.Expr) (effects []tree.Stmt) {
	for ; e != nil; e = container(e) {
		part := e
		if index, isIndex := e.(*tree.Index); isIndex {
			part = index.Index
		} else if container(e) != nil {
			continue
		}
		if hasEffects(part) {
			effects = append(effects, evaluate(part))
		}
	}
	slices.Reverse(effects)
	return effects
}

func hasEffects(e tree.Expr) (found bool) {
	tree.Inspect(e, func(node any) bool {
		switch node := node.(type) {
		case *tree.Assign, *tree.Update, *tree.Call:
			found = true
		case *tree.Operation:
			found = found || node.Op.Is(ir.Observable) || len(node.Outs) > 0
		}
		return !found
	})
	return found
}
