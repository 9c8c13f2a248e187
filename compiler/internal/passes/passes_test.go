package passes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

const looping = "float f(float x) { for (int i = 0; i < n; i++) if (x < float(i)) return x * 2.0; return sin(x); } void main() { o = vec4(f(X)); }"

func steps(t *testing.T, text string, o passes.Options) (all []passes.Step, m *ir.Module) {
	o.After = func(step passes.Step, _ *ir.Module) { all = append(all, step) }
	m = run(t, front(t, pipeline.Config{}, shader(text)), o)
	return all, m
}

func TestUnoptimizedRunsOnlyWhatIsRequired(t *testing.T) {
	all, m := steps(t, looping, passes.Options{NoOptimize: true})
	if slices.ContainsFunc(all, func(s passes.Step) bool { return !s.Required || s.Changed }) {
		t.Errorf("the steps are %+v", all)
	}
	counts{ir.OpCall: 1}.check(t, m)
}

func TestEveryLimitGivesAPrefixAndBottomIR(t *testing.T) {
	full, m := steps(t, looping, passes.Options{})
	want := picture(t, m)
	for limit := range full {
		some, m := steps(t, looping, passes.Options{Limit: types.Some(limit)})
		if !slices.Equal(some[:limit], full[:limit]) || slices.ContainsFunc(some[limit:], func(s passes.Step) bool { return !s.Required }) || picture(t, m) != want {
			t.Fatalf("with a limit of %d the steps are %+v", limit, some)
		}
	}
}

func TestVerifierNamesAnExtraPassThatBreaksTheModule(t *testing.T) {
	broken := &passes.Extra{Info: passes.Info{Name: "broken"}, After: "gvn", Run: func(m *ir.Module) bool {
		find(m, ir.OpSin)[0].Type = types.IntType
		return true
	}}
	err := passes.Run(front(t, pipeline.Config{}, shader(looping)), passes.Options{Verify: true, Extra: broken}, &diag.List{})
	if err == nil || !strings.HasPrefix(err.Error(), "after broken") {
		t.Errorf("the error is %v", err)
	}
}

func TestBottomIRGoesThroughAgain(t *testing.T) {
	for _, s := range testkit.Pitfalls(t) {
		m := run(t, front(t, pipeline.Config{}, s.Text), passes.Options{})
		want := picture(t, m)
		if picture(t, run(t, m, passes.Options{})) != want {
			t.Errorf("%s changes on a second run", s.Name)
		}
	}
}

func repeat(count int, format string) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i, i+1)
	}
	return out.String()
}

// hostile holds shaders on which a careless pass takes quadratic time or worse, with bounds on the result.
var hostile = []struct {
	name, text    string
	size, nesting int
}{
	{"doubling calls", "float f0(float x) { return sin(x); }" + repeat(40, "float f%[2]d(float x) { return f%[1]d(x) + f%[1]d(x + 1.0); }") + "void main() { o = vec4(f40(X)); }", 2000, 0},
	{"chain of calls", "float f0(float x) { return x; }" + repeat(2000, "float f%[2]d(float x) { return sin(f%[1]d(x)); }") + "void main() { o = vec4(f2000(X)); }", 2100, 0},
	{"endless loop", "float s = 0.0; for (int i = 0; i < 2000000000; i++) s += 1.0; o = vec4(s);", 20, 2},
	{"long sum", "o = u" + repeat(5000, "+ v * %d.%d") + ";", 10100, 0},
	{"else-if chain", "vec4 c;" + repeat(1000, "if (X < %d.0) c = u * %d.0; else ") + "c = v; o = c;", 6000, 10},
	{"early returns", "vec4 f() {" + repeat(1000, "if (X < %d.0) return u * %d.0;") + "return v; } void main() { o = f() * 2.0; }", 6000, 10},
	{"variables times exits", repeat(1000, "float a%d = %d.0;") + "while (n > 0) {" + repeat(1000, "a%d += X; if (Y < %d.0) break;") + "break; } o = u" + repeat(1000, "+ a%d * %d.0") + ";", 16000, 2},
	{"many stores", "float a[3000];" + repeat(3000, "a[%d] = X * %d.0;") + "o = vec4(a[n]);", 9100, 0},
	{"variables times levels", repeat(200, "float a%d = %d.0;") + strings.Repeat(repeat(50, "if (X > %d.%d)")+"{"+repeat(200, "a%d = %d.0;")+"}", 40) + "o = u" + repeat(200, "+ a%d * %d.0") + ";", 20000, 50},
	{"phis of a wide struct", "struct S {" + repeat(200, "float f%d_%d;") + "}; uniform S s, t; void main() { S a = s;" + repeat(3000, "if (X > %d.%d) a = t;") + "o = vec4(a.f0_1); }", 13000, 1},
	{"breaks times outer variables", "void f() { while (o.x < 2.0) {" + repeat(500, "if (X > %d.%d) return;") + "o++; } o--; } void main() {" + repeat(500, "float a%d = %d.0;") +
		"while (a0 < 9.0) {" + repeat(500, "a%d += Y * %d.0;") + "f(); } o += u" + repeat(500, "+ a%d * %d.0") + "; }", 8000, 4},
	{"many inserts", "vec4 c = u;" + repeat(3000, "c.x = c.y + %d.%d; c.y = c.x * c.z;") + "o = c;", 6100, 0},
}

