package glsl

import (
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// bodyState is where the checker stands in a function's body.
type bodyState struct {
	function *function
	// loops and switches count those around the statement, and branches those with the ifs.
	loops, switches, branches int
	hasReturned               bool
	// interlock is the last of the interlock's ops that was met.
	interlock ir.Op
}

// block checks statements in a scope of their own.
func (c *checker) block(block *syntax.Block) *tree.Block {
	scope := c.openScope()
	checked := c.statements(block)
	c.closeScope(scope, block.Span)
	return checked
}

func (c *checker) statements(block *syntax.Block) *tree.Block {
	list := c.stmts.List(len(block.Stmts))[:0]
	for _, s := range block.Stmts {
		list = c.statement(list, s)
	}
	return &tree.Block{At: tree.At{Span: block.Span}, Stmts: list}
}

// statement appends what a statement comes to, which for a declaration may be several or none.
func (c *checker) statement(list []tree.Stmt, s syntax.Stmt) []tree.Stmt {
	if c.errors.Full() {
		return list
	}
	c.advanceTo(s.FirstToken())
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return append(list, &tree.Evaluate{At: tree.At{Span: s.Span}, X: c.effects(s.X)})
	case *syntax.Block:
		return append(list, c.block(s))
	case *syntax.If:
		return append(list, c.ifStatement(s))
	case *syntax.Loop:
		return append(list, c.loop(s))
	case *syntax.Switch:
		return append(list, c.switchStatement(s))
	case *syntax.Jump:
		return append(list, c.jump(s))
	case *syntax.Label:
		c.errorf(s.Span, "a label must stand directly inside a switch")
		return list
	}
	return c.declaration(list, s)
}

// inline checks a statement in the current scope, even if it is a block. It may come to nil.
func (c *checker) inline(s syntax.Stmt) tree.Stmt {
	if block, isBlock := s.(*syntax.Block); isBlock {
		return c.statements(block)
	}
	if s == nil {
		return nil
	}
	switch list := c.statement(nil, s); len(list) {
	case 0:
		return nil
	case 1:
		return list[0]
	default:
		return &tree.Block{At: tree.At{Span: s.Extent()}, Stmts: list}
	}
}

func (c *checker) scoped(s syntax.Stmt) tree.Stmt {
	if s == nil {
		return nil
	}
	scope := c.openScope()
	checked := c.inline(s)
	c.closeScope(scope, s.Extent())
	return checked
}

func (c *checker) ifStatement(s *syntax.If) tree.Stmt {
	checked := &tree.If{At: tree.At{Span: s.Span}, Arms: make([]tree.Arm, len(s.Branches))}
	c.body.branches++
	for i, branch := range s.Branches {
		checked.Arms[i] = tree.Arm{Condition: c.condition(branch.Cond), Body: c.scoped(branch.Body)}
	}
	checked.Else = c.scoped(s.Else)
	c.body.branches--
	return checked
}

func (c *checker) loop(s *syntax.Loop) tree.Stmt {
	checked := &tree.Loop{At: tree.At{Span: s.Span}, TestLast: s.Keyword == syntax.Do}
	scope := c.openScope()
	checked.Init = c.inline(s.Init)
	c.body.loops++
	c.body.branches++
	if checked.TestLast {
		checked.Body = c.scoped(s.Body)
	}
	if s.CondDecl != nil {
		checked.Condition = c.declaredCondition(s.CondDecl)
	} else if s.Cond != nil {
		checked.Condition = c.condition(s.Cond)
	}
	if s.Next != nil {
		checked.Step = c.effects(s.Next)
	}
	// The body shares the scope of the header, so it cannot declare the loop's variable again.
	if !checked.TestLast {
		checked.Body = c.inline(s.Body)
	}
	c.body.loops--
	c.body.branches--
	c.closeScope(scope, s.Span)
	return checked
}

// declaredCondition is "while (bool b = ...)".
func (c *checker) declaredCondition(decl *syntax.VarDecl) tree.Expr {
	name := decl.Declarators[0].Name
	if name.Text == "" {
		return bad
	}
	before := c.variableDeclaration(nil, decl)
	return sequence(before, c.checkCondition(c.identifier(syntax.NewIdent(name.Text, name.Span)), name.Span), decl.Span)
}

func (c *checker) jump(s *syntax.Jump) tree.Stmt {
	at := tree.At{Span: s.Span}
	switch s.Keyword {
	case syntax.Break:
		if c.body.loops+c.body.switches == 0 {
			c.errorf(s.Span, "break must be inside a loop or a switch")
		}
		return &tree.Break{At: at}
	case syntax.Continue:
		if c.body.loops == 0 {
			c.errorf(s.Span, "continue must be inside a loop")
		}
		return &tree.Continue{At: at}
	case syntax.Discard:
		if c.stage != types.Fragment {
			c.errorf(s.Span, "only a fragment shader can discard")
		}
		return &tree.Discard{At: at}
	}
	return &tree.Return{At: at, Value: c.returnValue(s)}
}

func (c *checker) returnValue(s *syntax.Jump) tree.Expr {
	f := c.body.function
	c.body.hasReturned = true
	if s.Value == nil {
		if f.Result != types.VoidType && f.Result != invalid {
			c.errorf(s.Span, "'%s' must return %s", f.Name, f.Result)
		}
		return nil
	}
	value := c.value(s.Value)
	if f.Result == types.VoidType && !isBad(value) {
		return c.fail(s.Value.Extent(), "'%s' is void, and cannot return a value", f.Name)
	}
	value = c.coerce(value, f.Result, s.Value.Extent(), "cannot return %s from a function that returns %s")
	inherit(value, f.Precision)
	return value
}
