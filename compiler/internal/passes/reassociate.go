package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// Sums and products of floats round at each step, so their order shows in the last bits. Under fast
// math it may change: constants move outwards until they meet and fold, and scalars are multiplied with
// each other before they are multiplied with a vector. One forward walk carries a constant along a
// whole chain.
var reassociate = &pass{
	Info:   Info{"reassociate", "Under fast math, reorders sums and products so that constants and scalars combine."},
	onFunc: reassociateChains,
}

var reassociationRules = ruleSet{rules: []rule{
	{"(add (add a B) C)", "(add a (add B C))", floats, fastMath, nil},
	{"(add (sub a B) C)", "(add a (sub C B))", floats, fastMath, nil},
	{"(add (sub B a) C)", "(sub (add B C) a)", floats, fastMath, nil},
	{"(sub (add a B) C)", "(add a (sub B C))", floats, fastMath, nil},
	{"(sub (sub a B) C)", "(sub a (add B C))", floats, fastMath, nil},
	{"(sub C (add a B))", "(sub (sub C B) a)", floats, fastMath, nil},
	{"(sub C (sub B a))", "(add a (sub C B))", floats, fastMath, nil},
	{"(add (add a B) (add c D))", "(add (add a c) (add B D))", floats, fastMath, nil},
	{"(add (add a B) c)", "(add (add a c) B)", floats, fastMath, nil},
	{"(sub (add a B) c)", "(add (sub a c) B)", floats, fastMath, nil},
	{"(mul (mul a B) C)", "(mul a (mul B C))", floats, fastMath, nil},
	{"(mul (mul a B) (mul c D))", "(mul (mul a c) (mul B D))", floats, fastMath, nil},
	{"(mul (mul a B) c)", "(mul (mul a c) B)", floats, fastMath, nil},
}}

func reassociateChains(c *context, f *ir.Func) bool {
	rules, uses := reassociationRules.compiled(), &lazyUses{c: c, f: f}
	return c.rewrite(f, opsBetween(ir.OpAdd, ir.OpMul), func(b *builder, v *ir.Value) *ir.Value {
		if with := c.applyRules(rules[v.Op], b, v, uses); with != nil || v.Op != ir.OpMul {
			return with
		}
		product, outer := splitSplat(v)
		if outer == nil || product.Op != ir.OpMul || !uses.once(product) || !c.mayRelax(v) || !c.mayRelax(product) {
			return nil
		}
		vector, inner := splitSplat(product)
		if inner == nil {
			return nil
		}
		b.Precision = max(v.Precision, product.Precision)
		return b.op(ir.OpMul, vector, b.Splat(v.Type, b.op(ir.OpMul, inner, outer)))
	})
}

// splitSplat returns the scalar that one of two operands spreads, and the other operand.
func splitSplat(v *ir.Value) (other, scalar *ir.Value) {
	for i, arg := range v.Args {
		if arg.Op == ir.OpSplat {
			return v.Args[1-i], arg.Args[0]
		}
	}
	return nil, nil
}
