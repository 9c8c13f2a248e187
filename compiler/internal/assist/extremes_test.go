// These tests hold completion and the debugger to the shaders that try the compiler's limits.
package assist_test

import (
	"testing"

	aid "github.com/selenite/selenite/compiler/internal/assist/debug"
	"github.com/selenite/selenite/compiler/internal/assist/editor"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// eachExtreme uses a stack as small as a Worker's.
func eachExtreme(t *testing.T, test func(t *testing.T, config pipeline.Config)) {
	testkit.SmallStack(t)
	for _, shader := range testkit.Extremes(t) {
		t.Run(shader.Name, func(t *testing.T) {
			test(t, pipeline.Config{Parts: []pipeline.Part{{Name: shader.Name, Text: shader.Text}}})
		})
	}
}

func TestCompletionOfExtremeShaders(t *testing.T) {
	eachExtreme(t, func(t *testing.T, config pipeline.Config) {
		input := config.Input()
		shader, file := editor.Open(glsl.Options{Input: input, Stage: types.Fragment}), input.Parts[0]
		end := file.Span(len(file.Text), len(file.Text)).Start
		shader.Describe(end - 2)
		if len(shader.Complete(end)) == 0 {
			t.Error("nothing is offered")
		}
	})
}

func TestDebuggingOfExtremeShaders(t *testing.T) {
	eachExtreme(t, func(t *testing.T, config pipeline.Config) {
		c, _ := pipeline.Start(config)
		if c.Failed() {
			return
		}
		if err := ir.Verify(aid.Heat(c.Top)); err != nil {
			t.Error(err)
		}
		m, err := interp.New(c.Top)
		if err != nil {
			t.Fatal(err)
		}
		trace := aid.Record(c.Top, m, 0, 0, func(span diag.Span) int { return c.Parts[0].Line(c.Parts[0].Offset(span.Start)) })
		last := trace.Last()
		if len(trace.Events) > aid.MaxEvents || last < trace.First() || len(trace.Latest(last)) == 0 || trace.Step(last, -1, aid.Over) > last {
			t.Errorf("the trace has %d events, and stops at %d", len(trace.Events), last)
		}
	})
}
