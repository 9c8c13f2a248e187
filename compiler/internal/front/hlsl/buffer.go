package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file has structured and byte-address buffers, with their methods and counters.

func (t *Type) isByteAddress() bool {
	return t.class == bufferClass && strings.HasSuffix(t.name, "ByteAddressBuffer")
}

func (t *Type) isIndexed() bool {
	return t.name == "StructuredBuffer" || t.name == "RWStructuredBuffer"
}

func (t *Type) isReadOnlyBuffer() bool {
	return t.name == "StructuredBuffer" || t.name == "ByteAddressBuffer"
}

func (t *Type) hasCounter() bool {
	return t.class == bufferClass && !t.isByteAddress() && !t.isReadOnlyBuffer()
}

func isCounterMethod(name string) bool {
	return name == "IncrementCounter" || name == "DecrementCounter" || name == "Append" || name == "Consume"
}

// bufferType is a block whose one member is an array sized at run time.
func (c *checker) bufferType(name token) *Type {
	key, blockName := typeKey{class: bufferClass, name: name.Text, elem: uintType}, name.Text
	if !strings.HasSuffix(name.Text, "ByteAddressBuffer") {
		c.expect(preprocess.Less)
		key.elem = c.templateArgument()
		c.closeTemplate()
		if key.elem.count() == 0 {
			c.fail(c.since(name.Span), "a buffer cannot hold an empty struct")
		}
		if key.elem.class != arrayClass {
			blockName += "_" + strings.ReplaceAll(key.elem.String(), " ", "_")
		}
	}
	return c.intern(key, func() *types.Type {
		data := field{name: "data", t: c.arrayOf(key.elem, 0, nil)}
		data.Majorness = key.elem.innermost().major.Or(c.defaultMajor())
		return types.NewBlock(blockName, treeFields([]field{data}))
	})
}

func (c *checker) bufferVariable(d *declarator) variable {
	v := c.addGlobal(c.qualified(d.name), d.t.ir, types.Buffer, d.name.Span)
	g, t := v.Global, d.t
	c.bind(g, &d.modifiers)
	v.Space, g.Packing, g.Flags = types.Buffer, types.HLSLStructured, d.Flags&types.MemoryFlags
	c.checkInnerOffsets(t.innermost().elem, g)
	if t.innermost().isReadOnlyBuffer() {
		g.Flags |= types.ReadOnly
	}
	if !t.innermost().hasCounter() {
		return func(b *builder) operand { return b.ref(v, t, false) }
	}
	hidden := &counter{buffer: g, t: t, binding: d.counterBinding}
	return func(b *builder) operand {
		x := b.ref(v, t, false)
		x.counter = func() tree.Expr { return b.counterOf(hidden) }
		return x
	}
}

// counter is the second buffer that holds a structured buffer's count.
type counter struct {
	buffer   *ir.Global
	t        *Type
	binding  types.Optional
	variable *tree.Var
}

// countersFor returns the type of the counter of a buffer, or of the counters of an array of them.
func (c *checker) countersFor(buffers *Type) *types.Type {
	if c.counterBlock == nil {
		c.counterBlock = types.NewBlock("Counter", []types.Field{{Name: "count", Type: types.UintType}})
	}
	return buffers.ir.WithInnermost(c.counterBlock)
}

func (b *builder) counterOf(hidden *counter) tree.Expr {
	if hidden.variable == nil {
		hidden.variable = b.addGlobal(hidden.buffer.Name+"_count", b.countersFor(hidden.t), types.Buffer, hidden.buffer.Span)
		b.counters = append(b.counters, hidden)
	}
	return &tree.Ref{Node: tree.Node{Type: hidden.variable.Type, Span: b.span}, Var: hidden.variable}
}

// bindCounters gives each counter without a binding the first that is free in its buffer's set.
func (c *checker) bindCounters() {
	if len(c.counters) == 0 {
		return
	}
	for _, hidden := range c.counters {
		g := hidden.variable.Global
		g.Set, g.Binding, g.Packing = hidden.buffer.Set, hidden.binding, types.Std430
	}
	type slot struct{ set, binding types.Optional }
	taken, next := map[slot]bool{}, map[types.Optional]int{}
	for _, g := range c.unit.Module.Globals {
		taken[slot{g.Set, g.Binding}] = true
	}
	for _, hidden := range c.counters {
		for g := hidden.variable.Global; !g.Binding.IsSet(); next[g.Set]++ {
			if free := types.Some(next[g.Set]); !taken[slot{g.Set, free}] {
				g.Binding = free
			}
		}
	}
}

