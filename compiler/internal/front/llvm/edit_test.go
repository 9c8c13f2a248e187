package llvm_test

import (
	"slices"
	"strings"
	"testing"

	printer "github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// handWritten returns a shader with a body, which has %x as 3.0 and %n as 4000000000u, and leaves its result in %out.
func handWritten(body string) string {
	return `@x = external addrspace(2) constant float
@n = external addrspace(2) constant i32
@colour = global float zeroinitializer
define fastcc void @main() {
entry:
  %x = load float, float addrspace(2)* @x
  %n = load i32, i32 addrspace(2)* @n
` + body + `
  store float %out, float* @colour
  ret void
}
!gla.uniforms = !{!0, !1}
!gla.outputs = !{!2}
!0 = !{!"x", i32 14, float addrspace(2)* @x, !3}
!1 = !{!"n", i32 14, i32 addrspace(2)* @n, !4}
!2 = !{!"colour", i32 9, float* @colour, !3}
!3 = !{i32 0, i32 3, i32 1024, null, i32 -1, i32 0, i32 -1, i32 0, i32 -1}
!4 = !{i32 1, i32 3, i32 1024, null, i32 -1, i32 0, i32 -1, i32 0, i32 -1}
`
}

const loopByHand = `br label %1
1:
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %sum = phi float [ 0.0, %entry ], [ %out, %again ]
  %out = fadd float %sum, %x
  %done = icmp uge i32 %i, 4
  br i1 %done, label %after, label %again
again:
  %next = add nsw i32 %i, 1
  br label %1
after:`

func TestHandWrittenCode(t *testing.T) {
	for body, want := range map[string]float64{
		loopByHand: 15,
		"%70 = fmul fast float %x, 0.1\n%3 = fmul float %70, 10.0\n%out = call float @llvm.gla.fRoundEven(float %3)":         3,
		"%half = ashr i32 %n, 28\n%out = sitofp i32 %half to float":                                                          -2,
		"%half = lshr i32 %n, 28\n%out = sitofp i32 %half to float":                                                          14,
		"%low = call i32 @llvm.gla.sMin(i32 %n, i32 -7)\n%is = icmp eq i32 %low, %n\n%out = sitofp i1 %is to float":          -1,
		"%less = fcmp ult float %x, 4.0\n%odd = trunc i32 %n to i1\n%or = xor i1 %less, %odd\n%out = uitofp i1 %or to float": 1,
		"%v = insertelement <2 x float> <float 1.0, float 2.0>, float %x, i64 0\n" +
			"%w = shufflevector <2 x float> %v, <2 x float> undef, <3 x i32> <i32 1, i32 0, i32 undef>\n%out = extractelement <3 x float> %w, i32 1": 3,
		"%a = alloca [2 x [5 x float]], align 4\n%p = getelementptr inbounds [2 x [5 x float]], [2 x [5 x float]]* %a, i64 0, i64 1, i32 4\n" +
			"store float %x, float* %p\n%all = load [2 x [5 x float]], [2 x [5 x float]]* %a\n%out = extractvalue [2 x [5 x float]] %all, 1, 4": 3,
	} {
		c := read(t, handWritten(body))
		machine, _ := interp.New(c.Top)
		machine.Set("x", 3)
		machine.Set("n", 4000000000)
		if pixel, err := machine.Pixel(0, 0); err != nil || pixel.Color()[0] != want {
			t.Errorf("%s\ngives %v (%v), not %v", body, pixel.Color()[0], err, want)
		}
		output, _ := c.GLSL(c.Output())
		testkit.ValidateGLSL(t, output.Text, types.Fragment, types.OpenGL)
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	clean := "; a comment\n" + handWritten(loopByHand)
	want := printer.Print(read(t, clean).Top).Text
	for _, text := range []string{
		"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.TrimSuffix(clean, "\n"), clean + "; no final newline", "; caf\xe9 \x93\n" + clean, "; é\u00a0\u201c\n" + clean,
	} {
		requireSame(t, want, printer.Print(read(t, text).Top).Text)
	}
	wide := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	if c := start(t, wide, pipeline.IR, types.Fragment); !c.Failed() || !strings.Contains(c.Diagnostics[0].Message, "UTF-16") {
		t.Errorf("UTF-16 gives %v", c.Diagnostics)
	}
}

func TestBrokenRulesOfGLSLAreBlamedOnTheText(t *testing.T) {
	text := strings.Replace(handWritten("%out = fneg float %x"), "@colour = global", "@spare = addrspace(4) global float zeroinitializer\n@colour = global", 1)
	c := read(t, strings.Replace(text, "  ret void", "  store float %x, float addrspace(4)* @spare\n  ret void", 1))
	_, report := c.GLSL(c.Output())
	if !report.Failed() {
		t.Fatal("a fragment shader has a shared variable")
	}
	if got := c.Sources.Render(report.Diagnostics[0]); !strings.Contains(got, ":3:1: error: the module breaks a rule of GLSL: only a compute shader") {
		t.Error(got)
	}
}

func TestInstructionsPointAtTheirLinesAndInheritPrecision(t *testing.T) {
	const line = "%out = fmul float %x, 2.0"
	c := read(t, handWritten(line))
	product := c.Top.Entry().Body.Values[2]
	span, file := c.Top.Location(product.Loc).Span, c.Parts[0]
	if got := file.Text[file.Offset(span.Start):file.Offset(span.End)]; got != line || product.Precision != types.High || product.Name != "out" {
		t.Errorf("%s is at %q", product.Describe(), got)
	}
}

func TestNamesNeedNotBeIdentifiers(t *testing.T) {
	c := read(t, strings.Replace(handWritten("%out = fneg float %x"), `!"x"`, `!"$x;"`, 1))
	output, _ := c.GLSL(c.Output())
	testkit.ValidateGLSL(t, output.Text, types.Fragment, types.OpenGL)
	if c.Top.Globals[0].Name != "$x;" {
		t.Errorf("the name became %s", c.Top.Globals[0].Name)
	}
}

func TestAnEditThatBreaksALevelLeavesIt(t *testing.T) {
	text := handWritten(`%v = call <3 x float> @llvm.gla.fMultiInsert(<3 x float> zeroinitializer, i32 6, float undef, i32 undef, ` +
		`<2 x float> <float 1.0, float 2.0>, i32 0, <2 x float> <float 1.0, float 2.0>, i32 1, float undef, i32 undef)
%out = extractelement <3 x float> %v, i32 2`)
	if level := read(t, text).Top.Level; level != ir.Between {
		t.Errorf("Top IR with a multiInsert has level %d", level)
	}
}

func TestAnyStatementCanBeBlamed(t *testing.T) {
	for _, shader := range testkit.Shaders(t, "compiler/testdata/dialect/[ms]*") {
		lines := strings.Split(printer.Print(levels(t, shader.Text, shader.Stage, false)[1]).Text, "\n")
		for i, line := range lines {
			if !strings.HasPrefix(line, "  store") && !strings.HasPrefix(line, "  br") {
				continue
			}
			c := start(t, strings.Join(slices.Insert(slices.Clone(lines), i, "%fault = fneg float 1"), "\n"), pipeline.IR, shader.Stage)
			if got := c.Sources.Position(c.Diagnostics[0].Span.Start).Line; got != i+1 {
				t.Errorf("%s: a fault on line %d is blamed on line %d", shader.Name, i+1, got)
			}
		}
	}
}

func TestErrorsAreLocated(t *testing.T) {
	const fine = "%out = fadd float %x, %x"
	edited := func(old, new string) string { return strings.Replace(handWritten(fine), old, new, 1) }
	// The line to blame ends in a comment with a part of the message.
	for _, text := range []string{
		handWritten("%out = fadd float %x, %y ; %y is not defined"),
		handWritten(fine + "\n" + fine + " ; defined twice"),
		handWritten("%out = fadd float %x, %n ; takes floating-point numbers, not uint"),
		handWritten("%out = fadd float %x, 1 ; needs a decimal point"),
		handWritten("%out = fadd double %x, %x ; gives float, not double"),
		handWritten("%out = fplus float %x, %x ; unexpected \"fplus\""),
		handWritten("%out = fadd float %x,\u00a0%x ; a no-break space"),
		handWritten(fine) + "!9 = !{!\u201cx\u201d} ; a curly quote",
		handWritten("%out = extractelement float %x, i32 0 ; expected a vector"),
		handWritten("%out = call float @llvm.gla.fSine(float %x) ; neither defined here nor one of"),
		handWritten("%out = call float @llvm.gla.fPow(float %x) ; do not suit pow(float)"),
		handWritten("%out = fadd float %out, %x ; %out has no value on some path"),
		handWritten(fine + "\nstore float %x, float addrspace(2)* @x ; cannot store to its uniform"),
		handWritten(fine + "\nstore i32 %n, float* @colour ; %n is uint, where float is needed"),
		handWritten(fine + "\n%big = alloca [2000000000 x float] ; more than"),
		handWritten(fine + "\ncall void @main() ; recursive"),
		handWritten("br i1 true, label %a, label %b\na:\nbr label %b\nb:\n%out = phi float [ %x, %a ] ; lacks a value"),
		handWritten(fine + "\nbr i1 true, label %a, label %b\na:\nbr i1 true, label %b, label %c\nb:\nbr label %a\nc:"),
		"%T = type { %T }\n" + handWritten(fine+"\n%t = alloca %T ; contain themselves"),
		"%T = type [1 x %T] ; only a struct\n" + handWritten(fine),
		handWritten(fine) + "!gla.extensions = !{!9}\n!9 = !{!\"a b\"} ; not an extension's name",
		edited(`@n, !4}`, `@n} ; lacks operand 4`),
		edited("!3 = !{i32 0, i32 3, i32 1024, null, i32 -1, i32 0, i32 -1, i32 0, i32 -1}", "!3 = !{i32 0, i32 9, i32 0, null, i32 0, i32 0, i32 0, i32 0, i32 0} ; out of range"),
		edited(`@colour = global float zeroinitializer`, "@colour = global float zeroinitializer\n@data = global float 0.0 ; gl_FragData must have the type vec4[") +
			"!gla.inputs = !{!8}\n!8 = !{!\"gl_FragData\", i32 9, float* @data, !{i32 0, i32 0, i32 1024, null, i32 -1, i32 44, i32 -1, i32 0, i32 -1}}",
		handWritten("%less = fcmp olt float %x, 1.0\n%more = fcmp ogt float %x, 1.0\n%out = select i1 %less, float %x, float 2 ; needs a decimal point"),
		handWritten(fine + "\nbr label %x ; a value stands where a label is needed\nrest:"),
		handWritten(fine + "\n%all = alloca [0 x float] ; without a length"),
		handWritten(fine + "\nswitch i32 %n, label %rest [ i32 1, label %rest i32 1, label %rest ] ; two cases for one value\nrest:"),
		handWritten(fine + "\n%t = call <4 x float> @llvm.gla.fTextureSample(i32 2, i32 %n, i32 96, <2 x i32> undef) ; the flags do not suit"),
		handWritten(fine) + "!gla.inputs = !{!DIExpression()} ; expected a metadata node",
		handWritten("\x1b[1m%out = fneg float %x ; colour code"),
		" ; @main is not defined",
	} {
		c := start(t, text, pipeline.IR, types.Fragment)
		if !c.Failed() {
			t.Errorf("accepted\n%.600s", text)
			continue
		}
		d := c.Diagnostics[0]
		line := strings.Split(text, "\n")[c.Sources.Position(d.Span.Start).Line-1]
		_, want, blamed := strings.Cut(line, " ; ")
		if !strings.Contains(text, " ; ") {
			// Either branch of the cycle may be blamed.
			want, blamed = "unstructured", strings.HasPrefix(line, "br")
		}
		if !blamed || !strings.Contains(d.Message, want) {
			t.Errorf("%q is at %.100q", d.Message, line)
		}
	}
}
