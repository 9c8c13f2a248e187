package llvm

import (
	"strings"

	"github.com/llir/ll"
	"github.com/llir/ll/ast"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// The assembler's errors have no positions and speak of Go's types. This file finds their place, and
// rewords them.

// blame finds the first statement that the assembler refuses, by halving. Each trial holds little but
// the half in question, so that all of them together take about as long as the whole text.
func (o *outline) blame(text string) diag.Span {
	first, end := 0, len(o.statements)
	for end-first > 1 {
		if middle := (first + end) / 2; o.assembles(text, first, middle) {
			first = middle
		} else {
			end = middle
		}
	}
	if o.assembles(text, first, end) {
		return o.file.LineSpan(1)
	}
	return o.span(o.statements[first])
}

// assembles tries the statements from first to before end, after the types that come before them. Any
// other statement is replaced by a harmless one, or left out if nothing needs it.
func (o *outline) assembles(text string, first, end int) bool {
	named := map[string]bool{}
	for _, s := range o.statements[first:end] {
		eachToken(text[s.Offset():s.Endoffset()], func(_ ll.Token, from, to int) {
			named[unquoted(text[s.Offset():][from:to])] = true
		})
	}
	var trial strings.Builder
	copied := 0
	for i, s := range o.statements {
		if i < end && (i >= first || s.Type() == ll.TypeDef) {
			continue
		}
		trial.WriteString(text[copied:s.Offset()])
		if s.Type() != ll.LocalDefInst || named[nameOf(firstChild(s))] {
			trial.WriteString(standIn(s))
		}
		copied = s.Endoffset()
	}
	_, err := assemble(trial.String() + text[copied:])
	return err == nil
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
