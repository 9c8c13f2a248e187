package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Sparse conditional constant propagation assumes that code is unreachable and that a phi is constant
// until it sees otherwise, and goes round each loop until nothing more is disproved. A value only ever
// moves from unseen to constant to varying, so this ends, and what is left constant is so on every
// path that can run. What a GPU may compute otherwise, such as pow(-1, 2), counts as varying.
var sccp = &pass{
	Info:   Info{"sccp", "Computes whatever depends only on constants, following only the branches that can be taken."},
	onFunc: propagateConstants,
}

// maxLoopRounds bounds the rounds of one loop, over all visits to it, after which all of its phis are taken to vary.
const maxLoopRounds = 4

// The bits of a belief: what is known of a value besides its constant, or of a control instruction.
const (
	varies = 1 << iota
	// exited and continued say which branches to a control instruction can run.
	exited
	continued
	// oneRound is the unit in which the higher bits count the rounds of a loop that disproved something.
	oneRound
)

type propagator struct {
	// constants holds, by id, what each value is still believed to be. That of a pointer is what it points at.
	constants []*ir.Constant
	beliefs   []uint8
	// believed counts the constants.
	believed int
	words    *budget
}

func propagateConstants(c *context, f *ir.Func) (changed bool) {
	p := propagator{constants: zeroed(&c.scratch.constants, f), beliefs: zeroed(&c.scratch.masks, f), words: &c.budgets.words}
	p.region(f.Body)
	if p.believed == 0 {
		return false
	}
	phis := false
	changed = c.rewrite(f, everyOp, func(b *builder, v *ir.Value) *ir.Value {
		if v.Op.Is(ir.OwnsRegions) && p.replacePhis(f, v) {
			phis, b.changed = true, true
		} else if constant := p.constants[v.ID]; constant != nil && v.Type.Kind != types.Pointer {
			return f.Const(constant)
		}
		return nil
	})
	if phis {
		f.RemovePhis(isReplaced)
	}
	return changed
}

func (p *propagator) replacePhis(f *ir.Func, control *ir.Value) (replaced bool) {
	eachPhiList(control, func(list *[]*ir.Value) {
		for _, phi := range *list {
			if constant := p.constants[phi.ID]; constant != nil {
				phi.ReplaceWith(f.Const(constant))
				replaced = true
			}
		}
	})
	return replaced
}

// believe takes v to be a constant, or to vary if that is nil.
func (p *propagator) believe(v *ir.Value, constant *ir.Constant) {
	p.believed += truth(constant != nil) - truth(p.constants[v.ID] != nil)
	p.constants[v.ID] = constant
	if constant == nil {
		p.beliefs[v.ID] = varies
	}
}

func (p *propagator) constant(v *ir.Value) *ir.Constant {
	switch v.Op {
	case ir.OpConst:
		return v.Constant()
	case ir.OpGlobal:
		if g := v.Global(); isPrivate(g) && g.Has(types.ReadOnly) {
			return g.Init
		}
	}
	return p.constants[v.ID]
}

// region reports whether its terminator can run.
func (p *propagator) region(r *ir.Region) bool {
	for _, v := range r.Values {
		switch {
		case p.beliefs[v.ID] == varies:
		case v.Op.Is(ir.OwnsRegions):
			p.control(v)
			if p.beliefs[v.ID]&exited == 0 {
				return false
			}
		case v.Op.Is(ir.Branches):
			p.branch(v)
		case v.Op != ir.OpSelect && len(v.Args) > 0 && p.beliefs[v.Args[0].ID] == varies:
			// This is by far the commonest case, and needs no closer look.
			p.believe(v, nil)
		default:
			p.believe(v, p.evaluate(v))
		}
	}
	return true
}

func (p *propagator) branch(v *ir.Value) {
	p.meet(*v.Destination(), v.Args)
	switch v.Op {
	case ir.OpExit:
		p.beliefs[v.Target().ID] |= exited
	case ir.OpContinue:
		p.beliefs[v.Target().ID] |= continued
	}
}

func (p *propagator) evaluate(v *ir.Value) *ir.Constant {
	if !eval.Foldable(v.Op) && !isAddress(v) && v.Op != ir.OpLoad {
		return nil
	}
	if v.Op == ir.OpSelect && v.Args[0].Type == types.BoolType {
		if condition := p.constant(v.Args[0]); condition != nil {
			return p.constant(v.Args[2-condition.Bits[0]])
		}
	}
	args := make([]*ir.Constant, 0, 4)
	for _, arg := range v.Args {
		constant := p.constant(arg)
		if constant == nil {
			return nil
		}
		args = append(args, constant)
	}
	switch {
	case p.constants[v.ID] != nil:
		return p.constants[v.ID]
	case v.Op == ir.OpLoad:
		return args[0]
	case v.Op == ir.OpMember:
		return args[0].Member(int(v.Imm))
	case v.Op == ir.OpIndex && args[1].Bits[0] < uint64(args[0].Type.Len):
		return args[0].Member(int(args[1].Bits[0]))
	case v.Op == ir.OpIndex || v.Type.SpecLen != nil || v.Op == ir.OpInsert && v.Type.Scalars() > maxSplitScalars:
		return nil
	}
	return compute(v, args, p.words)
}

func (p *propagator) meet(phis, args []*ir.Value) {
	for i, phi := range phis {
		if p.beliefs[phi.ID] == varies {
			continue
		}
		before, constant := p.constants[phi.ID], p.constant(args[i])
		if before != nil && constant != nil && !before.Equal(constant) {
			constant = nil
		}
		p.believe(phi, constant)
	}
}

func (p *propagator) control(v *ir.Value) {
	switch v.Op {
	case ir.OpLoop:
		p.loop(v)
	case ir.OpSwitch:
		p.cases(v)
	case ir.OpBlock:
		p.region(v.Region(0))
	default:
		condition := p.constant(v.Args[0])
		for i, arm := range regionsOf(v) {
			if condition == nil || (condition.Bits[0] != 0) == (i == ir.Then) {
				p.region(arm)
			}
		}
	}
}

func (p *propagator) loop(v *ir.Value) {
	body, belief := v.Region(ir.Body), &p.beliefs[v.ID]
	p.meet(body.Params, v.Args)
	for {
		before := p.countVarying(body.Params)
		p.region(body)
		if *belief&continued != 0 {
			p.region(v.Region(ir.Continuing))
		}
		if p.countVarying(body.Params) == before {
			return
		}
		*belief += oneRound
		if *belief/oneRound == maxLoopRounds {
			for _, phi := range body.Params {
				p.believe(phi, nil)
			}
		}
	}
}

func (p *propagator) countVarying(phis []*ir.Value) (count int) {
	for _, phi := range phis {
		if p.beliefs[phi.ID] == varies {
			count++
		}
	}
	return count
}

func (p *propagator) cases(v *ir.Value) {
	chosen := -1
	if selector := p.constant(v.Args[0]); selector != nil {
		chosen = caseFor(v, selector)
	}
	args, falling := v.Args[1:], false
	for i, r := range regionsOf(v) {
		entered := chosen < 0 || i == chosen
		if entered {
			p.meet(r.Params, args)
		}
		args = args[len(r.Params):]
		falling = (entered || falling) && p.region(r) && r.Terminator().Op == ir.OpFallthrough
	}
}

// caseFor returns the region of a switch that a selector enters.
func caseFor(v *ir.Value, selector *ir.Constant) int {
	cases := v.Control().Cases
	if at := slices.IndexFunc(cases, func(c ir.Case) bool { return slices.Contains(c.Values, selector.Bits[0]) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(cases, func(c ir.Case) bool { return c.Default })
}
