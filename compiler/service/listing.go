package service

import (
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.List, (*Service).list) }

// views print a shader that has passed its front end, by the id of the pane that shows them.
// Other files add to them from init.
var views = map[string]func(*shader) (ir.Listing, pipeline.Report){
	"top": func(sh *shader) (ir.Listing, pipeline.Report) { return sh.LLVM(sh.Top) },
	"bottom": func(sh *shader) (ir.Listing, pipeline.Report) {
		bottom, report := sh.Bottom(sh.Output())
		if report.Failed() {
			return ir.Listing{}, report
		}
		return sh.LLVM(bottom)
	},
	"glsl": func(sh *shader) (ir.Listing, pipeline.Report) {
		output, report := sh.GLSL(sh.Output())
		return output.Listing, report
	},
}

func (s *Service) list(request *protocol.ListRequest) (*protocol.Listing, error) {
	view := views[request.View]
	if view == nil {
		return nil, fmt.Errorf("the view %q is %w", request.View, ErrLeftOut)
	}
	sh, err := s.shader(&request.Program, unitFor(request.View, request.Program.Plan().Unit(request.Tab)))
	if err != nil {
		return &protocol.Listing{Diagnostics: optionsDiagnostics(err)}, nil
	}
	if sh.Failed() {
		return &protocol.Listing{Diagnostics: sh.diagnostics(sh.Report)}, sh.Fault
	}
	printed, report := view(sh)
	listing := sh.listing(printed)
	listing.Diagnostics = sh.diagnostics(report)
	return listing, report.Fault
}

// unitFor returns the unit that a view is of. Edited IR stands in only for what comes after it.
func unitFor(view string, unit *project.Unit) *project.Unit {
	switch {
	case view == "ast" || view == "preprocessed":
		return unit.Source()
	case view == string(project.TopIR) && unit.Parts[0].Tab == project.BottomIR:
		return unit.Replaces
	}
	return unit
}

// listing gives each line the source of its last mark: the instruction that the line is the result of.
func (sh *shader) listing(printed ir.Listing) *protocol.Listing {
	lines := make([]protocol.Range, strings.Count(printed.Text, "\n")+1)
	for _, mark := range printed.Marks {
		if place := sh.locate(mark.Span); place.Tab != "" {
			lines[mark.Line-1] = place
		}
	}
	return &protocol.Listing{Text: printed.Text, Lines: lines}
}
