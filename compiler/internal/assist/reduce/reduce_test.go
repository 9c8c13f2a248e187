package reduce

import (
	"fmt"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/shadergen"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

func compile(text string) *pipeline.Compilation {
	c, _ := pipeline.Start(pipeline.Config{Parts: []pipeline.Part{{Name: "shader", Text: text}}})
	return c
}

// validWith is the hard sort of condition: all that the offender names must stay declared.
func validWith(offender string) func(string) bool {
	return func(text string) bool { return strings.Contains(text, offender) && !compile(text).Failed() }
}

func TestOffenderAtTheEndOfAChain(t *testing.T) {
	var text strings.Builder
	text.WriteString("#version 300 es\nprecision highp float;\nuniform float x;\nout vec4 color;\nfloat f0(float a, float b) { return a; }\n")
	for i := 1; i <= 25; i++ {
		offender := ""
		if i == 9 {
			offender = "sum += atanh(t);"
		}
		fmt.Fprintf(&text, "// Step %d.\nfloat f%[1]d(float a, float b) {\n    float sum = f%d(b, a) * 2.0;\n    for (int i = 0; i < 3; i++) {\n"+
			"        float t = sum + b;\n        if (t > a) { sum -= t; } else { %s }\n    }\n    return sum;\n}\n", i, i-1, offender)
	}
	text.WriteString("void main() {\n    color = vec4(f25(x, 1.0));\n}\n")
	holds := validWith("atanh(")
	small := Run(text.String(), holds)
	if Lines(text.String()) < 200 || Lines(small) >= 15 || !holds(small) {
		t.Errorf("%d lines came down to:\n%s", Lines(text.String()), small)
	}
}

func TestOffenderInGeneratedShaders(t *testing.T) {
	reduced := 0
	for seed := uint64(0); reduced < 3; seed++ {
		text, holds := shadergen.Generate(seed), validWith("continue;")
		if Lines(text) < 200 || !strings.Contains(text, "continue;") {
			continue
		}
		reduced++
		if Lines(Run(text, holds)) >= 15 {
			t.Errorf("seed %d came down to:\n%s", seed, Run(text, holds))
		}
	}
}

func TestParameterGoesWithItsArguments(t *testing.T) {
	const text = "int f(int a, int b) { return b; }\nvoid main() { f(f(1, 2), 3); }\n"
	small := Run(text, func(text string) bool { return validWith("return b")(text) && strings.Contains(text, "3)") })
	if want := "int f(int b) { return b; }\nvoid main() { f(3); }\n"; small != want {
		t.Errorf("got\n%swant\n%s", small, want)
	}
}

func TestAnyTextEnds(t *testing.T) {
	for _, text := range []string{"", "}", "((", "if", "if (", "a = ;", "x y =", "f(,)", "#", "/* open", "\uFEFF#version 100\r\nvoid\xE9 main() {\r\n}",
		"do", "else {}", "return + ? : ;", "a ? : b;", "{ ( } )", "float a = b", "\"", "#define A \\\n 1\nA;"} {
		for _, answer := range []func(string) bool{func(string) bool { return false }, func(c string) bool { return len(c)%2 == 0 }} {
			r := Start(text)
			for !r.Done && r.Tried < 1000 {
				r.Answer(answer(r.Candidate))
			}
			if !r.Done {
				t.Errorf("%q is still being reduced", text)
			}
		}
	}
}

func TestEditsOfExtremeShadersAreListed(t *testing.T) {
	for _, shader := range testkit.Extremes(t) {
		s, count := parse(shader.Text), 0
		for _, phase := range phases {
			if edits := phase(s); len(edits) > 0 && edits[0].apply(shader.Text) != shader.Text {
				count += len(edits)
			}
		}
		if count == 0 || count > 10*(len(s.tokens)+len(s.remarks)) {
			t.Errorf("%s has %d edits for %d tokens", shader.Name, count, len(s.tokens))
		}
	}
}
