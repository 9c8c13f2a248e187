package structure

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// router makes every operand visible where it is used. In a graph it is enough that the definition
// dominates the use; here a value leaves its region only through a phi.
type router struct {
	*structurer
	// homes holds the scope of each value, by id.
	homes []*scope
	phis  map[passage]*ir.Value
	// pending are the operands that new phis added to branches.
	pending []pendingUse
	// restated holds the instructions to put before each user.
	restated map[*ir.Value][]*ir.Value
}

// passage is a value's way into a list of phis.
type passage struct {
	value *ir.Value
	phis  *[]*ir.Value
}

type pendingUse struct {
	site
	arg int
	// blame is the use that asked for the value.
	blame ir.Loc
}

func (s *structurer) routeValues() {
	numberTree(s.scopes, func(sc *scope) (own, parent *interval) {
		if sc.parent == nil {
			return &sc.subtree, nil
		}
		return &sc.subtree, &sc.parent.subtree
	})
	r := router{structurer: s, homes: make([]*scope, s.f.NumValues()), phis: map[passage]*ir.Value{}, restated: map[*ir.Value][]*ir.Value{}}
	for _, sc := range s.scopes {
		r.settle(sc)
	}
	for _, sc := range s.scopes {
		for _, v := range sc.region.Values {
			for i, arg := range v.Args {
				// The result is stored afterwards, because reaching a value may move v.Args.
				reached := r.reach(arg.Resolve(), site{v, sc}, v.Loc, 0)
				v.Args[i] = reached
			}
		}
	}
	for len(r.pending) > 0 && s.violation == nil {
		use := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		reached := r.reach(use.value.Args[use.arg], use.site, use.blame, 0)
		use.value.Args[use.arg] = reached
	}
	r.insertRestated()
}

// settle records the values of a scope, and checks that branches to its controls come from inside them.
func (r *router) settle(sc *scope) {
	define := func(values []*ir.Value) {
		for _, v := range values {
			r.homes[v.ID] = sc
		}
	}
	define(sc.region.Params)
	define(sc.region.Values)
	for _, v := range sc.region.Values {
		if v.Op.Is(ir.OwnsRegions) {
			define(v.Control().Results)
		}
	}
	if sc.owner == nil || sc.owner.Op != ir.OpLoop || sc.region != sc.owner.Region(ir.Body) {
		return
	}
	for _, branch := range r.branches[sc.owner] {
		if branch.value.Op == ir.OpContinue && !sc.subtree.contains(&branch.scope.subtree) {
			r.fail(branch.value.Loc, "unstructured control flow: this branch goes back into a loop from after its merge block")
		}
	}
}

// reach returns what stands for v at a use.
func (r *router) reach(v *ir.Value, use site, blame ir.Loc, depth int) *ir.Value {
	if int(v.ID) >= len(r.homes) || v.Op.Is(ir.Floats) && v.Op != ir.OpPhi {
		return v
	}
	home := r.homes[v.ID]
	if home == nil || depth > ir.MaxDepth {
		return r.undefined(v, blame)
	}
	if home.subtree.contains(&use.scope.subtree) || r.violation != nil {
		return v
	}
	if isRestated(v) {
		return r.restate(v, use, blame, depth)
	}
	left, entered := r.crossing(home, use.scope, blame)
	control := left.owner
	switch {
	case entered.owner != control:
		return r.pass(v, control, ir.OpExit, &control.Control().Results, blame)
	case control.Op != ir.OpLoop || left.region != control.Region(ir.Body):
		return r.undefined(v, blame)
	case slices.Contains(left.region.Params, v):
		return v
	}
	return r.pass(v, control, ir.OpContinue, &entered.region.Params, blame)
}

// crossing returns the outermost scope that the way from one scope to another leaves, and the first
// that it enters. If it enters none, that is where it ends.
func (r *router) crossing(from, to *scope, blame ir.Loc) (left, entered *scope) {
	steps := 0
	for left = from; !left.parent.subtree.contains(&to.subtree); left = left.parent {
		steps++
	}
	for entered = to; entered != left.parent && entered.parent != left.parent; entered = entered.parent {
		steps++
	}
	r.spend(steps, blame)
	return left, entered
}

func (r *router) undefined(v *ir.Value, blame ir.Loc) *ir.Value {
	r.fail(blame, "an operand is not defined on every path to this instruction")
	return v
}

// pass returns the phi by which v gets through the branches of one kind to a control instruction.
func (r *router) pass(v, control *ir.Value, op ir.Op, phis *[]*ir.Value, blame ir.Loc) *ir.Value {
	phi := r.phis[passage{v, phis}]
	if phi != nil {
		return phi
	}
	r.spend(operandCost*len(r.branches[control]), blame)
	phi = r.newPhi(v)
	r.phis[passage{v, phis}], *phis = phi, append(*phis, phi)
	for _, branch := range r.branches[control] {
		if branch.value.Op == op {
			r.pending = append(r.pending, pendingUse{branch, len(branch.value.Args), blame})
			branch.value.Args = append(branch.value.Args, v)
		}
	}
	return phi
}

// isRestated reports whether v is worked out again where it is needed: no phi may hold an address, a
// handle or a pair.
func isRestated(v *ir.Value) bool {
	if v.Op == ir.OpMember || v.Op == ir.OpIndex || v.Op == ir.OpCombine || v.Op.Is(ir.YieldsPair) {
		return true
	}
	return v.Op == ir.OpLoad && v.Type.HasOpaque() && v.Args[0].Type.Space == types.Uniform
}

func (r *router) restate(v *ir.Value, use site, blame ir.Loc, depth int) *ir.Value {
	r.spend(operandCost, blame)
	again := r.f.NewValue(v.Op, v.Type, v.Loc, v.Args...)
	again.Imm, again.Precision, again.Flags = v.Imm, v.Precision, v.Flags
	for i, arg := range again.Args {
		again.Args[i] = r.reach(arg.Resolve(), use, blame, depth+1)
	}
	r.restated[use.value] = append(r.restated[use.value], again)
	return again
}

func (r *router) insertRestated() {
	if len(r.restated) == 0 {
		return
	}
	for _, sc := range r.scopes {
		values := make([]*ir.Value, 0, len(sc.region.Values))
		for _, v := range sc.region.Values {
			values = append(append(values, r.restated[v]...), v)
		}
		sc.region.Values = values
	}
}
