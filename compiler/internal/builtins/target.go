// Package builtins knows what each version of GLSL predefines: words, types, functions, variables and
// extensions. The facts are rows in definitions/, which go generate turns into static arrays. A row
// that is unavailable stays in its table, so that an error can say what would enable it, and the
// same rows give the GLSL back end its spellings and the editor its completions.
package builtins

//go:generate go run ./generate tables_generated.go

import (
	"iter"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Target is all that decides what is available at a point in a shader. NewTarget makes one.
type Target struct {
	Version    types.Version
	Stage      types.Stage
	Env        types.Env
	Extensions ExtensionSet

	versionBit versionSet
}

// NewTarget returns the state at the start of a source, where rectangle textures need no #extension.
func NewTarget(version types.Version, stage types.Stage, env types.Env) *Target {
	t := &Target{Version: version, Stage: stage, Env: env, versionBit: versionBit(version)}
	if !version.IsES() {
		t.Enable(ARB_texture_rectangle)
	}
	return t
}

// Extension is a GLSL extension that the compiler supports.
type Extension uint8

// ExtensionSet has a bit for each extension.
type ExtensionSet [2]uint64

// Has reports whether the set holds the extension.
func (s ExtensionSet) Has(e Extension) bool { return s[e/64]&(1<<(e%64)) != 0 }

type extensionRow struct {
	name     string
	versions versionSet
	implies  []Extension
}

// ExtensionNamed finds an extension by its whole name, such as "GL_EXT_frag_depth".
func ExtensionNamed(name string) (Extension, bool) {
	index, found := slices.BinarySearchFunc(extensionRows[1:], name, func(row extensionRow, name string) int {
		return strings.Compare(row.name, name)
	})
	if !found {
		return noExtension, false
	}
	return Extension(index + 1), true
}

// AllExtensions yields the extensions in the order of their names.
func AllExtensions() iter.Seq[Extension] {
	return func(yield func(Extension) bool) {
		for e := noExtension + 1; e < extensionCount && yield(e); e++ {
		}
	}
}

func (e Extension) String() string { return extensionRows[e].name }

// OfferedIn reports whether a version can enable the extension.
func (e Extension) OfferedIn(version types.Version) bool {
	return extensionRows[e].versions&versionBit(version) != 0
}

// Enable turns an extension on, with those that it implies.
func (t *Target) Enable(e Extension) {
	t.Extensions[e/64] |= 1 << (e % 64)
	for _, implied := range extensionRows[e].implies {
		t.Enable(implied)
	}
}

// Disable turns an extension off, with those that it implies.
func (t *Target) Disable(e Extension) {
	t.Extensions[e/64] &^= 1 << (e % 64)
	for _, implied := range extensionRows[e].implies {
		t.Disable(implied)
	}
}

// Has reports whether any of the extensions is on.
func (t *Target) Has(extensions ...Extension) bool {
	return slices.ContainsFunc(extensions, t.Extensions.Has)
}
