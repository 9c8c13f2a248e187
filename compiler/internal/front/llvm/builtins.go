package llvm

import (
	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Any variable's node can claim that it is a built-in. Back ends count on a built-in to have GLSL's type.

func (r *reader) checkBuiltins(g *ir.Global) {
	isPerVertex := g.Builtin == types.BuiltinPerVertex
	r.require(!isPerVertex || g.IsBlock(), "gl_PerVertex must be a block")
	for _, field := range g.Type.Innermost().Fields {
		r.require(isPerVertex == (field.Builtin != types.NotBuiltin), "the members of gl_PerVertex must be built-ins, and no others can be")
		if isPerVertex {
			r.checkBuiltin(field.Builtin.Name(g.Space, r.module.Stage), field.Type)
		}
	}
	switch g.Builtin {
	case types.NotBuiltin, types.BuiltinPerVertex:
	case types.BuiltinState:
		r.checkBuiltin(g.Name, g.Type)
	default:
		r.checkBuiltin(g.Builtin.Name(g.Space, r.module.Stage), g.Type)
	}
}

// checkBuiltin leaves an array's length open, since a shader may declare that.
func (r *reader) checkBuiltin(name string, t *types.Type) {
	if r.builtins[name] == nil {
		r.builtins[name] = builtinType(name)
	}
	want := r.builtins[name]
	r.require(want != nil, "there is no built-in variable %q", name)
	r.require(t.Depth() == want.Depth() && t.Innermost().String() == want.Innermost().String(), "%s must have the type %s, not %s", name, want, t)
}

// builtinType returns the type of a variable in any GLSL and stage that has it, or nil.
func builtinType(name string) *types.Type {
	for _, version := range []types.Version{{Number: 460, Profile: types.Compatibility}, {Number: 320, Profile: types.ES}} {
		for _, env := range []types.Env{types.OpenGL, types.Vulkan} {
			for stage := types.Vertex; stage <= types.Compute; stage++ {
				target := builtins.NewTarget(version, stage, env)
				spelling, _ := target.SpellName(name)
				for _, extension := range spelling.Extensions {
					target.Enable(extension)
				}
				if variable := target.Variable(name); variable != nil {
					return variable.Type
				}
			}
		}
	}
	return nil
}
