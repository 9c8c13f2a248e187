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

const (
	// smallFunction is the size up to which a body costs about as much as the call to it.
	smallFunction = 8
	// inlineGrowth bounds the instructions that inlining all calls of a larger function may add.
	inlineGrowth = 48
	// eagerFunction takes the place of smallFunction when inlining is asked for by name.
	eagerFunction = 1000
	// maxInlined bounds the instructions that inlining copies in one shader.
	maxInlined = 1 << 19
)

// callee is what inlining knows of a function, as it will be once its own calls are inlined.
type callee struct {
	calls, size, depth int
	// stops says that it holds a discard or the like, which may not stand in a Continuing region.
	stops          bool
	forced, wanted bool
	// needsEntry says that its callers are forced too.
	needsEntry bool
	// single says that only one instance of its body will remain, which can be the original.
	single bool
	// caller is a function that calls it.
	caller *ir.Func
	// stays says that a call to it remains.
	stays bool
	// reads counts the uses of each parameter. An argument that is used once needs no name.
	reads []int
}

type inliner struct {
	*context
	callees map[*ir.Func]*callee
	f       *ir.Func
	copied  int
}

func inlineCalls(c *context) bool {
	m := c.module
	if len(m.Funcs) == 1 {
		return false
	}
	in := inliner{context: c, callees: make(map[*ir.Func]*callee, len(m.Funcs))}
	in.countCalls()
	for _, f := range m.Funcs {
		in.measure(f)
	}
	for _, f := range slices.Backward(m.Funcs) {
		if info := in.callees[f]; info.calls == 1 {
			caller := in.callees[info.caller]
			info.single = caller.single || !caller.wanted && !caller.forced
		}
	}
	in.callees[m.Entry()].stays = true
	for _, f := range slices.Backward(m.Funcs) {
		if in.callees[f].stays {
			before := in.copied
			in.f = f
			if in.region(f.Body, 0, false); in.copied > before {
				f.Sweep()
				c.touch(f)
			}
		}
	}
	count := len(m.Funcs)
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return !in.callees[f].stays })
	return in.copied > 0 || len(m.Funcs) < count
}

// countCalls leaves out the calls in functions that the entry point never reaches.
func (in *inliner) countCalls() {
	for _, f := range in.module.Funcs {
		in.callees[f] = &callee{}
	}
	for _, f := range slices.Backward(in.module.Funcs) {
		if f == in.module.Entry() || in.callees[f].calls > 0 {
			f.Body.Walk(func(v *ir.Value) {
				if v.Op == ir.OpCall {
					info := in.callees[v.Callee()]
					info.calls, info.caller = info.calls+1, f
					info.forced = info.forced || slices.ContainsFunc(v.Args, isPartOfLocal)
				}
			})
		}
	}
}

func (in *inliner) measure(f *ir.Func) {
	info := in.callees[f]
	if info.calls == 0 {
		return
	}
	info.depth = f.Body.Depth()
	info.forced = info.forced || f.Result.HasOpaque() || slices.ContainsFunc(f.Params, func(p *ir.Value) bool { return !in.isPortable(p.Type) })
	info.reads = make([]int, len(f.Params))
	f.Body.Walk(func(v *ir.Value) {
		info.size += weight(v)
		for _, arg := range v.Args {
			if arg.Op == ir.OpParam {
				info.reads[slices.Index(f.Params, arg)]++
			}
		}
		switch v.Op {
		case ir.OpDiscard, ir.OpDiscardIf, ir.OpUnreachable:
			info.stops = true
		case ir.OpCall:
			if inner := in.callees[v.Callee()]; inner.forced || inner.wanted {
				info.size = min(info.size+inner.size, maxInlined)
				info.stops = info.stops || inner.stops
			}
		}
		info.needsEntry = info.needsEntry || needsEntry(v) || v.Op == ir.OpCall && in.callees[v.Callee()].needsEntry
	})
	info.forced = info.forced || info.needsEntry
	small := smallFunction
	if slices.Contains(in.Enable, "inline") {
		small = eagerFunction
	}
	info.wanted = in.optimizing && (info.size <= small || int64(info.calls-1)*int64(info.size) <= inlineGrowth)
}

func (in *inliner) isPortable(param *types.Type) bool {
	return ir.IsPortableParam(param) && !(in.Target.CombinedSamplers && param.Contains(isSeparate))
}

// isSeparate reports whether t is a texture or a sampler without the other.
func isSeparate(t *types.Type) bool {
	return t.Kind == types.Opaque && (t.Resource.Class == types.Texture || t.Resource.Class == types.Sampler)
}

// needsEntry reports whether an operand of v can be known only in the entry point: an offset that is
// passed in, or a handle in a private global.
func needsEntry(v *ir.Value) bool {
	return hasVariableOffset(v) || v.Op.Is(ir.TakesPointer) && v.Args[0].Type.Space == types.Private && v.Args[0].Type.Elem.HasOpaque()
}

