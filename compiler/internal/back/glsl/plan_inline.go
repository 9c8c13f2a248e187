package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// site is where an inlined value would be evaluated.
type site struct {
	root     *ir.Value
	position int32
	depth    int
	// conditional says that it lies in a part of ?:, && or || that may be skipped.
	conditional bool
}

// tryInline reports whether v, which has one use, may be delayed until that use and reads well there.
func (p *planner) tryInline(v *ir.Value) bool {
	n := p.note(v)
	at := p.siteOf(v)
	root := p.note(at.root)
	height := at.depth + int(n.height)
	if root.loops > n.loops || height > maxHeight || !p.readsWell(v, n.user) || !p.mayDelay(v, at) {
		return false
	}
	root.height = max(root.height, uint8(height))
	return true
}

// readsWell keeps the author's variables. A value that a phi takes is assigned to the phi's variable
// in its own place, unless that is the very place of the branch.
func (p *planner) readsWell(v, user *ir.Value) bool {
	if user.Op == ir.OpStore && v == user.Args[1] && v.Name != "" {
		place := user.Args[0].Root()
		return v.Name == place.Name || place.Op == ir.OpGlobal && v.Name == place.Global().Name
	}
	if !user.Op.Is(ir.Branches) && user.Op != ir.OpLoop {
		return v.Name == "" && (user.Op != ir.OpSwitch || v == user.Args[0])
	}
	if p.next.statement != p.note(user).position {
		return false
	}
	user.Feeds(func(arg int, phi *ir.Value) {
		if user.Args[arg] == v && phi.Name == "" {
			phi.Name = v.Name
		}
	})
	return true
}

func (p *planner) siteOf(v *ir.Value) (at site) {
	fixed := false
	for {
		user := p.note(v).user
		n := p.note(user)
		at.depth++
		at.conditional = at.conditional || skips(user, v)
		// The operands of something with a side effect come before that effect.
		if !fixed {
			at.position, fixed = n.position, n.effects&ir.Observable != 0
		}
		if n.role < inlined {
			at.root = user
			return at
		}
		v = user
	}
}

// skips reports whether user, as printed, may leave its operand unevaluated.
func skips(user, operand *ir.Value) bool {
	switch user.Op {
	case ir.OpSelect, ir.OpAnd, ir.OpOr:
		return user.Args[0].Type == types.BoolType && operand != user.Args[0]
	}
	return false
}

func (p *planner) mayDelay(v *ir.Value, to site) bool {
	effects := p.note(v).effects
	switch {
	case effects&(ir.Observable|ir.Convergent) != 0:
		return !to.conditional && p.next.ordered >= to.position
	case effects&ir.NeedsQuad != 0 && (to.conditional || p.next.control < to.position):
		return false
	case effects&ir.Reads == 0:
		return true
	case v.Op != ir.OpLoad:
		return p.next.write >= to.position
	}
	store, isStored := p.nextStore[v.Args[0].Root().ID]
	return (p.next.clobber >= to.position || v.Args[0].Type.Space == types.Function) && (!isStored || store >= to.position)
}
