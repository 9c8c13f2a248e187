//go:build !lean

package service

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/selenite/selenite/compiler/internal/assist/reduce"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Reduce, (*Service).reduce) }

const (
	// reduceSlice is how long one request goes on, so that the page can show progress and cancel.
	reduceSlice = 200 * time.Millisecond
	// maxCandidateSteps tells a loop that an edit has made endless from one that is merely long.
	maxCandidateSteps = 1_000_000
)

func (*Service) reduce(request *protocol.ReduceRequest) (*protocol.ReduceReply, error) {
	r, problem := resume(request)
	if problem != "" {
		return &protocol.ReduceReply{Problem: problem}, nil
	}
	if request.Holds != nil {
		r.Answer(*request.Holds)
	}
	reply := &protocol.ReduceReply{}
	for start := time.Now(); !r.Done && time.Since(start) < reduceSlice; {
		if request.Condition != protocol.KeepDifference {
			r.Answer(fails(request, r.Candidate))
		} else if reply.Judge = drawable(request, r.Candidate); reply.Judge == nil {
			r.Answer(false)
		} else {
			break
		}
	}
	reply.State = protocol.Reduction(r)
	return reply, nil
}

// resume returns the reduction that a request carries on or starts, or why none can start.
func resume(request *protocol.ReduceRequest) (r reduce.Reduction, problem string) {
	unit, text := request.Program.Plan().Unit(request.Tab), request.Program.Text(request.Tab)
	switch {
	case unit.Replaces != nil || unit.Language == pipeline.SPIRV:
		return r, "Only source text can be reduced, not a SPIR-V binary or edited IR."
	case request.State != nil:
		return reduce.Reduction(*request.State), ""
	case request.Condition == protocol.KeepDifference || fails(request, text):
		return reduce.Start(text), ""
	case request.Condition == protocol.KeepFault:
		return r, "The compiler does not fail on this shader."
	}
	return r, "No error of this shader has that text."
}

// withText returns the subject with other text in its tab. Candidates go to a service of their own,
// which leaves what the panes show in the cache.
func withText(subject protocol.Subject, text string) *protocol.Subject {
	subject.Program.Tabs = maps.Clone(subject.Program.Tabs)
	subject.Program.SetText(subject.Tab, text)
	return &subject
}

// fails reports whether any stage of the compiler has the error or the fault that is asked for.
func fails(request *protocol.ReduceRequest, text string) bool {
	sh, err := new(Service).subject(withText(request.Subject, text))
	if err != nil {
		return false
	}
	wanted := func(report pipeline.Report) bool {
		if request.Condition == protocol.KeepFault {
			return report.Fault != nil
		}
		return slices.ContainsFunc(report.Diagnostics, func(d *diag.Diagnostic) bool {
			return d.Severity == diag.Error && strings.Contains(d.Message, request.Message)
		})
	}
	if sh.Failed() {
		return wanted(sh.Report)
	}
	for _, view := range []string{"glsl", "spirv", "top", "bottom"} {
		if _, report := views[view](sh); wanted(report) {
			return true
		}
	}
	_, report := sh.GLSL(pipeline.WebGL2)
	return wanted(report)
}

// drawable returns a candidate's passes, unless it does not compile or might hang the GPU.
func drawable(request *protocol.ReduceRequest, text string) *protocol.Comparison {
	s, subject := new(Service), withText(request.Subject, text)
	d, _, _ := s.drawing(subject)
	if d == nil || slices.ContainsFunc(d.shaders, func(sh *shader) bool { return !ends(sh, request.Uniforms) }) {
		return nil
	}
	comparison, _ := s.compare(subject)
	return comparison
}

// ends runs a few pixels. It cannot prove that all others end, but an edit that breaks a loop breaks it for most.
func ends(sh *shader, uniforms map[string][]float64) bool {
	m, err := interp.New(sh.Top)
	if err != nil {
		return false
	}
	m.MaxSteps = maxCandidateSteps
	for name, value := range uniforms {
		m.Set(name, value...)
	}
	for _, at := range [][2]int{{0, 0}, {97, 211}, {301, 113}} {
		if _, err := m.Pixel(at[0], at[1]); err != nil {
			return false
		}
	}
	return true
}
