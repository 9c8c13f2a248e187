package glsl

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// maxSpelledOut is the longest array that is filled element by element rather than by a loop.
const maxSpelledOut = 8

// needsParts reports whether a constant, or with nil any value of its type, takes several statements to assign.
func (p *printer) needsParts(t *types.Type, c *ir.Constant) bool {
	if !t.IsAggregate() {
		return false
	}
	return p.isAssignedByParts(t) || c != nil && c.IsZero() && t.Contains(isLongArray)
}

func isLongArray(t *types.Type) bool {
	return t.Kind == types.Array && (t.Len > maxSpelledOut || t.SpecLen != nil)
}

// assignedParts returns the value of a statement that must assign it part by part, or nil.
func (f *function) assignedParts(s *statement) *ir.Value {
	v := s.value
	switch {
	case s.kind > insert:
		return nil
	case s.kind == insert || v.Op == ir.OpStore:
		v = v.Args[1]
	case s.kind == evaluate:
		return nil
	}
	if f.needsParts(v.Type, v.Constant()) || v.Op == ir.OpUndef && v.Type.IsAggregate() {
		return v
	}
	return nil
}

// printByParts prints an assignment as whole lines, one for each part.
func (f *function) printByParts(s *statement, v *ir.Value) {
	place := f.capture(func() {
		if s.target == nil {
			f.operand(s.value.Args[0], postfix)
		} else if f.write(s.target.name); s.kind == insert {
			f.insertedPart(s.value)
		}
	})
	if s.kind != assign || !s.computes {
		f.assignValue(place, v)
	} else if v.Op == ir.OpConstruct {
		for i, part := range v.Args {
			f.assignValue(f.partOf(place, v.Type, i), part)
		}
	} else {
		f.assignText(place, v.Type, f.capture(func() { f.operation(v, postfix) }))
	}
}

func (f *function) assignValue(place string, v *ir.Value) {
	if c := v.Constant(); c != nil {
		f.assignConstant(place, c)
	} else if v.Op != ir.OpUndef {
		f.assignText(place, v.Type, f.capture(func() { f.operand(v, anywhere) }))
	}
}

func (p *printer) partOf(place string, t *types.Type, i int) string {
	return place + p.capture(func() { p.selector(t, i) })
}

func (p *printer) assignText(place string, t *types.Type, source string) {
	switch {
	case !p.needsParts(t, nil):
		p.startLine()
		p.endLine(place + " = " + source + ";")
	case isLongArray(t):
		p.eachElement(t, func(index string) { p.assignText(place+index, t.Elem, source+index) })
	default:
		for i := range t.Members() {
			p.assignText(p.partOf(place, t, i), t.Member(i), p.partOf(source, t, i))
		}
	}
}

func (p *printer) assignConstant(place string, c *ir.Constant) {
	switch t := c.Type; {
	case !p.needsParts(t, c):
		p.startLine()
		p.writeAll(place, " = ")
		p.constant(c, anywhere)
		p.endLine(";")
	case isLongArray(t) && c.IsZero():
		p.eachElement(t, func(index string) { p.assignConstant(place+index, c.Member(0)) })
	default:
		for i := range t.Members() {
			p.assignConstant(p.partOf(place, t, i), c.Member(i))
		}
	}
}

// eachElement prints a loop over an array, whose body gets the subscript.
func (p *printer) eachElement(t *types.Type, body func(subscript string)) {
	defer p.releaseLocals(len(p.locals))
	i, length := p.claimLocal("i", "i"), strconv.Itoa(t.Len)
	if t.SpecLen != nil {
		length = "int(" + p.capture(func() { p.arrayLength(t) }) + ")"
	}
	p.startLine()
	p.write("for (")
	p.declarator(types.IntType, p.defaults.integer, i)
	p.endLine(" = 0; " + i + " < " + length + "; " + i + "++) {")
	p.indent++
	body("[" + i + "]")
	p.indent--
	p.startLine()
	p.endLine("}")
}
