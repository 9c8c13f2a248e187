package llvm_test

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

func compile(t testing.TB, shader testkit.Shader) *pipeline.Compilation {
	t.Helper()
	c, err := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: shader.Name, Text: shader.Text}}, Stage: shader.Stage.Extension()})
	if err != nil || c.Failed() {
		t.Fatal(shader.Name, err, c.Fault, c.Diagnostics[0].Message)
	}
	return c
}

func optimize(t testing.TB, c *pipeline.Compilation, change func(*passes.Options)) *ir.Module {
	t.Helper()
	options := c.PassOptions(c.Output())
	change(&options)
	bottom, report := c.Optimize(options)
	if report.Failed() {
		t.Fatal(report)
	}
	return bottom
}

func asIs(*passes.Options) {}

func dialect(t testing.TB, name string) *pipeline.Compilation {
	return compile(t, testkit.Shaders(t, "compiler/testdata/dialect/"+name)[0])
}

func TestLLVMAcceptsBothLevels(t *testing.T) {
	for _, shader := range append(testkit.Pitfalls(t), testkit.Shaders(t, "compiler/testdata/dialect/*")...) {
		t.Run(shader.Name, func(t *testing.T) {
			c := compile(t, shader)
			for _, m := range []*ir.Module{c.Top, optimize(t, c, asIs)} {
				before := m.String()
				listing := llvm.Print(m)
				testkit.ValidateLLVM(t, listing.Text)
				checkMarks(t, m, listing)
				if m.String() != before || llvm.Print(m).Text != listing.Text {
					t.Error("printing changed the module, or gave another text the second time")
				}
			}
		})
	}
}

func TestLLVMAcceptsEveryStepAndPhysicalIO(t *testing.T) {
	bottom := optimize(t, dialect(t, "textures.frag"), func(options *passes.Options) {
		options.Target.PhysicalIO = true
		options.After = func(step passes.Step, m *ir.Module) {
			if step.Changed {
				testkit.ValidateLLVM(t, llvm.PrintSteady(m).Text)
			}
		}
	})
	requireAll(t, llvm.Print(bottom).Text, "@llvm.gla.fReadInterpolant.v4f32(i32 1024, i32 -1, i32 514)", "@llvm.gla.fWriteData.v4f32(")
}

// checkMarks requires a mark for every instruction and global, in line order, and on a line of its sort.
func checkMarks(t *testing.T, m *ir.Module, listing ir.Listing) {
	lines, marked, declarations, last := strings.Split(listing.Text, "\n"), map[*ir.Value]bool{}, 0, int32(0)
	for _, mark := range listing.Marks {
		line := lines[mark.Line-1]
		if mark.Line < last || (mark.Value != nil) != strings.HasPrefix(line, "  ") || mark.Value != nil && mark.Value.Op == ir.OpStore && !strings.HasPrefix(line, "  store") {
			t.Fatalf("line %d, %q, has the mark of %v", mark.Line, line, mark.Value)
		}
		marked[mark.Value], last = true, mark.Line
		if strings.HasPrefix(line, "@") {
			declarations++
		}
	}
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			if !marked[v] {
				t.Errorf("%s has no mark", v.Describe())
			}
		})
	}
	for _, g := range m.Globals {
		if g.Span.IsValid() {
			declarations--
		}
	}
	if declarations < 0 {
		t.Errorf("%d globals have no mark", -declarations)
	}
}

func requireAll(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("the text lacks %s", piece)
		}
	}
}

func TestSpellings(t *testing.T) {
	for name, pieces := range map[string][]string{
		"numbers.frag": {`define internal fastcc i32 @"twice(u1;vu2;vf3[3];"(i32* %n, <2 x i32>* %both, [3 x <3 x float>]* %rows) alwaysinline`,
			"define fastcc void @main()", "\nmainBody:\n", "\nstage-epilogue:\n", "\nstage-exit:\n  ret void\n",
			"@llvm.gla.fMod.v4f32.v4f32.v4f32(", "@llvm.gla.fModF.v4f32.v4f32.v4f32(", "@llvm.gla.all.v4i1(", "@llvm.gla.fIntBitsTofloat.f32.i32(",
			"udiv <2 x i32>", "lshr <2 x i32>", "srem <2 x i32>", "i32 4294967291", "float 0x3FB99999A0000000>)", " ; 0.1\n", `!gla.flags !{!"precise"}`,
			`%rows = alloca [3 x <3 x float>], !gla.type !{!"vec3"}`},
		"textures.frag": {"@picture = external addrspace(1) constant i32", "@llvm.gla.fTextureSample.v4f32.v2f32(i32 2, i32 %",
			"@llvm.gla.fTexelFetchOffset.v4f32.i32.i32.i32(i32 0, ", "@llvm.gla.discard()\n  br label %stage-exit", "addrspacecast"},
		"memory.comp": {`@"anon@0" = external addrspace(2) constant %Skeleton`, "@results = external addrspace(3) global [2 x %Results]",
			"@total = addrspace(4) global i32 zeroinitializer", "@llvm.gla.atomicAdd.p4i32(", "!{i32 8, i32 2, i32 1}", "@llvm.gla.barrier()"},
		"specialised.frag": {"@count = addrspace(5) externally_initialized constant i32 4", `!"set", i32 1`},
		"streams.geom":     {"\nloop-header:\n", "\nswitch-segment:\n", `!gla.merge !{!"switch-merge"}`, "!gla.invariant = ", "!gla.numVertices = "},
	} {
		t.Run(name, func(t *testing.T) { requireAll(t, llvm.Print(dialect(t, name).Top).Text, pieces...) })
	}
}

func TestOnlyBottomIRHasSwizzleIntrinsics(t *testing.T) {
	c := dialect(t, "numbers.frag")
	if top := llvm.Print(c.Top).Text; strings.Contains(top, "wizzle") || strings.Contains(top, "ultiInsert") {
		t.Error("Top IR has swizzle intrinsics")
	}
	requireAll(t, llvm.Print(optimize(t, c, asIs)).Text, "@llvm.gla.fSwizzle.", "@llvm.gla.fMultiInsert.")
}

// operands returns those of the list or node that a line of the text defines.
func operands(text, name string) []string {
	_, rest, _ := strings.Cut(text, "\n"+name+" = !{")
	list, _, _ := strings.Cut(rest, "}\n")
	return strings.Split(list, ", ")
}

func TestUnusedDeclarationsAreListed(t *testing.T) {
	text := llvm.Print(optimize(t, dialect(t, "textures.frag"), asIs)).Text
	if unused := operands(text, "!gla.noStaticUse"); len(unused) != 1 || operands(text, unused[0])[0] != `!"unused"` {
		t.Errorf("listed %v", unused)
	}
}

func TestOneStructKeepsBothMajornesses(t *testing.T) {
	text := llvm.Print(dialect(t, "memory.comp").Top).Text
	skeleton := operands(text, operands(text, operands(text, "!gla.uniforms")[0])[4])
	for member, want := range []string{"i32 2", "i32 3"} {
		pose := operands(text, operands(text, skeleton[3+2*member])[3])
		if got := operands(text, pose[1])[0]; got != want {
			t.Errorf("the matrix in %s has the layout %s, not %s", skeleton[2+2*member], got, want)
		}
	}
}

func BenchmarkPrint(b *testing.B) {
	top := dialect(b, "numbers.frag").Top
	b.ReportAllocs()
	for b.Loop() {
		llvm.Print(top)
	}
}
