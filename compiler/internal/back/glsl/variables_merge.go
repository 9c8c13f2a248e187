package glsl

import (
	"slices"
	"sort"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// mergeCaseParams deals with the first values of a switch's parameters. The way from the selector to
// a case has no room for a copy, so a parameter that cannot be its first value is set before the switch.
func (f *function) mergeCaseParams(d dispatch) {
	flow := f.note(d.control).flow
	presetTo := map[*ir.Value]*variable{}
	d.control.Feeds(func(arg int, phi *ir.Value) {
		first, param := d.control.Args[arg], f.variableOf(phi)
		if source := f.variableOf(first); source != nil && f.merge(source, param) {
			return
		}
		if preset := presetTo[first]; preset != nil && f.merge(preset, param) {
			return
		}
		param.addIntervals([]interval{{d.at, d.at + 1}})
		presetTo[first], flow.presets = param, append(flow.presets, phiCopy{phi: phi, source: first})
	})
}

// mergeNamesakes reuses a variable for a later value of the same name, as the author did.
func (f *function) mergeNamesakes() {
	visible := map[string][]*variable{}
	for _, v := range f.variables {
		name := v.definition.Name
		if name == "" {
			continue
		}
		namesakes := visible[name]
		for len(namesakes) > 0 && namesakes[len(namesakes)-1].regionEnd <= v.index {
			namesakes = namesakes[:len(namesakes)-1]
		}
		for _, earlier := range slices.Backward(namesakes[max(len(namesakes)-3, 0):]) {
			a, b := earlier.merged(), v.merged()
			if a.typ == b.typ && a.precision == b.precision && a.hint == b.hint && !a.counter && !b.counter && f.merge(a, b) {
				break
			}
		}
		visible[name] = append(namesakes, v)
	}
}

// merge makes two variables one, unless both are needed at once.
func (f *function) merge(a, b *variable) bool {
	a, b = a.merged(), b.merged()
	if a == b {
		return true
	}
	if a.index < 0 || b.index < 0 || f.legacyLoops && (a.counter || b.counter) {
		return false
	}
	// A parameter is never declared precise.
	if (a.precise || b.precise) && (a.definition.Op == ir.OpParam || b.definition.Op == ir.OpParam) {
		return false
	}
	// The name comes from the variable with the best claim, and the list of intervals from the longest.
	if b.claim() > a.claim() || b.claim() == a.claim() && b.index < a.index {
		a, b = b, a
	}
	long, short := a, b
	if len(long.intervals) < len(short.intervals) {
		long, short = b, a
	}
	if slices.ContainsFunc(short.intervals, long.overlaps) {
		return false
	}
	long.addIntervals(short.intervals)
	a.intervals, b.mergedInto = long.intervals, a
	a.precision, a.precise = max(a.precision, b.precision), a.precise || b.precise
	return true
}

// claim ranks a variable's right to name those merged with it.
func (v *variable) claim() int {
	switch {
	case v.definition.Op == ir.OpParam:
		return 4
	case v.counter:
		return 3
	case v.hint == "":
		return 0
	case v.definition.Op == ir.OpPhi:
		return 2
	}
	return 1
}

// firstAfter returns the index of the first interval that ends after a moment.
func (v *variable) firstAfter(moment int32) int {
	return sort.Search(len(v.intervals), func(i int) bool { return v.intervals[i].to > moment })
}

func (v *variable) overlaps(other interval) bool {
	i := v.firstAfter(other.from)
	return i < len(v.intervals) && v.intervals[i].from < other.to
}

// addIntervals joins those that touch, so a variable that is assigned again and again keeps a short list.
func (v *variable) addIntervals(others []interval) {
	for _, other := range others {
		first := v.firstAfter(other.from)
		end := first
		if first > 0 && v.intervals[first-1].to == other.from {
			first--
			other.from = v.intervals[first].from
		}
		if end < len(v.intervals) && v.intervals[end].from == other.to {
			other.to = v.intervals[end].to
			end++
		}
		v.intervals = slices.Replace(v.intervals, first, end, other)
	}
}
