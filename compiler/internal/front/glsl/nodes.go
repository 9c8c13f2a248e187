package glsl

import (
	"github.com/selenite/selenite/compiler/internal/arena"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// nodes allocates the kinds of node that a shader has hundreds of.
type nodes struct {
	refs       arena.Of[tree.Ref]
	literals   arena.Of[literal]
	operations arena.Of[tree.Operation]
	exprs      arena.Of[tree.Expr]
	typeLists  arena.Of[*types.Type]
	stmts      arena.Of[tree.Stmt]
	declares   arena.Of[tree.Declare]
	symbols    arena.Of[symbol]
}

// literal holds a scalar constant's node and value together.
type literal struct {
	node  tree.Const
	value ir.Constant
	bits  [1]uint64
}

func (n *nodes) scalar(kind types.Kind, bits uint64, span diag.Span) *tree.Const {
	l := n.literals.New(literal{bits: [1]uint64{bits}})
	l.value = ir.Constant{Type: types.ScalarOf(kind), Bits: l.bits[:]}
	l.node = tree.Const{Node: tree.Node{Type: l.value.Type, Span: span}, Value: &l.value}
	return &l.node
}

func (n *nodes) boolean(b bool, span diag.Span) tree.Expr {
	if b {
		return n.scalar(types.Bool, 1, span)
	}
	return n.scalar(types.Bool, 0, span)
}

func (n *nodes) reference(s *symbol, span diag.Span) tree.Expr {
	return n.refs.New(tree.Ref{Node: tree.Node{Type: s.Type, Precision: s.Precision, Span: span}, Var: &s.Var})
}

// operation applies an operator's op, and folds it if it can.
func (n *nodes) operation(op ir.Op, node tree.Node, args ...tree.Expr) tree.Expr {
	return foldOperation(n.operations.New(tree.Operation{Node: node, Op: op, Args: n.exprs.Copy(args)}))
}

func (n *nodes) symbolFor(d *declared, kind symbolKind) *symbol {
	return n.symbols.New(symbol{kind: kind, isConst: d.says(syntax.Const), memory: d.Flags & types.MemoryFlags,
		Var: tree.Var{Name: d.name.Text, Type: d.typ, Precision: d.Precision, Precise: d.Has(types.Precise), Span: d.name.Span}})
}
