package spirv

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Local variables, access chains, loads and stores.

// place is what a pointer points at: an address, built-ins that have none as a whole, or a texel.
type place struct {
	address *ir.Value
	view    *view
	// texel holds the operands by which an image atomic names one.
	texel []*ir.Value
}

func (r *reader) place(id uint32) place {
	if p, found := r.places[id]; found {
		return p
	}
	switch e, v := r.id(id), r.values[id]; {
	case e.global != nil:
		return place{address: r.addressOf(e.global)}
	case e.view != nil:
		return r.resolve(e.view)
	case v == nil || v.Type.Kind != types.Pointer:
		r.fail("%s needs a pointer, and %%%d is none here", r.in.Op, id)
	}
	return place{address: r.values[id]}
}

func (r *reader) address(id uint32) *ir.Value {
	p := r.place(id)
	r.require(p.address != nil, "cannot take a texel, or a block or array of built-ins")
	return p.address
}

func (r *reader) addressOf(g *ir.Global) *ir.Value {
	g.StaticUse = true
	return r.b.Func.Global(g)
}

// memory reads an instruction that makes or follows a pointer.
func (r *reader) memory() *ir.Value {
	operands := r.in.Operands
	switch r.in.Op {
	case spv.OpVariable:
		return r.variable()
	case spv.OpLoad:
		return r.load(r.place(operands[0]))
	case spv.OpStore:
		r.store(r.place(operands[0]), r.operand(1))
	case spv.OpCopyMemory:
		r.store(r.place(operands[0]), r.load(r.place(operands[1])))
	case spv.OpAccessChain, spv.OpInBoundsAccessChain:
		p := r.place(operands[0])
		for _, index := range r.valuesOf(operands[1:]) {
			p = r.step(p, index)
		}
		r.places[r.in.Result] = p
	case spv.OpImageTexelPointer:
		r.places[r.in.Result] = place{texel: r.texel(r.load(r.place(operands[0])), r.operand(1), r.operand(2))}
	case spv.OpArrayLength:
		member := r.step(r.place(operands[0]), r.b.Func.Number(types.UintType, float64(operands[1])))
		r.require(member.address != nil, "needs a buffer")
		return r.op(ir.OpArrayLength, member.address)
	default:
		r.unsupported()
	}
	return nil
}

func (r *reader) variable() *ir.Value {
	t := r.typeOf(r.in.Type)
	r.require(t.Kind == types.Pointer && t.Space == types.Function, "inside a function must be a pointer of the class Function")
	r.requireValueType(t.Elem)
	r.unfold(t.Elem.Scalars())
	v := r.newLocal("", t.Elem)
	if len(r.in.Operands) > 1 {
		r.store(place{address: v}, r.operand(1))
	}
	return v
}

// newLocal returns a variable that will stand at the start of the function.
func (r *reader) newLocal(name string, t *types.Type) *ir.Value {
	v := r.b.Func.NewValue(ir.OpVar, types.PointerTo(t, types.Function), r.b.Loc)
	v.Name, v.Precision = name, r.b.Precision
	r.locals = append(r.locals, v)
	return v
}

func (r *reader) step(p place, index *ir.Value) place {
	if p.view != nil {
		return r.stepInto(*p.view, index)
	}
	r.require(p.address != nil && (p.address.Type.Elem.Kind == types.Struct || p.address.Type.Elem.Elem != nil), "indexes what has no parts")
	if t := p.address.Type.Elem; t.Kind == types.Struct {
		return place{address: r.b.Member(p.address, r.memberIndex(t, index))}
	}
	return place{address: r.b.Index(p.address, r.asIndex(index))}
}

func (r *reader) memberIndex(t *types.Type, index *ir.Value) int {
	c := index.Constant()
	r.require(c != nil && c.Type.Kind.IsInteger(), "needs a constant integer to choose a member")
	if c.Bits[0] >= uint64(t.Members()) {
		r.fail("the index %d is outside %s", c.Int(0), t)
	}
	return int(c.Bits[0])
}

func (r *reader) asIndex(index *ir.Value) *ir.Value {
	r.require(index.Type.Kind.IsInteger(), "needs an integer as an index")
	// HLSL's invocation id is a uint, and GLSL wants its own int as the index of a control shader's output.
	if index.Op == ir.OpConvert && index.Type == types.UintType && index.Args[0].Type == types.IntType {
		return index.Args[0]
	}
	if index.Type == types.UintType && index.Op != ir.OpConst {
		return index
	}
	return r.convert(types.Int, index)
}

func (r *reader) load(p place) *ir.Value {
	if p.view != nil {
		return r.byParts(p.view.t.Type, func(i int) *ir.Value { return r.load(r.step(p, r.integer(i))) })
	}
	r.require(p.address != nil, "cannot read a texel, which only an atomic can")
	r.requireValueType(p.address.Type.Elem)
	return r.b.Load(p.address)
}

func (r *reader) store(p place, value *ir.Value) {
	if p.view == nil {
		r.require(p.address != nil && !p.address.Type.Space.IsReadOnly(), "cannot write there")
		r.op(ir.OpStore, p.address, r.adapt(value, p.address.Type.Elem))
		return
	}
	value = r.adapt(value, p.view.t.Type)
	r.unfold(value.Type.Members())
	for i := range value.Type.Members() {
		r.store(r.step(p, r.integer(i)), r.b.Extract(value, i))
	}
}

func (r *reader) integer(i int) *ir.Value { return r.b.Func.Number(types.IntType, float64(i)) }
