package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// handleFlow says which uniforms may reach each handle that is chosen at run time, whatever the order in time.
type handleFlow struct {
	// carriers are the variables, addresses, phis and values that handles pass through, and original their types.
	carriers []*ir.Value
	original map[*ir.Value]*types.Type
	// leaders joins into one group the carriers that hand anything to one another.
	leaders map[*ir.Value]*ir.Value
	// entering has the candidates that enter each group, by its leader.
	entering map[*ir.Value][]candidate
	numbers  map[candidate]int
	// hasIndices says that some candidate is anyElement, and isOdd that a handle comes from elsewhere than a candidate.
	hasIndices, isOdd bool
	// uses are the operands of the instructions that use a handle.
	uses []*ir.Value
}

func usesHandle(v *ir.Value) bool {
	return between(v.Op, ir.OpSample, ir.OpImageStore) || v.Op == ir.OpImageAtomic
}

func isUniformLoad(v *ir.Value) bool {
	return v.Op == ir.OpLoad && v.Args[0].Type.Space == types.Uniform
}

func carriesHandles(v *ir.Value) bool {
	if v.Type.Kind == types.Pointer {
		return v.Type.Space != types.Uniform && v.Type.Elem.HasOpaque()
	}
	return holdsHandle(v) && !isUniformLoad(v) && v.Op != ir.OpCombine && v.Op != ir.OpUndef
}

func followHandles(f *ir.Func) *handleFlow {
	flow := &handleFlow{original: map[*ir.Value]*types.Type{}, leaders: map[*ir.Value]*ir.Value{},
		entering: map[*ir.Value][]candidate{}, numbers: map[candidate]int{}}
	var loads [][2]*ir.Value
	pass := func(from, to *ir.Value) {
		switch {
		case carriesHandles(from):
			flow.isOdd = flow.isOdd || from.Op == ir.OpGlobal || from.Op == ir.OpParam
			flow.leaders[flow.leader(from)] = flow.leader(to)
		case isUniformLoad(from) && holdsHandle(from):
			loads = append(loads, [2]*ir.Value{from, to})
		case from.Op == ir.OpCombine:
			flow.isOdd = true
		}
	}
	f.Body.Walk(func(v *ir.Value) { flow.follow(v, pass) })
	for _, load := range loads {
		flow.enter(load[0], flow.leader(load[1]))
	}
	return flow
}

func (flow *handleFlow) follow(v *ir.Value, pass func(from, to *ir.Value)) {
	note := func(v *ir.Value) {
		if carriesHandles(v) {
			flow.carriers, flow.original[v] = append(flow.carriers, v), v.Type
		}
	}
	note(v)
	switch {
	case usesHandle(v):
		flow.uses = append(flow.uses, v.Args[0])
	case v.Op.Is(ir.OwnsRegions | ir.Branches):
		if v.Op.Is(ir.OwnsRegions) {
			hasPhi(v, func(phi *ir.Value) bool { note(phi); return false })
		}
		v.Feeds(func(i int, phi *ir.Value) { pass(v.Args[i], phi) })
	case v.Op == ir.OpCall || v.Op == ir.OpReturn || v.Op == ir.OpCounter:
		flow.isOdd = flow.isOdd || carriesHandles(v) || slices.ContainsFunc(v.Args, carriesHandles)
	case v.Op == ir.OpLoad && v.Type.IsAggregate() && holdsHandle(v) && isUniformLoad(v):
		flow.isOdd = flow.isOdd || !isHandleArray(v.Args[0]) || v.Type.Len > maxCandidates
	case v.Op != ir.OpCombine:
		for _, arg := range v.Args {
			pass(arg, v)
		}
	}
}

func (flow *handleFlow) leader(v *ir.Value) *ir.Value {
	for flow.leaders[v] != nil && flow.leaders[v] != v {
		if above := flow.leaders[flow.leaders[v]]; above != nil {
			flow.leaders[v] = above
		}
		v = flow.leaders[v]
	}
	return v
}

func isHandleArray(pointer *ir.Value) bool {
	t := pointer.Type.Elem
	return pointer.Root() == pointer && t.Kind == types.Array && t.Elem.Kind == types.Opaque
}

// candidateAt returns the candidate at an address in a uniform, which has no root if it lies deeper than that.
func candidateAt(pointer *ir.Value) candidate {
	switch {
	case pointer.Root() == pointer:
		return candidate{pointer, notAnArray}
	case !isHandleArray(pointer.Args[0]):
		return candidate{}
	case pointer.Args[1].Op == ir.OpConst && pointer.Args[1].Constant().Int(0) >= 0:
		return candidate{pointer.Args[0], int(pointer.Args[1].Constant().Int(0))}
	}
	return candidate{pointer.Args[0], anyElement}
}

func (flow *handleFlow) enter(load, group *ir.Value) {
	add := func(from candidate) {
		if _, known := flow.numbers[from]; !known {
			flow.numbers[from] = len(flow.numbers)
		}
		flow.hasIndices, flow.isOdd = flow.hasIndices || from.element == anyElement, flow.isOdd || from.root == nil
		if list := flow.entering[group]; !flow.isOdd && !slices.Contains(list, from) {
			flow.entering[group], flow.isOdd = append(list, from), len(list) == maxCandidates
		}
	}
	if load.Type.Kind == types.Opaque {
		add(candidateAt(load.Args[0]))
	}
	for i := 0; !flow.isOdd && load.Type.Kind == types.Array && i < load.Type.Len; i++ {
		add(candidate{load.Args[0], i})
	}
}

// isChosen reports whether a handle, or either half of a combined one, is chosen at run time.
func (flow *handleFlow) isChosen(handle *ir.Value) bool {
	return flow.original[handle] != nil || handle.Op == ir.OpCombine && slices.ContainsFunc(handle.Args, flow.isChosen)
}

// candidates returns the uniforms that a chosen handle may be.
func (flow *handleFlow) candidates(handle *ir.Value) []candidate {
	return slices.DeleteFunc(slices.Clone(flow.entering[flow.leader(handle)]), func(from candidate) bool {
		return from.root.Type.Elem.Innermost() != flow.original[handle]
	})
}

func (flow *handleFlow) copiesOf(handle *ir.Value) int {
	switch {
	case handle.Op == ir.OpUndef:
		return 0
	case handle.Op == ir.OpCombine:
		return flow.copiesOf(handle.Args[0]) * flow.copiesOf(handle.Args[1])
	case flow.isChosen(handle):
		return len(flow.candidates(handle))
	}
	return 1
}

// isResolvable reports whether each use has some candidates, and not too many, alone or all together.
func (flow *handleFlow) isResolvable() bool {
	const maxCopies = 256 * maxCandidates
	added := 0
	return !flow.isOdd && !slices.ContainsFunc(flow.uses, func(handle *ir.Value) bool {
		copies := flow.copiesOf(handle)
		added += copies - 1
		return copies == 0 || copies > maxCandidates || added > maxCopies
	})
}
