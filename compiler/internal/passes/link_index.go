package passes

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds, for link.go, what in one shader answers to a variable of the other.

func isVarying(g *ir.Global, space types.Space) bool {
	return g.Space == space && g.Builtin == types.NotBuiltin
}

// linkName is the name by which stages know a variable: a block goes by its own, not its instance's.
func linkName(g *ir.Global) string {
	if g.IsBlock() {
		return g.Type.Innermost().Name
	}
	return g.Name
}

// location returns where a variable starts, which a block may leave to its first member.
func location(g *ir.Global) types.Optional {
	if g.IsBlock() {
		return cmp.Or(g.Type.Innermost().Fields[0].Location, g.Location)
	}
	return g.Location
}

type linkKey struct {
	name  string
	space types.Space
	block bool
}

func keyOf(g *ir.Global, space types.Space) linkKey { return linkKey{linkName(g), space, g.IsBlock()} }

// A spot is a location and the component within it.
type spot struct{ location, component int }

func spotOf(g *ir.Global) spot { return spot{location(g).Value(), g.Component.Or(0)} }

// interfaceIndex holds a shader's own variables by name, and those of its outputs that have a location by that.
type interfaceIndex struct {
	byName map[linkKey]*ir.Global
	bySpot map[spot]*ir.Global
}

func indexInterface(m *ir.Module) interfaceIndex {
	index := interfaceIndex{map[linkKey]*ir.Global{}, map[spot]*ir.Global{}}
	// Of two that are alike, the first counts.
	for _, g := range slices.Backward(m.Globals) {
		if g.Builtin == types.NotBuiltin {
			index.byName[keyOf(g, g.Space)] = g
		}
		if isVarying(g, types.Output) && location(g).IsSet() {
			index.bySpot[spotOf(g)] = g
		}
	}
	return index
}

// outputFor returns the output that feeds an input, or nil. Names count only where either has no location.
func (index interfaceIndex) outputFor(in *ir.Global) *ir.Global {
	located, named := index.bySpot[spotOf(in)], index.byName[keyOf(in, types.Output)]
	if located != nil || named == nil || location(named).IsSet() && location(in).IsSet() {
		return located
	}
	return named
}

// A locationRange runs from start to just before end.
type locationRange struct{ start, end int }

func rangeOf(g *ir.Global) locationRange {
	start := location(g).Value()
	return locationRange{start, start + g.Type.Locations(false)}
}

// locationRanges are in the order of their starts, and each ends no sooner than any before it.
type locationRanges []locationRange

func inputLocations(m *ir.Module) (all locationRanges) {
	for _, g := range m.Globals {
		if isVarying(g, types.Input) && location(g).IsSet() {
			all = append(all, rangeOf(g))
		}
	}
	slices.SortFunc(all, func(a, b locationRange) int { return a.start - b.start })
	for i := 1; i < len(all); i++ {
		all[i].end = max(all[i].end, all[i-1].end)
	}
	return all
}

// overlaps reports whether any of a variable's locations is in a range.
func (all locationRanges) overlaps(g *ir.Global) bool {
	own := rangeOf(g)
	before, _ := slices.BinarySearchFunc(all, own.end, func(r locationRange, end int) int { return r.start - end })
	return location(g).IsSet() && before > 0 && all[before-1].end > own.start
}
