package spirv

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// From ids to values, and the typed building of instructions.

// define binds the instruction's result to a value, in the type that it declares.
func (r *reader) define(v *ir.Value) {
	if t := r.typeOf(r.in.Type).Type; v.Type.Kind != types.Pointer && v.Type.Kind != types.Opaque {
		v = r.adapt(v, t)
	}
	if name := r.id(r.in.Result).name; name != "" && v.Loc == r.b.Loc {
		v.Name = identifier(name, "", 0)
	}
	r.values[r.in.Result] = v
}

// value returns an operand that is no pointer.
func (r *reader) value(id uint32) *ir.Value {
	v := r.values[id]
	switch e, f := r.id(id), r.b.Func; {
	case v != nil:
	case e.constant != nil:
		v = f.Const(e.constant)
		r.values[id] = v
		r.unfold(v.Type.Scalars())
	case e.spec != nil:
		v = f.Spec(e.spec)
	case e.is(spv.OpUndef):
		t := r.dataType(e.definition.Type).Type
		r.requireValueType(t)
		v = f.Undef(t)
	}
	if v == nil || v.Type == types.VoidType || v.Type.Kind == types.Pointer {
		r.fail("%s needs a value, and %%%d is none here", r.in.Op, id)
	}
	return v
}

func (r *reader) valuesOf(ids []uint32) []*ir.Value {
	values := make([]*ir.Value, len(ids))
	for i, id := range ids {
		values[i] = r.value(id)
	}
	return values
}

// operand returns the value of one of the instruction's operands.
func (r *reader) operand(i int) *ir.Value { return r.value(r.in.Operands[i]) }

// emit adds an instruction whose type follows from its operands, or else is t.
func (r *reader) emit(op ir.Op, imm uint32, t *types.Type, args ...*ir.Value) *ir.Value {
	v := r.b.Typed(op, t, imm, args...)
	if v.Type = ir.InferType(v); v.Type == nil {
		r.illTyped(args...)
	}
	if v.Type.Scalar == types.Bool {
		for _, arg := range args {
			v.Precision = max(v.Precision, arg.Precision)
		}
	}
	return v
}

func (r *reader) illTyped(args ...*ir.Value) {
	names := make([]string, min(len(args), 8))
	for i := range names {
		names[i] = args[i].Type.String()
	}
	r.fail("%s cannot take operands of these types: %s", r.in.Op, strings.Join(names, ", "))
}

func (r *reader) op(op ir.Op, args ...*ir.Value) *ir.Value {
	return r.emit(op, 0, types.VoidType, args...)
}

func (r *reader) typed(op ir.Op, t *types.Type, args ...*ir.Value) *ir.Value {
	return r.emit(op, 0, t, args...)
}
