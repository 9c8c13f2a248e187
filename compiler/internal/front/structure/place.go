package structure

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Placing blocks in regions, and turning each edge into a branch.

// placement is where a block's code goes, and how branches reach it.
type placement struct {
	scope *scope
	// forward is the branch that stands for a forward edge, and back for a back edge. A block without
	// a forward branch goes where its one edge comes from.
	forward, back route
	// entering holds a loop header's first values.
	entering []*ir.Value
	// operands holds the values of the phis on the edge from each block.
	operands map[*Block][]*ir.Value
}

type route struct {
	op      ir.Op
	control *ir.Value
	imm     uint32
}

// scope is a region with its place in the tree of regions.
type scope struct {
	region  *ir.Region
	parent  *scope
	owner   *ir.Value
	subtree interval
}

func (s *structurer) newScope(region *ir.Region, parent *scope, owner *ir.Value) *scope {
	s.scopes = append(s.scopes, &scope{region: region, parent: parent, owner: owner})
	return s.scopes[len(s.scopes)-1]
}

func (sc *scope) append(values ...*ir.Value) { sc.region.Values = append(sc.region.Values, values...) }

// place appends each block to the scope that its dominator chose for it.
func (s *structurer) place() {
	s.order[0].scope = s.newScope(s.f.Body, nil, nil)
	for _, b := range s.order {
		followers := slices.DeleteFunc(slices.Clone(b.children), func(child *Block) bool { return len(child.sources) == 1 })
		at := b.scope
		if b.Loop != nil {
			at, followers = s.openLoop(b, followers)
		}
		at.append(b.Code.Values...)
		switch {
		case len(b.Targets) == 0:
		case b.Selector == nil:
			s.branch(b, b.Targets[0], s.wrap(at, followers, b.Loc))
		case b.isConditional():
			s.conditional(b, at, followers)
		default:
			s.selection(b, at, followers)
		}
		if s.violation != nil {
			return
		}
	}
}

// wrap opens an ir.OpBlock for each follower to come after, the last outermost, and returns the innermost scope.
func (s *structurer) wrap(at *scope, followers []*Block, loc ir.Loc) *scope {
	for _, follower := range slices.Backward(followers) {
		block := s.control(at, ir.OpBlock, loc)
		s.follow(block, at, follower)
		at = s.newScope(block.Region(ir.Body), at, block)
	}
	return at
}

// open adds a control instruction that the first follower comes after, inside blocks for the others.
func (s *structurer) open(at *scope, followers []*Block, op ir.Op, loc ir.Loc, args ...*ir.Value) (*ir.Value, *scope) {
	if len(followers) == 0 {
		control := s.control(at, op, loc, args...)
		at.append(s.f.NewValue(ir.OpUnreachable, control.Type, loc))
		return control, at
	}
	at = s.wrap(at, followers[1:], loc)
	control := s.control(at, op, loc, args...)
	s.follow(control, at, followers[0])
	return control, at
}

func (s *structurer) control(at *scope, op ir.Op, loc ir.Loc, args ...*ir.Value) *ir.Value {
	control := s.f.NewControl(op, loc, args...)
	at.append(control)
	s.controls = append(s.controls, site{control, at})
	return control
}

func (s *structurer) follow(control *ir.Value, at *scope, follower *Block) {
	control.Control().Results = s.receive(follower, at, route{op: ir.OpExit, control: control})
}

// receive places a block that branches reach, and returns the phis that they set.
func (s *structurer) receive(b *Block, at *scope, forward route) []*ir.Value {
	b.scope, b.forward = at, forward
	if b.Loop == nil {
		return b.phiValues()
	}
	b.entering = s.newPhis(b.phiValues())
	return slices.Clone(b.entering)
}

