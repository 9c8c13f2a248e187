package glsl

import (
	"cmp"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// raiser rewrites a function's copy until each instruction has a spelling, and surveys what is left.
type raiser struct {
	*function
	ir.Builder
	loops int16
	// selections gives the If that a Select became, by its result.
	selections map[*ir.Value]*ir.Value
}

func (f *function) raise() {
	r := raiser{function: f, Builder: ir.Builder{Func: f.code}, selections: map[*ir.Value]*ir.Value{}}
	f.listStructs(f.code.Result, false)
	if result := f.code.Result; f.isAssignedByParts(result) {
		f.resultParam = f.code.AddParam("result", types.PointerTo(result, types.Function), f.original.Loc)
		f.resultParam.Flags, f.resultParam.Precision = ir.ParamOut, f.original.Precision
		f.code.Result, f.effects = types.VoidType, f.effects|ir.Writes
		f.noteNewValues(nil)
	}
	f.surveyValues(f.code.Params)
	r.region(f.code.Body)
	f.code.Sweep()
	f.code.Body.Walk(f.survey)
}

func (r *raiser) region(region *ir.Region) {
	outer, values := r.Region, region.Values
	r.Region, region.Values = region, r.valueArena.List(len(values))[:0]
	for _, v := range values {
		v.ResolveArgs()
		r.note(v).loops = r.loops
		r.Like(v)
		if v.Op.Is(ir.OwnsRegions) {
			r.control(v)
		} else {
			r.instruction(v)
		}
		r.noteNewValues(v)
	}
	r.Region = outer
}

func (r *raiser) instruction(v *ir.Value) {
	replacement := r.rewrite(v)
	switch {
	case replacement == v:
		r.Append(v)
	case replacement == nil:
		v.Op = ir.OpRemoved
	default:
		r.noteNewValues(v)
		if replacement.Op >= ir.OpPhi {
			replacement.Name = cmp.Or(replacement.Name, v.Name)
		}
		r.note(replacement).operandOf += r.note(v).operandOf - 1
		v.ReplaceWith(replacement)
	}
}

// rewrite returns v if it stays, or else adds other instructions and returns their result, if any.
func (r *raiser) rewrite(v *ir.Value) *ir.Value {
	if !namesPlace(v) && v.Type.Kind != types.Opaque {
		if index := r.indexToSettle(v); index != nil {
			return r.forEveryIndex(v, index)
		}
	}
	switch v.Op {
	case ir.OpLoad, ir.OpStore, ir.OpAtomic, ir.OpArrayLength:
		return r.access(v)
	case ir.OpContinue:
		flow := r.note(v.Target()).flow
		flow.continues, flow.lastContinue = flow.continues+1, r.Region
	case ir.OpExtract:
		if v.Args[0].Op == ir.OpConst {
			return r.Extract(v.Args[0], int(v.Imm))
		}
	case ir.OpSelect:
		return r.selection(v)
	case ir.OpCall:
		r.holdArguments(v)
		if r.functions[v.Callee()].resultParam != nil {
			result := r.Var(v.Name, v.Type, v.Precision)
			r.Call(v.Callee(), append(v.Args, result)...).Type, v.Name = types.VoidType, ""
			return r.Load(result)
		}
	case ir.OpReturn:
		if r.resultParam != nil {
			r.Store(r.resultParam, v.Args[0])
			v.Args = nil
		}
	default:
		return r.builtin(v)
	}
	return v
}

// affordParts reports whether v may be written out as so many parts, and refuses it if not.
func (r *raiser) affordParts(v *ir.Value, count int) bool {
	const instructionsPerPart = 8
	if r.spelledParts += count; r.spelledParts*instructionsPerPart <= diag.MaxInstructions {
		return true
	}
	r.span = r.module.Location(v.Loc).Span
	r.refuse("an access to so large an array, which must be written out element by element")
	return false
}

// hold adds a copy that is printed as a variable.
func (r *raiser) hold(v *ir.Value) *ir.Value { return r.Typed(ir.OpConvert, v.Type, 0, v) }

// holdArguments gives variables to the constants that have no constructor.
func (r *raiser) holdArguments(call *ir.Value) {
	for i, arg := range call.Args {
		if (arg.Op == ir.OpConst || arg.Op == ir.OpUndef) && r.isAssignedByParts(arg.Type) {
			call.Args[i] = r.hold(arg)
		}
	}
}

func (r *raiser) control(v *ir.Value) {
	r.note(v).flow = &flow{}
	r.Append(v)
	if v.Op == ir.OpLoop {
		r.loops++
	}
	for _, region := range v.Control().Regions {
		r.markLoops(region.Params)
		r.region(region)
	}
	if v.Op == ir.OpLoop {
		r.shapeLoop(v)
		r.loops--
	}
	r.markLoops(v.Control().Results)
}

func (r *raiser) markLoops(phis []*ir.Value) {
	for _, phi := range phis {
		r.note(phi).loops = r.loops
	}
}

// newIf adds an If, and lets fill add each arm's instructions and return its result, if there is one.
func (r *raiser) newIf(like, condition *ir.Value, fill func(arm int) *ir.Value) (result *ir.Value) {
	outer, control := r.Region, r.Control(ir.OpIf, condition)
	r.noteNewValues(like)
	r.note(control).flow = &flow{}
	for arm := range 2 {
		r.Region = control.Region(arm)
		if value := fill(arm); value != nil {
			r.Branch(ir.OpExit, control, value)
		} else {
			r.Branch(ir.OpExit, control)
		}
	}
	r.Region = outer
	if like.Type != types.VoidType {
		result = r.Func.AddPhi(&control.Control().Results, like.Type, like.Loc)
		result.Precision, result.Flags = like.Precision, like.Flags
	}
	return result
}

// duplicate returns a copy of a plain instruction, in no region yet.
func (f *function) duplicate(v *ir.Value) *ir.Value {
	clone := f.code.NewValue(v.Op, v.Type, v.Loc, v.Args...)
	clone.Imm, clone.Precision, clone.Flags, clone.Name = v.Imm, v.Precision, v.Flags, v.Name
	if v.Op == ir.OpCall {
		clone.SetCallee(v.Callee())
	}
	f.noteNewValues(v)
	return clone
}