func (b *builder) data(buffer operand) operand {
	t := b.arrayOf(buffer.t.elem, 0, nil)
	return b.value(&tree.Member{Node: b.node(t), X: buffer.expr}, t)
}

func (b *builder) element(buffer, index operand) operand {
	x := b.value(&tree.Index{Node: b.node(buffer.t.elem), X: b.data(buffer).expr, Index: index.expr}, buffer.t.elem)
	x.writable = !buffer.t.isReadOnlyBuffer()
	return x
}

func (v *invocation) bufferMethod(buffer operand) operand {
	switch kind := buffer.t.name; {
	case v.name == "GetDimensions":
		return v.bufferDimensions(buffer)
	case buffer.t.isByteAddress():
		return v.byteAddressMethod(v.once(buffer))
	case v.name == "Load" && buffer.t.isIndexed():
		v.takes(1, 1)
		return v.element(buffer, v.arg(0, uintType))
	case v.name == "IncrementCounter" && kind == "RWStructuredBuffer":
		v.takes(0, 0)
		return v.stepCounter(v.once(buffer), 1)
	case v.name == "DecrementCounter" && kind == "RWStructuredBuffer":
		v.takes(0, 0)
		return v.stepCounter(v.once(buffer), -1)
	case v.name == "Append" && kind == "AppendStructuredBuffer":
		v.takes(1, 1)
		buffer = v.once(buffer)
		value := v.once(v.arg(0, buffer.t.elem))
		v.run(v.store(v.element(buffer, v.stepCounter(buffer, 1)), value))
		return v.nothing()
	case v.name == "Consume" && kind == "ConsumeStructuredBuffer":
		v.takes(0, 0)
		buffer = v.once(buffer)
		return v.element(buffer, v.stepCounter(buffer, -1))
	}
	return v.noMethod(buffer)
}

// stepCounter yields the count from before a step up, or from after a step down.
func (b *builder) stepCounter(buffer operand, step float64) operand {
	count := b.value(&tree.Member{Node: b.node(uintType), X: buffer.counter()}, uintType)
	old := b.opWith(ir.OpAtomic, uint32(ir.AtomicAdd), uintType, count, b.number(uintType, step))
	if step > 0 {
		return old
	}
	return b.op(ir.OpSub, uintType, old, b.number(uintType, 1))
}

func (v *invocation) bufferDimensions(buffer operand) operand {
	length := v.convert(v.op(ir.OpArrayLength, intType, v.data(buffer)), uintType)
	if elem := buffer.t.elem.innermost(); elem.class == structClass {
		v.spend(elem.record.nested*partWords, v.span)
	}
	stride := v.number(uintType, float64(types.LayoutOf(buffer.t.ir, types.HLSLStructured, types.InheritedMajor).Fields[0].Stride))
	if buffer.t.isByteAddress() {
		v.takes(1, 1)
		v.write(v.args[0], v.op(ir.OpMul, uintType, length, stride))
	} else {
		v.takes(2, 2)
		v.write(v.args[0], length)
		v.write(v.args[1], stride)
	}
	return v.nothing()
}

func (v *invocation) byteAddressMethod(buffer operand) operand {
	verb, count, _ := splitNumber(v.name)
	atomic, isAtomic := atomicNamed(v.name)
	writes := verb == "Store" || isAtomic
	if verb != "Load" && !writes || count > 4 || writes && buffer.t.isReadOnlyBuffer() {
		return v.noMethod(buffer)
	}
	v.takes(1, 4)
	first := v.once(v.op(ir.OpShr, uintType, v.arg(0, uintType), v.number(uintType, 2)))
	word := func(i int) operand {
		if i == 0 {
			return v.element(buffer, first)
		}
		return v.element(buffer, v.op(ir.OpAdd, uintType, first, v.number(uintType, float64(i))))
	}
	t := vectorOf(types.Uint, max(count, 1))
	switch {
	case isAtomic:
		return v.interlocked(atomic, word(0))
	case verb == "Load":
		v.takes(1, 1)
		return v.components(t, word)
	}
	v.takes(2, 2)
	value := v.temporary(t, v.arg(1, t).expr)
	for i := range t.count() {
		v.run(v.store(word(i), v.lane(value, i)))
	}
	return v.nothing()
}
