package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func of(kind types.Kind, lanes ...float64) *ir.Constant {
	c := ir.Zero(types.VectorOf(kind, len(lanes)))
	for i, x := range lanes {
		c.Bits[i] = ir.Number(types.ScalarOf(kind), x).Bits[0]
	}
	return c
}

func f(lanes ...float64) *ir.Constant { return of(types.Float, lanes...) }
func i(lanes ...float64) *ir.Constant { return of(types.Int, lanes...) }
func u(lanes ...float64) *ir.Constant { return of(types.Uint, lanes...) }

func matrix(columns, rows int, scalars ...float64) *ir.Constant {
	c := ir.Zero(types.MatrixOf(types.Float, columns, rows))
	for n, x := range scalars {
		c.Bits[n] = ir.FloatBits(types.Float, x)
	}
	return c
}

func resultType(op ir.Op, args []*ir.Constant) *types.Type {
	fn := ir.NewFunc("", types.VoidType)
	v := fn.NewValue(op, types.VoidType, 0)
	for _, arg := range args {
		v.Args = append(v.Args, fn.Const(arg))
	}
	return ir.InferType(v)
}

func TestValues(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	type args = []*ir.Constant
	for _, test := range []struct {
		op        ir.Op
		args      args
		want      string
		undefined bool
	}{
		{ir.OpAdd, args{f(16777216), f(1)}, "1.6777216e+07", false},
		{ir.OpAdd, args{of(types.Double, 16777216), of(types.Double, 1)}, "1.6777217e+07", false},
		{ir.OpFma, args{f(1 + 1.0/4096), f(1 + 1.0/4096), f(-1)}, "0.00048828125", false},
		{ir.OpMod, args{f(-1, 1), f(3, -3)}, "(2, -2)", false},
		{ir.OpRem, args{f(-1, 1), f(3, -3)}, "(-1, 1)", false},
		{ir.OpMod, args{i(-1, 1), i(3, -3)}, "(2, -2)", false},
		{ir.OpRem, args{i(-7), i(2)}, "-1", true},
		{ir.OpDiv, args{i(-7), i(2)}, "-3", false},
		{ir.OpDiv, args{i(math.MinInt32, 1), i(-1, 0)}, "(-2147483648, 0)", true},
		{ir.OpDiv, args{u(math.MaxUint32), u(2)}, "2147483647", false},
		{ir.OpMul, args{i(math.MaxInt32), i(2)}, "-2", false},
		{ir.OpShr, args{i(-8, 8), u(1, 1)}, "(-4, 4)", false},
		{ir.OpShl, args{u(1), i(33)}, "2", true},
		{ir.OpLt, args{u(1), u(math.MaxUint32)}, "true", false},
		{ir.OpLt, args{i(1), i(-1)}, "false", false},
		{ir.OpNe, args{f(nan), f(nan)}, "true", true},
		{ir.OpNot, args{of(types.Bool, 1, 0)}, "(false, true)", false},
		{ir.OpSign, args{i(-5, 0, 9)}, "(-1, 0, 1)", false},
		{ir.OpClamp, args{i(-5, 9), i(-2, -2), i(3, 3)}, "(-2, 3)", false},
		{ir.OpMax, args{f(nan, 1), f(2, nan)}, "(2, 1)", true},
		{ir.OpPow, args{f(3, 2, 10), f(2, -3, 3)}, "(9, 0.125, 1000)", false},
		{ir.OpPow, args{f(-2), f(2)}, "NaN", true},
		{ir.OpPowi, args{f(-2), i(3)}, "-8", false},
		{ir.OpExp, args{f(0, 1)}, "(1, 2.7182817)", false},
		{ir.OpTanh, args{f(-1000, 0.5, 1000)}, "(-1, 0.46211717, 1)", false},
		{ir.OpRoundEven, args{f(0.5, 1.5, -2.5)}, "(0, 2, -2)", false},
		{ir.OpRound, args{f(2.5)}, "2", true},
		{ir.OpSmoothStep, args{f(1), f(3), f(1.5)}, "0.15625", false},
		{ir.OpLdexp, args{f(3), i(-1)}, "1.5", false},
		{ir.OpFindMSB, args{i(0, -1, -2, 256)}, "(-1, -1, 0, 8)", false},
		{ir.OpFindLSB, args{u(0, 12)}, "(-1, 2)", false},
		{ir.OpBitReverse, args{u(1)}, "2147483648", false},
		{ir.OpBitfieldExtract, args{i(0xF0, 0x70), i(4), i(4)}, "(-1, 7)", false},
		{ir.OpBitfieldExtract, args{i(-1), i(3), i(0)}, "0", false},
		{ir.OpBitfieldInsert, args{u(0xFF), u(0x12), i(4), i(4)}, "47", false},
		{ir.OpBitfieldInsert, args{u(0), u(3), i(31), i(2)}, "2147483648", true},
		{ir.OpModf, args{f(-2.25)}, "(-0.25, -2)", false},
		{ir.OpFrexp, args{f(12)}, "(0.75, 4)", false},
		{ir.OpAddCarry, args{u(math.MaxUint32), u(2)}, "(1, 1)", false},
		{ir.OpMulExtended, args{i(-2), i(3)}, "(-1, -6)", false},
		{ir.OpPackSnorm4x8, args{f(-2, 1, 0, 0)}, "32641", false},
		{ir.OpUnpackSnorm2x16, args{u(0x7FFF8000)}, "(-1, 1)", false},
		{ir.OpPackHalf2x16, args{f(1, 1e9)}, "2080390144", false},
		{ir.OpExtractDynamic, args{f(1, 2), i(-1)}, "2", true},
		{ir.OpSelect, args{of(types.Bool, 0, 1), f(1, 2), f(inf, 4)}, "(+Inf, 2)", false},
		{ir.OpCross, args{f(1, 0, 0), f(0, 1, 0)}, "(0, 0, 1)", false},
		{ir.OpNormalize, args{f(3, -4)}, "(0.6, -0.8)", false},
		{ir.OpReflect, args{f(1, -1), f(0, 1)}, "(1, 1)", false},
		{ir.OpRefract, args{f(0.8, -0.6), f(0, 1), f(2)}, "(0, 0)", false},
		{ir.OpMatMul, args{matrix(3, 2, 1, 2, 3, 4, 5, 6), f(1, 10, 100)}, "(531, 642)", false},
		{ir.OpMatMul, args{f(1, 10), matrix(3, 2, 1, 2, 3, 4, 5, 6)}, "(21, 43, 65)", false},
		{ir.OpOuterProduct, args{f(1, 2), f(3, 4, 5)}, "((3, 6), (4, 8), (5, 10))", false},
		{ir.OpTranspose, args{matrix(3, 2, 1, 2, 3, 4, 5, 6)}, "((1, 3, 5), (2, 4, 6))", false},
		{ir.OpDeterminant, args{matrix(4, 4, 1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)}, "30", false},
		{ir.OpInverse, args{matrix(3, 3, 1, 2, 3, 0, 1, 4, 5, 6, 0)}, "((-24, 18, 5), (20, -15, -4), (-5, 4, 1))", false},
	} {
		got := Fold(test.op, 0, resultType(test.op, test.args), test.args...)
		if undefined := Undefined(test.op, got, test.args...); got.String() != test.want || undefined != test.undefined {
			t.Errorf("%v%v = %v, undefined %v; want %s, %v", test.op, test.args, got, undefined, test.want, test.undefined)
		}
	}
}

