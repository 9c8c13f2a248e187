package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
)

// linkName is what messages call a shader that came from a link.
const linkName = "<link>"

// shaderFlags are the flags of every command that compiles a shader.
type shaderFlags struct {
	std console
	// program holds what the flags say, which overrides what a link or project file does.
	program                   project.Program
	level                     int
	defines, includeDirs      []string
	verify, filterInactive    bool
	obfuscate, withDebugLines bool
	oneOutput                 bool
	// vertex is the shader to link the next one with.
	vertex *pipeline.Compilation
}

func newShaderFlags(flags *pflag.FlagSet, std console) *shaderFlags {
	s := &shaderFlags{std: std}
	p, o := &s.program, &s.program.Options
	flags.StringVar(&p.Language, "lang", "", "the input's `language`: glsl, hlsl, spirv or ir (default: by extension or magic number)")
	flags.StringVar(&p.Stage, "stage", "", "the `stage`: vert, tesc, tese, geom, frag or comp (default: by extension, else frag)")
	flags.StringVar(&p.Entry, "entry", "", "the entry point's `name` (default: main)")
	flags.StringVar(&o.Env, "env", "", "whose `rules` apply: opengl or vulkan (default: vulkan where the source needs it)")
	flags.StringVar((*string)(&p.Convention), "convention", "", "the `host` that the shader was written for: plain, shadertoy, glslcanvas, sandbox or transition (default: detected)")
	flags.StringArrayVarP(&s.defines, "define", "D", nil, "define a macro, as `NAME=VALUE`")
	flags.StringArrayVarP(&s.includeDirs, "include", "I", nil, "look for #include files in `DIR` too")
	flags.StringVar(&o.GLSLVersion, "glsl-version", "", "the `version` to regenerate, such as 100, 300es or 450 (default: the source's)")
	flags.StringVar(&o.Target, "target", "", "the `machine` that Bottom IR is made for: vector, scalar, minimal or physical (default: vector)")
	flags.IntVarP(&s.level, "optimize", "O", 1, "`level` 0 does only what a back end needs")
	flags.StringSliceVar(&o.Enable, "enable", nil, "run a `pass`, or set a target switch")
	flags.StringSliceVar(&o.Disable, "disable", nil, "skip a `pass`, or clear a target switch")
	flags.BoolVar(&o.FastMath, "fast-math", false, "allow rewrites that change floating-point results")
	flags.BoolVar(&s.filterInactive, "filter-inactive", false, "drop interface variables that the optimised shader does not use")
	flags.BoolVar(&s.obfuscate, "obfuscate", false, "print GLSL with short names and no spare white space")
	flags.BoolVarP(&s.withDebugLines, "debug-lines", "g", false, "put OpLine in SPIR-V")
	flags.BoolVar(&s.verify, "verify", false, "check the IR after every pass")
	return s
}

// load reads the document that an argument stands for: a shader or project file, - for standard input, or a link.
// The flags are applied to it. The name is the one for messages.
func (s *shaderFlags) load(argument string) (doc *project.Document, name string, err error) {
	if doc, name, err = s.read(argument); err != nil {
		return nil, "", err
	}
	p, o, given := &doc.Program, &doc.Options, &s.program.Options
	language, stage := pipeline.Detect(name, p.Source)
	p.Language, p.Stage = cmp.Or(s.program.Language, p.Language, language), cmp.Or(s.program.Stage, p.Stage, stage)
	if p.Language == pipeline.SPIRV && p.Binary == nil {
		p.Source, p.Binary = "", []byte(p.Source)
	}
	p.Entry, p.Convention = cmp.Or(s.program.Entry, p.Entry), cmp.Or(s.program.Convention, p.Convention)
	o.Env, o.GLSLVersion, o.Target = cmp.Or(given.Env, o.Env), cmp.Or(given.GLSLVersion, o.GLSLVersion), cmp.Or(given.Target, o.Target)
	o.O0, o.FastMath = o.O0 || s.level == 0, o.FastMath || given.FastMath
	o.Enable, o.Disable = append(o.Enable, given.Enable...), append(o.Disable, given.Disable...)
	for _, define := range s.defines {
		macro, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		project.Put(&o.Defines, macro, value)
	}
	return doc, name, nil
}

func (s *shaderFlags) read(argument string) (*project.Document, string, error) {
	if argument == "-" {
		text, err := readSource(s.std.in)
		return documentOf(text), "<stdin>", err
	}
	isProject, readFile := project.IsFile(argument), readSourceFile
	if isProject {
		readFile = readProjectFile
	}
	text, err := readFile(argument)
	switch {
	case err != nil && strings.Contains(argument, "#"):
		doc, err := project.DecodeLink(argument)
		return doc, linkName, err
	case err == nil && isProject:
		doc, err := project.DecodeFile(text)
		return doc, argument, err
	}
	return documentOf(text), argument, err
}

func documentOf(source string) *project.Document {
	return &project.Document{Program: project.Program{Source: source}}
}

// start runs the front end on the shader that an argument stands for, and prints what it says.
func (s *shaderFlags) start(argument string) (*pipeline.Compilation, error) {
	doc, name, err := s.load(argument)
	if err != nil {
		return nil, err
	}
	return s.startDocument(doc, name)
}

// startDocument is start for a document that was loaded already.
func (s *shaderFlags) startDocument(doc *project.Document, name string) (*pipeline.Compilation, error) {
	config, err := pipeline.ConfigOfFile(name, doc.Program)
	if err != nil {
		return nil, err
	}
	config.Obfuscate, config.DebugLines, config.Vertex = s.obfuscate, s.withDebugLines, s.vertex
	config.OneOutput = s.oneOutput
	config.Passes.Verify, config.Passes.FilterInactive = s.verify, s.filterInactive
	// Someone else's link does not get to read this machine's files.
	if name != linkName {
		config.Include = s.include
	}
	c, err := pipeline.Start(config)
	if err != nil {
		return nil, err
	}
	return c, s.report(c, c.Report)
}

// report prints a stage's diagnostics, and returns its failure.
func (s *shaderFlags) report(c *pipeline.Compilation, report pipeline.Report) error {
	for _, d := range report.Diagnostics {
		fmt.Fprint(s.std.err, c.Sources.Render(d))
	}
	switch {
	case report.Fault != nil:
		return failure{exitInternal, fmt.Errorf("internal compiler error, please report it: %w", report.Fault)}
	case report.Failed():
		return failure{code: exitShader}
	}
	return nil
}

// include looks beside the including file, and then in each -I directory.
func (s *shaderFlags) include(name, from string) (path, text string, err error) {
	dirs := append([]string{filepath.Dir(from)}, s.includeDirs...)
	for _, dir := range dirs {
		path = filepath.Join(dir, name)
		if text, err := readSourceFile(path); !os.IsNotExist(err) {
			return path, text, err
		}
	}
	return "", "", fmt.Errorf("it is not in %s", strings.Join(dirs, " or "))
}
