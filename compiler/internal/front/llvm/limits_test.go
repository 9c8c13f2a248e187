package llvm_test

import (
	"strings"
	"testing"

	printer "github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

func TestLongShadersComeBack(t *testing.T) {
	for _, s := range testkit.LongShaders(t) {
		t.Run(s.Name, func(t *testing.T) {
			testkit.SmallStack(t)
			for _, m := range levels(t, s.Text, s.Stage, false) {
				c := read(t, printer.Print(m).Text)
				if output, report := c.GLSL(c.Output()); report.Failed() || !strings.Contains(output.Text, "colour =") {
					t.Errorf("level %d lost its output: %v", m.Level, report)
				}
			}
		})
	}
}

func TestPastALimit(t *testing.T) {
	const constants = `!gla.specConstants = !{<%20000 !1#j0,%> !100}
		!100 = !{!"", i32 1, null, i32 0, i32 -1, !"const", i32 0}
		<%20000 !1#j0 = !{!"", i32 1, null, i32 0, i32 -1, !"neg", i32 0, !1#i0}%>`
	for name, c := range map[string]struct{ declarations, code, want string }{
		"long text":       {"<%900000 ; comment\n%>", "", "larger than 8 MB"},
		"many tokens":     {"!9 = !{<%600000 !3,%> !3}", "", "more than 1000000 tokens"},
		"many globals":    {"<%66000 @g#i = global i1 0%>", "", "more than 65535 globals"},
		"long number":     {"", "%v = add i32 %n, " + strings.Repeat("9", 1000000), "a number is longer than 1024 characters"},
		"huge exponent":   {"", "%v = fadd float %x, 1.0e600000000", "out of range"},
		"open brackets":   {"!9 = <%100000 !{%>", "", "nested too deeply"},
		"many stars":      {"", "%v = alloca i1<%100000*%>", "nested too deeply"},
		"nested structs":  {"%T0 = type { float } <%5000 %T#j = type { %T#i }%>", "%v = alloca %T5000", "nested"},
		"wide struct":     {"%T = type { <%3000 float,%> float }", "%v = alloca %T", "a struct may have 2048"},
		"doubling struct": {"%T0 = type {} <%40 %T#j = type { %T#i, %T#i }%> @t = external addrspace(2) constant %T40", "", "65536 with those of its structs"},
		"huge uniform":    {"@t = external addrspace(2) constant [2000000000 x float]", "", "more than 1048576 scalars"},
		"many zeros": {"%T = type { [1000000 x float], i32 }",
			"%v = alloca %T <%1000 store %T { [1000000 x float] zeroinitializer, i32 #i }, %T* %v%>", "unfold to more than"},
		"many large variables":       {"", "<%1000 %v#i = alloca [1000000 x float]%>", "unfold to more than"},
		"chain of unnamed constants": {constants, "", "needs a global"},
		"nested ifs": {"", `%c = fcmp olt float %x, 1.0 br label %h0 <%5000 h#i: br i1 %c, label %h#j, label %m#i%> h5000: br label %m5000
			<%5000 m#j: store float %x, float* @colour br label %m#i%> m0:`, "nested too deeply"},
		"one fault in a long text": {"", "%v0 = fneg float %x <%50000 %v#j = fadd float %v#i, %x\n%> %w = fadd float %x, 1", "needs a decimal point"},
	} {
		t.Run(name, func(t *testing.T) {
			text := testkit.Expand(c.declarations + "\n" + handWritten(c.code+"\n%out = fneg float %x"))
			testkit.SmallStack(t)
			if got := start(t, text, pipeline.IR, types.Fragment); !got.Failed() {
				t.Error("accepted")
			} else if d := got.Diagnostics[0]; !strings.Contains(d.Message, c.want) || !d.Span.IsValid() {
				t.Errorf("want a located %q, got %.300s", c.want, d.Message)
			}
		})
	}
}
