package glsl

import (
	"math"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// maxHeight bounds expressions inside one another. Browsers refuse deep ones, and the printer recurses on them.
const maxHeight = 32

// planner gives each value its role. Inlining delays an operation until the statement that uses it,
// so the planner walks backwards, knowing that statement and all that lies before it.
type planner struct {
	*function
	position int32
	loops    int16
	next     obstacles
	// nextStore is the position of the next store to, or call with, each variable, by the id of its address.
	nextStore map[int32]int32
}

// obstacles are the positions of the nearest later instructions of several kinds.
type obstacles struct {
	statement int32
	// ordered is anything with an ordered effect, and control anything that may part a quad.
	ordered, control int32
	// write is any write, and clobber one that may reach any global.
	write, clobber int32
}

func (f *function) plan() {
	const end = math.MaxInt32
	p := planner{function: f, position: end, next: obstacles{end, end, end, end, end}, nextStore: map[int32]int32{}}
	p.region(f.code.Body)
}

func (p *planner) region(r *ir.Region) {
	for i := len(r.Values) - 1; i >= 0; i-- {
		v := r.Values[i]
		if v.Op.Is(ir.OwnsRegions) {
			r.Values[i] = p.control(v)
			continue
		}
		p.note(v).effects = p.effectsOf(v)
		p.place(v)
		p.choose(v, v.Args)
	}
}

func (p *planner) place(v *ir.Value) {
	p.position--
	n := p.note(v)
	n.position, n.loops = p.position, p.loops
}

// control plans a control instruction, and returns what takes its place.
func (p *planner) control(v *ir.Value) *ir.Value {
	after, regions := p.next, v.Control().Regions
	if v.Op == ir.OpLoop {
		p.loops++
	}
	for i := len(regions) - 1; i >= 0; i-- {
		p.region(regions[i])
	}
	if v.Op == ir.OpLoop {
		p.loops--
	}
	if choice := p.asChoice(v); choice != nil {
		p.next = after
		p.place(choice)
		p.choose(choice, choice.Args[:1])
		return choice
	}
	p.place(v)
	p.note(v).role = standalone
	p.next.statement, p.next.ordered, p.next.control = p.position, p.position, p.position
	p.use(v, v.Args, 1)
	return v
}

// asChoice turns the result of an If into a Select, if each arm came out as one expression.
func (p *planner) asChoice(v *ir.Value) *ir.Value {
	control := v.Control()
	if v.Op != ir.OpIf || len(control.Results) != 1 || control.Results[0].Type.IsAggregate() {
		return nil
	}
	var effects ir.Effects
	var height uint8
	for _, arm := range control.Regions {
		exit := arm.Terminator()
		if exit.Target() != v || exit.Args[0].Op == ir.OpUndef || exit.Args[0].Name != "" && p.note(exit.Args[0]).role == inlined {
			return nil
		}
		for _, inner := range arm.Values[:len(arm.Values)-1] {
			n := p.note(inner)
			if n.role == standalone || n.role == stored {
				return nil
			}
			effects |= n.effects
		}
		height = max(height, p.note(exit).height+1)
	}
	choice := control.Results[0]
	if height >= maxHeight || p.note(choice).mentions == 0 {
		return nil
	}
	choice.Reset(ir.OpSelect, 0, v.Args[0])
	choice.Loc = v.Loc
	for _, arm := range control.Regions {
		exit := p.note(arm.Terminator())
		exit.role, exit.user, exit.effects = inlined, choice, effects
		choice.Args = append(choice.Args, arm.Terminator().Args[0])
	}
	n := p.note(choice)
	n.effects, n.height, n.origin = effects, height, p.note(v).origin
	return choice
}

// choose settles the role of v, and counts the uses of those operands that are not counted yet.
func (p *planner) choose(v *ir.Value, operands []*ir.Value) {
	n := p.note(v)
	if n.role = p.roleOf(v); n.role == unprinted {
		return
	}
	mentions := uint8(1)
	if n.role == restated {
		mentions = n.mentions
	}
	if p.isAssignedByParts(v.Type) && v.Op != ir.OpConstruct && !isInsert(v) {
		mentions = 2
	}
	p.use(v, operands, mentions)
	p.obstruct(v)
	if p.legacyLoops {
		p.restateIndex(v)
	}
}

func (p *planner) use(user *ir.Value, operands []*ir.Value, mentions uint8) {
	for _, arg := range operands {
		n := p.note(arg)
		n.mentions, n.user = min(n.mentions+mentions, 2), user
	}
}

// obstruct records what earlier values may not be delayed past.
func (p *planner) obstruct(v *ir.Value) {
	n := p.note(v)
	if n.role < inlined {
		p.next.statement = p.position
	}
	if n.effects != 0 {
		p.next.ordered = p.position
	}
	if n.effects&(ir.Kills|ir.Convergent) != 0 {
		p.next.control = p.position
	}
	if n.effects&ir.Writes != 0 {
		p.next.write = p.position
		if v.Op == ir.OpStore && v.Args[0].Type.Space != types.Buffer {
			p.nextStore[v.Args[0].Root().ID] = p.position
			return
		}
		p.next.clobber = p.position
		for _, arg := range v.Args {
			if arg.Type.Kind == types.Pointer {
				p.nextStore[arg.Root().ID] = p.position
			}
		}
	}
}

func (p *planner) roleOf(v *ir.Value) role {
	n := p.note(v)
	switch {
	case v.Type == types.VoidType, n.mentions == 0 && n.effects&ir.Observable != 0:
		return standalone
	case n.mentions == 0 && (v.Name == "" || n.role == restated || v.Type.Kind == types.Pointer || v.Type.Kind == types.Opaque):
		return unprinted
	case v.Op == ir.OpVar:
		return stored
	case n.role == restated, p.isRestated(v):
		return restated
	case n.mentions == 1 && !p.needsVariable(v) && p.tryInline(v):
		return inlined
	}
	return stored
}

// isRestated reports whether v merely names a place, or a part of a value that has a name.
func (p *planner) isRestated(v *ir.Value) bool {
	switch v.Op {
	case ir.OpMember, ir.OpIndex, ir.OpCombine:
		return true
	case ir.OpSplat:
		return v.Name == ""
	case ir.OpLoad:
		return v.Type.Kind == types.Opaque || (v.Effects()&ir.Reads == 0 || p.isFinal(v)) && isPlainPath(v.Args[0], v.Name == "")
	case ir.OpExtract, ir.OpSwizzle:
		whole := v.Args[0]
		if isPair(whole) {
			return true
		}
		if v.Name != "" || whole.Op == ir.OpSwizzle || whole.Op == ir.OpSplat {
			return false
		}
		return whole.Op.Is(ir.Floats) || whole.Name != "" || p.note(whole).operandOf > 1 || p.isRestated(whole)
	}
	return false
}

// isFinal reports whether a load copies an aggregate from a local variable that nothing writes afterwards.
func (p *planner) isFinal(load *ir.Value) bool {
	_, isStored := p.nextStore[load.Args[0].Root().ID]
	return load.Type.IsAggregate() && load.Args[0].Type.Space == types.Function && !isStored
}

// isPlainPath reports whether a pointer has no index, or if indexed is set, none that needs computing.
func isPlainPath(pointer *ir.Value, indexed bool) bool {
	for ; pointer.Op == ir.OpMember || pointer.Op == ir.OpIndex; pointer = pointer.Args[0] {
		if pointer.Op == ir.OpIndex && !(indexed && pointer.Args[1].Op.Is(ir.Floats)) {
			return false
		}
	}
	return true
}

// needsVariable reports whether GLSL has no expression for v, or would lose something in one.
func (p *planner) needsVariable(v *ir.Value) bool {
	user := p.note(v).user
	switch {
	case isInsert(v), isPair(v), isHold(v):
		return true
	case v.Flags&ir.Precise != 0 && user.Flags&ir.Precise == 0:
		return user.Op != ir.OpStore || user.Args[0].Qualifiers().Flags&types.Precise == 0
	}
	return p.isAssignedByParts(v.Type) && v.Op != ir.OpExtract && (v.Op != ir.OpLoad || user.Op != ir.OpStore)
}

// maxIndexTerms bounds an index expression that is written out at each use.
const maxIndexTerms = 32

// restateIndex writes out an index that is made of constants and loop counters, as WebGL 1 demands.
func (p *planner) restateIndex(v *ir.Value) {
	if v.Op != ir.OpIndex && v.Op != ir.OpExtractDynamic && v.Op != ir.OpInsertDynamic {
		return
	}
	var terms []*ir.Value
	for pending := []*ir.Value{v.Args[len(v.Args)-1]}; len(pending) > 0; pending = pending[1:] {
		term := pending[0]
		switch {
		case term.Op == ir.OpConst || p.note(term).counter:
		case len(terms) == maxIndexTerms || term.Op < ir.OpConstruct || term.Op.Is(ir.Pinned) || term.Op >= ir.OpCombine || isInsert(term) || isPair(term):
			return
		default:
			terms, pending = append(terms, term), append(pending, term.Args...)
		}
	}
	for _, term := range terms {
		p.note(term).role = restated
	}
}
