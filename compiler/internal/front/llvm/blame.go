package llvm

import (
	"slices"
	"strings"

	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/ll/selector"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// The assembler's errors have no positions and speak of Go's types. This file finds their place, and
// rewords them.

// blame finds the first statement that the assembler refuses, by halving. Each trial holds little but
// the half in question, so that all of them together take about as long as the whole text.
func (o *outline) blame(text string) diag.Span {
	t := trials{text: text, statements: o.statements, definitions: map[local]int{}}
	for i, s := range o.statements {
		if s.Type() == ll.LocalDefInst {
			t.definitions[local{s.function, nameOf(firstChild(s.Node))}] = i
		}
	}
	first, end := 0, len(o.statements)
	for end-first > 1 {
		if middle := (first + end) / 2; t.assembles(first, middle) {
			first = middle
		} else {
			end = middle
		}
	}
	if t.assembles(first, end) {
		return o.file.LineSpan(1)
	}
	return o.span(o.statements[first].Node)
}

// trials cut a text down to some of its statements.
type trials struct {
	text       string
	statements []statement
	// definitions gives the statement that defines each value.
	definitions map[local]int
}

type local struct {
	function int
	name     string
}

// assembles tries the statements from first to before end. An operand whose definition is left out becomes undef.
func (t *trials) assembles(first, end int) bool {
	kept := t.needed(first, end)
	trial := rewriter{text: t.text}
	for i, s := range t.statements {
		if !kept[i] {
			trial.replace(s.Offset(), s.Endoffset(), standIn(s.Node))
			continue
		}
		t.eachOperand(s.Node, s.function, func(operand *ast.Node, definition int) {
			if !kept[definition] {
				trial.replace(operand.Offset(), operand.Endoffset(), "undef")
			}
		})
	}
	_, err := assemble(trial.result())
	return err == nil
}

// maxSteps is how far back a trial follows operands. llir takes an instruction's type from its operand's
// definition, so a wrong type can travel a way before it is refused.
const maxSteps = 16

// needed marks the statements from first to before end, and those that give their operands a type. A phi
// has its own type, and must not take the blame for what comes after it.
func (t *trials) needed(first, end int) []bool {
	kept, steps := make([]bool, len(t.statements)), make([]int, len(t.statements))
	for i, s := range slices.Backward(t.statements[:end]) {
		if i >= first {
			steps[i] = maxSteps
		}
		kept[i] = steps[i] > 0 || s.Type() == ll.TypeDef || s.Type() == ll.GlobalDecl
		if steps[i] > 1 && s.Child(selector.PhiInst) == nil {
			t.eachOperand(s.Node, s.function, func(_ *ast.Node, definition int) {
				kept[definition], steps[definition] = true, max(steps[definition], steps[i]-1)
			})
		}
	}
	return kept
}

// eachOperand visits the names under n that an instruction of the function defines.
func (t *trials) eachOperand(n *ast.Node, function int, visit func(name *ast.Node, definition int)) {
	for child := firstChild(n); child != nil; child = child.Next(selector.Any) {
		if child.Type() != ll.LocalIdent {
			t.eachOperand(child, function, visit)
		} else if definition, found := t.definitions[local{function, nameOf(child)}]; found && !namesType(n) {
			visit(child, definition)
		}
	}
}

// standIn returns a harmless statement to take the place of one that others need.
func standIn(statement *ast.Node) string {
	switch name := firstChild(statement); {
	case statement.Type() == ll.TypeDef:
		return name.Text() + " = type {}"
	case statement.Type() == ll.GlobalDecl:
		return name.Text() + " = global i1 false"
	case statement.Type() == ll.MetadataDef:
		return name.Text() + " = !{}"
	case selector.Terminator(statement.Type()):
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
	if strings.HasPrefix(message, "invalid basic block type") {
		return "a value stands where a label is needed"
	}
	if strings.Contains(message, "integer constant; expected *types.IntType, got *types.FloatType") {
		return "a floating-point constant needs a decimal point"
	}
	return strings.NewReplacer(rewordings...).Replace(strings.TrimLeft(message, "0123456789: "))
}
