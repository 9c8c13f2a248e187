//go:build !lean

package service

import (
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Retrace, (*Service).retrace) }

// retrace runs the passes twice: to learn the steps, and then to print just the two states that are wanted.
func (s *Service) retrace(request *protocol.TimelineRequest) (*protocol.Timeline, error) {
	timeline := &protocol.Timeline{}
	sh, err := s.subject(&request.Subject)
	if err != nil || sh.Failed() {
		return timeline, nil
	}
	runs := map[string]int{}
	err = sh.eachState(func(step protocol.Step, m *ir.Module) {
		if runs[step.ID]++; runs[step.ID] > 1 {
			step.ID += "#" + strconv.Itoa(runs[step.ID])
		}
		step.Instructions = countOps(m).total()
		timeline.Steps = append(timeline.Steps, step)
	})
	if err != nil {
		return nil, err
	}
	timeline.Selected = max(slices.IndexFunc(timeline.Steps, func(step protocol.Step) bool { return step.ID == request.Step }), 0)
	index := 0
	return timeline, sh.eachState(func(_ protocol.Step, m *ir.Module) {
		if index == max(timeline.Selected-1, 0) {
			timeline.Before = codeOf(m)
		}
		if index == timeline.Selected {
			timeline.After = codeOf(m)
		}
		index++
	})
}

// eachState visits Top IR, the IR after each step that changes it, and Bottom IR unless the passes refuse the shader.
func (sh *shader) eachState(visit func(protocol.Step, *ir.Module)) error {
	// The passes work on a clone, whose values are numbered as any other clone's are.
	visit(protocol.Step{ID: "top", Title: "Top IR", Description: "The whole meaning of the source, before any pass."}, sh.Top.Clone())
	options := sh.PassOptions(sh.Output())
	options.After = func(step passes.Step, m *ir.Module) {
		if step.Changed {
			visit(protocol.Step{ID: step.Name, Title: step.Name, Description: step.Description, Pass: step.Name, Required: step.Required}, m)
		}
	}
	bottom, report := sh.Optimize(options)
	if !report.Failed() {
		visit(protocol.Step{ID: "bottom", Title: "Bottom IR", Description: "What the back ends get. Rows of inserts are now written as swizzle and multiInsert."}, bottom)
	}
	return report.Fault
}

// codeOf prints a module's types, globals and functions.
func codeOf(m *ir.Module) string {
	text := llvm.PrintSteady(m).Text
	return text[strings.Index(text, "\n\n")+len("\n\n") : strings.LastIndex(text, "\n}\n")+len("\n}")]
}
