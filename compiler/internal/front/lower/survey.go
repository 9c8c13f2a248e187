package lower

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// usage is what lowering must know of the whole unit before it starts.
type usage struct {
	callees map[*tree.Func][]*tree.Func
	// copiesHandles says that some argument holding a handle is not simply a uniform, passed on unchanged.
	copiesHandles bool
}

// survey finds the calls in a unit, and marks the globals that it refers to.
func survey(unit *tree.Unit) *usage {
	u := &usage{callees: map[*tree.Func][]*tree.Func{}}
	for _, init := range unit.Init {
		u.inspect(unit.Entry, init)
	}
	for _, f := range unit.Funcs {
		u.inspect(f, f.Body)
	}
	return u
}

func (u *usage) inspect(f *tree.Func, body tree.Stmt) {
	tree.Inspect(body, func(node any) bool {
		switch n := node.(type) {
		case *tree.Ref:
			if n.Var.Global != nil {
				n.Var.Global.StaticUse = true
			}
		case *tree.Assign:
			u.written(n.Target)
		case *tree.Update:
			u.written(n.Target)
		case *tree.Operation:
			for _, out := range n.Outs {
				u.written(out)
			}
		case *tree.Call:
			u.callees[f] = append(u.callees[f], n.Func)
			for i, arg := range n.Args {
				u.passed(f, arg, n.Func.Params[i])
			}
		}
		return true
	})
}

func (u *usage) written(place tree.Expr) {
	if v := tree.RootVar(place); v != nil && v.Type.HasOpaque() {
		u.copiesHandles = true
	}
}

func (u *usage) passed(caller *tree.Func, arg tree.Expr, param *tree.Var) {
	if param.Passing != tree.In {
		u.written(arg)
	}
	if !param.Type.HasOpaque() {
		return
	}
	v := tree.RootVar(arg)
	isUniform := v != nil && (v.Global != nil && v.Global.Space == types.Uniform || v.Passing == tree.In && slices.Contains(caller.Params, v))
	u.copiesHandles = u.copiesHandles || !isUniform
}

// calleesFirst lists the functions that entry reaches, each after those that it calls.
func (u *usage) calleesFirst(entry *tree.Func) (order []*tree.Func) {
	type visit struct {
		f       *tree.Func
		pending []*tree.Func
	}
	seen := map[*tree.Func]bool{entry: true}
	for stack := []visit{{entry, u.callees[entry]}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.pending) == 0 {
			order, stack = append(order, top.f), stack[:len(stack)-1]
			continue
		}
		callee := top.pending[0]
		top.pending = top.pending[1:]
		if !seen[callee] {
			seen[callee] = true
			stack = append(stack, visit{callee, u.callees[callee]})
		}
	}
	return order
}
