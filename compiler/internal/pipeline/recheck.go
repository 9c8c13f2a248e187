package pipeline

import (
	"slices"
	"strings"

	printer "github.com/selenite/selenite/compiler/internal/back/glsl"
	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// recheck holds the GLSL printed from SPIR-V or LLVM text to GLSL's rules. Those inputs have met no
// checker, and can say much that GLSL forbids: two outputs at one location, a bool input, a store to a
// readonly buffer. The GLSL front end knows all such rules, so the readers do not restate them.
func (c *Compilation) recheck(printed ir.Listing, output printer.Options) Report {
	if c.Config.Language != SPIRV && c.Config.Language != IR || EnablesUnknownExtension(printed.Text) {
		return Report{}
	}
	return c.run(func(diags *diag.List) error {
		var sources diag.Sources
		var found diag.List
		file := sources.Add("output", printed.Text)
		input := preprocess.Input{Sources: &sources, Parts: []*diag.File{file}}
		if glsl.Check(glsl.Options{Input: input, Stage: c.Top.Stage, Env: output.Resolved(c.Top).Env}, &found) != nil {
			return nil
		}
		first := found.Items[slices.IndexFunc(found.Items, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
		line := sources.Position(first.Span.Start).PhysicalLine
		shown := file.LineSpan(line)
		diags.Errorf(c.originOf(printed, line), "the module breaks a rule of GLSL: %s", first.Message).
			Note("the GLSL would be: %.160s", strings.TrimSpace(file.Text[file.Offset(shown.Start):file.Offset(shown.End)]))
		return nil
	})
}

// EnablesUnknownExtension reports whether printed GLSL goes beyond what the front end reads.
func EnablesUnknownExtension(text string) bool {
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			break
		}
		if rest, enables := strings.CutPrefix(line, "#extension "); enables {
			name, _, _ := strings.Cut(rest, " ")
			if _, known := builtins.ExtensionNamed(name); !known {
				return true
			}
		}
	}
	return false
}

// originOf returns the source of a printed line, or else of the nearest line above, or else the entry point.
func (c *Compilation) originOf(printed ir.Listing, line int) diag.Span {
	for _, mark := range slices.Backward(printed.Marks) {
		if int(mark.Line) <= line {
			return mark.Span
		}
	}
	return c.Top.Location(c.Top.Entry().Loc).Span
}
