package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
)

// The input languages.
const (
	GLSL  = "glsl"
	HLSL  = "hlsl"
	SPIRV = "spirv"
	IR    = "ir"
)

// GLSLVersions lists the versions to offer for output, as Config.Version spells them.
var GLSLVersions = []string{"100", "300es", "310es", "320es", "120", "130", "140", "150", "330", "400", "410", "420", "430", "440", "450", "460"}

// Part is one text of a shader. Parts are read in order, and each ends a line.
type Part struct {
	Name, Text string
	// Wrapper marks text that a host adds around the user's.
	Wrapper bool
}

// Config says what to compile and how. Its strings are as on the command line; an empty one has the default.
type Config struct {
	Parts []Part
	// Anchor is the offset in the last of the user's parts to blame for a problem in a wrapper.
	Anchor int

	// Vertex, if set, is the vertex shader to link this fragment shader with, before either is optimised.
	Vertex *Compilation

	Language, Stage, Entry, Env string
	// Defines are NAME or NAME=VALUE.
	Defines []string
	// Include finds the file that an #include in the file from names.
	Include func(name, from string) (path, text string, err error)

	Version, Target string
	// Passes steers the optimiser. Its Target is filled in for each back end.
	Passes    passes.Options
	Obfuscate bool
	// OneOutput promises that one Emitter is all that will run, so the passes need not work on a copy of Top.
	OneOutput bool
	// DebugLines puts OpLine in SPIR-V.
	DebugLines bool
}

// ConfigOf returns the configuration for one shader of a program. The Main tab is called name, and
// the others by their titles.
func ConfigOf(program *project.Program, unit *project.Unit, name string) Config {
	o := &program.Options
	config := Config{
		Anchor: unit.Anchor, Language: unit.Language, Stage: unit.Stage, Entry: program.Entry, Env: o.Env,
		Version: o.GLSLVersion, Target: o.Target,
		Passes: passes.Options{NoOptimize: o.O0, FastMath: o.FastMath, Enable: o.Enable, Disable: o.Disable},
	}
	for _, macro := range slices.Sorted(maps.Keys(o.Defines)) {
		config.Defines = append(config.Defines, macro+"="+o.Defines[macro])
	}
	if unit.Define != "" {
		config.Defines = append(config.Defines, unit.Define)
	}
	for _, part := range unit.Parts {
		names := map[project.Tab]string{project.Main: name, "": "wrapper"}
		config.Parts = append(config.Parts, Part{cmp.Or(names[part.Tab], part.Tab.Title()), part.Text, part.Tab == ""})
	}
	return config
}

// ConfigOfFile returns the configuration for the Main tab of a program that came from a file, whose
// name gives the language and stage that the program leaves open.
func ConfigOfFile(name string, program project.Program) (Config, error) {
	if program.Convention != "" && !slices.Contains(project.Conventions, program.Convention) {
		return Config{}, unknown("convention", string(program.Convention), strings.Trim(fmt.Sprint(project.Conventions), "[]"))
	}
	language, stage := Detect(name, program.Source)
	program.Language, program.Stage = cmp.Or(program.Language, language), cmp.Or(program.Stage, stage)
	return ConfigOf(&program, program.MainUnit(), name), nil
}

// Detect returns the language and the stage that a file's name and first bytes suggest.
func Detect(name, text string) (language, stage string) {
	language, stage = GLSL, types.Fragment.Extension()
	name = strings.ToLower(path.Base(name))
	for _, extension := range strings.Split(name, ".")[1:] {
		if _, isStage := types.StageNamed(extension); isStage {
			stage = extension
		}
	}
	switch extension := path.Ext(name); {
	case extension == ".spv" || spv.HasMagic(text):
		language = SPIRV
	case extension == ".hlsl":
		language = HLSL
	case extension == ".ll":
		language = IR
	}
	return language, stage
}

// settings are the strings of a Config, read.
type settings struct {
	stage   types.Stage
	env     types.Env
	version types.Version
}

func (c *Config) parse() (s settings, err error) {
	var known bool
	if !slices.Contains([]string{"", GLSL, HLSL, SPIRV, IR}, c.Language) {
		return s, unknown("language", c.Language, "glsl, hlsl, spirv or ir")
	}
	if s.stage, known = types.StageNamed(cmp.Or(c.Stage, "frag")); !known {
		return s, unknown("stage", c.Stage, "vert, tesc, tese, geom, frag or comp")
	}
	if s.env, known = types.EnvNamed(c.Env); !known {
		return s, unknown("environment", c.Env, "opengl or vulkan")
	}
	if c.Version != "" {
		if s.version, known = types.ParseVersion(c.Version); !known {
			return s, unknown("GLSL version", c.Version, strings.Join(GLSLVersions, ", "))
		}
	}
	if _, known = passes.Preset(c.Target, c.Passes.Target); !known {
		return s, unknown("target", c.Target, names(passes.Targets()))
	}
	for _, name := range slices.Concat(c.Passes.Enable, c.Passes.Disable) {
		if !passes.IsName(name) {
			return s, unknown("pass", name, names(slices.Concat(passes.List(), passes.Switches())))
		}
	}
	return s, nil
}

func unknown(what, value, choices string) error {
	return fmt.Errorf("unknown %s %q; choose from %s", what, value, choices)
}

func names(list []passes.Info) string {
	all := make([]string, len(list))
	for i, info := range list {
		all[i] = info.Name
	}
	return strings.Join(all, ", ")
}
