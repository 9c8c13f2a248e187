package preprocess

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
)

type outcome struct {
	*Result
	sources *diag.Sources
	errors  []string
}

func run(options Options, parts ...string) outcome {
	var list diag.List
	options.Sources = &diag.Sources{}
	for _, part := range parts {
		options.Parts = append(options.Parts, options.Sources.Add("main", part))
	}
	o := outcome{Result: Run(options, &list), sources: options.Sources}
	for _, d := range list.Items {
		if d.Severity == diag.Error {
			o.errors = append(o.errors, fmt.Sprintf("%d: %s", o.sources.Position(d.Span.Start).Line, d.Message))
		}
	}
	return o
}

func (o outcome) words() string {
	var words []string
	for _, token := range o.Tokens[:len(o.Tokens)-1] {
		words = append(words, token.Text)
	}
	return strings.Join(words, " ")
}

func (o outcome) want(t *testing.T, words string) {
	t.Helper()
	if len(o.errors) > 0 || o.words() != words {
		t.Errorf("got %q with errors %q, want %q", o.words(), o.errors, words)
	}
}

const desktop, es3 = "#version 450\n", "#version 300 es\n"

func TestTokens(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"operators", "a<<=b>>c^^d++ +e", "a <<= b >> c ^^ d ++ + e"},
		{"numbers", "1.e+3f .5 0x1e+1 1.0.x", "1.e+3f .5 0x1e + 1 1.0 . x"},
		{"comments", "a/**/b/*/ c */d//e\nf", "a b d f"},
		{"comment in a directive", "#define A /*\n*/ 1\nA", "1"},
		{"continuation in a token", es3 + "fl\\\noat 1\\\r\n2 +\\\r=", "float 12 +="},
		{"continued comment", es3 + "// a \\\nb\nc", "c"},
		{"ES 1.00 does not continue comments", "// a \\\nb\n#define A 1 // \\\nA", "b 1"},
		{"rescanning", "#define F(x) x+G\n#define G(y) y*y\nF(1)(2)", "1 + 2 * 2"},
		{"name without arguments", "#define F(x) x\nF + F\n(1) F", "F + 1 F"},
		{"recursion", "#define A B\n#define B A\n#define F(x) F(x)\nA F(F(1))", "A F ( F ( 1 ) )"},
		{"painted names stay", "#define I(x) x\n#define A a A\nI(I(A))", "a A"},
		{"macro as argument", "#define AP(f,x) f(x)\n#define N(x) -x\nAP(N,(1,2))", "- ( 1 , 2 )"},
		{"empty arguments", "#define F(a,b) [a b]\n#define Z() z\nF(,) Z()", "[ ] z"},
		{"space before the bracket", "#define A (x) x\nA", "( x ) x"},
		{"same definition twice", "#define A  1 + 2\n#define A 1 /**/ + 2\nA", "1 + 2"},
		{"pasting", desktop + "#define A 1\n#define P(a,b,c) a##b##c\n#define x1 y\nP(A,2,) P(,,) P(x,,1) P(,+,=)", "A2 y +="},
		{"conditionals", "#if 0\n'\n#if (\n#else x\n#endif\n#elif 1\na\n#elif 1/0\nb\n#else\nc\n#endif", "a"},
		{"precedence", "#if 1+2*3==7 && (1<<2|1)==5 && -1<0 && ~0==-1 && 010==8 && 7-2-1==4\na\n#endif", "a"},
		{"short circuit", "#if 1 || U/0\na\n#endif", "a"},
		{"defined", "#define A\n#if defined A && !defined(B)\na\n#endif", "a"},
		{"desktop leniency", desktop + "#define D defined(D)\n#if D && !U\na\n#endif", "a"},
		{"line", "#line 2*5 3\n__LINE__ __FILE__\n__LINE__", "10 3 11"},
		{"line before 3.30", "#version 150\n#line 10\n__LINE__", "11"},
		{"line in a macro", "#define F(a) __LINE__ a\nF(__LINE__\n)", "3 2"},
		{"predefined", es3 + "__VERSION__ GL_ES GL_FRAGMENT_PRECISION_HIGH VULKAN", "300 1 1 VULKAN"},
		{"null directive", "#\n # // c\na", "a"},
	} {
		t.Run(c.name, func(t *testing.T) { run(Options{}, c.source).want(t, c.want) })
	}
}

