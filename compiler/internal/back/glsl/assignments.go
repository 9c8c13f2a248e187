package glsl

import (
	"bytes"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// simpleStatement prints an assignment or a call, without its semicolon.
func (f *function) simpleStatement(s *statement) {
	start, v := len(f.text), s.value
	switch {
	case s.declaresTarget:
		f.declare(s.target)
		f.write(" = ")
		f.assignedValue(v, s.computes)
	case s.kind == assign:
		f.write(s.target.name)
		f.update(start, v, s.computes)
	case s.kind == insert:
		f.write(s.target.name)
		f.insertedPart(v)
		f.update(start, v.Args[1], false)
	case v.Op == ir.OpStore:
		f.operand(v.Args[0], postfix)
		if v.Imm != 0 {
			f.swizzle(ir.Lanes(v.Imm))
		}
		f.update(start, v.Args[1], false)
	default:
		if isPair(v) && v.Op != ir.OpMulExtended {
			f.writeAll(s.target.name, " = ")
		}
		f.operation(v, anywhere)
	}
}

func (f *function) assignedValue(v *ir.Value, computes bool) {
	if computes {
		f.operation(v, anywhere)
	} else {
		f.operand(v, anywhere)
	}
}

func (f *function) insertedPart(v *ir.Value) {
	switch v.Op {
	case ir.OpInsert:
		f.selector(v.Type, int(v.Imm))
	case ir.OpMultiInsert:
		f.swizzle(ir.Lanes(v.Imm))
	default:
		f.subscript(v.Type, v.Args[2])
	}
}

// update finishes an assignment to the place that was printed from start, as +=, ++ or the like if it can.
func (f *function) update(start int, v *ir.Value, computes bool) {
	op, isCompound := f.asCompound(start, v, computes)
	if !isCompound {
		f.write(" = ")
		f.assignedValue(v, computes)
		return
	}
	f.show(v)
	if c := op.right.Constant(); op.binds == additive && c != nil && c.Type.IsScalar() && c.Type.Scalar.IsInteger() &&
		(c.Int(0) == 1 || op.subtracts && c.Int(0) == -1) {
		f.writeAll(op.symbol, op.symbol)
		return
	}
	f.writeAll(" ", op.symbol, "= ")
	f.rightOperand(op, anywhere)
}

func (f *function) asCompound(start int, v *ir.Value, computes bool) (operator, bool) {
	if !computes && !f.isExpression(v) || v.Type.Scalar == types.Bool {
		return operator{}, false
	}
	op, isOperator := f.asOperator(v)
	switch {
	case !isOperator:
		return op, false
	case f.spellsPlace(start, op.left):
		return op, true
	case v.Op.Is(ir.Commutes) && !op.subtracts && f.spellsPlace(start, op.right):
		op.right, op.rightScalar = op.left, op.leftScalar
		return op, true
	}
	return op, false
}

// spellsPlace reports whether v is printed just as the text from start is.
func (f *function) spellsPlace(start int, v *ir.Value) bool {
	for part := v; f.variableOf(part) == nil && part.Op != ir.OpGlobal; part = part.Args[0] {
		switch part.Op {
		case ir.OpLoad, ir.OpMember, ir.OpIndex, ir.OpExtract, ir.OpSwizzle, ir.OpExtractDynamic:
		default:
			return false
		}
	}
	before := f.writer
	f.operand(v, postfix)
	same := bytes.Equal(f.text[start:len(before.text)], f.text[len(before.text):])
	f.text, f.lines = f.text[:len(before.text)], before.lines
	if !same {
		f.marks = f.marks[:len(before.marks)]
	}
	return same
}
