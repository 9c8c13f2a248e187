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
	slabs     *slabs
	operands  operands
}

// NewFunc returns a function with an empty body, which belongs to no module.
func NewFunc(name string, result *types.Type) *Func { return new(Module).NewFunc(name, result) }

// NewFunc returns a function with an empty body, which shares memory with the module's others. The caller
// puts it in Funcs.
func (m *Module) NewFunc(name string, result *types.Type) *Func {
	if m.slabs == nil {
		m.slabs = new(slabs)
	}
	return &Func{Name: name, Result: result, Body: &Region{}, slabs: m.slabs}
}

// NumValues bounds the ids in f, for sizing tables.
func (f *Func) NumValues() int { return int(f.numValues) }

// NewValue returns a value that is in no region yet. It copies args.
func (f *Func) NewValue(op Op, t *types.Type, loc Loc, args ...*Value) *Value {
	v := f.slabs.value()
	v.ID, v.Op, v.Type, v.Loc = f.numValues, op, t, loc
	f.numValues++
	if cap(v.Args) < len(args) {
		v.Args = f.slabs.lists.List(len(args))
	}
	v.Args = v.Args[:len(args)]
	copy(v.Args, args)
	return v
}

// NewControl returns an If, Switch, Loop or Block with empty regions, in no region yet. A Switch has
// none until AddCase.
func (f *Func) NewControl(op Op, loc Loc, args ...*Value) *Value {
	v := f.NewValue(op, types.VoidType, loc, args...)
	regions := 2
	switch op {
	case OpSwitch:
		regions = 0
	case OpBlock:
		regions = 1
	}
	v.aux = f.slabs.control(regions)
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
