package passes

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A rule replaces instructions that match one pattern with another. A pattern is "(op operands...)",
// a number that is in every lane (1 is also true), or a letter that stands for any value: a capital for
// a constant. Operands that commute match in either order.
type rule struct {
	from, to string
	// on holds the kinds that the letter a may have.
	on    kinds
	exact bool
	// when, if set, must accept the values of the letters.
	when func(m *match) bool
}

// The values of rule.exact: whether a rule keeps every defined result, bit for bit.
const (
	exact    = true
	fastMath = false
)

type kinds uint16

const (
	bools    kinds = 1 << types.Bool
	signed   kinds = 1<<types.Int | 1<<types.Int64
	unsigned kinds = 1<<types.Uint | 1<<types.Uint64
	floats   kinds = 1<<types.Float | 1<<types.Double
	ints           = signed | unsigned
	numbers        = ints | floats
	anyKind        = ^kinds(0)
	words    kinds = 1<<types.Int | 1<<types.Uint
	singles  kinds = 1 << types.Float
)

type pattern struct {
	// op is OpConst for a number, and OpParam for a letter.
	op       ir.Op
	args     []pattern
	number   float64
	letter   int
	constant bool
	// kind is what a conversion, written (int a), (uint a) or (float a), converts to.
	kind types.Kind
}

type compiledRule struct {
	*rule
	from, to pattern
	// builds counts the instructions in the replacement.
	builds int
}

// opRules are the rules that match one op.
type opRules struct {
	rules []compiledRule
	// triggers holds the ops of the operands that they look for. Any other rule needs two operands alike.
	triggers ir.OpSet
}

// A ruleSet holds rules by the op that they match. It is parsed on first use.
type ruleSet func() *[ir.NumOps]opRules

func newRuleSet(rules []rule) ruleSet {
	return sync.OnceValue(func() *[ir.NumOps]opRules {
		var byOp [ir.NumOps]opRules
		for i := range rules {
			r := compiledRule{&rules[i], parsePattern(rules[i].from), parsePattern(rules[i].to), strings.Count(rules[i].to, "(")}
			set := &byOp[r.from.op]
			set.rules = append(set.rules, r)
			for _, arg := range r.from.args {
				if set.triggers.Add(arg.op); arg.constant {
					set.triggers.Add(ir.OpConst)
				}
			}
		}
		return &byOp
	})
}

func parsePattern(text string) pattern {
	p, _ := parseTokens(strings.Fields(strings.ReplaceAll(text, ")", " )")))
	return p
}

func parseTokens(tokens []string) (p pattern, rest []string) {
	word, rest := tokens[0], tokens[1:]
	if name, isCall := strings.CutPrefix(word, "("); isCall {
		p = parseOp(name)
		for rest[0] != ")" {
			var arg pattern
			arg, rest = parseTokens(rest)
			p.args = append(p.args, arg)
		}
		return p, rest[1:]
	}
	if number, err := strconv.ParseFloat(word, 64); err == nil {
		return pattern{op: ir.OpConst, number: number}, rest
	}
	return pattern{op: ir.OpParam, letter: int(word[0]|0x20) - 'a', constant: word[0] < 'a'}, rest
}

func parseOp(name string) pattern {
	if op, known := ir.OpNamed(name); known {
		return pattern{op: op}
	}
	for kind := types.Bool; kind <= types.Double; kind++ {
		if types.ScalarOf(kind).String() == name {
			return pattern{op: ir.OpConvert, kind: kind}
		}
	}
	panic("passes: a pattern names the unknown op " + name)
}

// A match is the values of the letters a to d, and what the instructions that matched have in common.
type match struct {
	letters   [4]*ir.Value
	precision types.Precision
	flags     ir.Flags
	// shared says that an instruction below the root has other uses, and so will stay.
	shared bool
}

func (m *match) instruction(p *pattern, v *ir.Value, uses useCounts) bool {
	m.precision, m.flags = max(m.precision, v.Precision), m.flags|v.Flags
	if !v.Op.Is(ir.Commutes) {
		for i := range p.args {
			if !m.operand(&p.args[i], v.Args[i], uses) {
				return false
			}
		}
		return true
	}
	for first := range 2 {
		if x, y := v.Args[first], v.Args[1-first]; p.args[0].admits(x) && p.args[1].admits(y) {
			before := *m
			if m.operand(&p.args[0], x, uses) && m.operand(&p.args[1], y, uses) {
				return true
			}
			*m = before
		}
	}
	return false
}

