package tree

import (
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// deepestIndent keeps the listing of a long chain linear in size. Deeper lines give their depth as a number.
const deepestIndent = 40

// Print lists the unit, one node a line, each indented under its parent.
func Print(unit *Unit) ir.Listing {
	var p printer
	for _, g := range unit.Module.Globals {
		p.line(0, g.Span, strings.TrimSpace(g.Space.String()+" "+qualified(g.Precision, g.Type)+" "+g.Name))
	}
	for _, init := range unit.Init {
		p.subtree(0, init)
	}
	for _, f := range unit.Funcs {
		p.line(0, f.Span, "function "+f.Name+": "+qualified(f.Precision, f.Result))
		for _, param := range f.Params {
			passing := [...]string{In: "in", Out: "out", InOut: "inout", Alias: "alias"}[param.Passing]
			p.line(1, param.Span, passing+" "+param.Name+": "+qualified(param.Precision, param.Type))
		}
		p.subtree(1, f.Body)
	}
	return ir.Listing{Text: p.text.String(), Marks: p.marks}
}

type printer struct {
	text  strings.Builder
	marks []ir.Mark
}

func (p *printer) line(depth int, span diag.Span, text string) {
	p.text.WriteString(strings.Repeat("  ", min(depth, deepestIndent)))
	if depth > deepestIndent {
		fmt.Fprintf(&p.text, "[%d] ", depth)
	}
	p.text.WriteString(text + "\n")
	p.marks = append(p.marks, ir.Mark{Line: int32(len(p.marks) + 1), Location: ir.Location{Span: span}})
}

func (p *printer) subtree(depth int, root Stmt) {
	// unvisited counts, for each ancestor, its children that are still to come.
	var unvisited []int
	var children []any
	Inspect(root, func(node any) bool {
		if e, isExpr := node.(Expr); isExpr {
			p.line(depth+len(unvisited), e.Info().Span, exprLabel(e)+": "+qualified(e.Info().Precision, e.Info().Type))
		} else {
			p.line(depth+len(unvisited), node.(Stmt).Where(), stmtLabel(node.(Stmt)))
		}
		children = Children(children[:0], node)
		unvisited = append(unvisited, len(children))
		for len(unvisited) > 0 && unvisited[len(unvisited)-1] == 0 {
			unvisited = unvisited[:len(unvisited)-1]
		}
		if len(unvisited) > 0 {
			unvisited[len(unvisited)-1]--
		}
		return true
	})
}

func qualified(precision types.Precision, t *types.Type) string {
	return strings.TrimSpace(precision.String() + " " + t.String())
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func exprLabel(e Expr) string {
	switch e := e.(type) {
	case *Ref:
		return "variable " + either(e.Var.Name != "", e.Var.Name, e.Type.Name)
	case *Member:
		return "member ." + e.X.Info().Type.Fields[e.Field].Name
	case *Index:
		return "index"
	case *Swizzle:
		return "swizzle ." + e.Lanes.String()
	case *Cells:
		return "cells of columns " + e.Columns.String() + ", lanes " + e.Lanes.String()
	case *Const:
		return "constant " + e.Value.String()
	case *SpecConst:
		return strings.TrimSpace("specialisation constant " + e.Spec.Name)
	case *Operation:
		return e.Op.String()
	case *Construct:
		return "construct"
	case *Equal:
		return either(e.Negated, "!=", "==")
	case *Logical:
		return either(e.Or, "||", "&&")
	case *Conditional:
		return "?:"
	case *Assign:
		return "assign"
	case *Update:
		return either(e.Postfix, "postfix ", "") + e.Op.String() + " and assign"
	case *Call:
		return "call " + e.Func.Name
	}
	return "sequence"
}

func stmtLabel(s Stmt) string {
	switch s := s.(type) {
	case *Block:
		return "block"
	case *Declare:
		return "declare " + s.Var.Name + ": " + qualified(s.Var.Precision, s.Var.Type)
	case *Evaluate:
		return "evaluate"
	case *If:
		return "if" + strings.Repeat(", else if", len(s.Arms)-1) + either(s.Else != nil, ", else", "")
	case *Switch:
		return fmt.Sprintf("switch with %d cases", len(s.Cases))
	case *Loop:
		return either(s.TestLast, "do-while", either(s.Init != nil || s.Step != nil, "for", "while"))
	case *Break:
		return "break"
	case *Continue:
		return "continue"
	case *Discard:
		return "discard"
	}
	return "return"
}