func isPartOfLocal(arg *ir.Value) bool { return isAddress(arg) && arg.Type.Space == types.Function }

// region inlines the calls in r, and then those in the copies.
func (in *inliner) region(r *ir.Region, depth int, continuing bool) {
	var done []*ir.Value
	expanded := false
	for pending := [][]*ir.Value{r.Values}; len(pending) > 0 && !in.refused; {
		top := &pending[len(pending)-1]
		if len(*top) == 0 {
			pending = pending[:len(pending)-1]
			continue
		}
		v := (*top)[0]
		*top = (*top)[1:]
		if v.Op == ir.OpCall && in.decide(v, depth, continuing) {
			if !expanded {
				done, expanded = slices.Clone(r.Values[:len(r.Values)-len(*top)-1]), true
			}
			pending = append(pending, in.expand(v))
			continue
		}
		if v.Op == ir.OpLoop && in.mustStopIn(v.Region(ir.Continuing)) {
			emptyContinuing(in.f, v)
		}
		for i, inner := range regionsOf(v) {
			in.region(inner, depth+1, continuing || isContinuing(v, i))
		}
		if expanded {
			done = append(done, v)
		}
	}
	if expanded && !in.refused {
		r.Values = done
	}
}

func (in *inliner) decide(call *ir.Value, depth int, continuing bool) bool {
	info := in.callees[call.Callee()]
	// Later passes add a few levels of their own.
	tooDeep := depth+info.depth > ir.MaxDepth*2/3
	switch forced := info.forced; {
	case forced && tooDeep:
		in.refuse(call, "inlining '%s' nests control flow too deeply", call.Callee().Name).Note(whyForced)
	case forced && in.copied > maxInlined:
		in.refuse(call, "inlining '%s' makes the shader larger than %d instructions", call.Callee().Name, maxInlined).Note(whyForced)
	case forced || info.wanted && !tooDeep && !(continuing && info.stops) && in.copied < maxInlined/2:
		return true
	}
	info.stays = true
	return false
}

const whyForced = "neither GLSL nor SPIR-V can pass a resource or a texel offset in this way, so the function must be inlined"

func (in *inliner) mustStopIn(continuing *ir.Region) bool {
	return slices.ContainsFunc(continuing.Values, func(v *ir.Value) bool {
		return contains(v, func(v *ir.Value) bool {
			return v.Op == ir.OpCall && in.callees[v.Callee()].stops && in.callees[v.Callee()].forced
		})
	})
}

// emptyContinuing moves a loop's Continuing region to the end of its body.
func emptyContinuing(f *ir.Func, loop *ir.Value) {
	body, continuing := loop.Region(ir.Body), loop.Region(ir.Continuing)
	block := newBlock(f, loop.Loc, body.Values)
	eachTerminator(body, func(_ *ir.Region, end *ir.Value) {
		if end.Op == ir.OpContinue && end.Target() == loop {
			end.SetBranch(ir.OpExit, block)
		}
	})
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
	g := call.Callee()
	cloner := ir.NewCloner(g, in.f)
	cloner.Relocate = func(loc ir.Loc) ir.Loc { return in.inlinedAt(loc, call.Loc) }
	for i, param := range g.Params {
		arg := call.Args[i].Resolve()
		if arg.Name == "" && arg.Op >= ir.OpPhi && in.callees[g].reads[i] > 1 {
			arg.Name = param.Name
		}
		cloner.Bind(param, arg)
	}
	before, body := in.f.NumValues(), g.Body
	if in.callees[g].single {
		cloner.Move(body)
	} else {
		body = cloner.Region(body)
	}
	in.copied += in.f.NumValues() - before
	var returns []*ir.Value
	eachTerminator(body, func(_ *ir.Region, end *ir.Value) {
		if end.Op == ir.OpReturn {
			returns = append(returns, end)
		}
	})
	if len(returns) == 1 && returns[0] == body.Terminator() {
		if len(returns[0].Args) > 0 {
			replace(call, returns[0].Args[0])
		}
		return withoutEnd(body)
	}
	block := newBlock(in.f, call.Loc, body.Values)
	for _, end := range returns {
		end.SetBranch(ir.OpExit, block)
	}
	if call.Type != types.VoidType {
		call.ReplaceWith(addPhiLike(in.f, &block.Control().Results, call, call.Loc))
	}
	return []*ir.Value{block}
}

func (in *inliner) inlinedAt(loc, call ir.Loc) ir.Loc {
	location := in.module.Location(loc)
	if location.InlinedAt != 0 {
		call = in.inlinedAt(location.InlinedAt, call)
	}
	return in.module.NewLoc(location.Span, call)
}
