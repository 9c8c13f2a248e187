package structure

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// The order of the blocks, their dominators, and the targets of each loop.

// node is what the structuriser works out about a block.
type node struct {
	// written is the block's place in the input, and position its place in structurer.order.
	written, position int
	live              bool
	// visit is the last search that met the block.
	visit any
	// sources has an entry for each forward edge into the block, and latches for each back edge.
	sources, latches []*Block

	dominator *Block
	children  []*Block
	subtree   interval

	placement
}

func (b *Block) dominates(other *Block) bool { return b.subtree.contains(&other.subtree) }

func isLive(b *Block) bool { return b != nil && b.live }

// analyse finds the order and the dominator tree twice: of the real edges, to settle the loops'
// targets, and then with the declared targets as edges too.
func (s *structurer) analyse(blocks []*Block) {
	for i, b := range blocks {
		b.written = i
		s.checkWayOut(b)
	}
	if s.violation != nil {
		return
	}
	entry := &Block{Targets: blocks[:1], Loc: blocks[0].Loc}
	s.survey(entry, false)
	if s.violation != nil {
		return
	}
	for _, b := range s.order {
		s.settleLoop(b)
		if s.violation != nil {
			return
		}
	}
	s.survey(entry, true)
}

// checkWayOut also turns a choice among one target into a jump.
func (s *structurer) checkWayOut(b *Block) {
	wanted := 1
	switch {
	case b.Code.IsTerminated():
		wanted, b.Merge = 0, nil
	case b.isConditional():
		wanted = 2
	case b.Selector != nil:
		wanted += len(b.Labels)
	}
	switch {
	case len(b.Targets) != wanted || slices.Contains(b.Targets, nil):
		s.fail(b.Loc, "the branch does not suit its targets")
	case len(b.Labels) > 1 && len(slices.Compact(slices.Sorted(slices.Values(b.Labels)))) < len(b.Labels):
		s.fail(b.Loc, "the switch has two cases for one value")
	case wanted == 1 || wanted == 2 && b.isConditional() && b.Targets[0] == b.Targets[1]:
		b.Selector, b.Targets = nil, b.Targets[:1]
	}
}

func (b *Block) isConditional() bool {
	return b.Selector != nil && len(b.Labels) == 0 && !b.Selector.Type.Kind.IsInteger()
}

// declared returns the reachable targets that b declares, the outermost first.
func (b *Block) declared() []*Block {
	if b.Loop == nil && b.Merge == nil {
		return nil
	}
	targets := []*Block{b.Merge}
	if b.Loop != nil {
		targets = []*Block{b.Loop.Merge, b.Loop.Continue, b.Merge}
	}
	return slices.DeleteFunc(targets, func(target *Block) bool { return !isLive(target) })
}

func (s *structurer) survey(entry *Block, withDeclared bool) {
	s.order = reversePostorder(entry, withDeclared)
	for i, b := range s.order {
		b.node = node{written: b.written, position: i, live: true}
	}
	for _, b := range s.order {
		if !s.spend(b.findDominator(), b.Loc) {
			return
		}
		b.linkTargets(withDeclared)
	}
	numberTree(s.order, func(b *Block) (own, parent *interval) {
		if b.dominator == nil {
			return &b.subtree, nil
		}
		return &b.subtree, &b.dominator.subtree
	})
	for _, b := range s.order {
		for _, latch := range b.latches {
			if !b.dominates(latch) {
				s.fail(latch.Loc, "unstructured control flow: this branch closes a loop that has more than one way in")
			}
		}
	}
}

// reversePostorder searches declared targets first, which puts each after all of its construct.
func reversePostorder(entry *Block, withDeclared bool) (order []*Block) {
	type frame struct {
		block *Block
		// next is searched from its end.
		next []*Block
	}
	search := new(frame)
	enter := func(b *Block) frame {
		b.visit = search
		if !withDeclared {
			return frame{b, b.Targets}
		}
		declared := b.declared()
		slices.Reverse(declared)
		return frame{b, append(slices.Clip(b.Targets), declared...)}
	}
	for stack := []frame{enter(entry)}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.next) == 0 {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		next := top.next[len(top.next)-1]
		top.next = top.next[:len(top.next)-1]
		if next.visit != search {
			stack = append(stack, enter(next))
		}
	}
	slices.Reverse(order)
	return order
}

func (b *Block) linkTargets(withDeclared bool) {
	for _, target := range b.Targets {
		edges := &target.sources
		if target.position <= b.position {
			edges = &target.latches
		}
		if n := len(*edges); n == 0 || (*edges)[n-1] != b {
			*edges = append(*edges, b)
		}
	}
	if !withDeclared {
		return
	}
	for _, target := range b.declared() {
		if target.position > b.position {
			target.sources = append(target.sources, b)
		}
	}
}

// findDominator needs one look at the forward edges, since back edges do not alter the dominators of
// a reducible graph. Taking the latest first keeps the climb from a long ladder linear. It
// returns the length of the climb.
func (b *Block) findDominator() (steps int) {
	for _, source := range slices.Backward(b.sources) {
		for ; b.dominator != nil && b.dominator != source; steps++ {
			if b.dominator.position > source.position {
				b.dominator = b.dominator.dominator
			} else {
				source = source.dominator
			}
		}
		b.dominator = source
	}
	if b.dominator != nil {
		b.dominator.children = append(b.dominator.children, b)
	}
	return steps
}

// settleLoop declares a loop that has only its back edges, and forgets a continue target that the IR
// cannot hold as one. Such a target's code then ends the body, like any other block's.
func (s *structurer) settleLoop(header *Block) {
	if header.Loop == nil && len(header.latches) > 0 {
		header.Loop = &Loop{Merge: s.lastExit(header), Loc: header.Loc}
	}
	if header.Loop != nil && !s.canContinueAt(header, header.Loop.Continue) {
		header.Loop.Continue = nil
	}
}

// lastExit returns the latest block under header that its natural loop branches out to, or nil.
func (s *structurer) lastExit(header *Block) (last *Block) {
	header.visit = header
	members := []*Block{header}
	for work := slices.Clone(header.latches); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b.visit != header {
			b.visit = header
			members, work = append(members, b), append(append(work, b.sources...), b.latches...)
		}
	}
	for _, b := range members {
		s.spend(len(b.Targets), header.Loc)
		for _, target := range b.Targets {
			if target.visit != header && header.dominates(target) && (last == nil || target.position > last.position) {
				last = target
			}
		}
	}
	return last
}

// canContinueAt reports whether the only way out of the blocks under start is the loop's one back
// edge, taken without a condition.
func (s *structurer) canContinueAt(header, start *Block) bool {
	if !isLive(start) || start == header || !header.dominates(start) || len(header.latches) != 1 {
		return false
	}
	if latch := header.latches[0]; !start.dominates(latch) || len(latch.Targets) != 1 {
		return false
	}
	leaves := func(target *Block) bool { return target != header && !start.dominates(target) }
	for work := []*Block{start}; len(work) > 0; {
		b := work[len(work)-1]
		work = append(work[:len(work)-1], b.children...)
		s.spend(len(b.Targets), header.Loc)
		neverEnds := b.Merge != nil && !b.Merge.live || b.Loop != nil && !isLive(b.Loop.Merge)
		if len(b.Targets) == 0 || neverEnds || slices.ContainsFunc(b.Targets, leaves) {
			return false
		}
	}
	return true
}

func (b *Block) phiValues() []*ir.Value {
	values := make([]*ir.Value, len(b.Phis))
	for i, phi := range b.Phis {
		values[i] = phi.Value
	}
	return values
}
