package glsl

import "github.com/selenite/selenite/compiler/internal/ir"

// survey records what the declarations must provide for an instruction.
func (f *function) survey(v *ir.Value) {
	f.ops.Add(v.Op)
	f.surveyValue(v)
	if control := v.Control(); control != nil {
		f.surveyValues(control.Results)
		for _, region := range control.Regions {
			f.surveyValues(region.Params)
		}
	}
	if v.Op == ir.OpIndex {
		f.surveyIndex(v)
	}
	for _, arg := range v.Args {
		if !arg.Type.IsScalarOrVector() && (arg.Op == ir.OpConst || arg.Op == ir.OpUndef) {
			f.surveyConstant(arg)
		}
		if arg.Name != "" && arg.Op >= ir.OpConstruct && (f.note(arg).operandOf == 1 || arg.Op == ir.OpExtract || arg.Op == ir.OpSwizzle) && f.isArgument(arg, v) {
			arg.Name = ""
		}
	}
}

func (f *function) surveyValues(values []*ir.Value) {
	for _, v := range values {
		f.surveyValue(v)
	}
}

func (f *function) surveyValue(v *ir.Value) {
	if f.obfuscates {
		v.Name = ""
	}
	t := v.Type
	if v.Op == ir.OpVar || v.Op == ir.OpParam {
		t = valueType(v)
	}
	if t.IsAggregate() && !isPair(v) {
		f.listStructs(t, false)
	} else if t.Scalar.IsInteger() {
		f.integerPrecisions[v.Precision]++
	}
}

func (f *function) surveyConstant(v *ir.Value) {
	f.listStructs(v.Type, false)
	if c := v.Constant(); c != nil && f.note(v).operandOf > 1 && isLarge(c) && !f.isAssignedByParts(c.Type) && f.findTable(c) == nil {
		f.addTable(c)
	}
}

// isArgument reports whether the source wrote v inside the call that user is, or was inlined from.
// Such a value has a parameter's name, and was no variable of the author's.
func (f *function) isArgument(v, user *ir.Value) bool {
	written, use := f.module.Location(v.Loc), f.module.Location(user.Loc)
	for isCall := user.Op == ir.OpCall; use.Span.IsValid(); use, isCall = f.module.Location(use.InlinedAt), true {
		if isCall && use.InlinedAt == written.InlinedAt {
			return use.Span.Contains(written.Span) && use.Span != written.Span
		}
	}
	return false
}
