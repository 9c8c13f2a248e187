package builtins

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Hint says what would make the row available, in words that follow "needs".
func (a Availability) Hint(t *Target) string { return t.hint(a.clauses()) }

// WhatEnables says what would make a function, variable, type or keyword available, in words that
// follow "needs". It is empty when the name is available already, or is nowhere.
func (t *Target) WhatEnables(name string) string {
	var ways []clause
	for _, f := range Overloads(name) {
		ways = append(ways, f.Availability.clauses()...)
	}
	for _, when := range availabilitiesOf(name) {
		ways = append(ways, when.clauses()...)
	}
	return t.hint(ways)
}

// hint lists the ways that ask for the least change.
func (t *Target) hint(ways []clause) string {
	// Of ways that ask for as much, those without an extension come first.
	ways = slices.SortedStableFunc(slices.Values(ways), func(a, b clause) int { return len(a.needs()) - len(b.needs()) })
	var best []string
	least := 0
	for i := range ways {
		changes, cost := t.changesFor(&ways[i])
		if i == 0 || cost < least {
			best, least = nil, cost
		}
		if text := strings.Join(changes, " and "); cost == least && !slices.Contains(best, text) {
			best = append(best, text)
		}
	}
	const mostShown = 4
	return strings.Join(best[:min(len(best), mostShown)], ", or ")
}

func (t *Target) changesFor(c *clause) (changes []string, cost int) {
	p := t.point()
	if c.stages&p.stage == 0 {
		changes = append(changes, describeStages(c.stages))
	}
	if c.envs&p.env == 0 {
		other := "Vulkan"
		if t.Env == types.Vulkan {
			other = "OpenGL rather than Vulkan"
		}
		changes = append(changes, other)
	}
	if c.versions&p.version == 0 {
		version := nearestVersion(c.versions, t.Version)
		changes = append(changes, describeVersion(version, t.Version))
		if version.IsES() != t.Version.IsES() {
			cost++
		}
	}
	for _, e := range c.needs() {
		if !t.Has(e) {
			changes = append(changes, "#extension "+e.String())
		}
	}
	return changes, cost + len(changes)
}

func describeStages(set uint8) string {
	var names []string
	for stage := types.Vertex; stage <= types.Compute; stage++ {
		if set&(1<<stage) != 0 {
			names = append(names, stage.String())
		}
	}
	last := len(names) - 1
	if last == 0 {
		return "a " + names[0] + " shader"
	}
	return "a " + strings.Join(names[:last], ", ") + " or " + names[last] + " shader"
}

// nearestVersion prefers the same family, and then the closest number.
func nearestVersion(set versionSet, from types.Version) (nearest types.Version) {
	distance := func(v types.Version) int {
		const otherFamily = 1000
		if v.IsES() != from.IsES() {
			return otherFamily + v.Number
		}
		return max(v.Number-from.Number, from.Number-v.Number)
	}
	for i, version := range versions {
		if set&(1<<i) != 0 && (nearest.Number == 0 || distance(version) < distance(nearest)) {
			nearest = version
		}
	}
	return nearest
}

func describeVersion(v, from types.Version) string {
	switch {
	case v.Profile == types.Compatibility && v.Number == from.Number:
		return "the compatibility profile"
	case from.IsES() && !v.IsES():
		return "desktop " + v.Title()
	}
	return v.Title()
}
