package passes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A signature is an op with types that suit it.
type signature struct {
	op     ir.Op
	result *types.Type
	args   []*types.Type
}

func sampleTypes() (all []*types.Type) {
	for _, kind := range []types.Kind{types.Bool, types.Int, types.Uint, types.Float} {
		for lanes := 1; lanes <= 4; lanes++ {
			all = append(all, types.VectorOf(kind, lanes))
		}
	}
	return append(all, types.DoubleType, types.MatrixOf(types.Float, 2, 2), types.MatrixOf(types.Float, 3, 3),
		types.MatrixOf(types.Float, 4, 4), types.MatrixOf(types.Float, 2, 3), types.MatrixOf(types.Float, 3, 2))
}

// signatures finds the well-typed uses of an op among the sample types.
func signatures(op ir.Op) (found []signature) {
	f, seen := ir.NewFunc("", types.VoidType), map[[4]*types.Type]bool{}
	for _, a := range sampleTypes() {
		for _, b := range sampleTypes() {
			for _, args := range [][]*types.Type{{a}, {a, b}, {a, a, b}, {a, b, b}, {a, a, b, b}} {
				v := f.NewValue(op, b, 0)
				var key [4]*types.Type
				for i, t := range args {
					v.Args, key[i] = append(v.Args, f.Undef(t)), t
				}
				if result := ir.InferType(v); result != nil && !seen[key] {
					seen[key], found = op != ir.OpBitcast, append(found, signature{op, result, args})
				}
			}
		}
	}
	return found
}

// module applies the op to uniforms, and stores each of its results in an output.
func (s signature) module() *ir.Module {
	m := &ir.Module{Stage: types.Vertex, Version: types.Desktop450}
	f := ir.NewFunc("main", types.VoidType)
	b := ir.Builder{Func: f, Region: f.Body, Loc: m.NewLoc(diag.Span{Start: 1, End: 2}, 0)}
	declare := func(t *types.Type, space types.Space) *ir.Value {
		m.Globals = append(m.Globals, &ir.Global{Type: t, Space: space})
		return f.Global(m.Globals[len(m.Globals)-1])
	}
	var args []*ir.Value
	for _, t := range s.args {
		args = append(args, b.Load(declare(t, types.Uniform)))
	}
	if v := b.Typed(s.op, s.result, 0, args...); s.result.Kind == types.Struct {
		b.Store(declare(s.result.Member(0), types.Output), b.Extract(v, 0))
		b.Store(declare(s.result.Member(1), types.Output), b.Extract(v, 1))
	} else {
		b.Store(declare(s.result, types.Output), v)
	}
	b.End(ir.OpReturn)
	m.Funcs = []*ir.Func{f}
	return m
}

// evaluate runs straight-line code on values for the leading globals, and returns all that it stores.
func evaluate(m *ir.Module, inputs []*ir.Constant) (stored []*ir.Constant) {
	values := map[*ir.Value]*ir.Constant{}
	for _, v := range withoutEnd(m.Entry().Body) {
		var args []*ir.Constant
		for _, arg := range v.Args {
			switch arg.Op {
			case ir.OpConst:
				values[arg] = arg.Constant()
			case ir.OpUndef:
				values[arg] = ir.Zero(arg.Type)
			}
			args = append(args, values[arg])
		}
		switch v.Op {
		case ir.OpLoad:
			values[v] = inputs[slices.Index(m.Globals, v.Args[0].Global())]
		case ir.OpStore:
			stored = append(stored, args[1])
		default:
			values[v] = eval.Fold(v.Op, v.Imm, v.Type, args...)
		}
	}
	return stored
}

func randomConstant(r *rand.Rand, t *types.Type) *ir.Constant {
	c := ir.Zero(t)
	for i := range c.Bits {
		if t.Scalar.IsFloat() {
			choices := []float64{r.Float64()*2 - 1, r.Float64(), r.Float64()*16 - 8, 1 + r.Float64()*4, float64(r.IntN(13)-6) / 2, r.Float64() * 1e-5}
			c.Bits[i] = ir.FloatBits(t.Scalar, choices[r.IntN(len(choices))])
		} else {
			choices := []int64{r.Int64N(17), r.Int64N(9) - 4, int64(r.Uint32()), 32, 1 << r.IntN(32)}
			c.Bits[i] = ir.IntBits(t.Scalar, choices[r.IntN(len(choices))])
		}
	}
	return c
}

