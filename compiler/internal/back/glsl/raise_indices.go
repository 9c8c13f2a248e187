package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// namesPlace reports whether v is a step on the way from a variable to a pointer or a handle.
func namesPlace(v *ir.Value) bool {
	return v.Op == ir.OpMember || v.Op == ir.OpIndex || v.Op == ir.OpCombine || v.Op == ir.OpLoad && v.Type.Kind == types.Opaque
}

// indexToSettle returns an Index that an operand of v goes through, if its index is not constant and has to be.
func (r *raiser) indexToSettle(v *ir.Value) *ir.Value {
	for _, arg := range v.Args {
		if !namesPlace(arg) {
			continue
		}
		if arg.Op == ir.OpIndex && arg.Args[1].Op != ir.OpConst && r.needsConstantIndex(arg.Args[0]) {
			return arg
		}
		if index := r.indexToSettle(arg); index != nil {
			return index
		}
	}
	return nil
}

func (r *raiser) needsConstantIndex(array *ir.Value) bool {
	t, space := array.Type.Elem, array.Type.Space
	switch {
	case t.Len == 0 || space == types.Function:
		return false
	case space == types.Output && r.module.Stage == types.Fragment:
		return t.Kind == types.Array && array.Op == ir.OpGlobal && r.version.AtLeast(0, 300) && array.Global().Builtin != types.BuiltinSampleMask
	case space == types.Uniform && (t.HasOpaque() || t.Innermost().Block):
		return !r.isSource && r.isModern() && !r.has(&indexedResources)
	}
	g := array.Root().Global()
	return g != nil && r.globals[g].parts != nil && r.globals[g].partAt(array).isScattered()
}

// maxDrawBuffers stands for gl_MaxDrawBuffers, where gl_FragData must become an array of a real length.
const maxDrawBuffers = 8

// forEveryIndex repeats v for each value of an index, each time under a test.
func (r *raiser) forEveryIndex(v, index *ir.Value) *ir.Value {
	count, selector := index.Args[0].Type.Elem.Len, index.Args[1]
	if index.Qualifiers().Builtin == types.BuiltinFragData {
		count = min(count, maxDrawBuffers)
	}
	if !r.affordParts(v, count) {
		return v
	}
	r.note(selector).operandOf++
	for _, arg := range v.Args {
		r.note(arg).operandOf++
	}
	// Halving the range keeps the nesting shallow for any length.
	var within func(from, to int) *ir.Value
	within = func(from, to int) *ir.Value {
		if middle := (from + to) / 2; middle > from {
			isLow := r.Op(ir.OpLt, selector, r.Func.Number(selector.Type, float64(middle)))
			isLow.Precision = selector.Precision
			return r.newIf(v, isLow, func(arm int) *ir.Value { return within([]int{from, middle}[arm], []int{middle, to}[arm]) })
		}
		settled := r.withIndex(v, index, from)
		settled.Name = ""
		r.noteNewValues(v)
		r.instruction(settled)
		if v.Type == types.VoidType {
			return nil
		}
		return settled.Resolve()
	}
	return within(0, count)
}

// withIndex returns a copy of v, in no region yet, whose operands have a constant in one Index along them.
func (r *raiser) withIndex(v, index *ir.Value, i int) *ir.Value {
	restated := r.duplicate(v)
	for at, arg := range v.Args {
		if arg == index {
			restated.Args[at] = r.Member(index.Args[0], i)
		} else if namesPlace(arg) {
			restated.Args[at] = r.Append(r.withIndex(arg, index, i))
		}
	}
	return restated
}
