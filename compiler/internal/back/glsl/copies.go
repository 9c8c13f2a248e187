package glsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// phiCopy is one of the assignments that a branch makes all at once.
type phiCopy struct {
	phi, source *ir.Value
	// readers counts the reads of the phi's variable in the sources of the other pending copies.
	readers int
	// waiting marks a copy that has had its turn, but had readers.
	waiting bool
}

// copiesOf lists the assignments that a branch or a loop makes to phis.
func copiesOf(v *ir.Value) []phiCopy {
	copies := make([]phiCopy, 0, len(v.Args))
	v.Feeds(func(arg int, phi *ir.Value) { copies = append(copies, phiCopy{phi: phi, source: v.Args[arg]}) })
	return copies
}

// sequencer orders copies so that none overwrites what another has yet to read.
type sequencer struct {
	*function
	branch *ir.Value
	list   []*statement
	ready  []*phiCopy
}

// appendCopies appends the statements that do a branch's copies as if all at once.
func (f *function) appendCopies(list []*statement, branch *ir.Value, copies []phiCopy) []*statement {
	s := sequencer{function: f, branch: branch, list: list}
	copies = slices.DeleteFunc(copies, s.isIdle)
	slices.SortStableFunc(copies, func(a, b phiCopy) int { return cmp.Compare(s.rank(a), s.rank(b)) })
	for i := range copies {
		f.variableOf(copies[i].phi).pendingCopy = &copies[i]
	}
	for i := range copies {
		s.countReads(&copies[i], 1)
	}
	for i := range copies {
		if copies[i].waiting = copies[i].readers > 0; !copies[i].waiting {
			s.ready = append(s.ready, &copies[i])
			s.flush()
		}
	}
	for i := range copies {
		if copies[i].waiting {
			s.breakCycle(&copies[i])
		}
	}
	return s.list
}

// isIdle reports whether a copy assigns nothing. An undefined first value still says where the variable lives.
func (s *sequencer) isIdle(c phiCopy) bool {
	if c.source.Op == ir.OpUndef && !s.branch.Op.Is(ir.Branches) {
		s.list = append(s.list, s.newStatement(statement{kind: anchor, target: s.variableOf(c.phi)}))
	}
	return c.source.Op == ir.OpUndef || s.variableOf(c.source) == s.variableOf(c.phi)
}

// rank keeps computations in the author's order, and puts a counter next to its loop.
func (s *sequencer) rank(c phiCopy) int64 {
	if s.note(c.phi).counter {
		return 1 << 32
	}
	if n := s.note(c.source); n.role == inlined {
		return int64(n.position)
	}
	return 0
}

func (s *sequencer) countReads(c *phiCopy, change int) {
	s.eachRead(c.source, func(v *variable) {
		if other := v.merged().pendingCopy; other != nil && other != c {
			if other.readers += change; other.readers == 0 && other.waiting {
				other.waiting, s.ready = false, append(s.ready, other)
			}
		}
	})
}

func (s *sequencer) flush() {
	for i := 0; i < len(s.ready); i++ {
		c := s.ready[i]
		target := s.variableOf(c.phi)
		s.list = append(s.list, s.assignment(target, c.source, s.branch))
		s.countReads(c, -1)
		target.pendingCopy = nil
	}
	s.ready = s.ready[:0]
}

// breakCycle evaluates a copy's source early, which frees the variables that it reads.
func (s *sequencer) breakCycle(c *phiCopy) {
	target := s.variableOf(c.phi)
	saved := s.temporary("", target.typ, target.precision)
	s.list = append(s.list, s.assignment(s.variableOf(saved), c.source, s.branch))
	s.countReads(c, -1)
	c.source = saved
	s.flush()
}
