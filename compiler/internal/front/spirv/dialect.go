package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A module names no environment, and need name no GLSL version. Both are worked out from what it uses.

// inferEnv returns Vulkan for a module that uses something of Vulkan's, and nothing that only OpenGL has.
func (r *reader) inferEnv() types.Env {
	env := types.OpenGL
	for i := range r.declarations {
		if needed := r.envNeededBy(&r.declarations[i]); needed == types.OpenGL {
			return needed
		} else if needed == types.Vulkan {
			env = needed
		}
	}
	return env
}

func (r *reader) envNeededBy(in *instruction) types.Env {
	starts := func(op spv.Op, from int, words ...uint32) bool {
		return in.Op == op && len(in.Operands) >= from+len(words) && slices.Equal(in.Operands[from:][:len(words)], words)
	}
	builtin := func(word uint32) bool { return starts(spv.OpDecorate, 1, spv.DecorationBuiltIn, word) }
	switch {
	case starts(spv.OpExecutionMode, 1, spv.ExecutionModeOriginLowerLeft), starts(spv.OpVariable, 0, spv.StorageClassAtomicCounter),
		starts(spv.OpVariable, 0, spv.StorageClassUniformConstant) && !r.id(in.Result).has(spv.DecorationDescriptorSet),
		starts(spv.OpVariable, 0, spv.StorageClassUniformConstant) && r.id(in.Result).has(spv.DecorationLocation),
		builtin(spv.BuiltInVertexId), builtin(spv.BuiltInInstanceId):
		return types.OpenGL
	case starts(spv.OpExecutionMode, 1, spv.ExecutionModeOriginUpperLeft), starts(spv.OpVariable, 0, spv.StorageClassPushConstant),
		starts(spv.OpDecorate, 1, spv.DecorationDescriptorSet), starts(spv.OpDecorate, 1, spv.DecorationSpecId),
		starts(spv.OpSource, 0, spv.SourceLanguageHLSL), builtin(spv.BuiltInVertexIndex), builtin(spv.BuiltInInstanceIndex):
		return types.Vulkan
	}
	return types.AnyEnv
}

// readSource takes the version and the extensions of the GLSL that the module was compiled from.
func (r *reader) readSource() {
	for i := range r.declarations {
		in := &r.declarations[i]
		if in.Op != spv.OpSource || in.Operands[0] != spv.SourceLanguageGLSL && in.Operands[0] != spv.SourceLanguageESSL {
			continue
		}
		r.fromGLSL = true
		version := types.Version{Number: int(in.Operands[1])}
		if in.Operands[0] == spv.SourceLanguageESSL {
			version.Profile = types.ES
		}
		if version.Exists() && (r.m.Env != types.Vulkan || version.AtLeast(140, 310)) {
			r.m.Version = version
		}
	}
	// Beside a relaxed value the others must say highp, or an op on both would count as relaxed.
	if r.m.Version.IsES() || slices.ContainsFunc(r.declarations, relaxes) {
		r.m.FloatPrecision = types.High
	}
	for i := range r.declarations {
		if in := &r.declarations[i]; in.Op == spv.OpSourceExtension {
			name, _ := spv.String(in.Operands)
			r.enableExtension(name)
		}
	}
}

func (r *reader) enableExtension(name string) {
	extension, known := builtins.ExtensionNamed(name)
	if known && extension.OfferedIn(r.m.Version) && !slices.Contains(r.m.Extensions, name) {
		r.m.Extensions = append(r.m.Extensions, name)
	}
}

func relaxes(in instruction) bool {
	return (in.Op == spv.OpDecorate && len(in.Operands) == 2 || in.Op == spv.OpMemberDecorate && len(in.Operands) == 3) &&
		in.Operands[len(in.Operands)-1] == spv.DecorationRelaxedPrecision
}

// raiseVersion moves to the first GLSL with uint, if a bool uniform of an older one has become such.
func (r *reader) raiseVersion() {
	hasUint := func(g *ir.Global) bool {
		return g.Type.Contains(func(t *types.Type) bool { return t.Kind == types.Uint })
	}
	switch {
	case r.m.Version.AtLeast(130, 300) || !slices.ContainsFunc(r.m.Globals, hasUint):
	case r.m.Version.IsES():
		r.m.Version = types.ES300
	default:
		r.m.Version.Number = 130
	}
}
