package builtins

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Availability says where a row exists: wherever any of its clauses holds. The zero value is nowhere.
type Availability uint16

// clause holds when the version, stage and environment are in its sets, and its extensions are all on.
type clause struct {
	versions     versionSet
	stages, envs uint8
	extensions   [3]Extension
}

// versionSet has a bit for each entry of versions.
type versionSet uint32

func versionBit(version types.Version) versionSet {
	if version.Profile == types.Core {
		version.Profile = types.NoProfile
	}
	index := slices.Index(versions[:], version)
	if index < 0 {
		return 0
	}
	return 1 << index
}

// point is a Target in the form that clauses test.
type point struct {
	version    versionSet
	stage, env uint8
	extensions ExtensionSet
}

func (t *Target) point() point {
	return point{t.versionBit, 1 << t.Stage, 1 << max(t.Env, types.OpenGL), t.Extensions}
}

func (a Availability) clauses() []clause { return clauses[firstClauses[a]:firstClauses[a+1]] }

// Holds reports whether the row is available.
func (a Availability) Holds(t *Target) bool { return a.holdsAt(t.point()) }

func (a Availability) holdsAt(p point) bool {
	ways := a.clauses()
	for i := range ways {
		if ways[i].reaches(p) && ways[i].lacks(p) == 0 {
			return true
		}
	}
	return false
}

// reaches reports whether the clause holds once its extensions are on.
func (c *clause) reaches(p point) bool {
	return c.versions&p.version != 0 && c.stages&p.stage != 0 && c.envs&p.env != 0
}

// lacks counts the clause's extensions that are off.
func (c *clause) lacks(p point) (count int) {
	for _, e := range c.needs() {
		if !p.extensions.Has(e) {
			count++
		}
	}
	return count
}

func (c *clause) needs() []Extension {
	count := 0
	for count < len(c.extensions) && c.extensions[count] != noExtension {
		count++
	}
	return c.extensions[:count:count]
}
