package pipeline

import (
	"encoding/json"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
)

// Emitter makes one form of output, as the bytes of a file.
type Emitter struct {
	Name string
	Emit func(c *Compilation) (string, Report)
}

// Emitters are the values of --emit. The first is the default.
var Emitters = []Emitter{
	{"glsl", emitGLSL},
	{"spirv", emitSPIRV},
	{"spirv-text", emitSPIRVText},
	{"top", emitTop},
	{"bottom", emitBottom},
	{"ast", emitTree},
	{"reflect", emitReflection},
	{"passes", emitPasses},
}

func emitGLSL(c *Compilation) (string, Report) {
	output, report := c.GLSL(c.Output())
	return output.Text, report
}

func emitSPIRV(c *Compilation) (string, Report) {
	binary, report := c.SPIRV()
	if report.Failed() {
		return "", report
	}
	return string(binary.Bytes()), report
}

func emitSPIRVText(c *Compilation) (string, Report) {
	binary, report := c.SPIRV()
	if report.Failed() {
		return "", report
	}
	return binary.Listing().Text, report
}

func emitTop(c *Compilation) (string, Report) {
	listing, report := c.LLVM(c.Top)
	return listing.Text, report
}

func emitBottom(c *Compilation) (string, Report) {
	bottom, report := c.Bottom(c.Output())
	if report.Failed() {
		return "", report
	}
	listing, printing := c.LLVM(bottom)
	report.Add(printing)
	return listing.Text, report
}

func emitTree(c *Compilation) (text string, report Report) {
	report = c.run(func(diags *diag.List) error {
		if c.Tree == nil {
			diags.Errorf(diag.Span{}, "only GLSL and HLSL have a syntax tree")
		} else {
			text = tree.Print(c.Tree).Text
		}
		return nil
	})
	return text, report
}

// emitReflection prints the GLSL only to learn its names, so what that version cannot express is no error here.
func emitReflection(c *Compilation) (string, Report) {
	bottom, report := c.Bottom(c.Output())
	if report.Failed() {
		return "", report
	}
	output, printing := c.PrintGLSL(bottom, c.Output())
	text, err := json.MarshalIndent(reflection.Of(bottom, output.Renamed), "", "  ")
	report.Add(Report{Fault: printing.Fault})
	report.Add(Report{Fault: err})
	return string(text) + "\n", report
}

func emitPasses(c *Compilation) (string, Report) {
	var out strings.Builder
	var report Report
	show := func(title string, m *ir.Module) {
		listing, printing := c.LLVM(m)
		report.Add(printing)
		out.WriteString("; *** " + title + " ***\n" + listing.Text + "\n")
	}
	show("Top IR", c.Top)
	options := c.PassOptions(c.Output())
	options.After = func(step passes.Step, m *ir.Module) {
		if step.Changed {
			show("After "+step.Name, m)
		} else {
			out.WriteString("; *** After " + step.Name + ": no change ***\n\n")
		}
	}
	_, optimizing := c.Optimize(options)
	report.Add(optimizing)
	return out.String(), report
}
