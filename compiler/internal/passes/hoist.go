package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// Value numbering cannot reuse what was computed inside a region that has ended. If that instruction
// is cheap and safe to speculate, it moves out, to just before the construct that held it, from where
// both places see it. Its operands are visible there, because the second instruction has the same.
var hoist = &pass{
	Info:   Info{"hoist", "Computes once, beforehand, a cheap value that several branches compute."},
	onFunc: hoistCommon,
}

// A scope is a region that the walk has entered.
type scope struct {
	// parent is the place in hoister.scopes of the region that holds owner.
	parent int32
	ended  bool
	owner  *ir.Value
}

type hoister struct {
	*builder
	table  *valueTable
	scopes []scope
	// By id, homes holds the scope in which each instruction in the table is now, and anchors the control
	// instruction that it last moved to before.
	homes   []int32
	anchors []*ir.Value
	// before lists what has moved to before each control instruction, in order.
	before map[*ir.Value][]*ir.Value
}

func hoistCommon(c *context, f *ir.Func) bool {
	if !hasControl(f.Body) {
		return false
	}
	h := hoister{builder: c.newBuilder(f), table: c.newValueTable(f), before: map[*ir.Value][]*ir.Value{}}
	h.homes, h.anchors = zeroed(&c.scratch.numbers, f), zeroed(&c.scratch.links, f)
	h.region(f.Body, scope{})
	if h.changed {
		h.rebuild(f.Body)
	}
	return h.changed
}

func (h *hoister) region(r *ir.Region, entered scope) {
	here := int32(len(h.scopes))
	h.scopes = append(h.scopes, entered)
	for _, v := range r.Values {
		if h.changed {
			v.ResolveArgs()
		}
		for i, inner := range regionsOf(v) {
			// Continuing sees the body's phis, which nothing before the loop does.
			if !isContinuing(v, i) {
				h.region(inner, scope{parent: here, owner: v})
			} else {
				inner.Walk((*ir.Value).ResolveArgs)
			}
		}
		if cost(v) > 1 || !maySpeculate(v) {
			continue
		}
		h.homes[v.ID] = here
		if equal := h.table.intern(v); equal != nil {
			h.lift(equal)
			merge(v, equal)
			h.changed = true
		}
	}
	h.scopes[here].ended = true
}

func (h *hoister) lift(v *ir.Value) {
	home := h.scopes[h.homes[v.ID]]
	if !home.ended {
		return
	}
	for h.scopes[home.parent].ended {
		home = h.scopes[home.parent]
	}
	h.homes[v.ID], h.anchors[v.ID] = home.parent, home.owner
	h.before[home.owner] = append(h.before[home.owner], v)
}

func (h *hoister) rebuild(r *ir.Region) {
	start := len(h.Region.Values)
	for _, v := range r.Values {
		if v.Op.Is(ir.OwnsRegions) {
			for _, moved := range h.before[v] {
				if h.anchors[moved.ID] == v {
					h.Append(moved)
				}
			}
			for _, inner := range regionsOf(v) {
				h.rebuild(inner)
			}
		}
		if !isReplaced(v) && h.anchors[v.ID] == nil {
			h.Append(v)
		}
	}
	h.moveInto(r, start)
}
