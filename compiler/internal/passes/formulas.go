package passes

import (
	"strings"
	"sync"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// A formula spells an op with others, in the patterns of pattern.go. Its operands are a, b and c. Steps
// are separated by semicolons, and each but the last gives its value to the next letter from d on. A
// scalar beside a vector is spread. Where GLSL defines a function by a formula, this is that formula.
//
// No formula leads back to its own op, so any set of them may be lacking together.
type formula struct {
	op    ir.Op
	on    kinds
	steps string
}

const (
	// arctangent takes g in [0, 1] to its angle in i, within 2e-8 (Abramowitz and Stegun, 4.4.49).
	arctangent = `(mul g g);
		(mul g (add 1 (mul h (add -0.3333314528 (mul h (add 0.1999355085 (mul h (add -0.1420889944 (mul h (add 0.1065626393
			(mul h (add -0.0752896400 (mul h (add 0.0429096138 (mul h (add -0.0161657367 (mul h 0.0028662257)))))))))))))))));`
	// sideOfUnitTriangle is the root of 1 - a * a, without cancellation near 1.
	sideOfUnitTriangle = "(sqrt (mul (sub 1 a) (add 1 a)))"
)

var formulas = []formula{
	{ir.OpMin, numbers, "(select (le a b) a b)"},
	{ir.OpMax, numbers, "(select (ge a b) a b)"},
	{ir.OpClamp, numbers, "(min (max a b) c)"},
	{ir.OpSaturate, floats, "(clamp a 0 1)"},
	{ir.OpAbs, numbers, "(select (le a 0) (sub 0 a) a)"},
	{ir.OpSign, numbers, "(select (gt a 0) 1 (select (lt a 0) -1 0))"},
	{ir.OpRem, floats, "(sub a (mul b (trunc (div a b))))"},
	{ir.OpRem, ints, "(sub a (mul b (div a b)))"},
	{ir.OpMod, floats, "(sub a (mul b (floor (div a b))))"},
	{ir.OpMod, unsigned, "(rem a b)"},
	{ir.OpMod, signed, "(sub a (mul b (div a b))); (select (lt (mul (sign d) (sign b)) 0) (add d b) d)"},
	{ir.OpFract, floats, "(sub a (floor a))"},
	{ir.OpTrunc, floats, "(select (lt a 0) (ceil a) (floor a))"},
	{ir.OpRound, floats, "(roundEven a)"},
	{ir.OpRoundEven, floats, "(floor a); (sub a d); (select (eq e 0.5) (mul 2 (ceil (mul d 0.5))) (select (gt e 0.5) (ceil a) d))"},
	{ir.OpIsNan, floats, "(ne a a)"},
	{ir.OpIsInf, floats, "(abs a); (eq (select (gt d 1) (mul d 0.5) -1) d)"},
	{ir.OpMix, floats, "(add (mul a (sub 1 c)) (mul b c))"},
	{ir.OpStep, floats, "(select (lt b a) 0 1)"},
	{ir.OpSmoothStep, floats, "(clamp (div (sub c a) (sub b a)) 0 1); (mul (mul d d) (sub 3 (mul 2 d)))"},
	{ir.OpFma, floats, "(add (mul a b) c)"},

	{ir.OpRadians, floats, "(mul a 0.017453292519943295)"},
	{ir.OpDegrees, floats, "(mul a 57.29577951308232)"},
	{ir.OpTan, floats, "(div (sin a) (cos a))"},
	{ir.OpAsin, floats, "(atan2 a " + sideOfUnitTriangle + ")"},
	{ir.OpAcos, floats, "(atan2 " + sideOfUnitTriangle + " a)"},
	{ir.OpAtan, floats, "(abs a); (gt d 1); (div 1 d); (select e f d);" + arctangent +
		"(select e (sub 1.5707963267948966 i) i); (select (lt a 0) (neg j) j)"},
	{ir.OpAtan2, floats, "(abs a); (abs b); (max d e); (select (eq f 0) 0 (div (min d e) f));" + arctangent +
		"(select (gt d e) (sub 1.5707963267948966 i) i); (select (lt b 0) (sub 3.141592653589793 j) j); (select (lt a 0) (neg k) k)"},
	{ir.OpSinh, floats, "(mul (sub (exp a) (exp (neg a))) 0.5)"},
	{ir.OpCosh, floats, "(mul (add (exp a) (exp (neg a))) 0.5)"},
	{ir.OpTanh, floats, "(exp (mul (abs a) -2)); (mul (sign a) (div (sub 1 d) (add 1 d)))"},
	{ir.OpAsinh, floats, "(mul (sign a) (log (add (abs a) (sqrt (add (mul a a) 1)))))"},
	{ir.OpAcosh, floats, "(log (add a (sqrt (mul (sub a 1) (add a 1)))))"},
	{ir.OpAtanh, floats, "(mul (log (div (add 1 a) (sub 1 a))) 0.5)"},
	{ir.OpExp, floats, "(exp2 (mul a 1.4426950408889634))"},
	{ir.OpExp10, floats, "(exp2 (mul a 3.321928094887362))"},
	{ir.OpLog, floats, "(mul (log2 a) 0.6931471805599453)"},
	{ir.OpLog10, floats, "(mul (log2 a) 0.3010299956639812)"},
	{ir.OpInverseSqrt, floats, "(div 1 (sqrt a))"},
	{ir.OpPowi, singles, "(float b); (select (eq d 0) 1 (pow (abs a) d)); (select (lt (mul a (fract (mul d 0.5))) 0) (neg e) e)"},
	// Two factors reach the exponents that one float cannot hold.
	{ir.OpLdexp, singles, "(float b); (floor (mul d 0.5)); (mul (mul a (exp2 e)) (exp2 (sub d e)))"},

	{ir.OpBitReverse, words, `(uint a);
		(or (shr (and d 2863311530) 1) (shl (and d 1431655765) 1)); (or (shr (and e 3435973836) 2) (shl (and e 858993459) 2));
		(or (shr (and f 4042322160) 4) (shl (and f 252645135) 4)); (or (shr (and g 4278255360) 8) (shl (and g 16711935) 8));
		(or (shr h 16) (shl h 16))`},
	{ir.OpBitCount, words, `(uint a); (sub d (and (shr d 1) 1431655765)); (add (and e 858993459) (and (shr e 2) 858993459));
		(shr (mul (and (add f (shr f 4)) 252645135) 16843009) 24)`},
	{ir.OpFindLSB, words, "(select (eq a 0) -1 (bitCount (and (not a) (sub a 1))))"},
	{ir.OpFindMSB, words & signed, "(findMSB (uint (xor a (shr a 31))))"},
	{ir.OpFindMSB, words & unsigned, `(or a (shr a 1)); (or d (shr d 2)); (or e (shr e 4)); (or f (shr f 8));
		(sub (bitCount (or g (shr g 16))) 1)`},
	{ir.OpBitfieldExtract, words, "(sub 32 c); (select (eq c 0) 0 (shr (shl a (and (sub d b) 31)) (and d 31)))"},

	{ir.OpDistance, floats, "(length (sub a b))"},
	{ir.OpLength, floats, "(sqrt (dot a a))"},
	{ir.OpNormalize, floats, "(div a (length a))"},
	{ir.OpFaceForward, floats, "(select (lt (dot c b) 0) a (neg a))"},
	{ir.OpReflect, floats, "(sub a (mul b (mul 2 (dot b a))))"},
	{ir.OpRefract, floats, `(dot b a); (sub 1 (mul (mul c c) (sub 1 (mul d d))));
		(select (lt e 0) 0 (sub (mul a c) (mul b (add (mul c d) (sqrt e)))))`},
	{ir.OpFixedTransform, floats, "(matMul b a)"},
}

var parsedFormulas = sync.OnceValue(func() [][]pattern {
	parsed := make([][]pattern, len(formulas))
	for i, f := range formulas {
		for step := range strings.SplitSeq(f.steps, ";") {
			parsed[i] = append(parsed[i], parsePattern(step))
		}
	}
	return parsed
})

// firstStep is the letter that holds the value of a formula's first step.
const firstStep = 3

// byFormula returns v as its formula spells it, or nil if it has none.
func (d *decomposer) byFormula(v *ir.Value) *ir.Value {
	for i, f := range formulas {
		if f.op != v.Op || f.on&(1<<v.Args[0].Type.Scalar) == 0 {
			continue
		}
		letters := make([]*ir.Value, firstStep, 12)
		copy(letters, v.Args)
		steps := parsedFormulas()[i]
		for k := range steps {
			letters = append(letters, d.instantiate(&steps[k], letters, v.Type, d.do))
		}
		return d.Convert(v.Type.Scalar, letters[len(letters)-1])
	}
	return nil
}
