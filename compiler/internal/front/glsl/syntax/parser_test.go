package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
)

type smallVocabulary struct{}

func (smallVocabulary) Unlock(string) string { return "" }

func (smallVocabulary) Classify(word string, _ int) Class {
	if _, ok := KeywordOf(word); ok {
		return IsKeyword
	}
	if slices.Contains([]string{"void", "int", "float"}, word) {
		return IsType
	}
	return Free
}

// parse returns the tree, and each error as "LINE: message".
func parse(source string) (file *File, errors []string) {
	var sources diag.Sources
	var list diag.List
	parts := []*diag.File{sources.Add("test", source)}
	file = Parse(preprocess.Run(preprocess.Options{Input: preprocess.Input{Sources: &sources, Parts: parts}}, &list).Tokens, smallVocabulary{}, &list)
	for _, d := range list.Items {
		errors = append(errors, fmt.Sprintf("%d: %s", sources.Position(d.Span.Start).Line, d.Message))
	}
	return file, errors
}

func grouped(x Expr) string {
	switch x := x.(type) {
	case *Ident:
		return x.Text
	case *Paren:
		return grouped(x.X)
	case *Field:
		return grouped(x.X) + "." + x.Name.Text
	case *Unary:
		if x.Postfix {
			return "(" + grouped(x.X) + x.Op.Kind.String() + ")"
		}
		return "(" + x.Op.Kind.String() + grouped(x.X) + ")"
	case *Assign:
		return "(" + grouped(x.Target) + x.Op.Kind.String() + grouped(x.Value) + ")"
	case *Binary:
		text := grouped(x.X)
		for _, step := range x.Steps {
			text = "(" + text + step.Op.Kind.String() + grouped(step.Y) + ")"
		}
		return text
	case *Conditional:
		text := grouped(x.Else)
		for _, arm := range slices.Backward(x.Arms) {
			text = "(" + grouped(arm.Cond) + "?" + grouped(arm.Then) + ":" + text + ")"
		}
		return text
	}
	return fmt.Sprintf("%T", x)
}

func TestPrecedence(t *testing.T) {
	for source, want := range map[string]string{
		"a - b - c":             "((a-b)-c)",
		"a * b + c * d - e":     "(((a*b)+(c*d))-e)",
		"a || b ^^ c && d":      "(a||(b^^(c&&d)))",
		"a | b ^ c & d == e":    "(a|(b^(c&(d==e))))",
		"a < b << c + d":        "(a<(b<<(c+d)))",
		"-a.b++ * (c + d)":      "((-(a.b++))*(c+d))",
		"a = b += c, d":         "((a=(b+=c)),d)",
		"a ? b : c ? d : e":     "(a?b:(c?d:e))",
		"a ? b, c : d = e":      "(a?(b,c):(d=e))",
		"a = b ? c ? d : e : f": "(a=(b?(c?d:e):f))",
	} {
		file, errors := parse("void main() { " + source + "; }")
		if got := grouped(file.Decls[0].(*FuncDecl).Body.Stmts[0].(*ExprStmt).X); got != want || errors != nil {
			t.Errorf("%s: got %s %v, want %s", source, got, errors, want)
		}
	}
}

func TestDeclarationsAreToldFromExpressions(t *testing.T) {
	for source, declares := range map[string]bool{
		"S s;": true, "S[2] s;": true, "S[a[1]][2] s;": true, "float;": true, "const S s = t;": true,
		"s[2];": false, "s[2] = t;": false, "S(a);": false, "float[](a);": false, "float(a);": false,
	} {
		file, errors := parse("void main() { " + source + " }")
		if _, got := file.Decls[0].(*FuncDecl).Body.Stmts[0].(*VarDecl); got != declares || errors != nil {
			t.Errorf("%s: declares = %v with errors %v", source, got, errors)
		}
	}
}

func TestRecoveryReportsEachFaultOnce(t *testing.T) {
	file, errors := parse(`struct S { int a; int 3; } s;
		void f() {
			a = (b + ;
			int c = 1
			for (int i = ; i < 2; i++) { a = b; }
			if (a b) { c; } else { d; }
		void g() { a = (float) b; }
		}
		int last;`)
	want := []string{
		"1: expected a name, found '3'",
		"3: expected an expression, found ';'",
		"4: expected ';' after '1', found 'for'",
		"5: expected an expression, found ';'",
		"6: expected ')', found 'b'",
		"7: a function cannot be defined inside another",
		"7: GLSL has no casts",
		"8: expected a declaration, found '}'",
	}
	if !slices.Equal(errors, want) {
		t.Errorf("got\n%s", strings.Join(errors, "\n"))
	}
	if last := file.Decls[len(file.Decls)-1].(*VarDecl); last.Declarators[0].Name.Text != "last" {
		t.Errorf("the last declaration is lost")
	}
}

func TestLongIsNotDeep(t *testing.T) {
	for _, link := range []string{"a + ", "a, ", "a ? b : ", "if (a) b; else "} {
		if _, errors := parse("void main() { " + strings.Repeat(link, 5000) + "a; }"); errors != nil {
			t.Errorf("a chain of %q: %v", link, errors)
		}
	}
	for _, level := range []string{"(", "{", "- ", "a[", "f(", "a.", "a = ", "a ? ", "if (a) ", "do ", "struct { ", "switch (a) { "} {
		_, errors := parse("void main() { " + strings.Repeat(level, 100_000))
		if len(errors) != 1 || !strings.Contains(errors[0], "nested more than") {
			t.Errorf("nested %q: %v", level, errors)
		}
	}
}
