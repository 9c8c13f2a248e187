package service

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/selenite/selenite/compiler/internal/assist/editor"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// shader is one unit of a program, through its front end.
type shader struct {
	*pipeline.Compilation
	unit project.Unit
	// offsets has an entry for each of unit.Parts that has needed one.
	offsets []*offsets
	preview *webGLShader
	editor  *editor.Shader
	// disassembly is set for a SPIR-V binary.
	disassembly *disassembly
}

// shaderKey names a unit and, if it is made of edited IR, the level of that.
type shaderKey struct {
	name  string
	level project.Tab
}

// shader compiles a unit, unless the last one of its name was the same.
// The error is for options that make no sense, as a link may hold.
func (s *Service) shader(program *project.Program, unit *project.Unit) (*shader, error) {
	config := pipeline.ConfigOf(program, unit, project.Main.Title())
	if unit.Tab != project.Main || unit.Replaces != nil {
		config.Entry = ""
	}
	key := shaderKey{unit.Name, ""}
	if unit.Replaces != nil {
		key.level = unit.Parts[0].Tab
	}
	if old := s.shaders[key]; old != nil && reflect.DeepEqual(old.Config, config) {
		return old, nil
	}
	if pipeline.LeftOut(config.Language) {
		// No handler could do anything but pass this on, so it goes straight to Answer.
		panic(ErrLeftOut)
	}
	// Let the old one go first: it can be collected while the new one grows.
	delete(s.shaders, key)
	compilation, err := pipeline.Start(config)
	if err != nil {
		return nil, err
	}
	compiled := &shader{Compilation: compilation, unit: *unit, offsets: make([]*offsets, len(unit.Parts))}
	if config.Language == pipeline.SPIRV {
		compiled.disassembly = newDisassembly(compiled.Sources.Files[0])
	}
	project.Put(&s.shaders, key, compiled)
	return compiled, nil
}

// subject compiles the shader that stands for a tab.
func (s *Service) subject(subject *protocol.Subject) (*shader, error) {
	return s.shader(&subject.Program, subject.Program.Plan().Unit(subject.Tab))
}

func (sh *shader) partOffsets(part int) *offsets {
	if sh.offsets[part] == nil {
		sh.offsets[part] = newOffsets(sh.unit.Parts[part].Text)
	}
	return sh.offsets[part]
}

// locate returns where a span is in the editor. One that runs past its part is cut at the part's end.
func (sh *shader) locate(span diag.Span) protocol.Range {
	if d := sh.disassembly; d != nil && span.IsValid() {
		return d.lines[d.line(span.Start)-1]
	}
	file := sh.Sources.File(span.Start)
	for i, part := range sh.unit.Parts {
		if sh.Sources.Files[i] == file && part.Tab != "" {
			from := min(file.Offset(span.Start), len(part.Text))
			to := min(max(file.Offset(span.End), from), len(part.Text))
			return protocol.Range{Tab: part.Tab, From: sh.partOffsets(i).toEditor(from), To: sh.partOffsets(i).toEditor(to)}
		}
	}
	return protocol.Range{}
}

func (sh *shader) diagnostics(report pipeline.Report) []protocol.Diagnostic {
	var all []protocol.Diagnostic
	for _, d := range report.Diagnostics {
		position := sh.Sources.Position(d.Span.Start)
		if sh.disassembly != nil {
			position.PhysicalLine, position.Column = sh.disassembly.line(d.Span.Start), 1
		}
		all = append(all, protocol.Diagnostic{
			Range: sh.locate(d.Span), Line: position.PhysicalLine, Column: position.Column,
			Severity: d.Severity.String(), Message: d.Message, Notes: d.Notes,
		})
	}
	slices.SortStableFunc(all, func(x, y protocol.Diagnostic) int { return cmp.Or(cmp.Compare(x.Tab, y.Tab), x.From-y.From) })
	return all
}

func optionsDiagnostics(err error) []protocol.Diagnostic {
	return []protocol.Diagnostic{{Severity: diag.Error.String(), Message: err.Error()}}
}
