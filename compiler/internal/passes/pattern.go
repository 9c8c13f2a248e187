package passes

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A pattern is "(op operands...)", a number that is in every lane (1 is also true), or a letter that
// stands for any value: a capital for a constant. Rules match and build patterns; formulas only build them.
type pattern struct {
	args   []pattern
	number float64
	// op is OpConst for a number, and OpParam for a letter.
	op       ir.Op
	letter   uint8
	constant bool
	// kind is what a conversion, written (int a), (uint a) or (float a), converts to.
	kind types.Kind
}

func parsePattern(text string) pattern {
	p, _ := parseFirst(text)
	return p
}

func parseFirst(text string) (p pattern, rest string) {
	text = strings.TrimSpace(text)
	end := 0
	for end < len(text) && text[end] > ' ' && text[end] != ')' {
		end++
	}
	word, rest := text[:end], text[end:]
	switch {
	case word[0] == '(':
		p = parseOp(word[1:])
		args := make([]pattern, 0, 3)
		for rest[0] != ')' {
			var arg pattern
			arg, rest = parseFirst(rest)
			args = append(args, arg)
		}
		p.args = append(p.args, args...)
		return p, rest[1:]
	case word[0] >= 'A':
		const lowerCase = 'a' - 'A'
		return pattern{op: ir.OpParam, letter: (word[0] | lowerCase) - 'a', constant: word[0] < 'a'}, rest
	}
	number, err := strconv.ParseFloat(word, 64)
	if err != nil {
		panic("passes: a pattern has the bad number " + word)
	}
	return pattern{op: ir.OpConst, number: number}, rest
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
			args[i] = b.instantiate(&p.args[i], letters, t, emit)
			if p.op != ir.OpSelect || i > 0 {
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
