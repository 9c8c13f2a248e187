package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func init() {
	commands[""] = command{
		usage: "[flags] FILE",
		summary: "Compiles a GLSL, HLSL, SPIR-V or LLVM shader. FILE may be - or a playground link.\n" +
			"Given a vertex and a fragment file, it links them and prints both, or the one that --stage names.",
		setup: setupCompile,
	}
}

func setupCompile(flags *pflag.FlagSet, std console) func([]string) error {
	var forms []string
	for _, emitter := range pipeline.Emitters {
		forms = append(forms, emitter.Name)
	}
	form := flags.String("emit", forms[0], "the `form` of the output: "+strings.Join(forms, ", "))
	path := flags.StringP("output", "o", "", "write to `PATH`, which a failure leaves untouched (default: standard output)")
	shader := newShaderFlags(flags, std)
	listPasses := flags.Bool("list-passes", false, "describe the passes, target switches and targets")
	version := flags.Bool("version", false, "print the version")
	return func(args []string) error {
		emitter := slices.Index(forms, *form)
		switch {
		case *version:
			_, err := fmt.Fprintln(std.out, "selenite", pipeline.Version)
			return err
		case *listPasses:
			return printPasses(std.out)
		case emitter < 0:
			return fmt.Errorf("unknown form %q; choose from %s", *form, strings.Join(forms, ", "))
		case len(args) == 0 || len(args) > 2:
			return errors.New("name one shader, or a vertex and a fragment shader; see selenite --help")
		}
		output, err := compileFiles(shader, pipeline.Emitters[emitter], args)
		if err != nil {
			return err
		}
		return writeOutput(std, *path, output)
	}
}

func compileFiles(shader *shaderFlags, emitter pipeline.Emitter, files []string) (string, error) {
	compilations, err := startFiles(shader, files)
	if err != nil {
		return "", err
	}
	if len(compilations) > 1 && emitter.Name == "spirv" {
		return "", errors.New("a SPIR-V binary holds one of the two shaders; choose it with --stage")
	}
	var outputs []string
	for _, c := range compilations {
		output, report := emitter.Emit(c)
		if err := shader.report(c, report); err != nil {
			return "", err
		}
		outputs = append(outputs, output)
	}
	return strings.Join(outputs, "\n"), nil
}

// startFiles returns the compilations whose output is wanted.
func startFiles(shader *shaderFlags, files []string) ([]*pipeline.Compilation, error) {
	if len(files) == 2 {
		return startLinked(*shader, files)
	}
	shader.oneOutput = true
	c, err := shader.start(files[0])
	return []*pipeline.Compilation{c}, err
}

// startLinked takes a copy of the flags, since here --stage chooses an output and the names give the stages.
func startLinked(shader shaderFlags, files []string) ([]*pipeline.Compilation, error) {
	wanted := shader.program.Stage
	if !slices.Contains([]string{"", "vert", "frag"}, wanted) {
		return nil, errors.New("with two shaders, --stage chooses the one to print: vert or frag")
	}
	shader.program.Stage = ""
	if _, stage := pipeline.Detect(files[1], ""); stage == "vert" {
		files = []string{files[1], files[0]}
	}
	var compilations []*pipeline.Compilation
	for _, file := range files {
		c, err := shader.start(file)
		if err != nil {
			return nil, err
		}
		shader.vertex = c
		if wanted == "" || wanted == c.Top.Stage.Extension() {
			compilations = append(compilations, c)
		}
	}
	return compilations, nil
}
