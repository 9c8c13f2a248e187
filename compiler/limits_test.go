package compiler_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

func TestExtremeShaders(t *testing.T) {
	testkit.SmallStack(t)
	for _, shader := range testkit.Extremes(t) {
		t.Run(shader.Name, func(t *testing.T) {
			result := compiler.Compile(compiler.Options{Source: shader.Text, Emit: everything &^ compiler.Passes})
			refusal, outcome := strings.Join(shader.Remarks("refusal"), ""), shader.Remarks("outcome")
			switch {
			case result.Err == nil && refusal == "":
				if !strings.Contains(result.GLSL, "colour") {
					t.Error("the output was lost")
				}
			case slices.Contains(outcome, "compiles"):
				t.Errorf("%.300v", result.Err)
			case !errors.Is(result.Err, compiler.ErrShader) || !strings.Contains(result.Err.Error(), refusal):
				t.Errorf("got %.300v, want a refusal that says %q", result.Err, refusal)
			case len(result.Diagnostics) > 2*diag.MaxErrors+1:
				t.Errorf("got %d diagnostics", len(result.Diagnostics))
			}
		})
	}
}

func TestNestingUpToTheLimitCompiles(t *testing.T) {
	const depth = diag.MaxNesting/2 - 2
	source := testkit.Expand(strings.ReplaceAll(`uniform highp float u;
		void main() {
			highp float x = u;
			<%N if (x > #i.0) { x = sin(x);%> <%N }%>
			gl_FragColor = vec4(<%N (u +%> x <%N )%>);
		}`, "%N", fmt.Sprint("%", depth)))
	if got := mustCompile(t, compiler.Options{Source: source}).GLSL; strings.Count(got, "sin(") != depth {
		t.Errorf("got\n%s", got)
	}
}