func TestHostileShadersStaySmall(t *testing.T) {
	for _, c := range hostile {
		t.Run(c.name, func(t *testing.T) {
			size, nesting := 0, 0
			for _, f := range run(t, front(t, pipeline.Config{}, shader(c.text)), passes.Options{}).Funcs {
				nesting = max(nesting, f.Body.Depth())
				f.Body.Walk(func(v *ir.Value) { size += 1 + len(v.Args)/8 })
			}
			if size > c.size || nesting > c.nesting {
				t.Errorf("%d instructions, %d deep", size, nesting)
			}
		})
	}
}

func TestForcedInliningHasALimit(t *testing.T) {
	text := "layout(r32f) uniform readonly highp image2D picture; float f0(readonly highp image2D i) { return 1.0; }" +
		repeat(40, "float f%[2]d(readonly highp image2D i) { return f%[1]d(i) + f%[1]d(i); }") + "void main() { o = vec4(f40(picture)); }"
	var diags diag.List
	if err := passes.Run(front(t, pipeline.Config{}, shader(text)), passes.Options{}, &diags); err != nil || len(diags.Items) != 1 || !diags.Items[0].Span.IsValid() {
		t.Errorf("got %v and %s", err, messages(diags.Items))
	}
}

func TestSpellingForATargetHasALimit(t *testing.T) {
	for name, text := range map[string]string{
		"operations": "mat4 m = mat4(u, v, u, v);" + strings.Repeat("m = inverse(m);", 4000) + "o = m[0];",
		"phis":       "mat4 a = mat4(X), b = a, c = a, d = a; for (;;) { a++; b--; c *= 2.0; d /= 2.0;" + repeat(15000, "if (a[0].x > %d.%d) break;") + "} o = (a + b + c + d)[0];",
	} {
		var diags diag.List
		err := passes.Run(front(t, pipeline.Config{}, shader(text)), passes.Options{Target: ir.Target{Scalar: true}}, &diags)
		if err != nil || len(diags.Items) != 1 || !diags.Items[0].Span.IsValid() || !strings.Contains(diags.Items[0].Message, "for this target") {
			t.Errorf("%s: got %v and %s", name, err, messages(diags.Items))
		}
	}
}

func TestCallsInlinedInTwoRoundsKeepTheirChain(t *testing.T) {
	const depth = 300
	// The dead call keeps the outermost function from being inlined until the second round.
	m := optimize(t, "float f0(float x) { return tan(x); }"+repeat(depth, "float f%[2]d(float x) { return sin(f%[1]d(x)); }")+
		"void main() { o = vec4(f300(X)); int k = 0; if (k == 1) o = vec4(f300(Y)); }", passes.Options{})
	calls := 0
	for at := m.Location(find(m, ir.OpTan)[0].Loc).InlinedAt; at != 0; at = m.Location(at).InlinedAt {
		calls++
	}
	if calls != depth+1 {
		t.Errorf("the innermost instruction was inlined through %d calls", calls)
	}
}

func TestManualNamesEverything(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "passes.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, info := range slices.Concat(passes.List(), passes.Targets(), passes.Switches()) {
		if !strings.Contains(string(manual), "`"+strings.TrimPrefix(info.Name, "decompose-")+"`") {
			t.Errorf("docs/passes.md does not name %s", info.Name)
		}
	}
}

func BenchmarkHostile(b *testing.B) {
	for _, c := range hostile {
		b.Run(c.name, func(b *testing.B) {
			top := front(b, pipeline.Config{}, shader(c.text))
			for b.Loop() {
				if err := passes.Run(top.Clone(), passes.Options{}, &diag.List{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
