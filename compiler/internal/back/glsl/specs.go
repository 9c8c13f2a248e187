package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

const workgroupSize = "gl_WorkGroupSize"

// workgroupAxis returns the axis of gl_WorkGroupSize that a specialisation constant is, or -1.
func (p *printer) workgroupAxis(s *ir.Spec) int {
	if !s.ID.IsSet() || s.Name != "" {
		return -1
	}
	return slices.Index(p.module.Modes.LocalSizeID[:], s.ID)
}

// isWrittenOut reports whether a derived constant is printed as an expression wherever it is used.
func (p *printer) isWrittenOut(s *ir.Spec) bool {
	const maxTerms = 12
	terms := []*ir.Spec{s}
	for i := 0; i < len(terms) && len(terms) <= maxTerms; i++ {
		if p.specNames[terms[i]] == "" {
			terms = append(terms, terms[i].Args...)
		}
	}
	return s.Name == "" && len(terms) <= maxTerms
}

func (p *printer) printSpec(s *ir.Spec, context precedence) {
	switch axis := p.workgroupAxis(s); {
	case p.specNames[s] != "":
		p.write(p.specNames[s])
	case axis >= 0 && s.Default.Type == types.UintType:
		p.writeAll(workgroupSize, ".", "xyz"[axis:axis+1])
	case axis >= 0:
		p.writeAll("int(", workgroupSize, ".", "xyz"[axis:axis+1], ")")
	default:
		p.printSpecValue(s, context)
	}
}

func (p *printer) printSpecValue(s *ir.Spec, context precedence) {
	if s.Op == ir.OpConst {
		p.literal(s.Default, context)
		return
	}
	if needsLanes(s) {
		s = byLanes(s)
	}
	f := &function{printer: p, code: p.scratch.NewFunc("", types.VoidType)}
	operation := f.code.NewValue(s.Op, s.Default.Type, 0)
	for i, arg := range s.Args {
		if s.Op == ir.OpSelect && i == 0 {
			// A constant expression may not call mix.
			arg = scalarSpread(arg)
		}
		if arg.Op == ir.OpConst && !arg.ID.IsSet() {
			operation.Args = append(operation.Args, f.code.Const(arg.Default))
		} else {
			operation.Args = append(operation.Args, f.code.Spec(arg))
		}
	}
	operation.Imm = s.Imm
	f.noteNewValues(nil)
	f.operation(operation, context)
}

// needsLanes reports whether only a function does an operation on whole vectors, which a constant may not call.
func needsLanes(s *ir.Spec) bool {
	if s.Op == ir.OpSelect {
		return !scalarSpread(s.Args[0]).Default.Type.IsScalar()
	}
	t := s.Default.Type
	return s.Op >= ir.OpNot && t.Kind == types.Vector && t.Scalar == types.Bool
}

// byLanes restates an operation on vectors as a constructor of that operation on each lane.
func byLanes(s *ir.Spec) *ir.Spec {
	whole := &ir.Spec{Op: ir.OpConstruct, Default: s.Default}
	for i := range s.Default.Type.Len {
		lane := &ir.Spec{Op: s.Op, Default: s.Default.Member(i)}
		for _, arg := range s.Args {
			lane.Args = append(lane.Args, &ir.Spec{Op: ir.OpExtract, Imm: uint32(i), Args: []*ir.Spec{arg}, Default: arg.Default.Member(i)})
		}
		whole.Args = append(whole.Args, lane)
	}
	return whole
}

// scalarSpread returns the scalar that a vector has in every lane, or else the vector.
func scalarSpread(s *ir.Spec) *ir.Spec {
	if s.Op == ir.OpSplat || s.Op == ir.OpConstruct && s.Args[0].Default.Type.IsScalar() && len(slices.Compact(slices.Clone(s.Args))) == 1 {
		return s.Args[0]
	}
	return s
}

func (p *printer) declareSpec(s *ir.Spec) {
	p.declareStructs(s.Default.Type)
	switch {
	case s.Name == workgroupSize:
		p.specNames[s] = s.Name
		return
	case p.workgroupAxis(s) >= 0, !s.ID.IsSet() && p.isWrittenOut(s):
		return
	case !s.ID.IsSet():
		p.specNames[s] = p.claim(s.Name, "derived", globalName)
	case p.isVulkan():
		var l layout
		l.number("constant_id", s.ID)
		p.printLayout(l)
	}
	p.span = s.Span
	p.mark(ir.Location{Span: s.Span}, nil)
	p.write("const ")
	p.declarator(s.Default.Type, s.Precision, p.specNames[s])
	p.write(" = ")
	p.printSpecValue(s, anywhere)
	p.endLine(";")
}
