package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Inlining replaces a call with a copy of its function, in which the arguments stand for the
// parameters and a return leaves a Block. Arguments are evaluated already, so nothing else changes.
//
// Sizes are worked out from the leaves up, and copies are made from the callers down, so that no
// instruction is copied only to be copied again. A call that no back end can spell is always inlined.
var inline = &pass{
	Info:     Info{"inline", "Replaces a call with the body of its function, when that is small or called once."},
	onModule: inlineCalls,
}

type inliner struct {
	*context
	callees map[*ir.Func]*callee
	// out builds in the function whose calls are being inlined.
	out    *builder
	cloner *ir.Cloner
	copied int
	// pending is a stack of the runs of instructions that are still to be looked at.
	pending [][]*ir.Value
	// site is the location of the call that is being expanded.
	site ir.Loc
	// chains holds the copies, as inlined at site, of the locations of calls that were inlined before.
	chains map[ir.Loc]ir.Loc
}

func inlineCalls(c *context) bool {
	m := c.module
	if len(m.Funcs) == 1 {
		return false
	}
	in := inliner{context: c, cloner: &c.scratch.cloner, callees: make(map[*ir.Func]*callee, len(m.Funcs))}
	in.cloner.Relocate = in.relocate
	defer func() { in.cloner.Relocate = nil }()
	in.survey()
	in.callees[m.Entry()].stays = true
	for _, f := range slices.Backward(m.Funcs) {
		if in.callees[f].stays {
			before := in.copied
			in.out = c.newBuilder(f)
			in.region(f.Body, 0, false)
			if in.copied > before {
				f.Sweep()
				c.touch(f)
			}
		}
	}
	count := len(m.Funcs)
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return !in.callees[f].stays })
	return in.copied > 0 || len(m.Funcs) < count
}

// region inlines the calls in r, and then those in the copies.
func (in *inliner) region(r *ir.Region, depth int, continuing bool) {
	start, outer := len(in.out.Region.Values), len(in.pending)
	for in.pending = append(in.pending, r.Values); len(in.pending) > outer && !in.refused; {
		top := len(in.pending) - 1
		values := in.pending[top]
		in.pending = in.pending[:top]
		for at, v := range values {
			if v.Op == ir.OpCall && in.decide(v, depth, continuing) {
				in.pending = append(in.pending, values[at+1:], in.expand(v))
				break
			}
			in.out.Append(v)
			if v.Op.Is(ir.OwnsRegions) {
				in.control(v, depth, continuing)
			}
		}
	}
	if !in.refused {
		in.out.moveInto(r, start)
	}
}

func (in *inliner) control(v *ir.Value, depth int, continuing bool) {
	if v.Op == ir.OpLoop && holds(v.Region(ir.Continuing), in.isForcedStop) {
		emptyContinuing(in.out.Func, v)
	}
	for i, inner := range regionsOf(v) {
		in.region(inner, depth+1, continuing || isContinuing(v, i))
	}
}

func (in *inliner) decide(call *ir.Value, depth int, continuing bool) bool {
	info := in.callees[call.Callee()]
	tooDeep := depth+info.depth > maxNesting
	switch {
	case in.refused:
	case info.forced && tooDeep:
		in.refuse(call, "inlining '%s' nests control flow too deeply", call.Callee().Name).Note(whyForced)
	case info.forced && in.copied > maxInlined:
		in.refuse(call, "inlining '%s' makes the shader larger than %d instructions", call.Callee().Name, maxInlined).Note(whyForced)
	case info.forced || info.wanted && !tooDeep && !(continuing && info.stops) && in.copied < maxInlined/2:
		return true
	}
	info.stays = true
	return false
}

const whyForced = "neither GLSL nor SPIR-V can pass a resource or a texel offset in this way, so the function must be inlined"

// isForcedStop reports whether v is a call that must be inlined, and brings a discard or the like with it.
func (in *inliner) isForcedStop(v *ir.Value) bool {
	return v.Op == ir.OpCall && in.callees[v.Callee()].stops && in.callees[v.Callee()].forced
}

// emptyContinuing moves a loop's Continuing region to the end of its body.
func emptyContinuing(f *ir.Func, loop *ir.Value) {
	body, continuing := loop.Region(ir.Body), loop.Region(ir.Continuing)
	block := newBlock(f, loop.Loc, body.Values)
	continueTo(block, loop)
	block.Control().Results, continuing.Params = continuing.Params, nil
	last := continuing.Terminator()
	last.SetBranch(ir.OpContinue, loop)
	body.Values = append([]*ir.Value{block}, continuing.Values...)
	for _, param := range body.Params {
		addPhiLike(f, &continuing.Params, param, loop.Loc)
	}
	continuing.Values = []*ir.Value{f.NewBranch(ir.OpNext, loop, last.Loc, continuing.Params...)}
}

// expand returns the instructions that take the place of a call.
func (in *inliner) expand(call *ir.Value) []*ir.Value {
	f, info := in.out.Func, in.callees[call.Callee()]
	body := in.instance(call, info)
	if end := body.Terminator(); info.returns == 1 && end.Op == ir.OpReturn {
		if len(end.Args) > 0 {
			replace(call, end.Args[0])
		}
		return withoutEnd(body)
	}
	block := newBlock(f, call.Loc, body.Values)
	eachTerminator(body, func(_ *ir.Region, end *ir.Value) {
		if end.Op == ir.OpReturn {
			end.SetBranch(ir.OpExit, block)
		}
	})
	if call.Type != types.VoidType {
		call.ReplaceWith(addPhiLike(f, &block.Control().Results, call, call.Loc))
	}
	return []*ir.Value{block}
}

// instance returns the body of a call's function, with the arguments in place of the parameters.
func (in *inliner) instance(call *ir.Value, info *callee) *ir.Region {
	f, g := in.out.Func, call.Callee()
	in.cloner.Reset(g, f)
	in.site, in.chains = call.Loc, nil
	for i, param := range g.Params {
		arg := call.Args[i].Resolve()
		if info.reads[i] > 1 {
			nameAfter(arg, param)
		}
		in.cloner.Bind(param, arg)
	}
	before, body := f.NumValues(), g.Body
	if info.single {
		in.cloner.Move(body)
	} else {
		body = in.cloner.Region(body)
	}
	in.copied += f.NumValues() - before + len(in.chains)
	return body
}

// relocate returns a location as inlined at the current site, which goes at the far end of its chain of calls.
func (in *inliner) relocate(loc ir.Loc) ir.Loc {
	location := in.module.Location(loc)
	var uncopied []ir.Loc
	at := location.InlinedAt
	for ; at != 0 && in.chains[at] == 0; at = in.module.Location(at).InlinedAt {
		uncopied = append(uncopied, at)
	}
	call := in.site
	if at != 0 {
		call = in.chains[at]
	}
	for _, at := range slices.Backward(uncopied) {
		if in.chains == nil {
			in.chains = map[ir.Loc]ir.Loc{}
		}
		call = in.module.NewLoc(in.module.Location(at).Span, call)
		in.chains[at] = call
	}
	return in.module.NewLoc(location.Span, call)
}
