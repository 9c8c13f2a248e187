package llvm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/llvm/asm"
	lir "github.com/llir/llvm/ir"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// parse runs llir's assembler, whose module has no positions and whose errors have none either. Its
// syntax tree has, so that is surveyed first.
func parse(file *diag.File) (*lir.Module, *outline) {
	text := strings.ReplaceAll(file.Text, "\r", "\n")
	admit(file, text)
	tree, err := ast.Parse(file.Name, text)
	if syntax := (ll.SyntaxError{}); errors.As(err, &syntax) && syntax.Offset < syntax.Endoffset {
		refuse(file.Span(syntax.Offset, syntax.Endoffset), "unexpected %q", text[syntax.Offset:min(syntax.Endoffset, syntax.Offset+maxQuoted)])
	} else if err != nil {
		end := len(strings.TrimRight(text, " \t\n"))
		refuse(file.Span(end, end), "unexpected end of the text")
	}
	o := survey(file, tree.Root())
	text += o.undeclared
	module, err := assemble(text)
	if err != nil {
		refuse(o.blame(text), "%s", reword(err))
	}
	return module, o
}

// assemble turns llir's panics on ill-typed text into errors.
func assemble(text string) (module *lir.Module, err error) {
	defer func() {
		if stop := recover(); stop != nil {
			err = fmt.Errorf("%v", stop)
		}
	}()
	return asm.ParseString("", adapt(text))
}

// numberMark goes before a number to make a name of it, in which no author's name is found.
const numberMark = "."

// adapt rewrites two things for llir. Numbered values and labels become names, since it wants numbers
// in sequence. And the vector that a getelementptr steps into becomes an array, since it logs a
// warning of each.
func adapt(text string) string {
	adapted, stepsIntoVector := rewriter{text: text}, false
	var previous ll.Token
	eachToken(text, func(token ll.Token, start, end int) {
		switch {
		case token == ll.LOCAL_IDENT_TOK && isNumber(text[start+1:end]):
			adapted.replace(start+1, start+1, numberMark)
		case token == ll.LABEL_IDENT_TOK && isNumber(text[start:end-1]):
			adapted.replace(start, start, numberMark)
		case token == ll.LT && (previous == ll.GETELEMENTPTR || previous == ll.INBOUNDS):
			adapted.replace(start, end, "[")
			stepsIntoVector = true
		case token == ll.GT && stepsIntoVector:
			adapted.replace(start, end, "]")
			stepsIntoVector = false
		}
		previous = token
	})
	return adapted.result()
}

// rewriter copies a text with replacements, which must come in order.
type rewriter struct {
	text   string
	copied int
	out    strings.Builder
}

func (w *rewriter) replace(start, end int, with string) {
	w.out.WriteString(w.text[w.copied:start])
	w.out.WriteString(with)
	w.copied = end
}

func (w *rewriter) result() string { return w.out.String() + w.text[w.copied:] }

func isNumber(name string) bool { return strings.Trim(name, "0123456789") == "" }
