package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Promotion builds SSA form. A variable whose address goes nowhere but to loads and stores need not
// be in memory: one walk tracks its current value, and a load is that value. Paths meet only at a
// control instruction's results and at the start of its regions, so those get a phi for each outer
// variable that is stored within. Phis that turn out needless are left to later passes.
var promote = &pass{
	Info:   Info{"promote", "Replaces loads and stores of local variables with values and phis: SSA form."},
	onFunc: promoteVariables,
}

// fewVariables is the number at a join up to which its phis are not charged to the budget.
const fewVariables = 4

type local struct {
	variable *ir.Value
	// value is nil until the walk reaches the declaration.
	value    *ir.Value
	inMemory bool
	// seenIn is the last listing of variables that had it.
	seenIn int32
}

// A join is a control instruction at which variables may have several values.
type join struct {
	// These bound, in promoter.stores, the stores in its first region and in all of them.
	start, firstEnd, end int
	// outer counts the variables declared before it, and edges the branches to it.
	outer, edges int
	// changed are the outer variables that it stores to; the first region stores to the leading ones.
	changed []*local
	inFirst int
}

type promoter struct {
	*builder
	// index is, by id, one more than the place in locals of a pointer, or in joins of a control instruction.
	index  []int32
	locals []local
	joins  []join
	stores []int32
	// listings counts the times that the variables of a join were listed.
	listings int32
	// jumps counts the branches so far that leave a loop, switch or block.
	jumps int
	phis  *budget
	// gone holds the variables that were promoted, and their accesses.
	gone []*ir.Value
}

func promoteVariables(c *context, f *ir.Func) bool {
	s := &c.scratch
	p := promoter{builder: c.newBuilder(f), index: zeroed(&s.numbers, f), phis: &c.budgets.phis}
	p.locals, p.joins, p.stores, p.gone = s.locals[:0], s.joins[:0], s.uses[:0], s.values[:0]
	p.survey(f.Body)
	s.locals, s.joins, s.uses = p.locals, p.joins, p.stores
	if !slices.ContainsFunc(p.locals, func(l local) bool { return !l.inMemory }) {
		return false
	}
	p.region(f.Body)
	// These are half of all Top IR, and enough for most of what later passes build.
	for _, v := range p.gone {
		f.Recycle(v)
	}
	s.values = p.gone
	return true
}

func (p *promoter) survey(r *ir.Region) {
	for _, v := range r.Values {
		switch {
		case v.Op == ir.OpVar:
			p.locals = append(p.locals, local{variable: v})
			p.index[v.ID] = int32(len(p.locals))
		case v.Op.Is(ir.OwnsRegions):
			p.surveyControl(v)
		case v.Op.Is(ir.Branches):
			p.joinOf(v.Target()).edges++
			p.jumps += truth(v.Target().Op != ir.OpIf)
		case v.Op.Is(ir.TakesPointer):
			p.surveyAccess(v, v.Args[0])
		case v.Op == ir.OpCall:
			for _, arg := range v.Args {
				p.surveyAccess(v, arg)
			}
		}
	}
}

func (p *promoter) surveyControl(v *ir.Value) {
	p.joins = append(p.joins, join{start: len(p.stores), outer: len(p.locals)})
	p.index[v.ID] = int32(len(p.joins))
	jumps := p.jumps
	for i, inner := range regionsOf(v) {
		p.survey(inner)
		if i == 0 {
			p.joinOf(v).firstEnd = len(p.stores)
		}
	}
	j := p.joinOf(v)
	j.end = len(p.stores)
	if v.Op != ir.OpIf {
		// A branch to it from within another construct makes every exit of that carry the variables too.
		j.edges = p.jumps - jumps
	}
	p.charge(j, len(regionsOf(v)))
}

// charge pays for a join's phis and their operands, or else leaves its variables in memory.
func (p *promoter) charge(j *join, regions int) {
	stores, count := p.stores[j.start:j.end], 0
	p.listings++
	for _, at := range stores {
		if l := &p.locals[at]; int(at) < j.outer && !l.inMemory && l.seenIn != p.listings {
			l.seenIn = p.listings
			count++
		}
	}
	if count > fewVariables && !p.phis.spend(int64(count)*int64(j.edges+2*regions)) {
		for _, at := range stores {
			p.locals[at].inMemory = p.locals[at].inMemory || int(at) < j.outer
		}
	}
}

func (p *promoter) surveyAccess(v, pointer *ir.Value) {
	at := p.index[pointer.ID]
	switch {
	case at == 0 || v.Op == ir.OpLoad:
	case v.Op == ir.OpStore:
		p.stores = append(p.stores, at-1)
	case isAddress(v) && !indexesDynamically(v) && pointer.Type.Elem.Kind != types.Array:
		p.index[v.ID] = at
	default:
		p.locals[at-1].inMemory = true
	}
}

func (p *promoter) joinOf(control *ir.Value) *join { return &p.joins[p.index[control.ID]-1] }

