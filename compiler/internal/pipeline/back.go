package pipeline

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/back/glsl"
	"github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/back/spirv"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/types"
)

// tailored is the Bottom IR for one target.
type tailored struct {
	module *ir.Module
	report Report
}

// Output returns the GLSL that the configuration asks for.
func (c *Compilation) Output() glsl.Options {
	return glsl.Options{Version: c.version, Obfuscate: c.Config.Obfuscate}
}

// WebGL2 is the GLSL that the preview runs, whatever the source's language and version.
var WebGL2 = glsl.Options{Version: types.ES300, Env: types.OpenGL}

// PassOptions returns the optimiser's options for making some GLSL.
func (c *Compilation) PassOptions(output glsl.Options) passes.Options {
	return c.passOptions(glsl.Target(c.Top, output))
}

func (c *Compilation) passOptions(backEnd ir.Target) passes.Options {
	options := c.Config.Passes
	options.Target, _ = passes.Preset(c.Config.Target, backEnd)
	return options
}

// Optimize makes Bottom IR afresh. It serves callers that watch or limit the passes.
func (c *Compilation) Optimize(options passes.Options) (*ir.Module, Report) {
	var bottom *ir.Module
	report := c.run(func(diags *diag.List) error {
		bottom = cmp.Or(c.linked, c.Top)
		if !c.Config.OneOutput {
			bottom = bottom.Clone()
		}
		return passes.Run(bottom, options, diags)
	})
	return bottom, report
}

// Bottom returns the Bottom IR from which some GLSL is printed.
func (c *Compilation) Bottom(output glsl.Options) (*ir.Module, Report) {
	return c.bottom(c.PassOptions(output))
}

func (c *Compilation) bottom(options passes.Options) (*ir.Module, Report) {
	found := c.bottoms[options.Target]
	if found == nil {
		found = new(tailored)
		found.module, found.report = c.Optimize(options)
		c.bottoms[options.Target] = found
	}
	return found.module, found.report
}

// GLSL regenerates the shader.
func (c *Compilation) GLSL(output glsl.Options) (glsl.Output, Report) {
	bottom, report := c.Bottom(output)
	if report.Failed() {
		return glsl.Output{}, report
	}
	printed, printing := c.PrintGLSL(bottom, output)
	report.Add(printing)
	if !report.Failed() {
		report.Add(c.recheck(printed.Listing, output))
	}
	return printed, report
}

// PrintGLSL prints Bottom IR that was made with PassOptions for the same output.
func (c *Compilation) PrintGLSL(bottom *ir.Module, output glsl.Options) (printed glsl.Output, report Report) {
	report = c.run(func(diags *diag.List) error {
		printed = glsl.Print(bottom, output, diags)
		return nil
	})
	return printed, report
}

// BottomForSPIRV returns the Bottom IR from which SPIR-V is assembled, which lacks nothing that an old GLSL does.
func (c *Compilation) BottomForSPIRV() (*ir.Module, Report) {
	return c.bottom(c.passOptions(ir.Target{CombinedSamplers: c.Top.Env == types.OpenGL}))
}

// SPIRV assembles the shader.
func (c *Compilation) SPIRV() (binary *spirv.Binary, report Report) {
	bottom, report := c.BottomForSPIRV()
	if report.Failed() {
		return nil, report
	}
	var options spirv.Options
	if c.Config.DebugLines {
		options.Lines = &c.Sources
	}
	report.Add(c.run(func(diags *diag.List) error {
		binary = spirv.Emit(bottom, options, diags)
		return nil
	}))
	return binary, report
}

// LLVM prints a module of any level.
func (c *Compilation) LLVM(m *ir.Module) (listing ir.Listing, report Report) {
	report = c.run(func(*diag.List) error {
		listing = llvm.Print(m)
		return nil
	})
	return listing, report
}
