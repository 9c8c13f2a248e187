// Package syntax parses preprocessed GLSL into a syntax tree.
//
// The grammar is read without a symbol table: a name followed by a name starts a declaration, and
// the checker tells constructors from calls. Chains (a + b + c, else if, a ? b : c ? d : e) are
// single nodes with a list, so nothing that walks the tree recurses on their length.
package syntax

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
)

// Node is any piece of the tree.
type Node interface{ Extent() diag.Span }

type node struct{ Span diag.Span }

// Extent returns the source that the node covers.
func (n *node) Extent() diag.Span { return n.Span }

// Name is an identifier. A missing one has no text.
type Name struct {
	Text string
	Span diag.Span
}

// Operator is an operator's token.
type Operator struct {
	Kind preprocess.Kind
	Span diag.Span
}

// Expr is an expression.
type Expr interface {
	Node
	isExpr()
}

type expr struct{ node }

func (*expr) isExpr() {}

// The expressions.
type (
	// BadExpr stands where a syntax error was reported.
	BadExpr struct{ expr }
	// Ident is a name, a built-in type's included.
	Ident struct {
		expr
		Text string
	}
	// Literal is a number, true or false.
	Literal struct {
		expr
		Text string
	}
	// Paren is an expression in parentheses.
	Paren struct {
		expr
		X Expr
	}
	// Unary is a prefix or postfix operation.
	Unary struct {
		expr
		Op      Operator
		Postfix bool
		X       Expr
	}
	// Binary applies its steps to X from left to right. The comma is one of its operators.
	Binary struct {
		expr
		X     Expr
		Steps []Step
	}
	// Assign is a plain or compound assignment.
	Assign struct {
		expr
		Op            Operator
		Target, Value Expr
	}
	// Conditional is a chain of ?: operators.
	Conditional struct {
		expr
		Arms []Arm
		Else Expr
	}
	// Index is X[Index]. Index is nil in the type of a constructor such as float[](1.0).
	Index struct {
		expr
		X, Index Expr
	}
	// Field is a member selection or a swizzle.
	Field struct {
		expr
		X    Expr
		Name Name
	}
	// Call is a call, a constructor, or with a Field as its callee the length method.
	Call struct {
		expr
		Callee Expr
		Args   []Expr
	}
	// List is an initialiser in braces.
	List struct {
		expr
		Items []Expr
	}
)

// NewIdent returns a name as though it were written at a place.
func NewIdent(text string, span diag.Span) *Ident { return &Ident{expr{node{span}}, text} }

// Step is an operator and its right operand.
type Step struct {
	Op Operator
	Y  Expr
}

// Arm is "Cond ? Then :".
type Arm struct{ Cond, Then Expr }

// Stmt is a statement or a declaration.
type Stmt interface {
	Node
	// FirstToken is the index of the statement's first token, which places it among the directives.
	FirstToken() int
}

type stmt struct {
	node
	first int
}

func (s *stmt) FirstToken() int { return s.first }

// The statements.
type (
	// BadStmt stands where a syntax error was reported.
	BadStmt struct{ stmt }
	// Empty is a lone semicolon.
	Empty struct{ stmt }
	// ExprStmt evaluates an expression.
	ExprStmt struct {
		stmt
		X Expr
	}
	// Block is statements in braces.
	Block struct {
		stmt
		Stmts []Stmt
	}
	// If is an if with all its else-ifs.
	If struct {
		stmt
		Branches []Branch
		Else     Stmt
	}
	// Loop is a for, while or do loop. Any part but Body may be missing. A condition that
	// declares a variable is in CondDecl.
	Loop struct {
		stmt
		Keyword  Keyword
		Init     Stmt
		Cond     Expr
		CondDecl *VarDecl
		Next     Expr
		Body     Stmt
	}
	// Switch is a switch. Its labels are among the statements of Body.
	Switch struct {
		stmt
		X    Expr
		Body *Block
	}
	// Label is a case label, or default when Value is nil.
	Label struct {
		stmt
		Value Expr
	}
	// Jump is break, continue, discard or return.
	Jump struct {
		stmt
		Keyword Keyword
		Value   Expr
	}
)

// Branch is "if (Cond) Body".
type Branch struct {
	Span diag.Span
	Cond Expr
	Body Stmt
}

// The declarations.
type (
	// VarDecl declares variables or members, or with no declarators only its type.
	VarDecl struct {
		stmt
		Qualifiers  []Qualifier
		Type        Type
		Declarators []Declarator
	}
	// FuncDecl is a function, or its prototype when Body is nil.
	FuncDecl struct {
		stmt
		Qualifiers []Qualifier
		Result     Type
		Name       Name
		Params     []Param
		Body       *Block
	}
	// BlockDecl is an interface block. Instance has no name when the members are global.
	BlockDecl struct {
		stmt
		Qualifiers []Qualifier
		Name       Name
		Members    []*VarDecl
		Instance   Declarator
	}
	// PrecisionDecl sets a default precision.
	PrecisionDecl struct {
		stmt
		Precision Qualifier
		Type      Type
	}
	// QualifierDecl adds qualifiers to variables that exist, or with no names sets defaults.
	QualifierDecl struct {
		stmt
		Qualifiers []Qualifier
		Names      []Name
	}
)

// Type is a type's name or a struct's definition, with array sizes.
type Type struct {
	// Name is the struct's own name when Struct is set.
	Name   Name
	Struct *Struct
	Sizes  []Size
}

// Struct is a struct's body.
type Struct struct {
	Span    diag.Span
	Members []*VarDecl
}

// Size is one array dimension. X is nil in empty brackets.
type Size struct {
	Span diag.Span
	X    Expr
}

// Declarator is one name of a declaration.
type Declarator struct {
	Name  Name
	Sizes []Size
	Init  Expr
}

// Param is a function's parameter, which need not have a name.
type Param struct {
	Qualifiers []Qualifier
	Type       Type
	Declarator
}

// Qualifier is one qualifier word, with its list if it is layout.
type Qualifier struct {
	Keyword Keyword
	Span    diag.Span
	Layout  []LayoutItem
}

// LayoutItem is "Name" or "Name = Value".
type LayoutItem struct {
	Name  Name
	Value Expr
}

// File is a shader's declarations.
type File struct {
	Decls []Stmt
	// Broken tells that there were syntax errors.
	Broken bool
	// Abandoned tells that parsing stopped at something out of scope, after which errors would be noise.
	Abandoned bool
	// skipped has the first place of each name that was passed over in recovering from an error.
	skipped map[string]diag.Pos
}

// MayBeLost reports whether a declaration of a name may lie in faulty source before this use of it.
func (f *File) MayBeLost(name Name) bool {
	at, skipped := f.skipped[name.Text]
	return skipped && at <= name.Span.Start
}
