package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// inner returns the part that a Member or Index selects, or nil if nothing changes from here on.
func (p *part) inner(step *ir.Value) *part {
	switch {
	case !p.isChanged():
		return nil
	case p.elem != nil:
		return p.elem
	case step.Op == ir.OpMember:
		return &p.members[step.Imm]
	}
	// An index that is not constant is settled before it is followed, and any member is like the others.
	i := int64(0)
	if c := step.Args[1].Constant(); c != nil {
		i = max(min(c.Int(0), int64(len(p.members)-1)), 0)
	}
	return &p.members[i]
}

// partAt follows a pointer into the module's block.
func (g *global) partAt(pointer *ir.Value) *part {
	if pointer.Op == ir.OpGlobal {
		return g.parts
	}
	return g.partAt(pointer.Args[0]).inner(pointer)
}

// accessMoved redirects an access to a block that was laid out again.
func (r *raiser) accessMoved(v *ir.Value, g *global) *ir.Value {
	if g.partAt(v.Args[0]).isChanged() && v.Op != ir.OpArrayLength {
		return r.accessByMembers(v)
	}
	v.Args[0], _ = r.movedPointer(v.Args[0], g)
	return v
}

// movedPointer returns the address of a part in the printed block or, if the part is scattered, that of the struct around it.
func (r *raiser) movedPointer(pointer *ir.Value, g *global) (*ir.Value, *part) {
	if pointer.Op == ir.OpGlobal {
		return r.Func.Global(g.Global), g.parts
	}
	base, outer := r.movedPointer(pointer.Args[0], g)
	inner := outer.inner(pointer)
	switch {
	case inner.isScattered():
		return base, inner
	case inner != nil && outer.elem == nil:
		return r.Member(base, inner.field), inner
	case base.Type.Elem.Kind == types.Struct:
		return r.Member(base, int(pointer.Imm)), inner
	}
	return r.Index(base, pointer.Args[1]), inner
}