// isClose holds floats to a tolerance where GLSL leaves the op's precision open, and all else exactly.
func isClose(op ir.Op, want, got *ir.Constant) bool {
	tolerance := 0.0
	if isTranscendental(op) {
		tolerance = 2e-5
	}
	for i := range want.Bits {
		if want.Bits[i] != got.Bits[i] && (!want.Type.Scalar.IsFloat() || !(math.Abs(want.Float(i)-got.Float(i)) <= tolerance*(1+math.Abs(want.Float(i))))) {
			return false
		}
	}
	return true
}

func checkSignature(t *testing.T, s signature, o Options) (after *ir.Module) {
	t.Helper()
	before, after := s.module(), s.module()
	o.Verify = true
	if err := Run(after, o, &diag.List{}); err != nil {
		t.Fatalf("%v%v: %v", s.op, s.args, err)
	}
	r := rand.New(rand.NewPCG(1, uint64(s.op)))
	for range 25 {
		var inputs []*ir.Constant
		for _, arg := range s.args {
			inputs = append(inputs, randomConstant(r, arg))
		}
		result := eval.Fold(s.op, 0, s.result, inputs...)
		hugeExponent := (s.op == ir.OpLdexp || s.op == ir.OpPowi) &&
			slices.ContainsFunc(inputs[1].Bits, func(bits uint64) bool { return int32(bits) < -32 || int32(bits) > 32 })
		if eval.Undefined(s.op, result, inputs...) || !eval.IsFinite(result) || hugeExponent {
			continue
		}
		want, got := evaluate(before, inputs), evaluate(after, inputs)
		if !slices.EqualFunc(want, got, func(a, b *ir.Constant) bool { return isClose(s.op, a, b) }) {
			t.Errorf("%v%v of %v = %v, want %v", s.op, s.args, inputs, got, want)
			break
		}
	}
	return after
}

func TestEachSwitchRemovesItsOpsAndKeepsTheirValues(t *testing.T) {
	forms := map[ir.Op]ir.Op{opPackDouble: ir.OpBitcast, opUnpackDouble: ir.OpBitcast, opNotLanes: ir.OpNot}
	for _, sw := range switches {
		for _, op := range sw.ops {
			form, partial := forms[op]
			if partial {
				op = form
			}
			removed := 0
			for _, s := range signatures(op) {
				if op == ir.OpFwidth {
					continue
				}
				m := checkSignature(t, s, Options{NoOptimize: true, Enable: []string{sw.Name}})
				if !slices.ContainsFunc(m.Entry().Body.Values, func(v *ir.Value) bool { return v.Op == op && v.Type == s.result }) {
					removed++
				} else if !partial && s.args[0] != types.DoubleType {
					t.Errorf("%s leaves %v%v", sw.Name, op, s.args)
				}
			}
			if removed == 0 && op != ir.OpFwidth {
				t.Errorf("%s never removes %v", sw.Name, op)
			}
		}
	}
}

func TestPresetsKeepTheValueOfEveryOp(t *testing.T) {
	minimal, _ := Preset("minimal", ir.Target{NoSelectLanes: true})
	minimal.Lacks.Add(ir.OpRem, ir.OpAbs)
	scalar, _ := Preset("scalar", ir.Target{})
	for op := ir.OpSelect; op <= ir.OpFixedTransform; op++ {
		for _, s := range signatures(op) {
			for _, v := range checkSignature(t, s, Options{Target: minimal}).Entry().Body.Values {
				if minimal.Lacks.Has(v.Op) && v.Args[0].Type.Scalar != types.Double {
					t.Errorf("minimal %v%v leaves %s", op, s.args, v.Describe())
				}
			}
			for _, v := range checkSignature(t, s, Options{Target: scalar}).Entry().Body.Values {
				if (v.Op.Is(ir.Lanewise) || v.Op >= ir.OpLength) && v.Op != ir.OpReturn && !v.Args[0].Type.IsScalar() {
					t.Errorf("scalar %v%v leaves %s", op, s.args, v.Describe())
				}
			}
		}
	}
}