// localOf returns the promoted variable that a pointer lies in, or nil.
func (p *promoter) localOf(pointer *ir.Value) *local {
	if at := p.index[pointer.ID]; at != 0 && !p.locals[at-1].inMemory {
		return &p.locals[at-1]
	}
	return nil
}

func (p *promoter) region(r *ir.Region) {
	stack := p.Region
	start := len(stack.Values)
	for _, v := range r.Values {
		v.ResolveArgs()
		switch {
		case v.Op == ir.OpVar && p.localOf(v) != nil:
			p.localOf(v).value = p.Func.Undef(v.Type.Elem)
			p.gone = append(p.gone, v)
			continue
		case v.Op.Is(ir.TakesPointer) && p.localOf(v.Args[0]) != nil:
			p.access(v, p.localOf(v.Args[0]))
			p.gone = append(p.gone, v)
			continue
		case v.Op.Is(ir.OwnsRegions):
			p.control(v)
		case v.Op.Is(ir.Branches):
			j := p.joinOf(v.Target())
			if v.Op == ir.OpContinue {
				v.Args = appendValues(v.Args, j.changed[:j.inFirst])
			} else {
				v.Args = appendValues(v.Args, j.changed)
			}
		}
		stack.Values = append(stack.Values, v)
	}
	p.moveInto(r, start)
}

func (p *promoter) access(v *ir.Value, l *local) {
	p.Loc = v.Loc
	switch v.Op {
	case ir.OpLoad:
		v.ReplaceWith(p.read(l, v.Args[0]))
	case ir.OpStore:
		l.value = p.write(l, v.Args[0], v.Args[1])
		nameAfter(l.value, l.variable)
	}
}

func (p *promoter) read(l *local, pointer *ir.Value) *ir.Value {
	if pointer == l.variable {
		return l.value
	}
	outer := p.read(l, pointer.Args[0])
	if i, fixed := partIndex(pointer); fixed {
		return p.part(outer, i)
	}
	p.Precision = pointer.Precision
	return p.Op(ir.OpExtractDynamic, outer, pointer.Args[1])
}

// write returns the variable's value after a store through a pointer into it.
func (p *promoter) write(l *local, pointer, value *ir.Value) *ir.Value {
	for ; pointer != l.variable; pointer = pointer.Args[0] {
		outer := p.read(l, pointer.Args[0])
		p.Precision = pointer.Args[0].Precision
		if i, fixed := partIndex(pointer); fixed {
			value = p.Insert(outer, value, i)
		} else {
			value = p.Op(ir.OpInsertDynamic, outer, value, pointer.Args[1])
		}
	}
	return value
}

func (p *promoter) control(v *ir.Value) {
	j, control := p.joinOf(v), v.Control()
	p.listings++
	p.listChanged(j, p.stores[j.start:j.firstEnd])
	j.inFirst = len(j.changed)
	p.listChanged(j, p.stores[j.firstEnd:j.end])
	if v.Op == ir.OpLoop {
		v.Args = appendValues(v.Args, j.changed)
		p.addPhis(&control.Regions[ir.Body].Params, j.changed, v.Loc)
	}
	var few [8]*ir.Value
	entry := appendValues(few[:0], j.changed)
	if v.Op == ir.OpSwitch {
		enterCases(v, entry)
	}
	for i, r := range control.Regions {
		for k, l := range j.changed {
			l.value = entry[k]
		}
		if isContinuing(v, i) {
			p.addPhis(&r.Params, j.changed[:j.inFirst], v.Loc)
		} else if isFallenInto(v, i) {
			p.addPhis(&r.Params, j.changed, v.Loc)
		}
		p.region(r)
	}
	p.addPhis(&control.Results, j.changed, v.Loc)
}

// enterCases gives a switch the first values of the phis that each case that is fallen into will get.
func enterCases(v *ir.Value, entry []*ir.Value) {
	args, old := v.Args[:1:1], v.Args[1:]
	for i, r := range regionsOf(v) {
		args, old = append(args, old[:len(r.Params)]...), old[len(r.Params):]
		if isFallenInto(v, i) {
			args = append(args, entry...)
		}
	}
	v.Args = args
}

func (p *promoter) listChanged(j *join, stores []int32) {
	for _, at := range stores {
		if l := &p.locals[at]; l.value != nil && l.seenIn != p.listings {
			l.seenIn = p.listings
			j.changed = append(j.changed, l)
		}
	}
}

func (p *promoter) addPhis(phis *[]*ir.Value, locals []*local, loc ir.Loc) {
	*phis = slices.Grow(*phis, len(locals))
	for _, l := range locals {
		l.value = p.Func.AddPhi(phis, l.variable.Type.Elem, loc)
		l.value.Name, l.value.Precision, l.value.Flags = l.variable.Name, l.variable.Precision, l.variable.Flags&ir.Precise
	}
}

func appendValues(args []*ir.Value, locals []*local) []*ir.Value {
	args = slices.Grow(args, len(locals))
	for _, l := range locals {
		args = append(args, l.value)
	}
	return args
}
