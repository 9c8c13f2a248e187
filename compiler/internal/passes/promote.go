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

const (
	// manyVariables is the number at a join from which its phis are charged against maxPhiOperands.
	manyVariables  = 32
	maxPhiOperands = 1 << 18
)

type local struct {
	variable *ir.Value
	// value is nil until the walk reaches the declaration.
	value    *ir.Value
	inMemory bool
	// seenIn is the last control instruction that listed it.
	seenIn *ir.Value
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
	// operands is what has been charged so far.
	operands int64
}

func promoteVariables(c *context, f *ir.Func) bool {
	s := &c.scratch
	p := promoter{builder: c.newBuilder(f), index: zeroed(&s.numbers, f), locals: s.locals[:0], joins: s.joins[:0], stores: s.uses[:0]}
	p.survey(f.Body)
	s.locals, s.joins, s.uses = p.locals, p.joins, p.stores
	if !slices.ContainsFunc(p.locals, func(l local) bool { return !l.inMemory }) {
		return false
	}
	p.region(f.Body)
	return true
}

func (p *promoter) survey(r *ir.Region) {
	for _, v := range r.Values {
		switch {
		case v.Op == ir.OpVar:
			p.locals = append(p.locals, local{variable: v})
			p.index[v.ID] = int32(len(p.locals))
		case v.Op.Is(ir.OwnsRegions):
			p.joins = append(p.joins, join{start: len(p.stores), outer: len(p.locals)})
			at := len(p.joins) - 1
			p.index[v.ID] = int32(at + 1)
			for i, inner := range regionsOf(v) {
				if p.survey(inner); i == 0 {
					p.joins[at].firstEnd = len(p.stores)
				}
			}
			p.joins[at].end = len(p.stores)
			p.charge(&p.joins[at])
		case v.Op.Is(ir.Branches):
			p.joins[p.index[v.Target().ID]-1].edges++
		case v.Op.Is(ir.TakesPointer):
			p.surveyAccess(v, v.Args[0])
		case v.Op == ir.OpCall:
			for _, arg := range v.Args {
				p.surveyAccess(v, arg)
			}
		}
	}
}

// charge counts the operands that a join's phis will take, which is variables times edges. Past the
// budget, its variables stay in memory.
func (p *promoter) charge(j *join) {
	stores := p.stores[j.start:j.end]
	count := min(len(stores), j.outer)
	if count > manyVariables {
		distinct := slices.Compact(slices.Sorted(slices.Values(stores)))
		count, _ = slices.BinarySearch(distinct, int32(j.outer))
	}
	if count <= manyVariables {
		return
	}
	if p.operands += int64(count) * int64(j.edges+1); p.operands > maxPhiOperands {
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
			continue
		case v.Op.Is(ir.TakesPointer) && p.localOf(v.Args[0]) != nil:
			p.access(v, p.localOf(v.Args[0]))
			continue
		case v.Op.Is(ir.OwnsRegions):
			p.control(v)
		case v.Op.Is(ir.Branches):
			j := &p.joins[p.index[v.Target().ID]-1]
			if v.Op == ir.OpContinue {
				v.Args = appendValues(v.Args, j.changed[:j.inFirst])
			} else {
				v.Args = appendValues(v.Args, j.changed)
			}
		}
		stack.Values = append(stack.Values, v)
	}
	r.Values = append(r.Values[:0], stack.Values[start:]...)
	stack.Values = stack.Values[:start]
}

func (p *promoter) access(v *ir.Value, l *local) {
	p.Loc = v.Loc
	switch v.Op {
	case ir.OpLoad:
		v.ReplaceWith(p.read(l, v.Args[0]))
	case ir.OpStore:
		l.value = p.write(l, v.Args[0], v.Args[1])
		if l.value.Name == "" && l.value.Op >= ir.OpPhi {
			l.value.Name = l.variable.Name
		}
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
	j, control := &p.joins[p.index[v.ID]-1], v.Control()
	p.listChanged(v, j, p.stores[j.start:j.firstEnd])
	j.inFirst = len(j.changed)
	p.listChanged(v, j, p.stores[j.firstEnd:j.end])
	if v.Op == ir.OpLoop {
		v.Args = appendValues(v.Args, j.changed)
		p.addPhis(&control.Regions[ir.Body].Params, j.changed, v.Loc)
	}
	var few [8]*ir.Value
	entry := appendValues(few[:0], j.changed)
	operand := 1
	for i, r := range control.Regions {
		for k, l := range j.changed {
			l.value = entry[k]
		}
		operand += len(r.Params)
		if isContinuing(v, i) {
			p.addPhis(&r.Params, j.changed[:j.inFirst], v.Loc)
		} else if i > 0 && control.Regions[i-1].Terminator().Op == ir.OpFallthrough {
			v.Args = slices.Insert(v.Args, operand, entry...)
			operand += len(entry)
			p.addPhis(&r.Params, j.changed, v.Loc)
		}
		p.region(r)
	}
	p.addPhis(&control.Results, j.changed, v.Loc)
}

func (p *promoter) listChanged(v *ir.Value, j *join, stores []int32) {
	for _, at := range stores {
		if l := &p.locals[at]; l.value != nil && l.seenIn != v {
			l.seenIn = v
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