func TestHLSL(t *testing.T) {
	source := "#define S(x) #x\n#define V(a,...) a(__VA_ARGS__)\n#if U ? 0 : 1\nS(a  + \"b\") V(f,1,2) a::b 'A' 1.xx 1.#INF\n#endif"
	run(Options{HLSL: true}, source).want(t, `"a + \"b\"" f ( 1 , 2 ) a :: b 65 1 . xx 1.#INF`)
	run(Options{HLSL: true}, `'\0' '\?' '\"' '\'' '\a'`).want(t, "0 63 34 39 7")
}

func TestPastingOntoNothing(t *testing.T) {
	o := run(Options{}, desktop+"#define F(a) ## ## a\nF(x)")
	if len(o.errors) != 1 || !strings.Contains(o.errors[0], "needs a token on each side") || o.words() != "x" {
		t.Errorf("got %q and the errors %q", o.words(), o.errors)
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"a\n#version 100":                    "2: #version must come once",
		"\n" + es3:                           "2: #version 300 es must be on the first line",
		"#version 300":                       "1: version 300 needs the profile es",
		"#version 200":                       "1: there is no GLSL version 200",
		"#version 120 core":                  "1: version 120 has no profiles",
		"#defin A":                           "1: there is no directive #defin",
		"#define GL_A":                       "1: macro names that start with GL_",
		"#undef __LINE__":                    "1: the predefined macro __LINE__",
		"#define A 1+2\n#define A 1 + 2":     "2: the macro A is defined again",
		"#define F(a,a)":                     "1: the macro already has a parameter",
		"#define F(a)\nF(1,2)":               "2: wrong number of arguments",
		"#define F(a)\nF(1":                  "2: the arguments of the macro F have no closing",
		"#define P(a) a##a\nP(x)":            "2: this macro pastes tokens",
		desktop + "#define P +##-\nP":        "3: pasting '+' and '-'",
		desktop + "#define P a##\nP":         "3: in the macro P, '##' needs",
		"#if A\n#endif":                      "1: 'A' is not defined",
		"#if 1.0\n#endif":                    "1: the preprocessor computes only with integers",
		"#if 1 % 0\n#endif":                  "1: division by zero",
		"#if (1\n#endif":                     "1: expected ')'",
		"#if defined\n#endif":                "1: expected the name of a macro",
		"#define D defined\n#if D D\n#endif": "2: in GLSL ES, 'defined' cannot come from a macro",
		"#if 1\n#else\n#else\n#endif":        "3: #else comes after #else",
		"#if 1\n#else a\n#endif":             "2: expected the end of the directive",
		"\n#if 1":                            "2: this conditional has no #endif",
		"#endif":                             "1: #endif has no #if",
		"#line 40\n#error no  good":          "40: #error no good",
		"#extension all : enable":            "1: the behaviour for all extensions",
		"a /* b":                             "1: this comment is never closed",
		"a \"b\"":                            "1: GLSL has no strings",
		"a # b":                              "1: unexpected '#'",
		"\u00A0#define\u00A0A":               "1: a no-break space (U+00A0)",
		"a\xA0b":                             "1: a no-break space (U+00A0)",
		"#include \u201Ca\u201D":             "1: a curly quote (U+201C)",
		"a \u2212 b":                         "1: a typographic dash",
		"\xFF\xFEa\x00":                      "1: this file is saved as UTF-16",
		"a\x00b\x00":                         "1: this file is saved as UTF-16",
	} {
		if got := run(Options{}, source).errors; len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q gives %q, want only %q", source, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := es3 + "#define A \\\n 1 // caf\xE9 \u00A0 é\nA __LINE__"
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		for _, mark := range []string{"", "\uFEFF"} {
			run(Options{}, mark+strings.ReplaceAll(clean, "\n", ending)).want(t, "1 4")
		}
	}
}

func TestPartsDefinesAndExtensionMacros(t *testing.T) {
	options := Options{
		Input: Input{Defines: []string{"A", "F(x)=x+1"}}, Vulkan: true,
		HasExtension: func(name string, v Version) bool { return name == "GL_X" && v.Number == 450 },
	}
	o := run(options, desktop+"#define W w", "W __LINE__\n#extension GL_X : warn\n#pragma p(1)\nF(A)", "GL_X GL_Y VULKAN")
	o.want(t, "w 1 1 + 1 1 GL_Y 100")
	if want := desktop + "w 1\n#extension GL_X : warn\n#pragma p(1)\n1+1\n1 GL_Y 100\n"; o.Text() != want {
		t.Errorf("got\n%swant\n%s", o.Text(), want)
	}
}

