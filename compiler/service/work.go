package service

import (
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// maxWork is more operations for one pixel or vertex than any shader that draws in real time. A GPU
// that is given far more takes the whole browser down with it, and software WebGL never gives up.
const maxWork = 10_000_000

const tooMuchWork = "This shader would run more than ten million operations for each pixel or vertex, which can freeze the browser."

// workOf estimates the operations of one invocation. Every branch counts, and so does each turn of a
// loop that can end only by counting to a constant. Any other loop counts once.
func workOf(m *ir.Module) float64 { return workCounter{}.function(m.Entry()) }

// workCounter holds the work of each function met so far.
type workCounter map[*ir.Func]float64

func (w workCounter) function(f *ir.Func) float64 {
	if _, known := w[f]; !known {
		w[f] = w.region(f.Body)
	}
	return w[f]
}

func (w workCounter) region(r *ir.Region) (work float64) {
	for _, v := range r.Values {
		inside := 0.0
		if v.Op == ir.OpCall {
			inside = w.function(v.Callee())
		} else if v.Op.Is(ir.OwnsRegions) {
			for _, inner := range v.Control().Regions {
				inside += w.region(inner)
			}
		}
		if v.Op == ir.OpLoop {
			inside *= turnsOf(v)
		}
		work += 1 + inside
	}
	return work
}

// turnsOf knows the form `for (i = a; i < b; i += c)`, with any comparison, and takes 1 for all others.
func turnsOf(loop *ir.Value) float64 {
	body, next := loop.Region(ir.Body), loop.Region(ir.Continuing).Terminator()
	guard := slices.IndexFunc(body.Values, func(v *ir.Value) bool { return v.Op.Is(ir.OwnsRegions) })
	if guard < 0 || body.Values[guard].Op != ir.OpIf || next.Op != ir.OpNext {
		return 1
	}
	test := body.Values[guard].Args[0]
	for i, counter := range body.Params {
		step := constantBeside(counter, next.Args[i])
		if next.Args[i].Op == ir.OpSub {
			step = -step
		} else if next.Args[i].Op != ir.OpAdd {
			continue
		}
		// What is not constant is NaN, and fails the comparison.
		if turns := (constantBeside(counter, test) - numberOf(loop.Args[i])) / step; turns > 1 && waysOut(loop) == 1 {
			return turns
		}
	}
	return 1
}

// constantBeside returns the other operand of a binary operation on v, or NaN.
func constantBeside(v, operation *ir.Value) float64 {
	if i := slices.Index(operation.Args, v); i >= 0 && len(operation.Args) == 2 {
		return numberOf(operation.Args[1-i])
	}
	return math.NaN()
}

func numberOf(v *ir.Value) float64 {
	switch {
	case v.Op != ir.OpConst || !v.Type.IsScalar():
		return math.NaN()
	case v.Type.Kind == types.Float:
		return v.Constant().Float(0)
	}
	return float64(v.Constant().Int(0))
}

// waysOut counts the branches that leave a loop.
func waysOut(loop *ir.Value) (ways int) {
	inner := map[*ir.Value]bool{}
	loop.Region(ir.Body).Walk(func(v *ir.Value) {
		switch {
		case v.Op.Is(ir.OwnsRegions):
			inner[v] = true
		case v.Op == ir.OpReturn, v.Op == ir.OpExit && !inner[v.Target()], v.Op == ir.OpContinue && v.Target() != loop && !inner[v.Target()]:
			ways++
		}
	})
	return ways
}
