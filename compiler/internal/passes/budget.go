package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// Most passes do a bounded amount for each instruction. Those that can multiply that draw on a
// budget for the whole run, far above what real shaders need, so that no source can exhaust time or
// memory. An optimisation that has spent its budget leaves the rest alone; what a back end needs refuses.
type budget int64

type budgets struct {
	// phis counts the phis and operands of joins at which many variables meet.
	phis budget
	// parts counts the members that structs and arrays are split into, each time they are.
	parts budget
	// turns counts the instructions of the turns that unrolling tries.
	turns budget
	// searches counts the instructions that restructuring looks through for exits.
	searches budget
	// words counts the scalars of the arrays and structs that are folded.
	words budget
	// spelling counts the instructions that stand in for what the target lacks.
	spelling budget
}

const maxSpelling = 1 << 20

var fullBudgets = budgets{phis: 1 << 19, parts: 1 << 18, turns: 1 << 20, searches: 1 << 21, words: 1 << 22, spelling: maxSpelling}

// spend takes an amount from the budget, if that much is left.
func (b *budget) spend(amount int64) bool {
	if budget(amount) > *b {
		return false
	}
	*b -= budget(amount)
	return true
}

// spell pays for the instructions that stand in for v, or else refuses the shader.
func (c *context) spell(v *ir.Value, instructions int64) bool {
	if !c.refused && !c.budgets.spelling.spend(instructions) {
		c.refuse(v, "spelling the shader for this target takes more than %d instructions", maxSpelling)
	}
	return !c.refused
}

// respell is rewrite for a visitor that a back end needs, and that may build many instructions for one.
func (c *context) respell(f *ir.Func, visit visitor) bool {
	return c.rewrite(f, everyOp, func(b *builder, v *ir.Value) *ir.Value {
		if c.refused {
			return nil
		}
		before := f.NumValues()
		with := visit(b, v)
		c.spell(v, int64(f.NumValues()-before))
		return with
	})
}
