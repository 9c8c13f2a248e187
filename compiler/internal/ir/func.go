package ir

import "github.com/selenite/selenite/compiler/internal/types"

// Func is a function. Recursion is not allowed.
type Func struct {
	// Name is the author's; overloads share it.
	Name string
	// Params are OpParam values, plain or pointers. Lowering passes every argument by pointer: to a
	// variable made for the call, or for a resource, to the resource itself. Two pointers to
	// function variables in one call never alias.
	Params    []*Value
	Result    *types.Type
	Precision types.Precision
	Body      *Region
	Loc       Loc

	numValues int32
	values    []Value
	args      []*Value
	constants map[uint64]*Value
	// operands interns OpGlobal, OpSpec and OpUndef by their global, spec or type.
	operands map[any]*Value
}

// NewFunc returns a function with an empty body.
func NewFunc(name string, result *types.Type) *Func {
	return &Func{Name: name, Result: result, Body: &Region{}, constants: map[uint64]*Value{}, operands: map[any]*Value{}}
}

// NumValues bounds the ids in f, for sizing tables.
func (f *Func) NumValues() int { return int(f.numValues) }

// slabSize grows with the function, so that small ones waste little.
func (f *Func) slabSize() int { return min(max(int(f.numValues)/2, 16), 512) }

// NewValue returns a value that is in no region yet. It copies args.
func (f *Func) NewValue(op Op, t *types.Type, loc Loc, args ...*Value) *Value {
	if len(f.values) == 0 {
		f.values = make([]Value, f.slabSize())
	}
	v := &f.values[0]
	f.values = f.values[1:]
	v.ID, v.Op, v.Type, v.Loc = f.numValues, op, t, loc
	f.numValues++
	if n := len(args); n > 0 {
		if len(f.args) < n {
			f.args = make([]*Value, max(n, 2*f.slabSize()))
		}
		v.Args, f.args = f.args[:n:n], f.args[n:]
		copy(v.Args, args)
	}
	return v
}

// NewControl returns an If, Switch, Loop or Block with empty regions, in no region yet. A Switch has
// none until AddCase.
func (f *Func) NewControl(op Op, loc Loc, args ...*Value) *Value {
	v := f.NewValue(op, types.VoidType, loc, args...)
	count := 2
	switch op {
	case OpSwitch:
		count = 0
	case OpBlock:
		count = 1
	}
	control := &Control{Regions: make([]*Region, count)}
	regions := make([]Region, count)
	for i := range regions {
		control.Regions[i] = &regions[i]
	}
	v.aux = control
	return v
}

// AddCase appends a region to a Switch.
func (v *Value) AddCase(labels Case) *Region {
	control, region := v.Control(), &Region{}
	control.Cases = append(control.Cases, labels)
	control.Regions = append(control.Regions, region)
	return region
}

// NewBranch returns an Exit, Continue, Next or Fallthrough, in no region yet.
func (f *Func) NewBranch(op Op, target *Value, loc Loc, args ...*Value) *Value {
	v := f.NewValue(op, types.VoidType, loc, args...)
	v.aux = target
	return v
}

// AddParam appends a parameter.
func (f *Func) AddParam(name string, t *types.Type, loc Loc) *Value {
	param := f.NewValue(OpParam, t, loc)
	param.Name = name
	f.Params = append(f.Params, param)
	return param
}

// AddPhi appends a phi to a control instruction's results or a region's parameters. The caller adds
// an operand to each edge.
func (f *Func) AddPhi(phis *[]*Value, t *types.Type, loc Loc) *Value {
	phi := f.NewValue(OpPhi, t, loc)
	*phis = append(*phis, phi)
	return phi
}

// Const returns the function's one operand for a constant.
func (f *Func) Const(c *Constant) *Value {
	for key := c.hash(); ; key++ {
		v := f.constants[key]
		if v == nil {
			v = f.NewValue(OpConst, c.Type, 0)
			v.aux = c
			f.constants[key] = v
			return v
		}
		if v.Constant().Equal(c) {
			return v
		}
	}
}

// Number returns the operand whose every component is x.
func (f *Func) Number(t *types.Type, x float64) *Value { return f.Const(Number(t, x)) }

// Global returns the function's one operand for the address of a global.
func (f *Func) Global(g *Global) *Value {
	if v := f.operands[g]; v != nil {
		return v
	}
	return f.newOperand(OpGlobal, types.PointerTo(g.Type, g.Space), g, g.Precision)
}

// Spec returns the function's one operand for a specialisation constant.
func (f *Func) Spec(s *Spec) *Value {
	if v := f.operands[s]; v != nil {
		return v
	}
	return f.newOperand(OpSpec, s.Default.Type, s, s.Precision)
}

// Undef returns the function's one operand for a value of a type that does not matter.
func (f *Func) Undef(t *types.Type) *Value {
	if v := f.operands[t]; v != nil {
		return v
	}
	return f.newOperand(OpUndef, t, t, types.NoPrecision)
}

func (f *Func) newOperand(op Op, t *types.Type, key any, precision types.Precision) *Value {
	v := f.NewValue(op, t, 0)
	v.aux, v.Precision = key, precision
	f.operands[key] = v
	return v
}
