package passes

import (
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// Some groups of instructions are one instruction on most hardware. clamp is defined as min of max, but
// only for bounds in order, so it is formed only from constants that are. Operands may come in either
// order, since hardware is free to give either zero as the max of both. Nothing is formed that the
// target lacks.
var idioms = &pass{
	Info:   Info{"idioms", "Forms clamp, saturate and conditional discard from the instructions that spell them out."},
	onFunc: formIdioms,
}

var idiomRules = ruleSet{rules: []rule{
	{"(min (max a 0) 1)", "(saturate a)", floats, exact, nil},
	{"(min 1 (max a 0))", "(saturate a)", floats, exact, nil},
	{"(max (min a 1) 0)", "(saturate a)", floats, exact, nil},
	{"(max 0 (min a 1))", "(saturate a)", floats, exact, nil},
	{"(max 0 (min 1 a))", "(saturate a)", floats, exact, nil},
	{"(clamp a 0 1)", "(saturate a)", floats, exact, nil},
	{"(min (max a B) C)", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(min C (max a B))", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(min C (max B a))", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(min (max B a) C)", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(max (min a C) B)", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(max B (min a C))", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(max B (min C a))", "(clamp a B C)", numbers, exact, hasOrderedBounds},
	{"(max (min C a) B)", "(clamp a B C)", numbers, exact, hasOrderedBounds},
}}

func hasOrderedBounds(m *match) bool {
	low, high := m.letters[1].Constant(), m.letters[2].Constant()
	for i := range low.Bits {
		if eval.Lane(ir.OpLe, low.Type.Scalar, low.Bits[i], high.Bits[i], 0) == 0 {
			return false
		}
	}
	return true
}

func formIdioms(c *context, f *ir.Func) bool {
	rules, uses := idiomRules.compiled(), &lazyUses{c: c, f: f}
	return c.rewrite(f, ir.OpsOf(ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpIf, ir.OpDiscardIf), func(b *builder, v *ir.Value) *ir.Value {
		switch {
		case v.Op == ir.OpIf && !c.Target.Lacks.Has(ir.OpDiscardIf):
			return formDiscardIf(b, v)
		case v.Op == ir.OpDiscardIf && isNumber(v.Args[0], 0):
			return remove(v)
		}
		return c.applyRules(rules[v.Op], b, v, uses)
	})
}

func formDiscardIf(b *builder, v *ir.Value) *ir.Value {
	yes, no := v.Region(ir.Then).Values[0], v.Region(ir.Else).Values[0]
	if yes.Op != ir.OpDiscard || !isExit(no, v) || len(no.Args) > 0 {
		return nil
	}
	b.Loc = yes.Loc
	b.Op(ir.OpDiscardIf, v.Args[0])
	return remove(v)
}
