package ir

import "github.com/selenite/selenite/compiler/internal/types"

// operands holds the values of a function that stand in no region. There is one for each constant,
// global, specialisation constant and undefined type, so that equal operands are the same pointer.
type operands struct {
	// constants is a hash table with open addressing, at most half full.
	constants     []*Value
	constantCount int
	globals       map[*Global]*Value
	specs         map[*Spec]*Value
	undefs        map[*types.Type]*Value
}

// slot returns the entry of the table that holds a constant, or the empty one that would.
func (o *operands) slot(c *Constant) **Value {
	if 2*o.constantCount >= len(o.constants) {
		o.grow()
	}
	mask := uint64(len(o.constants) - 1)
	for at := c.Hash(); ; at++ {
		if slot := &o.constants[at&mask]; *slot == nil || (*slot).Constant().Equal(c) {
			return slot
		}
	}
}

func (o *operands) grow() {
	old := o.constants
	o.constants = make([]*Value, max(4*len(old), 16))
	for _, v := range old {
		if v != nil {
			*o.slot(v.Constant()) = v
		}
	}
}

// Const returns the function's one operand for a constant.
func (f *Func) Const(c *Constant) *Value {
	slot := f.operands.slot(c)
	if *slot == nil {
		*slot = f.NewValue(OpConst, c.Type, 0)
		(*slot).aux = c
		f.operands.constantCount++
	}
	return *slot
}

// Number returns the operand whose every component is x.
func (f *Func) Number(t *types.Type, x float64) *Value { return f.Fill(t, numberBits(t.Scalar, x)) }

// Fill returns the scalar, vector or matrix operand with the same bits in every component. It allocates
// only if that is new.
func (f *Func) Fill(t *types.Type, bits uint64) *Value {
	var words [16]uint64
	for i := range t.Scalars() {
		words[i] = bits
	}
	if v := *f.operands.slot(&Constant{t, words[:t.Scalars()]}); v != nil {
		return v
	}
	return f.Const(Fill(t, bits))
}

// Zero returns the operand of any type whose every scalar is zero. Large ones share their words.
func (f *Func) Zero(t *types.Type) *Value {
	count, s := t.Scalars(), f.slabs
	if t.IsNumeric() {
		return f.Fill(t, 0)
	}
	if len(s.zeros) < count {
		s.zeros = make([]uint64, max(count, 2*len(s.zeros)))
	}
	return f.Const(&Constant{t, s.zeros[:count:count]})
}

// Global returns the function's one operand for the address of a global.
func (f *Func) Global(g *Global) *Value {
	if v := f.operands.globals[g]; v != nil {
		return v
	}
	v := f.NewValue(OpGlobal, types.PointerTo(g.Type, g.Space), 0)
	v.aux, v.Precision = g, g.Precision
	return remember(&f.operands.globals, g, v)
}

// Spec returns the function's one operand for a specialisation constant.
func (f *Func) Spec(s *Spec) *Value {
	if v := f.operands.specs[s]; v != nil {
		return v
	}
	v := f.NewValue(OpSpec, s.Default.Type, 0)
	v.aux, v.Precision = s, s.Precision
	return remember(&f.operands.specs, s, v)
}

// Undef returns the function's one operand for a value of a type that does not matter.
func (f *Func) Undef(t *types.Type) *Value {
	if v := f.operands.undefs[t]; v != nil {
		return v
	}
	return remember(&f.operands.undefs, t, f.NewValue(OpUndef, t, 0))
}

func remember[Key comparable](table *map[Key]*Value, key Key, v *Value) *Value {
	if *table == nil {
		*table = map[Key]*Value{}
	}
	(*table)[key] = v
	return v
}

// owns reports whether an operand of any of these kinds is the function's own.
func (o *operands) owns(v *Value) bool {
	switch v.Op {
	case OpConst:
		return *o.slot(v.Constant()) == v
	case OpGlobal:
		return o.globals[v.Global()] == v
	case OpSpec:
		return o.specs[v.Spec()] == v
	}
	return o.undefs[v.Type] == v
}
