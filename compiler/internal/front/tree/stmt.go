package tree

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// Stmt is a statement.
type Stmt interface{ Where() diag.Span }

// At is what every statement has.
type At struct{ Span diag.Span }

// Where returns the statement's span.
func (a At) Where() diag.Span { return a.Span }

// The statements. A body may be nil, for an empty statement.
type (
	// Block is statements in order.
	Block struct {
		At
		Stmts []Stmt
	}
	// Declare makes a local variable. Without Init, it is zero.
	Declare struct {
		At
		Var  *Var
		Init Expr
	}
	// Evaluate is an expression whose value is dropped.
	Evaluate struct {
		At
		X Expr
	}
	// If is if, any number of else-ifs, and Else.
	If struct {
		At
		Arms []Arm
		Else Stmt
		// Hints are ir.HintUnroll and ir.HintKeep, as in Switch and Loop.
		Hints ir.Flags
	}
	// Arm is one condition of an If.
	Arm struct {
		Condition Expr
		Body      Stmt
	}
	// Switch has cases that fall into one another, and at most one default.
	Switch struct {
		At
		Selector Expr
		Cases    []Case
		Hints    ir.Flags
	}
	// Case is the labels that stand together and the statements after them.
	Case struct {
		ir.Case
		Span  diag.Span
		Stmts []Stmt
	}
	// Loop is for, while or do-while. Init, Condition and Step may be nil. A condition that declares a
	// variable is a Sequence.
	Loop struct {
		At
		Init            Stmt
		Condition, Step Expr
		Body            Stmt
		// TestLast marks do-while.
		TestLast bool
		Hints    ir.Flags
	}
	// Break leaves the innermost loop or switch.
	Break struct{ At }
	// Continue ends a turn of the innermost loop.
	Continue struct{ At }
	// Discard ends a fragment.
	Discard struct{ At }
	// Return has a nil Value in a void function.
	Return struct {
		At
		Value Expr
	}
)
