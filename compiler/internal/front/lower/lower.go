// Package lower turns the typed tree into Top IR. It does the same for every language, and keeps to
// the source's shape: each variable is in memory, each call is a call, and nothing is optimised.
package lower

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Lower completes the unit's module with the functions that its entry point reaches, and returns it.
// After an error it may return nil.
func Lower(unit *tree.Unit, diags *diag.List) *ir.Module {
	defer recoverOverLimit()
	usage := survey(unit)
	l := lowering{
		module:      unit.Module,
		diags:       diags,
		copyHandles: usage.copiesHandles,
		funcs:       map[*tree.Func]*ir.Func{},
		tables:      tables{},
		irTypes:     map[*types.Type]*types.Type{},
	}
	for _, g := range l.module.Globals {
		g.Type = l.irType(g.Type)
		if g.Init != nil {
			g.Init = l.irConstant(g.Init)
		}
		if g.Space == types.Private {
			l.chargeStorage(g.Type, g.Span)
		}
	}
	for _, f := range usage.calleesFirst(unit.Entry) {
		if f == unit.Entry {
			l.function(f, unit.Init)
		} else {
			l.function(f, nil)
		}
	}
	if l.hasPreciseVariables || len(l.preciseFuncs) > 0 || slices.ContainsFunc(l.module.Globals, asksForExactness) {
		spreadExactness(l.module, l.preciseFuncs)
	}
	return l.module
}

type lowering struct {
	ir.Builder
	spent
	module *ir.Module
	diags  *diag.List
	// copyHandles passes handles as it does other arguments, rather than by reference to their uniforms.
	copyHandles bool

	funcs   map[*tree.Func]*ir.Func
	irTypes map[*types.Type]*types.Type
	tables  tables

	preciseFuncs        []*ir.Func
	hasPreciseVariables bool

	// spine is the stack of the chains that are being evaluated.
	spine []tree.Expr
	// held is the stack of the arguments that wait for their operations.
	held []typed
	// jumps are the loops and switches around the current statement.
	jumps []*jumpTarget
	depth int
}

func (l *lowering) function(source *tree.Func, prologue []tree.Stmt) {
	f := l.module.NewFunc(source.Name, l.irType(source.Result))
	l.Builder = ir.Builder{Func: f, Region: f.Body}
	l.at(source.Span)
	l.chargeStorage(source.Result, source.Span)
	f.Loc, f.Precision = l.Loc, source.Precision
	for _, param := range source.Params {
		l.parameter(param)
	}
	l.statements(prologue)
	l.statement(source.Body)
	if !l.Region.IsTerminated() {
		l.at(closingBrace(source))
		l.returnZero()
	}
	l.funcs[source] = f
	l.instructions += f.NumValues()
	l.module.Funcs = append(l.module.Funcs, f)
	if source.Precise {
		l.preciseFuncs = append(l.preciseFuncs, f)
	}
}

func closingBrace(f *tree.Func) diag.Span {
	if body := f.Body.Span; body.IsValid() {
		return diag.Span{Start: max(body.Start, body.End-1), End: body.End}
	}
	return f.Span
}

func (l *lowering) returnZero() {
	if l.Func.Result == types.VoidType {
		l.End(ir.OpReturn)
	} else {
		l.End(ir.OpReturn, l.zero(l.Func.Result))
	}
}

// at gives later instructions a span. What a checker made up without one keeps the span before it.
func (l *lowering) at(span diag.Span) {
	if span.IsValid() || l.Loc == 0 {
		l.Loc = l.module.NewLoc(span, 0)
	}
	l.Precision = types.NoPrecision
}

// atNode gives later instructions the span and precision of an expression.
func (l *lowering) atNode(node *tree.Node) {
	l.at(node.Span)
	l.Precision = node.Precision
}

// zero returns the first value of a variable without an initialiser.
func (l *lowering) zero(t *types.Type) *ir.Value {
	if t.HasOpaque() {
		return l.Func.Undef(t)
	}
	return l.Func.Zero(t)
}
