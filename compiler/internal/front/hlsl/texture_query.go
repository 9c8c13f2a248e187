package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the methods that ask about a texture.

// textureDimensions writes the sizes, and then the count of samples, or that of levels when a level comes first.
func (v *invocation) textureDimensions(texture operand) operand {
	r := texture.t.ir.Resource
	count := r.SizeComponents()
	query, outputs, last := []operand{texture}, v.args, ir.OpRemoved
	switch {
	case r.Multisample:
		v.takes(count+1, count+1)
		last = ir.OpQuerySamples
	case hasLevels(r) && len(v.args) == count+2:
		query, outputs, last = append(query, v.arg(0, intType)), v.args[1:], ir.OpQueryLevels
	case hasLevels(r):
		query = append(query, v.number(intType, 0))
		fallthrough
	default:
		v.takes(count, count)
	}
	size := v.once(v.op(ir.OpQuerySize, vectorOf(types.Int, count), query...))
	for i := range count {
		v.write(outputs[i], v.lane(size, i))
	}
	if len(outputs) > count {
		v.write(outputs[count], v.op(last, intType, texture))
	}
	return v.nothing()
}

func (v *invocation) levelOfDetail(texture operand) operand {
	v.restrict(v.name, types.Fragment)
	v.takes(2, 2)
	levels := v.op(ir.OpQueryLod, vectorOf(types.Float, 2), v.combine(texture, false), v.arg(1, vectorOf(types.Float, texture.t.ir.Resource.Axes())))
	if v.name == "CalculateLevelOfDetail" {
		return v.lane(levels, 0)
	}
	return v.lane(levels, 1)
}

// samplePatterns are Direct3D's standard positions, in sixteenths of a pixel. Those for a count of
// samples start at that count.
var samplePatterns = [32][2]int8{
	2: {4, 4}, {-4, -4},
	4: {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
	8: {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
	16: {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
	{-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
}

// samplePosition gives (0, 0) for a sample that the texture does not have.
func (v *invocation) samplePosition(texture operand) operand {
	v.takes(1, 1)
	position := vectorOf(types.Float, 2)
	table := v.aggregate(v.arrayOf(position, len(samplePatterns), nil), func(i int) operand {
		return v.components(position, func(axis int) operand { return v.number(floatType, float64(samplePatterns[i][axis])/16) })
	})
	count, sample := v.once(v.convert(v.op(ir.OpQuerySamples, intType, texture), uintType)), v.once(v.arg(0, uintType))
	known := v.op(ir.OpAnd, boolType, v.op(ir.OpLt, boolType, sample, count), v.op(ir.OpLt, boolType, count, v.number(uintType, float64(len(samplePatterns)))))
	return v.index(table, v.choose(known, v.op(ir.OpAdd, uintType, count, sample), v.number(uintType, 0)))
}
