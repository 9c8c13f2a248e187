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
	parent *scope
	owner  *ir.Value
	ended  bool
}

type hoister struct {
	table *valueTable
	// homes holds, by id, where each instruction in the table is now.
	homes []*scope
	// before lists what has moved to before each control instruction, and last says where each moved last.
	before map[*ir.Value][]*ir.Value
	last   map[*ir.Value]*ir.Value
	merged bool
}

func hoistCommon(c *context, f *ir.Func) bool {
	if f.Body.Depth() == 0 {
		return false
	}
	h := hoister{table: c.newValueTable(f), homes: make([]*scope, f.NumValues()), before: map[*ir.Value][]*ir.Value{}, last: map[*ir.Value]*ir.Value{}}
	if h.region(f.Body, &scope{}); h.merged {
		h.rebuild(f.Body)
	}
	return h.merged
}

func (h *hoister) region(r *ir.Region, here *scope) {
	for _, v := range r.Values {
		v.ResolveArgs()
		for i, inner := range regionsOf(v) {
			// Continuing sees the body's phis, which nothing before the loop does.
			if !isContinuing(v, i) {
				h.region(inner, &scope{parent: here, owner: v})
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
			h.merged = true
		}
	}
	here.ended = true
}

func (h *hoister) lift(v *ir.Value) {
	home := h.homes[v.ID]
	if !home.ended {
		return
	}
	for home.parent.ended {
		home = home.parent
	}
	h.homes[v.ID], h.last[v] = home.parent, home.owner
	h.before[home.owner] = append(h.before[home.owner], v)
}

func (h *hoister) rebuild(r *ir.Region) {
	values := make([]*ir.Value, 0, len(r.Values))
	for _, v := range r.Values {
		if v.Op.Is(ir.OwnsRegions) {
			for _, moved := range h.before[v] {
				if h.last[moved] == v {
					values = append(values, moved)
				}
			}
			for _, inner := range regionsOf(v) {
				h.rebuild(inner)
			}
		}
		if !isReplaced(v) && h.last[v] == nil {
			values = append(values, v)
		}
	}
	r.Values = values
}
