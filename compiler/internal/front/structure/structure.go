// Package structure builds the IR's regions from a flat graph of basic blocks, for the readers of
// SPIR-V and LLVM text.
//
// It places each block by the dominator tree, after Ramsey's "Beyond Relooper". A block with one way
// in goes where its branch is. Any other follows a control instruction of its dominator, which its
// branches exit. Declared merge and continue targets count as edges from their header, and so come
// out where the author had them; without them, any reducible graph still works. Nothing here
// recurses on the graph, however deep it is.
package structure

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Block is a basic block. Its way out is one of these:
//
//   - Code ends in a Return, Discard or Unreachable, and there are no Targets.
//   - A jump has one target and no Selector.
//   - A conditional has a bool Selector and two targets, the true one first.
//   - A switch has an integer Selector, the default target, and then one target for each of Labels.
type Block struct {
	Phis []Phi
	// Code holds plain instructions. Their operands may be any value that dominates them.
	Code     ir.Region
	Selector *ir.Value
	Targets  []*Block
	// Labels are words of the selector's type.
	Labels []uint64
	// Loc is that of the branch, and Flags are its hints.
	Loc   ir.Loc
	Flags ir.Flags
	// Merge is where the ways out meet again, if that is declared. After a jump, it makes an ir.OpBlock.
	Merge *Block
	// Loop is set where the block is declared to be a loop's header.
	Loop *Loop

	node
}

// Loop is what a loop's header declares. Either target may be nil or unreachable.
type Loop struct {
	Merge, Continue *Block
	Loc             ir.Loc
	Flags           ir.Flags
}

// Phi is an ir.OpPhi, made by Func.NewValue, with its value on each edge.
type Phi struct {
	Value    *ir.Value
	Incoming []Incoming
}

// Incoming is a phi's value when control comes From a block. It is ignored if no such edge is reachable.
type Incoming struct {
	From  *Block
	Value *ir.Value
}

// Build fills f's body from blocks, whose first is the entry, and uses them up. Unreachable blocks
// are dropped. The error is an *ir.Violation. Build checks only what it needs, so verify the module
// afterwards.
func Build(m *ir.Module, f *ir.Func, blocks []*Block) error {
	s := &structurer{module: m, f: f, branches: map[*ir.Value][]site{}}
	s.budget = baseBudget + budgetPerPart*(len(blocks)+f.NumValues())
	steps := []func(){func() { s.analyse(blocks) }, s.place, s.routeValues, s.flattenLadders, s.straightenFallthroughs, s.checkDepth}
	for _, step := range steps {
		step()
		if s.violation != nil {
			return s.violation
		}
	}
	return nil
}

type structurer struct {
	module    *ir.Module
	f         *ir.Func
	violation *ir.Violation
	budget    int

	// order holds the reachable blocks, each before all that its forward edges lead to.
	order []*Block
	// scopes and controls are in order of creation, the outer before the inner.
	scopes   []*scope
	controls []site
	// branches lists those that name each control instruction.
	branches map[*ir.Value][]site
}

// site is an instruction and where it stands.
type site struct {
	value *ir.Value
	scope *scope
}

func (s *structurer) fail(loc ir.Loc, message string) {
	if s.violation == nil {
		s.violation = &ir.Violation{Span: s.module.Location(loc).Span, Message: message}
	}
}

// A few steps are quadratic on graphs that no shader has, such as thousands of values that each leave
// a loop by thousands of exits. Those steps draw on a budget that grows with the function.
const (
	baseBudget    = 1 << 16
	budgetPerPart = 64
	// operandCost is that of giving a branch another operand; a step along the graph costs 1.
	operandCost = 8
)

// spend reports whether the work may go on.
func (s *structurer) spend(steps int, loc ir.Loc) bool {
	if s.budget -= steps; s.budget < 0 {
		s.fail(loc, "control flow is too intricate: too many loops lie inside one another, or too many values leave by too many branches")
	}
	return s.violation == nil
}

// checkDepth refuses a body that is too deep for the walkers that recurse on it.
func (s *structurer) checkDepth() {
	level := []*ir.Region{s.f.Body}
	for depth := 0; len(level) > 0; depth++ {
		var inner []*ir.Region
		for _, region := range level {
			for _, v := range region.Values {
				if !v.Op.Is(ir.OwnsRegions) {
					continue
				}
				if depth == ir.MaxDepth {
					s.fail(v.Loc, "control flow is nested too deeply")
					return
				}
				inner = append(inner, v.Control().Regions...)
			}
		}
		level = inner
	}
}

// newPhi returns a phi that stands for v somewhere else.
func (s *structurer) newPhi(v *ir.Value) *ir.Value {
	phi := s.f.NewValue(ir.OpPhi, v.Type, v.Loc)
	phi.Name, phi.Precision = v.Name, v.Precision
	return phi
}

func (s *structurer) newPhis(values []*ir.Value) []*ir.Value {
	phis := slices.Clone(values)
	for i, v := range values {
		phis[i] = s.newPhi(v)
	}
	return phis
}

// interval numbers a subtree in preorder, so that ancestry takes two comparisons.
type interval struct{ start, size, taken int }

func (i *interval) contains(other *interval) bool {
	return i.start <= other.start && other.start < i.start+i.size
}

// numberTree fills the intervals of nodes, which are listed with the root first and parents before children.
func numberTree[T any](nodes []T, links func(T) (own, parent *interval)) {
	for _, n := range nodes {
		own, _ := links(n)
		*own = interval{size: 1, taken: 1}
	}
	for _, n := range slices.Backward(nodes[1:]) {
		own, parent := links(n)
		parent.size += own.size
	}
	for _, n := range nodes[1:] {
		own, parent := links(n)
		own.start = parent.start + parent.taken
		parent.taken += own.size
	}
}
