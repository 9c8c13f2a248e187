package passes

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file holds what several passes ask of globals and do to them.

// globalUse is how a module uses a global.
type globalUse struct {
	read, written bool
	// passed says that its address is the argument of a call.
	passed bool
	// indexed says that it needs to be in memory, and escapes that a function but the entry point names it.
	indexed, escapes bool
}

func globalUses(m *ir.Module) map[*ir.Global]globalUse {
	uses := make(map[*ir.Global]globalUse, len(m.Globals))
	for _, f := range m.Funcs {
		note := func(v, pointer *ir.Value) {
			if g := pointer.Root().Global(); g != nil {
				use := uses[g]
				use.read = use.read || v.Op != ir.OpStore && !isAddress(v)
				use.written = use.written || v.Op.Is(ir.Writes)
				use.indexed = use.indexed || indexesDynamically(v)
				use.passed = use.passed || v.Op == ir.OpCall
				use.escapes = use.escapes || use.passed || f != m.Entry()
				uses[g] = use
			}
		}
		f.Body.Walk(func(v *ir.Value) {
			if v.Op.Is(ir.TakesPointer) {
				note(v, v.Args[0])
			} else if v.Op == ir.OpCall {
				for _, arg := range v.Args {
					note(v, arg)
				}
			}
		})
	}
	return uses
}

func isPrivate(g *ir.Global) bool { return g.Space == types.Private }

// locate returns a location for instructions that stand for a global's declaration.
func locate(m *ir.Module, g *ir.Global) ir.Loc {
	if g.Span.IsValid() {
		return m.NewLoc(g.Span, 0)
	}
	return m.Entry().Body.Terminator().Loc
}

// privateLike returns a private global that can hold what an input or output does.
func privateLike(g *ir.Global) *ir.Global {
	private := &ir.Global{Name: g.Name, Type: g.Type, Space: types.Private, Span: g.Span, StaticUse: true}
	private.Precision = g.Precision
	if block := g.Type.Innermost(); block.Block {
		fields := make([]types.Field, len(block.Fields))
		for i, field := range block.Fields {
			fields[i] = types.Field{Name: strings.TrimPrefix(field.Name, "gl_"), Type: field.Type}
			fields[i].Precision = field.Precision
		}
		private.Name = cmp.Or(g.Name, block.Name)
		private.Type = g.Type.WithInnermost(types.NewStruct(strings.TrimPrefix(block.Name, "gl_")+"_members", fields))
	}
	return private
}

// moveGlobals makes every access to some globals an access to a private one of the same shape.
func moveGlobals(m *ir.Module, privates map[*ir.Global]*ir.Global) {
	for _, f := range m.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			if !v.Op.Is(ir.TakesPointer) {
				return
			}
			if private := privates[v.Args[0].Global()]; private != nil {
				v.Args[0] = f.Global(private)
			}
			if isAddress(v) && v.Type.Space != v.Args[0].Type.Space {
				v.Type = ir.InferType(v)
			}
		})
	}
}
