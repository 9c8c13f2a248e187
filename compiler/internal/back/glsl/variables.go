package glsl

import (
	"cmp"
	"slices"
	"sort"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// variable is a local of the output. Values whose lives do not overlap may be merged into one.
type variable struct {
	// definition is the first value that it holds, or the address that it has.
	definition *ir.Value
	// hint is the author's name, and name the one printed.
	hint, name string
	typ        *types.Type
	precision  types.Precision
	precise    bool
	// second holds the other result of an op that has two.
	second *variable

	// index is the place in function.variables, or -1 for a variable that is never merged.
	index int
	// regionEnd is the index of the first variable after the region that defines this one.
	regionEnd  int
	intervals  []interval
	mergedInto *variable
	// counter marks a for loop's counter, which no value joins for its name alone.
	counter bool

	placement
	// pendingCopy is the assignment that a branch has yet to make to it, while those are put in order.
	pendingCopy *phiCopy
}

// merged returns the variable that is printed for v.
func (v *variable) merged() *variable {
	for v.mergedInto != nil {
		if further := v.mergedInto.mergedInto; further != nil {
			v.mergedInto = further
		}
		v = v.mergedInto
	}
	return v
}

// variableOf returns the variable that holds v, or nil.
func (f *function) variableOf(v *ir.Value) *variable {
	if variable := f.note(v).variable; variable != nil {
		return variable.merged()
	}
	return nil
}

// newVariable gives v a variable that is never merged.
func (f *function) newVariable(v *ir.Value) *variable {
	created := f.variableSlab.new()
	*created = variable{definition: v, hint: v.Name, typ: v.Type, precision: v.Precision, index: -1,
		precise: v.Flags&ir.Precise != 0, counter: f.note(v).counter}
	if v.Type.Kind == types.Pointer {
		created.typ = v.Type.Elem
	}
	f.note(v).variable = created
	return created
}

// temporary returns a new value that is read from a new variable.
func (f *function) temporary(hint string, t *types.Type, precision types.Precision) *ir.Value {
	v := f.code.NewValue(ir.OpPhi, t, 0)
	v.Name, v.Precision = hint, precision
	f.noteNewValues(nil)
	f.newVariable(v)
	return v
}

// assignVariables gives every stored value and phi a variable, as few as it can.
func (f *function) assignVariables() {
	var open []*variable
	f.createVariables(&ir.Region{Params: f.code.Params, Values: f.code.Body.Values}, &open)
	l := f.findLiveness()
	for _, d := range l.switches {
		f.mergeCaseParams(d)
	}
	slices.SortStableFunc(l.affinities, func(a, b affinity) int { return b.weight - a.weight })
	for _, a := range l.affinities {
		// A counter starts as a copy, so that the loop can declare it.
		if !a.to.counter || a.from.index > a.to.index || a.from.hint == a.to.hint || a.from.hint == "" {
			f.merge(a.to, a.from)
		}
	}
	f.mergeNamesakes()
}

// createVariables walks a region. open lists the variables of the regions around it.
func (f *function) createVariables(r *ir.Region, open *[]*variable) {
	outer := len(*open)
	create := func(values ...*ir.Value) {
		for _, v := range values {
			created := f.newVariable(v)
			if isPair(v) {
				created.typ, created.second = v.Type.Member(0), &variable{definition: v, typ: v.Type.Member(1), precision: v.Precision, index: -1}
			} else if v.Type.Kind != types.Pointer {
				created.index = len(f.variables)
				f.variables, *open = append(f.variables, created), append(*open, created)
			}
		}
	}
	create(r.Params...)
	for _, v := range r.Values {
		switch n := f.note(v); {
		case n.role == stored:
			create(v)
		case v.Op.Is(ir.OwnsRegions):
			n.flow.firstVariable = len(f.variables)
			for _, inner := range v.Control().Regions {
				f.createVariables(inner, open)
			}
			create(v.Control().Results...)
		case n.role == restated && n.mentions > 0 && v.Op == ir.OpExtract && isPair(v.Args[0]):
			result := f.pairResult(v)
			result.hint, result.precision = cmp.Or(result.hint, v.Name), max(result.precision, v.Precision)
		}
	}
	for _, v := range (*open)[outer:] {
		v.regionEnd = len(f.variables)
	}
	*open = (*open)[:outer]
}

// pairResult returns the variable that an Extract from an op with two results names.
func (f *function) pairResult(extract *ir.Value) *variable {
	first := f.note(extract.Args[0]).variable
	if extract.Imm == 0 {
		return first
	}
	return first.second
}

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
	if a, b = a.merged(), b.merged(); a == b {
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

func (v *variable) addIntervals(others []interval) {
	for _, other := range others {
		v.intervals = slices.Insert(v.intervals, v.firstAfter(other.from), other)
	}
}

// slab allocates values of one type many at a time.
type slab[T any] []T

func (s *slab[T]) new() *T {
	if len(*s) == 0 {
		*s = make([]T, 32)
	}
	first := &(*s)[0]
	*s = (*s)[1:]
	return first
}
