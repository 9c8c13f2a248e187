package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// print writes the function's definition.
func (f *function) print() {
	f.keepPrecision()
	f.plan()
	f.assignVariables()
	body := f.withoutTail(f.statements(f.code.Body), returnFrom)
	f.placeDeclarations(body)

	f.inFunction = true
	f.paragraph()
	f.signature()
	f.indent++
	if f.original == f.module.Entry() {
		f.printStartup()
	}
	f.printList(body)
	if result := f.code.Result; result != types.VoidType && !slices.ContainsFunc(body, returns) {
		// GLSL wants a return even in a function that never comes back.
		f.startLine()
		f.write("return ")
		f.literal(ir.Zero(result), anywhere)
		f.endLine(";")
	}
	f.indent--
	f.endLine("}")
	f.releaseLocals(0)
}

func returns(s *statement) bool {
	return s.kind == returnFrom || slices.ContainsFunc(s.body, returns) || slices.ContainsFunc(s.other, returns)
}

func (f *function) signature() {
	at := f.module.Location(f.original.Loc)
	f.mark(at, nil)
	f.span = at.Span
	f.printPrecision(f.code.Result, f.original.Precision)
	f.printType(f.code.Result)
	f.writeAll(" ", f.name, "(")
	for i, param := range f.code.Params {
		f.comma(i)
		if isVariableParam(param) && param.Flags&ir.ParamOut != 0 {
			if param.Flags&ir.ParamIn != 0 {
				f.write("in")
			}
			f.write("out ")
		}
		f.variableOf(param).precise = false
		f.declare(f.variableOf(param))
	}
	f.endLine(") {")
}

func (f *function) declare(v *variable) {
	v.name = f.claimLocal(v.hint, v.fallbackName())
	if v.precise && f.obtainPrecise() {
		f.write("precise ")
	}
	f.declarator(v.typ, v.precision, v.name)
}

// obtainPrecise adds no extension for precise alone, which only a source that had one can ask for.
func (p *printer) obtainPrecise() bool {
	return p.has(&preciseVariables) && p.obtain(&preciseVariables)
}

func (f *function) printList(list []*statement) {
	defer f.releaseLocals(len(f.locals))
	for _, s := range list {
		f.printStatement(s)
	}
}

func (f *function) declareAlone(v *variable) {
	f.startLine()
	f.declare(v)
	f.endLine(";")
}

func (f *function) printStatement(s *statement) {
	for _, v := range s.declares {
		f.declareAlone(v)
	}
	if s.kind == anchor {
		return
	}
	if parts := f.assignedParts(s); parts != nil {
		if s.declaresTarget {
			f.declareAlone(s.target)
		}
		f.showStatement(s)
		f.printByParts(s, parts)
		return
	}
	f.startLine()
	f.finishStatement(s)
}

func (f *function) showStatement(s *statement) {
	// A statement that computes its own instruction is marked when that is printed.
	if s.shows != nil && (s.shows != s.value || s.kind == insert || s.value.Op == ir.OpStore) {
		f.show(s.shows)
	}
}

// finishStatement prints a statement on a line that is already begun.
func (f *function) finishStatement(s *statement) {
	f.showStatement(s)
	switch s.kind {
	case branch:
		f.printBranch(s)
	case loop:
		f.printLoop(s)
	case doWhile:
		f.write("do")
		f.printBlock(s.body)
		f.write(" while (")
		f.condition(s.value, s.negated, anywhere)
		f.endLine(");")
	case once:
		f.printOnce(s)
	case switchOn:
		f.printSwitch(s)
	case breakOut:
		f.endLine("break;")
	case continueOn:
		f.endLine("continue;")
	case discard:
		f.endLine("discard;")
	case returnFrom:
		f.write("return")
		if s.value != nil {
			f.write(" ")
			f.operand(s.value, anywhere)
		}
		f.endLine(";")
	default:
		f.simpleStatement(s)
		f.endLine(";")
	}
}