func TestConversionsSaturate(t *testing.T) {
	from := f(-1.9, 3e9, math.NaN(), -1e30)
	for kind, want := range map[types.Kind]string{
		types.Int:    "(-1, 2147483647, 0, -2147483648)",
		types.Uint:   "(0, 3000000000, 0, 0)",
		types.Int64:  "(-1, 3000000000, 0, -9223372036854775808)",
		types.Bool:   "(true, true, true, true)",
		types.Uint64: "(0, 3000000000, 0, 0)",
	} {
		if got := Fold(ir.OpConvert, 0, from.Type.WithScalar(kind), from); got.String() != want {
			t.Errorf("as %v: %v, want %s", got.Type, got, want)
		}
	}
}

func TestEveryHalfSurvivesARoundTrip(t *testing.T) {
	for half := range 1 << 16 {
		if x := fromHalf(half); x == x && toHalf(x) != uint64(half) {
			t.Fatalf("%#x is %v, which packs as %#x", half, x, toHalf(x))
		}
	}
}

func TestAnyBitsGiveAWellFormedResultWithoutAllocating(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operand := func(t *types.Type) *ir.Constant {
		c := ir.Zero(t)
		for n := range c.Bits {
			c.Bits[n] = ir.IntBits(t.Scalar, []int64{0, -1, 1, 64, math.MinInt64, 1 << 31, 0x7F800000, random.Int64()}[random.IntN(8)])
		}
		return c
	}
	for op := ir.OpNeg; op < ir.OpFixedTransform; op++ {
		ran := 0
		for range 3000 {
			kind := types.Bool + types.Kind(random.IntN(7))
			choices := []*types.Type{types.VectorOf(kind, 1+random.IntN(4)), types.MatrixOf(types.Float, 3, 3)}
			first := choices[random.IntN(10)/9]
			args := []*ir.Constant{operand(first)}
			for range random.IntN(4) {
				args = append(args, operand([]*types.Type{first, first, types.IntType}[random.IntN(3)]))
			}
			if result := resultType(op, args); result != nil {
				checkWellFormed(t, op, result, args)
				if ran++; ran == 1 && allocates(op, result, args) {
					t.Errorf("%v allocates", op)
				}
			}
		}
		if ran == 0 {
			t.Errorf("no operands suited %v", op)
		}
	}
}

func checkWellFormed(t *testing.T, op ir.Op, result *types.Type, args []*ir.Constant) {
	got := Fold(op, 0, result, args...)
	Undefined(op, got, args...)
	for _, bits := range got.Bits {
		if result.IsNumeric() && bits != ir.IntBits(result.Scalar, int64(bits)) {
			t.Fatalf("%v%v has stray bits: %#x", op, args, bits)
		}
	}
}

func allocates(op ir.Op, result *types.Type, args []*ir.Constant) bool {
	out, operands := *ir.Zero(result), make([]ir.Constant, len(args))
	for n, arg := range args {
		operands[n] = *arg
	}
	return testing.AllocsPerRun(3, func() { Apply(op, 0, out, operands) }) > 0
}
