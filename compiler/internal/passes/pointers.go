package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file follows and builds the paths of addresses from a variable to its parts.

// rootOf is Value.Root for use in the middle of a pass, when operands may have been replaced.
func rootOf(pointer *ir.Value) *ir.Value {
	for pointer = pointer.Resolve(); isAddress(pointer); {
		pointer = pointer.Args[0].Resolve()
	}
	return pointer
}

// isAddress reports whether v derives one pointer from another.
func isAddress(v *ir.Value) bool { return v.Op == ir.OpMember || v.Op == ir.OpIndex }

// partIndex returns the direct part that an address names, if that is a constant within bounds.
func partIndex(address *ir.Value) (int, bool) {
	if address.Op == ir.OpMember {
		return int(address.Imm), true
	}
	index, t := address.Args[1], address.Args[0].Type.Elem
	if index.Op != ir.OpConst || t.SpecLen != nil {
		return 0, false
	}
	i := index.Constant().Int(0)
	return int(i), i >= 0 && i < int64(t.Len)
}

// hasFixedPath reports whether every step from a pointer's root is a constant within bounds.
func hasFixedPath(pointer *ir.Value) bool {
	for ; isAddress(pointer); pointer = pointer.Args[0] {
		if _, fixed := partIndex(pointer); !fixed {
			return false
		}
	}
	return true
}

// indexesDynamically reports whether v picks an element or a column at run time, which needs memory.
func indexesDynamically(v *ir.Value) bool {
	if v.Op != ir.OpIndex || v.Args[0].Type.Elem.Kind == types.Vector {
		return false
	}
	_, fixed := partIndex(v)
	return !fixed
}

// retype gives an address the space of the pointer that it now derives from.
func retype(v *ir.Value) {
	if isAddress(v) && v.Type.Space != v.Args[0].Type.Space {
		v.Type = types.PointerTo(v.Type.Elem, v.Args[0].Type.Space)
	}
}

// appendPath appends a pointer's root and then each step from it.
func appendPath(path []*ir.Value, pointer *ir.Value) []*ir.Value {
	for pointer = pointer.Resolve(); isAddress(pointer); pointer = pointer.Args[0].Resolve() {
		path = append(path, pointer)
	}
	path = append(path, pointer)
	slices.Reverse(path)
	return path
}

// isWithin reports whether one pointer is the other, or is derived from it.
func isWithin(inner, outer *ir.Value) bool {
	for inner != outer && isAddress(inner) {
		inner = inner.Args[0]
	}
	return inner == outer
}

// A place is a part of a global, at a fixed offset in scalars.
type place struct {
	global *ir.Global
	offset int
}

// fixedPlace returns the place that a fixed path leads to.
func fixedPlace(pointer *ir.Value) (at place) {
	for ; isAddress(pointer); pointer = pointer.Args[0] {
		i, _ := partIndex(pointer)
		at.offset += pointer.Args[0].Type.Elem.MemberStart(i)
	}
	at.global = pointer.Global()
	return at
}

// address repeats, from base, the steps that lead from start to pointer.
func (b *builder) address(pointer, start, base *ir.Value) *ir.Value {
	if pointer == start {
		return base
	}
	outer := b.address(pointer.Args[0], start, base)
	if pointer.Op == ir.OpMember {
		return b.Member(outer, int(pointer.Imm))
	}
	return b.Index(outer, pointer.Args[1])
}
