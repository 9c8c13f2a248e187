package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Shader is a shader file of the project.
type Shader struct {
	Name, Text string
	Stage      types.Stage
}

// Root returns the directory that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the test does not run inside the module", err)
	return ""
}

// Shaders returns the files that match a pattern under the root, and fails the test if there are none.
// The extension gives the stage, which is otherwise the fragment stage.
func Shaders(t testing.TB, pattern string) []Shader {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(Root(t), pattern))
	if len(paths) == 0 {
		t.Fatal("no shader matches", pattern)
	}
	shaders := make([]Shader, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		stage, known := types.StageNamed(strings.TrimPrefix(filepath.Ext(path), "."))
		if !known {
			stage = types.Fragment
		}
		shaders[i] = Shader{filepath.Base(path), string(text), stage}
	}
	return shaders
}

// Pitfalls returns the shaders that each stand for a way in which compilers miscompile.
func Pitfalls(t testing.TB) []Shader { return Shaders(t, "compiler/testdata/pitfalls/*.frag") }
