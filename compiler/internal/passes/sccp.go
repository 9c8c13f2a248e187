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

// maxLoopRounds bounds the rounds of one loop, after which all of its phis are taken to vary.
const maxLoopRounds = 4

// A belief is what is known of a value. That of a pointer is about what it points at.
type belief struct {
	constant *ir.Constant
	varies   bool
	// exited and continued say which branches to a control instruction can run.
	exited, continued bool
}

type propagator struct {
	beliefs []belief
	args    []*ir.Constant
}

func propagateConstants(c *context, f *ir.Func) (changed bool) {
	p := propagator{beliefs: zeroed(&c.scratch.beliefs, f)}
	p.region(f.Body)
	if !slices.ContainsFunc(p.beliefs, func(b belief) bool { return b.constant != nil }) {
		return false
	}
	phis := false
	changed = c.rewrite(f, func(_ *builder, v *ir.Value) *ir.Value {
		if v.Op.Is(ir.OwnsRegions) {
			eachPhiList(v, func(list *[]*ir.Value) {
				for _, phi := range *list {
					if constant := p.beliefs[phi.ID].constant; constant != nil {
						phi.ReplaceWith(f.Const(constant))
						phis = true
					}
				}
			})
		} else if constant := p.beliefs[v.ID].constant; constant != nil && v.Type.Kind != types.Pointer {
			return f.Const(constant)
		}
		return nil
	})
	if phis {
		f.RemovePhis(isReplaced)
	}
	return changed || phis
}

func isReplaced(v *ir.Value) bool { return v.Op == ir.OpForward }

func (p *propagator) constant(v *ir.Value) *ir.Constant {
	switch v.Op {
	case ir.OpConst:
		return v.Constant()
	case ir.OpGlobal:
		if g := v.Global(); isPrivate(g) && g.Has(types.ReadOnly) {
			return g.Init
		}
	}
	return p.beliefs[v.ID].constant
}

// region reports whether its terminator can run.
func (p *propagator) region(r *ir.Region) bool {
	for _, v := range r.Values {
		b := &p.beliefs[v.ID]
		switch {
		case v.Op.Is(ir.OwnsRegions):
			if p.control(v); !b.exited {
				return false
			}
		case v.Op.Is(ir.Branches):
			p.meet(*v.Destination(), v.Args)
			target := &p.beliefs[v.Target().ID]
			target.exited = target.exited || v.Op == ir.OpExit
			target.continued = target.continued || v.Op == ir.OpContinue
		case !b.varies:
			b.constant = p.evaluate(v, b.constant)
			b.varies = b.constant == nil
		}
	}
	return true
}

func (p *propagator) evaluate(v *ir.Value, before *ir.Constant) *ir.Constant {
	if !eval.Foldable(v.Op) && !isAddress(v) && v.Op != ir.OpLoad {
		return nil
	}
	if v.Op == ir.OpSelect && v.Args[0].Type == types.BoolType {
		if condition := p.constant(v.Args[0]); condition != nil {
			return p.constant(v.Args[2-condition.Bits[0]])
		}
	}
	p.args = p.args[:0]
	for _, arg := range v.Args {
		constant := p.constant(arg)
		if constant == nil {
			return nil
		}
		p.args = append(p.args, constant)
	}
	switch {
	case before != nil:
		return before
	case v.Op == ir.OpLoad:
		return p.args[0]
	case v.Op == ir.OpMember:
		return p.args[0].Member(int(v.Imm))
	case v.Op == ir.OpIndex:
		if i := p.args[1].Bits[0]; i < uint64(p.args[0].Type.Len) {
			return p.args[0].Member(int(i))
		}
		return nil
	}
	if v.Type.SpecLen != nil || v.Type.Scalars() > maxSplitScalars && v.Op == ir.OpInsert {
		return nil
	}
	return compute(v.Op, v.Imm, v.Type, p.args)
}

func (p *propagator) meet(phis, args []*ir.Value) {
	for i, phi := range phis {
		b := &p.beliefs[phi.ID]
		switch constant := p.constant(args[i]); {
		case b.varies:
		case constant == nil || b.constant != nil && b.constant != constant && !b.constant.Equal(constant):
			b.constant, b.varies = nil, true
		default:
			b.constant = constant
		}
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
	body := v.Region(ir.Body)
	p.meet(body.Params, v.Args)
	for round := 1; ; round++ {
		before := p.countVarying(body.Params)
		if p.region(body); p.beliefs[v.ID].continued {
			p.region(v.Region(ir.Continuing))
		}
		if p.countVarying(body.Params) == before {
			return
		}
		if round == maxLoopRounds {
			for _, phi := range body.Params {
				p.beliefs[phi.ID] = belief{varies: true}
			}
		}
	}
}

func (p *propagator) countVarying(phis []*ir.Value) (count int) {
	for _, phi := range phis {
		if p.beliefs[phi.ID].varies {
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
