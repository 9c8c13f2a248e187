package ir

import "github.com/selenite/selenite/compiler/internal/types"

// Builder appends instructions to a region. Each takes the builder's Loc, Precision and Flags.
type Builder struct {
	Func      *Func
	Region    *Region
	Loc       Loc
	Precision types.Precision
	Flags     Flags
}

// Like makes later instructions take the location, precision and exactness of v, which they replace.
func (b *Builder) Like(v *Value) {
	b.Loc, b.Precision, b.Flags = v.Loc, v.Precision, v.Flags&(Precise|Invariant)
}

// Append adds an instruction that was made already.
func (b *Builder) Append(v *Value) *Value {
	b.Region.Values = append(b.Region.Values, v)
	return v
}

// Typed adds an instruction of a given type.
func (b *Builder) Typed(op Op, t *types.Type, imm uint32, args ...*Value) *Value {
	v := b.Func.NewValue(op, t, b.Loc, args...)
	v.Imm, v.Precision, v.Flags = imm, b.Precision, b.Flags
	if b.Region.Values == nil {
		// Most regions never outgrow this.
		b.Region.Values = b.Func.slabs.lists.List(4)[:0]
	}
	return b.Append(v)
}

// WithImm adds an instruction whose type follows from its operands. It panics if they are ill-typed;
// code that reads untrusted IR uses Typed and then Verify.
func (b *Builder) WithImm(op Op, imm uint32, args ...*Value) *Value {
	v := b.Typed(op, types.VoidType, imm, args...)
	t := InferType(v)
	if t == nil {
		panic("ir: ill-typed " + v.Describe())
	}
	v.Type = t
	return v
}

// Op is WithImm for an op without an immediate.
func (b *Builder) Op(op Op, args ...*Value) *Value { return b.WithImm(op, 0, args...) }

// Var adds a function variable.
func (b *Builder) Var(name string, t *types.Type, precision types.Precision) *Value {
	v := b.Typed(OpVar, types.PointerTo(t, types.Function), 0)
	v.Name, v.Precision, v.Flags = name, precision, 0
	return v
}

// Load adds a load, which has the precision of its place.
func (b *Builder) Load(pointer *Value) *Value {
	v := b.Typed(OpLoad, pointer.Type.Elem, 0, pointer)
	v.Precision = pointer.Precision
	return v
}

// Store adds a store.
func (b *Builder) Store(pointer, value *Value) *Value {
	return b.Typed(OpStore, types.VoidType, 0, pointer, value)
}

// Index adds the address of an element, column or lane.
func (b *Builder) Index(pointer, index *Value) *Value {
	v := b.Op(OpIndex, pointer, index)
	v.Precision = pointer.Precision
	return v
}

// Member adds the address of a direct part of a struct, array, matrix or vector.
func (b *Builder) Member(pointer *Value, i int) *Value {
	t := pointer.Type.Elem
	if t.Kind != types.Struct {
		return b.Index(pointer, b.Func.Number(types.IntType, float64(i)))
	}
	v := b.WithImm(OpMember, uint32(i), pointer)
	v.Precision = t.Fields[i].Precision
	return v
}

// Extract returns a direct part of a value, which keeps its precision. A scalar is its own part 0.
func (b *Builder) Extract(composite *Value, i int) *Value {
	t := composite.Type
	if t.IsScalar() {
		return composite
	}
	if c := composite.Constant(); c != nil {
		return b.Func.Const(c.Member(i))
	}
	v := b.Typed(OpExtract, t.Member(i), uint32(i), composite)
	v.Precision = composite.Precision
	if t.Kind == types.Struct && t.Fields[i].Precision != types.NoPrecision {
		v.Precision = t.Fields[i].Precision
	}
	return v
}

// Insert adds a copy of a value with one direct part replaced.
func (b *Builder) Insert(composite, part *Value, i int) *Value {
	return b.Typed(OpInsert, composite.Type, uint32(i), composite, part)
}

// Swizzle returns any lanes of a scalar or vector, by the simplest instruction or none.
func (b *Builder) Swizzle(source *Value, lanes Lanes) *Value {
	t := types.VectorOf(source.Type.Scalar, lanes.Len())
	var v *Value
	switch {
	case lanes.Len() == 1:
		return b.Extract(source, lanes.At(0))
	case source.Type.IsScalar():
		return b.Splat(t, source)
	case lanes == FirstLanes(source.Type.Len):
		return source
	default:
		v = b.Typed(OpSwizzle, t, uint32(lanes), source)
	}
	v.Precision = source.Precision
	return v
}

// Splat returns a scalar spread over the shape of a numeric type. Any other value is returned as it is.
func (b *Builder) Splat(shape *types.Type, v *Value) *Value {
	if !v.Type.IsScalar() || shape.IsScalar() {
		return v
	}
	t := shape.WithScalar(v.Type.Scalar)
	if c := v.Constant(); c != nil {
		return b.Func.Fill(t, c.Bits[0])
	}
	splat := b.Typed(OpSplat, t, 0, v)
	splat.Precision = v.Precision
	return splat
}

// Construct returns a value made of parts; a scalar or vector made of one part is that part.
func (b *Builder) Construct(t *types.Type, parts ...*Value) *Value {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	return b.Typed(OpConstruct, t, 0, parts...)
}

// Convert returns a numeric value with another scalar kind.
func (b *Builder) Convert(kind types.Kind, v *Value) *Value {
	if v.Type.Scalar == kind {
		return v
	}
	return b.Typed(OpConvert, v.Type.WithScalar(kind), 0, v)
}

// Call adds a call.
func (b *Builder) Call(callee *Func, args ...*Value) *Value {
	v := b.Typed(OpCall, callee.Result, 0, args...)
	v.aux, v.Precision = callee, callee.Precision
	return v
}

// Control adds an If, Switch, Loop or Block with empty regions.
func (b *Builder) Control(op Op, args ...*Value) *Value {
	return b.Append(b.Func.NewControl(op, b.Loc, args...))
}

// Branch ends the region with an Exit, Continue, Next or Fallthrough.
func (b *Builder) Branch(op Op, target *Value, args ...*Value) *Value {
	return b.Append(b.Func.NewBranch(op, target, b.Loc, args...))
}

// End ends the region with a Return, Discard or Unreachable.
func (b *Builder) End(op Op, args ...*Value) *Value {
	return b.Append(b.Func.NewValue(op, types.VoidType, b.Loc, args...))
}
