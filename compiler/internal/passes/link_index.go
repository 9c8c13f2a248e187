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

// locationRanges holds, each in order, where some runs of locations start and where they have ended.
type locationRanges struct{ starts, ends []int }

func rangeOf(g *ir.Global) (start, end int) {
	start = location(g).Value()
	return start, start + g.Type.Locations(false)
}

func inputLocations(m *ir.Module) (all locationRanges) {
	for _, g := range m.Globals {
		if isVarying(g, types.Input) && location(g).IsSet() {
			start, end := rangeOf(g)
			all.starts, all.ends = append(all.starts, start), append(all.ends, end)
		}
	}
	slices.Sort(all.starts)
	slices.Sort(all.ends)
	return all
}

// overlaps reports whether a run starts before the end of a variable, and has not ended by its start.
func (all locationRanges) overlaps(g *ir.Global) bool {
	start, end := rangeOf(g)
	started, _ := slices.BinarySearch(all.starts, end)
	ended, _ := slices.BinarySearch(all.ends, start+1)
	return location(g).IsSet() && started > ended
}
