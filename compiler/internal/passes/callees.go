package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file is the part of inline that decides which functions to inline.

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
	calls, size, depth, returns int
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
	reads []int32
}

// survey fills in.callees.
func (in *inliner) survey() {
	funcs := in.module.Funcs
	infos := make([]callee, len(funcs))
	for i, f := range funcs {
		in.callees[f] = &infos[i]
	}
	in.countCalls()
	for _, f := range funcs {
		if info := in.callees[f]; info.calls > 0 {
			in.measure(f, info)
		}
	}
	for _, f := range slices.Backward(funcs) {
		if info := in.callees[f]; info.calls == 1 {
			caller := in.callees[info.caller]
			info.single = caller.single || !caller.wanted && !caller.forced
		}
	}
}

// countCalls leaves out the calls in functions that the entry point never reaches.
func (in *inliner) countCalls() {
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

func (in *inliner) measure(f *ir.Func, info *callee) {
	uses := in.countUses(f)
	info.reads = make([]int32, len(f.Params))
	for i, param := range f.Params {
		info.reads[i] = uses[param.ID]
		info.forced = info.forced || !in.isPortable(param.Type)
	}
	in.measureRegion(f.Body, info, 0)
	info.forced = info.forced || info.needsEntry || f.Result.HasOpaque()
	small := smallFunction
	if slices.Contains(in.Enable, "inline") {
		small = eagerFunction
	}
	info.wanted = in.optimizing && (info.size <= small || int64(info.calls-1)*int64(info.size) <= inlineGrowth)
}

func (in *inliner) measureRegion(r *ir.Region, info *callee, depth int) {
	info.depth = max(info.depth, depth)
	for _, v := range r.Values {
		info.size += weight(v)
		switch v.Op {
		case ir.OpReturn:
			info.returns++
		case ir.OpDiscard, ir.OpDiscardIf, ir.OpUnreachable:
			info.stops = true
		case ir.OpCall:
			if inner := in.callees[v.Callee()]; inner.forced || inner.wanted {
				info.size = min(info.size+inner.size, maxInlined)
				info.stops, info.needsEntry = info.stops || inner.stops, info.needsEntry || inner.needsEntry
			}
		default:
			info.needsEntry = info.needsEntry || !v.Op.Is(ir.Lanewise) && needsEntry(v)
		}
		for _, inner := range regionsOf(v) {
			in.measureRegion(inner, info, depth+1)
		}
	}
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
