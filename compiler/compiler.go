// Package compiler is Selenite's Go API. It compiles GLSL, HLSL, SPIR-V or LLVM text to the portable
// Top IR, optimises that into Bottom IR, and regenerates it as GLSL and SPIR-V.
//
// Compile keeps no state between calls, and may be called from several goroutines at once.
package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
)

// Output is a set of things to generate.
type Output uint

// The outputs. Each fills the field of its name in a Result.
const (
	GLSL Output = 1 << iota
	SPIRV
	SPIRVText
	Top
	Bottom
	AST
	Reflection
	Passes
)

// Options say what to compile and how. Strings take the values of the command line's flags, and an
// empty one has the flag's default.
type Options struct {
	// Source is the shader's text, or the bytes of a SPIR-V module.
	Source string
	// Name is the file's name. It appears in diagnostics, and its extension suggests Language and Stage.
	Name string
	// Emit is GLSL when zero.
	Emit Output

	// Language is "glsl", "hlsl", "spirv" or "ir".
	Language string
	// Stage is "vert", "tesc", "tese", "geom", "frag" or "comp".
	Stage string
	// Entry names the entry point of HLSL or SPIR-V.
	Entry string
	// Env is "opengl" or "vulkan".
	Env string
	// Convention is "plain", "shadertoy", "glslcanvas", "sandbox" or "transition"; by default it is detected.
	Convention string
	// Defines are macros and their values.
	Defines map[string]string
	// Include returns the path and text of the file that an #include in the file from names.
	// Without it, #include is an error: Compile reads no files itself.
	Include func(name, from string) (path, text string, err error)

	// GLSLVersion is the version to regenerate, such as "100", "300es" or "450".
	GLSLVersion string
	// Target is "vector", "scalar", "minimal" or "physical".
	Target string
	// NoOptimize is -O0.
	NoOptimize bool
	// Enable and Disable name passes.
	Enable, Disable []string
	FastMath        bool
	Obfuscate       bool
	FilterInactive  bool
	// Verify checks the IR after every pass.
	Verify bool
}

// Result holds the outputs that were asked for. When Err is not nil they are all empty.
type Result struct {
	GLSL      string
	SPIRV     []byte
	SPIRVText string
	// Top and Bottom are LLVM text, and Passes is the same after each pass.
	Top, Bottom, Passes string
	AST                 string
	// Reflection is JSON.
	Reflection string

	// Diagnostics are the errors and warnings about the shader.
	Diagnostics []Diagnostic
	// Err is nil on success. Otherwise it wraps ErrShader, ErrOptions or ErrInternal.
	Err error
}

// The causes of failure.
var (
	// ErrShader means that Result.Diagnostics holds an error.
	ErrShader = errors.New("invalid shader")
	// ErrOptions means that an option has a value that does not exist.
	ErrOptions = errors.New("invalid options")
	// ErrInternal means a fault of the compiler.
	ErrInternal = errors.New("internal compiler error")
)

// Compile compiles one shader.
func Compile(options Options) Result {
	c, err := options.start()
	if err != nil {
		return Result{Err: fmt.Errorf("%w: %w", ErrOptions, err)}
	}
	var result Result
	var binary string
	// These are in the order of the Output bits, which is that of the emitters.
	fields := []*string{&result.GLSL, &binary, &result.SPIRVText, &result.Top, &result.Bottom, &result.AST, &result.Reflection, &result.Passes}
	report := c.Report
	for i, field := range fields {
		if cmp.Or(options.Emit, GLSL)&(1<<i) != 0 && !report.Failed() {
			text, emitting := pipeline.Emitters[i].Emit(c)
			*field = text
			report.Add(emitting)
		}
	}
	diagnostics := publicDiagnostics(&c.Sources, report.Diagnostics)
	switch {
	case report.Fault != nil:
		return Result{Diagnostics: diagnostics, Err: fmt.Errorf("%w: %w", ErrInternal, report.Fault)}
	case report.Failed():
		return Result{Diagnostics: diagnostics, Err: fmt.Errorf("%w: %s", ErrShader, firstError(diagnostics))}
	case binary != "":
		result.SPIRV = []byte(binary)
	}
	result.Diagnostics = diagnostics
	return result
}

func (o *Options) start() (*pipeline.Compilation, error) {
	config, err := pipeline.ConfigOfFile(cmp.Or(o.Name, "shader"), project.Program{
		Source: o.Source, Language: o.Language, Stage: o.Stage, Entry: o.Entry, Convention: project.Convention(o.Convention),
		Options: project.Options{
			Env: o.Env, GLSLVersion: o.GLSLVersion, Target: o.Target, O0: o.NoOptimize, FastMath: o.FastMath,
			Enable: o.Enable, Disable: o.Disable, Defines: o.Defines,
		},
	})
	if err != nil {
		return nil, err
	}
	config.Include, config.Obfuscate, config.OneOutput = o.Include, o.Obfuscate, bits.OnesCount(uint(o.Emit)) <= 1
	config.Passes.FilterInactive, config.Passes.Verify = o.FilterInactive, o.Verify
	return pipeline.Start(config)
}