// openLoop returns the loop's body and the followers that belong in it.
func (s *structurer) openLoop(header *Block, followers []*Block) (*scope, []*Block) {
	inside := slices.Index(followers, header.Loop.Merge)
	if inside < 0 {
		inside = len(followers)
	}
	loop, at := s.open(header.scope, followers[inside:], ir.OpLoop, header.Loop.Loc, header.entering...)
	loop.Flags = header.Loop.Flags
	body, continuing := s.newScope(loop.Region(ir.Body), at, loop), s.newScope(loop.Region(ir.Continuing), at, loop)
	body.region.Params = header.phiValues()
	followers = followers[:inside]
	if i := slices.Index(followers, header.Loop.Continue); i >= 0 {
		continuing.region.Params = s.receive(followers[i], continuing, route{op: ir.OpContinue, control: loop})
		header.back = route{op: ir.OpNext, control: loop}
		return body, slices.Delete(followers, i, i+1)
	}
	header.back = route{op: ir.OpContinue, control: loop}
	continuing.region.Params = s.newPhis(body.region.Params)
	s.emit(route{op: ir.OpNext, control: loop}, continuing, loop.Loc, continuing.region.Params)
	return body, followers
}

func (s *structurer) conditional(b *Block, at *scope, followers []*Block) {
	var control *ir.Value
	goesOn := -1
	if len(followers) > 0 || b.Merge != nil && !b.Merge.live {
		control, at = s.open(at, followers, ir.OpIf, b.Loc, b.Selector)
	} else {
		// The ways never meet again, so one of them can go on after the If.
		control, goesOn = s.control(at, ir.OpIf, b.Loc, b.Selector), ir.Else
		if b.weight(b.Targets[ir.Then]) > b.weight(b.Targets[ir.Else]) {
			goesOn = ir.Then
		}
	}
	control.Flags = b.Flags
	for i, target := range b.Targets {
		arm := s.newScope(control.Region(i), at, control)
		if i == goesOn {
			s.emit(route{op: ir.OpExit, control: control}, arm, b.Loc, nil)
			arm = at
		}
		s.branch(b, target, arm)
	}
}

// weight says how much an edge gains from going on after the If, rather than inside it. Nesting the
// smaller part keeps the depth logarithmic.
func (b *Block) weight(target *Block) int {
	switch {
	case target.position <= b.position || target.forward.op == ir.OpContinue || target.forward.op == ir.OpFallthrough:
		return 1
	case target.forward.control != nil:
		return 0
	}
	return 1 + target.subtree.size
}

// branch ends a scope with an edge: by a branch, or by making it the target's scope.
func (s *structurer) branch(from, to *Block, at *scope) {
	args := s.operands(from, to)
	switch {
	case s.violation != nil:
	case to.position <= from.position:
		s.emit(to.back, at, from.Loc, args)
	case to.forward.control != nil:
		s.emit(to.forward, at, from.Loc, args)
	case to.Loop != nil:
		to.scope, to.entering = at, args
	default:
		to.scope = at
		for i, phi := range to.Phis {
			if args[i].Resolve() == phi.Value {
				s.fail(phi.Value.Loc, "the phi has no value but itself")
				return
			}
			phi.Value.ReplaceWith(args[i])
		}
	}
}

func (s *structurer) emit(r route, at *scope, loc ir.Loc, args []*ir.Value) {
	branch := s.f.NewBranch(r.op, r.control, loc, args...)
	branch.Imm = r.imm
	at.append(branch)
	s.branches[r.control] = append(s.branches[r.control], site{branch, at})
}

// operands returns the values that an edge gives to its target's phis.
func (s *structurer) operands(from, to *Block) []*ir.Value {
	if len(to.Phis) == 0 {
		return nil
	}
	if to.operands == nil {
		to.gatherOperands()
	}
	args := to.operands[from]
	if len(args) < len(to.Phis) {
		s.fail(to.Phis[len(args)].Value.Loc, "the phi lacks a value for one of the blocks that branch to it")
	}
	for i, arg := range args {
		if phi := to.Phis[i].Value; arg.Type != phi.Type {
			s.fail(phi.Loc, "the phi is given a value of another type")
		}
	}
	return args
}

// gatherOperands lists the phis' values by edge. An edge's list stops at the first phi that lacks one.
func (b *Block) gatherOperands() {
	b.operands = map[*Block][]*ir.Value{}
	for i, phi := range b.Phis {
		for _, incoming := range phi.Incoming {
			if args := b.operands[incoming.From]; len(args) == i {
				b.operands[incoming.From] = append(args, incoming.Value)
			}
		}
	}
}
