package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has the intrinsics that only a pixel shader may call.

func pixelIntrinsic(name string) intrinsic {
	switch name {
	case "ddx", "ddx_coarse", "ddx_fine":
		return func(v *invocation) operand { return v.derivative(ir.OpDFdx) }
	case "ddy", "ddy_coarse", "ddy_fine":
		return func(v *invocation) operand { return v.derivative(ir.OpDFdy) }
	case "fwidth":
		return func(v *invocation) operand { return v.derivative(ir.OpFwidth) }
	case "clip":
		return (*invocation).clip
	case "EvaluateAttributeAtCentroid", "EvaluateAttributeCentroid", "EvaluateAttributeAtSample", "EvaluateAttributeSnapped":
		return (*invocation).evaluateAttribute
	}
	return nil
}

func (v *invocation) derivative(op ir.Op) operand {
	v.restrict(v.name, types.Fragment)
	fineness := ir.AnyFineness
	if strings.HasSuffix(v.name, "_fine") {
		fineness = ir.Fine
	} else if strings.HasSuffix(v.name, "_coarse") {
		fineness = ir.Coarse
	}
	t := v.unify(1, floats)
	return v.opWith(op, uint32(fineness), t, v.args[0])
}

func (v *invocation) clip() operand {
	v.restrict(v.name, types.Fragment)
	t := v.unify(1, numbers)
	return v.op(ir.OpDiscardIf, voidType, v.reduce(v.op(ir.OpLt, t.withScalar(types.Bool), v.args[0], v.number(t, 0)), false))
}
