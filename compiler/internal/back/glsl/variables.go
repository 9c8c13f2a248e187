package glsl

import (
	"cmp"
	"slices"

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
	created := f.variableArena.New(variable{definition: v, hint: v.Name, typ: v.Type, precision: v.Precision, index: -1,
		precise: v.Flags&ir.Precise != 0, counter: f.note(v).counter})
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
				created.index, created.intervals = len(f.variables), f.intervalArena.List(2)[:0]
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

// fallbackName names a variable that the author did not.
func (v *variable) fallbackName() string {
	switch {
	case v.counter:
		return "i"
	case v.definition.Op == ir.OpParam:
		return "arg"
	case v.definition.Op == ir.OpSample || v.definition.Op == ir.OpImageLoad:
		return "texel"
	case v.typ == types.BoolType:
		return "cond"
	}
	return "tmp"
}