// printBlock prints statements in braces, and leaves the line of the last brace open.
func (f *function) printBlock(list []*statement) {
	f.endLine(" {")
	f.indent++
	f.printList(list)
	f.indent--
	f.startLine()
	f.write("}")
}

// lone returns the only statement of a list, if it declares nothing.
func lone(list []*statement) *statement {
	if len(list) == 1 && len(list[0].declares) == 0 && !list[0].declaresTarget && list[0].kind != anchor {
		return list[0]
	}
	return nil
}

func (f *function) printBranch(s *statement) {
	f.write("if (")
	f.condition(s.value, s.negated, anywhere)
	f.write(")")
	if only := lone(s.body); only != nil && len(s.other) == 0 && (only.kind >= breakOut || only.kind <= insert && f.assignedParts(only) == nil) {
		f.write(" ")
		f.finishStatement(only)
		return
	}
	f.printBlock(s.body)
	switch only := lone(s.other); {
	case only != nil && only.kind == branch:
		f.write(" else ")
		f.showStatement(only)
		f.printChainedBranch(only)
	case len(s.other) > 0:
		f.write(" else")
		f.printBlock(s.other)
		fallthrough
	default:
		f.endLine("")
	}
}

// printChainedBranch prints the if of an else-if, which keeps its braces even when it is the last.
func (f *function) printChainedBranch(s *statement) {
	if len(s.other) > 0 {
		f.printBranch(s)
		return
	}
	f.write("if (")
	f.condition(s.value, s.negated, anywhere)
	f.write(")")
	f.printBlock(s.body)
	f.endLine("")
}

func (f *function) printLoop(s *statement) {
	defer f.releaseLocals(len(f.locals))
	switch {
	case len(s.other) > 0:
		f.forHeader(s)
	case s.value != nil:
		f.write("while (")
		f.condition(s.value, s.negated, anywhere)
	default:
		f.write("while (true")
	}
	f.write(")")
	f.printBlock(s.body)
	f.endLine("")
}

func (f *function) forHeader(s *statement) {
	f.write("for (")
	if s.init != nil {
		f.showStatement(s.init)
		f.simpleStatement(s.init)
	}
	f.write(";")
	if s.value != nil {
		f.write(" ")
		f.condition(s.value, s.negated, anywhere)
	}
	f.write("; ")
	for i, step := range s.other {
		f.comma(i)
		f.showStatement(step)
		f.simpleStatement(step)
	}
}

func (f *function) printOnce(s *statement) {
	if !f.legacyLoops {
		f.write("do")
		f.printBlock(s.body)
		f.endLine(" while (false);")
		return
	}
	defer f.releaseLocals(len(f.locals))
	turn := f.claimLocal("once", "once")
	f.writeAll("for (int ", turn, " = 0; ", turn, " < 1; ", turn, "++)")
	f.printBlock(s.body)
	f.endLine("")
}

func (f *function) printSwitch(s *statement) {
	f.needWord("switch")
	f.write("switch (")
	f.operand(s.value, anywhere)
	f.endLine(") {")
	f.indent++
	for _, c := range s.body {
		f.printLabels(s.shows.Control().Cases[c.index], s.value.Type.Kind)
		if slices.ContainsFunc(c.body, func(s *statement) bool { return s.declaresTarget || len(s.declares) > 0 }) {
			f.printBlock(c.body)
			f.endLine("")
			continue
		}
		f.endLine("")
		f.indent++
		f.printList(c.body)
		f.indent--
	}
	f.indent--
	f.startLine()
	f.endLine("}")
}

// printLabels leaves the line of the last label open.
func (f *function) printLabels(c ir.Case, kind types.Kind) {
	for i, label := range c.Values {
		f.startLine()
		f.write("case ")
		f.scalar(kind, label, anywhere)
		f.write(":")
		if c.Default || i < len(c.Values)-1 {
			f.endLine("")
		}
	}
	if c.Default {
		f.startLine()
		f.write("default:")
	}
}
