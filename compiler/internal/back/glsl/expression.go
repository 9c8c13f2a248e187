package glsl

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// precedence is how tightly an expression binds, or must bind to stand somewhere without parentheses.
type precedence uint8

const (
	anywhere precedence = iota
	conditional
	logicalOr
	logicalXor
	logicalAnd
	bitOr
	bitXor
	bitAnd
	equality
	relational
	shift
	additive
	multiplicative
	prefix
	postfix
)

// open starts parentheses if an expression needs them in its context, and reports whether it did.
func (w *writer) open(own, context precedence) bool {
	if own < context {
		w.write("(")
	}
	return own < context
}

func (w *writer) close(enclosed bool) {
	if enclosed {
		w.write(")")
	}
}

// operand prints a use of v.
func (f *function) operand(v *ir.Value, context precedence) {
	if variable := f.variableOf(v); variable != nil {
		f.write(variable.name)
		return
	}
	switch v.Op {
	case ir.OpConst:
		f.constant(v.Constant(), context)
	case ir.OpUndef:
		f.literal(ir.Zero(v.Type), context)
	case ir.OpGlobal:
		f.write(f.globals[v.Global()].name)
	case ir.OpSpec:
		f.printSpec(v.Spec(), context)
	default:
		f.operation(v, context)
	}
}

// show ties the current line to v's instruction. What is restated at many uses belongs to none of them.
func (f *function) show(v *ir.Value) {
	if n := f.note(v); n.origin != nil && (n.role != restated || n.mentions == 1) {
		at := f.module.Location(n.origin.Loc)
		f.mark(at, n.origin)
		f.span = at.Span
	}
}

// operation prints the expression that computes v.
func (f *function) operation(v *ir.Value, context precedence) {
	f.show(v)
	switch v.Op {
	case ir.OpLoad:
		f.operand(v.Args[0], context)
	case ir.OpMember, ir.OpExtract, ir.OpSwizzle, ir.OpIndex, ir.OpExtractDynamic:
		f.access(v)
	case ir.OpArrayLength:
		f.operand(v.Args[0], postfix)
		f.write(".length()")
	case ir.OpCall:
		f.write(f.functions[v.Callee()].name)
		f.arguments(v.Args)
	case ir.OpConstruct, ir.OpSplat, ir.OpConvert, ir.OpCombine:
		f.constructor(v, context)
	case ir.OpNeg, ir.OpNot:
		f.unary(v, context)
	case ir.OpSelect:
		f.choice(v, context)
	default:
		if op, isOperator := f.asOperator(v); isOperator {
			f.binary(op, context)
		} else {
			f.call(v, context)
		}
	}
}

func (f *function) arguments(args []*ir.Value) {
	f.write("(")
	for i, arg := range args {
		f.comma(i)
		f.operand(arg, anywhere)
	}
	f.write(")")
}

// access prints a part of a variable or value.
func (f *function) access(v *ir.Value) {
	whole := v.Args[0]
	t := valueType(whole)
	if isPair(whole) {
		f.write(f.pairResult(v).name)
		return
	}
	if v.Op == ir.OpMember && t.Block {
		f.blockMember(v)
		return
	}
	f.operand(whole, postfix)
	switch v.Op {
	case ir.OpSwizzle:
		f.swizzle(ir.Lanes(v.Imm))
	case ir.OpIndex, ir.OpExtractDynamic:
		f.subscript(t, v.Args[1])
	default:
		f.selector(t, int(v.Imm))
	}
}

func (f *function) blockMember(v *ir.Value) {
	block, start := v.Args[0], len(f.text)
	f.operand(block, postfix)
	if len(f.text) > start {
		f.write(".")
	}
	if builtin := block.Type.Elem.Fields[v.Imm].Builtin; builtin != types.NotBuiltin {
		f.write(f.nameOfBuiltinMember(builtin, block.Type.Space))
	} else {
		f.write(f.nameOfField(block.Type.Elem, int(v.Imm)))
	}
}

func (w *writer) swizzle(lanes ir.Lanes) {
	w.write(".")
	for i := range lanes.Len() {
		w.text = append(w.text, "xyzw"[lanes.At(i)])
	}
}

// selector prints what follows a value of type t to name a direct part.
func (p *printer) selector(t *types.Type, i int) {
	switch t.Kind {
	case types.Vector:
		p.swizzle(ir.LanesOf(i))
	case types.Struct:
		p.writeAll(".", p.nameOfField(t, i))
	default:
		p.write("[")
		p.writeInt(i)
		p.write("]")
	}
}

// subscript prints an index. A constant out of range, which GLSL refuses even in code that never
// runs, is brought within it.
func (f *function) subscript(t *types.Type, index *ir.Value) {
	if c := index.Constant(); c != nil {
		i := max(min(c.Int(0), 1<<31-1), 0)
		if t.Len > 0 && t.SpecLen == nil {
			i = min(i, int64(t.Len-1))
		}
		f.selector(t, int(i))
		return
	}
	f.write("[")
	f.operand(index, anywhere)
	f.write("]")
}

func (f *function) constructor(v *ir.Value, context precedence) {
	t := v.Type
	if v.Op == ir.OpSplat && t.Kind == types.Matrix {
		// A matrix constructor would fill the diagonal alone.
		enclosed := f.open(multiplicative, context)
		f.literal(ir.Number(t, 1), multiplicative)
		f.write(" * ")
		f.operand(v.Args[0], prefix)
		f.close(enclosed)
		return
	}
	f.printType(t)
	switch {
	case len(v.Args) == 0:
		f.write("(0)")
	case v.Op == ir.OpConvert && t.Kind == types.Vector && v.Args[0].Op == ir.OpConstruct && f.isExpression(v.Args[0]):
		f.arguments(v.Args[0].Args)
	case v.Op == ir.OpConvert || !t.IsNumeric():
		f.arguments(v.Args)
	default:
		f.write("(")
		f.components(v.Args)
		f.write(")")
	}
}

// components prints the arguments of a vector or matrix constructor, which converts and flattens them itself.
func (f *function) components(args []*ir.Value) {
	for i, arg := range args {
		f.comma(i)
		switch c := arg.Constant(); {
		case c != nil:
			f.scalars(c)
		case f.isExpression(arg) && (arg.Op == ir.OpConstruct || arg.Op == ir.OpConvert):
			f.show(arg)
			if arg.Op == ir.OpConstruct {
				f.components(arg.Args)
			} else {
				f.operand(arg.Args[0], anywhere)
			}
		default:
			f.operand(arg, anywhere)
		}
	}
}

// isSpread reports whether v is printed as one scalar made a vector or matrix.
func (f *function) isSpread(v *ir.Value) bool {
	if c := v.Constant(); c != nil {
		return !c.Type.IsScalar() && c.IsUniform()
	}
	return v.Op == ir.OpSplat && f.isExpression(v)
}

// maybeScalar prints an operand, or if narrowed is set, the scalar that is spread over it.
func (f *function) maybeScalar(v *ir.Value, narrowed bool, context precedence) {
	switch c := v.Constant(); {
	case !narrowed:
		f.operand(v, context)
	case c != nil:
		f.scalar(c.Type.Scalar, c.Bits[0], context)
	default:
		f.show(v)
		f.operand(v.Args[0], context)
	}
}
