package ir

import (
	"fmt"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The verifier checks scopes, control flow and types. verify_bottom.go has the further rules of Bottom IR.

// Violation is a broken rule of the IR. In IR that a user wrote it is the user's error, at Span.
type Violation struct {
	Span    diag.Span
	Message string
}

func (v *Violation) Error() string { return v.Message }

// Verify checks a module against the profile of its level, and returns the first *Violation.
func Verify(m *Module) error {
	c := verifier{module: m, globals: make(map[*Global]bool, len(m.Globals)), funcs: make(map[*Func]bool, len(m.Funcs))}
	for _, g := range m.Globals {
		c.globals[g] = true
		if g.Init != nil && g.Init.Type != g.Type || g.Space == types.Function {
			return &Violation{g.Span, "the global " + g.Name + " has the wrong space or initialiser"}
		}
	}
	if len(m.Funcs) == 0 || len(m.Entry().Params) > 0 || m.Entry().Result != types.VoidType {
		return &Violation{Message: "the module needs an entry point without parameters or a result"}
	}
	for _, f := range m.Funcs {
		c.function(f)
		if c.violation != nil {
			return c.violation
		}
		c.funcs[f] = true
	}
	return nil
}

type verifier struct {
	module    *Module
	globals   map[*Global]bool
	funcs     map[*Func]bool
	violation *Violation

	f *Func
	// visible holds, by id, the values that are in scope; defined marks all that were met.
	visible []*Value
	defined []bool
	path    []enclosure
}

// enclosure is a control instruction around the current one, and which of its regions that is in.
type enclosure struct {
	control *Value
	region  int
}

func (c *verifier) require(ok bool, v *Value, problem string) bool {
	if !ok && c.violation == nil {
		c.violation = &Violation{c.module.Location(v.Loc).Span, fmt.Sprintf("%s: %s, in %s", problem, v.Describe(), c.f.Name)}
	}
	return c.violation == nil
}

func (c *verifier) function(f *Func) {
	c.f, c.visible, c.defined = f, make([]*Value, f.NumValues()), make([]bool, f.NumValues())
	c.defineAll(f.Params, OpParam)
	c.region(f.Body, f.Loc)
}

func (c *verifier) define(v *Value) {
	if c.require(int(v.ID) < len(c.defined) && !c.defined[v.ID], v, "a value is defined twice or in another function") {
		c.defined[v.ID], c.visible[v.ID] = true, v
	}
}

func (c *verifier) defineAll(values []*Value, op Op) {
	for _, v := range values {
		c.require(v.Op == op && v.Type != types.VoidType, v, "expected a "+op.String())
		c.require(op == OpParam || v.Type.Kind != types.Pointer, v, "a phi cannot hold a pointer")
		if c.module.Level == Bottom {
			c.bottomReceiver(v)
		}
		c.define(v)
	}
}

func (c *verifier) hide(values []*Value) {
	for _, v := range values {
		if c.violation == nil {
			c.visible[v.ID] = nil
		}
	}
}

func (c *verifier) region(r *Region, owner Loc) {
	if !r.IsTerminated() && c.violation == nil {
		c.violation = &Violation{c.module.Location(owner).Span, "a region has no terminator, in " + c.f.Name}
	}
	for i, v := range r.Values {
		if !c.require(!v.Op.Is(Terminates) || i == len(r.Values)-1, v, "a terminator is not last") {
			return
		}
		c.instruction(v)
	}
	c.hide(r.Values)
	for _, v := range r.Values {
		if control := v.Control(); control != nil {
			c.hide(control.Results)
		}
	}
}

func (c *verifier) instruction(v *Value) {
	c.require(v.Op > OpPhi, v, "not an instruction")
	c.require(v.Loc != 0, v, "an instruction has no location")
	c.require(v.Op != OpMultiInsert || c.module.Level != Top, v, "Top IR has no multiInsert")
	for _, arg := range v.Args {
		c.operand(v, arg)
	}
	if c.violation != nil {
		return
	}
	c.define(v)
	switch {
	case v.Op.Is(OwnsRegions):
		c.control(v)
	case v.Op.Is(Terminates):
		c.terminator(v)
	default:
		c.require(InferType(v) == v.Type, v, "the types do not suit the instruction")
		c.require(v.Op != OpCall || c.violation != nil || c.funcs[v.Callee()], v, "a call is recursive or comes before its function")
	}
	if c.module.Level == Bottom && c.violation == nil {
		c.bottomInstruction(v)
	}
}

func (c *verifier) operand(user, arg *Value) {
	switch arg.Op {
	case OpConst:
		c.require(len(arg.Constant().Bits) == arg.Type.Scalars() && !arg.Type.HasOpaque(), user, "a constant does not fit its type")
		c.require(c.f.operands.owns(arg), user, "a constant belongs to another function")
	case OpGlobal, OpSpec, OpUndef:
		c.require(c.f.operands.owns(arg), user, "an operand belongs to another function")
		if g := arg.Global(); g != nil {
			c.require(c.globals[g] && arg.Type.Elem == g.Type && arg.Type.Space == g.Space, user, "a global is not the module's")
		}
	default:
		inScope := int(arg.ID) < len(c.visible) && c.visible[arg.ID] == arg
		c.require(inScope && arg.Type != types.VoidType, user, "an operand is not defined where it is used")
	}
}

func (c *verifier) control(v *Value) {
	control := v.Control()
	c.require(len(c.path) < MaxDepth, v, "control flow is nested too deeply")
	if !c.require(c.hasShape(v), v, "the operands or regions do not suit the instruction") {
		return
	}
	for i, region := range control.Regions {
		c.path = append(c.path, enclosure{v, i})
		c.defineAll(region.Params, OpPhi)
		c.region(region, v.Loc)
		if v.Op != OpLoop {
			c.hide(region.Params)
		}
		c.path = c.path[:len(c.path)-1]
	}
	for _, region := range control.Regions {
		c.hide(region.Params)
	}
	c.defineAll(control.Results, OpPhi)
}

func (c *verifier) hasShape(v *Value) bool {
	control := v.Control()
	var params []*Value
	for _, region := range control.Regions {
		params = append(params, region.Params...)
	}
	switch v.Op {
	case OpIf:
		return len(control.Regions) == 2 && len(params) == 0 && haveTypes(v.Args, types.BoolType)
	case OpLoop:
		return len(control.Regions) == 2 && feed(v.Args, control.Regions[Body].Params)
	case OpBlock:
		return len(control.Regions) == 1 && len(params) == 0 && len(v.Args) == 0
	}
	return len(v.Args) > 0 && v.Args[0].Type.Kind.IsInteger() && feed(v.Args[1:], params) &&
		len(control.Cases) == len(control.Regions) && hasDistinctLabels(control.Cases)
}

func hasDistinctLabels(cases []Case) bool {
	var labels []uint64
	defaults := 0
	for _, c := range cases {
		labels = append(labels, c.Values...)
		if c.Default {
			defaults++
		} else if len(c.Values) == 0 {
			return false
		}
	}
	slices.Sort(labels)
	return defaults == 1 && len(labels) == len(slices.Compact(labels))
}

func (c *verifier) terminator(v *Value) {
	// left is the part of the path that the terminator leaves, its target first.
	left := c.path
	switch {
	case v.Op.Is(Branches):
		at := slices.IndexFunc(c.path, func(e enclosure) bool { return e.control == v.Target() })
		if !c.require(at >= 0 && c.mayBranch(v, at), v, "the branch cannot reach its target from here") {
			return
		}
		c.require(feed(v.Args, *v.Destination()), v, "the operands do not suit the phis")
		left = c.path[at:]
	case v.Op == OpReturn && c.f.Result != types.VoidType:
		c.require(haveTypes(v.Args, c.f.Result), v, "the function returns another type")
	default:
		c.require(len(v.Args) == 0, v, "unexpected operands")
	}
	leavesContinuing := slices.ContainsFunc(left, func(e enclosure) bool { return e.control.Op == OpLoop && e.region == Continuing })
	c.require(!leavesContinuing || v.Op == OpNext, v, "only next may leave a loop's continuing region")
}

func (c *verifier) mayBranch(v *Value, at int) bool {
	target, direct := c.path[at], at == len(c.path)-1
	switch v.Op {
	case OpContinue:
		return target.control.Op == OpLoop && target.region == Body
	case OpNext:
		return target.control.Op == OpLoop && target.region == Continuing && direct
	case OpFallthrough:
		return target.control.Op == OpSwitch && direct && int(v.Imm) == target.region+1 && int(v.Imm) < len(target.control.Control().Regions)
	}
	return true
}
