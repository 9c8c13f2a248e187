// Package warn finds what is legal in a shader but rarely meant: an output that is never written,
// a variable that is read before it is set, and a derivative where neighbouring pixels part ways.
//
// One walk over the typed tree serves all three. Each would rather miss a fault than raise a false alarm.
package warn

import (
	"github.com/selenite/selenite/compiler/internal/arena"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Check adds the warnings for a checked shader.
func Check(unit *tree.Unit, diags *diag.List) {
	// The tables are sized for functions of the usual length, so that they seldom grow.
	const variablesEach, nodesEach = 8, 48
	count := len(unit.Funcs)
	w := &walker{diags: diags, variables: make(map[*tree.Var]*variable, variablesEach*count), functions: make(map[*tree.Func]function, count),
		written: map[*ir.Global]bool{}, graph: newGraph(nodesEach * count)}
	w.function = w.functionOf(unit.Entry)
	w.statements(unit.Init)
	for _, f := range unit.Funcs {
		w.body(f)
	}
	w.reportOutputs(unit)
	if unit.Module.Stage == types.Fragment {
		w.reportDerivatives()
	}
}

type walker struct {
	diags     *diag.List
	variables map[*tree.Var]*variable
	states    arena.Of[variable]
	functions map[*tree.Func]function
	written   map[*ir.Global]bool
	// hasEffects says that the shader writes memory or discards, and so may well have no output.
	hasEffects bool
	graph
	derivatives []derivative

	function function
	// control decides whether the current statement runs, once its function does.
	control node
	// exits is the control of the innermost loop or switch, and loop that of the innermost loop.
	exits, loop node
	// returns collects the controls under which the function has returned so far.
	returns node
	// guards counts the branches between the current statement and the outermost loop around it.
	guards int
	spine  []tree.Expr
}

type variable struct {
	node node
	// unset holds from a declaration without a value until anything may have written the variable.
	unset bool
}

type function struct {
	// called decides whether the function runs, and reads stands for the globals that it reads.
	called, reads node
}

func (w *walker) variableOf(v *tree.Var) *variable {
	state := w.variables[v]
	if state == nil {
		state = w.states.New(variable{node: w.newNode()})
		w.variables[v] = state
		if v.Global != nil && variesByPixel(v.Global) {
			w.connect(varying, state.node)
		}
	}
	return state
}

func (w *walker) functionOf(f *tree.Func) function {
	state, known := w.functions[f]
	if !known {
		state = function{w.newNode(), w.newNode()}
		w.functions[f] = state
	}
	return state
}

func (w *walker) body(f *tree.Func) {
	w.function, w.control, w.returns = w.functionOf(f), nowhere, nowhere
	for _, param := range f.Params {
		w.variableOf(param).unset = param.Passing == tree.Out
	}
	w.statement(f.Body)
	for _, param := range f.Params {
		if w.variableOf(param).unset && param.Name != "" && f.Body.Span.IsValid() {
			w.diags.Warnf(param.Span, "the out parameter '%s' is never written", param.Name)
		}
	}
}
