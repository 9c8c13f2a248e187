package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// selection turns a Select back into an If where it chooses between assignments, or between
// aggregates, which WebGL's ?: refuses.
func (r *raiser) selection(v *ir.Value) *ir.Value {
	if !v.Args[0].Type.IsScalar() {
		if r.hasSpelling(v) {
			return v
		}
		return r.byLanes(v)
	}
	if !v.Type.IsAggregate() && !r.isAssignment(v.Args[1], v) && !r.isAssignment(v.Args[2], v) {
		return v
	}
	outer := r.Region
	result := r.newIf(v, v.Args[0], func(arm int) *ir.Value { return r.sinkAssignments(v.Args[1+arm], v, outer) })
	if control := outer.Values[len(outer.Values)-1]; control.Region(ir.Then).Depth()+control.Region(ir.Else).Depth() < maxSelectionDepth {
		r.selections[result] = control
	}
	return result
}

// maxSelectionDepth keeps a chain of Selects from becoming deep nesting.
const maxSelectionDepth = 8

// isAssignment reports whether v is a pure statement that nothing but a Select needs.
func (r *raiser) isAssignment(v, selection *ir.Value) bool {
	isStatement := isInsert(v) || v.Name != "" && v.Name == selection.Name && v.Op >= ir.OpConstruct && v.Effects()&ir.Pinned == 0
	return (isStatement || r.selections[v] != nil) && r.note(v).operandOf == 1 && r.note(v).loops == r.loops
}

// sinkAssignments moves a chain of assignments to the current region, from outer or further out.
func (r *raiser) sinkAssignments(v, selection *ir.Value, outer *ir.Region) *ir.Value {
	var chain []*ir.Value
	for ; r.isAssignment(v, selection); v = v.Args[0] {
		if control := r.selections[v]; control != nil {
			start := max(len(outer.Values)-maxLookBack, 0)
			if at := slices.Index(outer.Values[start:], control); at >= 0 {
				outer.Values = slices.Delete(outer.Values, start+at, start+at+1)
				r.Append(control)
			}
			break
		}
		chain = append(chain, v)
	}
	for i := len(chain) - 1; i >= 0; i-- {
		original := chain[i]
		original.Args[0] = v
		r.noteNewValues(selection)
		v = r.Append(r.duplicate(original))
		original.Op = ir.OpRemoved
	}
	return v
}
