package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// indexToSettle returns an Index that v goes through, if its index is not constant and has to be.
func (r *raiser) indexToSettle(v *ir.Value) *ir.Value {
	if len(v.Args) == 0 || v.Op == ir.OpMember || v.Op == ir.OpIndex || v.Op == ir.OpCombine || v.Type.Kind == types.Opaque {
		return nil
	}
	pointer := v.Args[0]
	if pointer.Type.Kind == types.Opaque && pointer.Op == ir.OpLoad {
		pointer = pointer.Args[0]
	}
	for ; pointer.Op == ir.OpMember || pointer.Op == ir.OpIndex; pointer = pointer.Args[0] {
		if pointer.Op == ir.OpIndex && pointer.Args[1].Op != ir.OpConst && r.needsConstantIndex(pointer.Args[0]) {
			return pointer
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
		settled := r.duplicate(v)
		settled.Name, settled.Args[0] = "", r.withIndex(v.Args[0], index, from)
		r.noteNewValues(v)
		if r.instruction(settled); v.Type == types.VoidType {
			return nil
		}
		return settled.Resolve()
	}
	return within(0, count)
}

// withIndex restates a pointer or a handle, with a constant in one Index along it.
func (r *raiser) withIndex(v, index *ir.Value, i int) *ir.Value {
	if v == index {
		return r.Member(v.Args[0], i)
	}
	base := r.withIndex(v.Args[0], index, i)
	restated := r.Append(r.duplicate(v))
	restated.Args[0] = base
	return restated
}
