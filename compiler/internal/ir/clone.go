package ir

import "slices"

// Cloner copies instructions from one function into another or the same, as inlining and unrolling do.
type Cloner struct {
	To *Func
	// Relocate, if set, gives a copy its location.
	Relocate func(Loc) Loc

	sameFunc bool
	copies   []*Value
	globals  map[*Global]*Global
	funcs    map[*Func]*Func
}

// NewCloner returns a cloner for the values that from has now.
func NewCloner(from, to *Func) *Cloner {
	return &Cloner{To: to, sameFunc: from == to, copies: make([]*Value, from.NumValues())}
}

// Bind makes copies use replacement where the originals use v, or name it as their target.
func (c *Cloner) Bind(v, replacement *Value) { c.copies[v.ID] = replacement }

// Lookup returns what stands for v among the copies. Within one function, what was not copied stands for itself.
func (c *Cloner) Lookup(v *Value) *Value {
	if int(v.ID) < len(c.copies) && c.copies[v.ID] != nil {
		return c.copies[v.ID]
	}
	if c.sameFunc {
		return v
	}
	c.copies[v.ID] = c.operand(v)
	return c.copies[v.ID]
}

func (c *Cloner) operand(v *Value) *Value {
	switch v.Op {
	case OpConst:
		return c.To.Const(v.Constant())
	case OpSpec:
		return c.To.Spec(v.Spec())
	case OpUndef:
		return c.To.Undef(v.Type)
	case OpGlobal:
		if g := c.globals[v.Global()]; g != nil {
			return c.To.Global(g)
		}
		return c.To.Global(v.Global())
	}
	panic("ir: copied a use before its definition: " + v.Describe())
}

// Value copies an instruction, phi or parameter, with any regions that it owns. The copy is in no region.
func (c *Cloner) Value(v *Value) *Value {
	loc := v.Loc
	if c.Relocate != nil {
		loc = c.Relocate(loc)
	}
	clone := c.To.NewValue(v.Op, v.Type, loc, v.Args...)
	clone.Precision, clone.Flags, clone.Imm, clone.Name, clone.aux = v.Precision, v.Flags, v.Imm, v.Name, v.aux
	for i, arg := range clone.Args {
		clone.Args[i] = c.Lookup(arg)
	}
	c.copies[v.ID] = clone
	switch aux := v.aux.(type) {
	case *Value:
		clone.aux = c.Lookup(aux)
	case *Func:
		if callee := c.funcs[aux]; callee != nil {
			clone.aux = callee
		}
	case *Control:
		control := &Control{Cases: slices.Clone(aux.Cases), Regions: make([]*Region, len(aux.Regions))}
		for i, region := range aux.Regions {
			control.Regions[i] = c.Region(region)
		}
		control.Results = c.values(aux.Results)
		clone.aux = control
	}
	return clone
}

// Region copies a region with its parameters.
func (c *Cloner) Region(r *Region) *Region {
	return &Region{Params: c.values(r.Params), Values: c.values(r.Values)}
}

func (c *Cloner) values(list []*Value) []*Value {
	clones := slices.Clone(list)
	for i, v := range list {
		clones[i] = c.Value(v)
	}
	return clones
}

// Clone returns a copy that shares only what never changes: types, constants and specs.
func (m *Module) Clone() *Module {
	clone := *m
	clone.Extensions, clone.Specs, clone.locations = slices.Clone(m.Extensions), slices.Clone(m.Specs), slices.Clone(m.locations)
	clone.Globals, clone.Funcs = make([]*Global, len(m.Globals)), make([]*Func, len(m.Funcs))
	globals, funcs := make(map[*Global]*Global, len(m.Globals)), make(map[*Func]*Func, len(m.Funcs))
	for i, g := range m.Globals {
		copied := *g
		clone.Globals[i], globals[g] = &copied, &copied
	}
	for i, f := range m.Funcs {
		copied := NewFunc(f.Name, f.Result)
		cloner := NewCloner(f, copied)
		cloner.globals, cloner.funcs = globals, funcs
		copied.Precision, copied.Loc = f.Precision, f.Loc
		copied.Params = cloner.values(f.Params)
		copied.Body = cloner.Region(f.Body)
		clone.Funcs[i], funcs[f] = copied, copied
	}
	return &clone
}
