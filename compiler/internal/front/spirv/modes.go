package spirv

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Execution modes: what GLSL says in the layouts of a whole stage.

func (r *reader) readModes() {
	var workgroupSize *instruction
	for i := range r.declarations {
		r.in = &r.declarations[i]
		switch r.in.Op {
		case spv.OpExecutionMode, spv.OpExecutionModeId:
			if r.in.Operands[0] == r.entry.Operands[1] {
				r.mode(r.in.Operands[1], r.in.Operands[2:])
			}
		case spv.OpConstantComposite, spv.OpSpecConstantComposite:
			if r.id(r.in.Result).number(spv.DecorationBuiltIn).Value() == spv.BuiltInWorkgroupSize {
				workgroupSize = r.in
			}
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
