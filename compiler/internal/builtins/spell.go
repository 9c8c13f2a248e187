package builtins

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Spelling is how a target writes something, and the extensions that it then needs.
type Spelling struct {
	Name       string
	Extensions []Extension
}

// search keeps the cheapest clause met: one with no extension, or else with the fewest that are off.
type search struct {
	point
	best *clause
	cost int
}

// consider reports whether the availability is cheaper than all before it.
func (s *search) consider(when Availability) (improved bool) {
	ways := when.clauses()
	for i := range ways {
		way := &ways[i]
		if !way.reaches(s.point) {
			continue
		}
		if cost := way.lacks(s.point)*(len(way.extensions)+1) + len(way.needs()); s.best == nil || cost < s.cost {
			s.best, s.cost, improved = way, cost, true
		}
	}
	return improved
}

func (s *search) result(name string) (Spelling, bool) {
	if s.best == nil {
		return Spelling{}, false
	}
	return Spelling{Name: name, Extensions: s.best.needs()}, true
}

// SpellFunction finds the function that is an op on operands of exactly these types, with the pointee
// standing for an address. A nil result matches any.
func (t *Target) SpellFunction(op ir.Op, imm uint32, result *types.Type, operands []*types.Type) (Spelling, bool) {
	s, all := search{point: t.point()}, allTypes()
	var chosen uint16
	for i := rowsOfOp[op].start; i < rowsOfOp[op].end && (s.best == nil || s.cost > 0); i++ {
		row := &functionRows[i]
		if uint32(row.imm) == imm && (result == nil || all[row.result] == result) && row.takes(operands, all) && s.consider(row.when) {
			chosen = i
		}
	}
	return s.result(functionNames[functionRows[chosen].name].name)
}

func (r *functionRow) takes(operands, all []*types.Type) bool {
	count := 0
	for ; count < len(r.params) && r.params[count] != 0; count++ {
		param, operand := &parameterRows[r.params[count]], count
		if param.marks&Out != 0 {
			break
		}
		if r.reversed {
			operand = len(operands) - 1 - count
		}
		if count == len(operands) || all[param.typ] != operands[operand] {
			return false
		}
	}
	return count == len(operands)
}

// SpellVariable finds the name of a built-in input or output.
func (t *Target) SpellVariable(builtin types.Builtin, space types.Space) (Spelling, bool) {
	s, name := search{point: t.point()}, ""
	for i := range variableRows {
		if row := &variableRows[i]; row.builtin == builtin && row.space == space && s.consider(row.when) {
			name = row.name
		}
	}
	return s.result(name)
}

// SpellName finds what a keyword, type, variable or constant needs.
func (t *Target) SpellName(name string) (Spelling, bool) {
	s := search{point: t.point()}
	for _, when := range availabilitiesOf(name) {
		s.consider(when)
	}
	return s.result(name)
}

func availabilitiesOf(name string) (all []Availability) {
	if word := findWord(name); word != nil {
		return []Availability{word.usable}
	}
	for i := range variableRows {
		if variableRows[i].name == name {
			all = append(all, variableRows[i].when)
		}
	}
	return all
}

// IsTaken reports whether an author's name must change in the output: it is a keyword, reserved or a
// built-in function, or would be under an extension that the output may come to need.
func (t *Target) IsTaken(name string) bool {
	s := search{point: t.point()}
	if word := findWord(name); word != nil && (s.consider(word.usable) || s.consider(word.reserved) || s.consider(word.avoided)) {
		return true
	}
	index, found := functionIndex.find(name)
	return found && slices.ContainsFunc(functionNames[index].rowIndices(), func(i uint16) bool { return s.consider(functionRows[i].when) })
}
