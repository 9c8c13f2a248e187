package passes

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// instance builds a pattern without folding, or returns nil if the letters' types do not suit it.
func instance(f *ir.Func, p *pattern, letters []*ir.Value, t *types.Type) (v *ir.Value) {
	defer func() {
		if recover() != nil {
			v = nil
		}
	}()
	b := builder{Builder: ir.Builder{Func: f, Region: &ir.Region{}}}
	return b.instantiate(p, letters, t, b.Op)
}

func valueOf(v *ir.Value) *ir.Constant {
	if v.Op == ir.OpConst {
		return v.Constant()
	}
	var args []*ir.Constant
	for _, arg := range v.Args {
		args = append(args, valueOf(arg))
	}
	return eval.Fold(v.Op, v.Imm, v.Type, args...)
}

func awkwardConstant(r *rand.Rand, t *types.Type) *ir.Constant {
	if t.Scalar.IsFloat() && r.IntN(2) == 0 {
		return ir.Number(t, []float64{0, math.Copysign(0, -1), 1, -1, 4, math.Inf(1), math.Inf(-1), 1e30}[r.IntN(8)])
	}
	return randomConstant(r, t)
}

// sameNumbers compares bits when the tolerance is negative.
func sameNumbers(want, got *ir.Constant, tolerance float64) bool {
	for i := range want.Bits {
		if want.Bits[i] == got.Bits[i] {
			continue
		}
		if !want.Type.Scalar.IsFloat() || tolerance < 0 || math.Abs(want.Float(i)-got.Float(i)) > tolerance*(1+math.Abs(want.Float(i))) {
			return false
		}
	}
	return want.Type == got.Type
}

// checkRule compares both sides of a rule on random letters, and counts the comparisons.
func checkRule(t *testing.T, r compiledRule) (compared int) {
	random, f, candidates := rand.New(rand.NewPCG(2, 3)), ir.NewFunc("", types.VoidType), sampleTypes()
	for range 400 {
		var m match
		main := candidates[random.IntN(len(candidates))]
		for i := range m.letters {
			letter := []*types.Type{main, main, main, types.BoolType, types.VectorOf(types.Float, 2)}[random.IntN(5)]
			m.letters[i] = f.Const(awkwardConstant(random, letter))
			if !r.exact {
				m.letters[i] = f.Number(letter, 1+random.Float64()*2)
			}
		}
		from := instance(f, &r.from, m.letters[:], m.letters[0].Type)
		if from == nil || r.on&(1<<m.letters[0].Type.Scalar) == 0 || r.when != nil && !r.when(&m) {
			continue
		}
		tolerance := -1.0
		if !r.exact {
			tolerance = 1e-4
		} else if r.from.op == ir.OpMin || r.from.op == ir.OpMax {
			tolerance = 0 // either zero may come back
		}
		to := instance(f, &r.to, m.letters[:], from.Type)
		if to == nil || !sameNumbers(valueOf(from), valueOf(to), tolerance) {
			t.Errorf("%s -> %s fails for %v", r.rule.from, r.rule.to, m.letters)
			return 1
		}
		compared++
	}
	return compared
}

func TestRulesHold(t *testing.T) {
	for _, set := range []*ruleSet{&algebraRules, &idiomRules, &reassociationRules} {
		for _, rules := range set.compiled() {
			for _, r := range rules {
				// A conversion or a splat leaves its type open. optimize_test.go has those rules.
				if open := strings.Contains(r.rule.from, "convert") || strings.Contains(r.rule.from, "splat"); !open && checkRule(t, r) == 0 {
					t.Error("never compared:", r.rule.from)
				}
			}
		}
	}
}
