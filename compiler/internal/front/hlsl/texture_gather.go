package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the Gather methods: GatherRed to GatherAlpha and GatherCmp, with no offset, one or four.

func (v *invocation) gatherTexels(texture operand) operand {
	channel, compares := strings.CutPrefix(strings.TrimPrefix(v.name, "Gather"), "Cmp")
	component := slices.Index([]string{"Red", "Green", "Blue", "Alpha"}, channel)
	needed := 2
	switch {
	case component < 0 && channel != "":
		return v.noMethod(texture)
	case compares && component > 0:
		v.fail(v.span, "%s is not supported: GLSL and SPIR-V compare only the first channel", v.name)
	case compares:
		needed++
	}
	offsets := v.gatherOffsets(texture, needed, channel != "")
	gather := func(form ir.Texturing, offset ...operand) operand {
		return v.gatherOnce(texture, compares, component, form, offset)
	}
	switch {
	case len(offsets) == 0:
		return gather(0)
	case len(offsets) == 1:
		return gather(ir.TexOffset, offsets[0])
	case constants(offsets) != nil:
		return gather(ir.TexOffsets, v.construct(v.arrayOf(offsets[0].t, len(offsets), nil), offsets...))
	}
	// Four offsets must be constant in both targets. Each stands for the last texel of a gather of its own.
	texture = v.once(texture)
	for i := range needed {
		v.args[i] = v.once(v.args[i])
	}
	return v.components(lanesOf(texture.t), func(i int) operand { return v.lane(gather(ir.TexOffset, offsets[i]), 3) })
}

// gatherOffsets returns the arguments after those that are needed. Only a method that names its channel takes four.
func (v *invocation) gatherOffsets(texture operand, needed int, namesChannel bool) (offsets []operand) {
	if texture.t.ir.Resource.Dim == types.DimCube {
		v.takes(needed, needed)
	} else if len(v.args) != needed+4 || !namesChannel {
		v.takes(needed, needed+1)
	}
	for i := needed; i < len(v.args); i++ {
		offsets = append(offsets, v.arg(i, vectorOf(types.Int, 2)))
	}
	return offsets
}

func (v *invocation) gatherOnce(texture operand, compares bool, component int, form ir.Texturing, offset []operand) operand {
	coordinate := vectorOf(types.Float, texture.t.ir.Resource.Coordinates())
	l := lookup{ir.TexGather, []operand{v.combine(texture, compares), v.arg(1, coordinate)}}
	if compares {
		l.add(ir.TexReference, v.arg(2, floatType))
	}
	l.add(form, offset...)
	if component > 0 {
		l.add(ir.TexComponent, v.number(intType, float64(component)))
	}
	return v.opWith(ir.OpSample, uint32(l.form), lanesOf(texture.t), l.args...)
}
