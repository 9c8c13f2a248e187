package structure

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Switches: the order of their cases, and which falls into which.

// segment is one target of a switch, with all its labels.
type segment struct {
	target *Block
	labels ir.Case
	// owned says that the target's code is the case's region, rather than a branch away.
	owned bool
	// next is the segment that this one falls into, and fallen marks that one.
	next   *segment
	fallen bool
}

func (s *structurer) selection(b *Block, at *scope, followers []*Block) {
	segments := b.segments()
	fallen := map[*Block]bool{}
	for _, seg := range segments {
		fallen[seg.target] = seg.fallen
	}
	followers = slices.DeleteFunc(followers, func(follower *Block) bool { return fallen[follower] })
	control, at := s.open(at, followers, ir.OpSwitch, b.Loc, b.Selector)
	control.Flags = b.Flags
	for i, seg := range segments {
		inside := s.newScope(control.AddCase(seg.labels), at, control)
		if seg.fallen {
			inside.region.Params = s.receive(seg.target, inside, route{ir.OpFallthrough, control, uint32(i)})
			control.Args = append(control.Args, s.operands(b, seg.target)...)
		} else {
			s.branch(b, seg.target, inside)
		}
	}
}

// segments returns a switch's targets in the order written, but each straight after any that falls into it.
func (b *Block) segments() []*segment {
	var all []*segment
	byTarget := map[*Block]*segment{}
	for i, target := range b.Targets {
		seg := byTarget[target]
		if seg == nil {
			seg = &segment{target: target}
			all, byTarget[target] = append(all, seg), seg
		}
		if i == 0 {
			seg.labels.Default = true
		} else {
			seg.labels.Values = append(seg.labels.Values, b.Labels[i-1])
		}
	}
	declared := b.declared()
	for _, child := range b.children {
		seg := byTarget[child]
		if seg == nil || slices.Contains(declared, child) {
			continue
		}
		if len(child.sources) == 1 {
			seg.owned = true
		} else if before := byTarget[b.soleFeeder(child)]; before != nil && before.owned && before.next == nil {
			before.next, seg.owned, seg.fallen = seg, true, true
		}
	}
	slices.SortFunc(all, func(x, y *segment) int { return cmp.Compare(x.target.written, y.target.written) })
	ordered := make([]*segment, 0, len(all))
	for _, head := range all {
		for seg := head; seg != nil && !head.fallen; seg = seg.next {
			ordered = append(ordered, seg)
		}
	}
	return ordered
}

// soleFeeder returns the one child of b that all other edges to target come from under, or nil.
func (b *Block) soleFeeder(target *Block) (feeder *Block) {
	for _, source := range target.sources {
		switch {
		case source == b:
		case feeder == nil:
			for feeder = source; feeder.dominator != b; {
				feeder = feeder.dominator
			}
		case !feeder.dominates(source):
			return nil
		}
	}
	return feeder
}

// straightenFallthroughs leaves each case with at most one Fallthrough, at its end. Where there are
// others, the case's code goes in an ir.OpBlock, and they exit that.
func (s *structurer) straightenFallthroughs() {
	for _, control := range s.controls {
		wrappers := map[*ir.Region]*ir.Value{}
		var falls []*ir.Value
		for _, branch := range s.branches[control.value] {
			if branch.value.Op == ir.OpFallthrough {
				falls = append(falls, branch.value)
			}
		}
		for _, fall := range falls {
			if region := control.value.Region(int(fall.Imm) - 1); wrappers[region] == nil && region.Terminator() != fall {
				wrappers[region] = s.wrapCase(region, fall)
			}
		}
		for _, fall := range falls {
			if block := wrappers[control.value.Region(int(fall.Imm)-1)]; block != nil {
				fall.SetBranch(ir.OpExit, block)
				fall.Imm = 0
			}
		}
	}
}

func (s *structurer) wrapCase(region *ir.Region, fall *ir.Value) *ir.Value {
	block := s.f.NewControl(ir.OpBlock, fall.Loc)
	block.Region(ir.Body).Values = region.Values
	block.Control().Results = s.newPhis(*fall.Destination())
	last := s.f.NewBranch(ir.OpFallthrough, fall.Target(), fall.Loc, block.Control().Results...)
	last.Imm = fall.Imm
	region.Values = []*ir.Value{block, last}
	return block
}
