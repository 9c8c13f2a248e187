package tree

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Expr is an expression. Operands are evaluated once each, left to right.
type Expr interface{ Info() *Node }

// Node is what every expression has.
type Node struct {
	Type *types.Type
	// Precision is that of the operation, as ir.Value.Precision has it: the highest among its operands,
	// or where they have none, what the context or the default gives.
	Precision types.Precision
	Span      diag.Span
}

// Info returns n.
func (n *Node) Info() *Node { return n }

// Places: these can be assigned to when X can.
type (
	// Ref names a variable. A member of an anonymous block is a Member of a Ref to the block.
	Ref struct {
		Node
		Var *Var
	}
	// Member is a field of a struct or block.
	Member struct {
		Node
		X     Expr
		Field int
	}
	// Index is an element, column or lane, by an int or uint.
	Index struct {
		Node
		X, Index Expr
	}
	// Swizzle is lanes of a vector or a scalar.
	Swizzle struct {
		Node
		X     Expr
		Lanes ir.Lanes
	}
	// Cells is HLSL's matrix swizzle: for each component, a column and a lane of the matrix X.
	Cells struct {
		Node
		X              Expr
		Columns, Lanes ir.Lanes
	}
)

// Values.
type (
	// Const is a literal or a folded constant expression.
	Const struct {
		Node
		Value *ir.Constant
		// Name is that of the const variable, if the expression is just that. A table keeps it.
		Name string
	}
	// SpecConst is a specialisation constant, or a constant expression over some.
	SpecConst struct {
		Node
		Spec *ir.Spec
	}
	// Operation is an operator or built-in function that is one IR op, on operands of the op's kinds.
	// Lowering does the rest:
	//   - it spreads scalars beside vectors or matrices in a component-wise op or a Select by lanes;
	//   - it does a component-wise op column by column on matrices that the op does not take;
	//   - it takes the address of Args[0] for an op that TakesPointer;
	//   - of an op with two results, it stores the last len(Outs) in Outs and yields the first if one is
	//     left, or the pair if Outs is empty.
	Operation struct {
		Node
		Op   ir.Op
		Imm  uint32
		Args []Expr
		Outs []Expr
	}
	// Construct is a GLSL constructor, and so also any conversion. Numeric arguments are converted and
	// flattened and the excess dropped; one scalar fills a vector, or the diagonal of a matrix; one
	// matrix is cropped or padded with the identity. An array or struct takes exactly its members.
	Construct struct {
		Node
		Args []Expr
	}
	// Equal compares two whole values of one type.
	Equal struct {
		Node
		X, Y    Expr
		Negated bool
	}
	// Logical is && or ||, which evaluates Y only when X does not decide.
	Logical struct {
		Node
		X, Y Expr
		Or   bool
	}
	// Conditional is c1 ? v1 : c2 ? v2 : ... : Else, which evaluates only the value chosen.
	Conditional struct {
		Node
		Arms []Choice
		Else Expr
	}
	// Choice is one arm of a Conditional.
	Choice struct{ Condition, Value Expr }
	// Assign finds the place Target, evaluates Value, which has its type, stores it and yields it.
	Assign struct {
		Node
		Target, Value Expr
	}
	// Update is a compound assignment, ++ or --. It finds the place Target, evaluates Operand, then reads
	// the place and stores the result of Op, by the rules of Operation.
	Update struct {
		Node
		Op              ir.Op
		Target, Operand Expr
		// Via, if set, is the type that the old value is converted to for Op, and the result back from.
		Via *types.Type
		// Postfix yields the old value.
		Postfix bool
	}
	// Call calls a function. An Out or InOut argument is a place, whose type may differ from the
	// parameter's as far as Construct converts.
	Call struct {
		Node
		Func *Func
		Args []Expr
	}
	// Sequence runs statements and then yields Value, or nothing when that is nil. It is the comma
	// operator, and lets a checker name a value that it needs twice. The statements do not jump,
	// though they may discard.
	Sequence struct {
		Node
		Before []Stmt
		Value  Expr
	}
)

// Spine returns the operand of e that is evaluated first and through which a chain may grow without
// bound, or nil.
func Spine(e Expr) Expr {
	switch e := e.(type) {
	case *Operation:
		if len(e.Args) > 0 && !e.Op.Is(ir.TakesPointer) {
			return e.Args[0]
		}
	case *Construct:
		if len(e.Args) > 0 {
			return e.Args[0]
		}
	case *Equal:
		return e.X
	case *Logical:
		return e.X
	case *Member:
		return e.X
	case *Index:
		return e.X
	case *Swizzle:
		return e.X
	case *Cells:
		return e.X
	}
	return nil
}
