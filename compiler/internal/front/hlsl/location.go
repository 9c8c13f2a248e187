package hlsl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file gives the varyings their locations and their globals.

// locationSet says which locations are taken. Each has two places, for the two indices of a pixel shader's output.
type locationSet [2][lastLocation + 1]bool

// declareVaryings makes the globals. Locations follow declaration order, with a patch's after its
// control points', and pass over those that the source names.
func (e *entry) declareVaryings(space types.Space) {
	var plain, builtIn []*varying
	for _, v := range e.varyings {
		if v.space == space && v.builtin == types.NotBuiltin {
			e.checkPlain(v)
			plain = append(plain, v)
		} else if v.space == space {
			builtIn = append(builtIn, v)
		}
	}
	e.declareBuiltins(builtIn)
	slices.SortStableFunc(plain, func(a, b *varying) int { return cmp.Compare(a.Flags&types.Patch, b.Flags&types.Patch) })
	var taken locationSet
	next := e.claimLocations(plain, &taken)
	for _, v := range plain {
		for ; !v.Location.IsSet(); next++ {
			if places := e.placesFrom(&taken, v, next); !slices.Contains(places, true) {
				v.Location, next = types.Some(next), next+len(places)-1
			}
		}
		e.declarePlain(v)
	}
}

func (e *entry) isColour(v *varying) bool {
	return e.stage == types.Fragment && v.space == types.Output
}

func (e *entry) checkPlain(v *varying) {
	switch {
	case e.stage == types.Compute:
		e.fail(v.span, "a compute shader has no outputs")
	case e.isColour(v) && v.t.scalar.Bytes() > types.Float.Bytes():
		e.fail(v.span, "a render target cannot hold %s", v.t)
	case !e.isColour(v):
		// One struct often serves several stages, and only blending has a second source.
		v.Index = 0
	case v.Index.Or(0) > 1:
		e.fail(v.span, "the index of a render target is 0 or 1")
	}
}

// claimLocations takes the locations that the source names, and returns the first to give to the rest.
func (e *entry) claimLocations(plain []*varying, taken *locationSet) (next int) {
	for _, v := range plain {
		if v.semantic == "SV_TARGET" && e.isColour(v) {
			v.Location = types.Some(v.Location.Or(v.semanticIndex))
			next = max(next, v.Location.Value()+1)
		}
		if !v.Location.IsSet() {
			continue
		}
		places := e.placesFrom(taken, v, v.Location.Value())
		if slices.Contains(places, true) {
			e.errors.Errorf(v.span, "location %d is used twice", v.Location.Value())
		}
		for i := range places {
			places[i] = true
		}
	}
	return next
}

// placesFrom returns the part of the set that v would fill from a location on.
func (e *entry) placesFrom(taken *locationSet, v *varying, location int) []bool {
	end := location + e.locations(v)
	if end > lastLocation+1 {
		e.fail(v.span, "this would lie past location %d, which is the last", lastLocation)
	}
	return taken[v.Index.Or(0)][location:end]
}

func (e *entry) locations(v *varying) int {
	return v.t.ir.Locations(e.stage == types.Vertex && v.space == types.Input && e.unit.Module.Env == types.OpenGL)
}

func (e *entry) declarePlain(v *varying) {
	t := v.stored().ir
	if v.vertices > 0 {
		t = types.ArrayOf(t, v.vertices)
	}
	v.variable = e.addGlobal(e.uniqueName(v), t, v.space, v.span)
	g := v.variable.Global
	g.Location, g.Index, g.Stream, g.Flags = v.Location, v.Index, v.Stream, v.Flags&(types.Patch|types.Precise)
	readByPixels := e.stage == types.Fragment && v.space == types.Input
	if readByPixels || v.space == types.Output && e.stage != types.Fragment && !v.Has(types.Patch) {
		g.Interpolation = v.Interpolation
		if v.Has(types.PerSample) {
			g.Flags |= types.PerSample
		} else {
			g.Flags |= v.Flags & types.Centroid
		}
	}
	if readByPixels && v.t.scalar != types.Float {
		g.Interpolation = types.Flat
	}
}

func (e *entry) uniqueName(v *varying) string {
	base := v.space.String() + "_" + cmp.Or(v.name, strings.ToLower(strings.TrimPrefix(v.semantic, "SV_")), "value")
	name := base
	for e.names[name] > 0 {
		e.names[base]++
		name = base + "_" + strconv.Itoa(e.names[base])
	}
	e.names[name] = 1
	return name
}
