package gla

import (
	"math"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Mode is a named list with one node of numbers, which holds a part of ir.Modes.
type Mode struct {
	List  string
	parts []property[modes]
}

type modes = ir.Modes

const localSizeList = "gla.localSize"

var noModes modes

// Modes lists every mode. One is printed only where the shader sets it.
func Modes() []Mode { return allModes.get(listModes) }

var allModes lazy[[]Mode]

func listModes() []Mode {
	return []Mode{
		mode("gla.inputPrimitive", enumerated("input primitive", ir.Isolines, func(m *modes) *ir.Primitive { return &m.InputPrimitive })),
		mode("gla.outputPrimitive", enumerated("output primitive", ir.Isolines, func(m *modes) *ir.Primitive { return &m.OutputPrimitive })),
		mode("gla.numVertices", optional("output vertices", func(m *modes) *types.Optional { return &m.Vertices })),
		mode("gla.invocations", optional("invocations", func(m *modes) *types.Optional { return &m.Invocations })),
		mode("gla.vertexSpacing", enumerated("spacing", ir.FractionalOddSpacing, func(m *modes) *ir.Spacing { return &m.Spacing })),
		mode("gla.vertexOrder", enumerated("winding", ir.CounterClockwise, func(m *modes) *ir.Order { return &m.Order })),
		mode("gla.pointMode", boolean("point_mode", func(m *modes) *bool { return &m.PointMode })),
		mode(localSizeList, localSize(0), localSize(1), localSize(2)),
		mode("gla.localSizeIds", localSizeID(0), localSizeID(1), localSizeID(2)),
		mode("gla.derivativeGroup", enumerated("derivatives", ir.DerivativeLinear, func(m *modes) *ir.DerivativeGroup { return &m.Derivatives })),
		mode("gla.xfbMode", boolean("transform feedback", func(m *modes) *bool { return &m.Xfb })),
		mode("gla.xfbStrides", xfbStride(0), xfbStride(1), xfbStride(2), xfbStride(3)),
		mode("gla.originUpperLeft", boolean("origin_upper_left", func(m *modes) *bool { return &m.OriginUpperLeft })),
		mode("gla.pixelCenterInteger", boolean("pixel_center_integer", func(m *modes) *bool { return &m.PixelCenterInteger })),
		mode("gla.earlyFragmentTests", boolean("early_fragment_tests", func(m *modes) *bool { return &m.EarlyFragmentTests })),
		mode("gla.depthLayout", enumerated("depth", ir.DepthUnchanged, func(m *modes) *ir.DepthLayout { return &m.Depth })),
		mode("gla.interlock", enumerated("interlock", ir.SampleInterlockUnordered, func(m *modes) *ir.Interlock { return &m.Interlock })),
		mode("gla.blendEquations", property[modes]{"blend equations", func(m *modes) int { return int(m.BlendEquations) },
			func(m *modes, n int) bool { m.BlendEquations = uint16(n); return within(n, 0, math.MaxUint16) },
			func(n int) string { return strings.Join(BitNames(n, ir.BlendEquationNames[:]), ", ") }}),
	}
}

func mode(list string, parts ...property[modes]) Mode { return Mode{list, parts} }

func boolean(key string, field func(*modes) *bool) property[modes] {
	get := func(m *modes) int {
		if *field(m) {
			return 1
		}
		return 0
	}
	return property[modes]{key: key, get: get,
		set:   func(m *modes, n int) bool { *field(m) = n == 1; return within(n, 0, 1) },
		words: func(n int) string { return [...]string{"off", "on"}[n] }}
}

// localSize is 1 on an axis that the source leaves out. Only x is taken to be written when it is 1.
func localSize(axis int) property[modes] {
	return property[modes]{key: "local_size_" + "xyz"[axis:axis+1], get: func(m *modes) int { return max(m.LocalSize[axis], 1) },
		set: func(m *modes, n int) bool {
			if n != 1 || axis == 0 {
				m.LocalSize[axis] = n
			}
			return within(n, 1, math.MaxInt32)
		}}
}

func localSizeID(axis int) property[modes] {
	return optional(localSize(axis).key+"_id", func(m *modes) *types.Optional { return &m.LocalSizeID[axis] })
}

func xfbStride(buffer int) property[modes] {
	return optional("stride of feedback buffer "+"0123"[buffer:buffer+1], func(m *modes) *types.Optional { return &m.XfbStrides[buffer] })
}

func modeOf(list string) *Mode {
	if at := slices.IndexFunc(Modes(), func(mode Mode) bool { return mode.List == list }); at >= 0 {
		return &Modes()[at]
	}
	return nil
}

// Numbers returns the mode's node, or nil where the shader does not set it.
func (mode *Mode) Numbers(m *ir.Modes) []int {
	numbers, isSet := make([]int, len(mode.parts)), mode.List == localSizeList && m.LocalSize != [3]int{}
	for i, part := range mode.parts {
		numbers[i] = part.get(m)
		isSet = isSet || numbers[i] != part.get(&noModes)
	}
	if !isSet {
		return nil
	}
	return numbers
}

// Set is the inverse of Numbers. It reports whether they are as many as they should be, and in range.
func (mode *Mode) Set(m *ir.Modes, numbers []int) bool {
	return slices.EqualFunc(mode.parts, numbers, func(part property[modes], n int) bool { return part.set(m, n) })
}

// BitNames returns the names of the bits that are set, from the lowest.
func BitNames(mask int, names []string) (set []string) {
	for bit, name := range names {
		if mask>>bit&1 != 0 {
			set = append(set, name)
		}
	}
	return set
}