// admits is a quick test that most operands fail.
func (p *pattern) admits(v *ir.Value) bool {
	return p.op == v.Op || p.op == ir.OpParam && (!p.constant || v.Op == ir.OpConst)
}

func (m *match) operand(p *pattern, v *ir.Value, uses useCounts) bool {
	switch {
	case p.op == ir.OpParam:
		if m.letters[p.letter] == nil && (!p.constant || v.Op == ir.OpConst) {
			m.letters[p.letter] = v
		}
		return m.letters[p.letter] == v
	case p.op != v.Op:
		return false
	case p.op == ir.OpConst:
		return isNumber(v, p.number)
	}
	m.shared = m.shared || !uses.once(v)
	return m.instruction(p, v, uses)
}

// isNumber reports whether v is a constant with x in every lane. The two zeros of floats differ.
func isNumber(v *ir.Value, x float64) bool {
	c := v.Constant()
	switch {
	case c == nil || !c.Type.IsNumeric():
		return false
	case c.Type.Scalar.IsFloat():
		return c.Bits[0] == ir.FloatBits(c.Type.Scalar, x) && c.IsUniform()
	}
	return x == math.Trunc(x) && c.Bits[0] == ir.IntBits(c.Type.Scalar, int64(x)) && c.IsUniform()
}

// instantiate builds a pattern. A number takes the type of the last letter or instruction beside it, or else t.
func (b *builder) instantiate(p *pattern, letters []*ir.Value, t *types.Type, emit func(ir.Op, ...*ir.Value) *ir.Value) *ir.Value {
	switch p.op {
	case ir.OpParam:
		return letters[p.letter]
	case ir.OpConst:
		return b.Func.Number(t, p.number)
	}
	args := make([]*ir.Value, len(p.args))
	beside := t
	for i := range p.args {
		if p.args[i].op != ir.OpConst {
			if args[i] = b.instantiate(&p.args[i], letters, t, emit); p.op != ir.OpSelect || i > 0 {
				beside = args[i].Type
			}
		}
	}
	for i := range p.args {
		if args[i] == nil {
			args[i] = b.Func.Number(beside, p.args[i].number)
		}
	}
	if p.op == ir.OpConvert {
		return b.Convert(p.kind, args[0])
	}
	return emit(p.op, args...)
}

// lacksAny reports whether a pattern needs an op that the target does not have for values of type t.
func (c *context) lacksAny(p *pattern, t *types.Type) bool {
	for i := range p.args {
		if c.lacksAny(&p.args[i], t) {
			return true
		}
	}
	return len(p.args) > 0 && c.lacks(p.op, t)
}

// applyRules returns what the first rule that matches v makes of it, or nil. A rule that builds several
// instructions applies only where those that it matched will go.
func (c *context) applyRules(set *opRules, b *builder, v *ir.Value, uses useCounts) *ir.Value {
	if !set.isTriggered(v) {
		return nil
	}
	for i := range set.rules {
		r := &set.rules[i]
		if !r.exact && !c.FastMath || !r.from.mayMatch(v) {
			continue
		}
		var m match
		if !m.instruction(&r.from, v, uses) || r.builds > 1 && m.shared || !r.exact && m.flags&(ir.Precise|ir.Invariant) != 0 {
			continue
		}
		if t := m.letters[0].Type; r.on&(1<<t.Scalar) == 0 || c.lacksAny(&r.to, t) || r.when != nil && !r.accepts(m) {
			continue
		}
		b.Precision, b.Flags = m.precision, m.flags&(ir.Precise|ir.Invariant)
		letters := m.letters
		return b.instantiate(&r.to, letters[:], v.Type, b.op)
	}
	return nil
}

func (s *opRules) isTriggered(v *ir.Value) bool {
	for i, arg := range v.Args {
		if s.triggers.Has(arg.Op) || i > 0 && arg == v.Args[i-1] {
			return true
		}
	}
	return false
}

// accepts takes a copy, so that only a match that gets this far is put on the heap.
func (r *compiledRule) accepts(m match) bool { return r.when(&m) }

func (p *pattern) mayMatch(v *ir.Value) bool {
	if v.Op.Is(ir.Commutes) && p.args[0].admits(v.Args[1]) && p.args[1].admits(v.Args[0]) {
		return true
	}
	for i := range p.args {
		if !p.args[i].admits(v.Args[i]) {
			return false
		}
	}
	return true
}
