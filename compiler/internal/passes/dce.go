package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// Everything is dead until shown to matter. What can be seen from outside matters, and so do its
// operands, the control instructions around it, and the branches to those. A phi needs its edges'
// operands, and a local variable that is read needs its stores. A loop that computes nothing goes,
// as it does in a driver, unless it has no way out at all or may be waiting for another invocation.
var dce = &pass{
	Info:   Info{"dce", "Removes every instruction, phi, branch and loop that no output depends on."},
	onFunc: removeDeadCode,
}

// A need is a link in a list of what is live if some value is, besides its operands.
type need struct {
	value *ir.Value
	next  int32
}

type marker struct {
	*context
	// These hold, by id: whether a value is live; the control instruction around it, or that of a phi;
	// and where in needs, counted from 1, its list starts.
	live      []bool
	owners    []*ir.Value
	firstNeed []int32

	needs []need
	work  []*ir.Value
	// count is the instructions and phis that are not known to be live.
	count int
	// loop is the innermost one around the survey.
	loop *ir.Value
}

func removeDeadCode(c *context, f *ir.Func) bool {
	s := &c.scratch
	m := marker{context: c, needs: s.needs[:0], work: s.values[:0]}
	m.live, m.owners, m.firstNeed = zeroed(&s.marks, f), zeroed(&s.links, f), zeroed(&s.numbers, f)
	m.survey(f.Body, nil)
	for len(m.work) > 0 {
		v := m.work[len(m.work)-1]
		m.work = m.work[:len(m.work)-1]
		m.follow(v)
	}
	s.needs, s.values = m.needs, m.work
	if m.count == 0 {
		return false
	}
	if m.sweep(f.Body) {
		f.RemovePhis(m.isDead)
	}
	return true
}

func (m *marker) isDead(v *ir.Value) bool { return !m.live[v.ID] }

func (m *marker) mark(v *ir.Value) {
	if v.Op >= ir.OpPhi && m.isDead(v) {
		m.live[v.ID] = true
		m.count--
		m.work = append(m.work, v)
	}
}

func (m *marker) addNeed(of, v *ir.Value) {
	m.needs = append(m.needs, need{v, m.firstNeed[of.ID]})
	m.firstNeed[of.ID] = int32(len(m.needs))
}

func (m *marker) survey(r *ir.Region, owner *ir.Value) {
	m.count += len(r.Values)
	for i, v := range r.Values {
		m.owners[v.ID] = owner
		switch {
		case !v.Op.Is(ir.Pinned):
		case v.Op.Is(ir.OwnsRegions):
			m.surveyControl(v)
			if r.Values[i+1].Op == ir.OpUnreachable {
				m.mark(v)
			}
		case v.Op.Is(ir.Branches):
			m.addNeed(v.Target(), v)
			for k, phi := range *v.Destination() {
				m.addNeed(phi, v.Args[k])
			}
		case v.Op == ir.OpStore && v.Args[0].Root().Op == ir.OpVar:
			m.addNeed(v.Args[0].Root(), v)
		case v.Op.Is(ir.Observable) && m.effects(v)&ir.Observable != 0:
			m.mark(v)
		case m.loop != nil && isWatching(v):
			m.mark(m.loop)
		}
	}
}

func (m *marker) surveyControl(v *ir.Value) {
	eachPhiList(v, func(list *[]*ir.Value) {
		m.count += len(*list)
		for _, phi := range *list {
			m.owners[phi.ID] = v
		}
	})
	v.Feeds(func(arg int, phi *ir.Value) { m.addNeed(phi, v.Args[arg]) })
	outer := m.loop
	if v.Op == ir.OpLoop {
		m.loop = v
	}
	for _, inner := range regionsOf(v) {
		m.survey(inner, v)
	}
	m.loop = outer
}

func (m *marker) follow(v *ir.Value) {
	if owner := m.owners[v.ID]; owner != nil {
		m.mark(owner)
	}
	for at := m.firstNeed[v.ID]; at != 0; at = m.needs[at-1].next {
		m.mark(m.needs[at-1].value)
	}
	switch {
	case v.Op == ir.OpSwitch:
		m.mark(v.Args[0])
	case v.Op != ir.OpLoop && !v.Op.Is(ir.Branches):
		for _, arg := range v.Args {
			m.mark(arg)
		}
	}
}

// sweep removes dead instructions, and reports whether a live one has a dead phi.
func (m *marker) sweep(r *ir.Region) (phis bool) {
	kept := r.Values[:0]
	for _, v := range r.Values {
		if m.isDead(v) {
			continue
		}
		kept = append(kept, v)
		if v.Op.Is(ir.OwnsRegions) {
			phis = phis || hasPhi(v, m.isDead)
			for _, inner := range regionsOf(v) {
				phis = m.sweep(inner) || phis
			}
		}
	}
	r.Values = kept
	return phis
}
