package glsl_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/back/glsl"
	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

var update = flag.Bool("update", false, "rewrite the snapshots")

// snapshots lists, for each input in testdata, the versions that are kept beside it besides its own.
var snapshots = map[string][]string{
	"fixed.vert": {"330"}, "images.comp": {"430"}, "interface.vert": nil, "march.frag": nil, "patches.tesc": {"400"},
	"strips.geom": {"320es"}, "textures.frag": nil, "vulkan.frag": {"300es"}, "webgl1.frag": {"300es"},
}

func input(t *testing.T, name string) testkit.Shader {
	return testkit.Shaders(t, "compiler/internal/back/glsl/testdata/"+name)[0]
}

func TestSnapshots(t *testing.T) {
	for name, versions := range snapshots {
		for _, version := range append(versions, "") {
			file := strings.TrimSuffix(name+"."+version, ".") + ".out"
			t.Run(file, func(t *testing.T) {
				shader, path := input(t, name), filepath.Join("testdata", file)
				got, env := regenerate(t, name, shader.Text, pipeline.Config{Version: version}), types.OpenGL
				if file == "vulkan.frag.out" {
					env = types.Vulkan
				}
				testkit.ValidateGLSL(t, got, shader.Stage, env)
				if *update {
					if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				if want, err := os.ReadFile(path); err != nil || string(want) != got {
					t.Errorf("the output differs from %s (go test -update rewrites it):\n%s", path, got)
				}
			})
		}
	}
}

func TestReflectionOfOutputIsThatOfSource(t *testing.T) {
	shaders := testkit.Pitfalls(t)
	for name := range snapshots {
		shaders = append(shaders, input(t, name))
	}
	// Built-ins come in the order of their first use, and static use goes with dead code.
	describe := func(name, text string) reflection.Reflection {
		r := reflection.Of(start(t, name, text, pipeline.Config{}).Top, nil)
		for _, list := range []*[]reflection.Variable{&r.Inputs, &r.Outputs, &r.Uniforms} {
			*list = slices.DeleteFunc(*list, func(v reflection.Variable) bool { return v.Builtin })
			for i := range *list {
				(*list)[i].StaticUse = false
			}
		}
		return r
	}
	for _, shader := range shaders {
		for _, obfuscate := range []bool{false, true} {
			output := regenerate(t, shader.Name, shader.Text, pipeline.Config{Obfuscate: obfuscate})
			if want, got := describe(shader.Name, shader.Text), describe(shader.Name, output); !reflect.DeepEqual(want, got) {
				t.Errorf("%s has the interface\n%+v\nbut its output\n%+v", shader.Name, want, got)
			}
		}
	}
}

func TestPrintingLeavesTheModuleAlone(t *testing.T) {
	for name := range snapshots {
		c := start(t, name, input(t, name).Text, pipeline.Config{})
		bottom, _ := c.Bottom(c.Output())
		before, described := bottom.String(), reflection.Of(bottom, nil)
		first, _ := c.PrintGLSL(bottom, c.Output())
		c.PrintGLSL(bottom, glsl.Options{Version: types.ES300, Obfuscate: true})
		second, _ := c.PrintGLSL(bottom, c.Output())
		if bottom.String() != before || first.Text != second.Text || !reflect.DeepEqual(described, reflection.Of(bottom, nil)) {
			t.Errorf("printing changed %s", name)
		}
	}
}

func TestMarksLeadToTheSource(t *testing.T) {
	c := start(t, "march.frag", input(t, "march.frag").Text, pipeline.Config{})
	output, _ := c.GLSL(c.Output())
	printed, written := strings.Split(output.Text, "\n"), strings.Split(c.Parts[0].Text, "\n")
	sources := map[string]string{}
	for i, mark := range output.Marks {
		if i > 0 && mark.Line < output.Marks[i-1].Line {
			t.Fatal("marks are out of order at line", mark.Line)
		}
		sources[strings.TrimSpace(printed[mark.Line-1])] += written[c.Sources.Position(mark.Span.Start).Line-1]
	}
	for line, source := range map[string]string{
		"uniform int steps;": "uniform int steps;", "t += d;": "t += d;", "if (d < 0.001) break;": "break;",
		"float d = length(p) - 1.0;": "float scene(vec3 p)",
	} {
		if !strings.Contains(sources[line], source) {
			t.Errorf("%q leads to %q, not to %q", line, sources[line], source)
		}
	}
}
