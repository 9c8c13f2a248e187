package lower

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// refersToArgument reports whether a parameter is its argument, rather than a copy.
func (l *lowering) refersToArgument(param *tree.Var) bool {
	return param.Passing == tree.Alias || param.Type.HasOpaque() && !l.copyHandles
}

func (l *lowering) parameter(source *tree.Var) {
	space := types.Function
	switch {
	case source.Passing == tree.Alias:
		space = source.Space
	case l.refersToArgument(source):
		space = types.Uniform
	}
	l.at(source.Span)
	param := l.Func.AddParam(source.Name, types.PointerTo(l.irType(source.Type), space), l.Loc)
	l.declared(source, param)
	if source.Passing != tree.Out {
		param.Flags |= ir.ParamIn
	}
	if source.Passing != tree.In {
		param.Flags |= ir.ParamOut
	}
	if source.Passing == tree.Out {
		l.clear(param)
	}
}

// call evaluates the arguments in order, copies each into a variable of its own, and after the call
// copies the outputs back. An argument that is a place is not read until all are evaluated, so the
// first in f(n, n++) is the new n: that is what glslang, Mesa and ANGLE all do.
func (l *lowering) call(e *tree.Call) *ir.Value {
	args, places := make([]*ir.Value, len(e.Args)), make([]operand, len(e.Args))
	callee := l.funcs[e.Func]
	for i, arg := range e.Args {
		places[i] = l.evaluate(arg)
	}
	for i, x := range places {
		param := e.Func.Params[i]
		l.atNode(x.node)
		if l.refersToArgument(param) && x.pointer != nil && x.pointer.Type.Space == callee.Params[i].Type.Space {
			args[i], places[i] = l.address(x), operand{}
			continue
		}
		args[i] = l.Var(param.Name, l.irType(param.Type), param.Precision)
		if param.Passing != tree.Out {
			l.Store(args[i], l.convert(param.Type, typed{l.read(x), x.node.Type}))
		}
	}
	l.at(e.Span)
	result := l.Call(callee, args...)
	for i, place := range places {
		if e.Func.Params[i].Passing != tree.In && place.pointer != nil && !place.pointer.Type.Space.IsReadOnly() {
			l.atNode(place.node)
			l.write(place, l.convert(place.node.Type, typed{l.Load(args[i]), e.Func.Params[i].Type}))
		}
	}
	return result
}
