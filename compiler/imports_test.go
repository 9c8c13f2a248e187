package compiler_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/testkit"
)

const module = "github.com/selenite/selenite/"

// layers lists directories from the bottom up. A package imports from lower layers, and from its own.
var layers = [][]string{
	{"internal"},
	{"compiler/internal/arena", "compiler/internal/diag", "compiler/internal/types"},
	{"compiler/internal/ir", "compiler/internal/eval", "compiler/internal/builtins", "compiler/internal/gla", "compiler/internal/spv"},
	{"compiler/internal/front", "compiler/internal/passes", "compiler/internal/back", "compiler/internal/interp"},
	{"compiler/internal/pipeline", "compiler/internal/assist/warn"},
	{"compiler"},
	{"compiler/cmd", "wasm", "scripts"},
}

// independent is the layer whose directories never import each other.
const independent = 3

// place returns the layer of a package, and the longest directory in layers that holds it.
func place(pkg string) (layer int, dir string) {
	for i, dirs := range layers {
		for _, d := range dirs {
			if strings.HasPrefix(pkg+"/", d+"/") && len(d) > len(dir) {
				layer, dir = i, d
			}
		}
	}
	return layer, dir
}

func TestImportsPointOneWay(t *testing.T) {
	root, checked := testkit.Root(t), 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"node_modules", "build", "testdata", ".git"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(root, path)
		layer, dir := place(filepath.ToSlash(filepath.Dir(name)))
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			itsLayer, itsDir := place(imported)
			if ours && (itsLayer > layer || layer == independent && itsLayer == layer && itsDir != dir) {
				t.Errorf("%s must not import %s", name, imported)
			}
			if imported == "syscall/js" && dir != "wasm" && dir != "scripts" {
				t.Errorf("%s must be plain Go", name)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatal("no imports were checked:", err)
	}
}
