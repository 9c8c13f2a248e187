package passes

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A rule replaces instructions that match one pattern with another. Operands that commute match in either order.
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

type compiledRule struct {
	*rule
	from, to pattern
	// needs is what the operands must show for the rule to be worth trying.
	needs signs
	// consumes says that the rule is worth applying only where the instructions that it matched will go.
	consumes bool
}

// A ruleSet is parsed on first use.
type ruleSet struct {
	rules  []rule
	parsed sync.Once
	byOp   *[ir.NumOps][]compiledRule
}

// compiled returns the rules by the op that they match.
func (s *ruleSet) compiled() *[ir.NumOps][]compiledRule {
	s.parsed.Do(func() {
		s.byOp = new([ir.NumOps][]compiledRule)
		for i := range s.rules {
			r := &s.rules[i]
			from, to := parsePattern(r.from), parsePattern(r.to)
			// A distance does its own subtraction, and so costs as much as two instructions.
			consumes := strings.Count(r.to, "(") > 1 || to.op == ir.OpDistance
			s.byOp[from.op] = append(s.byOp[from.op], compiledRule{r, from, to, from.signs(), consumes})
		}
	})
	return s.byOp
}

// signs sum up the operands of an instruction in one word, so that most rules are ruled out by one test.
// An operand's op sets a bit that it may share with others.
type signs uint64

const (
	// repeatSign says that two operands in a row are the same.
	repeatSign signs = 1 << (iota + 62)
	// literalSign says that an operand is a constant that a pattern may spell as a number.
	literalSign
)

func signOf(op ir.Op) signs { return 1 << (op % 62) }

func (p *pattern) signs() (all signs) {
	for i, arg := range p.args {
		switch {
		case arg.op == ir.OpConst && isLiteral(ir.Number(types.FloatType, arg.number)):
			all |= literalSign
		case arg.constant:
			all |= signOf(ir.OpConst)
		case arg.op != ir.OpParam:
			all |= signOf(arg.op)
		case i > 0 && p.args[i-1].op == ir.OpParam && p.args[i-1].letter == arg.letter:
			all |= repeatSign
		}
	}
	return all
}

func signsOf(v *ir.Value) (all signs) {
	for i, arg := range v.Args {
		all |= signOf(arg.Op)
		if arg.Op == ir.OpConst && isLiteral(arg.Constant()) {
			all |= literalSign
		}
		if i > 0 && arg == v.Args[i-1] {
			all |= repeatSign
		}
	}
	return all
}

// isLiteral rules out the floats that are neither zero nor a power of two.
func isLiteral(c *ir.Constant) bool {
	const fraction = 1<<23 - 1
	return c.Type.Scalar != types.Float || c.Bits[0]&fraction == 0
}

// A match is the values of the letters a to d, and what the instructions that matched have in common.
type match struct {
	letters   [4]*ir.Value
	precision types.Precision
	flags     ir.Flags
	// inner are the instructions below the root.
	inner [2]*ir.Value
}

func (m *match) instruction(p *pattern, v *ir.Value) bool {
	m.precision, m.flags = max(m.precision, v.Precision), m.flags|v.Flags
	if !v.Op.Is(ir.Commutes) {
		for i := range p.args {
			if !m.operand(&p.args[i], v.Args[i]) {
				return false
			}
		}
		return true
	}
	for first := range 2 {
		if x, y := v.Args[first], v.Args[1-first]; p.args[0].admits(x) && p.args[1].admits(y) {
			before := *m
			if m.operand(&p.args[0], x) && m.operand(&p.args[1], y) {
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

func (m *match) operand(p *pattern, v *ir.Value) bool {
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
	m.inner[truth(m.inner[0] != nil)] = v
	return m.instruction(p, v)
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

// applyRules returns what the first rule that matches v makes of it, or nil.
func (c *context) applyRules(rules []compiledRule, b *builder, v *ir.Value, uses *lazyUses) *ir.Value {
	shown := signsOf(v)
	for i := range rules {
		r := &rules[i]
		if r.needs&^shown != 0 || !r.exact && !c.FastMath {
			continue
		}
		var m match
		if !m.instruction(&r.from, v) || !r.exact && m.flags&(ir.Precise|ir.Invariant) != 0 {
			continue
		}
		if t := m.letters[0].Type; r.on&(1<<t.Scalar) == 0 || c.lacksAny(&r.to, t) || r.when != nil && !r.accepts(m) {
			continue
		}
		if r.consumes && slices.ContainsFunc(m.inner[:], func(inner *ir.Value) bool { return inner != nil && !uses.once(inner) }) {
			continue
		}
		b.Precision, b.Flags = m.precision, m.flags&(ir.Precise|ir.Invariant)
		letters := m.letters
		return b.instantiate(&r.to, letters[:], v.Type, b.op)
	}
	return nil
}

// accepts takes a copy, so that only a match that gets this far is put on the heap.
func (r *compiledRule) accepts(m match) bool { return r.when(&m) }
