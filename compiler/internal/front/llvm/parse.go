package llvm

import (
	"errors"
	"fmt"
	"sort"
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
	if len(file.Text) > diag.MaxSourceBytes {
		refuse(file.LineSpan(1), "the text is longer than %d bytes", diag.MaxSourceBytes)
	}
	text := strings.ReplaceAll(file.Text, "\r", "\n")
	// llir's parser would skip what is no token.
	eachToken(text, func(token ll.Token, start, end int) {
		if token == ll.INVALID_TOKEN {
			word, _, _ := strings.Cut(strings.ReplaceAll(text[start:min(start+maxQuoted, len(text))], "\n", " "), " ")
			refuse(file.Span(start, max(end, start+len(word))), "unexpected %+q", word)
		}
	})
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

// maxQuoted is the most bytes of the text that a message repeats.
const maxQuoted = 40

func eachToken(text string, visit func(token ll.Token, start, end int)) {
	var lexer ll.Lexer
	lexer.Init(text)
	for token := lexer.Next(); token != ll.EOI; token = lexer.Next() {
		start, end := lexer.Pos()
		visit(token, start, end)
	}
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
	var adapted strings.Builder
	copied, stepsIntoVector := 0, false
	replace := func(start, end int, with string) {
		adapted.WriteString(text[copied:start] + with)
		copied = end
	}
	var previous ll.Token
	eachToken(text, func(token ll.Token, start, end int) {
		switch {
		case token == ll.LOCAL_IDENT_TOK && isNumber(text[start+1:end]):
			replace(start+1, start+1, numberMark)
		case token == ll.LABEL_IDENT_TOK && isNumber(text[start:end-1]):
			replace(start, start, numberMark)
		case token == ll.LT && (previous == ll.GETELEMENTPTR || previous == ll.INBOUNDS):
			replace(start, end, "[")
			stepsIntoVector = true
		case token == ll.GT && stepsIntoVector:
			replace(start, end, "]")
			stepsIntoVector = false
		}
		previous = token
	})
	return adapted.String() + text[copied:]
}

func isNumber(name string) bool { return strings.Trim(name, "0123456789") == "" }

// blame finds the statement that the assembler refuses: the first whose presence makes it fail, when
// all after it are replaced by harmless ones.
func (o *outline) blame(text string) diag.Span {
	kept := sort.Search(len(o.statements), func(kept int) bool {
		var trial strings.Builder
		copied := 0
		for _, s := range o.statements[kept:] {
			trial.WriteString(text[copied:s.Offset()] + standIn(s) + "\n")
			copied = s.Endoffset()
		}
		_, err := assemble(trial.String() + text[copied:])
		return err != nil
	})
	if kept == 0 {
		return o.file.LineSpan(1)
	}
	return o.span(o.statements[kept-1])
}

// standIn returns a statement that defines the same name as another.
func standIn(statement *ast.Node) string {
	switch name := firstChild(statement); {
	case statement.Type() == ll.TypeDef:
		return name.Text() + " = type {}"
	case statement.Type() == ll.GlobalDecl:
		return name.Text() + " = global i1 false"
	case statement.Type() == ll.MetadataDef:
		return name.Text() + " = !{}"
	case statement.Type() == ll.LocalDefInst:
		return name.Text() + " = alloca i1"
	case isTerminator(statement.Type()):
		return "unreachable"
	}
	return ""
}

// rewordings take Go's names for LLVM's types out of llir's messages.
var rewordings = []string{"*types.IntType", "an integer", "*types.FloatType", "a float", "*types.VectorType", "a vector",
	"*types.ArrayType", "an array", "*types.StructType", "a struct", "*types.PointerType", "a pointer", "*types.VoidType", "void"}

func reword(err error) string {
	message, _, _ := strings.Cut(err.Error(), "\n")
	if strings.HasPrefix(message, "runtime error") {
		return "the operands do not suit the instruction"
	}
	if strings.Contains(message, "integer constant; expected *types.IntType, got *types.FloatType") {
		return "a floating-point constant needs a decimal point"
	}
	return strings.NewReplacer(rewordings...).Replace(strings.TrimLeft(message, "0123456789: "))
}
