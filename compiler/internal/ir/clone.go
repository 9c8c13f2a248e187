package ir

import "slices"

// Cloner copies instructions from one function into another or the same, as inlining and unrolling do.
type Cloner struct {
	To *Func
	// Relocate, if set, gives a copy its location.
	Relocate func(Loc) Loc

	sameFunc bool
	// copies holds what stands for each original, by id, and bound lists the ids that are set.
	copies []*Value
	bound  []int32
	// globals and funcs hold the counterparts of those in another module.
	globals map[*Global]*Global
	funcs   map[*Func]*Func
}

// Reset readies a cloner, new or used, for the values that from has now, in time that
// depends on what it copied and not on from's size.
func (c *Cloner) Reset(from, to *Func) {
	for _, id := range c.bound {
		c.copies[id] = nil
	}
	c.To, c.sameFunc, c.bound = to, from == to, c.bound[:0]
	if len(c.copies) < from.NumValues() {
		c.copies = make([]*Value, max(from.NumValues(), len(c.copies)*3/2))
	}
}

// Bind makes copies use replacement where the originals use v, or name it as their target.
func (c *Cloner) Bind(v, replacement *Value) {
	if c.copies[v.ID] == nil {
		c.bound = append(c.bound, v.ID)
	}
	c.copies[v.ID] = replacement
}

// Lookup returns what stands for v among the copies. Within one function, what was not copied stands for itself.
func (c *Cloner) Lookup(v *Value) *Value {
	if int(v.ID) < len(c.copies) && c.copies[v.ID] != nil {
		return c.copies[v.ID]
	}
	if c.sameFunc {
		return v
	}
	c.Bind(v, c.operand(v))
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
	c.Bind(v, clone)
	switch aux := v.aux.(type) {
	case *Value:
		clone.aux = c.Lookup(aux)
	case *Func:
		if callee := c.funcs[aux]; callee != nil {
			clone.aux = callee
		}
	case *Control:
		control := c.To.slabs.control(len(aux.Regions))
		for i, region := range aux.Regions {
			*control.Regions[i] = Region{c.values(region.Params), c.values(region.Values)}
		}
		control.Cases, control.Results = slices.Clone(aux.Cases), c.values(aux.Results)
		clone.aux = control
	}
	return clone
}

// Region copies a region with its parameters.
func (c *Cloner) Region(r *Region) *Region {
	return &Region{Params: c.values(r.Params), Values: c.values(r.Values)}
}

func (c *Cloner) values(list []*Value) []*Value {
	clones := c.To.slabs.lists.List(len(list))
	for i, v := range list {
		clones[i] = c.Value(v)
	}
	return clones
}

// Move hands the values of a region over to c.To instead of copying them, which ruins the function that
// they were in. The region's parameters, if any, move with it.
func (c *Cloner) Move(r *Region) {
	c.adopt(r.Params)
	c.adopt(r.Values)
}

func (c *Cloner) adopt(values []*Value) {
	for _, v := range values {
		v.ID = c.To.numValues
		c.To.numValues++
		if c.Relocate != nil {
			v.Loc = c.Relocate(v.Loc)
		}
		for i, arg := range v.Args {
			if arg.Op < OpPhi {
				v.Args[i] = c.Lookup(arg)
			}
		}
		if v.Op.Is(OwnsRegions) {
			for _, inner := range v.Control().Regions {
				c.Move(inner)
			}
			c.adopt(v.Control().Results)
		}
	}
}

// Clone returns a copy that shares only what never changes: types, constants and specs.
func (m *Module) Clone() *Module {
	clone := *m
	clone.Extensions, clone.Specs = slices.Clone(m.Extensions), slices.Clone(m.Specs)
	clone.locations, clone.slabs = m.locations.clone(), nil
	clone.Globals, clone.Funcs = make([]*Global, len(m.Globals)), make([]*Func, len(m.Funcs))
	cloner := Cloner{globals: make(map[*Global]*Global, len(m.Globals)), funcs: make(map[*Func]*Func, len(m.Funcs))}
	for i, g := range m.Globals {
		copied := *g
		clone.Globals[i], cloner.globals[g] = &copied, &copied
	}
	for i, f := range m.Funcs {
		copied := clone.NewFunc(f.Name, f.Result)
		cloner.Reset(f, copied)
		copied.Precision, copied.Loc = f.Precision, f.Loc
		copied.Params = cloner.values(f.Params)
		copied.Body = cloner.Region(f.Body)
		clone.Funcs[i], cloner.funcs[f] = copied, copied
	}
	return &clone
}
