package lower

import (
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// convert is a constructor of one argument.
func (l *lowering) convert(t *types.Type, x typed) *ir.Value {
	if x.t == t {
		return x.value
	}
	return l.construct(t, []typed{x})
}

// construct follows the rules of tree.Construct.
func (l *lowering) construct(t *types.Type, args []typed) *ir.Value {
	switch {
	case len(args) == 1 && args[0].t == t:
		return args[0].value
	case !t.IsNumeric():
		return l.Construct(l.irType(t), values(nil, args)...)
	case len(args) == 1 && args[0].t.IsScalar():
		scalar := l.withKind(t.Scalar, args[0].value)
		if t.Kind == types.Matrix {
			return l.diagonal(t, scalar)
		}
		return l.Splat(t, scalar)
	case len(args) == 1 && args[0].t.Kind == types.Matrix && t.Kind == types.Matrix:
		return l.resize(t, args[0])
	}
	supply := laneSupply{args: args}
	if t.Kind != types.Matrix {
		return l.take(&supply, t)
	}
	columns := make([]*ir.Value, t.Len)
	for i := range columns {
		columns[i] = l.take(&supply, t.Elem)
	}
	return l.Construct(l.irType(t), columns...)
}

// withKind converts a scalar or vector. A literal is converted at once, as a reader expects of vec2(x, 1).
func (l *lowering) withKind(kind types.Kind, v *ir.Value) *ir.Value {
	if c := v.Constant(); c != nil && v.Type.Scalar != kind {
		if folded := eval.Fold(ir.OpConvert, 0, v.Type.WithScalar(kind), c); folded != nil {
			return l.Func.Const(folded)
		}
	}
	return l.Convert(kind, v)
}

func (l *lowering) diagonal(t *types.Type, scalar *ir.Value) *ir.Value {
	columns := make([]*ir.Value, t.Len)
	for i := range columns {
		columns[i] = l.Func.Number(t.Elem, 0)
		if i < t.Rows() {
			columns[i] = l.Insert(columns[i], scalar, i)
		}
	}
	return l.Construct(l.irType(t), columns...)
}

// resize crops a matrix, or pads it with the identity.
func (l *lowering) resize(t *types.Type, from typed) *ir.Value {
	if from.t.WithScalar(t.Scalar) == t {
		return l.apply(ir.OpConvert, 0, t, []typed{from})
	}
	columns := make([]*ir.Value, t.Len)
	for i := range columns {
		identity := ir.Zero(t.Elem)
		if i < t.Rows() {
			identity.Bits[i] = ir.Number(t.Elem.Elem, 1).Bits[0]
		}
		if i >= from.t.Len {
			columns[i] = l.Func.Const(identity)
			continue
		}
		kept := min(t.Rows(), from.t.Rows())
		parts := []*ir.Value{l.withKind(t.Scalar, l.Swizzle(l.Extract(from.value, i), ir.FirstLanes(kept)))}
		for row := kept; row < t.Rows(); row++ {
			parts = append(parts, l.Func.Const(identity.Member(row)))
		}
		columns[i] = l.Construct(t.Elem, parts...)
	}
	return l.Construct(l.irType(t), columns...)
}

// laneSupply hands out the components of a constructor's arguments in order.
type laneSupply struct {
	args []typed
	// column counts those of args[0] that were handed out already.
	column int
	// current is the scalar or vector in use, and lane its next component.
	current *ir.Value
	lane    int
}

// take builds a scalar or vector from the next components.
func (l *lowering) take(s *laneSupply, t *types.Type) *ir.Value {
	var buffer [4]*ir.Value
	parts := buffer[:0]
	for missing := t.Scalars(); missing > 0; {
		if s.current == nil || s.lane == s.current.Type.Scalars() {
			l.advance(s)
		}
		var lanes ir.Lanes
		for ; missing > 0 && s.lane < s.current.Type.Scalars(); missing-- {
			lanes = lanes.Append(s.lane)
			s.lane++
		}
		parts = append(parts, l.withKind(t.Scalar, l.Swizzle(s.current, lanes)))
	}
	return l.Construct(t, parts...)
}

func (l *lowering) advance(s *laneSupply) {
	next := s.args[0]
	s.current, s.lane = next.value, 0
	if next.t.Kind == types.Matrix {
		s.current = l.Extract(next.value, s.column)
		if s.column++; s.column < next.t.Len {
			return
		}
	}
	s.args, s.column = s.args[1:], 0
}
