package spirv

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (r *reader) chooseEntry(wanted string) {
	var names []string
	for _, entry := range r.entries {
		name, _ := spv.String(entry.Operands[2:])
		names = append(names, name)
	}
	wanted = cmp.Or(wanted, "main")
	at := slices.Index(names, wanted)
	switch {
	case len(names) == 0:
		r.fail("the module has no entry point")
	case at < 0 && (wanted != "main" || len(names) > 1):
		r.in = r.entries[0]
		r.fail("the module has no entry point named %q; it has %s", wanted, strings.Join(names, ", "))
	}
	r.entry = r.entries[max(at, 0)]
	r.in = r.entry
	var known bool
	if r.m.Stage, known = spv.Stages.Value(r.entry.Operands[0]); !known {
		r.fail("the execution model %s is not supported", spv.KindExecutionModel.Name(r.entry.Operands[0]))
	}
}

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
			if extension, known := builtins.ExtensionNamed(name); known && extension.OfferedIn(r.m.Version) && !slices.Contains(r.m.Extensions, name) {
				r.m.Extensions = append(r.m.Extensions, name)
			}
		}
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

func (r *reader) readModes() {
	var workgroupSize *instruction
	for i := range r.declarations {
		r.in = &r.declarations[i]
		if (r.in.Op == spv.OpExecutionMode || r.in.Op == spv.OpExecutionModeId) && r.in.Operands[0] == r.entry.Operands[1] {
			r.mode(r.in.Operands[1], r.in.Operands[2:])
		} else if (r.in.Op == spv.OpConstantComposite || r.in.Op == spv.OpSpecConstantComposite) &&
			r.id(r.in.Result).number(spv.DecorationBuiltIn).Value() == spv.BuiltInWorkgroupSize {
			workgroupSize = r.in
		}
	}
	// The constant takes precedence over the mode.
	if r.in = workgroupSize; r.in != nil && r.m.Stage == types.Compute {
		r.localSize(r.in.Operands)
		if size := r.id(r.in.Result).spec; size != nil {
			size.Name = types.BuiltinWorkGroupSize.Name(types.Input, types.Compute)
		}
	}
	// Only the axes of the workgroup's size can do without a name.
	for _, s := range r.m.Specs {
		if s.ID.IsSet() && !slices.Contains(r.m.Modes.LocalSizeID[:], s.ID) {
			s.Name = identifier(s.Name, "constant", uint32(s.ID.Value()))
		}
	}
}

func (r *reader) mode(mode uint32, operands []uint32) {
	modes := &r.m.Modes
	count := func(i int) int {
		r.require(operands[i] <= math.MaxUint16, "has too large a count")
		return int(operands[i])
	}
	switch mode {
	case spv.ExecutionModeInvocations:
		if count(0) != 1 {
			modes.Invocations = types.Some(count(0))
		}
	case spv.ExecutionModeOutputVertices:
		modes.Vertices = types.Some(count(0))
	case spv.ExecutionModeLocalSize:
		modes.LocalSize = [3]int{count(0), count(1), count(2)}
	case spv.ExecutionModeLocalSizeId:
		r.localSize(operands)
	case spv.ExecutionModePointMode:
		modes.PointMode = true
	case spv.ExecutionModeXfb:
		modes.Xfb = true
	case spv.ExecutionModeOriginUpperLeft:
		modes.OriginUpperLeft = r.m.Env != types.Vulkan
	case spv.ExecutionModePixelCenterInteger:
		modes.PixelCenterInteger = true
	case spv.ExecutionModeEarlyFragmentTests:
		modes.EarlyFragmentTests = true
	case spv.ExecutionModeOriginLowerLeft, spv.ExecutionModeDepthReplacing, spv.ExecutionModeStencilRefReplacingEXT:
	default:
		known := setMode(&modes.InputPrimitive, spv.InputPrimitives, mode) || setMode(&modes.OutputPrimitive, spv.OutputPrimitives, mode) ||
			setMode(&modes.Spacing, spv.Spacings, mode) || setMode(&modes.Order, spv.Orders, mode) ||
			setMode(&modes.Depth, spv.DepthLayouts, mode) || setMode(&modes.Derivatives, spv.DerivativeGroups, mode) ||
			setMode(&modes.Interlock, spv.Interlocks, mode)
		if !known {
			r.fail("the execution mode %s is not supported", spv.KindExecutionMode.Name(mode))
		}
	}
}

func setMode[T comparable](field *T, table spv.Table[T], word uint32) bool {
	value, known := table.Value(word)
	if known {
		*field = value
	}
	return known
}

func (r *reader) localSize(axes []uint32) {
	r.require(len(axes) == len(r.m.Modes.LocalSize), "must give a size on three axes")
	for axis, id := range axes {
		r.m.Modes.LocalSize[axis] = r.defaultCount(id)
		if spec := r.id(id).spec; spec != nil {
			r.require(spec.ID.IsSet(), "computes a workgroup's size, which must be a constant or a specialisation constant")
			r.m.Modes.LocalSizeID[axis] = spec.ID
		}
	}
}

// keepEntryGlobals drops the variables that belong to other entry points.
func (r *reader) keepEntryGlobals() {
	listed := map[*ir.Global]bool{}
	_, ids := spv.String(r.entry.Operands[2:])
	for _, id := range ids {
		listed[r.id(id).global] = true
	}
	r.m.Globals = slices.DeleteFunc(r.m.Globals, func(g *ir.Global) bool {
		return !g.StaticUse && (g.Builtin == types.BuiltinPerVertex || !listed[g] && len(r.entries) > 1)
	})
}