func TestInclude(t *testing.T) {
	files := map[string]string{"a.h": "#pragma once\n#include <dir/b.h>\na", "dir/b.h": "b __LINE__", "loop": "#include \"loop\""}
	options := Options{Input: Input{Include: func(name string, _ *diag.File) (string, string, error) {
		if text, ok := files[name]; ok {
			return name, text, nil
		}
		return "", "", fs.ErrNotExist
	}}}
	run(options, "#include \"a.h\"\n#include \"a.h\"\nc __LINE__").want(t, "b 1 a c 3")
	for name, want := range map[string]string{"loop": "nested more than", "none": "does not exist"} {
		if o := run(options, "#include \""+name+"\""); !o.Abandoned || !strings.Contains(o.errors[0], want) {
			t.Errorf("including %s gives %q", name, o.errors)
		}
	}
}

func TestSpans(t *testing.T) {
	o := run(Options{}, es3+"#define G g\n#define F(x) G x\nF( ar\\\ng ) z")
	file := o.sources.Files[0]
	for i, want := range []string{"F( ar\\\ng )", "ar\\\ng", "z"} {
		if span := o.Tokens[i].Span; file.Text[file.Offset(span.Start):file.Offset(span.End)] != want {
			t.Errorf("token %d does not span %q", i, want)
		}
	}
	if uses := o.sources.Expansions; len(uses) != 1 || uses[0] != (diag.Expansion{Use: o.Tokens[0].Span, Definition: o.Macros[1].Definition}) {
		t.Errorf("expansions are %v", uses)
	}
}

func chain(first, link string, count int) string {
	var source strings.Builder
	source.WriteString(desktop + first)
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&source, link, i, i-1)
	}
	return source.String()
}

func TestLongIsNotDeep(t *testing.T) {
	run(Options{}, chain("#define M0 end\n", "#define M%d M%d\n", 5000)+"M5000").want(t, "end")
	run(Options{}, "#if 0"+strings.Repeat("+1", 5000)+"==5000\na\n#endif").want(t, "a")
}

func TestLimits(t *testing.T) {
	for want, source := range map[string]string{
		"tokens once macros":   chain("#define M0\n", "#define M%d M%d M%[2]d\n", 40) + "M40",
		"at most 1024":         chain("#define M0(x) x\n", "#define M%d(x) M%d(x##x)\n", 40) + "M40(a)",
		"arguments are nested": "#define F(x) x\n" + strings.Repeat("F(", 200) + strings.Repeat(")", 200),
		"expression is nested": "#if " + strings.Repeat("(", 100_000) + "\n#endif",
		"conditionals are":     strings.Repeat("#if 1\n", 200),
		"larger than":          strings.Repeat(" ", diag.MaxSourceBytes+1),
	} {
		if got := run(Options{}, source).errors; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]Literal{
		"0":      {Decimal: true, Digits: "0"},
		"017u":   {Int: 15, Digits: "017", Suffix: "u"},
		"0XfFUL": {Int: 255, Digits: "fF", Suffix: "UL"},
		"09.5lf": {IsFloat: true, Digits: "09.5", Suffix: "lf"},
		"1e-2":   {IsFloat: true, Digits: "1e-2"},
	} {
		if got, err := ParseNumber(text); got != want || err != nil {
			t.Errorf("%s is %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0x", "08", "1e+", "18446744073709551616"} {
		if _, err := ParseNumber(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func FuzzPreprocess(f *testing.F) {
	f.Add(desktop+"#define F(a,b) a##b -a\n#if defined F && 1\nF(x,\\\n1)-F(-,)\n#endif // c", false)
	f.Add("#define S(x,...) #x __VA_ARGS__\n#line 4 \"f\"\n#pragma p\nS('a',1.#INF) /* */", true)
	f.Fuzz(func(t *testing.T, source string, hlsl bool) {
		first := run(Options{HLSL: hlsl}, source)
		if len(first.errors) > 0 || len(first.Pragmas) > 0 {
			return
		}
		run(Options{HLSL: hlsl}, first.Text()).want(t, first.words())
	})
}
