package glsl

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// scalarArguments has a bit for each operand of a function that may be a scalar beside vectors, if all are.
var scalarArguments = [ir.NumOps]uint8{
	ir.OpMin: 0b10, ir.OpMax: 0b10, ir.OpMod: 0b10, ir.OpClamp: 0b110, ir.OpMix: 0b100, ir.OpStep: 0b1, ir.OpSmoothStep: 0b11,
}

// call prints a built-in function, or what stands for one.
func (f *function) call(v *ir.Value, context precedence) {
	switch {
	case (v.Op == ir.OpAny || v.Op == ir.OpAll) && v.Args[0].Type.IsScalar():
		f.operand(v.Args[0], context)
		return
	case v.Op == ir.OpBitcast && v.Type.Scalar.IsInteger() && v.Args[0].Type.Scalar.IsInteger() && v.Type.Len == v.Args[0].Type.Len:
		f.printType(v.Type)
		f.arguments(v.Args)
		return
	}
	f.functionName(v)
	narrowed := scalarArguments[v.Op]
	for i, arg := range v.Args {
		if narrowed&(1<<i) != 0 && !f.isSpread(arg) {
			narrowed = 0
		}
	}
	f.write("(")
	for i, arg := range v.Args {
		if v.Op != ir.OpFixedTransform {
			f.comma(i)
			f.maybeScalar(arg, narrowed&(1<<i) != 0, anywhere)
		}
	}
	if isPair(v) {
		results := f.note(v).variable
		if v.Op == ir.OpMulExtended {
			f.writeAll(", ", results.name)
		}
		f.writeAll(", ", results.second.name)
	}
	f.write(")")
}

func (f *function) functionName(v *ir.Value) {
	spelling := f.spell(v)
	f.write(spelling.Name)
	if f.adopt(spelling) {
		return
	}
	operands := make([]string, len(v.Args))
	for i, arg := range v.Args {
		operands[i] = valueType(arg).String()
	}
	f.refuse(f.sourceName(v) + "(" + strings.Join(operands, ", ") + ")")
}

// sourceName names an instruction's function in a message: as the source does, if it is GLSL's.
func (f *function) sourceName(v *ir.Value) string {
	source := newDialect(f.module, Options{}, nil)
	return cmp.Or(source.spell(v).Name, v.Op.String())
}
